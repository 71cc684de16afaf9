import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import load_matcher
from ratings.dishes.matchers.ranker import Ranker, shipped_arrays

PIZZAS = (
    "Margherita",
    "Pepperoni",
    "Hawaiian",
    "Funghi",
    "Diavola",
    "Four Cheese",
    "Sausage",
    "Garden",
    "Clam",
    "Bianca",
)
TRATTORIA = [
    Item("Caesar Salad", "romaine, anchovy, croutons"),
    Item("Beet Salad", "goat cheese, walnuts"),
    Item("Bruschetta", "tomato, basil"),
    Item("Spaghetti alla Carbonara", "guanciale, egg, pecorino"),
    Item("Spaghetti and Meatballs"),
    Item("Lobster Ravioli"),
    Item("Zuppa di Funghi"),
    Item("Sunday Supper", "slow-braised oxtail, polenta, gremolata"),
    Item("Pan-Roasted Halibut", "fennel, citrus"),
    Item("Tiramisu"),
    Item("Roast Chicken", "mashed potatoes, gravy"),
    Item("Apple Tart", "vanilla ice cream"),
    *(Item(f"{name} Pizza") for name in PIZZAS),
]
CANTEEN = [
    Item("12. Pho Ga (Small)"),
    Item("Pho Ga - Large"),
    Item("Xiao Long Bao (8)"),
    Item("Duck Fried Rice"),
    Item("Chicken Teriyaki"),
    Item("Chicken Katsu Curry"),
    Item("Lamb Tikka Masala"),
    Item("French Fries"),
    Item("Crab Cakes"),
    Item("Pad Kee Mao"),
    Item("Plain Naan"),
    Item("Garlic Naan"),
    Item("Chocolate Cake Shake"),
    Item("Chocolate Cake"),
    Item("Beef Taco"),
    Item("Fish Taco"),
]


def marked(review):
    """The review without its [brackets], and what they marked."""
    spans = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer(r"\[.*?\]", review))]
    return Mentions(review.replace("[", "").replace("]", ""), spans)


def links(menu, review):
    [items] = load_matcher().match(menu, [marked(review)])
    return [None if item is None else menu[item].name for item in items]


@pytest.mark.parametrize(
    ("menu", "phrase", "dish"),
    [
        (TRATTORIA, "TIRAMISÙ", "Tiramisu"),
        (TRATTORIA, "bruchetta", "Bruschetta"),
        (TRATTORIA, "tiramsiu", "Tiramisu"),
        (TRATTORIA, "ceasar salad", "Caesar Salad"),
        (TRATTORIA, "beet salads", "Beet Salad"),
        (TRATTORIA, "carbonara", "Spaghetti alla Carbonara"),
        (TRATTORIA, "margherita", "Margherita Pizza"),
        (TRATTORIA, "margarita pizza", "Margherita Pizza"),
        (TRATTORIA, "pizza with sausage", "Sausage Pizza"),
        (TRATTORIA, "mushroom soup", "Zuppa di Funghi"),
        (TRATTORIA, "oxtail", "Sunday Supper"),
        (TRATTORIA, "braised oxtail with polenta", "Sunday Supper"),
        (TRATTORIA, "goat cheese salad", "Beet Salad"),
        (TRATTORIA, "halibut dish", "Pan-Roasted Halibut"),
        (CANTEEN, "duck friend rice", "Duck Fried Rice"),
        (CANTEEN, "teriyaki chicken", "Chicken Teriyaki"),
        (CANTEEN, "soup dumplings", "Xiao Long Bao (8)"),
        (CANTEEN, "XLB", "Xiao Long Bao (8)"),
        (CANTEEN, "chips", "French Fries"),
        (CANTEEN, "crabcake", "Crab Cakes"),
        (CANTEEN, "drunken noodles", "Pad Kee Mao"),
        (CANTEEN, "naan", "Plain Naan"),
        (CANTEEN, "chicken pho", "12. Pho Ga (Small)"),
        (CANTEEN, "large pho ga", "12. Pho Ga (Small)"),
    ],
)
def test_a_dish_is_found_however_it_is_named(menu, phrase, dish):
    assert links(menu, f"We liked the [{phrase}].") == [dish]


@pytest.mark.parametrize(
    ("menu", "phrase"),
    [
        (TRATTORIA, "pizza"),
        (TRATTORIA, "pizzas"),
        (TRATTORIA, "salad"),
        (TRATTORIA, "pasta"),
        (TRATTORIA, "pumpkin ravioli"),
        (TRATTORIA, "lobster bisque"),
        (TRATTORIA, "beef salad"),
        (TRATTORIA, "barbecue chicken pizza"),
        (TRATTORIA, "cheesecake"),
        (TRATTORIA, "mashed potatoes"),
        (TRATTORIA, "ice cream"),
        (CANTEEN, "pork katsu curry"),
        (CANTEEN, "chicken tikka masala"),
        (CANTEEN, "shrimp fried rice"),
        (CANTEEN, "salmon teriyaki"),
        (CANTEEN, "beef burrito"),
        (CANTEEN, "carrot cake"),
        (CANTEEN, "pad thai"),
        (CANTEEN, "tacos"),
    ],
)
def test_a_lookalike_a_side_or_a_whole_category_is_not_linked(menu, phrase):
    assert links(menu, f"We liked the [{phrase}].") == [None]


@pytest.mark.parametrize(
    ("review", "last"),
    [
        ("I had the [Caesar] and a [tiramisu]. The [salad] was limp.", "Caesar Salad"),
        ("I had the [Caesar], then the [beet salad]. The [salad] was limp.", "Beet Salad"),
        ("I got the [diavola]. My [pizza] came cold.", "Diavola Pizza"),
        ("I got the [carbonara]. The [pasta] was chalky.", "Spaghetti alla Carbonara"),
        ("I got the [diavola]. I adore [pizza].", None),
        ("The [salad] was limp.", None),
        ("The special was [pumpkin ravioli]. The [ravioli] were cold.", None),
    ],
)
def test_a_short_mention_points_back_to_the_nearest_that_it_shortens(review, last):
    assert links(TRATTORIA, review)[-1] == last


def test_a_full_name_does_not_point_back():
    review = "The [chocolate cake shake] was thick. The [chocolate cake] was dry."
    assert links(CANTEEN, review) == ["Chocolate Cake Shake", "Chocolate Cake"]


@pytest.mark.parametrize(
    "review",
    [
        "Not as good as the [carbonara] at Luigi's.",
        "I prefer the [carbonara] I had at Da Enzo.",
        "Go and get the [carbonara] across the street.",
        "I've eaten better [carbonara] elsewhere.",
        "The [carbonara] at other places is creamier.",
        "Saltier than Luigi's [carbonara].",
        "It is nothing like my grandma's [carbonara].",
    ],
)
def test_another_kitchens_dish_is_not_linked(review):
    assert links(TRATTORIA, review) == [None]


@pytest.mark.parametrize(
    "review",
    [
        "The [carbonara] at Luigi's is superb.",
        "The [carbonara] is better than at other places.",
        "I prefer the [carbonara] to the rest.",
        "Best [carbonara] I've had anywhere.",
        "You won't find better [carbonara] elsewhere.",
    ],
)
def test_this_kitchens_dish_is_linked_beside_a_comparison(review):
    assert links(TRATTORIA, review) == ["Spaghetti alla Carbonara"]


def test_candidates_come_best_first_with_probabilities():
    [[sure, torn]] = Ranker(shipped_arrays()).rank(CANTEEN, [marked("[Garlic naan] and [tacos]")])
    assert CANTEEN[sure[0].item].name == "Garlic Naan"
    assert sure[0].probability > 0.8
    assert [c.probability for c in sure] == sorted((c.probability for c in sure), reverse=True)
    assert sum(c.probability for c in sure) <= 1 + 1e-9
    assert {CANTEEN[c.item].name for c in torn[:2]} == {"Beef Taco", "Fish Taco"}


def test_a_changed_menu_is_prepared_again():
    menu = [Item("Tiramisu"), Item("Bruschetta")]
    assert links(menu, "[tiramisu]") == ["Tiramisu"]
    menu[0] = Item("Affogato")
    assert links(menu, "[tiramisu]") == [None]


PHRASES = ["Caesar", "salad", "pizza", "diavola", "carbonara", "pasta", "ravioli", "pumpkin ravioli", "tiramisu"]
reviews = st.lists(st.sampled_from(PHRASES), max_size=4).map(lambda ps: marked(" ".join(f"The [{p}]." for p in ps)))


@given(st.lists(reviews, min_size=2, max_size=4))
def test_a_reviews_links_do_not_depend_on_other_reviews(batch):
    together = load_matcher().rank(TRATTORIA, batch)
    # A menu that it has not seen, so that nothing is remembered from the call above.
    alone = [load_matcher().rank([*TRATTORIA, Item("-", str(batch[: n + 1]))], [r])[0] for n, r in enumerate(batch)]
    assert alone == together

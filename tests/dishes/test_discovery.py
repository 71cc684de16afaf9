from collections import Counter
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.dishes.discovery import Naming, discover

reviews = count()


def said(times, dish=None):
    """Each naming in a review of its own."""
    return [Naming(text, next(reviews), dish) for text, often in times.items() for _ in range(often)]


def listing(namings, listed=None, **options):
    """How many namings each dish has, with a category's bare ones under its slug."""
    found = discover(namings, listed or {}, **options)
    names = found.names | (listed or {})
    return Counter(names[dish] if dish else category and category.slug for dish, category in found.links)


def test_a_dish_needs_three_reviews():
    one_enthusiast = [Naming("moussaka", "the same review")] * 5
    assert listing([*said({"baklava": 3, "tiramisu": 2}), *one_enthusiast]) == {
        "Baklava": 3,
        "tiramisu": 2,
        "casserole": 5,
    }


def test_spellings_merge_under_the_best():
    spellings = {"Tonkotsu Ramen": 4, "tonkotsu": 3, "ramen tonkotsu": 1, "tonkotsu ramens": 1, "tonkostu ramen": 1}
    assert listing(said(spellings | {"their famous tonkotsu ramen": 2})) == {"Tonkotsu Ramen": 12}


def test_a_word_that_the_lexicon_lacks_takes_its_commonest_spelling():
    assert listing(said({"zorblatt roll": 3, "zorblat roll": 2})) == {"Zorblatt Roll": 5}


def test_other_names_merge_under_the_one_that_diners_use():
    assert listing(said({"chips": 9, "french fries": 1})) == {"Chips": 10}


def test_a_name_loses_what_the_reader_caught_at_its_edges():
    assert listing(said({"2 falafel and": 3, "veg burger 😍": 3})) == {"Falafel": 3, "Veg Burger": 3}


@pytest.mark.parametrize(
    "text", ["food", "the meal", "appetizers", "sauce", "garlic sauce", "pork broth", "cheese", "mango", "rolls"]
)
def test_what_nobody_orders_is_no_dish_and_has_no_category(text):
    assert listing(said({text: 20})) == {None: 20}


def test_the_restaurant_is_no_dish_though_a_dish_may_bear_its_name():
    namings = said({"Suzu": 5, "suzu noodle house": 5, "suzu ramen": 5})
    assert listing(namings, place="Suzu Noodle House") == {None: 10, "Suzu Ramen": 5}


def test_a_category_with_several_dishes_names_none_of_them():
    namings = said({"ramen": 30, "miso ramen": 9, "shoyu ramen": 8})
    assert listing(namings) == {"ramen": 30, "Miso Ramen": 9, "Shoyu Ramen": 8}


def test_the_only_thing_of_its_kind_is_the_dish():
    assert listing(said({"tiramisu": 5})) == {"Tiramisu": 5}
    assert listing(said({"burger": 9})) == {"Burger": 9}
    assert listing(said({"octopus": 9, "grilled octopus": 4})) == {"Grilled Octopus": 13}


def test_chicken_is_never_a_dish():
    assert listing(said({"chicken": 30})) == {"chicken": 30}


def test_a_meat_that_fills_more_popular_dishes_is_no_dish():
    assert listing(said({"lamb": 5, "lamb shawarma": 20})) == {"lamb": 5, "Lamb Shawarma": 20}
    assert listing(said({"lamb": 20, "lamb shawarma": 5})) == {"Lamb": 20, "Lamb Shawarma": 5}


def test_a_rare_variant_does_not_swallow_the_plain_dish():
    assert listing(said({"fries": 40, "truffle fries": 3})) == {"Fries": 40, "Truffle Fries": 3}


def test_a_rare_name_joins_the_dish_that_it_only_describes():
    namings = said({"pork belly bun": 6, "steamed pork belly bun": 1, "kimchi pork belly bun": 1})
    assert listing(namings) == {"Pork Belly Bun": 7, "bao": 1}


def test_at_a_ramen_shop_the_noodles_are_the_ramens():
    assert listing(said({"ramen": 30, "miso ramen": 9, "shoyu ramen": 8, "noodles": 6}))["ramen"] == 36


def test_a_menu_dish_is_never_discovered_again():
    assert listing(said({"chips": 5}), {"french fry": "French Fries"}) == {"French Fries": 5}
    assert listing(said({"grilled squid": 5}), {"c": "Calamari Grigliati"}) == {"Calamari Grigliati": 5}


def test_words_that_the_matcher_mostly_links_make_no_second_dish():
    namings = said({"house special": 1, "the kraken": 9}, dish="k") + said({"the kraken": 4})
    assert listing(namings, {"k": "Sea Monster Platter"}) == {"Sea Monster Platter": 14}


def test_a_pin_beats_the_matcher_and_discovery():
    namings = said({"Red Ones": 2}, dish="a") + said({"gyoza": 4, "jager": 3})
    pins = {"red one": "b", "gyoza": "b", "jager": None}
    assert listing(namings, {"a": "Red Curry", "b": "Momos"}, pins=pins) == {"Momos": 6, "spirits": 3}


def test_captions_are_linked_but_discover_nothing():
    captions = [Naming("Amazing baklava!", None), *[Naming("tiramisu", None)] * 3]
    assert listing(said({"baklava": 3}) + captions) == {"Baklava": 4, "tiramisu": 3}


def test_two_dishes_never_share_a_key():
    assert listing(said({"fish fry": 3, "fish fries": 3})) == {"Fish Fry": 3, "Fish Fries": 3}


WORDS = ["ramen", "miso", "spicy", "the", "with", "pork", "belly", "sauce", "good", "bowl", "fries", "zorb", "2", "&"]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=3).map(" ".join) | st.text(max_size=5)
NAMINGS = st.lists(TEXTS, min_size=1, max_size=8).flatmap(
    lambda texts: st.lists(
        st.builds(Naming, st.sampled_from(texts), st.integers(0, 20), st.sampled_from([None, None, None, "m"])),
        min_size=20,
        max_size=60,
    )
)


@given(NAMINGS, st.randoms())
def test_order_never_matters(namings, random):
    shuffled = random.sample(namings, len(namings))
    first, second = (discover(order, {"m": "Miso Ramen"}) for order in (namings, shuffled))
    assert first.names == second.names
    assert dict(zip(namings, first.links, strict=True)) == dict(zip(shuffled, second.links, strict=True))


@given(NAMINGS)
def test_every_discovered_dish_has_three_reviews_and_the_matchers_links_stand(namings):
    found = discover(namings, {"m": "Miso Ramen"})
    links = list(zip(namings, found.links, strict=True))
    assert all(len({naming.review for naming, link in links if link.dish == key}) >= 3 for key in found.names)
    assert all(link.dish == "m" for naming, link in links if naming.dish)

import pytest

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import load_matcher

MENU = [
    Item("Grandma Sally's Special Cheese Lasagna"),
    Item("Chicken Nuggets"),
    Item("Duck Fried Rice"),
    Item("Chicken Teriyaki"),
    Item("Harbour Platter", "mussels, clams"),
]


def link(name, phrase, menu=MENU):
    [[item]] = load_matcher(name).match(menu, [Mentions(phrase, [(0, len(phrase))])])
    return item


@pytest.mark.parametrize(
    ("phrase", "exact", "substring", "partial", "fuzzy"),
    [
        ("chicken NUGGETS", 1, 1, 1, 1),
        ("special lasagna", None, 0, 0, 0),
        ("teriyaki chicken", None, None, 3, 3),
        ("spicy chicken nuggets", None, None, 1, 1),
        ("mussels", None, None, 4, 4),
        ("vegetable lasagna", None, None, None, None),  # half of the words is not more than half
        ("lasanga", None, None, None, 0),
        ("lsaanga", None, None, None, 0),  # two transpositions
        ("lsaangas", None, None, None, None),  # three edits
    ],
)
def test_each_rule_is_looser_than_the_last(phrase, exact, substring, partial, fuzzy):
    assert [link(rule, phrase) for rule in ("exact", "substring", "partial", "fuzzy")] == [
        exact,
        substring,
        partial,
        fuzzy,
    ]


def test_a_mention_with_too_many_candidates_is_dropped():
    pizzas = [Item(f"{name} Pizza") for name in ("Ham", "Egg", "Fig", "Cod", "Pea", "Yam")]
    assert link("substring", "pizza", pizzas[:5]) == 0
    assert link("substring", "pizza", pizzas) is None


def test_a_word_in_the_name_counts_twice():
    menu = [Item("Pilaf", "lamb, rice"), Item("Lamb Shank", "with rice"), Item("Stew", "rice and lamb")]
    assert link("partial", "lamb rice", menu) == 1


def test_the_last_tie_goes_to_the_median_price():
    menu = [Item("Pea Soup", price=9), Item("Miso Soup", price=4), Item("Day Soup"), Item("Leek Soup", price=6)]
    assert link("substring", "soup", menu) == 3

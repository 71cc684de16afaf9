import pytest

from ratings.models import Aspect, Dish
from ratings.queries.reviews import Wanted, filtered, marked
from tests.known_readings import Says, rate, restaurant, review


@pytest.fixture
def place(db):
    place = restaurant("Tasca", menu=["Lasagna", "Tiramisu"])
    review(place, "A: superb lasagna, rude host.", Says("taste", 5, "superb", "lasagna"), Says("staff", 1, "rude"))
    review(place, "B: tiny lasagna, kind host.", Says("portion", 2, "tiny", "lasagna"), Says("staff", 5, "kind"))
    review(place, "C: CRÈME on the tiramisu (100% fine).", Says("taste", 3, "fine", "tiramisu"))
    review(place, "D: vile lasagna.", Says("taste", 1, "vile", "lasagna"), hidden=True)
    review(restaurant("Other"), "E: vile lasagna.", Says("taste", 1, "vile", "lasagna"))
    rate()
    return place


def shown(place, longest=None, **wanted):
    tree = Aspect.objects.taxonomy()
    return marked(filtered(place, tree, Wanted(**wanted)), tree, Wanted(**wanted), longest)


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({}, "CBA"),
        ({"aspect": "service"}, "BA"),
        ({"aspect": "food", "sign": "bad"}, "B"),
        ({"sign": "mixed"}, "C"),
        ({"words": "HOST lasagna tiny"}, "B"),
        ({"words": "crème (100%"}, "C"),
        ({"words": ".* _"}, ""),
    ],
)
def test_one_opinion_must_fit_every_filter(place, wanted, expected):
    assert "".join(found.text[0] for found in shown(place, **wanted)) == expected


def test_only_what_was_asked_for_is_marked(place):
    [found] = shown(place, dish=Dish.objects.get(restaurant=place, name="Lasagna").pk, sign="good")
    assert {found.text[mark.start : mark.end] for mark in found.marks} == {"superb", "lasagna"}


def test_a_long_review_is_cut_to_where_the_words_are(place):
    review(place, "Filler comes first. " * 200 + "Then the samphire. " + "More of it. " * 200)
    [found] = shown(place, longest=300, words="samphire")
    assert [found.text[mark.start : mark.end] for mark in found.marks] == ["samphire"]
    assert not found.whole
    assert len(found.text) < 350

import datetime

import pytest

from ratings.models import Opinion
from ratings.queries.quotes import load, newest_at, representative
from tests.known_readings import Says, restaurant, review, votes

pytestmark = pytest.mark.django_db


def texts(most):
    return [quote.text for quote in representative(Opinion.objects.all(), most)]


@pytest.mark.parametrize(("praise", "complaints", "shown"), [(9, 3, 1), (6, 6, 2), (3, 9, 3), (19, 1, 0)])
def test_four_quotes_show_both_sides_in_proportion(praise, complaints, shown):
    votes(restaurant("Tasca"), "taste", [5] * praise + [1] * complaints)
    tones = [quote.tone for quote in representative(Opinion.objects.all(), 4)]
    assert (tones.count("bad"), len(tones)) == (shown, 4)


def test_a_rant_is_quoted_once_and_not_for_its_one_kind_word():
    said = [Says("decor", 4, "lovely"), Says("taste", 1, "Vile", confidence=0.6), Says("speed", 1, "Slow", "", 0.5)]
    review(restaurant("Tasca"), "The tiles on the walls of the back room are lovely. Vile food. Slow too.", *said)
    assert texts(4) == ["Vile food."]


def test_sure_readable_and_recent_sentences_come_first():
    place = restaurant("Tasca")
    review(
        place,
        "Years ago the broth here was deep and really quite smoky.",
        Says("taste", 5, "deep"),
        date=datetime.date(2015, 1, 1),
    )
    review(place, "This week the broth here was deep and really quite smoky.", Says("taste", 5, "deep"))
    review(place, "I suppose that the broth was what one might call deep.", Says("taste", 5, "deep", confidence=0.4))
    review(place, "Yum.", Says("taste", 5, "Yum"))
    assert [text.split()[0] for text in texts(2)] == ["This", "Years"]


def test_a_quote_brings_the_sentence_that_names_its_dish():
    text = "We came late. I had the risotto. My aunt sang. It was cold. We left."
    review(restaurant("Tasca"), text, Says("cooking", 2, "cold", "risotto"))
    [quote] = representative(Opinion.objects.all(), 1)
    assert quote.text == "I had the risotto. … It was cold."
    assert {quote.text[mark.start : mark.end]: mark.kind for mark in quote.marks} == {
        "risotto": "target",
        "cold": "bad",
    }


def test_an_endless_sentence_is_cut_around_its_opinion():
    review(restaurant("Tasca"), "and then " * 40 + "superb " + "and so " * 40, Says("taste", 5, "superb"))
    [text] = texts(1)
    assert len(text) < 420
    assert "superb" in text
    assert set(text.split()) <= {"…", "and", "then", "so", "superb"}


def test_hidden_reviews_and_food_safety_never_stand_for_the_rest():
    place = restaurant("Tasca")
    review(place, "It was vile.", Says("taste", 1, "vile"), hidden=True)
    review(place, "It was cold and made me ill.", Says("cooking", 1, "cold"), Says("food-safety", 1, "ill"))
    assert texts(4) == []


@pytest.mark.parametrize("most", [1, 4, 9, 50])
def test_the_newest_opinions_are_found_past_reviews_that_are_silent_or_hidden(most):
    place = restaurant("Tasca")
    for day in (3, 1, 2, 2, None):
        said = Says("taste", 5, "Good"), Says("speed", 1, "Slow")
        review(place, "Good. Slow.", *said, date=day and datetime.date(2020, 1, day))
    for _ in range(7):
        review(place, "We went.")
    review(place, "Vile.", Says("taste", 1, "Vile"), hidden=True)
    review(restaurant("Other"), "Vile.", Says("taste", 1, "Vile"))
    found = newest_at(place, most)
    assert found == load(Opinion.objects.filter(restaurant=place), most)
    assert len(found) == min(most, 10)

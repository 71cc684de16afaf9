import pytest

from ratings.search.guide import Guide
from ratings.search.suggest import suggest

pytestmark = pytest.mark.usefixtures("town")


def phrases(text):
    return [completion.text for completion in suggest(Guide(), text).completions]


def places(text):
    return [place.name for place in suggest(Guide(), text).places]


def test_the_last_words_are_finished_and_the_rest_kept():
    assert phrases("quiet ram") == ["quiet ramen"]
    assert phrases("ramen in san f") == ["ramen in San Francisco"]
    assert phrases("kid fr") == ["kid friendly"]
    assert phrases("japanees") == ["Japanese"]


def test_restaurants_are_suggested_from_any_word_without_accents_or_care():
    assert places("dona i") == places("Doña") == ["Café Doña Inés"]
    assert places("thundr b") == ["Thunder Bowl"]


def test_too_little_suggests_nothing():
    assert phrases("r") == places("r") == places("  ") == places("??") == []

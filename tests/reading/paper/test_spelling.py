import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from ratings.reading.paper.model import DICTIONARY, SHIPPED
from ratings.reading.paper.spelling import Dictionary, Speller, slips


@pytest.fixture(scope="module")
def dictionary():
    return Dictionary.load(SHIPPED / DICTIONARY)


def test_one_slip_beats_two_and_then_the_commoner_word_wins():
    speller = Speller({"bread": 10, "broad": 5, "breads": 1, "braised": 1000})
    assert speller.correct("brxad") == "bread"
    assert speller.correct("breadss") == "breads"
    assert speller.correct("Brazed") == "Braised"


@pytest.mark.parametrize("word", ["broad", "BROAD", "brd", "bréad", "br3ad", "quinoa"])
def test_known_short_and_unlike_words_stand(word):
    assert Speller({"bread": 10, "broad": 5}).correct(word) == word


@pytest.mark.parametrize("slip", ["piza", "pizaa", "pizzza"])
def test_the_papers_pizzas_need_the_restaurant_words(dictionary, slip):
    assert Speller(dictionary.together()).correct(slip) == "pizza"
    assert Speller(dictionary.general).correct(slip) != "pizza"


def test_common_misspellings_are_not_taken_for_words(dictionary):
    speller = Speller(dictionary.together())
    assert [speller.correct(word) for word in ("definately", "resturant")] == ["definitely", "restaurant"]


@given(st.text("abc", max_size=5), st.text("abc", max_size=5))
def test_the_slips_are_the_words_at_a_distance_of_one(word, other):
    assert (other in set(slips(word))) == (OSA.distance(word, other) == 1)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.dishes.words import keywords, normalise, singular, split_words


@pytest.mark.parametrize(
    ("written", "plain"),
    [("Crème Brûlée", "creme brulee"), ("Chef’s", "chefs"), ("Phở Đặc Biệt", "pho dac biet"), ("Œufs", "oeufs")],
)
def test_case_and_accents_are_dropped(written, plain):
    assert normalise(written) == plain


def test_other_scripts_keep_their_words():
    assert split_words("小笼包 / Борщ") == ["小笼包", "борщ"]


@pytest.mark.parametrize(
    ("plural", "one"),
    [
        *[("tacos", "taco"), ("anchovies", "anchovy"), ("cookies", "cookie"), ("pies", "pie"), ("loaves", "loaf")],
        *[("tomatoes", "tomato"), ("sandwiches", "sandwich"), ("quiches", "quiche"), ("cheeses", "cheese")],
        *[("hummus", "hummus"), ("bass", "bass"), ("mousses", "mousse"), ("glasses", "glass"), ("gras", "gras")],
    ],
)
def test_singulars(plural, one):
    assert singular(plural) == one


def test_fillers_are_no_keywords():
    assert keywords("the Mac 'n' Cheese") == keywords("mac & cheese") == ("mac", "cheese")


@given(st.text(st.characters(max_codepoint=0x24F)))
def test_splitting_again_changes_nothing(text):
    assert split_words(" ".join(split_words(text))) == split_words(text)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.scoring.trends.distinctive import FOR_DISHES, FOR_WORDS, Usage, distinctive
from ratings.scoring.trends.words import SAMPLED_REVIEWS, count_words


def usage(**terms):
    """For each term, the number of reviews that use it at each restaurant."""
    return Usage.of((count, [term]) for term, counts in terms.items() for count in counts)


def against(here, elsewhere, bar=FOR_WORDS):
    elsewhere.add(here)
    return distinctive(here, elsewhere, bar)


def test_where_no_restaurant_repeats_a_word_it_is_monroes_formula():
    # The prior weighs 25, and gives chowder 25 × 50 / 200 = 6.25.
    # δ = ln(46.25 / 78.75) − ln(16.25 / 108.75) = 1.3687; σ = √(1 / 46.25 + 1 / 16.25) = 0.2884.
    found = against(usage(chowder=[1] * 40, the=[1] * 60), usage(chowder=[1] * 10, the=[1] * 90))
    assert list(found) == ["chowder"]
    assert found["chowder"] == pytest.approx((3.930, 2.233, 6.917, 40, 40), abs=0.002)


def test_the_same_count_from_mostly_one_restaurant_sets_nothing_apart():
    assert not against(usage(chowder=[38, 1, 1], the=[1] * 60), usage(chowder=[1] * 10, the=[1] * 90))


def test_a_word_of_two_restaurants_is_not_listed_though_a_dish_is():
    def found(bar):
        return list(against(usage(pho=[20, 20], the=[1] * 60), usage(the=[1] * 100), bar))

    assert (found(FOR_WORDS), found(FOR_DISHES)) == ([], ["pho"])


def test_with_nothing_to_compare_nothing_stands_out():
    assert not against(usage(pho=[9] * 9), usage())
    assert not against(usage(pho=[9] * 9), usage(pho=[1]))


def test_words_count_once_a_review_and_keep_their_accents():
    texts = ["Crème brûlée! CRÈME, again.", "Didn’t like the crème at 22nd & B."]
    assert count_words(texts) == {1: ["again", "brûlée", "like", "the"], 2: ["crème"]}


@given(st.lists(st.text("abc d\u00e9'", max_size=30), max_size=80), st.randoms())
def test_the_sample_is_bounded_and_the_same_in_any_order(texts, chance):
    texts = [f"lunch {text}" for text in texts]
    counted = count_words(texts)
    assert counted == count_words(chance.sample(texts, len(texts)))
    assert max(counted, default=0) == min(len(texts), SAMPLED_REVIEWS)

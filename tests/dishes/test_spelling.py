import pytest

from ratings.dishes.spelling import Centroids, partition


@pytest.mark.parametrize("word", ["piza", "pizaa", "pizzza"])
def test_the_papers_misspellings_join_pizza(word):
    assert Centroids(["pasta", "pizza"]).nearest(word) == "pizza"


@pytest.mark.parametrize(("word", "centroid"), [("pasta", "pizza"), ("shiso", "shish"), ("carbonated", "carbonara")])
def test_another_word_does_not_join(word, centroid):
    assert Centroids([centroid]).nearest(word) is None


def test_a_word_joins_an_earlier_centroid_unless_it_stands_alone():
    joined = partition(["zorblatt", "zorblat", "butter", "batter"], stands_alone=lambda word: word == "batter")
    assert joined == {"zorblatt": "zorblatt", "zorblat": "zorblatt", "butter": "butter", "batter": "batter"}

"""Section 4.3's worked examples, with the explicit aspects given and a model small enough to check by hand."""

import pytest

from ratings.reading.paper.explicit import Explicit
from ratings.reading.paper.grammar import targets
from ratings.reading.paper.implicit import M2, Variant

MODEL = M2(
    candidates={
        "big": {"portion": 2, "space": 2},
        "small": {"portion": 2, "space": 2},
        "cheap": {"food-price": 2},
        "expensive": {"food-price": 2},
        "delicious": {"taste": 2},
        "peaceful": {"mood": 2},
        "friendly": {"staff-behaviour": 2},
    },
    together={
        "portion": {"pizza": 3, "big": 2, "small": 2},
        "space": {"restaurant": 4, "big": 2, "small": 2},
    },
    frequencies={"pizza": 4, "restaurant": 5, "big": 4, "small": 4},
    thresholds=dict.fromkeys(Variant, 0.0),
)
NAMES = {"pizza": "dish", "food": "food", "lunch": "food", "restaurant": "restaurant", "parking": "parking"}


@pytest.fixture
def find(parse):
    def find(text, variant=Variant.WITH_DISTANCE, model=MODEL):
        sentence = parse(text)
        explicit = [Explicit(range(n, n + 1), NAMES[word]) for n, word in enumerate(sentence.texts) if word in NAMES]
        return [
            (sentence.texts[one.place], one.aspect, one.verification) for one in model.find(sentence, explicit, variant)
        ]

    return find


def test_equation_1():
    words = ["pizza", "was", "small", "in", "that", "big", "restaurant"]
    assert MODEL.score("portion", words, 2) == pytest.approx((3 / 4 / 2 + 2 / 4 / 3) / 7)
    assert MODEL.score("portion", words, 2, by_distance=False) == pytest.approx((3 / 4 + 2 / 4) / 7)


def test_distance_tells_two_aspects_in_one_sentence_apart(find):
    text = "Pizza was small in that big restaurant"
    assert find(text) == [("small", "portion", 1), ("big", "space", 1)]
    assert find(text, Variant.UNVERIFIED) == [("small", "space", 0), ("big", "space", 0)]
    assert find(text, Variant.VERIFIED) == [("big", "space", 1)]


@pytest.mark.parametrize(
    ("text", "opinion", "expected"),
    [
        ("Lunch was very expensive", "expensive", ["lunch"]),
        ("The restaurant has good parking", "good", ["parking", "restaurant"]),
        ("Food was delicious", "delicious", ["food"]),
        ("I am a big fan of that restaurant", "big", ["fan", "i"]),
        ("We were happy with the service", "happy", ["service", "we"]),
        ("I had a soup that was cold", "cold", ["that", "soup"]),
    ],
)
def test_the_grammar_finds_an_opinions_targets(parse, text, opinion, expected):
    sentence = parse(text)
    assert [sentence.texts[place] for place in targets(sentence, sentence.texts.index(opinion))] == expected


def test_verification_1_accepts_a_target_above_the_aspect(find):
    assert find("Food was delicious") == [("delicious", "taste", 1)]
    assert find("Lunch was very expensive") == [("expensive", "food-price", 1)]
    assert find("The parking was delicious") == []


def test_verification_2_tries_the_words_joined_to_the_target(find):
    # The paper's parser hangs "cheap" on the last noun and spaCy on the first, so the other order needs this step.
    assert find("Food and dessert are very cheap in that restaurant") == [("cheap", "food-price", 1)]
    assert find("The dessert and the food are very cheap in that restaurant") == [("cheap", "food-price", 2)]


def test_verification_3_accepts_a_joined_word_only_for_a_sibling(find):
    assert find("That restaurant was very big and peaceful") == [("big", "space", 1), ("peaceful", "mood", 3)]
    assert find("That restaurant was very big and friendly") == [("big", "space", 1)]


def test_a_big_fan_is_no_big_restaurant(find):
    text = "I am a big fan of that restaurant"
    assert find(text, Variant.UNVERIFIED) == [("big", "space", 0)]
    assert find(text) == []


def test_the_threshold_spares_a_word_with_one_candidate(find):
    strict = M2(MODEL.candidates, MODEL.together, MODEL.frequencies, dict.fromkeys(Variant, 0.99))
    assert find("The small pizza was delicious", model=strict) == [("delicious", "taste", 1)]

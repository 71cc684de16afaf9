from dataclasses import replace

import pytest

from annotation.crowd.answers import DishChoice, credit, merge
from annotation.crowd.implicit import is_implicit
from annotation.crowd.prompts import Prompt
from annotation.crowd.questions import checks, practice, questions
from ratings.reading.labels import LabelledOpinion
from ratings.reading.results import Span
from ratings.taxonomy import Node, default_taxonomy

# "The fried wings were so crispy but tiny, the fries tiny too"
CRISPY = LabelledOpinion("cooking", 5, Span(4, 15), Span(21, 30), dish=True)
TINY = LabelledOpinion("portion", 2, Span(4, 15), Span(35, 39), dish=True)


def test_cutting_words_differently_or_good_for_very_good_is_no_disagreement():
    loosely = replace(CRISPY, sentiment=4, target=Span(10, 15), words=Span(24, 30))
    assert merge([(TINY, loosely), (CRISPY, TINY)], [1, 2]) == ((TINY, CRISPY), True)


def test_the_same_verdict_on_another_dish_is_a_disagreement():
    assert not merge([(TINY,), (replace(TINY, target=Span(45, 50)),)], [2, 2]).sure


def test_the_three_answers_that_name_no_item_are_not_one_answer():
    assert not merge([DishChoice("ambiguous", None, 4), DishChoice("not_on_menu", None, 4)], [2, 2]).sure


def test_credit_is_the_f1_of_aspects_with_their_signs():
    assert credit((TINY,), (TINY, CRISPY)) == pytest.approx(2 / 3)
    assert credit((replace(TINY, sentiment=4),), (TINY,)) == 0
    assert credit((), ()) == 1
    assert credit(DishChoice("item", 1, 5), DishChoice("item", 2, 4)) == 0.5


@pytest.mark.parametrize(
    ("sentence", "aspect", "implicit"),
    [
        ("The pizza was tiny.", "portion", True),
        ("The Portions were tiny.", "portion", False),
        ("The pizza was great.", "dish", False),
        ("Overpriced pizza.", "food-price", True),
        ("They love dogs.", "dog-friendly", False),
    ],
)
def test_an_opinion_is_implicit_if_no_word_names_its_aspect(sentence, aspect, implicit):
    node = default_taxonomy().nodes.get(aspect, Node(aspect, "others", "Dog friendly"))
    assert is_implicit(replace(TINY, aspect=aspect), sentence, node) == implicit


def test_words_are_counted_in_python_characters_and_lose_nothing():
    text = "👨‍👩‍👧 Can’t fault the $12.50 crème, 10/10!"
    pieces = Prompt("mark", text, Span(0, len(text))).pieces(Span(0, len(text)))
    assert "".join(piece.text for piece in pieces) == text
    words = [text[piece.start : piece.end] for piece in pieces if piece.is_word]
    assert words == ["👨‍👩‍👧", "Can’t", "fault", "the", "$12.50", "crème", "10", "10"]


def test_the_shipped_questions_cover_every_kind_and_use_real_aspects():
    for some in (practice(), checks()):
        assert {question.prompt.kind for question in some} == {"verify", "mark", "dish"}
    for question in questions().values():
        if isinstance(question.right, DishChoice):
            assert question.right.match in ("item", "not_on_menu", "not_a_dish", "ambiguous")
        else:
            assert all(one.aspect in default_taxonomy().nodes for one in question.right)
            assert all(one.words.start >= question.prompt.sentence.start for one in question.right)


def test_saying_yes_to_everything_is_no_better_than_evens():
    credits = [credit(one.prompt.shown, one.right) for one in checks() if one.prompt.kind == "verify"]
    assert sum(credits) / len(credits) < 0.5

"""The shipped model, from raw text."""

import json
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from ratings.reading.labels import sign
from ratings.reading.paper.parsing import MOST_WORDS, PARSER
from ratings.reading.paper.reader import load_paper_reader
from ratings.reading.results import Reading, Span
from ratings.reading.stream import on_every_core


def said(paper, text):
    [reading] = paper.read([text])
    return [(one.target and one.target.of(text), one.aspect, one.implicit) for one in reading.opinions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pizza was small in that big restaurant", [("Pizza", "portion", True), ("restaurant", "space", True)]),
        ("Taste of food in that restaurant is great", [("Taste", "taste", False)]),
        ("Food is delicious in that restaurant", [("Food", "taste", True)]),
        ("Food was delicious", [("Food", "taste", True)]),
        ("food tasted great", [("food", "taste", True)]),
        ("Lunch was very expensive", [("Lunch", "food-price", True)]),
        ("The restaurant has good parking", [("parking", "parking", False)]),
        ("Food and dessert are very cheap in that restaurant", [("Food", "food-price", True)]),
        ("That restaurant was very big and peaceful", [("restaurant", "space", True), ("restaurant", "mood", True)]),
    ],
)
def test_the_papers_examples(paper, text, expected):
    assert said(paper, text) == expected


def test_a_big_fan_says_nothing_of_size(paper):
    assert not {aspect for _, aspect, _ in said(paper, "I am a big fan of that restaurant")} & {"space", "portion"}


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("The service wasn’t very good.", [("service", "wasn’t very good", -1)]),
        (
            "The soup was really bland but the waiter was friendly.",
            [("soup", "really bland", -1), ("waiter", "friendly", 1)],
        ),
        ("The food and the service were great.", [("food", "great", 1), ("service", "great", 1)]),
        ("Great food and terrible service.", [("food", "Great", 1), ("service", "terrible", -1)]),
        ("We loved the lasagna.", [("lasagna", "loved", 1)]),
    ],
)
def test_each_aspect_gets_its_own_phrase_and_sign(paper, text, phrases):
    [reading] = paper.read([text])
    assert [(one.target.of(text), one.words.of(text), sign(one.sentiment)) for one in reading.opinions] == phrases


def test_offsets_point_into_the_text_as_it_was_misspelt(paper):
    text = "🍕  The   pizzza was delicous.\n\nThe waitter was rude."
    [reading] = paper.read([text])
    assert [(one.target.of(text), one.words.of(text), one.aspect) for one in reading.opinions] == [
        ("pizzza", "delicous", "taste"),
        ("waitter", "rude", "staff-behaviour"),
    ]
    assert [mention.span for mention in reading.mentions] == [reading.opinions[0].target]


def test_a_dish_that_is_only_named_has_no_opinion(paper):
    text = "I ordered the pad thai."
    [reading] = paper.read([text])
    assert [mention.span.of(text) for mention in reading.mentions] == ["pad thai"]
    assert not reading.opinions


def test_other_languages_and_blanks_are_not_read(paper):
    spanish = "La comida estaba deliciosa y el servicio fue excelente, volveremos muy pronto con toda la familia."
    assert paper.read([spanish, " "]) == [Reading("es"), Reading("")]


def test_the_end_of_a_text_with_no_full_stops_is_read(paper):
    text = "and then we talked " * MOST_WORDS + "the waiter was rude"
    assert max(len(piece.words) for piece in paper.parser.parse(text, [Span(0, len(text))])) == MOST_WORDS
    assert said(paper, text)[-1] == ("waiter", "staff-behaviour", True)


PIECES = ["the pizza", " was ", "not ", "tiny", " and ", "rude staff", ".", "\n", "\0", "\ud83d", "é", "!" * 70, "  "]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_every_span_lies_within_its_sentence(paper, text):
    [reading] = paper.read([text])
    for one in reading.opinions:
        assert 1 <= one.score <= 5
        assert 0 <= one.confidence <= 1
        for span in filter(None, (one.target, one.words)):
            assert 0 <= one.sentence.start <= span.start < span.end <= one.sentence.end <= len(text)


def test_threads_read_alike(paper):
    texts = [f"Table {n} was dirty. The ramen was too salty." for n in range(12)]
    assert list(on_every_core(paper.read, texts)) == paper.read(texts)


@pytest.fixture
def reviews(tmp_path):
    (tmp_path / "reviews.jsonl").write_text(json.dumps({"text": "The pizza was tiny.", "menu": [{"name": "Pizza"}]}))
    return tmp_path / "reviews.jsonl"


def test_analyze_takes_the_method(paper, reviews):
    call_command("analyze", reviews, "--method", "paper", "--format", "jsonl", stdout=(output := StringIO()))
    result = json.loads(output.getvalue())
    assert [(one["aspect"], one["sentiment"], one["opinion"]["text"]) for one in result["opinions"]] == [
        ("portion", 2, "tiny")
    ]
    assert [dish["item"] for dish in result["dishes"]] == [0]


@pytest.mark.parametrize("command", ["analyze", "evaluate"])
def test_without_the_parser_the_message_says_how_to_install_it(monkeypatch, reviews, command):
    monkeypatch.setitem(sys.modules, PARSER, None)
    load_paper_reader.cache_clear()
    with pytest.raises(CommandError, match="python -m spacy download en_core_web_sm"):
        call_command(command, reviews, "--method", "paper")

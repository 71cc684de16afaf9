import re
from collections import Counter

import pytest

from ratings.taxonomy import default_taxonomy
from ratings.training.written import MarkupError, load_written

ASPECTS = set(default_taxonomy().nodes)


@pytest.fixture
def load(tmp_path):
    def load(line):
        (tmp_path / "kind.txt").write_text(f"# A comment.\n\n{line}\n", encoding="utf-8")
        (row,) = load_written(ASPECTS, tmp_path)
        return row

    return load


@pytest.fixture(scope="module")
def shipped():
    return list(load_written(ASPECTS))


def verdicts(row):
    def words(span):
        return span and row["text"][slice(*span)]

    return [(words(x["target"]), words(x["opinion"]), x["aspect"], x["sentiment"]) for x in row["labels"]]


def test_marks_become_offsets_into_the_plain_text(load):
    row = load(r"Olé 🌮\nThe <taco> was {tiny|portion 2i}.")
    assert (row["text"], row["sample"], row["sentences"]) == ("Olé 🌮\nThe taco was tiny.", "kind", [[0, 5], [6, 24]])
    assert row["labels"] == [
        {
            "sentence": [6, 24],
            "target": [10, 14],
            "dish": True,
            "opinion": [19, 23],
            "aspect": "portion",
            "sentiment": 2,
            "implicit": True,
        }
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("We came at six.", []),
        ("{Never again|experience 1i}", [(None, "Never again", "experience", 1)]),
        ("{Fine|staff 4+} [host], {go|experience 4i-}", [("host", "Fine", "staff", 4), (None, "go", "experience", 4)]),
        ("{Lost our [booking]|seating 1}", [("booking", "Lost our booking", "seating", 1)]),
        ("<Dal> and <roti>: {good|dish 4@1@2}", [("Dal", "good", "dish", 4), ("roti", "good", "dish", 4)]),
        ("{Bad|food 2@1, decor 2@2} [food], [art]", [("food", "Bad", "food", 2), ("art", "Bad", "decor", 2)]),
        ("I had <dal> and <~chai>.", [("dal", None, "dish", 3), ("chai", None, "drinks", 3)]),
        ("I had <dal>. It was {cold|cooking 2i}.", [("dal", None, "dish", 3), ("dal", "cold", "cooking", 2)]),
    ],
)
def test_opinions_find_their_targets(load, line, expected):
    assert verdicts(load(line)) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{good|flavor 4}", '"flavor" is not an aspect'),
        ("{good|taste 6}", '"taste 6" is not an aspect and a sentiment'),
        ("{good", '"{" has no partner'),
        ("good|taste 4}", '"|taste 4}" has no partner'),
        ("the <dal", '"<" has no partner'),
        ("{good|taste 4+}", '"taste 4+" is aimed at a thing that is not marked'),
        ("{Kind|staff 4} [host]", 'no opinion is aimed at "host"'),
        ("{Good. Very|food 4}", '"Good. Very" is not within one sentence'),
    ],
)
def test_a_wrong_mark_is_refused_with_its_file_and_line(load, line, cause):
    with pytest.raises(MarkupError, match=re.escape(f"kind.txt, line 3: {cause}")):
        load(line)


def test_no_passage_is_written_twice(shipped):
    assert [text for text, count in Counter(row["text"] for row in shipped).items() if count > 1] == []


def test_every_aspect_is_both_praised_and_faulted(shipped):
    labels = [label for row in shipped for label in row["labels"]]
    assert {label["aspect"] for label in labels if label["sentiment"] > 3} == ASPECTS
    assert {label["aspect"] for label in labels if label["sentiment"] < 3} == ASPECTS

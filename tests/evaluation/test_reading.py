import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.evaluation.comparison import compare_all
from ratings.evaluation.measures import MEASURES
from ratings.evaluation.passages import labelled_passage
from ratings.evaluation.reading import by_aspect, calibration, confusions
from ratings.reading.results import Mention, Opinion, Reading, Span
from tests.labelled_passages import passage, span, write_rows

TEXT = "We had the mushroom risotto and a salad. It was cold. The waiter was rude, the patio lovely. Cash only."
ROW = passage(
    TEXT,
    ("mushroom risotto", None, "dish", 3, "dish"),
    ("salad", None, "dish", 3, "dish"),
    ("mushroom risotto", "cold", "cooking", 2, "dish", "implicit"),
    ("waiter", "rude", "staff-behaviour", 1, "implicit"),
    ("patio", "lovely", "outdoors", 5),
)


def at(words):
    return words and Span(*span(TEXT, words))


def opinion(target, words, aspect, sentiment, confidence):
    return Opinion(aspect, sentiment, sentiment, confidence, False, at(words), at(target), at(words))


READING = Reading(
    "en",
    (
        opinion("mushroom", "cold", "cooking", 1, 1.0),
        opinion("waiter", "rude", "staff", 2, 0.92),
        opinion("patio", "rude", "outdoors", 2, 0.55),
        opinion(None, "Cash only", "accuracy", 2, 0.5),
    ),
    (Mention(at("mushroom"), at("We")), Mention(at("patio"), at("The"))),
)


def compared(row=ROW, reading=READING):
    return compare_all([labelled_passage(row)], [reading])


def test_each_measure_worked_by_hand():
    [one] = compared()
    assert {name: tuple(share(one)) for name, share in MEASURES.items()} == {
        "aspect F1": (4, 7),
        "aspect+sign F1": (2, 7),
        "explicit aspect recall": (1, 1),
        "implicit aspect recall": (1, 2),
        "sign accuracy": (1, 2),
        "five-class accuracy": (0, 2),
        "sentence sign accuracy": (1, 2),
        "target+sign F1": (4, 6),
        "opinion phrase accuracy": (2, 3),
        "dish mention F1": (2, 4),
        "dish+sign F1": (2, 3),
        "later dish verdict recall": (1, 1),
    }


def test_what_is_read_outside_the_labelled_sentences_is_not_scored():
    [one] = compared({"text": TEXT, "sentences": ROW["sentences"][1:2], "labels": ROW["labels"][2:3]})
    assert MEASURES["aspect+sign F1"](one) == (2, 2)
    assert MEASURES["dish mention F1"](one) == (2, 2)


def test_a_sites_own_aspect_counts_only_where_labels_use_it():
    reading = Reading("en", (opinion("patio", "lovely", "dogs", 5, 1.0),))
    assert "dogs" not in by_aspect(compared(reading=reading))
    assert by_aspect(compared(passage(TEXT, ("patio", "lovely", "dogs", 4)), reading))["dogs"]["F1"].value == 1


def test_each_aspect_is_scored_in_the_order_of_the_tree():
    rows = by_aspect(compared())
    assert list(rows) == ["cooking", "staff", "staff-behaviour", "accuracy", "outdoors"]
    assert (rows["outdoors"]["F1"].value, rows["outdoors"]["F1 with sign"].value) == (1, 0)
    assert (rows["staff"]["labels"], rows["staff"]["precision"], rows["staff"]["recall"]) == (0, 0, None)


def test_confusions_pair_what_was_missed_with_what_it_was_taken_for():
    assert confusions(compared() * 2) == {
        "(nothing) > accuracy": {"sentences": 2},
        "staff-behaviour > staff": {"sentences": 2},
    }
    assert "cooking > (nothing)" in confusions(compared(reading=Reading("en")))


def test_calibration_sets_confidence_against_the_share_that_is_right():
    rows = calibration(compared())
    assert {band: (row["opinions"], row["mean confidence"], row["right"].value) for band, row in rows.items()} == {
        "0.5 to 0.6": (2, 0.525, 0),
        "0.9 to 1.0": (2, 0.96, 0.5),
    }


def evaluate(*arguments):
    call_command("evaluate", *arguments, stdout=(output := StringIO()))
    return output.getvalue()


PLAIN = passage("The waiter was rude.", ("waiter", "rude", "staff-behaviour", 2, "implicit"))


def test_a_file_is_scored_with_the_default_reader(tmp_path):
    rows = map(json.loads, evaluate(write_rows(tmp_path / "labels.jsonl", [PLAIN]), "--format", "jsonl").splitlines())
    assert next(rows) == {
        "part": "reading",
        "table": "overall",
        "measure": "aspect F1",
        "neural": {"value": 1, "low": 1, "high": 1},
    }
    assert {row["table"] for row in rows} == {"overall", "aspects", "calibration"}


def test_a_folder_is_scored_with_both_methods_and_the_papers_tables(paper, tmp_path):
    write_rows(tmp_path / "eatery/dev.jsonl", [PLAIN])
    lines = evaluate(tmp_path, "--split", "dev", "--method", "neural", "--method", "paper").splitlines()
    assert lines[0] == "Reading: 1 passages, 1 sentences, 1 labels; 95% intervals"
    assert lines[2].split() == ["neural", "paper"]
    [end_to_end] = (line for line in lines if line.startswith("end to end"))
    assert end_to_end.split()[5:] == ["1", "1.000", "1.000", "1.000", "(1.00", "to", "1.00)", "0.779"]


def test_the_papers_tables_need_no_opinions(paper, tmp_path):
    assert "sentences with two" in evaluate(write_rows(tmp_path / "l.jsonl", [passage("We sat.")]), "--only", "paper")


def with_label(**changes):
    return PLAIN | {"labels": [PLAIN["labels"][0] | changes]}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"text": "Good."}, "line 1: 'sentences' is missing"),
        ({"text": 5}, '"text" must be text'),
        (PLAIN | {"labels": ["rude"]}, "line 1: not a labelled passage"),
        (PLAIN | {"sentences": [[0, 20], [4, 10]]}, "sentences overlap"),
        (with_label(target=[4, 99]), "4 to 99 is no part of its text"),
        (with_label(opinion=[1.5, 4]), "1.5 to 4 is no part of its text"),
        (with_label(sentiment="good"), "'good' is not a sentiment from 1 to 5"),
        (with_label(aspect="\x1b[2J"), "is not an aspect's slug"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(tmp_path, row, message):
    with pytest.raises(CommandError, match=message):
        evaluate(write_rows(tmp_path / "labels.jsonl", [row]))


def test_a_broken_archive_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"labels\.jsonl\.gz cannot be unpacked"):
        evaluate(write_rows(tmp_path / "labels.jsonl.gz", [PLAIN]))

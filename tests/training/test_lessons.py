import pytest

from ratings.management.commands.train import places_to_learn_from
from ratings.training.corpus import ASPECTS, read_rows
from ratings.training.lessons import Lessons
from ratings.training.own_labels import OWN_LABELS, load_own_labels


@pytest.fixture(scope="module")
def rows():
    return read_rows(OWN_LABELS)


def test_our_own_labels_hold_no_text_and_stay_within_their_passages(rows):
    assert {key for row in rows for key in row} == {"review_id", "passage", "crc32", "sample", "labels"}
    for row in rows:
        length = row["passage"][1] - row["passage"][0]
        for label in row["labels"]:
            assert label["aspect"] in ASPECTS
            assert all(0 <= span[0] < span[1] <= length for span in (label["target"], label["opinion"]) if span)


def test_labels_are_not_laid_on_a_review_whose_text_differs(rows):
    assert not list(load_own_labels([{"id": rows[0]["review_id"], "text": "Another text. " * 500}]))


def test_nothing_that_is_tuned_or_scored_on_is_learnt_from(shared_data):
    places = [place for place in places_to_learn_from(shared_data) if place.name == "hyderabad"]
    lessons = Lessons.load(shared_data / "labelled", places)
    scored = [row["text"] for row in read_rows(shared_data / "labelled/eatery/test.jsonl")]
    unseen = [text for text in scored + [example.text for example in lessons.tuning] if len(text) > 100]
    learnt = "\n".join([*lessons.reviews, *(example.text for example in lessons.real + lessons.own)])
    assert len(lessons.own) > 50
    assert [text for text in unseen[::5] if text in learnt] == []

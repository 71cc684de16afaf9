"""Whatever a file of annotations holds, each line is taken or is reported with its cause."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.exchange.importing import import_rows
from annotation.exchange.tagged import import_lines
from ratings.models import Label
from tests.annotation.scenes import MISREAD, TINY, misread_review
from tests.damage import altered

pytestmark = pytest.mark.django_db
on_one_site = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])

WHERE = {"restaurant_id": "forno", "restaurant": "Forno"}
REVIEW = {"text": MISREAD, "start": 0, "review_id": "", "review_number": 1}
PASSAGE = WHERE | REVIEW | {"sentences": [[0, 21]], "labels": [TINY | {"sentence": [0, 21], "implicit": True}]}
MENTION = {"start": 6, "end": 11, "item": 0, "match": "item", "sentiment": 2}
MATCHES = WHERE | {"menu": [{"name": "Pizza Funghi"}], "reviews": [REVIEW | {"mentions": [MENTION]}]}
MARKS = ["<Start: Food_item> ", "<Start: Food_item_size>", "<Start: X>", " <End>", "<End>", "&#0;", "<Start:"]


@pytest.fixture
def review():
    return misread_review()


@pytest.mark.parametrize("sound", [PASSAGE, MATCHES], ids=["passage", "matches"])
def test_a_row_with_any_part_replaced(review, sound):
    assert import_rows([(1, sound)]).faults == []

    @given(altered(sound))
    def taken_or_reported(row):
        report = import_rows([(1, row)])
        assert not (report.faults and report.counts)
        for label in (label.plain() for label in Label.objects.all()):
            spans = [label.span, *(span for one in label.opinions for span in (one.target, one.words) if span)]
            assert all(0 <= start < end <= len(MISREAD) for start, end in spans)
            assert all(one.sentiment in range(1, 6) for one in label.opinions)

    taken_or_reported()


@on_one_site
@given(st.lists(st.tuples(st.integers(0, len(MISREAD)), st.sampled_from(MARKS)), max_size=4))
def test_a_sentence_with_tags_put_anywhere(review, marks):
    line = MISREAD
    for at, mark in sorted(marks, reverse=True):
        line = line[:at] + mark + line[at:]
    report = import_lines([line])
    assert len(report.faults) + report.counts.total() == 1

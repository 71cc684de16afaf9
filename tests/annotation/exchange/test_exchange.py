import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.exchange.importing import import_rows
from annotation.models import Task
from ratings.evaluation.links import read_labelled_menus
from ratings.models import Dish, Label, LinkPin, MentionLabel, Review
from ratings.pipeline import labels
from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.results import Span
from ratings.reading.sentences import split_sentences
from ratings.taxonomy import default_taxonomy
from ratings.training.corpus import eatery_example
from tests import known_readings as known
from tests.annotation.scenes import MISREAD, TINY, Volunteer, campaign, misread_review, verdicts

pytestmark = pytest.mark.django_db
TEXT = 'Wow 😍! Wow 😍! I had the "=pho".\nIt was <End> cold. Wow 😍!'
ROW = {"restaurant_id": "forno", "text": MISREAD, "sentences": [[0, 21]], "labels": [TINY | {"sentence": [0, 21]}]}


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def exported(table="annotations"):
    return [json.loads(line) for line in run("export", table, "--format", "jsonl").splitlines()]


def stored():
    return {(label.review_id, label.plain()) for label in Label.objects.all()}


def spans_in(span):
    return st.lists(st.integers(*span), min_size=2, max_size=2, unique=True).map(lambda ends: Span(*sorted(ends)))


@st.composite
def opinions_in(draw, sentence):
    target = draw(st.none() | spans_in((0, len(TEXT))))
    aspect = draw(st.sampled_from(list(default_taxonomy().nodes)))
    words, dish = draw(st.none() | spans_in(sentence)), bool(target) and draw(st.booleans())
    return LabelledOpinion(aspect, draw(st.integers(1, 5)), target, words, dish, draw(st.booleans()))


@pytest.fixture
def twins():
    place = known.restaurant("Pho 1")
    return [known.review(place, TEXT) for _ in range(2)]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_json_lines_import_back_the_same(twins, data):
    Label.objects.all().delete()
    for review in twins:
        for span in data.draw(st.sets(st.sampled_from(split_sentences(TEXT)))):
            labels.accept(
                review, LabelledSentence(span, tuple(data.draw(st.lists(opinions_in(span), max_size=3)))), "crowd"
            )
    before, rows = stored(), exported()
    Label.objects.all().delete()
    assert import_rows(enumerate(rows)).faults == []
    assert (stored(), exported()) == (before, rows)


def test_training_takes_a_row_and_knows_that_its_context_is_unlabelled(twins):
    cold = LabelledOpinion("cooking", 2, Span(26, 29), Span(45, 49), dish=True)
    labels.accept(twins[0], LabelledSentence(split_sentences(TEXT)[3], (cold,)), "crowd")
    (example,) = map(eatery_example, exported())
    assert [span.of(example.text) for span in (example.labels[0].target, example.labels[0].words)] == ["pho", "cold"]
    assert not example.complete
    (row,) = csv.DictReader(io.StringIO(run("export", "annotations")))
    assert json.loads(row["labels"]) == exported()[0]["labels"]


def test_an_import_changes_the_ratings_ends_the_task_and_can_be_repeated(tmp_path):
    review = misread_review()
    campaign("mark")
    (path := tmp_path / "labels.jsonl").write_text(json.dumps(ROW))
    assert "1 added" in run("annotations", "import", path)
    path.write_text(json.dumps(ROW), "utf-16")  # as PowerShell redirects an export
    assert "0 added, 1 known" in run("annotations", "import", path)
    assert verdicts(review) == [("portion", 2, True)]
    assert Volunteer("ann").look() is None
    Review.objects.update(text="Edited.")
    assert exported() == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"restaurant_id": "nowhere\0"}, "no reviews of a restaurant"),
        ({"text": "Other words."}, "has this text"),
        ({"sentences": [[0, 99]]}, "a sentence must be a start and an end between 0 and 21"),
        ({"sentences": [[0, 21], [3, 9]]}, "overlap"),
        ({"labels": None}, 'a list of "labels"'),
        ({"labels": [ROW["labels"][0] | {"aspect": "vibes"}]}, "'vibes' is not an aspect"),
        ({"labels": [ROW["labels"][0] | {"sentiment": True}]}, "from 1 to 5"),
        ({"labels": [ROW["labels"][0] | {"target": None}]}, "needs the dish as its target"),
    ],
)
def test_a_faulty_row_is_left_out_with_its_cause_and_the_rest_go_in(change, cause):
    known.review(known.restaurant("Forno", external_id="forno"), MISREAD)
    report = import_rows([(1, ROW | change), (2, ROW)])
    assert [(line, cause in text) for line, text in report.faults] == [(1, True)]
    assert Label.objects.count() == 1


def test_the_command_fails_if_a_line_was_left_out(tmp_path):
    (path := tmp_path / "labels.jsonl").write_text("{broken\n[]\n")
    with pytest.raises(CommandError, match="Lines left out: 2"):
        run("annotations", "import", path)


def test_dish_links_export_for_evaluate_and_import_back(tmp_path):
    misread_review()
    campaign("dish")
    funghi = Dish.objects.get(name="Pizza Funghi")
    Volunteer("rita", reviewer=True).send(dish=funghi.pk, sentiment=2)
    (path := tmp_path / "matches.jsonl").write_text(run("export", "matches", "--format", "jsonl"))
    assert read_labelled_menus(path)[0].links == [[1]]
    rows = exported("matches")
    for model in (MentionLabel, LinkPin):
        model.objects.all().delete()
    assert import_rows(enumerate(rows * 2)).counts == {"added": 1, "known": 1}
    assert (exported("matches"), LinkPin.objects.get().dish) == (rows, funghi)


def test_tagged_lines_come_back_as_tasks_since_they_hold_no_sentiment(tmp_path):
    misread_review()
    import_rows([(1, ROW)])
    lines = run("annotations", "tags")
    assert lines == "The 🍕 <Start: Food_item> pizza <End> was <Start: Food_item_size> tiny <End>.\n"
    Label.objects.all().delete()
    (path := tmp_path / "tags.txt").write_text(lines, encoding="utf-8")
    run("annotations", "import", path, "--format", "tags")
    assert not Label.objects.exists()
    proposed = [(one["aspect"], one["target"], one["opinion"]) for one in Task.objects.get().proposal]
    assert proposed == [("dish", [6, 11], None), ("portion", [6, 11], [16, 20])]


def test_a_real_file_of_labels_imports_whole(shared_data):
    with (shared_data / "labelled/eatery/dev.jsonl").open(encoding="utf-8") as lines:
        rows = [json.loads(line) | {"restaurant_id": "all"} for line in lines][:30]
    place = known.restaurant("All", external_id="all")
    Review.objects.bulk_create(Review(restaurant=place, text=f"Before. {row['text']} After.") for row in rows)
    assert import_rows(enumerate(rows)).faults == []
    assert {row["text"]: row["labels"] for row in exported()} == {row["text"]: row["labels"] for row in rows}

"""When two rows are one review."""

from itertools import permutations

import pytest
from django.db import connection

from ratings.models import Import, MenuItem, Pending, Review, ReviewVersion, User
from ratings.pipeline.storing.identity import Pairing
from ratings.pipeline.storing.reviews import ReviewStore
from ratings.pipeline.undo import undo

OAK = {"restaurant": "Oak", "city": "York"}
LONG = "The lamb was pink and tender, and the mint sauce tasted as if it had been made that morning."


def row(text, **more):
    return {**OAK, "text": text, "date": "2024-01-05", **more}


def texts():
    return sorted(Review.objects.values_list("text", flat=True))


def google(review_id, comment, updated="2024-01-05T12:00:00Z"):
    name = f"accounts/1/locations/5/reviews/{review_id}"
    return {
        "name": name,
        "starRating": "FIVE",
        "comment": comment,
        "createTime": "2024-01-05T12:00:00Z",
        "updateTime": updated,
    }


CASES = {
    "overlapping exports": ([row("A"), row("B")], [row("B"), row("C")], "A B C"),
    "two diners in one file": ([row("Yum"), row("Yum")], [row("Yum")], "Yum Yum"),
    "a third diner in the next file": ([row("Yum"), row("Yum")], [row("Yum")] * 3, "Yum Yum Yum"),
    "two diners by name": ([row("Yum", author="Ann")], [row("Yum", author="Bo")], "Yum Yum"),
    "two diners by id": ([row("Yum", id="a81f-77c")], [row("Yum", id="9d0e-12b")], "Yum Yum"),
    "the same words on another day": ([row("Yum")], [row("Yum", date="2024-02-01")], "Yum Yum"),
    "an edit under an id": ([row("A", id="a81f-77c")], [row("B", id="a81f-77c", date="2024-03-01")], "B"),
    "an older version comes last": ([row("B", id="a81f-77c", date="2024-03-01")], [row("A", id="a81f-77c")], "B"),
    "an edit by author and day": ([row("A", author="Ann")], [row("B", author="ann")], "B"),
    "a regular's next visit": ([row("A", author="Ann")], [row("B", author="Ann", date="2024-02-01")], "A B"),
    "anonymous diners": ([row("A", author="Anonymous")], [row("B", author="Anonymous")], "A B"),
    "namesakes on one day": ([row("A", author="Ann"), row("B", author="Ann")], [row("B", author="Ann")], "A B"),
    "a relative date made exact": ([row("A", author="Ann", date="2 days ago")], [row("A", author="Ann")], "A"),
    "a row repeated in its file": ([row("A", id=1), row("A", id=1)], [row("A", id=1, stars=4)], "A"),
    "unrelated row numbers": ([row("A", id=1), row("B", id=2)], [row("C", id=1), row("D", id=2)], "A B C D"),
    "an edit among shared numbers": ([row("A", id=1), row("B", id=2)], [row("A", id=1), row("C", id=2)], "A C"),
    "row numbers that shift": (
        [row("A", id=1), row("B", id=2), row("C", id=3)],
        [row("A", id=1), row("B", id=2), row("N", id=3), row("C", id=4)],
        "A B C N",
    ),
    "numbers that start again": ([row("A", id=1), row("B", id=1)], [row("B", id=7)], "A B"),
    "equal ids from two sites": (
        [row("A", id="a81f-77c", source="Yelp")],
        [row("B", id="a81f-77c", source="x")],
        "A B",
    ),
    "one review on two sites": ([row("A", id="a81f-77c", source="Yelp")], [row("A", id="9d0e-12b", source="x")], "A"),
    "equal ids at two restaurants": ([row("A", id="a81f-77c")], [row("B", id="a81f-77c", restaurant="Elm")], "A B"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_second_file_adds_only_what_is_new(bring, case):
    first, second, expected = CASES[case]
    assert bring({"first.csv": first}).is_clean
    before = texts()
    report = bring({"second.jsonl": second})
    assert texts() == expected.split()
    assert report.files[0].counts.total() == len(second)
    undo(Import.objects.get(pk=report.import_id))
    assert texts() == before


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_the_latest_version_counts_whichever_file_came_last(bring, order):
    versions = [google("x", f"Version {day}", f"2024-02-0{day}T00:00:00Z") for day in (1, 2, 3)]
    imports = {n: bring({"r.json": {"reviews": [versions[n]]}}, **OAK).import_id for n in order}
    assert texts() == ["Version 3"]
    undo(Import.objects.get(pk=imports[2]))
    assert texts() == ["Version 2"]
    undo(Import.objects.get(pk=imports[1]))
    assert texts() == ["Version 1"]


def test_a_services_two_ids_are_two_diners(bring):
    bring({"r.json": {"reviews": [google("x", LONG)]}}, **OAK)
    bring({"r.json": {"reviews": [google("y", LONG)]}})
    assert texts() == [LONG, LONG]


@pytest.mark.parametrize("step", [1, -1])
def test_a_review_from_two_sources_keeps_its_title_and_stars(bring, step):
    for rows in [[row(LONG.replace(", ", ",\n"), stars=5)], [row(LONG, title="Spring lamb")]][::step]:
        bring({"r.csv": rows})
    assert list(Review.objects.values_list("text", "stars")) == [(f"Spring lamb\n\n{LONG}", 5)]


def test_ratings_with_no_text_are_kept_and_counted_once(bring):
    rows = [row("", stars=5), row("", stars=5), row("", stars=2)]
    bring({"r.csv": rows})
    bring({"r.jsonl": rows[1:]})
    assert sorted(Review.objects.values_list("stars", flat=True)) == [2, 5, 5]


def test_repeats_are_counted_across_batches(bring, monkeypatch):
    monkeypatch.setattr(ReviewStore, "batch_size", 4)
    bring({"r.csv": [row("Yum")] * 9})
    report = bring({"r.csv": [row("Yum")] * 10})
    assert (report.count("known"), report.count("added")) == (9, 1)


def test_many_edits_in_one_batch_are_all_stored(bring):
    for word in ("Old", "New"):
        bring({"r.csv": [row(f"{word} {n}", id=f"a81f-{n}c") for n in range(100)]})
    assert texts() == sorted(f"New {n}" for n in range(100))
    assert ReviewVersion.objects.count() == 200


def test_only_an_edit_to_the_text_is_read_again(bring):
    bring({"r.csv": [row("A", id="a81f-77c"), row("B", id="9d0e-12b")]})
    Pending.objects.all().delete()
    report = bring({"r.csv": [row("A", id="a81f-77c", stars=2), row("C", id="9d0e-12b")]})
    assert report.count("updated") == 2
    assert [pending.review.text for pending in Pending.objects.all()] == ["C"]


def test_a_review_written_on_the_site_is_not_imported_again(bring):
    bring({"r.csv": [row("A")]})
    place = Review.objects.get().restaurant
    Review.objects.create(restaurant=place, text="Mine", date="2024-01-05", author=User.objects.create(username="ann"))
    assert bring({"r.csv": [row("A"), row("Mine")]}).count("known") == 2
    assert texts() == ["A", "Mine"]


def test_no_reviewers_name_is_stored_and_its_hash_needs_the_secret_key(bring, settings):
    bring({"r.csv": [row("A", author="Zebedee Quux", profile="https://example.com/zebedee")]})
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            assert "zebedee" not in str(cursor.fetchall()).lower()
    settings.SECRET_KEY = "another key"
    bring({"r.csv": [row("B", author="Zebedee Quux")]})
    assert ReviewVersion.objects.values("author_key").distinct().count() == 2


def test_many_bare_ratings_of_one_day_pair_off_without_trying_every_pair(bring, monkeypatch):
    tried = []
    compare = Pairing._same_day_and_words
    monkeypatch.setattr(Pairing, "_same_day_and_words", lambda *args: tried.append(1) or compare(*args))
    monkeypatch.setattr(ReviewStore, "batch_size", 150)
    bring({"a.csv": [row("", stars=5)] * 400})
    report = bring({"b.csv": [row("", stars=5)] * 500})
    assert (report.count("known"), report.count("added"), Review.objects.count()) == (400, 100, 500)
    assert len(tried) == 400


def test_a_dry_run_counts_as_the_import_will(bring):
    bring({"a.csv": [row("A"), row("B", author="Ann")], "menu.csv": [OAK | {"dish": "Pie", "price": 8}]})
    files = {
        "b.csv": [row("A"), row("Better", author="Ann"), row("C"), row("C", restaurant="Elm")],
        "menu.csv": [OAK | {"dish": "Pie", "price": 9}, OAK | {"dish": "Tart", "price": 5}],
    }
    foreseen = [dict(+file.counts) for file in bring(files, dry_run=True).files]
    assert (texts(), MenuItem.objects.get().price) == (["A", "B"], 8)
    assert foreseen == [{"updated": 1, "added": 1}, {"known": 1, "updated": 1, "added": 2}]
    assert foreseen == [dict(+file.counts) for file in bring(files).files]

"""The commands that bring data in and out, with the real reader."""

import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command

from ratings.models import Import, Restaurant, Review
from tests.written_files import write

pytestmark = pytest.mark.django_db

TEXTS = ["The pizza was delicious.", "Great pizza, but our waiter was rude.", "=1+1 is all I think of the bland pizza."]
TEXTS += ["Lovely pizza.\nFriendly staff, “really”.", "Das Essen war sehr gut und wir kommen gerne wieder.", ""]


def run(*arguments):
    call_command(*map(str, arguments), stdout=(output := io.StringIO(newline="")))
    return output.getvalue()


def export(*arguments):
    return list(csv.DictReader(io.StringIO(run("export", *arguments), newline="")))


@pytest.fixture
def folder(tmp_path):
    # Two branches with no ids, and a third place with one.
    owners = [
        {"restaurant": "Oak", "city": "York", "address": "1 Mill Rd"},
        {"restaurant": "Oak", "city": "York", "address": "9 Dock St"},
        {"restaurant": "@Elm", "city": "Hull", "restaurant_id": "elm-hull"},
    ]
    reviews = [
        {**owner, "title": "Dinner" * (day == 1), "text": text, "stars": 4.5, "date": f"2024-01-0{day}"}
        for owner in owners
        for day, text in enumerate(TEXTS, 1)
    ]
    write(tmp_path / "in" / "reviews.csv", reviews)
    write(tmp_path / "in" / "menu.csv", [{**owner, "dish": "Pizza", "price": "9,50 €"} for owner in owners])
    return tmp_path / "in"


def test_ingest_rates_and_accounts_for_every_row(folder):
    output = " ".join(run("ingest", folder).split())
    assert "rows added updated already known left out skipped menu items 3 3 0 0 0 0 reviews 18 18 0 0 0 0" in output
    assert "not in English, which are kept but not rated: 3" in output
    (food,) = (row for row in export("ratings", "--city", "hull") if row["aspect"] == "food")
    assert (food["restaurant_id"], food["restaurant"]) == ("elm-hull", "'@Elm")
    assert 1 <= float(food["low"]) < float(food["score"]) < float(food["high"]) <= 5
    assert [(row["dish"], row["on_menu"]) for row in export("dishes", "--restaurant", "elm-hull")] == [
        ("Pizza", "true")
    ]
    opinions = export("opinions", "--city", "Hull", "--until", "2024-01-01")
    assert ("pizza", "delicious", TEXTS[0]) in [(row["target"], row["opinion"], row["sentence"]) for row in opinions]
    assert "reviews 18 0 0 18 0 0" in " ".join(run("ingest", folder).split())


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_what_is_exported_is_read_back_to_the_same_ratings(folder, tmp_path, form):
    def snapshot():
        return [run("export", name) for name in ("restaurants", "menus", "reviews", "ratings", "dishes", "opinions")]

    run("ingest", folder)
    before = snapshot()
    for name in ("restaurants", "menus", "reviews"):
        write(tmp_path / "out" / f"{name}.{form}", run("export", name, "--format", form, "--bom"))
    run("ingest", tmp_path / "out")
    assert snapshot() == before
    for imported in Import.objects.all():
        run("undo", imported.pk)
    assert not Restaurant.objects.exists()
    run("ingest", tmp_path / "out")
    assert snapshot() == before


def test_exports_filter_and_keep_text_as_text(folder):
    run("ingest", folder, "--no-wait")
    day = ("reviews", "--restaurant", "oak", "--since", "2024-01-03", "--until", "2024-01-03")
    assert [row["text"] for row in export(*day)] == ["'" + TEXTS[2]] * 2
    assert json.loads(run("export", *day, "--format", "jsonl").splitlines()[0])["text"] == TEXTS[2]
    with pytest.raises(CommandError, match='no city "Atlantis"'):
        run("export", "reviews", "--city", "Atlantis")
    with pytest.raises(CommandError, match="ratings are of all time"):
        run("export", "ratings", "--since", "2024-01-01")


def test_a_csv_file_but_not_a_pipe_starts_with_excels_mark(tmp_path):
    with (tmp_path / "out.csv").open("w") as stream:
        call_command("export", "menus", stdout=stream)
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfrestaurant_id,")
    assert run("export", "menus").startswith("restaurant_id,")


def test_a_dry_run_shows_how_the_file_is_understood(tmp_path):
    path = write(tmp_path / "a.csv", "Avis;When;Mood\n[red]Très bon\x9b;01/02/2024;x\n")
    options = ("--restaurant", "Oak", "--city", "York", "--dates", "day-first", "--column", "text=Avis")
    output = run("ingest", path, "--dry-run", *options, "--column", "date=When")
    assert "Format: table of reviews (CSV, utf-8, separated by ';')" in output
    assert 'text = "Avis", date = "When"' in output
    assert 'Not read: "Mood"' in output
    assert 'Row 2: Oak (York) | 2024-02-01 | no stars | "[red]Très bon' in output
    assert "\x9b" not in output
    assert not Import.objects.exists()


def test_a_real_import_names_the_columns_that_it_did_not_read(tmp_path):
    path = write(tmp_path / "a.csv", "Comments,Score,Quand,Table\nFine,8,2024-01-05,4\n")
    options = ("--restaurant", "Oak", "--city", "York", "--out-of", "10", "--ignore", "Table")
    assert f'Columns not read in {path}: "Quand"\n' in run("ingest", path, "--no-wait", *options)
    assert "Fine,4," in run("export", "reviews")


@pytest.mark.parametrize("how", ["--dry-run", "--no-wait"])
def test_a_guessed_code_page_is_shown_with_its_words_and_can_be_overruled(tmp_path, how):
    path = write(tmp_path / "a.csv", "restaurant,city,text\nOak,York,We’d go back for the żurek.\n".encode("cp1250"))
    output = run("ingest", path, how)
    assert f'{path} is not UTF-8, and was taken for Windows Western (cp1252), which gives "¿urek".' in output
    assert "--encoding cp1250" in output
    output = run("ingest", path, "--dry-run", "--encoding", "cp1250")
    assert "the żurek" in output
    assert "taken for" not in output


def test_skipped_rows_go_to_a_file_and_the_exit_status_says_so(tmp_path):
    path = write(tmp_path / "a.csv", "text,stars\nFine,4\n=Odd,6\n")
    with pytest.raises(CommandError, match=r'a\.csv, row 3: "6" is not a rating') as error:
        run("ingest", path, "--restaurant", "Oak", "--city", "York", "--no-wait", "--skipped", tmp_path / "bad.csv")
    assert error.value.returncode == 3
    (row,) = csv.DictReader((tmp_path / "bad.csv").read_text("utf-8-sig").splitlines())
    assert (row["row"], row["cause"], row["text"]) == ("3", '"6" is not a rating from 1 to 5', "'=Odd")
    assert Review.objects.count() == 1
    assert str(path) in run("imports").replace("\n", "")


def test_a_refused_file_and_an_unknown_import_are_errors(tmp_path):
    with pytest.raises(CommandError, match='its columns are "sku"') as error:
        run("ingest", write(tmp_path / "a.csv", "sku,weight\n1,2\n"))
    assert error.value.returncode == 1
    with pytest.raises(CommandError, match="no import 99"):
        run("undo", 99)

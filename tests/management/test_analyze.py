"""None of these may use the database: pytest-django fails a test that does so without asking."""

import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

REVIEW = "The lasagna was delicious, but the waiter was rude."
EATERY = [sys.executable, "-c", "from eatery_site.cli import main; main()"]


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        path = tmp_path / name
        path.write_text(
            "".join((line if isinstance(line, str) else json.dumps(line)) + "\n" for line in lines), "utf-8"
        )
        return str(path)

    return write


def analyze(*arguments):
    output = StringIO()
    call_command("analyze", *arguments, stdout=output)
    return output.getvalue()


def results(*arguments):
    return [json.loads(line) for line in analyze("--format", "jsonl", *arguments).splitlines()]


def test_each_line_gets_one_result_in_order(write):
    reviews = [{"text": REVIEW, "stars": 3}, {"text": ""}, {"text": "Das Essen war kalt."}] * 30
    found = results(write("reviews.jsonl", *reviews))
    assert [result["language"] for result in found] == ["en", "", "de"] * 30
    assert [opinion["aspect"] for opinion in found[0]["opinions"]] == ["taste", "staff-behaviour"]
    assert found[0]["dishes"] == [{"text": "lasagna", "start": 4, "end": 11, "item": None, "sentiment": 5}]


def test_a_reviews_own_menu_comes_before_the_menu_file(write):
    menu = write("menu.csv", "name,price", "Minestrone,6", "Tiramisu,7", "Lasagna,14")
    own = [{"name": "Cannoli", "description": ""}, {"name": "Beef Lasagna", "description": "", "price": 12.5}]
    reviews = write("reviews.jsonl", {"text": REVIEW}, {"text": REVIEW, "menu": own}, {"text": REVIEW, "menu": []})
    assert [result["dishes"][0]["item"] for result in results("--menu", menu, reviews)] == [2, 1, None]


@pytest.mark.parametrize(("name", "heading"), [("menu.csv", "name\n"), ("menu.txt", "")])
def test_the_menu_is_read_in_the_named_encoding_and_a_guess_is_owned_up_to(write, tmp_path, name, heading):
    (menu := tmp_path / name).write_text(f"{heading}Żurek\nLasagna z mięsem\n", "cp1250")
    arguments, warnings = ("--menu", menu, "--matcher", "substring", write("reviews.txt", REVIEW)), StringIO()
    assert "Lasagna z mięsem" in analyze("--encoding", "cp1250", *arguments)
    call_command("analyze", *arguments, stdout=StringIO(), stderr=warnings)
    assert name in warnings.getvalue()
    assert "--encoding cp1250" in warnings.getvalue()


def test_the_matcher_can_be_chosen(write):
    reviews = write("reviews.jsonl", {"text": REVIEW, "menu": [{"name": "Beef Lasagna"}]})
    assert results("--matcher", "exact", reviews)[0]["dishes"][0]["item"] is None
    assert results("--matcher", "partial", reviews)[0]["dishes"][0]["item"] == 0


def test_a_column_can_be_named(write):
    table = write("survey.csv", "Who,Q7", f'Ann,"{REVIEW}"')
    assert results("--column", "text=Q7", table)[0]["dishes"][0]["text"] == "lasagna"


def test_a_bad_row_is_reported_and_keeps_its_place(write):
    reviews = write("reviews.jsonl", {"text": REVIEW}, "{broken", {"text": 5}, {"text": REVIEW})
    output, errors = StringIO(), StringIO()
    with pytest.raises(CommandError, match="2 of the rows"):
        call_command("analyze", "--format", "jsonl", reviews, stdout=output, stderr=errors)
    found = [json.loads(line) for line in output.getvalue().splitlines()]
    assert ["error" in result for result in found] == [False, True, True, False]
    assert found[0] == found[3]
    assert 'reviews.jsonl, line 3: has no "text"' in errors.getvalue()


@pytest.mark.parametrize(("encoding", "warns"), [("cp1252", True), ("utf-8", False), ("utf-16", False)])
def test_only_a_guessed_code_page_is_warned_of(tmp_path, encoding, warns):
    (path := tmp_path / "reviews.txt").write_text("The crème brûlée was lovely.\n", encoding)
    call_command("analyze", path, stdout=StringIO(), stderr=(errors := StringIO()))
    assert ('which gives "crème", "brûlée"' in errors.getvalue()) == warns


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"nowhere\.txt"):
        analyze(str(tmp_path / "nowhere.txt"))


def test_the_readable_form_shows_sentences_opinions_and_dishes(write):
    lines = analyze("--no-color", "--menu", write("menu.txt", "Lasagna"), write("reviews.txt", REVIEW)).splitlines()
    assert lines[1] == f"  {REVIEW}"
    assert lines[2].split()[:4] == ["++", "taste", "lasagna:", "delicious"]
    assert lines[4] == "  Dishes: lasagna (menu: Lasagna)"


def test_the_readable_form_is_coloured(write):
    assert "\x1b[32mdelicious" in analyze("--force-color", write("reviews.txt", REVIEW))


@pytest.mark.parametrize("form", ["text", "jsonl"])
def test_control_characters_never_reach_the_terminal(write, form):
    text = "The lasagna \x1b[2J\x9b\x07\u202e\ud83d\0 was \x08\rdelicious"
    output = analyze("--no-color", "--format", form, write("reviews.jsonl", {"text": text}))
    assert "lasagna" in output
    assert output.replace("\n", "").isprintable()


def test_in_an_ascii_pipeline_it_escapes_other_letters_and_stops_quietly_when_its_output_closes(
    tmp_path,
):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    environment = os.environ | {"EATERY_DATA_DIR": str(tmp_path), "DJANGO_SETTINGS_MODULE": "eatery_site.settings"}
    environment["PYTHONIOENCODING"] = "ascii"
    with subprocess.Popen([*EATERY, "analyze", "-"], env=environment, **pipes) as process:
        process.stdin.write("The café’s lasagna was delicious.\n".encode() * 900)
        process.stdin.close()
        assert process.stdout.readline() == b"standard input, line 1\n"
        assert process.stdout.readline() == b"  The caf\\xe9\\u2019s lasagna was delicious.\n"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert not list(tmp_path.glob("*.sqlite*"))

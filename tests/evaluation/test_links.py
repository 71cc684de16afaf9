import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ratings.dishes.matchers import NAMES, load_matcher
from ratings.evaluation.links import read_labelled_menus, score_links

TEXT = "tiramisu, beet salad, carbonara, pizza, affogato"
PLACE = {
    "menu": [{"name": name} for name in ("Tiramisu", "Beet Salad", "Spaghetti Carbonara", "Beets", "Pizza")],
    "reviews": [
        {
            "text": TEXT,
            "mentions": [
                {"start": TEXT.index(phrase), "end": TEXT.index(phrase) + len(phrase), "item": item}
                for phrase, item in zip(TEXT.split(", "), (0, 3, 2, None, 0), strict=True)
            ],
        }
    ],
}


def evaluate(*arguments):
    call_command("evaluate", *arguments, "--only", "matchers", stdout=(output := StringIO()))
    return output.getvalue()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "labelled/menu_matches").mkdir(parents=True)
    (tmp_path / "labelled/menu_matches/test.jsonl").write_text(json.dumps(PLACE) + "\n\n")
    return tmp_path


def test_the_table_has_a_row_for_each_matcher(folder):
    title, _, heading, *rows = evaluate(folder).splitlines()
    assert title == "Menu links: 5 mentions, 4 of them on the menu"
    assert heading.split() == ["precision", "recall", "F1"]
    assert tuple(row.split()[0] for row in rows) == NAMES
    # Exact links three mentions, of which one is right; four should have a link.
    assert rows[0].split() == ["exact", "0.333", "0.250", "0.286"]


def test_one_file_is_scored_as_json_lines(folder):
    rows = evaluate(folder / "labelled/menu_matches/test.jsonl", "--format", "jsonl").splitlines()
    assert json.loads(rows[1]) == {
        "part": "matchers",
        "method": "substring",
        "precision": 0.5,
        "recall": 0.5,
        "F1": 0.5,
    }


def test_missing_labels_are_named(folder):
    with pytest.raises(CommandError, match=r"looked for .*dev\.jsonl"):
        evaluate(folder, "--split", "dev")
    with pytest.raises(CommandError, match="does not exist"):
        evaluate(folder / "absent")


def with_mention(**mention):
    return json.dumps({"menu": [{"name": "Pho"}], "reviews": [{"text": "pho", "mentions": [mention]}]}).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no labelled menus"),
        (b"\n{", "line 2: not a labelled menu"),
        (b"\xff\xff\xff", "line 1: not a labelled menu"),
        (b"[]", "line 1: not a labelled menu"),
        (b'{"menu": []}', "line 1: 'reviews' is missing"),
        (with_mention(start=0, end=3, item=1), "the menu has no item 1"),
        (with_mention(start=0, end=9, item=0), "0 to 9 is no part of its review"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "labels.jsonl").write_bytes(content)
    with pytest.raises(CommandError, match=message):
        evaluate(tmp_path / "labels.jsonl")


def test_the_ranker_beats_the_papers_matchers_on_real_menus(shared_data):
    labelled = read_labelled_menus(shared_data / "labelled/menu_matches/dev.jsonl")
    *papers, ours = (score_links(load_matcher(name), labelled) for name in NAMES)
    assert ours.f1 > max(tally.f1 for tally in papers)
    assert ours.precision > 0.85

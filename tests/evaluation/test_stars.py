import gzip
import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.labelled_passages import write_rows

# The stars for food follow the text, those for service run against it, and nobody speaks of the ambience.
REVIEWS = [
    {"restaurant_id": liked, "text": text, "food_stars": 1 + liked, "service_stars": 5 - liked, "ambience_stars": None}
    for liked in range(4)
    for text in ["The food was great. The service was great."] * liked
    + ["The food was awful. The service was awful."] * (3 - liked)
]


def evaluate(*arguments):
    call_command("evaluate", *arguments, "--format", "jsonl", stdout=(output := StringIO()))
    return [json.loads(line) for line in output.getvalue().splitlines()]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "places/portland").mkdir(parents=True)
    lines = "\n".join(map(json.dumps, REVIEWS))
    (tmp_path / "places/portland/reviews.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    return tmp_path


def test_scores_from_text_are_ranked_against_stars(folder):
    row, *_ = evaluate(folder)
    assert (row["food"]["value"], row["service"]["value"]) == pytest.approx((1, -1))
    assert row["ambience"] is None


def test_much_reviewed_restaurants_are_also_ranked_apart(tmp_path):
    silent = [{"restaurant_id": liked, "text": ""} for liked in range(3)] * 97
    odd_one = [review | {"food_stars": 1} if review["restaurant_id"] == 3 else review for review in REVIEWS]
    rows = evaluate(write_rows(tmp_path / "stars.jsonl", odd_one + silent), "--only", "stars")
    everyone, much_reviewed, _ = (row for row in rows if row["method"] == "neural")
    assert everyone["food"]["value"] < 0.5
    assert much_reviewed["food"]["value"] == pytest.approx(1)


def test_the_pull_toward_three_upsets_the_ranks_of_even_a_perfect_reader(tmp_path):
    # Three reviews of 5 score 4.2, below thirty of 4.5, which score 4.4.
    stars = {"few": [5] * 3, "many": [4, 5] * 15, "poor": [2] * 30}
    reviews = [{"restaurant_id": key, "text": "", "food_stars": one} for key in stars for one in stars[key]]
    rows = evaluate(write_rows(tmp_path / "stars.jsonl", reviews), "--only", "stars")
    perfect = {row["table"]: row["food"]["value"] for row in rows if row["method"] == "the stars as votes"}
    assert perfect == pytest.approx({"all": 0.5, "means": 1})


def test_the_stars_stay_out_of_sight_while_tuning(folder):
    with pytest.raises(CommandError, match="no labels to score against"):
        evaluate(folder, "--split", "dev")


def test_stars_off_the_scale_are_refused(tmp_path):
    with pytest.raises(CommandError, match=r"line 1: .*6 is not a rating from 1 to 5"):
        evaluate(write_rows(tmp_path / "stars.jsonl", [REVIEWS[0] | {"food_stars": 6}]), "--only", "stars")

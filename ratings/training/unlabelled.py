"""Passages of real reviews with no labels, for the teacher to answer."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from ratings.reading.language import detect_language
from ratings.reading.passages import cut_passages
from ratings.reading.results import ENGLISH
from ratings.reading.tokens import Vocabulary
from ratings.training.corpus import read_rows
from ratings.training.examples import Example

REVIEWS_FILE = "reviews.jsonl.gz"
HELD_OUT = ("eatery/dev.jsonl", "eatery/test.jsonl", "menu_matches/dev.jsonl", "menu_matches/test.jsonl")
# Complaints are the rarer and the more varied kind of review.
LOW_STARS_WEIGHT = 3


def draw_reviews(places: Sequence[Path], labelled: Path, random: Random) -> list[str]:
    """The reviews in a random order that favours small places and low stars. None is of a restaurant we score on."""
    held_out = {row["restaurant_id"] for name in HELD_OUT for row in read_rows(labelled / name)}
    drawn = []
    for place in places:
        rows = [row for row in read_rows(place / REVIEWS_FILE) if row["restaurant_id"] not in held_out]
        for row in rows:
            weight = (LOW_STARS_WEIGHT if (row.get("stars") or 5) <= 3 else 1) / len(rows) ** 0.5
            drawn.append((random.expovariate(weight), row["text"]))
    return [text for _, text in sorted(drawn)]


def cut_reviews(reviews: Sequence[str], vocabulary: Vocabulary, tokens_wanted: int) -> list[Example]:
    """The first reviews, cut as the reader will cut them."""
    passages = []
    for text in reviews:
        if tokens_wanted <= 0:
            break
        if detect_language(text) == ENGLISH:
            tokens = vocabulary.tokenize(text)
            for passage in cut_passages(tokens):
                passages.append(Example(tokens.span(passage.context, passage.end).of(text)))
                tokens_wanted -= passage.end - passage.context
    return passages

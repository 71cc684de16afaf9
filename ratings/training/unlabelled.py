"""Passages of real reviews with no labels, for the teacher to answer."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from ratings.reading.sentences import split_sentences
from ratings.training.corpus import Row, read_rows
from ratings.training.examples import Example

REVIEWS_FILE = "reviews.jsonl.gz"
HELD_OUT = ("eatery/dev.jsonl", "eatery/test.jsonl", "menu_matches/dev.jsonl", "menu_matches/test.jsonl")
# In characters: from a lone sentence to about the most that the reader takes at once.
PASSAGE_LENGTHS = (1, 150, 300, 500, 750, 750)


def load_reviews(places: Sequence[Path], labelled: Path) -> Iterator[Row]:
    """None is of a restaurant that we tune or score on."""
    files = [labelled / name for name in HELD_OUT if (labelled / name).exists()]
    held_out = {row.get("restaurant_id") for file in files for row in read_rows(file)}
    for place in places:
        yield from (row for row in read_rows(place / REVIEWS_FILE) if row["restaurant_id"] not in held_out)


def cut_anew(text: str, random: Random) -> Iterator[Example]:
    """Runs of whole sentences, cut in other places each time, so that a sentence is met in many surroundings."""
    sentences = split_sentences(text)[::-1]
    while sentences:
        start, end = sentences.pop()
        limit = start + random.choice(PASSAGE_LENGTHS)
        while sentences and sentences[-1].end <= limit:
            end = sentences.pop().end
        yield Example(text[start:end])

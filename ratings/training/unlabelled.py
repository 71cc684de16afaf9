"""Passages of real reviews with no labels, for the teacher to answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import repeat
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
SHORT_REVIEW = 20  # words; without it, reviews of one telling word would crowd out the rest


def draw_reviews(places: Sequence[Path], labelled: Path, worth: Mapping[str, float], random: Random) -> list[str]:
    """The reviews in a random order that favours small places, low stars and words of high worth.

    None is of a restaurant that we tune or score on.
    """
    held_out = {row["restaurant_id"] for name in HELD_OUT for row in read_rows(labelled / name)}
    drawn = []
    for place in places:
        rows = [row for row in read_rows(place / REVIEWS_FILE) if row["restaurant_id"] not in held_out]
        for row in rows:
            words = _words(row["text"])
            density = (1 + sum(map(worth.get, words, repeat(0.0)))) / (len(words) + SHORT_REVIEW)
            weight = density**3 * (LOW_STARS_WEIGHT if (row.get("stars") or 5) <= 3 else 1) / len(rows) ** 0.3
            drawn.append((random.expovariate(weight), row["text"]))
    return [text for _, text in sorted(drawn)]


def worth_of_words(examples: Sequence[Example]) -> dict[str, float]:
    """How often each word is part of a label, with a label of a rare aspect counting for more."""
    labels = Counter(label.aspects for example in examples for label in example.labels)
    commonest = max(labels.values())
    seen = Counter(word for example in examples for word in _words(example.text))
    worth: defaultdict[str, float] = defaultdict(float)
    for example in examples:
        for label in example.labels:
            words = _words(" ".join(span.of(example.text) for span in (label.target, label.words) if span))
            for word in words:
                worth[word] += commonest / labels[label.aspects] / len(words) / (seen[word] + 5)
    return worth


def _words(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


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

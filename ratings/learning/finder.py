"""Finds the sentences that speak of an aspect that the reader was not trained on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ratings.learning.arrays import Arrays, unit
from ratings.learning.cues import Cues
from ratings.reading.chances import Floats, expected_sentiments, likeliest_sentiments, logistic, softmax
from ratings.reading.labels import overlap
from ratings.reading.results import Opinion, Span
from ratings.reading.vectors import VectorReading
from ratings.taxonomy import default_taxonomy

# Columns for how a sentence uses the cues. One for each of the reader's aspects follows, then one for each cue.
USED, IN_DISH_NAME, IN_OPINION = range(3)
ASPECT_COLUMNS = {slug: IN_OPINION + 1 + number for number, slug in enumerate(default_taxonomy().nodes)}
FIRST_CUE = IN_OPINION + 1 + len(ASPECT_COLUMNS)

LEAST_CHANCE = 0.5
MOST_USES = 20  # in a sentence


@dataclass(frozen=True, slots=True)
class Use:
    """Of a cue. The reading tells "chilli chicken" from "too much chilli", and a hot curry from a hot day."""

    cue: int
    span: Span
    in_dish_name: bool
    opinions: list[Opinion]
    """Those whose words or target it is part of."""


def uses_by_sentence(text: str, read: VectorReading, cues: Cues) -> list[list[Use]]:
    mentions, opinions = defaultdict(list), defaultdict(list)
    for mention in read.reading.mentions:
        mentions[mention.sentence].append(mention.span)
    for opinion in read.reading.opinions:
        opinions[opinion.sentence].append(opinion)

    def uses(sentence: Span) -> Iterator[Use]:
        for cue, (start, end) in cues.find(sentence.of(text)):
            span = Span(sentence.start + start, sentence.start + end)
            holding = [one for one in opinions[sentence] if overlap(span, one.words) or overlap(span, one.target)]
            yield Use(cue, span, any(overlap(span, name) for name in mentions[sentence]), holding)

    return [list(islice(uses(sentence), MOST_USES)) for sentence in read.sentences]


def features(uses: Sequence[Sequence[Use]], read: VectorReading, cues: Cues) -> Floats:
    """A row for each sentence: how it uses the cues, and then its vector."""
    rows = np.zeros((len(uses), FIRST_CUE + len(cues.words)), np.float32)
    for row, its_uses in zip(rows, uses, strict=True):
        for use in its_uses:
            if use.in_dish_name:
                row[IN_DISH_NAME] = 1
                continue
            row[[USED, FIRST_CUE + use.cue]] = 1
            for opinion in use.opinions:
                row[[IN_OPINION, ASPECT_COLUMNS[opinion.aspect]]] = 1
    return np.hstack([rows, unit(read.sentence_vectors)])


class Finder:
    """Two logistic regressions on a sentence's features: whether it speaks of the aspect, and its sentiment."""

    def __init__(self, slug: str, arrays: Arrays) -> None:
        self._slug = slug
        self._cues = Cues(arrays["cues"].tolist())
        self._arrays = arrays

    def chances(self, rows: Floats) -> Floats:
        return logistic(rows @ self._arrays["weights"] + self._arrays["bias"])

    def find(self, text: str, read: VectorReading) -> Iterator[Opinion]:
        uses = uses_by_sentence(text, read, self._cues)
        rows = features(uses, read, self._cues)
        chances = self.chances(rows)
        for number in np.flatnonzero(chances > LEAST_CHANCE):
            sentence = read.sentences[number]
            sentiment, score, words = self._verdict(rows[number], uses[number])
            confidence = round(float(chances[number]), 3)
            yield Opinion(self._slug, sentiment, score, confidence, not uses[number], sentence, None, words or sentence)

    def _verdict(self, row: Floats, uses: Sequence[Use]) -> tuple[int, float, Span | None]:
        """In "great biryani, but too spicy" the reader has judged the cue itself, and knows best which way."""
        for use in uses:
            for opinion in use.opinions:
                if overlap(opinion.words, use.span) or not use.in_dish_name:
                    return opinion.sentiment, opinion.score, opinion.words
        chances = softmax(row[None] @ self._arrays["sentiment_weights"] + self._arrays["sentiment_biases"])
        return likeliest_sentiments(chances)[0], expected_sentiments(chances)[0], None

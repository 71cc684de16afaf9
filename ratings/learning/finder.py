"""Finds the sentences that speak of an aspect that the reader was not trained on."""

from bisect import bisect_right
from collections.abc import Iterator

import numpy as np

from ratings.learning.arrays import Arrays, unit
from ratings.learning.cues import Cues
from ratings.reading.chances import Floats, expected_sentiments, likeliest_sentiments, logistic, softmax
from ratings.reading.labels import overlap
from ratings.reading.results import Opinion
from ratings.reading.vectors import VectorReading
from ratings.taxonomy import default_taxonomy

# Columns for how a sentence uses the cues. One for each of the reader's aspects follows, then one for each cue.
USED, IN_DISH_NAME, IN_OPINION = range(3)
ASPECT_COLUMNS = {slug: IN_OPINION + 1 + number for number, slug in enumerate(default_taxonomy().nodes)}
FIRST_CUE = IN_OPINION + 1 + len(ASPECT_COLUMNS)

LEAST_CHANCE = 0.5


def cue_features(text: str, read: VectorReading, cues: Cues) -> Floats:
    """A row for each sentence. The reading tells "chilli chicken" from "too much chilli", and "hot" from "hot"."""
    rows = np.zeros((len(read.sentences), FIRST_CUE + len(cues.words)), np.float32)
    starts = [sentence.start for sentence in read.sentences]
    for cue, span in cues.find(text) if starts else ():
        row = rows[bisect_right(starts, span.start) - 1]
        if any(overlap(span, mention.span) for mention in read.reading.mentions):
            row[IN_DISH_NAME] = 1
            continue
        row[[USED, FIRST_CUE + cue]] = 1
        for opinion in read.reading.opinions:
            if overlap(span, opinion.words) or overlap(span, opinion.target):
                row[[IN_OPINION, ASPECT_COLUMNS[opinion.aspect]]] = 1
    return rows


def features(text: str, read: VectorReading, cues: Cues) -> Floats:
    return np.hstack([cue_features(text, read, cues), unit(read.sentence_vectors)])


class Finder:
    """Two logistic regressions on a sentence's features: whether it speaks of the aspect, and its sentiment."""

    def __init__(self, slug: str, arrays: Arrays) -> None:
        self._slug = slug
        self._cues = Cues(arrays["cues"].tolist())
        self._arrays = arrays

    def chances(self, rows: Floats) -> Floats:
        return logistic(rows @ self._arrays["weights"] + self._arrays["bias"])

    def find(self, text: str, read: VectorReading) -> Iterator[Opinion]:
        rows = features(text, read, self._cues)
        chances = self.chances(rows)
        for number in np.flatnonzero(chances > LEAST_CHANCE):
            sentence = read.sentences[number]
            verdict = softmax(rows[None, number] @ self._arrays["sentiment_weights"] + self._arrays["sentiment_biases"])
            [sentiment], [score], words = likeliest_sentiments(verdict), expected_sentiments(verdict), sentence
            # "Great biryani, but too spicy": where the reader judged the cue itself, it knows best which way.
            cued = [span for _, span in self._cues.find(text) if overlap(span, sentence)]
            for opinion in read.reading.opinions:
                if opinion.words and any(overlap(opinion.words, span) for span in cued):
                    sentiment, score, words = opinion.sentiment, opinion.score, opinion.words
                    break
            confidence = round(float(chances[number]), 3)
            yield Opinion(self._slug, sentiment, score, confidence, not cued, sentence, target=None, words=words)

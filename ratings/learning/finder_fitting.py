"""Fits a new aspect's finder to a few marked sentences, and chooses the next ones to mark."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from ratings.learning.arrays import Arrays
from ratings.learning.correction import SENTIMENTS
from ratings.learning.cues import Cues
from ratings.learning.estimates import Estimate
from ratings.learning.finder import FIRST_CUE, IN_DISH_NAME, LEAST_CHANCE, USED, Finder, features, uses_by_sentence
from ratings.learning.words import content_words
from ratings.reading.chances import Floats
from ratings.reading.labels import NEUTRAL, overlap
from ratings.reading.results import Span
from ratings.reading.vectors import VECTOR_WIDTH, VectorReader

# What each kind of unmarked sentence weighs in all, where one marked sentence weighs 1. With no marks, the finder is
# a search for its words outside the names of dishes; the marks correct that.
CUED_WEIGHT, DISH_NAME_WEIGHT, OTHERS_WEIGHT = 3, 3, 20
MOST_OTHERS = 600
VECTOR_SCALE = 1.5
LOOSENESS = 3
FOLDS = 10
ROUND = 10
LONGEST_PROPOSED = 300


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    review: int
    span: Span
    text: str
    features: Floats
    sentiment: int | None
    """That of the reader's opinions in it, if it has any."""


class Marked(NamedTuple):
    sentence: Sentence
    sentiment: int | None
    """None if it does not speak of the aspect."""


def read_sentences(reader: VectorReader, texts: Mapping[int, str], cues: Cues) -> list[Sentence]:
    sentences = []
    for (review, text), read in zip(texts.items(), reader.read_with_vectors(list(texts.values())), strict=True):
        rows = features(uses_by_sentence(text, read, cues), read, cues)
        for span, row in zip(read.sentences, rows, strict=True):
            said = [opinion.sentiment for opinion in read.reading.opinions if opinion.sentence == span]
            sentences.append(Sentence(review, span, span.of(text), row, round(fmean(said)) if said else None))
    return sentences


def sentence_at(sentences: Sequence[Sentence], review: int, span: Span) -> Sentence | None:
    return next((one for one in sentences if one.review == review and overlap(one.span, span)), None)


def telling_words(examples: Sequence[str], texts: Sequence[str]) -> list[str]:
    """Cues for an admin who gave only sentences: of each, the word that the fewest reviews use, but some do."""
    uses = Counter(word for text in texts for word in set(content_words(text)))
    rarest = (min(filter(uses.get, content_words(example)), key=uses.__getitem__, default="") for example in examples)
    return list(dict.fromkeys(filter(None, rarest)))


class Teaching:
    """`sample` holds sentences of the site's reviews, and `examples` those that the admin wrote."""

    def __init__(
        self, cues: Cues, sample: Sequence[Sentence], examples: Sequence[Sentence], marked: Sequence[Marked]
    ) -> None:
        self._cues, self._examples, self._marked = cues, examples, marked
        seen = {one.sentence.text for one in marked}
        self._unmarked = list({one.text: one for one in sample if one.text not in seen}.values())
        self._cued = [one for one in self._unmarked if one.features[USED]]
        self._uncued = [one for one in self._unmarked if not one.features[USED]]

    @property
    def has_a_start(self) -> bool:
        """Whether anything says what the aspect is, and anything what it is not."""
        return bool(self._uncued and (self._cued or self._examples or any(one.sentiment for one in self._marked)))

    def fit(self) -> Arrays:
        return {**self._fit_spoken_of(self._marked), **self._fit_sentiment()}

    def estimate(self) -> Estimate:
        """By cross-validation over the marked sentences."""
        marked = self._marked
        found: list[Marked] = []
        for left_out in (marked[fold::FOLDS] for fold in range(min(FOLDS, len(marked)))):
            finder = Finder("", self._fit_spoken_of([one for one in marked if one not in left_out]))
            found += (one for one in left_out if finder.chances(one.sentence.features) > LEAST_CHANCE)
        right, expected = (sum(one.sentiment is not None for one in group) for group in (found, marked))
        return Estimate(right, len(found), expected)

    def propose(self, finder: Finder) -> list[Sentence]:
        """In turn: one that it finds, one that it is unsure of, and one for the cue with the fewest marks."""
        short = [one for one in self._unmarked if len(one.text) <= LONGEST_PROPOSED]
        random.Random(len(self._marked)).shuffle(short)
        chance = {one: float(finder.chances(one.features)) for one in short}
        found = [one for one in short if chance[one] > LEAST_CHANCE]
        unsure = sorted(short, key=lambda one: abs(chance[one] - LEAST_CHANCE))
        by_turns = chain.from_iterable(zip_longest(found, unsure, self._for_each_cue(short, chance)))
        return list(islice(dict.fromkeys(filter(None, by_turns)), ROUND))

    def _for_each_cue(self, sentences: Sequence[Sentence], chance: Mapping[Sentence, float]) -> Iterator[Sentence]:
        """It starts with the likeliest sentence that has no cue, which may show the admin a word to add."""
        uncued = [one for one in sentences if not one.features[USED]]
        yield from sorted(uncued, key=chance.__getitem__)[-1:]
        columns = range(FIRST_CUE, FIRST_CUE + len(self._cues.words))
        for column in sorted(columns, key=lambda column: sum(one.sentence.features[column] for one in self._marked)):
            yield from islice((one for one in sentences if one.features[column]), 1)

    def _fit_spoken_of(self, marked: Sequence[Marked]) -> Arrays:
        dish_names = [one for one in self._uncued if one.features[IN_DISH_NAME]]
        others = [one for one in self._uncued if not one.features[IN_DISH_NAME]]
        others = others[:: 1 + len(others) // MOST_OTHERS]
        guessed = (
            (self._cued, True, CUED_WEIGHT),
            (dish_names, False, DISH_NAME_WEIGHT),
            (others, False, OTHERS_WEIGHT),
        )
        lessons = [(one.features, answer, weight / len(group)) for group, answer, weight in guessed for one in group]
        lessons += [(one.features, True, 1) for one in self._examples]
        lessons += [(one.sentence.features, one.sentiment is not None, 1) for one in marked]
        rows, answers, weights = map(np.array, zip(*lessons, strict=True))
        cues = np.array(self._cues.words, str)
        if not answers.any():  # the only one was left out
            return {"cues": cues, "weights": np.zeros_like(rows[0]), "bias": np.array(-1, np.float32)}
        scale = np.ones_like(rows[0])
        scale[-VECTOR_WIDTH:] = VECTOR_SCALE
        model = LogisticRegression(C=LOOSENESS, max_iter=300).fit(rows * scale, answers, weights)
        return {"cues": cues, "weights": model.coef_[0].astype(np.float32) * scale, "bias": model.intercept_[0]}

    def _fit_sentiment(self) -> Arrays:
        """Twenty marks cannot teach five sentiments, so it also learns from what the reader made of the sample."""
        read = [one for one in self._unmarked if one.sentiment]
        lessons = [(one.features, one.sentiment, 0.3) for one in read[:: 1 + len(read) // MOST_OTHERS]]
        lessons += [(one.sentence.features, one.sentiment, 3) for one in self._marked if one.sentiment]
        # A blank row for each sentiment makes sure of all five classes.
        blank = np.zeros_like(self._unmarked[0].features)
        lessons += [
            (blank, sentiment, 0.02 if sentiment == NEUTRAL else 0.01) for sentiment in range(1, SENTIMENTS + 1)
        ]
        rows, sentiments, weights = map(np.array, zip(*lessons, strict=True))
        model = LogisticRegression(C=LOOSENESS, max_iter=300).fit(rows, sentiments, weights)
        return {"sentiment_weights": model.coef_.T.astype(np.float32), "sentiment_biases": model.intercept_}

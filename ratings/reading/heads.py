"""Small linear models over the reader's vectors, with which a site teaches it without touching the encoder."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

import numpy as np

from ratings.reading.chances import Floats, expected_sentiments, likeliest_sentiments, logistic, softmax
from ratings.reading.results import Opinion, Reader, Reading, Span

VECTOR_WIDTH = 384


def _no_vectors() -> Floats:
    return np.empty((0, VECTOR_WIDTH), np.float32)


@dataclass(frozen=True, slots=True)
class VectorReading:
    """A reading, with one vector for each of its opinions and one for each sentence of the text."""

    reading: Reading
    opinion_vectors: Floats = field(default_factory=_no_vectors)
    sentences: tuple[Span, ...] = ()
    sentence_vectors: Floats = field(default_factory=_no_vectors)


class VectorReader(Reader, Protocol):
    def read_with_vectors(self, texts: Sequence[str]) -> list[VectorReading]: ...


@dataclass(frozen=True, slots=True)
class LinearHead:
    """A logistic regression: scikit-learn's `classes_`, `coef_` and `intercept_`. Two classes may share one row."""

    classes: Sequence[str] | Sequence[int] | Sequence[bool]
    weights: Floats
    biases: Floats

    def chances(self, vectors: Floats) -> Floats:
        scores = vectors @ self.weights.T + self.biases
        return logistic(np.hstack([-scores, scores])) if len(self.weights) < len(self.classes) else softmax(scores)

    def sentiment_chances(self, vectors: Floats) -> Floats:
        """Of all five sentiments, though the head may have been shown only some."""
        chances = np.zeros((len(vectors), 5), np.float32)
        chances[:, [int(sentiment) - 1 for sentiment in self.classes]] = self.chances(vectors)
        return chances


@dataclass(frozen=True, slots=True)
class SentenceAspect:
    """An aspect that the reader was not trained on. Both heads take sentence vectors."""

    spoken_of: LinearHead
    """Its classes are False and True."""
    sentiment: LinearHead


@dataclass(frozen=True, slots=True)
class Heads:
    """`aspect` and `sentiment` take opinion vectors, and replace the reader's own answers."""

    aspect: LinearHead | None = None
    sentiment: LinearHead | None = None
    new_aspects: Mapping[str, SentenceAspect] = field(default_factory=dict)

    def apply(self, read: VectorReading) -> Reading:
        opinions = list(read.reading.opinions)
        if self.sentiment is not None:
            chances = self.sentiment.sentiment_chances(read.opinion_vectors)
            answers = zip(opinions, likeliest_sentiments(chances), expected_sentiments(chances), strict=True)
            opinions = [replace(opinion, sentiment=sentiment, score=score) for opinion, sentiment, score in answers]
        if self.aspect is not None:
            opinions = _reclassified(opinions, self.aspect, read.opinion_vectors)
        for slug, heads in self.new_aspects.items():
            opinions += _sentence_opinions(slug, heads, read)
        return replace(read.reading, opinions=tuple(sorted(opinions, key=lambda opinion: opinion.sentence)))


@dataclass(frozen=True, slots=True)
class TaughtReader:
    """A reader with a site's own heads on top."""

    base: VectorReader
    heads: Heads
    version: str

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return [self.heads.apply(read) for read in self.base.read_with_vectors(texts)]


def _reclassified(opinions: Sequence[Opinion], head: LinearHead, vectors: Floats) -> list[Opinion]:
    """Opinions with the same words and target share a vector, so they take the head's answers in order of rank."""
    taken: Counter[tuple[Span | None, Span | None]] = Counter()
    reclassified = []
    for opinion, chances in zip(opinions, head.chances(vectors), strict=True):
        pair = opinion.words, opinion.target
        for answer in np.argsort(-chances)[taken[pair] :][:1]:
            aspect = str(head.classes[answer])
            # The reader's confidence was in its own aspect, and cannot vouch for another beyond the head's chance.
            confidence = opinion.confidence if aspect == opinion.aspect else min(opinion.confidence, chances[answer])
            reclassified.append(replace(opinion, aspect=aspect, confidence=round(float(confidence), 3)))
        taken[pair] += 1
    return reclassified


def _sentence_opinions(slug: str, heads: SentenceAspect, read: VectorReading) -> Iterator[Opinion]:
    confidences = heads.spoken_of.chances(read.sentence_vectors)[:, 1]
    found = np.flatnonzero(confidences > 0.5)
    chances = heads.sentiment.sentiment_chances(read.sentence_vectors[found])
    for number, sentiment, score in zip(
        found, likeliest_sentiments(chances), expected_sentiments(chances), strict=True
    ):
        sentence = read.sentences[number]
        confidence = round(float(confidences[number]), 3)
        yield Opinion(slug, sentiment, score, confidence, implicit=True, sentence=sentence, target=None, words=sentence)

"""Corrects the shipped reader's answers where labelled opinions like them say that it errs.

Each answer starts with one vote, for itself. A kernel ridge regression over a description of the opinion moves
that vote between the aspects (one of which is "no opinion") and between the sentiments. Far from any label, it
moves nothing.
"""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b

import numpy as np

from ratings.dishes.words import singular
from ratings.learning.arrays import Arrays, unit
from ratings.reading.chances import Floats, likeliest_sentiments
from ratings.reading.results import Opinion
from ratings.reading.vectors import VectorReading

NO_OPINION = ""
SENTIMENTS = 5
# The kernel of two vectors is exp(SHARPNESS · (cosine − 1)).
SHARPNESS = 2.0
WORD_BYTES = 16


def describe(text: str, read: VectorReading) -> Floats:
    """A unit vector for each opinion, in three equal parts: its own vector, its sentence's, and its target's last word.

    The first holds little but the reader's answer, so alone it cannot tell a hotel's lobby from a dining room.
    """
    opinions = read.reading.opinions
    numbers = {sentence: number for number, sentence in enumerate(read.sentences)}
    sentences = read.sentence_vectors[[numbers[opinion.sentence] for opinion in opinions]]
    words = (opinion.target.of(text).lower().rpartition(" ")[2] if opinion.target else "" for opinion in opinions)
    # As signs, the bits of two words' hashes are all but orthogonal.
    hashes = b"".join(blake2b(ascii(singular(word)).encode(), digest_size=WORD_BYTES).digest() for word in words)
    signs = np.unpackbits(np.frombuffer(hashes, np.uint8)).reshape(-1, 8 * WORD_BYTES).astype(np.float32) - 0.5
    return unit(np.hstack([unit(read.opinion_vectors), unit(sentences), unit(signs)]))


class Correction:
    """From `aspects`; `support`, the vectors learnt from; and `weights`, a column for each aspect and sentiment."""

    def __init__(self, arrays: Arrays) -> None:
        self._aspects: list[str] = arrays["aspects"].tolist()
        self._support = arrays["support"].astype(np.float32)
        self._weights = arrays["weights"].astype(np.float32)

    def apply(self, text: str, read: VectorReading) -> list[Opinion]:
        moves = np.exp(SHARPNESS * (describe(text, read) @ self._support.T - 1)) @ self._weights
        # Words that stood for two aspects may now stand for one.
        return list({(one.words, one.target, one.aspect): one for one in self._corrected(read, moves)}.values())

    def _corrected(self, read: VectorReading, moves: Floats) -> Iterator[Opinion]:
        for opinion, move in zip(read.reading.opinions, moves, strict=True):
            aspects, sentiments = move[:-SENTIMENTS], move[-SENTIMENTS:]
            aspects[self._aspects.index(opinion.aspect)] += 1
            sentiments[opinion.sentiment - 1] += 1
            aspect = self._aspects[aspects.argmax()]
            [sentiment] = likeliest_sentiments(sentiments.clip(0)[None])
            if aspect == NO_OPINION:
                continue
            if aspect != opinion.aspect:
                # The reader's confidence was in its own aspect, and cannot vouch for another.
                confidence = round(min(opinion.confidence, float(aspects.max())), 3)
                opinion = replace(opinion, aspect=aspect, confidence=confidence)
            if sentiment != opinion.sentiment:
                opinion = replace(opinion, sentiment=sentiment, score=float(sentiment))
            yield opinion

"""What the reader hands to the small models with which a site teaches it, leaving the encoder as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from ratings.reading.chances import Floats
from ratings.reading.results import Reader, Reading, Span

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

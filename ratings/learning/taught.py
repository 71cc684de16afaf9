"""The shipped reader, with all that a site has taught it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ratings.learning.correction import Correction
from ratings.learning.finder import Finder
from ratings.reading.results import Reading
from ratings.reading.vectors import VectorReader, VectorReading


@dataclass(frozen=True, slots=True)
class TaughtReader:
    base: VectorReader
    correction: Correction | None
    finders: Sequence[Finder]
    version: str

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return list(map(self._taught, texts, self.base.read_with_vectors(texts)))

    def _taught(self, text: str, read: VectorReading) -> Reading:
        opinions = self.correction.apply(text, read) if self.correction else list(read.reading.opinions)
        opinions += (opinion for finder in self.finders for opinion in finder.find(text, read))
        return replace(read.reading, opinions=tuple(sorted(opinions, key=lambda opinion: opinion.sentence)))

"""What a reader finds in a review. Offsets count Python characters of the text as given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

ENGLISH = "en"


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Opinion:
    """One verdict on one thing. An opinion on a dish has that mention's span as its target."""

    aspect: str
    sentiment: int
    score: float
    confidence: float
    implicit: bool
    sentence: Span
    target: Span | None
    words: Span | None


@dataclass(frozen=True, slots=True)
class Mention:
    """A dish or drink that the review names, judged or not."""

    span: Span
    sentence: Span


@dataclass(frozen=True, slots=True)
class Reading:
    language: str
    opinions: tuple[Opinion, ...] = ()
    mentions: tuple[Mention, ...] = ()


class Reader(Protocol):
    @property
    def version(self) -> str:
        """Changes whenever the same text might be read differently."""

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """One reading for each text, which does not depend on the other texts."""

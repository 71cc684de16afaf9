"""A parsed sentence. Its words are known by their places in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ratings.reading.results import Span


class Word(NamedTuple):
    text: str
    """Corrected, and in lower case."""
    span: Span
    """Where it stands in the review as given."""
    tag: str
    relation: str
    head: int
    """The root is its own head."""

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")


@dataclass(frozen=True)
class Sentence:
    span: Span
    words: Sequence[Word]

    @cached_property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @cached_property
    def _dependents(self) -> list[list[int]]:
        dependents: list[list[int]] = [[] for _ in self.words]
        for place, word in enumerate(self.words):
            if word.head != place:
                dependents[word.head].append(place)
        return dependents

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [place for place in self._dependents[head] if self.words[place].relation in relations]

    def places_in(self, span: Span | None) -> list[int]:
        if span is None:
            return []
        return [n for n, word in enumerate(self.words) if span.start < word.span.end and word.span.start < span.end]

    def span_of(self, places: Sequence[int]) -> Span:
        return Span(self.words[min(places)].span.start, self.words[max(places)].span.end)

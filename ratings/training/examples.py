"""What the reader learns from. A coarse label is the set of our labels that it allows."""

from dataclasses import dataclass, replace

from ratings.reading.results import Span

NEGATIVE, NEUTRAL, POSITIVE = frozenset({1, 2}), frozenset({3}), frozenset({4, 5})


@dataclass(frozen=True, slots=True)
class Label:
    """An opinion, or with no words a bare mention."""

    target: Span | None
    words: Span | None
    aspects: frozenset[str]
    sentiments: frozenset[int]
    dish: bool = False
    implicit: bool | None = None

    def moved(self, by: int) -> "Label":
        target, words = (span and Span(span.start + by, span.end + by) for span in (self.target, self.words))
        return replace(self, target=target, words=words)


@dataclass(frozen=True, slots=True)
class Topic:
    """What a whole text says of a group of aspects: one set of sentiments for each verdict, and none for silence."""

    aspects: frozenset[str]
    verdicts: tuple[frozenset[int], ...]


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    labels: tuple[Label, ...] = ()
    topics: tuple[Topic, ...] = ()
    complete: bool = True
    """Whether it is labelled by our rules, so that what has no label is known to deserve none."""
    weight: float = 1.0

    def followed_by(self, separator: str, other: "Example") -> "Example":
        moved = tuple(label.moved(len(self.text + separator)) for label in other.labels)
        return replace(self, text=self.text + separator + other.text, labels=self.labels + moved)

"""A reading beside its labels, sentence by sentence, so that the exact edges of an opinion's words do not matter."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ratings.evaluation.passages import LabelledPassage
from ratings.reading.labels import overlap, sign
from ratings.reading.results import Reader, Reading, Span
from ratings.reading.stream import on_every_core
from ratings.taxonomy import Slug, default_taxonomy


class Verdict(NamedTuple):
    """A label or a reader's opinion, in the labelled sentence that it belongs to."""

    sentence: Span
    aspect: Slug
    sentiment: int
    target: Span | None
    words: Span | None
    implicit: bool
    confidence: float = 1.0

    @property
    def topic(self) -> tuple[Span, Slug]:
        return self.sentence, self.aspect

    @property
    def claim(self) -> tuple[Span, Slug, int]:
        return self.sentence, self.aspect, sign(self.sentiment)


@dataclass(frozen=True, slots=True)
class Comparison:
    """Of one passage."""

    expected: list[Verdict]
    found: list[Verdict]
    expected_dishes: set[Span]
    found_dishes: Mapping[Span, Span]
    """Each of the reader's mentions, and the labelled one that it stands for, or else itself."""


def read_all(reader: Reader, texts: Iterable[str]) -> list[Reading]:
    return list(on_every_core(reader.read, texts))


def compare_all(passages: Sequence[LabelledPassage], readings: Sequence[Reading]) -> list[Comparison]:
    """An aspect that a site has added counts only if some label has it: older labels could not have used it."""
    used = {label.aspect for passage in passages for sentence in passage.sentences for label in sentence.opinions}
    aspects = frozenset({*used, *default_taxonomy().nodes})
    return [_compare(passage, reading, aspects) for passage, reading in zip(passages, readings, strict=True)]


def _compare(passage: LabelledPassage, reading: Reading, aspects: frozenset[Slug]) -> Comparison:
    labels = [(sentence.span, label) for sentence in passage.sentences for label in sentence.opinions]
    expected = [
        Verdict(span, label.aspect, label.sentiment, label.target, label.words, label.implicit)
        for span, label in labels
        if not label.bare
    ]
    spans = passage.spans
    found = [
        Verdict(span, one.aspect, one.sentiment, one.target, one.words, one.implicit, one.confidence)
        for one in reading.opinions
        if one.aspect in aspects and (span := _sentence_of(one.words or one.target or one.sentence, spans))
    ]
    dishes = {label.target for _, label in labels if label.dish and label.target}
    paired: dict[Span, Span] = {}
    unpaired = sorted(dishes)
    for mention in reading.mentions:
        if same := next((dish for dish in unpaired if _mostly_same(dish, mention.span)), None):
            unpaired.remove(same)
        if same or _sentence_of(mention.span, spans):
            paired[mention.span] = same or mention.span
    return Comparison(expected, found, dishes, paired)


def _sentence_of(span: Span, sentences: Sequence[Span]) -> Span | None:
    """The first labelled sentence that it touches."""
    first = bisect_left(sentences, span.start + 1, key=lambda sentence: sentence.end)
    return sentences[first] if first < len(sentences) and overlap(span, sentences[first]) else None


def _mostly_same(one: Span, other: Span) -> bool:
    """Half or more of the characters in either are in both."""
    starts, ends = zip(one, other, strict=True)
    return bool(min(ends) - max(starts) >= (max(ends) - min(starts)) / 2)


def by_sentence(verdicts: Iterable[Verdict]) -> defaultdict[Span, list[Verdict]]:
    grouped: defaultdict[Span, list[Verdict]] = defaultdict(list)
    for verdict in verdicts:
        grouped[verdict.sentence].append(verdict)
    return grouped

"""Examples as arrays: rows of a fixed length, each packed with several passages so that no time goes on padding."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ratings.reading.chances import Integers
from ratings.reading.pairs import NO_TARGET, place_pairs
from ratings.reading.passages import LONGEST_PASSAGE
from ratings.reading.results import Span
from ratings.reading.scores import OpinionTag, TargetTag
from ratings.reading.tokens import Tokens, Vocabulary, first_of_runs
from ratings.training.corpus import ASPECTS
from ratings.training.examples import Example, Label
from ratings.training.pieces import Pieces, TeacherVocabulary

# Longer than a passage, since the teacher may cut it into more pieces.
ROW_LENGTH = 256
SHIFTED_SHARE = 0.2
ENCODER_INPUTS = ("ids", "shapes", "positions", "owners")
PAIR_INPUTS = ("opinions", "targets", "pair_opinions", "pair_targets", "placements")

Range = tuple[int, int]
Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True, slots=True)
class Tokenized:
    example: Example
    tokens: Tokens
    pieces: Pieces | None

    @property
    def length(self) -> int:
        return len(self.tokens) + 2

    @property
    def room(self) -> int:
        """It starts at the same place in the reader's rows as in the teacher's, so it needs room for the longer."""
        return max(self.length, len(self.pieces.ids)) if self.pieces else self.length

    def range_of(self, span: Span | None) -> Range | None:
        """The tokens that a span touches, counting the opening token as 0."""
        if span is None:
            return None
        first, end = self.tokens.ends.searchsorted(span.start, "right"), self.tokens.starts.searchsorted(span.end)
        return (int(first) + 1, int(end) + 1) if first < end else None


def make_batches(
    examples: Iterable[Example], vocabulary: Vocabulary, teacher: TeacherVocabulary | None, rows: int, random: Random
) -> Iterator[Arrays]:
    tokenized = (
        Tokenized(example, tokens, teacher.cut(example.text, tokens) if teacher else None)
        for example in examples
        if 0 < len(tokens := vocabulary.tokenize(example.text)) <= LONGEST_PASSAGE
    )
    for packed in _pack((passage for passage in tokenized if passage.room <= ROW_LENGTH), rows):
        builder = _Builder(vocabulary, len(packed), random)
        for number, row in enumerate(packed):
            at = number * ROW_LENGTH
            for passage in row:
                builder.add(passage, at)
                at += passage.room
        yield builder.finish()


def _pack(passages: Iterator[Tokenized], count: int) -> Iterator[list[list[Tokenized]]]:
    waiting: list[Tokenized] = []
    while waiting := waiting + list(islice(passages, 10 * count - len(waiting))):
        rows: list[list[Tokenized]] = [[] for _ in range(count)]
        room = [ROW_LENGTH] * count
        left = []
        for passage in waiting:
            needed = passage.room
            row = next((row for row in range(count) if needed <= room[row]), None)
            if row is None:
                left.append(passage)
            else:
                rows[row].append(passage)
                room[row] -= needed
        waiting = left
        yield [row for row in rows if row]


class _Builder:
    """Gathers one batch. Every range in it counts tokens through all the rows."""

    def __init__(self, vocabulary: Vocabulary, rows: int, random: Random) -> None:
        self.vocabulary, self.random = vocabulary, random
        zeros = partial(np.zeros, rows * ROW_LENGTH, np.int32)
        self.by_token: Arrays = defaultdict(zeros, target_tags=zeros(), opinion_tags=zeros())
        self.tag_weights = np.zeros(rows * ROW_LENGTH, np.float32)
        self.lists: dict[str, list[Any]] = defaultdict(list)

    def add(self, passage: Tokenized, at: int) -> None:
        self._add_tokens(passage, at)
        if passage.example.complete:
            self._add_tags(passage, at)
            self._add_sentences(passage, at)
        self._add_topics(passage, at)
        self._add_pairs(passage, at)

    def finish(self) -> Arrays:
        lists = {name: np.array(rows) for name, rows in self.lists.items()}
        return {**self.by_token, "tag_weights": self.tag_weights, **lists}

    def _append(self, **values: Any) -> None:
        for name, value in values.items():
            self.lists[name].append(value)

    def _write(self, at: int, **runs: Integers) -> None:
        for name, run in runs.items():
            self.by_token[name][at : at + len(run)] = run

    def _add_tokens(self, passage: Tokenized, at: int) -> None:
        def add_inputs(prefix: str, ids: Integers, shapes: Integers) -> None:
            inputs = (ids, shapes, np.arange(len(ids)), np.full(len(ids), at + 1))
            self._write(at, **{prefix + name: run for name, run in zip(ENCODER_INPUTS, inputs, strict=True)})

        tokens, vocabulary = passage.tokens, self.vocabulary
        self._append(passages=(at, at + passage.length))
        add_inputs("", np.r_[vocabulary.opening, tokens.ids, vocabulary.closing], np.r_[0, tokens.shapes, 0])
        self._write(at + 1, opens_word=tokens.opens_word.astype(np.int64), sentence_numbers=tokens.sentence_numbers)
        if pieces := passage.pieces:
            add_inputs("teacher_", pieces.ids, pieces.shapes)
            self._write(at, first_pieces=at + pieces.firsts, last_pieces=at + pieces.lasts)

    def _add_tags(self, passage: Tokenized, at: int) -> None:
        """Every piece of a word has the word's tag. Where two spans overlap, the shorter one wins."""
        self.tag_weights[at + 1 : at + passage.length - 1] = passage.example.weight
        words = np.pad(passage.tokens.opens_word.cumsum(), 1)
        spans: list[tuple[Range, str, int]] = []
        for label in passage.example.labels:
            if target := passage.range_of(label.target):
                spans.append((target, "target_tags", TargetTag.BEGINS_DISH if label.dish else TargetTag.BEGINS))
            if opinion := passage.range_of(label.words):
                spans.append((opinion, "opinion_tags", OpinionTag.BEGINS))
        for (first, end), name, begins in sorted(spans, key=lambda span: span[0][0] - span[0][1]):
            self.by_token[name][at + first : at + end] = begins + (words[first:end] != words[first])

    def _add_sentences(self, passage: Tokenized, at: int) -> None:
        """For each aspect, a sentence points at the words that speak of it, or at nothing."""
        weight, numbers = passage.example.weight, passage.tokens.sentence_numbers
        firsts = [*(np.flatnonzero(first_of_runs(numbers)) + 1), passage.length - 1]
        sentences = list(pairwise(firsts))
        for first, end in sentences:
            self._append(sentences=(at + first, at + end), sentence_weights=weight)
        claims = []
        for label in passage.example.labels:
            if words := passage.range_of(label.words):
                sentence_end = next(end for _, end in sentences if words[0] < end)
                claims.append(((at + words[0], at + min(words[1], sentence_end)), label, sentence_end))
        repeats = Counter((label.aspects, sentence) for _, label, sentence in claims)
        for place, label, sentence in claims:
            self._add_claim(place, label.aspects, label.sentiments, weight / repeats[label.aspects, sentence])

    def _add_topics(self, passage: Tokenized, at: int) -> None:
        whole, weight = (at + 1, at + passage.length - 1), passage.example.weight
        for topic in passage.example.topics:
            self._append(topics=whole, topic_aspects=_allowed_aspects(topic.aspects), topic_weights=weight)
            for sentiments in topic.verdicts:
                self._add_claim(whole, topic.aspects, sentiments, weight / len(topic.verdicts))

    def _add_claim(self, place: Range, aspects: frozenset[str], sentiments: frozenset[int], weight: float) -> None:
        self._append(
            claims=place,
            claim_aspects=_allowed_aspects(aspects),
            claim_sentiments=_allowed_sentiments(sentiments),
            claim_weights=weight,
        )

    def _add_pairs(self, passage: Tokenized, at: int) -> None:
        no_target = (int(NO_TARGET[0, 0]), int(NO_TARGET[0, 1]))
        linked: dict[Range, dict[Range, Label]] = defaultdict(dict)
        named = {no_target}
        for label in passage.example.labels:
            target = passage.range_of(label.target) or no_target
            named.add(target)
            if words := passage.range_of(label.words):
                linked[words][target] = label
        if not linked:
            return
        targets = np.array(sorted(named))
        opinions = np.array([self._shifted(words, passage.length) for words in linked])
        placements = place_pairs(opinions, targets, np.pad(passage.tokens.sentence_numbers, 1))
        first_target, example = len(self.lists["targets"]), passage.example
        self.lists["targets"].extend(targets + at)
        for opinion, labels, placed in zip(opinions, linked.values(), placements, strict=True):
            for number, target in enumerate(sorted(named)):
                if target in labels:
                    self._add_labelled_pair(labels[target], example.weight / len(labels) ** 0.5)
                self._append(
                    pair_opinions=len(self.lists["opinions"]),
                    pair_targets=first_target + number,
                    placements=placed[number],
                    links=target in labels,
                )
            self._append(opinions=opinion + at, link_weights=example.weight * example.complete)

    def _add_labelled_pair(self, label: Label, weight: float) -> None:
        self._append(
            labelled=len(self.lists["links"]),
            labelled_aspects=_allowed_aspects(label.aspects),
            labelled_sentiments=_allowed_sentiments(label.sentiments),
            labelled_implicit=0.5 if label.implicit is None else float(label.implicit),
            labelled_weights=weight,
        )

    def _shifted(self, words: Range, length: int) -> Range:
        """The pair head will be given the edges that the tagger finds, which are often a little off."""
        if self.random.random() > SHIFTED_SHARE:
            return words
        first, end = (edge + self.random.randint(-2, 2) for edge in words)
        first, end = max(first, 1), min(end, length - 1)
        return (first, end) if max(first, words[0]) < min(end, words[1]) else words


def _allowed_aspects(allowed: frozenset[str]) -> list[bool]:
    return [aspect in allowed for aspect in ASPECTS]


def _allowed_sentiments(allowed: frozenset[int]) -> list[bool]:
    return [sentiment in allowed for sentiment in range(1, 6)]

"""Labelled reviews, and the split that keeps some of them from ever being trained on."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.results import Span

HELD_OUT_TENTHS = 3


def is_held_out(text: str) -> bool:
    """It goes by the text alone, so no earlier model has trained on a held-out review, nor on a copy of one."""
    return zlib.crc32(text.encode()) % 10 < HELD_OUT_TENTHS


@dataclass(frozen=True, slots=True)
class LabelledReview:
    """Nothing is known of the sentences that are not listed."""

    text: str
    sentences: Sequence[LabelledSentence]

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Self:
        """From the form of the files of labelled data."""

        def opinions(span: list[int]) -> tuple[LabelledOpinion, ...]:
            return tuple(LabelledOpinion.from_json(label) for label in row["labels"] if label["sentence"] == span)

        return cls(row["text"], [LabelledSentence(Span(*span), opinions(span)) for span in row["sentences"]])


def verdicts(sentences: Iterable[LabelledSentence]) -> list[LabelledOpinion]:
    """The labels that judge something."""
    return [opinion for sentence in sentences for opinion in sentence.opinions if not opinion.bare]

"""Passages whose opinions are labelled, in the form that docs/accuracy.md describes."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from ratings.evaluation.files import read_labelled
from ratings.reading.labels import LabelledOpinion, LabelledSentence, overlap
from ratings.reading.results import Span
from ratings.sources.limits import REVIEW_LENGTH


@dataclass(frozen=True, slots=True)
class LabelledPassage:
    text: str
    sentences: tuple[LabelledSentence, ...]
    """In order. Nothing is known of the text outside them."""

    @property
    def spans(self) -> list[Span]:
        return [sentence.span for sentence in self.sentences]


def read_labelled_passages(path: Path) -> list[LabelledPassage]:
    return read_labelled(path, "labelled passage", labelled_passage)


def labelled_passage(row: dict[str, Any]) -> LabelledPassage:
    text = checked_text(row["text"])

    def span(given: Any) -> Span:
        start, end = given
        if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
            raise ValueError(f"{start!r} to {end!r} is no part of its text")
        return Span(start, end)

    said: dict[Span, list[LabelledOpinion]] = {span(given): [] for given in row["sentences"]}
    for label in row["labels"]:
        opinion = LabelledOpinion.from_json({"target": None, "opinion": None, "dish": False, "implicit": False} | label)
        for given in filter(None, (opinion.target, opinion.words)):
            span(given)
        if opinion.sentiment not in range(1, 6):
            raise ValueError(f"{opinion.sentiment!r} is not a sentiment from 1 to 5")
        if not re.fullmatch(r"[\w-]+", opinion.aspect):
            raise ValueError(f"{opinion.aspect!r} is not an aspect's slug")
        said.setdefault(span(label["sentence"]), []).append(opinion)
    if any(overlap(*neighbours) for neighbours in pairwise(sorted(said))):
        raise ValueError("two of its sentences overlap")
    return LabelledPassage(text, tuple(LabelledSentence(span, tuple(said[span])) for span in sorted(said)))


def checked_text(text: Any) -> str:
    if not isinstance(text, str) or len(text) > REVIEW_LENGTH:
        raise ValueError(f'"text" must be text of at most {REVIEW_LENGTH:,} characters')
    return text

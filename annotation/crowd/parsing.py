"""Opinions from outside, as a browser or a file gives them. Each ValueError says what is wrong."""

from collections.abc import Mapping
from typing import Any

from ratings.reading.labels import LabelledOpinion
from ratings.reading.results import Span
from ratings.taxonomy import Taxonomy

MOST_OPINIONS = 50  # in one sentence


def parse_opinion(row: Any, passage: Span, sentence: Span, tree: Taxonomy) -> LabelledOpinion:
    if not isinstance(row, Mapping):
        raise ValueError("an opinion must be an object")
    aspect = row.get("aspect")
    if not isinstance(aspect, str) or not (aspect in tree.nodes or aspect in tree.aliases):
        raise ValueError(f"{str(aspect)[:50]!r} is not an aspect")
    target, words = (
        None if row.get(key) is None else parse_span(row[key], within, f"the {key}")
        for key, within in (("target", passage), ("opinion", sentence))
    )
    dish, implicit = (row.get(key, False) for key in ("dish", "implicit"))
    if not (isinstance(dish, bool) and isinstance(implicit, bool)):
        raise ValueError("dish and implicit must be true or false")
    if dish and not target:
        raise ValueError("an opinion on a dish needs the dish as its target")
    return LabelledOpinion(aspect, parse_sentiment(row.get("sentiment")), target, words, dish, implicit)


def parse_sentiment(value: Any) -> int:
    if type(value) is not int or not 1 <= value <= 5:
        raise ValueError("a sentiment must be a whole number from 1 to 5")
    return value


def parse_span(value: Any, within: Span, what: str) -> Span:
    is_pair = isinstance(value, list) and len(value) == 2 and all(type(edge) is int for edge in value)
    if not (is_pair and within.start <= value[0] < value[1] <= within.end):
        raise ValueError(f"{what} must be a start and an end between {within.start} and {within.end}")
    return Span(*value)

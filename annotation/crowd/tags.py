"""The Eatery paper's form: `<Start: Food_item> Pizza <End> was <Start: Food_item_size> small <End>`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ratings.reading.labels import DISH, LabelledOpinion, overlap
from ratings.reading.results import Span

PAPERS_NAMES = {
    "dish": "Food_item",
    "taste": "Food_item_taste",
    "portion": "Food_item_size",
    "food-price": "Food_item_price",
    "space": "Environment_size",
    "mood": "Environment_type",
}
_SLUGS = {name.lower(): slug for slug, name in PAPERS_NAMES.items()}
_MARK = re.compile(r"<Start: ?([\w-]+)> ?| ?<End>")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class Tag(NamedTuple):
    span: Span
    aspect: str


def tags_of(opinions: Iterable[LabelledOpinion], sentence: Span) -> set[Tag]:
    """As in the paper, an explicit aspect tags what is judged, and an implicit one the words that judge it."""
    tags = set()
    for opinion in opinions:
        target = opinion.target if overlap(opinion.target, sentence) else None
        if target and opinion.dish and opinion.aspect != "drinks":
            tags.add(Tag(target, DISH))
            span = target if opinion.aspect == DISH else opinion.words
        else:
            span = (opinion.words or target) if opinion.implicit else (target or opinion.words)
        if span:
            tags.add(Tag(span, opinion.aspect))
    return tags


def write(text: str, sentence: Span, tags: Iterable[Tag]) -> str:
    """One line. Tags may nest but not cross, so one that would is cut short."""
    pieces: list[str] = []
    ends: list[int] = []
    at = sentence.start

    def copy_to(end: int) -> None:
        nonlocal at
        while ends and ends[-1] <= end:
            pieces.append(f"{_escaped(text[at : ends[-1]])} <End>")
            at = ends.pop()
        pieces.append(_escaped(text[at:end]))
        at = end

    for (start, end), aspect in sorted(tags, key=lambda tag: (tag.span.start, -tag.span.end, tag.aspect)):
        copy_to(max(start, sentence.start))
        pieces.append(f"<Start: {PAPERS_NAMES.get(aspect) or aspect.replace('-', '_').capitalize()}> ")
        ends.append(min(end, ends[-1] if ends else sentence.end))
    copy_to(sentence.end)
    return "".join(pieces)


def read(line: str) -> tuple[str, set[Tag]]:
    """The sentence and its tags. Raises ValueError if they do not pair up."""
    pieces: list[str] = []
    tags = set()
    opened: list[tuple[int, str]] = []
    at = length = 0
    for mark in _MARK.finditer(line):
        pieces.append(_unescaped(line[at : mark.start()]))
        at, length = mark.end(), length + len(pieces[-1])
        if mark[1]:
            opened.append((length, _SLUGS.get(mark[1].lower()) or mark[1].lower().replace("_", "-")))
        elif not opened:
            raise ValueError("an <End> has no <Start>")
        else:
            start, aspect = opened.pop()
            tags.add(Tag(Span(start, length), aspect))
    if opened:
        raise ValueError("a <Start> has no <End>")
    return "".join(pieces) + _unescaped(line[at:]), tags


def _escaped(text: str) -> str:
    """A diner may write "<End>" too, or a character that breaks the line."""
    text = re.sub(r"&(?=#)|<(?=Start:|End>)", lambda found: f"&#{ord(found[0])};", text)
    return _CONTROL.sub(lambda found: f"&#{ord(found[0])};", text)


def _unescaped(text: str) -> str:
    return re.sub(r"&#(\d{1,4});", lambda found: chr(int(found[1])), text)

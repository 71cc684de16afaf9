"""Which words of a text to mark, and how. Offsets count Python characters."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from ratings.scoring.votes import NEGATIVE, POSITIVE

Tone = Literal["good", "mixed", "bad"]


def tone_of(score: float) -> Tone:
    """The side that a sentiment, vote or score falls on."""
    return "good" if score >= POSITIVE else "bad" if score <= NEGATIVE else "mixed"


@dataclass(frozen=True, slots=True)
class Mark:
    """An opinion's words have its tone; a `target` is what they judge; `found` is what was searched for."""

    start: int
    end: int
    kind: Tone | Literal["target", "found"]
    note: str = ""


class Look(NamedTuple):
    tone: str
    note: str
    target: bool
    found: bool


def pieces(text: str, marks: Iterable[Mark]) -> list[tuple[str, Look]]:
    """Cut the whole text into runs that look alike. Where opinions overlap, the narrower one shows."""
    waiting = sorted((mark for mark in marks if 0 <= mark.start < mark.end), key=lambda mark: -mark.start)
    cuts = sorted({0, len(text), *(min(cut, len(text)) for mark in waiting for cut in (mark.start, mark.end))})
    runs = []
    covering: list[Mark] = []
    for start, end in pairwise(cuts):
        covering = [mark for mark in covering if mark.end > start]
        while waiting and waiting[-1].start <= start:
            covering.append(waiting.pop())
        runs.append((text[start:end], look_under(covering)))
    return [("".join(words for words, _ in alike), look) for look, alike in groupby(runs, key=lambda run: run[1])]


def look_under(marks: list[Mark]) -> Look:
    kinds = {mark.kind for mark in marks}
    opinions = (mark for mark in marks if mark.kind not in ("target", "found"))
    shown = min(opinions, key=lambda mark: (mark.end - mark.start, mark.kind, mark.note), default=None)
    return Look(shown.kind if shown else "", shown.note if shown else "", "target" in kinds, "found" in kinds)

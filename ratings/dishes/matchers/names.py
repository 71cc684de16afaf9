"""Reads a dish's name, on a menu or in a review, as words and the other forms that each word may take."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ratings.dishes.words import keywords

MOST_WORDS = 16
LONGEST_OTHER_NAME = 4

# What follows says what the dish comes with: "Grilled Octopus, Potatoes", "mussels in a cream sauce".
_TRIMMINGS = re.compile(r"[,(:]|\s(?:with|w ?/|w|con|in|on|over|topped|served|stuffed with)\b|\.\s", re.I)


@dataclass(frozen=True, slots=True)
class Name:
    """`words[:title]` name the dish itself. A mask has bit i set for `words[i]`."""

    words: tuple[str, ...]
    title: int
    forms: dict[str, int]
    """The words, neighbours run together ("crabcake") and usual names ("mushroom" for "funghi"), with their masks."""
    implied: dict[str, int]
    """The single words of longer usual names: "dumpling", for "har gow"."""
    meanings: tuple[str, ...]
    """Each word, or the last word of its usual name: what its traits are looked up under."""


@cache
def _usual_names() -> dict[tuple[str, ...], tuple[str, ...]]:
    groups = [line.split(",") for line in Path(__file__).with_name("glossary.txt").read_text("utf-8").splitlines()]
    return {keywords(name): keywords(group[0]) for group in groups for name in group}


@cache
def _kinds() -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for line in Path(__file__).with_name("kinds.txt").read_text("utf-8").splitlines():
        kind, members = line.split(":")
        for member in members.split(","):
            words = keywords(member)
            kinds.setdefault("".join(_usual_names().get(words, words)), []).append("".join(keywords(kind)))
    return kinds


def kinds_of(name: Name) -> dict[str, int]:
    """What else a diner may call the dish, with the mask of the words that say so: "pasta", for "penne"."""
    found = {kind: mask for form, mask in name.forms.items() for kind in _kinds().get(form, ())}
    return {kind: mask for kind, mask in found.items() if kind not in name.forms}


@cache
def _first_words() -> frozenset[str]:
    return frozenset(name[0] for name in _usual_names() if name)


def read_name(text: str, most_words: int = MOST_WORDS) -> Name:
    trimmings = _TRIMMINGS.search(text)
    cut = trimmings.start() if trimmings else len(text)
    title = keywords(text[:cut])
    words = (title + keywords(text[cut:]) if trimmings else title)[:most_words]
    forms: dict[str, int] = {}
    implied: dict[str, int] = {}
    meanings = list(words)
    for place, word in enumerate(words):
        forms[word] = forms.get(word, 0) | 1 << place
        if place:
            forms[words[place - 1] + word] = 3 << place - 1
        if word not in _first_words():
            continue
        for end in range(place + 1, min(place + LONGEST_OTHER_NAME, len(words)) + 1):
            if usual := _usual_names().get(words[place:end]):
                mask, joined = (1 << end) - (1 << place), "".join(usual)
                forms[joined] = forms.get(joined, 0) | mask
                implied |= {part: mask for part in usual if part not in words}
                if end == place + 1:
                    meanings[place] = usual[-1]
    return Name(words, min(len(title), len(words)) or len(words), forms, implied, tuple(meanings))

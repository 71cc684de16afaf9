"""Reads a dish's name, on a menu or in a review, as words and the other forms that each word may take."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ratings.dishes.lexicon import LONGEST_TERM, Category, Rank, written_lexicon
from ratings.dishes.words import keywords, singular

GLOSSARY = Path(__file__).with_name("glossary.txt")
MOST_WORDS = 16

# What follows says what the dish comes with: "Grilled Octopus, Potatoes", "mussels in a cream sauce".
_TRIMMINGS = re.compile(r"[,(:]|\s(?:with|w ?/|w|con|in|on|over|topped|served|stuffed with)\b|\.\s", re.I)


class Sense(NamedTuple):
    """What is known of a word or phrase: "har gow" is usually "shrimp dumpling", which is a kind of dumpling."""

    usual: tuple[str, ...]
    category: Category | None = None
    rank: int = 0
    kinds: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Name:
    """`words[:title]` name the dish itself. A mask has bit i set for `words[i]`."""

    words: tuple[str, ...]
    title: int
    forms: dict[str, int]
    """The words, neighbours run together ("crabcake") and usual names ("mushroom" for "funghi"), with their masks."""
    implied: dict[str, int]
    """What else a diner may call it: "pasta" for "penne", "rib" for "galbi"."""
    meanings: tuple[str, ...]
    """Each word, or the last word of its usual name: what its traits are looked up under."""
    sense: Sense
    """That of the title's most telling term: the pizza of a "chicken tikka pizza"."""


_NO_SENSE = Sense(())


def read_name(text: str, most_words: int = MOST_WORDS) -> Name:
    trimmings = _TRIMMINGS.search(text)
    cut = trimmings.start() if trimmings else len(text)
    words = keywords(text[:cut])[:most_words]
    title = len(words)
    if trimmings:
        words = (words + keywords(text[cut:]))[:most_words]
    title = title or len(words)
    forms: dict[str, int] = {}
    implied: dict[str, int] = {}
    meanings, main, senses = list(words), _NO_SENSE, _senses()
    for start in range(len(words)):
        joined = ""
        for end in range(start + 1, min(start + LONGEST_TERM, len(words)) + 1):
            joined += words[end - 1]
            mask = (1 << end) - (1 << start)
            if end - start <= 2:
                forms[joined] = forms.get(joined, 0) | mask
            if sense := senses.get(joined):
                usual = "".join(sense.usual)
                forms[usual] = forms.get(usual, 0) | mask
                implied |= dict.fromkeys(sense.usual + sense.kinds, mask)
                if end - start == 1:
                    meanings[start] = sense.usual[-1]
                if end <= title and sense.category and sense.rank >= main.rank:
                    main = sense
    implied = {form: mask for form, mask in implied.items() if form not in forms}
    return Name(words, title, forms, implied, tuple(meanings), main)


@cache
def _senses() -> dict[str, Sense]:
    """The food lexicon's terms, by their words run together, with the glossary laid over them."""
    lexicon = written_lexicon()
    senses = {}
    for joined, term in lexicon.terms.items():
        usual, category = tuple(map(singular, term.usual)), term.category
        wider = [category.slug, *sorted(category.within)] if category and term.rank > Rank.HINT else []
        senses[singular(joined)] = Sense(usual, category, term.rank, tuple("".join(keywords(slug)) for slug in wider))
    merged: dict[tuple[str, ...], tuple[str, ...]] = {}
    for names in _glossary():
        first = senses.get("".join(names[0]), Sense(names[0]))
        for name in names:
            known = senses.setdefault("".join(name), first)
            merged[known.usual] = merged.get(first.usual, first.usual)
    return {joined: sense._replace(usual=merged.get(sense.usual, sense.usual)) for joined, sense in senses.items()}


def _glossary() -> list[list[tuple[str, ...]]]:
    lines = GLOSSARY.read_text("utf-8").splitlines()
    return [[keywords(name) for name in line.split(",")] for line in lines if not line.startswith("#")]

"""The food lexicon: the categories, the terms that point to them, and other names for one thing.

The TOML tables in data/ are written for this project. `ratings.training.lexicon` builds the rest from open sources.
"""

import csv
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ratings.dishes.spelling import Centroids
from ratings.dishes.words import FILLERS, singular, split_words

DATA = Path(__file__).with_name("data")
TABLES = ("savoury", "sweets", "drinks", "ingredients")
LONGEST_TERM = 4

# In the singular these are other things: a fish fry, a chocolate chip, crisp pork, a green curry.
_PLURAL_ONLY = frozenset({"fries", "chips", "crisps", "greens", "papas", "lays"})

Words = tuple[str, ...]


class Rank(IntEnum):
    """How surely a term settles a name's category: in "spinach and chicken tikka pizza", each outranks the last."""

    HINT = 1
    SIDE = 2
    MAIN = 4
    STYLE = 6
    DISH = 8


@dataclass(frozen=True, slots=True)
class Category:
    slug: str
    name: str
    drink: bool
    ingredient: bool
    side: bool
    """It often comes beside something else: "steak and fries" is a steak."""
    broad: bool
    """Its name alone does not say which dish was had: "pizza", "chicken"."""
    carrier: bool
    """It is never a side: "clams with rice wine soup" is a soup, where "steak with fries" is a steak."""
    within: frozenset[str]


@dataclass(frozen=True, slots=True)
class Term:
    """A food word or phrase, under its usual name."""

    usual: Words
    category: Category | None = None
    rank: Rank = Rank.HINT
    names_category: bool = False
    roles: frozenset[str] = frozenset()
    """The lists in words.toml that hold it."""


class Found(NamedTuple):
    start: int
    end: int
    term: Term


class Lexicon:
    """Terms are kept with their words run together, so that "pot sticker" is "potsticker"."""

    def __init__(self) -> None:
        self.categories: dict[str, Category] = {}
        self.terms: dict[str, Term] = {}
        self.other_names: dict[str, str] = {}
        """From each other name, as the tables write it, to the usual one: "chips" to "Fries"."""
        self.ordinary_words: frozenset[str] = frozenset()
        """Words that are no food, though spelled nearly like one: "bitter", "paste"."""
        self._words: set[str] = set()
        self._joined: set[str] = set()
        self._common_foods: dict[str, None] = {}
        self.spell = lru_cache(maxsize=200_000)(self._spell)

    def add(self, name: str, term: Term, *, common: bool = False) -> None:
        """Only a common food gathers misspellings: a word near a rare one is more often some other word."""
        words = stems(name)
        self.terms["".join(words)] = term
        self._words |= {*words, "".join(words)}
        if len(words) < len(split_words(name)):
            self._joined.add("".join(words))
        if common:
            self._common_foods |= dict.fromkeys((*words, "".join(words)))

    def get(self, name: str) -> Term | None:
        return self.terms.get("".join(stems(name)))

    def knows(self, word: str) -> bool:
        return word in self._words or word in self.ordinary_words

    def find(self, words: Sequence[str], joins: Collection[int] = ()) -> list[Found]:
        """The terms among the words, in order. The longest wins, from the right, where English keeps the head.

        `joins` are the places of words that followed an "and" or a "with". Only a term that is written with such a
        word spans one: "mac and cheese" does, but "steak and fries" is not "steak fries".
        """
        found = []
        end = len(words)
        while end:
            for start in range(max(0, end - LONGEST_TERM), end):
                key = "".join(words[start:end])
                if (term := self.terms.get(key)) and (key in self._joined or not any(start < j < end for j in joins)):
                    found.append(Found(start, end, term))
                    break
            end = start
        return found[::-1]

    @cached_property
    def centroids(self) -> Centroids:
        """The words of the categories' terms, so every one is a food: the check that the paper makes on the web."""
        return Centroids(self._common_foods)

    def _spell(self, word: str) -> str:
        return word if self.knows(word) else self.centroids.nearest(word) or word


def stem(word: str) -> str:
    return word if word in _PLURAL_ONLY else singular(word)


def stems(text: str) -> Words:
    return tuple(stem(word) for word in split_words(text) if word not in FILLERS)


def slug_of(name: str) -> str:
    return "-".join(split_words(name))


@cache
def load_lexicon() -> Lexicon:
    lexicon = written_lexicon()
    with (DATA / "foods.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            category = lexicon.categories.get(row["category"])
            lexicon.add(row["term"], Term(stems(row["term"]), category, Rank[row["rank"].upper()]))
    lexicon.ordinary_words = frozenset((DATA / "ordinary_words.txt").read_text("utf-8").split())
    return lexicon


def written_lexicon() -> Lexicon:
    """The project's own tables alone."""
    lexicon = Lexicon()
    for table in TABLES:
        for name, fields in _read_table(table).items():
            _add_category(lexicon, name, fields, table)
    for role, listed in _read_table("words").items():
        for names in _groups(listed):
            for name in names:
                term = lexicon.get(name) or Term(stems(names[0]))
                lexicon.add(name, replace(term, roles=term.roles | {role}))
            lexicon.other_names |= dict.fromkeys(names[1:], names[0])
    return lexicon


def _add_category(lexicon: Lexicon, name: str, fields: Mapping[str, str], table: str) -> None:
    flags = fields.get("flags", "")
    rank = Rank[fields.get("rank", "dish").upper()]
    category = lexicon.categories[slug_of(name)] = Category(
        slug=slug_of(name),
        name=name,
        drink=table == "drinks",
        ingredient=table == "ingredients",
        side=rank <= Rank.SIDE or "side" in flags,
        broad="broad" in flags,
        carrier="carrier" in flags,
        within=frozenset(slug_of(wider) for [wider] in _groups(fields.get("within", ""))),
    )
    own_names = [name, *(other for [other] in _groups(fields.get("names", "")))]
    groups = [(own_names, rank)]
    for field, its_rank in (("kinds", rank), ("styles", Rank.STYLE), ("hints", Rank.HINT)):
        groups += [(names, its_rank) for names in _groups(fields.get(field, ""))]
    for names, its_rank in groups:
        term = Term(stems(names[0]), category, its_rank, names_category=names is own_names)
        for other in names:
            if (taken := lexicon.get(other)) and taken is not term:
                raise ValueError(f'{table}.toml: "{other}" under {name} is already in the lexicon')
            lexicon.add(other, term, common=True)
        lexicon.other_names |= dict.fromkeys(names[1:], names[0])


def _read_table(table: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{table}.toml").read_text("utf-8"))


def _groups(listed: str) -> Iterator[list[str]]:
    """ "a, b = c" gives ["a"] and ["b", "c"]."""
    return ([name.strip() for name in group.split("=")] for group in listed.split(",") if group.strip())

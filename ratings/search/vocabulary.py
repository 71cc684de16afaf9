"""The phrases that stand for a filter: cities, occasions, dishes, needs, cuisines and prices."""

import json
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

from ratings.dishes.lexicon import load_lexicon, slug_of
from ratings.dishes.words import FILLERS, singular, split_words
from ratings.reading.shipped import SHIPPED_MODEL, TOKENIZER_FILE
from ratings.search.catalogue import Catalogue, remembered
from ratings.search.guide import Guide
from ratings.search.index import Spellings
from ratings.taxonomy import ROOT

LONGEST_PHRASE = 5


class Kind(StrEnum):
    """In order of precedence, where one phrase could mean two things: "ramen" is a dish before it is a cuisine."""

    CITY = "city"
    OCCASION = "occasion"
    PRICE = "price"
    NEAR_ME = "near me"
    DISH = "dish"
    NEED = "need"
    CUISINE = "cuisine"


@dataclass(frozen=True, slots=True)
class Term:
    kind: Kind
    slug: str
    name: str


CHEAP = Term(Kind.PRICE, "cheap", "Cheap")
DEAR = Term(Kind.PRICE, "dear", "Upmarket")
NEAR_ME = Term(Kind.NEAR_ME, "", "Near me")


@cache
def everyday() -> dict[str, Any]:
    return tomllib.loads((files("ratings.search") / "words.toml").read_text(encoding="utf-8"))


@cache
def idle_words() -> frozenset[str]:
    return FILLERS | frozenset(everyday()["idle"].split())


def is_idle(word: str) -> bool:
    return word in idle_words() or singular(word) in idle_words()


@cache
def english_words() -> frozenset[str]:
    """The reader's vocabulary, for its 20,000 common words: "worst" is no slip for "wurst", nor "take" for "tako"."""
    return frozenset(json.loads((SHIPPED_MODEL / TOKENIZER_FILE).read_bytes())["model"]["vocab"])


def is_refusing(word: str) -> bool:
    return word in everyday()["refusing"].split()


def run_together(words: Iterable[str]) -> str:
    """A phrase's key: "hot dogs" and "hotdog" share one, as do "mac & cheese" and "mac n cheese"."""
    return "".join(singular(word) for word in words if word not in FILLERS)


class Phrase(NamedTuple):
    text: str
    term: Term


class Phrases:
    """Phrases by their keys. The first to claim a key keeps it."""

    def __init__(self, phrases: Iterable[tuple[str, Term]]) -> None:
        self.by_key: dict[str, Phrase] = {}
        for text, term in phrases:
            words = split_words(text)
            # "Thai food" and "a ramen restaurant" do not ask for an aspect or a cuisine of those names.
            if len(words) == 1 and is_idle(words[0]) and term.kind in (Kind.NEED, Kind.CUISINE):
                continue
            # Also as it is written, for "losangeles", "la" and a slip in "fries".
            for key in (run_together(words), "".join(words)):
                if key:
                    self.by_key.setdefault(key, Phrase(" ".join(text.split()), term))
        self.spellings = Spellings(self.by_key)


class Vocabulary:
    def __init__(self, guide: Guide) -> None:
        self._tables = (data_phrases(guide.catalogue), edited_phrases(tuple(edited(guide))))

    def exactly(self, key: str) -> Term | None:
        return phrases[0].term if (phrases := self._phrases([key])) else None

    def like(self, key: str) -> list[Phrase]:
        """The closest phrases within a slip or two of the key."""
        return self._phrases(Spellings(k for table in self._tables for k in table.spellings.like(key)).like(key))

    def starting(self, key: str) -> list[Phrase]:
        """Things' own names before other names and everyday words, and then the shortest first."""
        phrases = self._phrases(k for table in self._tables for k in table.spellings.starting(key))
        return sorted(
            phrases,
            key=lambda p: (p.text != p.term.name, p.term.kind is Kind.DISH and p.text != p.term.name, len(p.text)),
        )

    def _phrases(self, keys: Iterable[str]) -> list[Phrase]:
        meanings = ([table.by_key[key] for table in self._tables if key in table.by_key] for key in keys)
        return [min(found, key=lambda phrase: list(Kind).index(phrase.term.kind)) for found in meanings if found]


def edited(guide: Guide) -> Iterator[tuple[str, Term]]:
    """Phrases that follow the admins' edits, and so are listed again for every search."""
    for occasion in guide.occasions.values():
        term = Term(Kind.OCCASION, occasion.slug, occasion.name)
        yield from ((phrase, term) for phrase in (occasion.name, *occasion.other_names))
    for entry, term in (("cheap", CHEAP), ("dear", DEAR), ("near_me", NEAR_ME)):
        yield from ((phrase, term) for phrase in everyday()[entry].split(","))
    needs = {slug: Term(Kind.NEED, slug, label.name) for slug, label in guide.aspects.items() if slug != ROOT}
    yield from ((term.name, term) for term in needs.values())
    for slug, phrases in everyday()["needs"].items():
        if need := needs.get(guide.live(slug) or ""):
            yield from ((phrase, need) for phrase in phrases.split(","))


@lru_cache(maxsize=2)
def edited_phrases(phrases: tuple[tuple[str, Term], ...]) -> Phrases:
    return Phrases(phrases)


@remembered
def data_phrases(catalogue: Catalogue) -> Phrases:
    cities = [Term(Kind.CITY, city.slug, city.name) for city in catalogue.cities.values()]
    dishes = {slug: Term(Kind.DISH, slug, label.name) for slug, label in catalogue.dishes.categories.items()}
    cuisines = [Term(Kind.CUISINE, cuisine.slug, cuisine.name) for cuisine in catalogue.cuisines.values()]
    return Phrases(
        [
            *((city.name, city) for city in cities),
            *((name, city) for city in cities for name in short_names(city.name)),
            *((dish.name, dish) for dish in dishes.values()),
            *other_names(dishes),
            *((cuisine.name, cuisine) for cuisine in cuisines),
            *((part, cuisine) for cuisine in cuisines for part in cuisine.name.replace("&", "/").split("/")),
        ]
    )


def short_names(city: str) -> list[str]:
    """ "Portland" for "Portland, ME", "SF" for "San Francisco", and "NYC"."""
    name = city.partition(",")[0]
    words = split_words(name)
    initials = "".join(word[0] for word in words)
    names = [name, f"{name} city", *everyday()["cities"].get(" ".join(words), "").split(",")]
    return [*names, initials] if len(words) > 1 and (initials == "la" or not is_idle(initials)) else names


def other_names(dishes: Mapping[str, Term]) -> Iterator[tuple[str, Term]]:
    """ "Aubergine" for Eggplant."""
    for other, usual in load_lexicon().other_names.items():
        if dish := dishes.get(slug_of(usual)):
            yield other, dish

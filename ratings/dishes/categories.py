"""A dish's one main category and its ingredient tags, from its name (Eatery, section 4.1).

As in the paper, a name is split into words, and each joins the nearest food word by Jaro similarity. The centroids
are the lexicon's, so a name's category never depends on which other names there are. Where the paper files a name
under every food word in it, we choose the head: "Pizza with cheese" is a pizza, tagged cheese.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ratings.dishes.lexicon import Category, Found, Lexicon, Rank, Term, load_lexicon, stem
from ratings.dishes.menu import LONGEST_NAME
from ratings.dishes.words import FILLERS, normalise

# After these comes what the dish is served with.
SERVED_WITH = frozenset({"with", "w", "con", "in", "on", "over", "served", "topped", "avec", "mit", ",", ";"})
# After these comes another name or another thing. Unlike the above, a term may span them: "mac and cheese".
JOINS = (FILLERS - SERVED_WITH - {"of", "the", "a", "an"}) | {"n"}
ASIDES = frozenset("()[]:/|+–—") | {" - "}

_TOKEN = re.compile(r"[^\W_]+|[,;()\[\]:/|+–—]| - ")
_VINTAGE = re.compile(r"\b(?:19[5-9]\d|20[0-4]\d|nv)\b|['’][012]\d\b")

# A dish that is only served with the first thing named still outranks a vegetable, or (if a carrier) a meat.
_ACCOMPANIMENT = Rank.SIDE + 1
_CARRYING = Rank.MAIN + 1


@dataclass(frozen=True, slots=True)
class Grouping:
    category: Category | None = None
    tags: tuple[str, ...] = ()
    """The slugs of the ingredients that the name holds, beside the main category."""


class _Head(NamedTuple):
    rank: int
    category: Category


class _Clause(NamedTuple):
    words: list[str]
    joins: set[int]
    """The places of the words that follow an "and" or an "alla"."""
    accompanies: bool


def categorise(name: str, section: str = "", description: str = "") -> Grouping:
    """The section speaks where the name holds no kind of dish ("Funghi", under Pizzas), the description last."""
    heads = _heads(name)
    head = _best(heads)
    if section and (head is None or head.rank < Rank.DISH):
        head = _from_section(section, head) or head
    if description and head is None:
        head = _best([found for found in _heads(description)[:2] if found.rank >= Rank.MAIN])
    if head is None:
        return Grouping()
    tags = {found.category.slug for found in heads if found.category.ingredient and found.rank > Rank.HINT}
    return Grouping(head.category, tuple(sorted(tags - {head.category.slug})))


def _from_section(section: str, head: _Head | None) -> _Head | None:
    """ "Soups & Salads" settles nothing, and "Chicken" or "Pizzas" does not overrule "Buffalo Wings"."""
    named = set(_heads(section))
    if len(named) != 1:
        return None
    [heading] = named
    if head is None:
        return heading
    return heading if heading.rank == Rank.DISH and head.rank <= Rank.MAIN else None


def _best(heads: tuple[_Head, ...] | list[_Head]) -> _Head | None:
    """The first of the highest rank or, if the name also holds a kind of that, the kind: "Soup (Tom Yum)"."""
    best = max(heads, key=lambda head: head.rank, default=None)
    for head in heads:
        if best and best.category.slug in head.category.within and head.rank >= min(best.rank, Rank.STYLE):
            best = _Head(best.rank, head.category)
    return best


@lru_cache(maxsize=50_000)
def _heads(name: str) -> tuple[_Head, ...]:
    """Every category that the name points to, the likelier head first among those of one rank."""
    lexicon = load_lexicon()
    text = normalise(name[:LONGEST_NAME])
    heads: list[_Head] = []
    for clause in _clauses(text, lexicon):
        follows = clause.accompanies and bool(heads)
        for phrase, alone in _phrases(clause, lexicon):
            beside = follows or (alone and any(head.rank >= Rank.MAIN for head in heads))
            heads += [_demoted(head) if beside else head for head in _phrase_heads(phrase)]
    if _VINTAGE.search(text):
        heads.append(_Head(_CARRYING, lexicon.categories["wine"]))
    return tuple(heads)


def _demoted(head: _Head) -> _Head:
    return _Head(min(head.rank, _CARRYING if head.category.carrier else _ACCOMPANIMENT), head.category)


def _clauses(text: str, lexicon: Lexicon) -> list[_Clause]:
    clauses = [_Clause([], set(), accompanies=False)]
    for token in _TOKEN.findall(text):
        clause = clauses[-1]
        if token in ASIDES:
            clauses.append(_Clause([], set(), clause.accompanies))
        elif token in SERVED_WITH and token != "con":
            clauses.append(_Clause([], set(), accompanies=True))
        elif token in JOINS or token == "con":
            clause.joins.add(len(clause.words))
        elif token not in FILLERS:
            clause.words.append(lexicon.spell(stem(token)))
    return clauses


def _phrases(clause: _Clause, lexicon: Lexicon) -> list[tuple[list[Found], bool]]:
    """The terms between one "and" and the next, and whether they are one term alone: "steak and *fries*"."""
    phrases: dict[int, list[Found]] = {}
    for found in lexicon.find(clause.words):
        phrases.setdefault(max((join for join in clause.joins if join <= found.start), default=0), []).append(found)
    return [(terms, len(terms) == 1 and terms[0].start == start > 0) for start, terms in phrases.items()]


def _phrase_heads(phrase: list[Found]) -> list[_Head]:
    """From right to left, as the last noun of an English phrase is its head."""
    heads: list[_Head] = []
    flavour_ends = -1
    for start, end, term in reversed(phrase):
        if "condiments" in term.roles:
            flavour_ends = start
        elif end == flavour_ends or (flavour_ends > 0 and term.rank <= Rank.SIDE):
            flavour_ends = start if term.rank <= Rank.SIDE else 0
        elif term.category and not _flavours(term, heads):
            heads.append(_Head(term.rank, term.category))
    return heads


def _flavours(term: Term, later: list[_Head]) -> bool:
    """A drink before a food is its flavour ("tea smoked duck"), and a food before a drink ("cookie shake")."""
    is_drink = bool(term.category and term.category.drink)
    return any(head.rank >= Rank.MAIN and head.category.drink != is_drink for head in later)

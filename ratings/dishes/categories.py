"""A dish's one main category and its ingredient tags, from its name (Eatery, section 4.1).

As in the paper, a name is split into words, and each joins the nearest food word by Jaro similarity. The centroids
are the lexicon's, so a name's category never depends on which other names there are. Where the paper files a name
under every food word in it, we choose the head: "Pizza with cheese" is a pizza, tagged cheese.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ratings.dishes.lexicon import Category, Found, Lexicon, Rank, Term, load_lexicon, stem
from ratings.dishes.menu import LONGEST_NAME
from ratings.dishes.words import FILLERS, normalise

# After these comes what the dish is served with.
_SERVED_WITH = frozenset({"with", "w", "con", "in", "on", "over", "served", "topped", "avec", "mit", ",", ";"})
# No term spans a break, and only some span a join.
_BREAKS = _SERVED_WITH - {"with", "w", "con"} | {*"()[]:/|+–—", " - "}
_JOINS = FILLERS - {"of", "the", "a", "an"}

_TOKEN = re.compile(r"[^\W_]+|[,;()\[\]:/|+–—]| - ")
_LIST = re.compile(r"[&,/+]|\b(?:and|e|y|et)\b", re.I)
# A vintage, and a strength.
_SIGNS = (
    ("wine", re.compile(r"\b(?:19[5-9]\d|20[0-4]\d|nv)\b|['’][012]\d\b")),
    ("beer", re.compile(r"\b[3-9]\.\d+ ?%")),
)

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
    tag: bool = False


class _Clause(NamedTuple):
    words: list[str]
    joins: dict[int, bool]
    """The places of its first word and of those after an "and" or an "alla", and whether a "with" came earlier."""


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
    tags = {found.category.slug for found in heads if found.tag}
    return Grouping(head.category, tuple(sorted(tags - {head.category.slug})))


def _from_section(section: str, head: _Head | None) -> _Head | None:
    """A heading of two things ("Soups & Starters") settles nothing, and "Pizzas" does not overrule "Buffalo Wings"."""
    heading = None if _LIST.search(section) else _best(_heads(section))
    if head is None or heading is None:
        return heading
    return heading if heading.rank == Rank.DISH and head.rank <= Rank.MAIN else None


def _best(heads: Sequence[_Head]) -> _Head | None:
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
    clauses = _clauses(text)
    heads = _clause_heads(clauses, lexicon)
    # A word taken for a misspelling may be a word that we lack, so it never overrules a dish that is spelled right.
    if not any(head.rank == Rank.DISH for head in heads):
        spelled = [clause._replace(words=[lexicon.spell(word) for word in clause.words]) for clause in clauses]
        heads = heads if spelled == clauses else _clause_heads(spelled, lexicon)
    if signed := next((lexicon.categories[slug] for slug, sign in _SIGNS if sign.search(text)), None):
        # Wine and beer lists put the maker first, and makers are called anything: "Duck Pond, Merlot 2014".
        drinks = [head for head in heads if head.category.drink and head.rank > Rank.HINT]
        drinks = [head for head in drinks if signed.slug in (head.category.slug, *head.category.within)] or drinks
        return tuple([head._replace(rank=Rank.DISH) for head in drinks] or [*heads, _Head(_CARRYING, signed)])
    return tuple(heads)


def _clause_heads(clauses: list[_Clause], lexicon: Lexicon) -> list[_Head]:
    heads: list[_Head] = []
    for clause in clauses:
        for start, phrase in _phrases(clause, lexicon).items():
            found = _phrase_heads(phrase)
            if not found:
                continue
            # One word after "and" may be a side ("steak and fries"); more may end one long name ("... and bean soup").
            alone = len(found) == 1 and phrase[0].start == start and phrase[0].term.category == found[0].category
            beside = start and alone and found[0].category.side and any(head.rank >= Rank.MAIN for head in heads)
            if heads and (clause.joins[start] or beside):
                heads += map(_demoted, found)
            elif start and not alone and found[0].rank == Rank.DISH and _is_whole(found[0].category):
                heads[:0] = found
            else:
                heads += found
    return heads


def _is_whole(category: Category) -> bool:
    """ "Pasta and bean soup", "cookies and cream shake"."""
    return category.carrier or category.drink


def _demoted(head: _Head) -> _Head:
    if head.rank <= Rank.SIDE:
        return head._replace(rank=Rank.HINT)
    return head._replace(rank=min(head.rank, _CARRYING if head.category.carrier else _ACCOMPANIMENT))


def _clauses(text: str) -> list[_Clause]:
    clauses = [_Clause([], {0: False})]
    accompanies = False
    for token in _TOKEN.findall(text):
        accompanies |= token in _SERVED_WITH
        if token in _BREAKS:
            clauses.append(_Clause([], {0: accompanies}))
        elif token in _JOINS:
            clauses[-1].joins[len(clauses[-1].words)] = accompanies
        elif token not in FILLERS:
            clauses[-1].words.append(stem(token))
    return clauses


def _phrases(clause: _Clause, lexicon: Lexicon) -> dict[int, list[Found]]:
    """The terms from each join to the next."""
    phrases: dict[int, list[Found]] = {}
    for found in lexicon.find(clause.words, clause.joins):
        phrases.setdefault(max(join for join in clause.joins if join <= found.start), []).append(found)
    return phrases


def _phrase_heads(phrase: list[Found]) -> list[_Head]:
    """From right to left, as the last noun of an English phrase is its head."""
    heads: list[_Head] = []
    flavour_ends = -1
    for start, end, term in reversed(phrase):
        if "condiments" in term.roles:
            flavour_ends = start
        elif end == flavour_ends:
            flavour_ends = start if term.rank == Rank.SIDE else -1
        elif term.category and not _flavours(term, heads):
            heads.append(_Head(term.rank, term.category, term.category.ingredient and term.rank > Rank.HINT))
    # A steak is a cut of whatever is named before it: "tuna steak".
    if len(heads) > 1 and heads[0].category.slug == "steak" and heads[1].rank == Rank.MAIN:
        heads[:2] = heads[1], heads[0]
    return heads


def _flavours(term: Term, later: list[_Head]) -> bool:
    """A drink before a food is its flavour ("tea smoked duck"), and a food before a drink ("cookie shake")."""
    is_drink = bool(term.category and term.category.drink)
    return any(head.rank >= Rank.MAIN and head.category.drink != is_drink for head in later)

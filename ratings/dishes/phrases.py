"""What diners call a dish, cut down to the words that say which dish it is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain

from ratings.dishes.categories import categorise
from ratings.dishes.lexicon import Category, Rank, Term, Words, load_lexicon, stems
from ratings.dishes.menu import LONGEST_NAME
from ratings.dishes.spelling import partition

# A longer mention is a description, or a slip of the reader's.
MOST_WORDS = 7

_SERVED_WITH = re.compile(r"\s(?:with|w/|w|in|on|over)\b|[(,]", re.I)

Form = frozenset[str]


@dataclass(frozen=True, slots=True)
class Phrase:
    form: Form
    """Equal for names that differ in typos, plurals, word order, praise, or by other names for one thing."""
    foods: Form
    """Those of its words that are foods, and not ways of cooking or other descriptions."""
    title: Form
    """Its form without what it is served with."""
    category: Category | None
    bare: bool
    """It names its category and no more: "the ramen"."""
    orderable: bool
    """It is not "food", "the sauce" or "mushrooms"."""
    padding: int
    """How many of the words as written are misspelt or add nothing."""


def local_spellings(names: Iterable[str], mentions: Iterable[str]) -> dict[str, str]:
    """Each word's usual spelling at one restaurant: the lexicon's, else the menu's, else the diners' commonest."""
    lexicon = load_lexicon()
    listed = {word for name in names for word in _words(name)}
    uses = Counter(word for text, times in Counter(mentions).items() for word in _words(text) * times)
    spelled = {word: lexicon.spell(word) for word in chain(listed, uses)}
    likeliest = sorted(set(spelled.values()), key=lambda word: (word not in listed, -uses[word], word))
    joined = partition(likeliest, lambda word: word in listed or lexicon.knows(word))
    return {word: joined[spelling] for word, spelling in spelled.items()}


def read_phrase(text: str, spellings: Mapping[str, str]) -> Phrase:
    written = _words(text)
    words = [spellings.get(word, word) for word in written]
    every = _terms(words)
    terms = _telling(every)
    trimmings = _SERVED_WITH.search(text)
    title = _telling(_terms(words[: len(_words(text[: trimmings.start()]))])) if trimmings else terms
    category = categorise(text).category
    is_part = bool(title) and bool(title[-1].roles & {"parts", "condiments"})
    if is_part and category and (category.ingredient or len(title) == 1):
        category = None
    return Phrase(
        form=_form(terms),
        foods=_form(term for term in terms if term.category or term.roles & {"trimmings", "condiments"}),
        title=_form(title),
        category=category,
        bare=bool(terms) and all(term.names_category and term.category == category for term in terms),
        orderable=len(words) <= MOST_WORDS and not is_part and _names_a_dish(title),
        padding=sum(map(_is_padding, every)) + sum(old != new for old, new in zip(written, words, strict=True)),
    )


def _words(text: str) -> Words:
    return stems(text[:LONGEST_NAME])


def _form(terms: Iterable[Term]) -> Form:
    return frozenset(word for term in terms for word in term.usual)


def _terms(words: list[str]) -> list[Term]:
    """A word that the lexicon lacks stands for itself."""
    terms = [Term((word,)) for word in words]
    for start, end, term in reversed(load_lexicon().find(words)):
        terms[start:end] = [term]
    return terms


def _is_padding(term: Term) -> bool:
    return "praise" in term.roles or "".join(term.usual).isdigit()


def _telling(terms: list[Term]) -> list[Term]:
    """Without praise, or a category that another word implies: "the famous margherita pizza" is "margherita"."""
    implied: set[str] = set()
    for term in terms:
        if term.category and term.rank >= Rank.MAIN and "trimmings" not in term.roles:
            implied |= term.category.within | (set() if term.names_category else {term.category.slug})
    return [
        term
        for term in terms
        if not _is_padding(term) and not (term.names_category and term.category and term.category.slug in implied)
    ]


def _names_a_dish(terms: list[Term]) -> bool:
    specific = [term for term in terms if "vague" not in term.roles]
    if len(specific) != 1:
        return bool(specific)
    [term] = specific
    if term.roles & {"trimmings", "parts", "condiments", "cooking"}:
        return False
    category = term.category
    if category is None:
        return len("".join(term.usual)) > 2
    if term.names_category:
        return not category.broad or (term.rank >= Rank.STYLE and not category.drink)
    return not (category.ingredient and term.rank == Rank.HINT and category.broad)

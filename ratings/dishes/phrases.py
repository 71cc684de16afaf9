"""What diners call a dish, cut down to the words that say which dish it is."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ratings.dishes.categories import categorise
from ratings.dishes.lexicon import Category, Rank, Term, Words, load_lexicon, stems
from ratings.dishes.menu import LONGEST_NAME
from ratings.dishes.spelling import partition

# A longer mention is a description, or a slip of the reader's.
MOST_WORDS = 7
MOST_CHARACTERS = 80

_SERVED_WITH = re.compile(r"\s(?:with|w/|w|in|on|over)\b|[(,]", re.I)

_EDGES = re.compile(r"^\W+|[^\w)]+$")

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
    terms = title = _telling(every)
    if served_with := _SERVED_WITH.search(text):
        cut = len(_words(text[: served_with.start()]))
        title = _telling(_terms(words[:cut]))
        # "Tacos with carnitas" is a dish of its own, and "tacos on Tuesdays" is not.
        terms = terms if any(map(_is_food, _terms(words[cut:]))) else title
    is_part = bool(title) and bool(title[-1].roles & {"parts", "condiments"})
    orderable = len(words) <= MOST_WORDS and len(text) <= MOST_CHARACTERS and not is_part and _names_a_dish(title)
    category = categorise(text).category
    if category and not orderable and _is_mere_ingredient(title, category, is_part=is_part):
        category = None
    return Phrase(
        form=_form(terms),
        foods=_form(filter(_is_food, terms)),
        title=_form(title),
        category=category,
        bare=bool(terms) and all(term.names_category and term.category == category for term in terms),
        orderable=orderable,
        padding=sum(map(_is_padding, every)) + sum(old != new for old, new in zip(written, words, strict=True)),
    )


def trimmed(text: str) -> str:
    """In lower case, without the articles, counts, compliments and emoji at its edges: "2 amazing Tacos and"."""
    words = _EDGES.sub("", text.lower()).split()
    while len(words) > 1 and _adds_nothing(words[0], words[1:], text):
        del words[0]
    while len(words) > 1 and not stems(words[-1]):
        del words[-1]
    return " ".join(words)


def _adds_nothing(word: str, rest: list[str], whole: str) -> bool:
    """ "Al" in "al pastor" and "little" in "little gem" are part of the name."""
    if not stems(word):
        return word in ("the", "a", "an", "of", "and", "&", "with", "their", "some", "or")
    return read_phrase(" ".join(rest), {}).form == read_phrase(whole, {}).form and _is_padding(
        _terms([*stems(word)])[0]
    )


@lru_cache(maxsize=20_000)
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


def _is_food(term: Term) -> bool:
    return bool(term.category or term.roles & {"trimmings", "condiments"})


def _is_mere_ingredient(title: list[Term], category: Category, *, is_part: bool) -> bool:
    """ "Mushrooms" and "pork broth" speak of some other dish. "Chicken" and "pizza crust" speak of their own kind."""
    if is_part:
        return category.ingredient or len(title) == 1
    if all("trimmings" in term.roles for term in title):
        return True
    return all(term.rank <= Rank.SIDE for term in title) and (category.ingredient or not category.broad)


def _is_padding(term: Term) -> bool:
    return "praise" in term.roles or "".join(term.usual).isdigit()


def _telling(terms: list[Term]) -> list[Term]:
    """Without praise, or a category that another word implies: "the famous margherita pizza" is "margherita"."""
    implied: set[str] = set()
    for term in terms:
        if term.category and term.rank > Rank.HINT and "trimmings" not in term.roles:
            implied |= term.category.within | (set() if term.names_category else {term.category.slug})
            implied |= {"bowl"} if term.rank == Rank.DISH else set()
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

"""Folds a menu's sizes, numbering and duplicates into dishes. The items themselves are never altered."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ratings.dishes.inputs import Item
from ratings.dishes.lexicon import Rank, load_lexicon, stems
from ratings.dishes.words import keywords, split_words

# No dish's name is longer; the rest of such a line is a description in the wrong column.
LONGEST_NAME = 200

_SIZE = r"(?:(?:extra|x)[ -]?)?(?:small|large)|medium|regular|sm|med|lg|lrg|reg|x?xl"
_VESSEL = r"half|1/2|½|full|whole|cup|bowl|glass|bottle|carafe|pitcher|pint|quart|slice|single|double|mini|personal"
_MEAL = r"(?:lunch|dinner|brunch)(?: (?:special|entr[eé]e?|appetizer))?|[aà] la carte"
_AMOUNT = r"""\d+(?:[./]\d+)?[ -]?(?:(?:pcs?|pieces?|ct|oz|ounces?|ml|cl|lbs?|g|inch(?:es)?|cm)\b\.?|["”″]|'')"""
_PORTION = rf"(?:{_SIZE}|{_VESSEL}|{_MEAL}|{_AMOUNT}|[sml]|(?:half )?dozen)(?: (?:size|order|portion))?"

_NUMBERING = re.compile(
    r"^(?:(?:#|no\.? ?)\d{1,3}[a-z]?\b[.):]?|[a-z]{0,2}\d{1,3}[a-z]?(?:[.):](?!\d)| [-–]))\s*", re.I
)
_BARE_NUMBERING = re.compile(r"^[a-z]{0,2}\d{1,3}[a-z]? (?=\D)", re.I)
_DECORATION = re.compile(r"[ .…]*[$£€₹] ?\d[\d.,]*$|[*†®™\ufeff]+|\((?:v|vg|ve|gf|df|new)\)", re.I)
# Set apart by brackets or punctuation, or given with a unit, a size cannot be part of the name.
_MARKED_SIZES = [
    re.compile(rf" ?[(\[] ?({_PORTION}|\d{{1,2}}) ?[)\]]", re.I),
    re.compile(rf"(?: [-–—/|] ?|[,:] ?)({_PORTION})$", re.I),
    re.compile(rf" ({_AMOUNT})$", re.I),
    re.compile(rf"^({_AMOUNT}) (?:of )?", re.I),
]
# These may be ("Half Moon Oysters", "Ploughman's Lunch"), so the rest of the menu decides.
_TRAILING_MEAL = re.compile(rf" ({_MEAL})$", re.I)
_BARE_SIZES = [
    _TRAILING_MEAL,
    re.compile(rf"^((?:{_SIZE}|half|1/2|½|full|whole)(?: (?:size|order))?|(?:{_VESSEL})(?= of )) (?:of )?", re.I),
    re.compile(rf" ({_SIZE}|half|full|whole|breakfast)$", re.I),
]
# "#1 Combo" and "#2 Combo" have nothing but their numbers to tell them apart.
_NAMELESS = frozenset({"bento", "box", "combination", "combo", "dinner", "lunch", "meal", "plate", "set", "special"})
_HABIT = 3  # This many names written one way are the menu's habit, and no accident of one dish's name.


@dataclass(frozen=True, slots=True)
class Serving:
    """One menu line of a dish. `size` is as the menu writes it ("Small", "6 pcs", "Lunch"), or empty."""

    item: int
    size: str
    price: float | None


@dataclass(frozen=True, slots=True)
class MenuDish:
    """A dish under its clean name, with each line of the menu that offers it, in the menu's order."""

    key: str
    name: str
    description: str
    section: str
    servings: tuple[Serving, ...]

    @property
    def item(self) -> int:
        """The index that matchers answer with: the first of several sizes."""
        return self.servings[0].item

    @property
    def prices(self) -> list[float]:
        return sorted({serving.price for serving in self.servings if serving.price is not None})


@dataclass(frozen=True, slots=True)
class _Name:
    text: str
    sizes: tuple[str, ...] = ()

    def without(self, size: re.Pattern[str]) -> "_Name":
        found = size.search(self.text)
        rest = f"{self.text[: found.start()]}{self.text[found.end() :]}".strip(" ,-–") if found else ""
        return _Name(rest, (*self.sizes, found[1])) if found and keywords(rest) else self


@lru_cache(maxsize=20_000)
def dish_key(name: str) -> str:
    """Equal for names that differ only in case, accents, plurals, punctuation or filler words."""
    words = split_words(name)
    # "Combo A" and "Combo D" end in what would elsewhere be a filler.
    label = [word for word in words[-1:] if not keywords(word)]
    return " ".join([*keywords(name), *label]) or name.strip()


def fold_menu(menu: Sequence[Item]) -> list[MenuDish]:
    """The menu's dishes, in order of first appearance. Every item is a serving of exactly one."""
    return list(_fold(tuple(menu)))


@lru_cache(maxsize=2)  # The pipeline folds a menu, and then so does its matcher.
def _fold(menu: tuple[Item, ...]) -> list[MenuDish]:
    names = _clean_names([item.name for item in menu])
    for indexes in _by_key(names).values():
        if len({menu[index].section for index in indexes}) > 1:
            _tell_apart(names, {index: _kind_of_dish(menu[index].section) for index in indexes})
    return [
        MenuDish(
            key=key,
            name=display_name(names[indexes[0]].text),
            description=next((menu[i].description for i in indexes if menu[i].description), ""),
            section=next((menu[i].section for i in indexes if menu[i].section), ""),
            servings=tuple(Serving(i, ", ".join(names[i].sizes), menu[i].price) for i in indexes),
        )
        for key, indexes in _by_key(names).items()
    ]


def first_sizes(menu: Sequence[Item]) -> dict[int, int]:
    """For each item's index, the index that matchers answer with for its dish."""
    return {serving.item: dish.item for dish in fold_menu(menu) for serving in dish.servings}


def _clean_names(written: list[str]) -> list[_Name]:
    texts = [" ".join(_DECORATION.sub("", name[:LONGEST_NAME]).split()) or name.strip() for name in written]
    names = [_Name(text) for text in _without_numbering(texts)]
    for size in _MARKED_SIZES:
        names = [name.without(size) for name in names]
    for size in _BARE_SIZES:
        names = _without_bare_size(names, size)
    return names


def _without_numbering(texts: list[str]) -> list[str]:
    """A number with no mark after it ("3 Cheese Bread") is numbering only where most of the menu has one."""
    bare = sum(bool(_BARE_NUMBERING.match(text)) for text in texts)
    habitual = bare >= _HABIT and 2 * bare > len(texts)
    shorter = (_NUMBERING.sub("", _BARE_NUMBERING.sub("", text) if habitual else text) for text in texts)
    return [
        text if short is text or _NAMELESS.issuperset(keywords(short)) else short
        for text, short in zip(texts, shorter, strict=True)
    ]


def _without_bare_size(names: list[_Name], size: re.Pattern[str]) -> list[_Name]:
    """Take the size off the names that the menu also offers in another size."""
    shorter = [name.without(size) for name in names]
    changed = [short for name, short in zip(names, shorter, strict=True) if short is not name]
    if not changed or (size is _TRAILING_MEAL and len(changed) >= _HABIT):
        return shorter
    spellings = {(dish_key(short.text), name.text.lower()) for name, short in zip(names, shorter, strict=True)}
    offered = Counter(key for key, _ in spellings)
    return [short if offered[dish_key(short.text)] > 1 else name for name, short in zip(names, shorter, strict=True)]


def _by_key(names: list[_Name]) -> dict[str, list[int]]:
    lines: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        lines.setdefault(dish_key(name.text), []).append(index)
    return lines


def _tell_apart(names: list[_Name], kinds: dict[int, str]) -> None:
    """A "Chicken" under Tacos and another under Burritos are two dishes; a Pad Thai under Lunch and Noodles is one."""
    if len(set(kinds.values()) - {""}) > 1:
        for index, kind in kinds.items():
            if kind and not _kind_of_dish(names[index].text):
                names[index] = _Name(f"{display_name(names[index].text)} {kind}", names[index].sizes)


def _kind_of_dish(text: str) -> str:
    terms = [found.term for found in load_lexicon().find(stems(text[:LONGEST_NAME]))]
    return next((term.category.name for term in reversed(terms) if term.category and term.rank == Rank.DISH), "")


def display_name(name: str) -> str:
    """Names in one case are capitalised word by word; a lone short word in capitals ("BLT") is an abbreviation."""
    if not (name.islower() or (name.isupper() and len(name) > 4)):
        return name
    words = name.lower().split()
    return " ".join(
        word.upper() if word in ("bbq", "blt", "ipa") else word.capitalize() if keywords(word) or not place else word
        for place, word in enumerate(words)
    )

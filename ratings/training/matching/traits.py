"""Counts how menus and diners use each word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import log1p

import numpy as np

from ratings.dishes.lexicon import Rank, Term, written_lexicon
from ratings.dishes.matchers.names import Name, read_name
from ratings.dishes.matchers.traits import EMPTY, UNKNOWN, Traits
from ratings.dishes.matchers.trees import Arrays

FEWEST_RESTAURANTS = 3  # So that no word is known only from the menu that the ranker is learning on.
PRIOR = 3  # Imaginary restaurants that use a word as an unknown word is taken to be used.

ALSO_EMPTY = frozenset({"app", "fresh", "meal", "plain", "seasonal", "six", "thing", "version"})


def count_traits(menus: Mapping[str, Iterable[str]], mentions: Mapping[str, Iterable[str]]) -> Arrays:
    """`words` and their `traits`, from each restaurant's item names and mentions. A restaurant counts a word once."""
    restaurants, printed, said = Counter[str](), Counter[str](), Counter[str]()
    heads, alone = defaultdict[str, float](float), defaultdict[str, float](float)
    for restaurant in sorted(menus.keys() | mentions.keys()):
        names, phrases = _read(menus.get(restaurant, ())), _read(mentions.get(restaurant, ()))
        restaurants.update(_words(names + phrases))
        printed.update(_words(names))
        said.update(_words(phrases))
        uses = Counter(word for phrase in phrases for word in phrase.meanings)
        for word, count in Counter(phrase.meanings[phrase.title - 1] for phrase in phrases).items():
            heads[word] += count / uses[word]
        for word, count in Counter(phrase.meanings[0] for phrase in phrases if len(phrase.words) == 1).items():
            alone[word] += count / uses[word]
    lexicon = written_lexicon()
    words = sorted(word for word, count in restaurants.items() if count >= FEWEST_RESTAURANTS or lexicon.get(word))
    most = log1p(max(restaurants.values(), default=1))
    balance = said.total() / max(1, printed.total())
    traits = []
    for word in words:
        common = log1p(restaurants[word]) / most
        term = lexicon.get(word) or Term((word,))
        on_menus = balance * printed[word]
        traits.append(
            Traits(
                weight=EMPTY if word in ALSO_EMPTY or "praise" in term.roles else 1 - 0.5 * common,
                common=common,
                head=(heads[word] + PRIOR * UNKNOWN.head) / (said[word] + PRIOR),
                alone=(alone[word] + PRIOR * UNKNOWN.alone) / (said[word] + PRIOR),
                printed=(on_menus + PRIOR * UNKNOWN.printed) / (on_menus + said[word] + PRIOR),
                main=term.rank == Rank.MAIN or word in ("vegan", "vegetable", "veggie", "meat"),
                dish=term.rank >= Rank.STYLE,
            )
        )
    return {"words": np.array(words, dtype=str), "traits": np.array(traits, dtype=np.float16)}


def _read(texts: Iterable[str]) -> list[Name]:
    return [name for name in map(read_name, texts) if name.words]


def _words(names: list[Name]) -> set[str]:
    return {word for name in names for word in name.meanings}

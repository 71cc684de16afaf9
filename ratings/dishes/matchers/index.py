"""A menu prepared for the ranker: from each form of a word to the dishes that have it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ratings.dishes.inputs import Item
from ratings.dishes.matchers.names import Name, read_name
from ratings.dishes.matchers.traits import Lore, Traits
from ratings.dishes.menu import fold_menu

LONGEST_DESCRIPTION = 400
DESCRIPTION_WORDS = 40
SHORTEST_MISSPELT = 4
LEAST_LIKENESS = 70  # percent; one wrong letter in four is 75
MOST_REMEMBERED = 5_000  # words a menu

# What a word counts for where it is not in the dish's name as written.
RENAMED = 0.95
IMPLIED = 0.75
DESCRIBED = 0.6
FAINT = 0.26  # Under this, a near spelling is another word: "beef" is no slip for "beet".

# For each dish, by its place in `entries`: how strongly it has a word, and the mask of the name's words that do.
Postings = dict[int, tuple[float, int]]


@dataclass(frozen=True, slots=True)
class Entry:
    item: int
    name: Name
    traits: tuple[Traits, ...]
    lead: tuple[str, ...]
    """The words of the description up to its first comma, which often say what the dish is."""


class Hit(NamedTuple):
    """How one dish accounts for a mention's words."""

    strengths: list[float]
    """For each word of the mention: 1 if it is in the name, less for a near spelling, 0 if it is absent."""
    name_mask: int
    """The words of the dish's name that the mention has."""
    described_mask: int
    """The words of the mention that the description has."""


class Word(NamedTuple):
    """Where one word of a mention, in any of its forms, is on the menu."""

    named: Postings
    described: Set[int]
    strengths: dict[int, float]
    """The better of the two, for each dish."""


class MenuIndex:
    def __init__(self, menu: Sequence[Item], lore: Lore) -> None:
        self.lore = lore
        self.entries: list[Entry] = []
        self._named: defaultdict[str, Postings] = defaultdict(dict)
        self._described: defaultdict[str, list[int]] = defaultdict(list)
        for dish in fold_menu(menu):
            name, place = read_name(dish.name), len(self.entries)
            if not name.words:
                continue
            about = read_name(f"{dish.section} {dish.description}"[:LONGEST_DESCRIPTION], DESCRIPTION_WORDS)
            traits = tuple(map(lore.traits, name.meanings))
            self.entries.append(Entry(dish.item, name, traits, about.meanings[: about.title]))
            for form, mask in name.forms.items():
                self._named[form][place] = 1.0 if form in name.words else RENAMED, mask
            for form, mask in name.implied.items():
                self._named[form][place] = IMPLIED, mask
            for form in about.forms:
                self._described[form].append(place)
        spellings = {word for entry in self.entries for word in (*entry.name.words, *entry.name.meanings)}
        self._spellings = sorted(word for word in spellings if len(word) >= SHORTEST_MISSPELT - 1)
        self._word = lru_cache(MOST_REMEMBERED)(self._look_up)
        self.name_cover = lru_cache(4 * MOST_REMEMBERED)(self._name_cover)

    def dishes_named(self, word: str) -> int:
        return len(self._named.get(word, ()))

    def search(self, mention: Name) -> "Search":
        known = [(form, mask) for form, mask in mention.forms.items() if form in self._named or form in self._described]
        return Search(
            self,
            [
                self._word(word, tuple([form for form, mask in known if mask >> place & 1]))
                for place, word in enumerate(mention.words)
            ],
        )

    def _look_up(self, word: str, forms: tuple[str, ...]) -> Word:
        named: Postings = {}
        readings = [(form, 1.0 if form == word else RENAMED) for form in forms]
        for form, likeness in readings + self._near_spellings(word):
            for dish, (strength, mask) in self._named.get(form, {}).items():
                strength *= likeness
                strongest, known = named.get(dish, (0.0, 0))
                # A near spelling adds nothing to a name that has the word itself: "beef" in "Beef and Beets".
                if likeness >= RENAMED or strength > strongest:
                    named[dish] = max(strength, strongest), mask | known
        described = {dish for form in forms for dish in self._described.get(form, ())}
        strengths = dict.fromkeys(sorted(described), DESCRIBED)
        strengths |= {dish: hit[0] for dish, hit in named.items() if hit[0] > DESCRIBED or dish not in described}
        return Word(named, described, strengths)

    def _near_spellings(self, word: str) -> list[tuple[str, float]]:
        if len(word) < SHORTEST_MISSPELT:
            return []
        found = process.extract(word, self._spellings, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=3)
        near = [(other, (score / 100) ** 2 * self.lore.chance_of_slip(word, other)) for other, score, _ in found]
        return [(other, likeness) for other, likeness in near if other != word and likeness > FAINT]

    def _name_cover(self, dish: int, mask: int) -> float:
        weights = [word.weight for word in self.entries[dish].traits]
        return sum([weight for place, weight in enumerate(weights) if mask >> place & 1]) / sum(weights)


@dataclass(frozen=True, slots=True)
class Search:
    """A mention's words, looked up on one menu."""

    index: MenuIndex
    words: list[Word]

    def covers(self, shares: list[float]) -> dict[int, float]:
        """For each dish that has any of the words, how much of the mention it accounts for."""
        covers: dict[int, float] = {}
        for word, share in zip(self.words, shares, strict=True):
            covers |= {dish: covers.get(dish, 0.0) + share * strength for dish, strength in word.strengths.items()}
        return covers

    def name_covers(self, dishes: Iterable[int]) -> dict[int, float]:
        """For each of these dishes, how much of its name the mention has."""
        masks = dict.fromkeys(dishes, 0)
        for word in self.words:
            for dish in masks.keys() & word.named.keys():
                masks[dish] |= word.named[dish][1]
        return {dish: self.index.name_cover(dish, mask) for dish, mask in masks.items()}

    def hit(self, dish: int) -> Hit:
        strengths, name_mask, described_mask = [], 0, 0
        for place, word in enumerate(self.words):
            strength, mask = word.named.get(dish, (0.0, 0))
            strengths.append(strength)
            name_mask |= mask
            described_mask |= (dish in word.described) << place
        return Hit(strengths, name_mask, described_mask)

"""A menu prepared for the ranker: from each form of a word to the dishes that have it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from ratings.dishes.inputs import Item
from ratings.dishes.matchers.names import Name, kinds_of, read_name
from ratings.dishes.matchers.traits import Lore, Traits
from ratings.dishes.menu import fold_menu

LONGEST_DESCRIPTION = 400
DESCRIPTION_WORDS = 40
SHORTEST_MISSPELT = 4
LEAST_LIKENESS = 72  # percent; one wrong letter in four is 75
IMPLIED = 0.8
OF_A_KIND = 0.7


@dataclass(frozen=True, slots=True)
class Entry:
    item: int
    name: Name
    traits: tuple[Traits, ...]
    weight: float
    described: bool


@dataclass(slots=True)
class Hit:
    """How one dish accounts for a mention's words."""

    strengths: list[float]
    """For each word of the mention: 1 if it is in the name, less for a near spelling, 0 if it is absent."""
    name_mask: int = 0
    """The words of the dish's name that the mention has."""
    described_mask: int = 0
    """The words of the mention that the description has."""


class MenuIndex:
    def __init__(self, menu: Sequence[Item], lore: Lore) -> None:
        self.lore = lore
        self.entries: list[Entry] = []
        self._named: dict[str, list[tuple[int, int, float]]] = {}
        self._described: dict[str, list[int]] = {}
        for place, dish in enumerate(fold_menu(menu)):
            name = read_name(dish.name)
            traits = tuple(map(lore.traits, name.meanings))
            self.entries.append(Entry(dish.item, name, traits, sum(t.weight for t in traits), bool(dish.description)))
            for form, mask in name.forms.items():
                self._named.setdefault(form, []).append((place, mask, 1.0))
            for form, mask in name.implied.items():
                self._named.setdefault(form, []).append((place, mask, IMPLIED))
            for form, mask in kinds_of(name).items():
                self._named.setdefault(form, []).append((place, mask, OF_A_KIND))
            if dish.description or dish.section:
                about = f"{dish.section} {dish.description[:LONGEST_DESCRIPTION]}"
                for form in read_name(about, DESCRIPTION_WORDS).forms:
                    self._described.setdefault(form, []).append(place)
        spellings = {word for entry in self.entries for word in (*entry.name.words, *entry.name.meanings)}
        self._spellings = sorted(word for word in spellings if len(word) >= SHORTEST_MISSPELT - 1)
        self._near: dict[str, list[tuple[str, float]]] = {}

    def dishes_named(self, word: str) -> int:
        return len(self._named.get(word, ()))

    def hits(self, mention: Name) -> dict[int, Hit]:
        """Every entry that shares a word with the mention, by its place in `entries`."""
        size = len(mention.words)
        hits: dict[int, Hit] = {}
        for form, places, likeness in self._readings(mention):
            for dish, name_mask, strength in self._named.get(form, ()):
                hit = hits.get(dish) or hits.setdefault(dish, Hit([0.0] * size))
                strength *= likeness
                for place in places:
                    if strength >= hit.strengths[place]:
                        hit.strengths[place] = strength
                        hit.name_mask |= name_mask
        for form, mask in mention.forms.items():
            for dish in self._described.get(form, ()):
                (hits.get(dish) or hits.setdefault(dish, Hit([0.0] * size))).described_mask |= mask
        return hits

    def _readings(self, mention: Name) -> list[tuple[str, list[int], float]]:
        """The forms to look up, surest first, each with the places of the words that it stands for."""
        everywhere = range(len(mention.words))
        readings = [
            (form, [place for place in everywhere if mask >> place & 1], 1.0)
            for form, mask in mention.forms.items()
            if form in self._named
        ]
        for place, word in enumerate(mention.words):
            readings += [(form, [place], likeness) for form, likeness in self._near_spellings(word)]
        return readings

    def _near_spellings(self, word: str) -> list[tuple[str, float]]:
        if len(word) < SHORTEST_MISSPELT:
            return []
        if word not in self._near:
            found = process.extract(word, self._spellings, scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=3)
            self._near[word] = [
                (other, (score / 100) ** 2 * self.lore.chance_of_slip(word, other))
                for other, score, _ in found
                if other != word
            ]
        return self._near[word]

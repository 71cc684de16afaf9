"""Spelling correction in Peter Norvig's way, with a dictionary of restaurant words (Eatery, section 3.2)."""

import csv
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from string import ascii_lowercase
from typing import Self

from rapidfuzz import process
from rapidfuzz.distance import OSA

# Nearly any shorter string is within two slips of some word.
SHORTEST = 4


@dataclass(frozen=True, slots=True)
class Dictionary:
    """How often each well-spelled word occurs in Norvig's books, and in reviews and food names."""

    general: Mapping[str, int]
    restaurant: Mapping[str, int]

    def together(self) -> dict[str, int]:
        return {word: self.general.get(word, 0) + self.restaurant.get(word, 0) for word in self._words()}

    def _words(self) -> list[str]:
        return sorted({*self.general, *self.restaurant})

    @classmethod
    def load(cls, path: Path) -> Self:
        _, *rows = csv.reader(path.read_text("ascii").splitlines())
        return cls(*({row[0]: int(row[column]) for row in rows if row[column]} for column in (1, 2)))

    def save(self, path: Path) -> None:
        rows = (f"{word},{self.general.get(word, '')},{self.restaurant.get(word, '')}\n" for word in self._words())
        path.write_text("word,general,restaurant\n" + "".join(rows), "ascii")


class Speller:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._by_length: dict[int, list[str]] = {}
        for word in counts:
            self._by_length.setdefault(len(word), []).append(word)
        self._likeliest = lru_cache(50_000)(self._search)

    def correct(self, word: str) -> str:
        """A known word stands. Else the commonest word one slip away, or failing that two, takes its place."""
        lower = word.lower()
        if len(word) < SHORTEST or lower in self._counts or not (word.isascii() and word.isalpha()):
            return word
        corrected = self._likeliest(lower)
        return word if corrected is None else corrected.capitalize() if word[0].isupper() else corrected

    def _search(self, word: str) -> str | None:
        known = [slip for slip in slips(word) if slip in self._counts] or self._two_slips_from(word)
        return max(sorted(known), key=self._counts.__getitem__, default=None)

    def _two_slips_from(self, word: str) -> list[str]:
        """Norvig spells out some 100,000 strings here. Measuring the distance to each known word is far quicker."""
        return [
            known
            for length in range(len(word) - 2, len(word) + 3)
            for known, _, _ in process.extract(
                word, self._by_length.get(length, []), scorer=OSA.distance, score_cutoff=2, limit=None
            )
        ]


def slips(word: str) -> Iterator[str]:
    """The word with one letter added, dropped or changed, or two neighbours swapped."""
    for cut in range(len(word) + 1):
        before, after = word[:cut], word[cut:]
        yield from (before + letter + after for letter in ascii_lowercase)
        if after:
            yield before + after[1:]
            yield from (before + letter + after[1:] for letter in ascii_lowercase if letter != after[0])
        if len(after) > 1 and after[0] != after[1]:
            yield before + after[1] + after[0] + after[2:]

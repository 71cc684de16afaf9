"""Finds things by the words of their names, whole, begun or misspelt."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Self

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ratings.dishes.words import keywords, split_words

MOST_COMPLETIONS = 50


def name_words(text: str) -> tuple[str, ...]:
    """A name's keywords, or all of its words if it has none: "La La"."""
    return keywords(text) or tuple(split_words(text))


def slips_allowed(word: str) -> int:
    """A short word is one slip from too many others, and a number one slip from its neighbours."""
    if len(word) < 4 or not word.isalpha():
        return 0
    return 1 if len(word) < 8 else 2


class Spellings:
    """A sorted list of words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(words)

    def starting(self, prefix: str) -> list[str]:
        first = bisect_left(self._words, prefix)
        after = self._words[first : first + MOST_COMPLETIONS]
        return list(takewhile(lambda word: word.startswith(prefix), after))

    def like(self, typed: str) -> list[str]:
        """The closest words within a slip or two. They share its first letter, which people rarely get wrong."""
        if not (slips := slips_allowed(typed)):
            return []
        first, last = bisect_left(self._words, typed[0]), bisect_left(self._words, typed[0] + "\U0010ffff")
        near = process.extract(typed, self._words[first:last], scorer=OSA.distance, score_cutoff=slips, limit=10)
        return [word for word, distance, _ in near if distance == near[0][1]]


class WordIndex:
    """From words to the ids of the things that hold them."""

    def __init__(self, holders: Mapping[str, Sequence[int]]) -> None:
        self._holders = holders
        self._spellings = Spellings(holders)

    @classmethod
    def of(cls, things: Iterable[tuple[int, Iterable[str]]]) -> Self:
        holders = defaultdict(list)
        for thing, words in things:
            for word in set(words):
                holders[word].append(thing)
        return cls(dict(holders))

    def count(self, word: str) -> int:
        return len(self._holders.get(word, ()))

    def corrected(self, word: str) -> str:
        """The word if it is known or nothing is like it, else the commonest that is."""
        return word if word in self._holders else max(self._spellings.like(word), key=self.count, default=word)

    def holding(self, words: Sequence[str]) -> set[int]:
        """The things that hold every word."""
        lists = sorted((self._holders.get(word, []) for word in words), key=len)
        return set(lists[0]).intersection(*lists[1:]) if lists else set()

    def resembling(self, words: Sequence[str], shortest_start: int = 4) -> set[int]:
        """The same, where an unknown word may be misspelt, and the last unfinished."""
        found: set[int] = set()
        for position, word in enumerate(words):
            forms = [word] if word in self._holders else self._spellings.like(word)
            if position == len(words) - 1 and len(word) >= shortest_start:
                forms += self._spellings.starting(word)
            holders: set[int] = set().union(*(self._holders[form] for form in forms))
            found = found & holders if position else holders
        return found

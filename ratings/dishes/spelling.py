"""Single-pass partitioning of words by Jaro similarity (Eatery, section 4.1): "piza" and "pizaa" join "pizza"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA, Jaro

# The paper's example, "pizaa", is 0.867 from "pizza".
THRESHOLD = 0.86
SHORTEST = 4
SHORT_WORD = 5
LONG_WORD = 8


class Centroids:
    """Well-spelled words, each of which stands for the spellings around it."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self.add(word)

    def add(self, word: str) -> None:
        if len(word) > SHORTEST:
            self._by_initial[word[0]].append(word)

    def nearest(self, word: str) -> str | None:
        """The centroid that the word misspells, if any. Slips seldom fall on the first letter."""
        if len(word) < SHORTEST or not word.isalpha():
            return None
        candidates = self._by_initial.get(word[0], [])
        near = process.extract(word, candidates, scorer=Jaro.similarity, score_cutoff=THRESHOLD, limit=3)
        return next((centroid for centroid, _, _ in near if _is_slip(word, centroid)), None)


def _is_slip(word: str, centroid: str) -> bool:
    """Jaro alone passes "shiso" for "shish" and "carbonated" for "carbonara", so the slips are weighed too."""
    if max(len(word), len(centroid)) <= SHORT_WORD:
        return _skeleton(word) == _skeleton(centroid)
    return OSA.distance(word, centroid) <= (2 if len(word) >= LONG_WORD else 1)


def _skeleton(word: str) -> str:
    """What a misspelt short word keeps: all but its doubled letters and which vowel is in its last syllable."""
    return re.sub(r"[aeiou](?=[^aeiou]$)", "_", re.sub(r"(.)\1+", r"\1", word))


def partition(words: Iterable[str], stands_alone: Callable[[str], bool]) -> dict[str, str]:
    """Each word's centroid: the nearest of those before it, or else itself. Give the likeliest spellings first."""
    centroids = Centroids()
    joined = {}
    for word in words:
        nearest = None if stands_alone(word) else centroids.nearest(word)
        joined[word] = nearest or word
        if not nearest:
            centroids.add(word)
    return joined

"""Single-pass partitioning of words by Jaro similarity (Eatery, section 4.1): "piza" and "pizaa" join "pizza"."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA, Jaro

# The paper's example, "pizaa", is 0.867 from "pizza".
THRESHOLD = 0.86
SHORTEST = 4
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
        """The centroid that the word misspells, if any. Of two as near, the one added first."""
        if len(word) < SHORTEST or not word.isalpha():
            return None
        # Jaro alone passes "carbonated" for "carbonara", so the slips are counted too. Few fall on the first letter.
        slips = 2 if len(word) >= LONG_WORD else 1
        candidates = self._by_initial.get(word[0], [])
        near = process.extract(word, candidates, scorer=Jaro.similarity, score_cutoff=THRESHOLD, limit=3)
        return next((centroid for centroid, _, _ in near if OSA.distance(word, centroid) <= slips), None)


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

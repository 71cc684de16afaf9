"""Our own matcher: boosted trees score each candidate dish, and a mention is linked only to a likely one."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers.context import antecedent, is_elsewhere, telling_words
from ratings.dishes.matchers.features import LONGEST_PHRASE, describe_candidates
from ratings.dishes.matchers.index import MenuIndex
from ratings.dishes.matchers.recent import RecentMenus
from ratings.dishes.matchers.traits import Lore
from ratings.dishes.matchers.trees import Arrays, Trees

SHIPPED = Path(__file__).parent / "weights" / "ranker.npz"
LEAST_PROBABILITY = 0.4
FARTHEST_BACK = 12  # mentions
MOST_REMEMBERED = 20_000  # phrases a menu


@dataclass(frozen=True, slots=True)
class Candidate:
    item: int
    probability: float


@dataclass(frozen=True, slots=True)
class _Ranking:
    candidates: tuple[Candidate, ...]
    words: frozenset[str]
    in_full: bool
    """Whether it is the whole name of its dish, and so no shortening of an earlier mention."""
    known_as: frozenset[str]
    """The phrase's words and those of the dish that it is linked to: what a later mention may shorten it to."""


def _link(candidates: Sequence[Candidate]) -> int | None:
    return candidates[0].item if candidates and candidates[0].probability >= LEAST_PROBABILITY else None


def shipped_arrays() -> Arrays:
    with np.load(SHIPPED, allow_pickle=False) as arrays:
        return dict(arrays)


class Ranker:
    """Made from plain arrays: those that `Lore` and `Trees` read."""

    def __init__(self, arrays: Arrays) -> None:
        self._trees = Trees(arrays)
        lore = Lore(arrays)
        self._menus: RecentMenus[tuple[MenuIndex, dict[str, _Ranking]]] = RecentMenus(
            lambda menu: (MenuIndex(menu, lore), {})
        )

    def match(self, menu: Sequence[Item], reviews: Sequence[Mentions]) -> list[list[int | None]]:
        return [[_link(candidates) for candidates in review] for review in self.rank(menu, reviews)]

    def rank(self, menu: Sequence[Item], reviews: Sequence[Mentions]) -> list[list[tuple[Candidate, ...]]]:
        """For each mention of each review, its likeliest items, best first. What probability is left is "none"."""
        if not menu or not any(review.spans for review in reviews):
            return [[() for _ in review.spans] for review in reviews]
        index, remembered = self._menus.get(menu)
        return [self._rank_review(review, index, remembered) for review in reviews]

    def _rank_review(
        self, review: Mentions, index: MenuIndex, remembered: dict[str, _Ranking]
    ) -> list[tuple[Candidate, ...]]:
        ranked: list[tuple[Candidate, ...]] = []
        earlier: list[_Ranking] = []
        for start, end in review.spans:
            if is_elsewhere(review.text, start, end):
                ranked.append(())
                continue
            phrase = review.text[start : min(end, start + LONGEST_PHRASE)].lower()
            ranking = remembered.get(phrase)
            if ranking is None:
                if len(remembered) >= MOST_REMEMBERED:
                    remembered.clear()
                ranking = remembered[phrase] = self._rank_phrase(phrase, index)
            recent = earlier[-FARTHEST_BACK:]
            place = antecedent(review.text, start, ranking.words, [other.known_as for other in recent])
            if place is not None and not ranking.in_full:
                ranking = recent[place]
            earlier.append(ranking)
            ranked.append(ranking.candidates)
        return ranked

    def _rank_phrase(self, phrase: str, index: MenuIndex) -> _Ranking:
        words = telling_words(phrase)
        entries, rows = describe_candidates(phrase, index)
        if not rows:
            return _Ranking((), words, False, words)
        chances = self._trees.probabilities(rows)
        # Each dish is scored alone, but a mention means one at most.
        total = max(1.0, sum(chances))
        order = sorted(range(len(entries)), key=lambda row: -chances[row])
        candidates = tuple(Candidate(entries[row].item, chances[row] / total) for row in order)
        if _link(candidates) is None:
            return _Ranking(candidates, words, False, words)
        name = entries[order[0]].name
        title = frozenset(name.words[: name.title])
        return _Ranking(candidates, words, len(words) > 1 and words == title, words.union(title, name.sense.kinds))

"""The paper's SVMMatch (4.2.5): one linear SVM says whether a phrase is food, and a second which item it is."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers.paper import Listing, Words, break_ties, exact, fuzzy, list_menu, substring
from ratings.dishes.matchers.recent import RecentMenus
from ratings.dishes.words import split_words
from ratings.reading.sentences import split_sentences

SHIPPED = Path(__file__).parent / "weights" / "svm.json"
REACH = 300  # characters of a sentence, on each side of the mention
PAIR_FEATURES = ("overlap", "exact", "substring", "fuzzy")


@dataclass(frozen=True, slots=True)
class SvmWeights:
    food: dict[str, float]
    food_bias: float
    item: dict[str, float]
    """Only `PAIR_FEATURES`. The bag of words is the same for every item, so its weights cannot change the winner."""


def shipped_weights() -> SvmWeights:
    return SvmWeights(**json.loads(SHIPPED.read_bytes()))


def bag_of_words(text: str, start: int, end: int) -> list[str]:
    """The words in the mention, and those before and after it in its sentence."""
    offset = max(0, start - REACH)
    around, start, end = text[offset : end + REACH], start - offset, end - offset
    sentences = [sentence for sentence in split_sentences(around) if sentence.start < end and start < sentence.end]
    first, last = (sentences[0].start, sentences[-1].end) if sentences else (start, end)
    parts = {"before": around[first:start], "in": around[start:end], "after": around[end:last]}
    return sorted({f"{side} {word}" for side, part in parts.items() for word in split_words(part)})


def pair_features(mention: Words, listings: Sequence[Listing]) -> list[dict[str, float]]:
    """For each listing, the words that it shares with the mention, and which string matchers accept it."""
    accepted = {rule.__name__: {found.item for found in rule(mention, listings)} for rule in (exact, substring, fuzzy)}
    return [
        {"overlap": len(listing.words.intersection(mention))}
        | {rule: listing.item in items for rule, items in accepted.items()}
        for listing in listings
    ]


class SvmMatcher:
    def __init__(self, weights: SvmWeights) -> None:
        self._weights = weights
        self._menus = RecentMenus(list_menu)

    def match(self, menu: Sequence[Item], reviews: Sequence[Mentions]) -> list[list[int | None]]:
        listings = self._menus.get(menu)
        return [
            [
                self._choose(tuple(split_words(review.text[start:end])), listings)
                if listings and self.is_food(review.text, start, end)
                else None
                for start, end in review.spans
            ]
            for review in reviews
        ]

    def is_food(self, text: str, start: int, end: int) -> bool:
        weights = self._weights
        return weights.food_bias + sum(weights.food.get(word, 0.0) for word in bag_of_words(text, start, end)) > 0

    def _choose(self, mention: Words, listings: Sequence[Listing]) -> int | None:
        """The item with the highest predicted value, however low that is, as in the paper."""
        values = [
            sum(self._weights.item[name] * value for name, value in features.items())
            for features in pair_features(mention, listings)
        ]
        best = max(values)
        return break_ties(mention, [listing for listing, value in zip(listings, values, strict=True) if value == best])

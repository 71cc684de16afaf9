"""Fits the ranker's trees to labelled links."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import Any, Self

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier

from ratings.dishes.matchers.context import telling_words
from ratings.dishes.matchers.features import Features, describe_candidates
from ratings.dishes.matchers.index import MenuIndex
from ratings.dishes.matchers.traits import Lore
from ratings.dishes.matchers.trees import SPLITS, Arrays, Trees
from ratings.dishes.menu import first_sizes
from ratings.evaluation.links import LabelledMenu

TREES = 200
CORRECTING_TREES = 40
LEARNING_RATE = 0.05
MADE_UP_WEIGHT = 0.2

Example = tuple[Features, bool, float]


def fit_ranker(labelled: Iterable[LabelledMenu], start: Arrays, made_up: Iterable[LabelledMenu] = ()) -> Arrays:
    """Arrays for `Ranker`: the word traits of `start`, and new trees fitted to these links."""
    lore = Lore(start)
    examples = [example for place in labelled for example in _examples(place, lore, 1.0)]
    examples += [example for place in made_up for example in _examples(place, lore, MADE_UP_WEIGHT)]
    return {**start, **_boost(examples, init="zero", n_estimators=TREES, min_samples_leaf=50)}


def correct_ranker(labelled: Iterable[LabelledMenu], start: Arrays, rehearsed: Iterable[LabelledMenu]) -> Arrays:
    """`start` with a few more trees for what it gets wrong. The rehearsed links keep a lesson from spreading."""
    lore = Lore(start)
    examples = [example for place in (*labelled, *rehearsed) for example in _examples(place, lore, 1.0)]
    more = _boost(examples, init=_Start(Trees(start)), n_estimators=CORRECTING_TREES, min_samples_leaf=10)
    return {**start, **{name: np.concatenate([start[name], trees]) for name, trees in more.items()}}


class _Start:
    """Trees that are already fitted, as scikit-learn wants a model to boost from."""

    def __init__(self, trees: Trees) -> None:
        self._trees = trees

    def fit(self, rows: Any, right: Any, sample_weight: Any = None) -> Self:
        return self

    def predict_proba(self, rows: Any) -> Any:
        chances = np.array(self._trees.probabilities(rows))
        return np.column_stack([1 - chances, chances])

    def predict(self, rows: Any) -> Any:
        return self.predict_proba(rows).argmax(1)


def _boost(examples: Sequence[Example], **settings: Any) -> Arrays:
    if len({right for _, right, _ in examples}) < 2:
        raise ValueError("the labels need both right and wrong candidates to learn from")
    rows, right, weights = zip(*examples, strict=True)
    model = GradientBoostingClassifier(
        learning_rate=LEARNING_RATE,
        max_depth=None,
        max_leaf_nodes=SPLITS + 1,
        max_features=0.1,
        random_state=0,
        **settings,
    )
    return tree_arrays(model.fit(rows, right, sample_weight=weights))


def _examples(place: LabelledMenu, lore: Lore, weight: float) -> Iterator[Example]:
    """Each candidate's features, whether it is the labelled dish, and how much it counts."""
    first_size = first_sizes(place.menu)
    phrases = Counter[tuple[str, int | None]]()
    for review, links in zip(place.reviews, place.links, strict=True):
        earlier: list[frozenset[str]] = []
        for (start, end), link in zip(review.spans, links, strict=True):
            phrase = review.text[start:end].lower()
            words = telling_words(phrase)
            # A back-reference's label comes from the mention before it, which the trees never see.
            if not any(words <= other for other in earlier):
                phrases[phrase, None if link is None else first_size[link]] += 1
            earlier.append(words)
    index = MenuIndex(place.menu, lore)
    for (phrase, link), count in phrases.items():
        # Thirty diners who write "hot dog" at one stand are not thirty lessons.
        for entry, row in zip(*describe_candidates(phrase, index), strict=True):
            yield row, entry.item == link, weight * sqrt(count)


def tree_arrays(model: Any) -> Arrays:
    """A fitted GradientBoostingClassifier's own trees (nine leaves each at most), in the form that `Trees` reads."""
    trees = [estimator.tree_ for (estimator,) in model.estimators_]
    features = np.zeros((len(trees), SPLITS), dtype=np.int16)
    thresholds = np.zeros((len(trees), SPLITS))
    leaves = np.zeros((len(trees), 1 << SPLITS), dtype=np.float32)
    answers = np.unpackbits(np.arange(1 << SPLITS, dtype=np.uint8)[:, None], axis=1)
    for number, tree in enumerate(trees):
        splits = np.flatnonzero(tree.children_left >= 0)
        features[number, : len(splits)] = tree.feature[splits]
        thresholds[number, : len(splits)] = tree.threshold[splits]
        reached = np.zeros(1 << SPLITS, dtype=np.intp)
        for question, node in enumerate(splits):  # A node is numbered before its children.
            onward = np.where(answers[:, question], tree.children_right[node], tree.children_left[node])
            reached = np.where(reached == node, onward, reached)
        leaves[number] = model.learning_rate * tree.value[reached, 0, 0]
    # Rounded down, so that a float32 is over the stored threshold exactly when it is over scikit-learn's.
    rounded = thresholds.astype(np.float32)
    rounded = np.where(rounded > thresholds, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    return {"features": features, "thresholds": rounded, "leaves": leaves}

"""Fits the ranker's trees to labelled links."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier

from ratings.dishes.matchers.context import telling_words
from ratings.dishes.matchers.features import Features, describe_candidates
from ratings.dishes.matchers.index import MenuIndex
from ratings.dishes.matchers.traits import Lore
from ratings.dishes.matchers.trees import SPLITS, Arrays
from ratings.dishes.menu import first_sizes
from ratings.evaluation.links import LabelledMenu

TREES = 200
LEARNING_RATE = 0.05
MADE_UP_WEIGHT = 0.2

Example = tuple[Features, bool, float]


def fit_ranker(labelled: Iterable[LabelledMenu], start: Arrays, made_up: Iterable[LabelledMenu] = ()) -> Arrays:
    """Arrays for `Ranker`: the word traits of `start`, and new trees fitted to these links."""
    lore = Lore(start)
    examples = [example for place in labelled for example in _examples(place, lore, 1.0)]
    examples += [example for place in made_up for example in _examples(place, lore, MADE_UP_WEIGHT)]
    if len({right for _, right, _ in examples}) < 2:
        raise ValueError("the labels need both right and wrong candidates to learn from")
    rows, right, weights = zip(*examples, strict=True)
    model = GradientBoostingClassifier(
        init="zero",
        n_estimators=TREES,
        learning_rate=LEARNING_RATE,
        max_depth=None,
        max_leaf_nodes=SPLITS + 1,
        min_samples_leaf=50,
        max_features=0.1,
        random_state=0,
    ).fit(rows, right, sample_weight=weights)
    return {**start, **tree_arrays(model)}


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
    """A fitted GradientBoostingClassifier (init="zero", nine leaves a tree at most), in the form that `Trees` reads."""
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

"""Fits the two SVMs of the paper's SVMMatch."""

from collections.abc import Iterable, Iterator

from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC

from ratings.dishes.matchers.paper import list_menu
from ratings.dishes.matchers.svm import PAIR_FEATURES, SvmWeights, bag_of_words, pair_features
from ratings.dishes.menu import first_sizes
from ratings.dishes.words import split_words
from ratings.evaluation.links import LabelledMenu
from ratings.training.matching.corpus import Target

SOFTNESS = 0.1
NEGLIGIBLE = 0.02  # Dropping smaller weights keeps the shipped file small.

Example = tuple[dict[str, float], bool]


def fit_svm(targets: Iterable[Target], labelled: Iterable[LabelledMenu]) -> SvmWeights:
    """Targets that are no dish ("the patio", "our waiter") are the first stage's examples of what is not food."""
    food, food_bias = _fit((dict.fromkeys(bag_of_words(t.text, *t.span), 1.0), t.dish) for t in targets)
    item, _ = _fit(pair for place in labelled for pair in _pairs(place))
    return SvmWeights(
        food={word: weight for word, weight in food.items() if abs(weight) >= NEGLIGIBLE},
        food_bias=food_bias,
        item={name: item[name] for name in PAIR_FEATURES},
    )


def _pairs(place: LabelledMenu) -> Iterator[Example]:
    """Every item of the menu, for each mention that has one."""
    listings, first = list_menu(place.menu), first_sizes(place.menu)
    for review, links in zip(place.reviews, place.links, strict=True):
        for (start, end), link in zip(review.spans, links, strict=True):
            if link is not None:
                bag = dict.fromkeys(bag_of_words(review.text, start, end), 1.0)
                features = pair_features(tuple(split_words(review.text[start:end])), listings)
                for listing, pair in zip(listings, features, strict=True):
                    yield bag | pair, listing.item == first[link]


def _fit(examples: Iterable[Example]) -> tuple[dict[str, float], float]:
    rows, answers = zip(*examples, strict=True)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(rows)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")  # for liblinear
    model = LinearSVC(C=SOFTNESS, random_state=0).fit(matrix, answers)
    weights = dict(zip(vectorizer.feature_names_, model.coef_[0].round(3).tolist(), strict=True))
    return weights, round(float(model.intercept_[0]), 3)

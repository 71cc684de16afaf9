"""The parts of the paper's reader that are maximum-entropy classifiers: model M1, and sentiment."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from ratings.evaluation.files import LabelError
from ratings.reading.paper.annotation import Annotated
from ratings.reading.paper.explicit import OUTSIDE, word_features
from ratings.reading.paper.grammar import opinion_phrase
from ratings.reading.paper.maxent import Maxent
from ratings.reading.paper.sentiment import phrase_features
from ratings.training.paper.counting import FEWEST, Keywords

EPOCHS = 12
# Most of M1's weights are next to nothing. As zeros, they take no room in its file.
NEGLIGIBLE = 0.03


def fit_m1(annotated: Sequence[Annotated]) -> Maxent:
    cases: list[Sequence[str]] = []
    tags: list[str] = []
    for one in annotated:
        tagged = {place: thing.tag for thing in one.explicit for place in thing.places}
        cases += word_features(one.sentence)
        tags += (tagged.get(place, OUTSIDE) for place in range(len(one.sentence.words)))
    return fit_maxent(cases, tags, freedom=3.0)


def fit_sentiment(annotated: Sequence[Annotated]) -> Maxent:
    """It learns each verdict as it was labelled, and as the grammar would cut it."""
    keywords = Keywords(annotated)
    cases, sentiments = [], []
    for one in annotated:
        for label in one.labels:
            if places := one.sentence.places_in(label.words):
                cut = opinion_phrase(one.sentence, keywords.of(one.sentence, places, label.aspect))
                for phrase in dict.fromkeys((tuple(places), tuple(cut))):
                    cases.append(phrase_features([one.sentence.texts[place] for place in phrase], label.aspect))
                    sentiments.append(str(int(label.sentiment)))
    if len(set(sentiments)) < 5:
        raise LabelError("The labels to train on must hold opinions of all five sentiments.")
    return fit_maxent(cases, sentiments, freedom=1.0)


def fit_maxent(cases: Sequence[Sequence[str]], classes: Sequence[str], freedom: float) -> Maxent:
    if len(set(classes)) < 3:
        raise LabelError("The labels to train on must name at least two aspects.")
    counter = CountVectorizer(analyzer=list, min_df=FEWEST, dtype=np.float32)
    regression = LogisticRegression(C=freedom, solver="saga", max_iter=EPOCHS, random_state=0)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):  # it is stopped early on purpose
        regression.fit(counter.fit_transform(cases), classes)
    weights = np.where(abs(regression.coef_.T) < NEGLIGIBLE, 0, regression.coef_.T).astype(np.float32)
    used = weights.any(1)
    features = counter.get_feature_names_out()[used].tolist()
    return Maxent(features, regression.classes_.tolist(), weights[used], regression.intercept_.astype(np.float32))

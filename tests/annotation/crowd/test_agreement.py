from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.crowd import agreement
from annotation.crowd.answers import DishChoice
from ratings.reading.labels import LabelledOpinion
from ratings.reading.results import Span


def units(least, most):
    unit = st.lists(st.integers(1, 5), min_size=least, max_size=most)
    return st.lists(unit, min_size=2, max_size=25).filter(lambda all: len({n for u in all if u[1:] for n in u}) > 1)


@given(units(2, 2))
def test_kappa_agrees_with_scikit_learn(labels):
    from sklearn.metrics import accuracy_score, cohen_kappa_score

    first, second = zip(*labels, strict=True)
    assert agreement.cohens_kappa(labels) == pytest.approx(cohen_kappa_score(first, second))
    assert agreement.absolute_agreement(labels) == pytest.approx(accuracy_score(first, second))


@given(units(1, 5))
def test_alpha_agrees_with_nltk_though_annotators_are_missing(labels):
    from nltk.metrics import interval_distance
    from nltk.metrics.agreement import AnnotationTask

    data = [(who, item, label) for item, unit in enumerate(labels) for who, label in enumerate(unit)]
    assert agreement.krippendorffs_alpha(labels) == pytest.approx(AnnotationTask(data).alpha())
    ordered = agreement.krippendorffs_alpha(labels, agreement.squared_difference)
    assert ordered == pytest.approx(AnnotationTask(data, interval_distance).alpha())


@pytest.mark.parametrize("labels", [[], [["a"]], [["a", "a"], ["a", "a"]]])
def test_figures_are_undefined_with_no_pairs_or_one_label(labels):
    assert agreement.cohens_kappa(labels) is None
    assert agreement.krippendorffs_alpha(labels) is None


def test_opinions_are_compared_by_their_words_and_a_missed_one_counts_against_the_aspect():
    dry = LabelledOpinion("cooking", 2, words=Span(0, 3))
    tasks = [
        [(dry,), (replace(dry, aspect="taste", words=Span(0, 8)),)],
        [(dry,), (dry,)],
        [(dry,), ()],
        [DishChoice("item", 1, 4), DishChoice("item", 2, 5)],
    ]
    measured = agreement.measure(tasks)
    assert [(one.units, one.absolute) for one in measured.figures] == [(3, 2 / 3), (3, 1 / 3), (2, 1), (1, 0), (1, 1)]
    assert measured.confusions == {("cooking", "taste"): 1}

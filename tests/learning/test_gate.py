import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from ratings.dishes.matchers import load_matcher
from ratings.evaluation.links import score_links
from ratings.evaluation.tally import Tally
from ratings.learning import gate
from ratings.learning.estimates import Estimate
from ratings.learning.examples import LabelledReview
from ratings.learning.matcher_trial import fixed_links
from ratings.learning.reader_trial import ASPECTS, FOLDER, try_reader
from ratings.reading.neural import load_reader
from ratings.taxonomy import default_taxonomy
from ratings.training.written import load_written

RIGHT, WRONG, MISSED = Tally(1, 1, 1), Tally(0, 1, 1), Tally(0, 0, 1)


def test_five_reviews_mended_are_better_and_four_may_be_luck():
    assert gate.no_better([WRONG] * 5, [RIGHT] * 5) == []
    assert "4 improved, and 0 got worse" in gate.no_better([WRONG] * 4, [RIGHT] * 4)[0]


def test_saying_less_is_not_better():
    assert gate.no_better([WRONG] * 20, [MISSED] * 20)


@given(st.lists(st.sampled_from([RIGHT, WRONG, MISSED])))
def test_no_model_is_better_than_itself(tallies):
    assert gate.no_better(tallies, tallies)


def test_small_losses_on_the_fixed_set_cannot_add_up():
    shipped, first, second = (Tally(right, 1000, 1000) for right in (900, 893, 886))
    assert gate.worse(shipped, shipped, first) == []
    assert gate.worse(shipped, first, second) == ["It is worse on the fixed set: F1 falls from 0.900 to 0.886."]


def test_labels_that_agree_on_a_wrong_aspect_are_caught_by_the_fixed_set():
    rows = list(load_written(ASPECTS))[1::6]
    for label in (label for row in rows for label in row["labels"]):
        label["aspect"] = "parking"
    trial = try_reader(load_reader(), list(map(LabelledReview.from_row, rows)), None, default_taxonomy())
    assert "It is worse on the fixed set" in " ".join(trial.objections)


def test_the_fixed_sets_are_new_to_the_reader_and_within_the_matchers_reach():
    fixed = {row["text"] for row in load_written(ASPECTS, FOLDER)}
    assert len(fixed) >= 100
    assert not fixed & {row["text"] for row in load_written(ASPECTS)}
    assert score_links(load_matcher(), fixed_links()).f1 > 0.85


@given(st.integers(0, 40), st.integers(1, 40))
def test_the_precisions_interval_agrees_with_scipy(right, wrong):
    expected = binomtest(right, right + wrong).proportion_ci(method="wilson")
    assert Estimate(right, right + wrong, right).interval == pytest.approx(tuple(expected), abs=1e-4)

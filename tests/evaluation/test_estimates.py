import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from ratings.evaluation.estimates import Share, estimate, rank_correlation


def test_a_share_has_the_textbook_interval():
    # 0.8 ± 1.96 √(0.8 · 0.2 / 400)
    assert estimate([Share(1, 1)] * 320 + [Share(0, 1)] * 80) == pytest.approx((0.8, 0.761, 0.839), abs=0.006)


def test_errors_that_come_together_widen_the_interval():
    together = estimate([Share(10, 10)] * 32 + [Share(0, 10)] * 8)
    assert together.value == 0.8
    assert together.high - together.low > 0.2


def test_nothing_to_score_gives_no_figure():
    assert estimate([]) is None
    assert estimate([Share(0, 0)]) is None
    assert rank_correlation([(1, 2), (2, 2), (3, 2)]) is None
    assert rank_correlation([(1, 2), (2, 3)]) is None


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 5)), min_size=1, max_size=20))
def test_an_interval_lies_among_the_passages_own_figures(counts):
    shares = [Share(min(part, whole), whole) for part, whole in counts]
    figures = [part / whole for part, whole in shares]
    value, low, high = estimate(shares)
    assert min(figures) - 1e-9 <= min(low, value) <= max(high, value) <= max(figures) + 1e-9


def test_rank_correlation_agrees_with_scipy_on_ties():
    pairs = [(1, 2), (2, 2), (2, 1), (3, 5), (4.5, 4), (4.5, 9), (7, 6)]
    value, low, high = rank_correlation(pairs)
    assert value == pytest.approx(spearmanr(*zip(*pairs, strict=True)).statistic)
    assert low < value <= high

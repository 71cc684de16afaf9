import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.scoring.ahp import prioritise, ratios


def test_the_papers_inconsistent_matrix_is_rejected():
    priorities = prioritise([[1, 3, 1 / 3], [1 / 3, 1, 3], [3, 1 / 3, 1]])
    # Each row sums to 13/3, which is therefore the largest eigenvalue: CI = (13/3 - 3) / 2.
    assert priorities.consistency == pytest.approx(2 / 3 / 0.58)
    assert not priorities.acceptable


def test_a_slightly_inconsistent_matrix_is_accepted():
    priorities = prioritise([[1, 3, 5], [1 / 3, 1, 3], [1 / 5, 1 / 3, 1]])
    assert priorities.weights == pytest.approx((0.633, 0.260, 0.106), abs=0.001)
    assert priorities.consistency == pytest.approx(0.033, abs=0.001)
    assert priorities.acceptable


@given(st.lists(st.floats(0.01, 10_000), min_size=1, max_size=20))
def test_ratios_of_counts_are_consistent_and_give_each_its_share(counts):
    priorities = prioritise(ratios(counts))
    assert priorities.weights == pytest.approx([count / sum(counts) for count in counts])
    assert priorities.consistency == pytest.approx(0, abs=1e-6)

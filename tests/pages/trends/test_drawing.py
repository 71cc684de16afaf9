import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.pages.trends.drawing import Point, axis_for, timeline, written


@pytest.mark.parametrize(
    ("values", "unit", "ticks"),
    [
        ([3.9, 4.0], "score", [3, 3.5, 4]),
        ([1.0, 1.1], "score", [1, 1.5, 2]),
        ([1.2, None, 4.9], "stars", [1, 2, 3, 4, 5]),
        ([12, 17.5], "money", [0, 5, 10, 15, 20]),
        ([-4, 44], "points", [-20, 0, 20, 40, 60]),
        ([2, 35], "times", [1, 10, 100]),
    ],
)
def test_axes_end_on_round_numbers(values, unit, ticks):
    assert axis_for(values, unit).ticks == ticks


@given(st.lists(st.floats(-100, 1e10), min_size=1), st.sampled_from(["money", "words", "points"]))
def test_an_axis_holds_its_values_with_as_many_ticks_as_the_stylesheet_rules(values, unit):
    ticks = axis_for(values, unit).ticks
    assert 2 <= len(ticks) <= 6
    assert ticks[0] - 1e-6 <= min(values) <= max(values) <= ticks[-1] + 1e-6


def test_a_period_with_no_score_breaks_the_line():
    drawn = timeline([Point("a", value=4), Point("b"), Point("c", value=3), Point("d", value=3.5)])
    assert [(a.x, a.y, b.x, b.y) for a, b in drawn.joins] == [("62.5%", "100.0%", "87.5%", "50.0%")]


def test_figures_are_written_in_their_units():
    figures = written(12.504, "money", "GBP"), written(-0.26, "points"), written(22.7, "times")
    assert figures == ("£12.50", "−0.3", "23×")

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.scoring.votes import Recency, cast_votes, edge, rate_votes

TODAY = date(2026, 6, 1)
FOUR_YEARS = timedelta(days=1461)


def rate(*votes):
    return rate_votes(dict(enumerate(votes)), Recency())


def test_a_vote_is_the_mean_of_what_one_review_says():
    assert cast_votes([(1, 5), (2, 1), (1, 2)]) == {1: 3.5, 2: 1}


def test_score_and_interval_of_three_reviews():
    rating = rate(5, 4, 3)
    # (12 + 6) / 5, and squares about it of 1.96 + 0.16 + 0.36, with 2.56 + 0.16 for the imaginary two.
    margin = 1.96 * (5.2 / 20) ** 0.5
    assert (rating.score, rating.low, rating.high) == pytest.approx((3.6, 3.6 - margin, 3.6 + margin))
    assert (rating.reviews, rating.positive, rating.negative) == (3, 2, 0)


def test_two_reviews_give_no_score():
    rating = rate(5, 5)
    assert (rating.score, rating.low, rating.high, rating.reviews) == (None, None, None, 2)


@given(st.integers(0, 20))
def test_three_raves_never_outrank_two_hundred_reviews_at_4_6(ones):
    fours = 80 - 4 * ones
    long_record = rate(*[1] * ones, *[4] * fours, *[5] * (200 - ones - fours))
    assert long_record.mean == pytest.approx(4.6)
    assert rate(5, 5, 5).low < long_record.low


def test_weight_halves_every_two_years_before_the_tenth_newest_review():
    dates = dict.fromkeys(range(10), TODAY) | {0: TODAY + FOUR_YEARS, 10: TODAY - FOUR_YEARS}
    assert Recency(dates).weights(dates) == dict.fromkeys(range(10), 1) | {10: 0.25}
    assert Recency(dates, half_life_years=4).weights(dates)[10] == 0.5


def test_one_review_after_a_long_silence_cannot_erase_the_past():
    dates = dict.fromkeys(range(20), date(2010, 1, 1)) | {20: TODAY}
    rating = rate_votes(dict.fromkeys(range(20), 5) | {20: 1}, Recency(dates))
    assert rating.mean == pytest.approx(101 / 21)


def test_undated_reviews_take_the_median_weight():
    dates = dict.fromkeys(range(10), TODAY) | dict.fromkeys(range(10, 21), TODAY - FOUR_YEARS) | {21: None}
    assert Recency(dates).weights(dates)[21] == 0.25


def test_faded_reviews_count_as_fewer():
    dates = dict.fromkeys(range(10), TODAY) | dict.fromkeys(range(10, 18), TODAY - FOUR_YEARS)
    rating = rate_votes(dict.fromkeys(range(10), 5) | dict.fromkeys(range(10, 18), 2), Recency(dates))
    n = 12**2 / 10.5
    assert (rating.effective, rating.mean, rating.score) == pytest.approx((n, 4.5, (n * 4.5 + 6) / (n + 2)))


def test_an_edge_is_shrunk_by_thin_evidence_and_is_nothing_without_a_score():
    assert edge(score=3.9, mean=4.2, effective=6, typical=2.2) == pytest.approx(1.5)
    assert edge(score=None, mean=5, effective=2, typical=2.2) == 0

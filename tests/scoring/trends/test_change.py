import random
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.scoring.tree import Verdict
from ratings.scoring.trends.change import MOST_MONTHS, Change, by_month, change_at, last_day, month_of, periods
from ratings.scoring.trends.sums import aspect_votes, summed
from ratings.scoring.votes import Recency, rate_votes
from ratings.taxonomy import default_taxonomy


def months(*votes):
    """From pairs of a date and a vote."""
    return by_month(
        {n: round(100 * vote) for n, (_, vote) in enumerate(votes)},
        {n: month_of(day) for n, (day, _) in enumerate(votes) if day},
    )


def change(before, after):
    return Change(*(summed([round(100 * vote) for vote in votes]).rating() for votes in (before, after)))


def test_a_period_is_scored_with_two_imaginary_reviews():
    # (5 + 5 + 4 + 2 + 4) / 5 = 4; the squares about it add up to 6; 1.96 × √(6 / (4 × 5)) = 1.0735.
    rating = summed([500, 500, 400]).rating()
    assert (rating.score, rating.low, rating.high) == pytest.approx((4.0, 2.9265, 5.0), abs=1e-4)
    assert summed([500, 500]).rating().score is None


@given(st.lists(st.integers(100, 500), min_size=3, max_size=40))
def test_sums_give_the_rating_that_the_votes_themselves_give(votes):
    direct = rate_votes({n: vote / 100 for n, vote in enumerate(votes)}, Recency())
    rating = summed(votes).rating()
    assert (rating.score, rating.low, rating.high) == pytest.approx((direct.score, direct.low, direct.high))


def test_a_review_votes_once_at_each_level_and_food_safety_only_feeds_its_parent():
    said = [("taste", 5), ("taste", 4), ("food-safety", 1), ("speed", 2)]
    votes = aspect_votes(default_taxonomy(), [Verdict(7, *verdict) for verdict in said])
    assert {slug: own[7] for slug, own in votes.items()} == {
        "taste": 450,
        "dish": 450,
        "food": 275,
        "speed": 200,
        "service": 200,
        "restaurant": 250,
    }


@pytest.mark.parametrize(
    ("before", "after", "direction"),
    [
        ([5] * 10, [1] * 10, "down"),
        ([2] * 10, [5] * 10, "up"),
        ([5] * 100, [1] * 4, None),  # too few since
        ([5, 1] * 5, [5, 5, 5, 1] * 3, None),  # a point apart, but the intervals overlap
        ([4.0] * 2000, [4.1] * 2000, None),  # sure, and too small to matter
        ([4.9] * 500, [4.9] * 5, None),  # only the pull toward 3 differs
    ],
)
def test_a_change_needs_intervals_that_part(before, after, direction):
    assert change(before, after).direction == direction


def test_a_restaurant_that_stays_the_same_is_almost_never_said_to_change():
    chance = random.Random(0)

    def draw(n):
        return chance.choices([1, 2, 3, 4, 5], [1, 1, 1, 3, 4], k=n)

    alarms = sum(bool(change(draw(80), draw(15)).direction) for _ in range(1000))
    assert alarms <= 20


def test_the_month_of_a_split_counts_as_after_it_and_undated_reviews_as_neither():
    history = months((date(2024, 2, 29), 1), (date(2024, 3, 1), 5), (date(2025, 1, 1), 4), (None, 3))
    found = change_at(history, month_of(date(2024, 3, 1)))
    assert [(side.reviews, side.mean) for side in (found.before, found.after)] == [(1, 1.0), (2, 4.5)]


def test_a_short_busy_record_goes_by_quarters_and_a_thin_one_by_years():
    busy = months(*[(date(2024, month, 9), 4) for month in (2, 5, 11)] * 12)
    assert [(period.name, period.rating.reviews) for period in periods(busy)] == [
        *[("Jan–Mar 2024", 12), ("Apr–Jun 2024", 12), ("Jul–Sep 2024", 0), ("Oct–Dec 2024", 12)]
    ]
    thin = periods(months((date(2022, 12, 31), 4), (date(2024, 1, 1), 4)))
    assert [(period.name, period.start, period.end) for period in thin][::2] == [
        ("2022", date(2022, 1, 1), date(2022, 12, 31)),
        ("2024", date(2024, 1, 1), date(2024, 12, 31)),
    ]


def test_a_record_of_any_length_is_stored_in_bounded_space_with_no_vote_lost():
    history = months(*((date(1950 + n // 12, n % 12 + 1, 1), 4) for n in range(900)))
    assert (len(history.months), sum(history.reviews)) == (MOST_MONTHS, 900)


@given(st.lists(st.tuples(st.dates(), st.integers(1, 5)), min_size=1, max_size=30))
def test_periods_of_any_dates_hold_the_reviews_written_in_them_in_any_order(votes):
    found = periods(months(*votes))
    assert found == periods(months(*reversed(votes)))
    assert 1 <= len(found) <= 10
    for period in found:
        assert period.rating.reviews == sum(period.start <= day <= period.end for day, _ in votes)


def test_february_knows_its_leap_years():
    assert last_day(month_of(date(2024, 2, 3))) == date(2024, 2, 29)

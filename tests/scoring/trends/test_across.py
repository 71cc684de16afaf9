import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ratings.scoring.trends.across import mean_amount, mean_score, mean_shift, student_95
from ratings.scoring.trends.bands import band_of, top_of
from ratings.scoring.trends.figures import Figure, worth_suggesting


def place(reviews, mean):
    return reviews, round(100 * reviews * mean)


@pytest.mark.parametrize(("freedom", "tabled"), [(2, 4.303), (3, 3.182), (5, 2.571), (30, 2.042), (1000, 1.962)])
def test_students_t_agrees_with_the_printed_table(freedom, tabled):
    assert student_95(freedom) == pytest.approx(tabled, rel=0.01)


def test_the_interval_comes_from_the_spread_of_restaurants():
    # Squares about 3: 1 + 0 + 1, and 2 × 0.25 imaginary; 4 degrees of freedom; 2.776 × √(2.5 / 4 / 3) = 1.267.
    found = mean_score([place(20, 2), place(20, 3), place(20, 4)])
    assert found == pytest.approx((3.0, 1.733, 4.267, 3, 60), abs=0.002)


def test_more_reviews_of_the_same_restaurants_do_not_narrow_it():
    few, many = (mean_score([place(n, 2), place(n, 3), place(n, 4)]) for n in (20, 2000))
    assert many.low == pytest.approx(few.low)


def test_one_busy_restaurant_does_not_speak_for_a_city():
    # Weights 995/1000 and 5/10: (0.995 × 5 + 0.5 × 2) / 1.495.
    assert mean_score([place(995, 5), place(5, 2)]).value == pytest.approx(3.9967, abs=1e-4)


def test_one_restaurant_has_no_interval_and_two_that_agree_have_a_wide_one():
    assert mean_score([place(500, 4)]) == (4.0, None, None, 1, 500)
    # 3.182 × √(0.5 / 3 / 2)
    assert mean_score([place(50, 4), place(50, 4)]).low == pytest.approx(4 - 0.919, abs=0.002)


def test_an_amount_is_not_held_to_the_scale_of_scores():
    assert mean_amount([place(20, 100), place(20, 900)])[:2] == (500.0, 0.0)


def test_intervals_cover_the_truth_when_reviews_cluster_by_restaurant():
    chance = random.Random(0)

    def restaurant():
        reviews = chance.choice([2, 10, 40, 700])
        return place(reviews, chance.gauss(3, 0.5) + chance.gauss(0, 1) / reviews**0.5)

    found = [mean_score([restaurant() for _ in range(12)]) for _ in range(1000)]
    assert 930 <= sum(each.low <= 3 <= each.high for each in found) <= 985


def test_a_shift_compares_each_restaurant_with_itself():
    found = mean_shift([(place(10, level), place(10, level - 1)) for level in (2, 3, 4, 5, 5, 5)])
    # No spread but the imaginary: 2.365 × √(0.5 / 7 / 6) = 0.258.
    assert found == pytest.approx((-1.0, -1.258, -0.742, 6, 120), abs=0.002)


@given(st.lists(st.builds(place, st.integers(1, 900), st.floats(1, 5)), min_size=2, max_size=20), st.randoms())
def test_order_never_shows_and_the_mean_lies_in_its_interval(places, chance):
    found = mean_score(places)
    assert found == mean_score(chance.sample(places, len(places)))
    assert 1 <= found.low <= found.value + 1e-9 <= found.high + 2e-9 <= 5.001


@pytest.mark.parametrize(
    ("price", "band"),
    [("0.5", (0, 1)), ("9.99", (5, 10)), ("10", (10, 20)), ("350", (300, 500)), ("9999999999.99", (5e9, 1e10))],
)
def test_price_bands_suit_any_currency(price, band):
    assert (band_of(Decimal(price)), top_of(band_of(Decimal(price)))) == band


def test_suggestions_are_liked_and_a_long_record_beats_one_restaurants_raves():
    figures = [
        Figure("raves", "", 4.9, None, None, 1, 12),
        Figure("steady", "", 4.3, 4.1, 4.5, 30, 900),
        Figure("thin", "", 5.0, 4.5, 5.0, 6, 9),
        Figure("dull", "", 3.4, 3.3, 3.5, 50, 900),
    ]
    assert [figure.key for figure in worth_suggesting(figures)] == ["steady", "raves"]

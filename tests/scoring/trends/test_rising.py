import pytest

from ratings.scoring.trends.rising import eras, rise

TEN_PLACES = dict.fromkeys(range(10), (100, 100))


def test_recent_years_are_those_that_hold_a_fifth_of_the_reviews():
    reviews = dict.fromkeys(range(2010, 2021), 100) | {2021: 4}
    assert eras(reviews) == (range(2013, 2018), range(2018, 2022))


@pytest.mark.parametrize("reviews", [{}, {2020: 500}, {2001: 50, 2020: 50}])
def test_without_earlier_years_nothing_rises(reviews):
    assert eras(reviews) is None


def test_a_rise_at_every_restaurant_is_the_citys():
    # From 2% to 10%. Restaurants agree, so the binomial error applies: 2.262 × √(0.06 × 0.94 × 2 / 1000) = 2.402.
    found = rise(dict.fromkeys(range(10), (2, 10)), TEN_PLACES, (1000, 1000))
    assert (found.before, found.after) == pytest.approx((2, 10))
    assert found.difference == pytest.approx((8, 5.598, 10.402, 10, 100), abs=0.002)


def test_the_same_rise_at_one_restaurant_is_not():
    # Its pull is 0.072 and the others' −0.008 each: 2.262 × √(10 / 9 × 0.00576) = 18.1.
    found = rise({0: (20, 100)}, TEN_PLACES, (1000, 1000))
    assert found.difference == pytest.approx((8, -10.1, 26.1, 1, 100), abs=0.01)


@pytest.mark.parametrize("naming", [(10, 11), (10, 2), (0, 0)])
def test_noise_and_falls_are_not_listed(naming):
    assert rise(dict.fromkeys(range(10), naming), TEN_PLACES, (1000, 1000)) is None

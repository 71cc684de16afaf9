from decimal import Decimal

import pytest

from ratings.scoring.votes import Rating
from ratings.templatetags.eatery import interval, price, score


@pytest.mark.parametrize(
    ("amounts", "expected"),
    [
        ((Decimal("12.00"), Decimal("12.00"), "USD"), "$12"),
        ((Decimal("9.50"), Decimal("14.00"), "GBP"), "£9.50–14"),
        ((Decimal("1200"), None, "SEK"), "1,200 SEK"),
        ((Decimal("0"), None, ""), "0"),
        ((None, None, "USD"), ""),
    ],
)
def test_prices(amounts, expected):
    assert price(*amounts) == expected


def test_the_picture_puts_1_at_its_left_edge_and_5_at_its_right():
    picture = interval(Rating(score=3.0, low=1.0, high=5.0), typical=4.0)
    for part in ('x1="0.0%"', 'cx="50.0%"', 'x2="100.0%"', '<rect x="75.0%"', "likely 1.0 to 5.0"):
        assert part in picture


def test_a_score_is_coloured_as_it_is_shown():
    assert '<b class="good">3.5</b>' in score(Rating(score=3.46, low=3.0, high=4.0))

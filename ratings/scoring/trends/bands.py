"""Bands of menu prices. They step by 1, 2, 3, 5, 10, so that one rule suits dollars, rupees and yen."""

from bisect import bisect_right
from decimal import Decimal

EDGES = (0, *(step * 10**power for power in range(11) for step in (1, 2, 3, 5)))


def band_of(price: Decimal) -> int:
    """The band's lower edge, which is in it."""
    return EDGES[bisect_right(EDGES, price) - 1]


def top_of(band: int) -> int:
    """The band's upper edge, which is not in it."""
    return EDGES[EDGES.index(band) + 1]

"""How well a new aspect is found. Light enough for a page to import."""

from math import sqrt
from typing import NamedTuple

from ratings.scoring.votes import Z_95


class Estimate(NamedTuple):
    """Of marked sentences, each judged by a finder that was fitted without it."""

    right: int
    found: int
    expected: int

    @property
    def precision(self) -> float:
        return self.right / max(1, self.found)

    @property
    def missed(self) -> int:
        return self.expected - self.right

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        middle = self.right + Z_95**2 / 2
        reach = Z_95 * sqrt(self.right * (1 - self.precision) + Z_95**2 / 4)
        return max(0.0, (middle - reach) / (self.found + Z_95**2)), min(1.0, (middle + reach) / (self.found + Z_95**2))

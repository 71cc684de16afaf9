"""Figures with 95% confidence intervals, by the bootstrap."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ratings.evaluation.tally import Tally

RESAMPLES = 1000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Share(NamedTuple):
    """One passage's part in a figure: the figure is the sum of the parts over the sum of the wholes."""

    part: int
    whole: int


@dataclass(frozen=True, slots=True)
class Tallies:
    """One for each passage."""

    each: Sequence[Tally]

    @property
    def total(self) -> Tally:
        return sum(self.each, Tally())

    def cells(self) -> dict[str, float | Estimate | None]:
        total = self.total
        return {
            "labels": total.expected,
            "precision": total.precision if total.found else None,
            "recall": total.recall if total.expected else None,
            "F1": estimate([f1_share(tally) for tally in self.each]),
        }


def f1_share(tally: Tally) -> Share:
    return Share(2 * tally.right, tally.found + tally.expected)


def estimate(shares: Sequence[Share]) -> Estimate | None:
    """Whole passages are drawn, since the errors within one are not independent. None if there is nothing to score."""
    if not any(share.whole for share in shares):
        return None
    # Few passages differ in their counts, so drawing how many there are of each kind is as quick for any number.
    kinds, counts = np.unique(np.array(shares), axis=0, return_counts=True)
    drawn = np.random.default_rng(0).multinomial(len(shares), counts / len(shares), RESAMPLES) @ kinds
    parts, wholes = drawn[drawn[:, 1] > 0].T
    part, whole = counts @ kinds
    return _with_interval(part / whole, parts / wholes)


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    """Spearman's, with the pairs drawn. None where either side does not vary."""
    if len(pairs) < 3:
        return None
    given = np.array(pairs)
    draws = np.random.default_rng(0).integers(len(pairs), size=(RESAMPLES, len(pairs)))
    value, *drawn = (_spearman(sample) for sample in (given, *given[draws]))
    return None if value is None else _with_interval(value, np.array([one for one in drawn if one is not None]))


def _spearman(pairs: NDArray[Any]) -> float | None:
    first, second = (_ranks(side) for side in pairs.T)
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) and np.ptp(second) else None


def _ranks(values: NDArray[Any]) -> NDArray[Any]:
    """Equal values share the mean of their ranks."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: NDArray[Any] = (counts.cumsum() - (counts - 1) / 2)[which]
    return ranks


def _with_interval(value: float, drawn: NDArray[Any]) -> Estimate:
    return Estimate(float(value), *np.percentile(drawn, [2.5, 97.5]).tolist())

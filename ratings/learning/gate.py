"""Decides whether a retrained model may go live, and says why not."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from scipy.stats import binomtest

from ratings.evaluation.tally import Tally
from ratings.learning.arrays import Arrays

FEWEST_LABELS = 50
# Any change to a model moves one or two answers in a hundred, either way.
FIXED_SET_SLACK = 0.01
MOST_CHANCE_OF_LUCK = 0.05

HELD_OUT = "Held-out labels"
FIXED_SET = "Fixed set"


@dataclass(frozen=True, slots=True)
class Figure:
    on: str
    name: str
    before: float
    after: float
    counted: bool = False


@dataclass(frozen=True, slots=True)
class Trial:
    """A retrained model, which may go live if nothing speaks against it."""

    labels: int
    objections: list[str]
    figures: list[Figure] = field(default_factory=list)
    arrays: Arrays = field(default_factory=dict)


def too_few(labels: int) -> Trial:
    return Trial(labels, [f"It takes {FEWEST_LABELS} accepted labels to learn and to test, and there are {labels}."])


def total(tallies: Sequence[Tally]) -> Tally:
    return sum(tallies, Tally())


def errors(tally: Tally) -> int:
    """What was found wrongly, and what was missed."""
    return tally.found + tally.expected - 2 * tally.right


def compare(on: str, name: str, before: Tally, after: Tally) -> list[Figure]:
    return [
        Figure(on, f"{name} F1", before.f1, after.f1),
        Figure(on, f"{name} errors", errors(before), errors(after), counted=True),
    ]


def no_better(before: Sequence[Tally], after: Sequence[Tally]) -> list[str]:
    """Each holds one tally for each held-out review. More of them must improve than luck explains (a sign test)."""
    gains = [errors(old) - errors(new) for old, new in zip(before, after, strict=True)]
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    clear = better > worse and binomtest(better, better + worse, alternative="greater").pvalue <= MOST_CHANCE_OF_LUCK
    # Errors also fall when a model merely says less, but its F1 does not rise.
    if clear and sum(gains) > 0 and total(after).f1 > total(before).f1:
        return []
    return [f"It is not clearly better on the held-out reviews: {better} improved, and {worse} got worse."]


def worse(shipped: Tally, before: Tally, after: Tally) -> list[str]:
    """On the fixed set. The shipped model counts too, so that small losses cannot add up."""
    best = max(shipped.f1, before.f1)
    if after.f1 >= best - FIXED_SET_SLACK:
        return []
    return [f"It is worse on the fixed set: F1 falls from {best:.3f} to {after.f1:.3f}."]

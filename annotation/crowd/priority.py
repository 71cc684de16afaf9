"""Which sentences of a restaurant are most worth a person's time."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Generic, TypeVar

T = TypeVar("T")

# Added to a task's worth, which lies between 0 and 2.
FLAGGED, HALF_ANSWERED = 10.0, 20.0
WIDEST_GAP = 4


def worth(doubt: float, score: float, mean: float, reviews: int) -> float:
    """The model's doubt, plus how far a correction could move the rating: far if it is thin, or the vote is odd."""
    oddness = (1 + abs(score - mean)) / (1 + WIDEST_GAP)
    return doubt + oddness / sqrt(max(reviews, 1))


@dataclass(frozen=True, slots=True)
class Pick(Generic[T]):
    subject: T
    worth: float
    at_random: bool


def pick(
    everything: Sequence[T], worths: dict[T, float], count: int, random_share: float, random: Random
) -> list[Pick[T]]:
    """Draw the random share from `everything` first, so that it is a fair sample, then take the worthiest of the rest.

    A drawn subject borrows the worth of a chosen one. That keeps the share the same at any depth of the queue.
    """
    to_draw = int(min(count, len(everything)) * random_share + random.random())
    drawn = random.sample(everything, min(to_draw, len(everything)))
    chosen = sorted(worths.keys() - set(drawn), key=lambda subject: -worths[subject])[: count - len(drawn)]
    levels = [worths[subject] for subject in chosen] or [1.0]
    return [
        *(Pick(subject, worths[subject], False) for subject in chosen),
        *(Pick(subject, random.choice(levels), True) for subject in drawn),
    ]

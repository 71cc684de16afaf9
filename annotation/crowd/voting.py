"""A vote weighted by reliability. An answer is a set of claims, and each claim is voted on alone."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import fsum, log
from typing import Generic, TypeVar

Claim = TypeVar("Claim", bound=Hashable)

# A newcomer counts as having been right on 70% of three questions.
PRIOR_ACCURACY, PRIOR_QUESTIONS = 0.7, 3
MOST_WEIGHT = 3.0
# In log-odds. Two newcomers who agree clear it; two against one do not.
LEAST_MARGIN = 1.0
LEAST_VOICES = 2


def weight_of(credit: float, questions: int) -> float:
    """The log-odds of being right, from the credit earned on questions with a known answer. Nil at evens or worse."""
    accuracy = (credit + PRIOR_ACCURACY * PRIOR_QUESTIONS) / (questions + PRIOR_QUESTIONS)
    return min(max(log(accuracy / (1 - accuracy)), 0.0), MOST_WEIGHT)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[Claim]):
    """The claims that won, and whether they may be accepted without a reviewer."""

    claims: frozenset[Claim]
    sure: bool


def vote(answers: Sequence[frozenset[Claim]], weights: Sequence[float]) -> Outcome[Claim]:
    """It is sure if no claim was a close call, none rests on one voice, and somebody gave just that answer.

    Without the last condition, three people who saw three different things would come to "nothing here".
    """
    ballots = [(answer, weight) for answer, weight in zip(answers, weights, strict=True) if weight > 0]
    claims = {claim for answer, _ in ballots for claim in answer}
    margins = {claim: fsum(weight if claim in answer else -weight for answer, weight in ballots) for claim in claims}
    won = frozenset(claim for claim in claims if margins[claim] > 0)
    alike = [answer for answer, _ in ballots if answer == won]
    voices = min((sum(claim in answer for answer, _ in ballots) for claim in won), default=len(alike))
    closest = min(map(abs, margins.values()), default=fsum(weight for _, weight in ballots))
    return Outcome(won, bool(alike) and voices >= LEAST_VOICES and closest >= LEAST_MARGIN)

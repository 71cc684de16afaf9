"""How far annotators agree. A unit is one thing that several of them labelled, given as the list of their labels."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from math import fsum
from operator import ne
from typing import Any

from annotation.crowd.answers import DishChoice, Opinions, Said, align
from ratings.reading.labels import LabelledOpinion, overlap

Unit = Sequence[Hashable]
UNMARKED = ""


def absolute_agreement(units: Sequence[Unit]) -> float | None:
    """The share of pairs of labels that are equal."""
    pairs = _pairs(units)
    return sum(first == second for first, second in pairs) / len(pairs) if pairs else None


def cohens_kappa(units: Sequence[Unit]) -> float | None:
    """Over every pair of labels on a unit, the earlier annotator's first. With two annotators it is Cohen's own."""
    pairs, observed = _pairs(units), absolute_agreement(units)
    firsts, seconds = Counter(first for first, _ in pairs), Counter(second for _, second in pairs)
    by_chance = sum(count * seconds[label] for label, count in firsts.items())
    if observed is None or by_chance == len(pairs) ** 2:
        return None
    expected = by_chance / len(pairs) ** 2
    return (observed - expected) / (1 - expected)


def krippendorffs_alpha(units: Sequence[Unit], distance: Callable[[Any, Any], float] = ne) -> float | None:
    """For any number of annotators on each unit. The default distance is for labels with no order."""
    units = [unit for unit in units if len(unit) > 1]
    counts = Counter(label for unit in units for label in unit)
    observed = fsum(distance(*pair) / (len(unit) - 1) for unit in units for pair in permutations(unit, 2))
    if distance is ne:  # Dishes can number thousands, which is too many to take in pairs.
        expected = float(counts.total() ** 2 - sum(count**2 for count in counts.values()))
    else:
        expected = fsum(counts[one] * counts[other] * distance(one, other) for one, other in permutations(counts, 2))
    return 1 - observed * (counts.total() - 1) / expected if expected else None


def squared_difference(one: int, other: int) -> float:
    return (one - other) ** 2


def _pairs(units: Iterable[Unit]) -> list[tuple[Hashable, Hashable]]:
    return [pair for unit in units for pair in combinations(unit, 2)]


@dataclass(frozen=True, slots=True)
class Figures:
    """A figure is None where it is undefined: with no pairs, or with only one label ever given."""

    question: str
    units: int
    absolute: float | None
    kappa: float | None
    alpha: float | None


@dataclass(frozen=True, slots=True)
class Agreement:
    figures: list[Figures]
    confusions: Counter[tuple[str, str]]
    """How often two annotators put the same words under these two aspects."""


def measure(tasks: Iterable[Sequence[Said]]) -> Agreement:
    """Each task is given as its answers, with the annotators always in the same order."""
    judged: list[Unit] = []
    aspects: list[list[str]] = []
    sentiments: list[Unit] = []
    dishes: list[Unit] = []
    sides: list[Unit] = []
    for answers in tasks:
        choices = [said for said in answers if isinstance(said, DishChoice)]
        dishes.append([(choice.match, choice.dish) for choice in choices])
        sides.append([choice.side for choice in choices])
        marked: list[Opinions] = [tuple(o for o in said if not o.bare) for said in answers if isinstance(said, tuple)]
        judged.append([bool(opinions) for opinions in marked])
        for group in align(marked, _same_words):
            aspects.append([group[who].aspect if who in group else UNMARKED for who in range(len(marked))])
            sentiments.append([opinion.sentiment for opinion in group.values()])
    figures = [
        _figures("Is there an opinion?", judged),
        _figures("Which aspect?", aspects),
        _figures("How good, from 1 to 5?", sentiments, squared_difference),
        _figures("Which dish?", dishes),
        _figures("Was the dish liked?", sides),
    ]
    pairs = (pair for unit in aspects for pair in combinations(sorted(unit), 2))
    return Agreement(figures, Counter(pair for pair in pairs if UNMARKED != pair[0] != pair[1]))


def _same_words(one: LabelledOpinion, other: LabelledOpinion) -> bool:
    return overlap(one.words, other.words)


def _figures(question: str, units: Sequence[Unit], distance: Callable[[Any, Any], float] = ne) -> Figures:
    units = [unit for unit in units if len(unit) > 1]
    alpha = krippendorffs_alpha(units, distance)
    return Figures(question, len(units), absolute_agreement(units), cohens_kappa(units), alpha)

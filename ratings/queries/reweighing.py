"""How a ranking would move under other weights, estimated from stored ratings so that no opinion is read."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from ratings.models import AspectRating
from ratings.scoring.tree import HALF_TRUSTED_AT
from ratings.taxonomy import Slug

CONSIDERED = 200
# Below this share, what is left of a parent's weight is rounding and not votes of its own.
NEGLIGIBLE = 1e-6

Weights = Mapping[Slug, float]


class Part(NamedTuple):
    mean: float
    effective: float
    weight: float


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    slug: str
    rank: int
    score: float
    new_rank: int
    new_score: float

    @property
    def places(self) -> int:
        return abs(self.rank - self.new_rank)


def moves(parent: Slug, children: list[Slug], now: Weights | None, then: Weights | None) -> list[Move]:
    """The parent's leading restaurants in their new order. Weights are judged ones, or None for weights from counts."""
    scored = AspectRating.objects.filter(aspect=parent, low__gte=1, restaurant__closed=False).order_by("-low")
    fields = ("restaurant", "restaurant__name", "restaurant__slug", "score", "low", "mean", "effective")
    leaders = list(scored.values_list(*fields)[:CONSIDERED])
    rows = AspectRating.objects.filter(restaurant__in=[row[0] for row in leaders], aspect__in=children)
    parts: dict[int, dict[Slug, Part]] = defaultdict(dict)
    for place, aspect, *part in rows.exclude(mean=None).values_list("restaurant", "aspect", *Part._fields):
        parts[place][aspect] = Part(*part)

    shifted = []
    for rank, (place, name, slug, score, low, mean, effective) in enumerate(leaders, 1):
        branches = _with_own_votes(parent, Part(mean, effective, 1), parts[place], now)
        shift = 0 if now == then else (_mean(branches, then) - mean) * effective / (effective + 2)
        shifted.append((-(low + shift), rank, name, slug, score, score + shift))
    return [
        Move(name, slug, rank, score, new_rank, new_score)
        for new_rank, (_, rank, name, slug, score, new_score) in enumerate(sorted(shifted), 1)
    ]


def _with_own_votes(parent: Slug, whole: Part, children: dict[Slug, Part], now: Weights | None) -> dict[Slug, Part]:
    """The parent's own votes are not stored apart: they are what its children leave unexplained."""
    theirs = fsum(part.weight for part in children.values())
    if (weight := 1 - theirs) < NEGLIGIBLE:
        return children
    if not children:
        return {parent: whole}
    mean = (whole.mean - fsum(part.weight * part.mean for part in children.values())) / weight
    pull = fsum(_pull(slug, part, now) for slug, part in children.items()) * weight / theirs
    trust = min(pull / now[parent], 0.999) if now else 0
    effective = HALF_TRUSTED_AT * trust / (1 - trust) if now else pull
    return children | {parent: Part(min(5, max(1, mean)), min(effective, whole.effective), weight)}


def _pull(slug: Slug, part: Part, weights: Weights | None) -> float:
    return weights[slug] * part.effective / (part.effective + HALF_TRUSTED_AT) if weights else part.effective


def _mean(branches: Mapping[Slug, Part], weights: Weights | None) -> float:
    pulls = {slug: _pull(slug, part, weights) for slug, part in branches.items()}
    return fsum(pulls[slug] * part.mean for slug, part in branches.items()) / fsum(pulls.values())

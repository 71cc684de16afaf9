"""Ratings up the tree of aspects."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from math import fsum
from typing import NamedTuple

from ratings.scoring.ahp import Matrix, Priorities, prioritise, ratios
from ratings.scoring.votes import (
    Rating,
    Recency,
    ReviewId,
    Votes,
    cast_votes,
    effective_count,
    rate_mean,
    weighted_mean,
)
from ratings.taxonomy import FOOD_SAFETY, Slug, Taxonomy

# How many times as much the first branch matters as the second. A parent's slug stands for its own votes.
Comparisons = Mapping[tuple[Slug, Slug], float]
Judgements = Mapping[Slug, Comparisons]

# With this many reviews a branch gets half of the weight that an admin gave it.
HALF_TRUSTED_AT = 10


class Verdict(NamedTuple):
    """As much of an opinion as scoring needs."""

    review: ReviewId
    aspect: Slug
    score: float


@dataclass(frozen=True, slots=True)
class Rated:
    """A node's rating, its weight in its parent, and the consistency ratio of its own branches' weights."""

    rating: Rating
    votes: Votes
    weight: float
    consistency: float


class Cast(NamedTuple):
    """Each review's vote on an aspect itself, and the mean of its votes at or under the aspect."""

    own: Votes
    under: Votes


@dataclass(frozen=True, slots=True)
class Branch:
    mean: float
    effective: float
    reviews: Votes


def cast_on_tree(tree: Taxonomy, verdicts: Iterable[Verdict]) -> dict[Slug, Cast]:
    """Children come before their parents. Silent aspects are left out."""
    as_read: dict[Slug, list[tuple[ReviewId, float]]] = defaultdict(list)
    for review, aspect, score in verdicts:
        as_read[aspect].append((review, score))
    said: dict[Slug, list[tuple[ReviewId, float]]] = defaultdict(list)
    for aspect, scores in as_read.items():
        said[tree.resolve(aspect)] += scores

    cast = {}
    below: dict[Slug | None, list[tuple[ReviewId, float]]] = defaultdict(list)
    for slug, node in reversed(list(tree.nodes.items())):
        own = cast_votes(said[slug])
        if votes := [*own.items(), *below[slug]]:
            cast[slug] = Cast(own, cast_votes(votes) if below[slug] else own)
            below[node.parent] += votes
    return cast


def rate_tree(
    tree: Taxonomy, verdicts: Iterable[Verdict], recency: Recency, judgements: Judgements | None = None
) -> dict[Slug, Rated]:
    """Rate each aspect from its own votes and its children's (Eatery, equation 7). Silent aspects are left out."""
    done: dict[Slug, Branch] = {}
    rated: dict[Slug, Rated] = {}
    for slug, (own, reviews) in cast_on_tree(tree, verdicts).items():
        branches = {child: done[child] for child in tree.children[slug] if child in done}
        weights = recency.weights(reviews)
        if own:
            branches[slug] = Branch(weighted_mean(own, weights), effective_count([weights[r] for r in own]), own)

        if comparisons := (judgements or {}).get(slug):
            priorities = judged([slug, *tree.children[slug]], comparisons, branches)
        else:
            priorities = counted(branches, weights)
        shares = dict(zip(branches, priorities.weights, strict=True))
        mean = fsum(shares[name] * branch.mean for name, branch in branches.items())

        rating = rate_mean(mean, reviews, weights)
        done[slug] = Branch(mean, rating.effective, reviews)
        if slug == FOOD_SAFETY:
            rating = replace(rating, score=None, low=None, high=None, mean=None)
        rated[slug] = Rated(rating, reviews, 1.0, priorities.consistency)
        for child in branches.keys() - {slug}:
            rated[child] = replace(rated[child], weight=shares[child])
    return {slug: rated[slug] for slug in tree.nodes if slug in rated}


def counted(branches: Mapping[Slug, Branch], weights: Mapping[ReviewId, float]) -> Priorities:
    """Weigh branches by how much they are spoken of. A review shares its weight among them: it is one witness."""
    if len(branches) == 1:
        return Priorities((1.0,), 0.0)
    spoken_of = Counter(chain.from_iterable(branch.reviews for branch in branches.values()))
    counts = [fsum([weights[review] / spoken_of[review] for review in branch.reviews]) for branch in branches.values()]
    return prioritise(ratios(counts))


def judged(names: list[Slug], comparisons: Comparisons, branches: Mapping[Slug, Branch]) -> Priorities:
    """Weigh branches as an admin has judged them, less where a branch has few votes."""
    priorities = prioritise(comparison_matrix(names, comparisons))
    given = dict(zip(names, priorities.weights, strict=True))
    trusted = [given[name] * b.effective / (b.effective + HALF_TRUSTED_AT) for name, b in branches.items()]
    return Priorities(tuple(weight / fsum(trusted) for weight in trusted), priorities.consistency)


def comparison_matrix(names: list[Slug], comparisons: Comparisons) -> Matrix:
    """Fill in the reciprocals (Eatery, equation 2). A pair that nobody compared matters equally."""
    cells = {(second, first): 1 / ratio for (first, second), ratio in comparisons.items()} | dict(comparisons)
    return [[cells.get((row, column), 1.0) for column in names] for row in names]

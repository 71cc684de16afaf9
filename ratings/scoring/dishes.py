"""Ratings of dishes and of their categories."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ratings.scoring.tree import Verdict
from ratings.scoring.votes import Rating, Recency, ReviewId, cast_votes, rate_votes
from ratings.taxonomy import Slug, Taxonomy

DishId = int
K = TypeVar("K", bound=Hashable)

# What a dish has ratings of its own for, beside the one for all that is said of it.
QUALITIES = ("taste", "portion", "food-price", "cooking")
WHOLE = ""


class Named(NamedTuple):
    """One mention, with the verdicts on it. A bare mention has none."""

    review: ReviewId
    dish: DishId | None
    category: str | None
    verdicts: Sequence[Verdict]


@dataclass(frozen=True, slots=True)
class Popular:
    """`popularity` counts the reviews that name the thing, whether or not they judge it."""

    rating: Rating
    popularity: int


def slugs_by_quality(tree: Taxonomy) -> dict[Slug, set[Slug]]:
    """All of the tree that bears on a dish's ratings."""
    return {quality: set(tree.under(quality)) for quality in QUALITIES if quality in tree.nodes}


def rate_dishes(tree: Taxonomy, mentions: Iterable[Named], recency: Recency) -> dict[tuple[DishId, Slug], Popular]:
    """Rate each dish as a whole, and for each quality that a review speaks of."""
    qualities = slugs_by_quality(tree)
    rated = {}
    for dish, named in grouped(mentions, lambda mention: mention.dish).items():
        rated[dish, WHOLE] = whole = rate_mentions(named, recency)
        for quality, slugs in qualities.items():
            votes = cast_votes((v.review, v.score) for mention in named for v in mention.verdicts if v.aspect in slugs)
            if votes:
                rated[dish, quality] = Popular(rate_votes(votes, recency), whole.popularity)
    return rated


def rate_categories(mentions: Iterable[Named], recency: Recency) -> dict[tuple[str, bool], Popular]:
    """Rate each category twice: pooled over all its mentions, and from those that name no dish ("the ramen")."""
    rated = {}
    for category, named in grouped(mentions, lambda mention: mention.category).items():
        rated[category, True] = rate_mentions(named, recency)
        if bare := [mention for mention in named if mention.dish is None]:
            rated[category, False] = rate_mentions(bare, recency)
    return rated


def rate_mentions(mentions: Sequence[Named], recency: Recency) -> Popular:
    votes = cast_votes((verdict.review, verdict.score) for mention in mentions for verdict in mention.verdicts)
    return Popular(rate_votes(votes, recency), len({mention.review for mention in mentions}))


def grouped(mentions: Iterable[Named], key: Callable[[Named], K | None]) -> dict[K, list[Named]]:
    groups = defaultdict(list)
    for mention in mentions:
        if (group := key(mention)) is not None:
            groups[group].append(mention)
    return groups

"""Values added up. They are kept in whole hundredths, so that the order of adding never shows in a result."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ratings.scoring.tree import Verdict
from ratings.scoring.votes import FEWEST_REVIEWS, Rating, ReviewId, cast_votes, interval, score_of
from ratings.taxonomy import FOOD_SAFETY, Slug, Taxonomy

UNIT = 100


class Sums(NamedTuple):
    """Of one value from each review."""

    reviews: int = 0
    total: int = 0
    squares: int = 0

    def rating(self) -> Rating:
        """Where the values are votes: the usual score and interval, with all reviews weighing the same."""
        n, total = self.reviews, self.total / UNIT
        if n < FEWEST_REVIEWS:
            return Rating(mean=total / n if n else None, effective=n, reviews=n)
        score = score_of(total, n)
        low, high = interval(score, self.squares / UNIT**2 - 2 * score * total + n * score**2, n)
        return Rating(score, low, high, total / n, n, n)


def hundredths(value: float) -> int:
    return round(value * UNIT)


def summed(values: Collection[int]) -> Sums:
    return Sums(len(values), sum(values), sum(value * value for value in values))


def combined(parts: Iterable[Sums]) -> Sums:
    return Sums(*map(sum, zip(*parts, strict=True)))


def aspect_votes(tree: Taxonomy, verdicts: Iterable[Verdict]) -> dict[Slug, dict[ReviewId, int]]:
    """Each review's vote at or under each aspect, in hundredths. Food safety only feeds its parent."""
    said: dict[Slug, list[tuple[ReviewId, float]]] = defaultdict(list)
    for review, aspect, score in verdicts:
        said[tree.resolve(aspect)].append((review, score))

    under: dict[Slug, list[tuple[ReviewId, float]]] = defaultdict(list)
    for slug, scores in said.items():
        own = cast_votes(scores)
        for above in tree.lineage(slug):
            under[above] += own.items()
    return {
        slug: {review: hundredths(vote) for review, vote in cast_votes(under[slug]).items()}
        for slug in tree.nodes
        if slug in under and slug != FOOD_SAFETY
    }

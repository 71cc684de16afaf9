"""Values added up. They are kept in whole hundredths, so that the order of adding never shows in a result."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from ratings.scoring.tree import Verdict, cast_on_tree
from ratings.scoring.votes import FEWEST_REVIEWS, Rating, ReviewId, Votes, interval, score_of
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


def in_hundredths(votes: Mapping[Slug, Votes]) -> dict[Slug, dict[ReviewId, int]]:
    """Of reviews' votes at or under each aspect. Food safety only feeds its parent."""
    return {
        slug: {review: round(vote * UNIT) for review, vote in cast.items()}
        for slug, cast in votes.items()
        if slug != FOOD_SAFETY
    }


def aspect_votes(tree: Taxonomy, verdicts: Iterable[Verdict]) -> dict[Slug, dict[ReviewId, int]]:
    return in_hundredths({slug: cast.under for slug, cast in cast_on_tree(tree, verdicts).items()})

"""Restaurants side by side, aspect by aspect."""

from collections.abc import Sequence
from dataclasses import dataclass

from ratings.models import AspectRating, Restaurant
from ratings.queries.aspects import FIGURES
from ratings.scoring.votes import Rating
from ratings.taxonomy import FOOD_SAFETY, Slug, Taxonomy

MOST_COMPARED = 10


@dataclass(frozen=True, slots=True)
class Compared:
    """One rating for each restaurant, in their order. The `leader`'s interval lies wholly above every other's."""

    aspect: Slug
    name: str
    depth: int
    ratings: list[Rating | None]
    leader: int | None


def restaurants(slugs: Sequence[str]) -> list[Restaurant]:
    """In the order asked for, each once. Unknown slugs are left out."""
    found = Restaurant.objects.select_related("city", "summary").in_bulk(slugs, field_name="slug")
    return [found[slug] for slug in dict.fromkeys(slugs) if slug in found]


def compare(places: Sequence[Restaurant], tree: Taxonomy) -> list[Compared]:
    """In the order of the tree, the aspects for which any of them has a score."""
    rows = AspectRating.objects.filter(restaurant__in=places).values_list("restaurant", "aspect", *FIGURES)
    rated = {(restaurant, aspect): Rating(*figures) for restaurant, aspect, *figures in rows}
    compared = []
    for aspect in tree.nodes:
        ratings = [rated.get((place.pk, aspect)) for place in places]
        if aspect != FOOD_SAFETY and any(rating and rating.score is not None for rating in ratings):
            depth = len(tree.lineage(aspect)) - 1
            compared.append(Compared(aspect, tree.label(aspect), depth, ratings, leader(places, ratings)))
    return compared


def leader(places: Sequence[Restaurant], ratings: Sequence[Rating | None]) -> int | None:
    """Among the open restaurants that have a score, if there are two."""
    bounds = [
        (rating.low, rating.high, index)
        for index, (place, rating) in enumerate(zip(places, ratings, strict=True))
        if not place.closed and rating and rating.low is not None and rating.high is not None
    ]
    if len(bounds) < 2:
        return None
    (low, _, first), *others = sorted(bounds, reverse=True)
    return first if all(high < low for _, high, _ in others) else None

"""A restaurant's tree of ratings, and how it stands against other restaurants."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields

from django.db.models import Count, Q

from ratings.models import AspectRating, Restaurant, Typical
from ratings.scoring.votes import Rating, edge
from ratings.taxonomy import FOOD_SAFETY, ROOT, Slug, Taxonomy

FIGURES = [field.name for field in fields(Rating)]

FEWEST_OTHERS = 3
MIDDLE = 3.0
# What it takes to be called a strength or a weakness: this much edge, in this share of the restaurant's reviews.
LEAST_EDGE = 0.2
LEAST_SHARE = 0.03
# These only group other aspects, or repeat the overall score, so they would tell a diner nothing.
TOO_BROAD = frozenset({ROOT, "dish", "environment", "others", "experience"})


@dataclass(frozen=True, slots=True)
class Usual:
    """An aspect's mean among the other restaurants: the city's if it has enough, else those everywhere."""

    mean: float
    restaurants: int
    in_city: bool


@dataclass(frozen=True, slots=True)
class RatedAspect:
    """`weight` is its share in its parent's mean."""

    slug: Slug
    name: str
    rating: Rating
    weight: float
    consistency: float
    usual: Usual | None
    children: tuple["RatedAspect", ...]

    @property
    def typical(self) -> float:
        """With no others to stand against, it stands against the middle of the scale."""
        return self.usual.mean if self.usual else MIDDLE

    @property
    def edge(self) -> float:
        return edge(self.rating.score, self.rating.mean, self.rating.effective, self.typical)

    def walk(self) -> Iterator["RatedAspect"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, slug: Slug) -> "RatedAspect | None":
        return next((aspect for aspect in self.walk() if aspect.slug == slug), None)


@dataclass(frozen=True, slots=True)
class Standing:
    strengths: list[RatedAspect]
    weaknesses: list[RatedAspect]

    @property
    def in_city(self) -> set[bool]:
        """Holds True if any was measured against the city, and False if any was against everywhere."""
        return {aspect.usual.in_city for aspect in (*self.strengths, *self.weaknesses) if aspect.usual}


@dataclass(frozen=True, slots=True)
class Rank:
    position: int
    among: int


def rated_tree(place: Restaurant, tree: Taxonomy) -> RatedAspect | None:
    """The aspects that reviews speak of, without food safety; None until there is an opinion."""
    rows = AspectRating.objects.filter(restaurant=place).values_list("aspect", "weight", "consistency", *FIGURES)
    rated = {slug: (Rating(*figures), weight, consistency) for slug, weight, consistency, *figures in rows}
    typicals = Typical.objects.filter(Q(city=None) | Q(city=place.city_id))
    levels = {
        (aspect, city is not None): (mean, restaurants)
        for aspect, city, mean, restaurants in typicals.values_list("aspect", "city", "mean", "restaurants")
    }
    return tree_of(rated, levels, place.closed, tree)


def tree_of(
    rated: Mapping[Slug, tuple[Rating, float, float]],
    levels: Mapping[tuple[Slug, bool], tuple[float, int]],
    closed: bool,
    tree: Taxonomy,
) -> RatedAspect | None:
    """From each aspect's rating, weight and consistency, and its typical mean and count, in the city or not."""

    def usual(slug: Slug) -> Usual | None:
        own = rated[slug][0]
        for in_city in (True, False):
            mean, count = levels.get((slug, in_city), (0.0, 0))
            total = mean * count
            # The snapshot counts every open restaurant that has a score, and so this one too.
            if own.score is not None and own.mean is not None and not closed:
                total, count = total - own.mean, count - 1
            if count >= FEWEST_OTHERS:
                return Usual(min(5.0, max(1.0, total / count)), count, in_city)
        return None

    def branch(slug: Slug) -> RatedAspect:
        children = tuple(branch(child) for child in tree.children[slug] if child in rated and child != FOOD_SAFETY)
        return RatedAspect(slug, tree.nodes[slug].name, *rated[slug], usual(slug), children)

    return branch(ROOT) if ROOT in rated else None


def standing(root: RatedAspect | None, most: int = 3) -> Standing:
    if not root:
        return Standing([], [])
    candidates = [
        aspect
        for aspect in root.walk()
        if aspect.slug not in TOO_BROAD
        and aspect.rating.reviews >= LEAST_SHARE * root.rating.reviews
        # Where there are others, an aspect that too few of them have a score for has no known normal level.
        and (aspect.usual or not root.usual)
        # A thin score is pulled toward 3, and "a strength: 4.2, against 4.4" would make no sense to a diner.
        and aspect.edge * (round(aspect.rating.score or 0, 1) - round(aspect.typical, 1)) > 0
    ]
    strong = [aspect for aspect in candidates if aspect.edge >= LEAST_EDGE and (aspect.rating.score or 0) > MIDDLE]
    weak = [aspect for aspect in candidates if aspect.edge <= -LEAST_EDGE]
    return Standing(most_marked(strong, most), most_marked(weak, most))


def most_marked(aspects: list[RatedAspect], most: int) -> list[RatedAspect]:
    """Those with the most edge. Service and its own Speed are one finding, so only the more marked is kept."""
    kept: list[RatedAspect] = []
    for aspect in sorted(aspects, key=lambda aspect: -abs(aspect.edge)):
        if len(kept) < most and not any(aspect.find(other.slug) or other.find(aspect.slug) for other in kept):
            kept.append(aspect)
    return kept


def rank_in_city(place: Restaurant, root: RatedAspect | None) -> Rank | None:
    """Its place among its city's open restaurants that have a score, by the lower bound."""
    if not root or root.rating.low is None or place.closed or not place.city_id:
        return None
    rivals = AspectRating.objects.scored().filter(aspect=ROOT, restaurant__city=place.city_id, restaurant__closed=False)
    counts = rivals.aggregate(ahead=Count("pk", filter=Q(low__gt=root.rating.low)), among=Count("pk"))
    return Rank(counts["ahead"] + 1, counts["among"]) if counts["among"] > FEWEST_OTHERS else None

"""What the home page shows: the largest cities, with their best places and what they cook best."""

from collections import defaultdict
from dataclasses import dataclass
from heapq import nlargest

from django.db.models import Avg, Count

from ratings.dishes.lexicon import load_lexicon
from ratings.models import AspectRating, CategoryRating
from ratings.queries.aspects import FIGURES
from ratings.scoring.votes import POSITIVE, Rating
from ratings.search.catalogue import Catalogue, remembered
from ratings.search.places import Label, Place
from ratings.search.ranking import low
from ratings.taxonomy import ROOT

FEATURED_CITIES = 6
TOP_PLACES = 3
TOP_DISHES = 4
# A speciality is on offer all over town, and not one kitchen's triumph: at this many places, and this share of them.
WIDESPREAD, WIDESPREAD_SHARE = 3, 0.05


@dataclass(frozen=True, slots=True)
class Featured:
    """With no `city`, it stands for a site whose restaurants have none."""

    city: Label | None
    restaurants: int
    top: tuple[tuple[Place, Rating], ...]
    specialities: tuple[Label, ...]


@dataclass(frozen=True, slots=True)
class Highlights:
    restaurants: int
    reviews: int
    featured: tuple[Featured, ...]
    other_cities: tuple[Label, ...]


@remembered
def highlights(catalogue: Catalogue) -> Highlights:
    cities = [city for city in catalogue.cities.values() if catalogue.by_city[city.slug]]
    featured: dict[str, Label | None] = {city.slug: city for city in cities[:FEATURED_CITIES]} or {"": None}
    overall = catalogue.standings([ROOT])[ROOT]
    top = {
        slug: nlargest(TOP_PLACES, (p for p in catalogue.by_city[slug] if p.id in overall), lambda p: low(overall, p))
        for slug in featured
    }
    rows = AspectRating.objects.filter(aspect=ROOT, restaurant__in=[p.id for places in top.values() for p in places])
    ratings = {place: Rating(*figures) for place, *figures in rows.values_list("restaurant", *FIGURES)}
    dishes = specialities({slug: len(catalogue.by_city[slug]) for slug in featured})
    return Highlights(
        restaurants=len(catalogue.places),
        reviews=sum(place.reviews for place in catalogue.places.values()),
        featured=tuple(
            Featured(
                city,
                len(catalogue.by_city[slug]),
                tuple((place, ratings.get(place.id, Rating())) for place in top[slug]),
                tuple(dishes[slug][:TOP_DISHES]),
            )
            for slug, city in featured.items()
        ),
        other_cities=tuple(cities[FEATURED_CITIES:]),
    )


def specialities(cities: dict[str, int]) -> dict[str, list[Label]]:
    """For cities of these sizes, their well-liked kinds of food: widespread ones first, by mean lower bound."""
    rated = CategoryRating.objects.scored().filter(pooled=True, category__drink=False, restaurant__closed=False)
    kinds = rated.filter(restaurant__city__slug__in=list(cities)).values_list(
        "restaurant__city__slug", "category", "category__name"
    )
    rows = kinds.annotate(places=Count("pk"), bound=Avg("low"), level=Avg("score")).filter(level__gte=POSITIVE)
    known = load_lexicon().categories
    enough = {city: max(WIDESPREAD, size * WIDESPREAD_SHARE) for city, size in cities.items()}
    found = defaultdict(list)
    for city, slug, name, *_ in sorted(rows, key=lambda row: (-min(row[3], enough[row[0]]), -row[4], row[1])):
        if not (slug in known and known[slug].ingredient):
            found[city].append(Label(slug, name))
    return found

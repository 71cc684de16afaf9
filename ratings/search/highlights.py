"""What the home page shows: the largest cities, with their best places and what they cook best."""

from dataclasses import dataclass

import numpy as np

from ratings.models import AspectRating
from ratings.queries.aspects import FIGURES
from ratings.queries.trends.stored import Trends
from ratings.scoring.trends.figures import Topic
from ratings.scoring.votes import Rating
from ratings.search.catalogue import Catalogue, remembered
from ratings.search.places import Label, Place
from ratings.taxonomy import ROOT

FEATURED_CITIES = 6
TOP_PLACES = 3
TOP_DISHES = 4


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


def best_places(catalogue: Catalogue, city: str) -> list[Place]:
    overall, columns = catalogue.standings(ROOT), catalogue.columns
    scored = columns.open_in(city) & overall.known
    return list(columns.place[scored][np.argsort(-overall.low[scored], kind="stable")[:TOP_PLACES]])


@remembered
def highlights(catalogue: Catalogue) -> Highlights:
    cities = [city for city in catalogue.cities.values() if catalogue.by_city[city.slug]]
    featured: dict[str, Label | None] = {city.slug: city for city in cities[:FEATURED_CITIES]} or {"": None}
    top = {slug: best_places(catalogue, slug) for slug in featured}
    rows = AspectRating.objects.filter(aspect=ROOT, restaurant__in=[p.id for places in top.values() for p in places])
    ratings = {place: Rating(*figures) for place, *figures in rows.values_list("restaurant", *FIGURES)}
    trends = Trends()
    trends.load_cities(featured)
    return Highlights(
        restaurants=len(catalogue.places),
        reviews=sum(place.reviews for place in catalogue.places.values()),
        featured=tuple(
            Featured(
                city,
                len(catalogue.by_city[slug]),
                tuple((place, ratings.get(place.id, Rating())) for place in top[slug]),
                tuple(Label(kind.key, kind.name) for kind in trends.within(slug, Topic.CATEGORIES)[:TOP_DISHES]),
            )
            for slug, city in featured.items()
        ),
        other_cities=tuple(cities[FEATURED_CITIES:]),
    )

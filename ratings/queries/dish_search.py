"""Finding a dish across restaurants, through the catalogue that search keeps in each process."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import Q

from ratings.dishes.categories import categorise
from ratings.models import CategoryRating, Dish
from ratings.queries.aspects import FIGURES, MIDDLE
from ratings.queries.categories import ranking
from ratings.queries.dishes import RatedDish, rated, with_ratings
from ratings.scoring.votes import Rating
from ratings.search.catalogue import Catalogue, remembered
from ratings.search.dishes import best_first
from ratings.search.index import WordIndex, name_words
from ratings.search.places import Place
from ratings.search.tables import rows_of


@dataclass(frozen=True, slots=True)
class Kind:
    """A category, how many restaurants have a score for it, and the lower bound of the best."""

    slug: str
    name: str
    drink: bool
    restaurants: int
    best_low: float

    @property
    def worth_a_trip(self) -> bool:
        """Whether it is food that somewhere surely does well."""
        return not self.drink and self.best_low > MIDDLE


@dataclass(frozen=True, slots=True)
class Leader:
    kind: Kind
    restaurant_slug: str
    restaurant_name: str
    rating: Rating


@dataclass(frozen=True, slots=True)
class Found:
    dish: RatedDish
    place: Place


@remembered
def scored_kinds(catalogue: Catalogue, city: str) -> tuple[list[Kind], WordIndex]:
    here, codes = catalogue.columns.open_rows(catalogue.tables.categories, city), catalogue.tables.codes
    scored = rows_of(here, here["served"] & ~np.isnan(here["low"]))
    best = np.zeros(len(codes))
    np.maximum.at(best, scored["category"], scored["low"])
    found = [
        Kind(kind.pk, kind.name, kind.drink, restaurants, float(best[codes[kind.pk]]))
        for kind, restaurants in catalogue.dishes.counted(scored)
    ]
    return found, WordIndex.of(enumerate(name_words(kind.name) for kind in found))


def without_city(catalogue: Catalogue, words: str) -> tuple[str, str]:
    """Split "ramen in San Francisco" into the dish and the city's slug, which is "" if it names none."""
    dish, _, where = words.lower().rpartition(" in ")
    named = (slug for slug, city in catalogue.cities.items() if name_words(city.name) == name_words(where))
    city = next(named, "") if dish else ""
    return (dish, city) if city else (words, "")


def kinds(catalogue: Catalogue, words: str = "", city: str = "") -> list[Kind]:
    """The categories that have a score somewhere and fit the words: the plainest fit, then the most widely served."""
    every, names = scored_kinds(catalogue, city)
    if not words:
        return every
    fitting = [every[position] for position in sorted(names.resembling(name_words(words), shortest_start=3))]
    # "Tonkotsu" and "chips" are in no category's name, but the lexicon knows what they are.
    if not fitting and (category := categorise(words).category):
        return [kind for kind in every if kind.slug == category.slug]
    return sorted(fitting, key=lambda kind: len(name_words(kind.name)))


def leaders(catalogue: Catalogue, wanted: Sequence[Kind], city: str = "") -> list[Leader]:
    """Where each kind is best."""
    if not wanted:
        return []
    firsts = (Q(category=kind.slug, restaurant=ranking(catalogue, kind.slug, city)[0]) for kind in wanted)
    ratings = CategoryRating.objects.scored().filter(Q(*firsts, _connector=Q.OR), pooled=True)
    rows = ratings.values_list("category", "restaurant__slug", "restaurant__name", *FIGURES)
    best = {category: (slug, name, Rating(*figures)) for category, slug, name, *figures in rows}
    return [Leader(kind, *best[kind.slug]) for kind in wanted if kind.slug in best]


def dish_ids(catalogue: Catalogue, words: str = "", city: str = "") -> Sequence[int]:
    """Dishes that can be ordered, best first: those that fit the words, typos forgiven, or all that have a score."""
    if not words:
        return scored_dishes(catalogue, city)
    fitting = catalogue.dishes.rows(catalogue.dishes.names.resembling(name_words(words), shortest_start=3))
    return best_first(catalogue.columns.open_rows(fitting, city))["dish"].data


@remembered
def scored_dishes(catalogue: Catalogue, city: str) -> Sequence[int]:
    scored = rows_of(catalogue.tables.dishes, ~np.isnan(catalogue.tables.dishes["low"]))
    return best_first(catalogue.columns.open_rows(scored, city))["dish"].data


def found(catalogue: Catalogue, ids: Sequence[int]) -> list[Found]:
    """Load a page of `dish_ids`."""
    dishes = {dish.id: dish for dish in rated(with_ratings(Dish.objects.filter(pk__in=list(ids), retired=False)))}
    rows = catalogue.dishes.rows(ids)
    restaurant_of = dict(zip(rows["dish"].tolist(), rows["restaurant"].tolist(), strict=True))
    return [Found(dishes[pk], catalogue.places[restaurant_of[pk]]) for pk in ids if pk in dishes]

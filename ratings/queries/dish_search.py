"""Finding a dish across restaurants, through the catalogue that search keeps in each process."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from django.db.models import Count, Max, Q

from ratings.dishes.categories import categorise
from ratings.models import Dish
from ratings.queries.aspects import FIGURES, MIDDLE
from ratings.queries.categories import on_offer
from ratings.queries.dishes import RatedDish, rated, with_ratings
from ratings.scoring.votes import Rating
from ratings.search.catalogue import Catalogue
from ratings.search.index import WordIndex, name_words
from ratings.search.places import Place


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


# By city. Each takes a pass over all of a city's ratings, so it is kept as long as the catalogue that it was made for.
KINDS: WeakKeyDictionary[Catalogue, dict[str, tuple[list[Kind], WordIndex]]] = WeakKeyDictionary()
BEST_FIRST: WeakKeyDictionary[Catalogue, dict[str, list[int]]] = WeakKeyDictionary()


def without_city(catalogue: Catalogue, words: str) -> tuple[str, str]:
    """Split "ramen in San Francisco" into the dish and the city's slug, which is "" if it names none."""
    dish, _, where = words.lower().rpartition(" in ")
    named = (slug for slug, city in catalogue.cities.items() if name_words(city.name) == name_words(where))
    city = next(named, "") if dish else ""
    return (dish, city) if city else (words, "")


def kinds(catalogue: Catalogue, words: str = "", city: str = "") -> list[Kind]:
    """The categories that have a score somewhere and fit the words: the plainest fit, then the most widely served."""
    known = KINDS.setdefault(catalogue, {})
    if city not in known:
        counted = on_offer(city).scored().values_list("category", "category__name", "category__drink")
        rows = counted.annotate(places=Count("pk"), best=Max("low")).order_by("-places", "category")
        found = [Kind(*row) for row in rows]
        known[city] = found, WordIndex(enumerate(name_words(kind.name) for kind in found))
    every, names = known[city]
    if not words:
        return every
    fitting = [every[position] for position in sorted(names.resembling(name_words(words), shortest_start=3))]
    # "Tonkotsu" and "chips" are in no category's name, but the lexicon knows what they are.
    if not fitting and (category := categorise(words).category):
        return [kind for kind in every if kind.slug == category.slug]
    return sorted(fitting, key=lambda kind: len(name_words(kind.name)))


def leaders(wanted: Sequence[Kind], city: str = "") -> list[Leader]:
    """Where each kind is best."""
    if not wanted:
        return []
    at_the_top = Q(*(Q(category=kind.slug, low__gte=kind.best_low) for kind in wanted), _connector=Q.OR)
    ratings = on_offer(city).filter(at_the_top).order_by("low", "popularity", "-pk")
    rows = ratings.values_list("category", "restaurant__slug", "restaurant__name", *FIGURES)
    best = {category: (slug, name, Rating(*figures)) for category, slug, name, *figures in rows}
    return [Leader(kind, *best[kind.slug]) for kind in wanted if kind.slug in best]


def dish_ids(catalogue: Catalogue, words: str = "", city: str = "") -> list[int]:
    """Dishes that can be ordered, best first: those that fit the words, typos forgiven, or all that have a score."""
    if words:
        return best_first(catalogue, catalogue.dishes.names.resembling(name_words(words), shortest_start=3), city)
    known = BEST_FIRST.setdefault(catalogue, {})
    if city not in known:
        known[city] = best_first(catalogue, catalogue.dishes.standings, city)
    return known[city]


def best_first(catalogue: Catalogue, fitting: Iterable[int], city: str) -> list[int]:
    standings, restaurant_of = catalogue.dishes.standings, catalogue.dishes.restaurant_of
    open_here = {place.id for place in catalogue.by_city.get(city, [])}
    served = (dish for dish in fitting if restaurant_of.get(dish) in open_here)
    return sorted(served, key=lambda dish: (-standings[dish].low if dish in standings else 0, dish))


def found(catalogue: Catalogue, ids: Sequence[int]) -> list[Found]:
    """Load a page of `dish_ids`."""
    dishes = {dish.id: dish for dish in rated(with_ratings(Dish.objects.filter(pk__in=ids, retired=False)))}
    restaurant_of = catalogue.dishes.restaurant_of
    return [Found(dishes[pk], catalogue.places[restaurant_of[pk]]) for pk in ids if pk in dishes]

"""The tables that `eatery export` writes. Another app adds one with `@table`, in a module named `exports`.

Rows are ordered by their content, never by database id, so the same data gives the same bytes however it came in.
"""

import csv
import datetime
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import IO, Any

from django.db.models import QuerySet

from ratings.models import CategoryRating, DishRating, Opinion, Restaurant
from ratings.sources.values import escape_formula

Row = Sequence[Any]
SCORES = ("score", "low", "high", "reviews")
WHERE = ("city", "address")  # with these, a row finds its restaurant again even if it has no id


class ExportError(Exception):
    """The message says what cannot be exported."""


@dataclass(frozen=True, slots=True)
class Selection:
    restaurants: Sequence[str] = ()  # names, slugs or ids
    cities: Sequence[str] = ()
    since: datetime.date | None = None
    until: datetime.date | None = None

    def covers(self, date: datetime.date | None) -> bool:
        """An undated review is in no range of dates."""
        if date is None:
            return not (self.since or self.until)
        return (self.since or date) <= date <= (self.until or date)


RowsOf = Callable[[Restaurant, Selection], Iterator[Row]]


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]
    rows_of: RowsOf
    dated: bool


TABLES: dict[str, Table] = {}


def table(name: str, *columns: str, dated: bool = False) -> Callable[[RowsOf], RowsOf]:
    """Register a function that yields one restaurant's rows. `restaurant_id` and `restaurant` are put before each."""

    def register(rows_of: RowsOf) -> RowsOf:
        TABLES[name] = Table(("restaurant_id", "restaurant", *columns), rows_of, dated)
        return rows_of

    return register


def rows(name: str, selection: Selection) -> Iterator[Row]:
    """Raises ExportError at once, not on the first row."""
    if (selection.since or selection.until) and not TABLES[name].dated:
        dated = ", ".join(name for name, other in TABLES.items() if other.dated)
        raise ExportError(f"{name} are of all time. Dates filter {dated}.")
    return (
        (restaurant.external_id, restaurant.name, *row)
        for restaurant in _restaurants(selection)
        for row in TABLES[name].rows_of(restaurant, selection)
    )


def write_csv(columns: Sequence[str], lines: Iterable[Row], stream: IO[str]) -> None:
    """Text stays text in a spreadsheet, even if it starts with "="."""
    writer = csv.writer(stream)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, line) for line in lines)


def write_jsonl(columns: Sequence[str], lines: Iterable[Row], stream: IO[str]) -> None:
    def plain(value: object) -> object:
        return float(value) if isinstance(value, Decimal) else str(value)

    for line in lines:
        stream.write(json.dumps(dict(zip(columns, line, strict=True)), default=plain) + "\n")


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return escape_formula(value) if isinstance(value, str) else value


def _restaurants(selection: Selection) -> list[Restaurant]:
    found = list(Restaurant.objects.select_related("city"))
    filters: list[tuple[str, Sequence[str], Callable[[Restaurant], Sequence[str]]]] = [
        ("city", selection.cities, lambda place: (place.city.name, place.city.slug) if place.city else ()),
        ("restaurant", selection.restaurants, lambda place: (place.name, place.slug, place.external_id)),
    ]
    for what, wanted, names_of in filters:
        if wanted:
            names = {place: {name.casefold() for name in names_of(place)} for place in found}
            for name in wanted:
                if not any(name.casefold() in known for known in names.values()):
                    raise ExportError(f'There is no {what} "{name}".')
            found = [place for place in found if any(name.casefold() in names[place] for name in wanted)]
    return sorted(found, key=lambda place: (place.name, *_where(place), place.external_id, place.slug))


def _where(restaurant: Restaurant) -> tuple[str, str]:
    return restaurant.city.name if restaurant.city else "", restaurant.address


def _scores(rating: Any) -> Row:
    if rating is None:
        return None, None, None, 0
    return *(value and round(value, 3) for value in (rating.score, rating.low, rating.high)), rating.reviews


def numbered_reviews(restaurant: Restaurant, selection: Selection) -> list[tuple[int, Any]]:
    """The chosen reviews, oldest first, each with its number among all of the restaurant's."""
    fields = ("pk", "title", "text", "stars", "date", "reading__language")
    reviews: QuerySet[Any, Any] = restaurant.reviews.filter(hidden=False).values_list(*fields, named=True)
    ordered = sorted(reviews, key=lambda review: (review.date or datetime.date.min, review.text, review.stars or 0))
    return [(number, review) for number, review in enumerate(ordered, 1) if selection.covers(review.date)]


@table("ratings", "aspect", *SCORES, "city")
def _ratings(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    for rating in sorted(restaurant.ratings.all(), key=lambda rating: rating.aspect):
        yield rating.aspect, *_scores(rating), _where(restaurant)[0]


@table("dishes", "dish", "on_menu", "categories", *SCORES, "mentioned_in", "retired")
def _dishes(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    ratings = {rating.dish_id: rating for rating in DishRating.objects.filter(restaurant=restaurant, aspect="")}
    for dish in sorted(restaurant.dishes.all(), key=lambda dish: (dish.name, dish.key)):
        rating = ratings.get(dish.pk)
        if rating or dish.on_menu:
            popularity = rating.popularity if rating else 0
            yield dish.name, dish.on_menu, dish.category_id or "", *_scores(rating), popularity, dish.retired
    kinds = CategoryRating.objects.filter(restaurant=restaurant, pooled=False).select_related("category")
    for kind in sorted(kinds, key=lambda kind: kind.category_id):
        yield f"{kind.category.name} (any)", False, kind.category_id, *_scores(kind), kind.popularity, False


@table(
    "opinions",
    *("review_number", "date", "aspect", "sentiment", "score", "confidence", "implicit", "checked"),
    *("target", "opinion", "dish", "sentence"),
    dated=True,
)
def _opinions(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    verdict = ("aspect", "sentiment", "score", "confidence", "implicit", "checked")
    spans = [f"{part}_{edge}" for part in ("sentence", "target", "words") for edge in ("start", "end")]
    by_review = defaultdict(list)
    opinions = Opinion.objects.filter(restaurant=restaurant)
    for opinion in opinions.values_list("review", "mention__dish__name", *verdict, *spans, named=True):
        by_review[opinion.review].append(opinion)
    for number, review in numbered_reviews(restaurant, selection):
        for one in sorted(by_review[review.pk], key=lambda one: [value or 0 for value in one[-6:]] + [one.aspect]):
            sentence, target, words = (review.text[one[i] : one[i + 1] or 0] for i in (-6, -4, -2))
            said = (one.aspect, one.sentiment, round(one.score, 2), round(one.confidence, 2), one.implicit, one.checked)
            yield number, review.date, *said, target, words, one.mention__dish__name or "", sentence


@table("reviews", "text", "stars", "date", "language", "title", "review_number", *WHERE, dated=True)
def _reviews(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    for number, review in numbered_reviews(restaurant, selection):
        stars = int(review.stars) if review.stars and review.stars.is_integer() else review.stars
        yield review.text, stars, review.date, review.reading__language or "", review.title, number, *_where(restaurant)


DETAILS = ("postcode", "latitude", "longitude", "price_level", "closed", "menu_complete", "source")


@table("restaurants", *WHERE, "cuisines", *DETAILS)
def _restaurant(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    cuisines = "; ".join(sorted(restaurant.cuisines.values_list("name", flat=True)))
    yield *_where(restaurant), cuisines, *(getattr(restaurant, name) for name in DETAILS)


ITEM = ("name", "description", "section", "price", "currency")


@table("menus", *ITEM, *WHERE)
def _menus(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    for item in restaurant.menu_items.order_by("position", "pk").values_list(*ITEM):
        yield *item, *_where(restaurant)

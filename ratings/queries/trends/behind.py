"""The restaurants behind a city's figure, each with its own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from ratings.models import Restaurant, Tally
from ratings.models.trends import Measure
from ratings.queries.trends.charts import Selection, Unit
from ratings.queries.trends.stored import Trends
from ratings.scoring.trends.figures import Topic
from ratings.scoring.trends.sums import UNIT
from ratings.scoring.votes import FEWEST_REVIEWS

PLACE = ("slug", "name", "city__name", "closed")
UNITS: dict[str, Unit] = {
    Measure.ASPECT: "score",
    Measure.CATEGORY: "score",
    Measure.BAND: "score",
    Measure.STARS: "stars",
    Measure.PRICE: "money",
    Measure.LENGTH: "words",
}


@dataclass(frozen=True, slots=True)
class Contribution:
    """`mean` is the plain mean of the reviews' values; a word, a named dish or a thin score has only a count."""

    slug: str
    name: str
    city: str | None
    closed: bool
    reviews: int
    mean: float | None = None


def years_of(selection: Selection) -> list[str]:
    """Empty for all time."""
    if selection.first_year is None or selection.last_year is None:
        return []
    return [str(year) for year in range(selection.first_year, selection.last_year + 1)]


def tallies(selection: Selection) -> "QuerySet[Tally, Any]":
    """Most reviewed first. Pass a page of it to `contributions`."""
    years = years_of(selection)
    wanted = {"city__slug": selection.city, "cuisines__slug": selection.cuisine, "price_level": selection.level}
    places = {f"restaurant__{lookup}": value for lookup, value in wanted.items() if value}
    found = Tally.objects.filter(measure=selection.measure, subject=selection.subject, **places)
    found = found.filter(years__has_any_keys=years) if years else found.filter(restaurant__closed=False)
    ordered = found.order_by("-reviews", "restaurant__slug")
    return ordered.values_list(*(f"restaurant__{field}" for field in PLACE), "reviews", "total", "years")


def contributions(selection: Selection, rows: Iterable[Any]) -> list[Contribution]:
    years, unit = years_of(selection), UNITS.get(selection.measure)
    found = []
    for slug, name, city, closed, reviews, total, by_year in rows:
        if years:
            reviews, total = map(sum, zip(*(by_year[year] for year in years if year in by_year), strict=True))
        has_mean = unit and (unit != "score" or reviews >= FEWEST_REVIEWS)
        found.append(Contribution(slug, name, city, closed, reviews, total / reviews / UNIT if has_mean else None))
    return found


def word_users(trends: Trends, city: str, word: str) -> list[Contribution]:
    """The restaurants whose sampled reviews use one of the city's distinctive words most."""
    uses = dict(next((figure.detail for figure in trends.within(city, Topic.OWN_WORDS) if figure.key == word), []))
    rows = Restaurant.objects.filter(slug__in=uses).values_list(*PLACE)
    found = {slug: Contribution(slug, name, town, closed, uses[slug]) for slug, name, town, closed in rows}
    return [found[slug] for slug in uses if slug in found]

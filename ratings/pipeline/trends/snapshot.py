"""Taking the snapshot of trends: one pass over the stored sums, a city at a time, and never over opinions."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from ratings.dishes.lexicon import load_lexicon
from ratings.models import Category, City, Snapshot, Trend
from ratings.models.trends import Measure
from ratings.pipeline import bulk
from ratings.pipeline.derived import compact
from ratings.pipeline.garbage import uncollected
from ratings.pipeline.trends import sheets, survey
from ratings.pipeline.trends.survey import Place, Source, Tallies
from ratings.scoring.trends import figures
from ratings.scoring.trends.distinctive import FOR_DISHES, FOR_WORDS, Usage, distinctive
from ratings.scoring.trends.figures import FEWEST_TO_RANK, Figure, Sheet, Topic, Town, figure

BY_CITY = (Measure.ASPECT, Measure.PRICE, Measure.STARS)
MOST_DISTINCTIVE = 40
PLACES_FOR_A_WORD = 12
BEST_DISHES = 3
CHARACTERS_A_TURN = 500_000
DOCUMENTS_A_TURN = 500


@dataclass(slots=True)
class Habits:
    """The words that some open restaurants' reviews use, and the dishes that they name."""

    restaurants: int = 0
    words: Usage = field(default_factory=Usage)
    dishes: Usage = field(default_factory=Usage)

    def add(self, other: "Habits") -> None:
        self.restaurants += other.restaurants
        self.words.add(other.words)
        self.dishes.add(other.dishes)


@dataclass(frozen=True, slots=True)
class Surveyed:
    city: City
    source: Source
    reviews: int
    habits: Habits
    sheet: Sheet


def refresh_trends() -> None:
    store(work_out())


def work_out() -> dict[str, str]:
    """Each document as JSON, by its key."""
    with uncollected():
        return {key: compact(content) for key, content in documents()}


def documents() -> Iterator[tuple[str, Any]]:
    places = survey.reviewed_places()
    in_city = defaultdict(list)
    for place in places:
        in_city[place.city].append(place)
    foods = dict(Category.objects.filter(drink=False).values_list("slug", "name"))

    surveyed = []
    by_city: dict[str, list[Figure]] = defaultdict(list)
    pooled: Tallies = defaultdict(list)
    for city in [*City.objects.order_by("slug"), None]:
        if not (own := in_city.get(city.pk if city else None)):
            continue
        tallies = survey.tallies_of(city.pk if city else None, own)
        current = sheets.still_open(tallies)
        for key, counted in sheets.poolable(current).items():
            pooled[key] += counted
        if city and current:
            surveyed.append(survey_city(city, [p for p in own if not p.closed], tallies, current, foods))
            for (measure, subject), counted in current.items():
                if measure in BY_CITY:
                    found = figure(city.slug, city.name, sheets.overall(measure, counted))
                    by_city[figures.by_city_key(measure, subject)].append(found)

    yield from by_city.items()
    if survey.common_source([place for place in places if not place.closed]):
        yield figures.sheet_key(), sheets.breakdowns(pooled)
    yield from set_apart(surveyed, foods)


def survey_city(
    city: City, open_places: list[Place], past: Tallies, now: Tallies, foods: Mapping[str, str]
) -> Surveyed:
    sheet = sheets.breakdowns(now) | sheets.over_time(past, foods)
    sheet[Topic.ASPECTS] = sheets.each_subject(now, Measure.ASPECT, {})
    kinds = [f for f in sheets.each_subject(now, Measure.CATEGORY, foods) if f.key in foods and not vague(f.key)]
    reviews = sum(place.reviews for place in open_places)
    sheet[Topic.CATEGORIES] = figures.specialities(kinds, len(open_places), reviews)
    naming = (pair for pair in sheets.of_measure(now, Measure.NAMED) if pair[0] in foods)
    named = ((each.overall[0], [category]) for category, counted in naming for each in counted)
    words = ((count, alike) for _, count, alike in survey.words_of(city.pk))
    return Surveyed(
        city=city,
        source=survey.common_source(open_places) or Source(f"several in {city.slug}"),
        reviews=reviews,
        habits=Habits(len(open_places), Usage.of(words), Usage.of(named)),
        sheet=sheet,
    )


def vague(category: str) -> bool:
    """Cheese and chicken are no answer to "what should I eat here?", as oysters and brisket are."""
    kind = load_lexicon().categories.get(category)
    return bool(kind and kind.ingredient and (kind.side or kind.broad))


def set_apart(surveyed: list[Surveyed], foods: Mapping[str, str]) -> Iterator[tuple[str, Any]]:
    """Finish each city's sheet with what it has more of than the others: those of its own source, if it can."""
    everywhere = Habits()
    of_source: dict[str, Habits] = defaultdict(Habits)
    cities_of = Counter(each.source.key for each in surveyed)
    for each in surveyed:
        everywhere.add(each.habits)
        if cities_of[each.source.key] > 1:
            of_source[each.source.key].add(each.habits)

    towns = []
    for each in surveyed:
        city, habits, sheet = each.city, each.habits, each.sheet
        alike = of_source[each.source.key].restaurants - habits.restaurants >= FEWEST_TO_RANK
        others = of_source[each.source.key] if alike else everywhere
        if min(habits.restaurants, others.restaurants - habits.restaurants) >= FEWEST_TO_RANK:
            dishes = islice(distinctive(habits.dishes, others.dishes, FOR_DISHES).items(), MOST_DISTINCTIVE)
            sheet[Topic.OWN_DISHES] = [figure(slug, foods[slug], odds) for slug, odds in dishes]
            sheet[Topic.OWN_WORDS] = own_words(city, habits.words, others.words)
        yield figures.sheet_key(city.slug), sheet
        best = [found.name for found in sheet[Topic.CATEGORIES][:BEST_DISHES]]
        towns.append(Town(city.slug, city.name, habits.restaurants, each.reviews, *each.source, alike, best))
    yield figures.CITIES, sorted(towns, key=lambda town: (-town.restaurants, -town.reviews, town.slug))


def own_words(city: City, here: Usage, everywhere: Usage) -> list[Figure]:
    """Each with the restaurants that use it most, as no index leads from a word to them."""
    its_name = re.findall(r"\w+", city.name.lower())
    found = dict(islice(distinctive(here, everywhere, FOR_WORDS, its_name).items(), MOST_DISTINCTIVE))
    users: dict[str, list[tuple[str, int]]] = {word: [] for word in found}
    wanted = set(found)
    for slug, count, words in survey.words_of(city.pk) if found else ():
        for word in wanted.intersection(words):
            users[word].append((slug, count))
    return [
        figure(word, word, odds, heapq.nsmallest(PLACES_FOR_A_WORD, users[word], key=lambda use: (-use[1], use[0])))
        for word, odds in found.items()
    ]


def store(contents: Mapping[str, str]) -> None:
    """Swap the documents a few at a time, since one transaction for all would keep the site's own writes waiting."""
    # The list of cities goes last, so that it names no city whose documents are yet to come.
    waiting = sorted(contents, key=lambda key: key != figures.CITIES)
    while waiting:
        batch: list[str] = []
        size = 0
        while waiting and size < CHARACTERS_A_TURN and len(batch) < DOCUMENTS_A_TURN:
            batch.append(waiting.pop())
            size += len(contents[batch[-1]])
        with bulk.turn():
            lock_snapshot()
            Trend.objects.filter(key__in=batch).delete()
            bulk.insert(Trend, ["key", "content"], ((key, contents[key]) for key in batch))
    for key in set(Trend.objects.values_list("key", flat=True)) - contents.keys():
        Trend.objects.filter(key=key).delete()


def lock_snapshot() -> None:
    """On PostgreSQL two workers could otherwise both delete a document, and then both insert it."""
    Snapshot.objects.select_for_update().get_or_create(pk=1)

"""Restaurants' tallies to the figures of one city. Closed places count only in what is about the past."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from ratings.models.trends import Measure
from ratings.pipeline.trends.survey import Counted, Place, Tallies
from ratings.scoring.trends.across import Count, Estimate, mean_amount, mean_score, mean_shift
from ratings.scoring.trends.figures import Figure, Sheet, Topic, figure, surest_first, years_topic
from ratings.scoring.trends.rising import Eras, Split, eras, rise

# What reviews say of dishes is their vote on this aspect.
DISHES = (Measure.ASPECT.value, "dish")
LENGTHS = (Measure.LENGTH.value, "")
AMOUNTS = (Measure.PRICE, Measure.LENGTH)
MOST_RISING = 40

Mean = Callable[[Sequence[Count]], Estimate]


def still_open(tallies: Tallies) -> Tallies:
    return {key: kept for key, counted in tallies.items() if (kept := [c for c in counted if not c.place.closed])}


def of_measure(tallies: Tallies, measure: Measure) -> Iterator[tuple[str, list[Counted]]]:
    return ((subject, counted) for (kind, subject), counted in tallies.items() if kind == measure)


def overall(measure: str, counted: Iterable[Counted]) -> Estimate:
    return (mean_amount if measure in AMOUNTS else mean_score)([each.overall for each in counted])


def poolable(tallies: Tallies) -> Tallies:
    """Those that `breakdowns` reads, less prices in no known currency, which may differ from city to city."""
    return {
        key: [each._replace(years={}) for each in counted]
        for key, counted in tallies.items()
        if key in (DISHES, LENGTHS) or (key[0] == Measure.BAND and not key[1].startswith(":"))
    }


def breakdowns(tallies: Tallies) -> Sheet:
    """The figures that make sense for several cities together, as well as for one."""
    dishes, lengths = tallies.get(DISHES, []), tallies.get(LENGTHS, [])
    return {
        Topic.CUISINES: split(dishes, lambda place: place.cuisines, mean_score),
        Topic.LEVELS: split(dishes, level_of, mean_score),
        Topic.LENGTHS: split(lengths, level_of, mean_amount),
        Topic.BANDS: each_subject(tallies, Measure.BAND, {}),
    }


def level_of(place: Place) -> list[tuple[str, str]]:
    return [(str(place.price_level), "")] if place.price_level else []


def split(counted: list[Counted], groups_of: Callable[[Place], list[tuple[str, str]]], mean: Mean) -> list[Figure]:
    groups = defaultdict(list)
    for each in counted:
        for group in groups_of(each.place):
            groups[group].append(each.overall)
    return [figure(key, name, mean(counts)) for (key, name), counts in sorted(groups.items())]


def each_subject(tallies: Tallies, measure: Measure, names: Mapping[str, str]) -> list[Figure]:
    subjects = sorted(of_measure(tallies, measure), key=lambda pair: pair[0])
    return [figure(subject, names.get(subject, ""), overall(measure, counted)) for subject, counted in subjects]


def over_time(tallies: Tallies, foods: Mapping[str, str]) -> Sheet:
    sheet: Sheet = {years_topic(aspect): by_year(counted) for aspect, counted in of_measure(tallies, Measure.ASPECT)}
    reviews: Counter[int] = Counter()
    for each in tallies.get(LENGTHS, []):
        reviews.update({int(year): count for year, (count, _) in each.years.items()})
    if spans := eras(reviews):
        sheet[Topic.SHIFTS] = list(shifts(tallies, spans))
        sheet[Topic.RISING] = surest_first(list(rising(tallies, spans, foods)))[:MOST_RISING]
    return sheet


def by_year(counted: list[Counted]) -> list[Figure]:
    years = defaultdict(list)
    for each in counted:
        for year, count in each.years.items():
            years[year].append(count)
    return [figure(year, year, mean_score(years[year])) for year in sorted(years, key=int)]


def in_eras(counted: list[Counted], spans: Eras) -> Iterator[tuple[int, Count, Count]]:
    """Each restaurant that has reviews in either, with its count in the earlier years and in the recent ones."""
    offsets = {str(year): offset for offset, span in ((0, spans.earlier), (2, spans.recent)) for year in span}
    for each in counted:
        sums = [0, 0, 0, 0]
        for year, (reviews, total) in each.years.items():
            if (offset := offsets.get(year)) is not None:
                sums[offset] += reviews
                sums[offset + 1] += total
        if sums[0] or sums[2]:
            yield each.place.id, (sums[0], sums[1]), (sums[2], sums[3])


def bounds(spans: Eras) -> dict[str, tuple[int, int]]:
    return {"earlier": (spans.earlier[0], spans.earlier[-1]), "recent": (spans.recent[0], spans.recent[-1])}


def shifts(tallies: Tallies, spans: Eras) -> Iterator[Figure]:
    for aspect, counted in of_measure(tallies, Measure.ASPECT):
        if pairs := [(before, after) for _, before, after in in_eras(counted, spans) if before[0] and after[0]]:
            yield figure(aspect, "", mean_shift(pairs), bounds(spans))


def rising(tallies: Tallies, spans: Eras, foods: Mapping[str, str]) -> Iterator[Figure]:
    def splits(counted: list[Counted]) -> dict[int, Split]:
        return {restaurant: (before[0], after[0]) for restaurant, before, after in in_eras(counted, spans)}

    reviews = splits(tallies[LENGTHS])
    totals = sum(then for then, _ in reviews.values()), sum(now for _, now in reviews.values())
    for category, counted in of_measure(tallies, Measure.NAMED):
        if category in foods and (naming := splits(counted)) and (found := rise(naming, reviews, totals)):
            shares = {"before": round(found.before, 2), "after": round(found.after, 2)}
            yield figure(category, foods[category], found.difference, bounds(spans) | shares)

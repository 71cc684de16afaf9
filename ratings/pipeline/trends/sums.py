"""One restaurant's evidence to the rows of its sums."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from ratings.models import Dish, History, Review, Tally
from ratings.models.trends import Measure
from ratings.pipeline.derived import Table
from ratings.pipeline.evidence import Evidence
from ratings.reading.results import ENGLISH
from ratings.scoring.dishes import grouped
from ratings.scoring.trends.bands import band_of
from ratings.scoring.trends.change import by_month, month_of
from ratings.scoring.trends.sums import hundredths, in_hundredths
from ratings.scoring.trends.words import count_words
from ratings.scoring.votes import ReviewId, Votes, cast_votes
from ratings.taxonomy import Slug

# A value from each review, in hundredths.
Values = Mapping[ReviewId, int]
Measured = tuple[Measure, str, Values]

MOST_YEARS = 25
TALLY = ["measure", "subject", "reviews", "total", "years"]


def restaurant_sums(evidence: Evidence, votes: Mapping[Slug, Votes]) -> list[Table]:
    """`votes` are the reviews' at or under each aspect."""
    texts = english_texts(evidence)
    stars = {review: hundredths(facts.stars) for review, facts in evidence.reviews.items() if facts.stars is not None}
    measured: list[Measured] = [
        *of_categories(evidence, texts),
        *of_prices(evidence),
        (Measure.STARS, "", stars),
        (Measure.LENGTH, "", {review: hundredths(len(text.split())) for review, text in texts.items()}),
    ]
    words = [[n, " ".join(alike)] for n, alike in count_words(texts.values()).items()]
    aspects = in_hundredths(votes)
    return [
        Table(Tally, TALLY, tallies(evidence, [*of_aspects(aspects), *measured])),
        Table(History, ["months", "words"], [(monthly(evidence, aspects), words)]),
    ]


def aspect_sums(evidence: Evidence, votes: Mapping[Slug, Votes]) -> list[Table]:
    """The aspects' tallies alone, and the history with its words as they are stored."""
    words = History.objects.filter(restaurant=evidence.restaurant).values_list("words", flat=True).first()
    aspects = in_hundredths(votes)
    return [
        Table(Tally, TALLY, tallies(evidence, of_aspects(aspects)), within={"measure": Measure.ASPECT}),
        Table(History, ["months", "words"], [(monthly(evidence, aspects), words or [])]),
    ]


def tallies(evidence: Evidence, measured: Iterable[Measured]) -> list[tuple[object, ...]]:
    years = {review: facts.date.year for review, facts in evidence.reviews.items() if facts.date}
    return [
        (measure.value, subject, len(values), sum(values.values()), by_year(values, years))
        for measure, subject, values in measured
        if values
    ]


def monthly(evidence: Evidence, aspects: Mapping[Slug, Values]) -> dict[Slug, list[list[int]]]:
    months = {review: month_of(facts.date) for review, facts in evidence.reviews.items() if facts.date}
    summed = {aspect: by_month(votes, months) for aspect, votes in aspects.items()}
    return {aspect: [list(column) for column in sums] for aspect, sums in summed.items() if sums.months}


def of_aspects(aspects: Mapping[Slug, Values]) -> Iterator[Measured]:
    return ((Measure.ASPECT, aspect, votes) for aspect, votes in aspects.items())


def english_texts(evidence: Evidence) -> dict[ReviewId, str]:
    english = {review for review, facts in evidence.reviews.items() if facts.language == ENGLISH}
    texts = Review.objects.filter(restaurant=evidence.restaurant).values_list("pk", "text")
    return {review: text for review, text in texts if review in english}


def of_categories(evidence: Evidence, english: Mapping[ReviewId, str]) -> Iterator[Measured]:
    for category, mentions in grouped(evidence.mentions, lambda mention: mention.category).items():
        yield Measure.CATEGORY, category, means([(v.review, v.score) for m in mentions for v in m.verdicts])
        yield Measure.NAMED, category, {m.review: hundredths(1) for m in mentions if m.review in english}


def of_prices(evidence: Evidence) -> Iterator[Measured]:
    """A dish in several sizes goes by its smallest. Drinks are left out: they would fill the lowest bands."""
    food = Dish.objects.filter(restaurant=evidence.restaurant, lowest_price__gt=0).exclude(category__drink=True)
    priced: dict[int | None, tuple[str, Decimal]] = {
        dish: (currency, price) for dish, currency, price in food.values_list("pk", "currency", "lowest_price") if price
    }
    named: dict[str, dict[tuple[ReviewId, int | None], float]] = defaultdict(dict)
    judged: dict[str, list[tuple[ReviewId, float]]] = defaultdict(list)
    for mention in evidence.mentions:
        if mention.dish in priced:
            currency, price = priced[mention.dish]
            named[currency][mention.review, mention.dish] = float(price)
            judged[f"{currency}:{band_of(price)}"] += ((v.review, v.score) for v in mention.verdicts)
    for currency, prices in named.items():
        yield Measure.PRICE, currency, means([(review, price) for (review, _), price in prices.items()])
    for band, scores in judged.items():
        yield Measure.BAND, band, means(scores)


def means(values: list[tuple[ReviewId, float]]) -> Values:
    return {review: hundredths(mean) for review, mean in cast_votes(values).items()}


def by_year(values: Values, years: Mapping[ReviewId, int]) -> dict[str, list[int]]:
    cells: dict[int, list[int]] = {}
    for review, value in values.items():
        if (year := years.get(review)) in cells:
            cell = cells[year]
            cell[0] += 1
            cell[1] += value
        elif year:
            cells[year] = [1, value]
    return {str(year): cells[year] for year in sorted(cells)[-MOST_YEARS:]}

"""One restaurant's evidence to the rows of its sums."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from django.db import models

from ratings.models import Dish, History, Review, Tally
from ratings.models.trends import Measure
from ratings.pipeline.evidence import Evidence
from ratings.reading.results import ENGLISH
from ratings.scoring.dishes import grouped
from ratings.scoring.trends.bands import band_of
from ratings.scoring.trends.change import by_month, month_of
from ratings.scoring.trends.sums import aspect_votes, hundredths
from ratings.scoring.trends.words import count_words
from ratings.scoring.votes import ReviewId, cast_votes

# A value from each review, in hundredths.
Values = Mapping[ReviewId, int]
Measured = tuple[Measure, str, Values]
# Each table's model, fields and rows.
Tables = list[tuple[type[models.Model], list[str], list[tuple[Any, ...]]]]

MOST_YEARS = 25

compact = json.JSONEncoder(separators=(",", ":")).encode


def restaurant_sums(evidence: Evidence) -> Tables:
    texts = english_texts(evidence)
    stars = {review: hundredths(facts.stars) for review, facts in evidence.reviews.items() if facts.stars is not None}
    measured: list[Measured] = [
        *of_categories(evidence, texts),
        *of_prices(evidence),
        (Measure.STARS, "", stars),
        (Measure.LENGTH, "", {review: hundredths(len(text.split())) for review, text in texts.items()}),
    ]
    return with_aspects(evidence, measured, [(n, " ".join(alike)) for n, alike in count_words(texts.values()).items()])


def aspect_sums(evidence: Evidence) -> Tables:
    """The aspects' tallies alone, and the history with its words as they are stored."""
    words = History.objects.filter(restaurant=evidence.restaurant).values_list("words", flat=True).first()
    return with_aspects(evidence, [], words or [])


def with_aspects(evidence: Evidence, others: list[Measured], words: list[tuple[int, str]]) -> Tables:
    dates = {review: facts.date for review, facts in evidence.reviews.items() if facts.date}
    years = {review: date.year for review, date in dates.items()}
    months = {review: month_of(date) for review, date in dates.items()}
    votes = aspect_votes(evidence.tree, evidence.verdicts)
    tallies = [
        (measure.value, subject, len(values), sum(values.values()), compact(by_year(values, years)))
        for measure, subject, values in (*((Measure.ASPECT, *cast) for cast in votes.items()), *others)
        if values
    ]
    monthly = {aspect: sums for aspect, values in votes.items() if (sums := by_month(values, months)).months}
    return [
        (Tally, ["measure", "subject", "reviews", "total", "years"], tallies),
        (History, ["months", "words"], [(compact(monthly), compact(words))]),
    ]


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


def by_year(values: Values, years: Mapping[ReviewId, int]) -> dict[int, list[int]]:
    cells: dict[int, list[int]] = {}
    for review, value in values.items():
        if year := years.get(review):
            cell = cells.setdefault(year, [0, 0])
            cell[0] += 1
            cell[1] += value
    return {year: cells[year] for year in sorted(cells)[-MOST_YEARS:]}

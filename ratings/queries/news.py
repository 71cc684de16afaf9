"""What has changed at some restaurants since a date: ratings that moved, and new complaints and praise."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from operator import attrgetter
from statistics import fmean

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from ratings.models import Opinion, Restaurant, Review
from ratings.queries.marks import Tone, tone_of
from ratings.queries.quotes import Quote, Said, choose, load, quoted
from ratings.queries.trends.history import Moves, months_of, moves
from ratings.scoring.tree import Verdict
from ratings.scoring.trends.change import change_at, first_day, last_day, month_of
from ratings.scoring.trends.sums import Sums, aspect_votes, summed
from ratings.taxonomy import Slug, Taxonomy

# Quotes come from this many of each restaurant's newest reviews.
NEWEST_REVIEWS = 20
QUOTES_A_SIDE = 3
SIDES: tuple[Tone, ...] = ("bad", "good")
EARLIEST = datetime.date(1900, 1, 1)
# How many months back the offered dates are. The first is where the view opens.
LOOKING_BACK = (12, 6, 3, 1)


@dataclass(frozen=True, slots=True)
class News:
    """`reviews` counts those written on the date or after it. Undated ones are neither before nor after."""

    place: Restaurant
    reviews: int
    moves: Moves
    complaints: list[Quote]
    praise: list[Quote]


def offered_dates(places: Sequence[Restaurant]) -> list[datetime.date]:
    """Counted back from the newest review, since in a collection that is years old nothing is new today."""
    today = timezone.now().date()
    last_dates = [place.summary.last_date for place in places if hasattr(place, "summary")]
    newest = min(today, max(filter(None, last_dates), default=today))
    return [max(EARLIEST, first_day(month_of(newest) - months + 1)) for months in LOOKING_BACK]


def news(places: Sequence[Restaurant], tree: Taxonomy, since: datetime.date) -> list[News]:
    """The number of queries is the same for any number of restaurants."""
    ids = [place.pk for place in places]
    history, divided = months_of(ids), divide_month(ids, tree, since)
    counts, quotes = new_reviews(ids, since)
    found = []
    for place in places:
        changes = {
            aspect: change_at(months, month_of(since), divided.get((place.pk, aspect)))
            for aspect, months in history.get(place.pk, {}).items()
        }
        sides = (quotes[place.pk, side] for side in SIDES)
        found.append(News(place, counts.get(place.pk, 0), moves(changes, tree, since), *sides))
    return found


def divide_month(ids: list[int], tree: Taxonomy, since: datetime.date) -> dict[tuple[int, Slug], tuple[Sums, Sums]]:
    """Sums are stored by month, so the month that the date cuts through is added up afresh, as two parts."""
    if since.day == 1:
        return {}
    days = first_day(month_of(since)), last_day(month_of(since))
    reviews = Review.objects.visible().filter(restaurant__in=ids, date__range=days)
    rows = Opinion.objects.filter(review__in=reviews).values_list("restaurant", "review__date", *Verdict._fields)
    verdicts = defaultdict(list)
    early = set()
    for restaurant, date, review, aspect, score in rows:
        verdicts[restaurant].append(Verdict(review, aspect, score))
        if date < since:
            early.add(review)
    return {
        (restaurant, aspect): (
            summed([vote for review, vote in votes.items() if review in early]),
            summed([vote for review, vote in votes.items() if review not in early]),
        )
        for restaurant, own in verdicts.items()
        for aspect, votes in aspect_votes(tree, own).items()
    }


def new_reviews(ids: list[int], since: datetime.date) -> tuple[dict[int, int], dict[tuple[int, Tone], list[Quote]]]:
    """How many each restaurant has, and quotes from them. A complaint counts even in a review that is kind overall."""
    new = Review.objects.visible().filter(restaurant__in=ids, date__gte=since)
    counts = dict(new.values_list("restaurant").annotate(Count("pk")))
    rank = Window(RowNumber(), partition_by="restaurant", order_by=[F("date").desc(), F("pk").desc()])
    restaurant_of = dict(new.annotate(rank=rank).filter(rank__lte=NEWEST_REVIEWS).values_list("pk", "restaurant"))

    said: dict[tuple[int, Tone], list[Said]] = defaultdict(list)
    opinions = load(Opinion.objects.filter(review__in=restaurant_of))
    for (review, _), group in groupby(opinions, key=attrgetter("review", "sentence_start")):
        sentence = list(group)
        said[restaurant_of[review], tone_of(fmean([opinion.score for opinion in sentence]))] += sentence
    chosen = {(place, side): choose(said[place, side], QUOTES_A_SIDE, side) for place in ids for side in SIDES}
    found = iter(quoted(list(chain.from_iterable(chosen.values()))))
    return counts, {key: newest_first([next(found) for _ in sentences]) for key, sentences in chosen.items()}


def newest_first(quotes: list[Quote | None]) -> list[Quote]:
    return sorted(filter(None, quotes), key=lambda quote: quote.date or datetime.date.min, reverse=True)

"""The whole system against people: restaurants' scores from text alone, beside diners' own stars for each aspect."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from ratings.evaluation.comparison import read_all
from ratings.evaluation.estimates import Estimate, rank_correlation
from ratings.evaluation.files import read_labelled
from ratings.evaluation.passages import checked_text
from ratings.evaluation.tables import Table
from ratings.reading.results import Reader
from ratings.scoring.tree import Verdict, rate_tree
from ratings.scoring.votes import Rating, Recency
from ratings.taxonomy import Slug, default_taxonomy

ASPECTS = ("food", "service", "ambience")
# A score from few reviews is pulled toward 3 and a mean of stars is not, which upsets the ranks whatever the reader.
MANY_REVIEWS = 100
# What the scoring would make of a reader that guessed every diner's stars exactly.
PERFECT = "the stars as votes"


@dataclass(frozen=True, slots=True)
class StarredReview:
    restaurant: str
    text: str
    date: datetime.date | None
    stars: Mapping[Slug, float]


def score_stars(path: Path, readers: Mapping[str, Reader]) -> Iterator[Table]:
    reviews = read_labelled(path, "review", _starred_review)
    restaurants: defaultdict[str, list[StarredReview]] = defaultdict(list)
    for review in reviews:
        restaurants[review.restaurant].append(review)
    rated = {
        method: {key: _rate(own, _read(reader, own)) for key, own in restaurants.items()}
        for method, reader in readers.items()
    }
    rated[PERFECT] = {key: _rate(own, _stars(own)) for key, own in restaurants.items()}
    much_reviewed = {key: own for key, own in restaurants.items() if len(own) >= MANY_REVIEWS}
    for table, which, chosen, figure in (
        ("all", "", restaurants, "score"),
        ("much reviewed", f" with {MANY_REVIEWS} reviews or more", much_reviewed, "score"),
        ("means", ", by their means before the pull toward 3", restaurants, "mean"),
    ):
        if chosen:
            yield Table(
                f"Rank correlation with diners' mean stars: {len(chosen):,} restaurants{which}",
                "method",
                {method: _correlations(chosen, ratings, figure) for method, ratings in rated.items()},
                {"table": table},
            )


def _starred_review(row: dict[str, Any]) -> StarredReview:
    stars = {aspect: given for aspect in ASPECTS if (given := row.get(f"{aspect}_stars")) is not None}
    for given in stars.values():
        if not 1 <= given <= 5:
            raise ValueError(f"{given!r} is not a rating from 1 to 5")
    date = datetime.date.fromisoformat(row["date"]) if row.get("date") else None
    return StarredReview(str(row["restaurant_id"]), checked_text(row["text"] or ""), date, stars)


def _correlations(
    restaurants: Mapping[str, Sequence[StarredReview]], rated: Mapping[str, Mapping[Slug, Rating]], figure: str
) -> dict[Slug, Estimate | None]:
    pairs: dict[Slug, list[tuple[float, float]]] = {aspect: [] for aspect in ASPECTS}
    for key, reviews in restaurants.items():
        for aspect, rating in rated[key].items():
            if stars := [review.stars[aspect] for review in reviews if aspect in review.stars]:
                pairs[aspect].append((getattr(rating, figure), fmean(stars)))
    return {aspect: rank_correlation(pairs[aspect]) for aspect in ASPECTS}


def _read(reader: Reader, reviews: Sequence[StarredReview]) -> Iterator[Verdict]:
    readings = read_all(reader, (review.text for review in reviews))
    return (Verdict(n, one.aspect, one.score) for n, reading in enumerate(readings) for one in reading.opinions)


def _stars(reviews: Sequence[StarredReview]) -> Iterator[Verdict]:
    return (Verdict(n, aspect, stars) for n, review in enumerate(reviews) for aspect, stars in review.stars.items())


def _rate(reviews: Sequence[StarredReview], verdicts: Iterator[Verdict]) -> dict[Slug, Rating]:
    """What a site with the default settings would show for one restaurant."""
    rated = rate_tree(default_taxonomy(), verdicts, Recency(dict(enumerate(review.date for review in reviews))))
    return {slug: rated[slug].rating for slug in ASPECTS if slug in rated and rated[slug].rating.score is not None}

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
from ratings.scoring.votes import Recency
from ratings.taxonomy import Slug, default_taxonomy

ASPECTS = ("food", "service", "ambience")
# A score from few reviews is pulled toward 3 and a mean of stars is not, which upsets the ranks whatever the reader.
MANY_REVIEWS = 100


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
    scored = {
        method: {key: scores(reader, own) for key, own in restaurants.items()} for method, reader in readers.items()
    }
    much_reviewed = {key: own for key, own in restaurants.items() if len(own) >= MANY_REVIEWS}
    for table, which, chosen in (
        ("all", "", restaurants),
        ("much reviewed", f" with {MANY_REVIEWS} reviews or more", much_reviewed),
    ):
        if chosen:
            yield Table(
                f"Rank correlation with diners' mean stars: {len(chosen):,} restaurants{which}",
                "method",
                {method: correlations(chosen, scored[method]) for method in readers},
                {"table": table},
            )


def _starred_review(row: dict[str, Any]) -> StarredReview:
    stars = {aspect: given for aspect in ASPECTS if (given := row.get(f"{aspect}_stars")) is not None}
    for given in stars.values():
        if not 1 <= given <= 5:
            raise ValueError(f"{given!r} is not a rating from 1 to 5")
    date = datetime.date.fromisoformat(row["date"]) if row.get("date") else None
    return StarredReview(str(row["restaurant_id"]), checked_text(row["text"] or ""), date, stars)


def correlations(
    restaurants: Mapping[str, Sequence[StarredReview]], scored: Mapping[str, Mapping[Slug, float]]
) -> dict[Slug, Estimate | None]:
    pairs: dict[Slug, list[tuple[float, float]]] = {aspect: [] for aspect in ASPECTS}
    for key, reviews in restaurants.items():
        for aspect, score in scored[key].items():
            if stars := [review.stars[aspect] for review in reviews if aspect in review.stars]:
                pairs[aspect].append((score, fmean(stars)))
    return {aspect: rank_correlation(pairs[aspect]) for aspect in ASPECTS}


def scores(reader: Reader, reviews: Sequence[StarredReview]) -> dict[Slug, float]:
    """What a site with the default settings would show for one restaurant."""
    readings = read_all(reader, (review.text for review in reviews))
    verdicts = (Verdict(n, one.aspect, one.score) for n, reading in enumerate(readings) for one in reading.opinions)
    rated = rate_tree(default_taxonomy(), verdicts, Recency(dict(enumerate(review.date for review in reviews))))
    return {slug: score for slug in ASPECTS if slug in rated and (score := rated[slug].rating.score) is not None}

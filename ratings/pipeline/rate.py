"""The rating stage: one restaurant's opinions to its stored ratings."""

from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter
from statistics import fmean

from django.db import transaction
from django.db.models import Q

from ratings.models import AspectRating, CategoryRating, DishRating, Progress, Summary
from ratings.models.queue import ProgressQuerySet
from ratings.pipeline import clock, derived, queue
from ratings.pipeline.derived import Table
from ratings.pipeline.evidence import Evidence, gather
from ratings.pipeline.garbage import uncollected
from ratings.pipeline.trends.sums import aspect_sums, restaurant_sums
from ratings.reading.results import ENGLISH
from ratings.scoring.dishes import rate_categories, rate_dishes
from ratings.scoring.tree import Rated, rate_tree
from ratings.scoring.votes import Rating, Votes
from ratings.taxonomy import Slug

RATING_FIELDS = [field.name for field in fields(Rating)]
rating_values = attrgetter(*RATING_FIELDS)


def rate_next(restaurants: ProgressQuerySet | None = None) -> bool:
    """Rate one restaurant, if any has been matched since it was last rated."""
    claim = queue.claim((Progress.objects if restaurants is None else restaurants).to_rate())
    if not claim:
        return False
    with claim.attempt(), uncollected():
        [restaurant] = claim.ids
        # Read before the evidence: a change made meanwhile leaves the restaurant stale, and is not missed.
        revision, only_aspects = claim.rows.values_list("matched", "only_aspects").first() or (None, False)
        evidence = gather(restaurant, with_mentions=not only_aspects)
        tables = aspect_results(evidence) if only_aspects else results(evidence)
        with transaction.atomic():
            if claim.lock():
                for table in tables:
                    derived.store(restaurant, table)
                claim.rows.update(
                    rated=revision,
                    rated_at=clock.now(),
                    urgent=Q(urgent=True) & Q(revision__gt=revision),
                    attempts=0,
                    error="",
                    **queue.UNLEASED,
                )
    return True


def results(evidence: Evidence) -> list[Table]:
    rated = rate_aspects(evidence)
    ratings = [aspect_ratings(rated), dish_ratings(evidence), category_ratings(evidence), summary(evidence)]
    return [*ratings, *restaurant_sums(evidence, votes_of(rated))]


def aspect_results(evidence: Evidence) -> list[Table]:
    """What a change to the tree or its weights can alter, which is about half of the work."""
    rated = rate_aspects(evidence)
    return [aspect_ratings(rated), *aspect_sums(evidence, votes_of(rated))]


def rate_aspects(evidence: Evidence) -> dict[Slug, Rated]:
    return rate_tree(evidence.tree, evidence.verdicts, evidence.recency, evidence.judgements)


def votes_of(rated: Mapping[Slug, Rated]) -> dict[Slug, Votes]:
    return {slug: node.votes for slug, node in rated.items()}


def aspect_ratings(rated: Mapping[Slug, Rated]) -> Table:
    rows = [(slug, node.weight, node.consistency, *rating_values(node.rating)) for slug, node in rated.items()]
    return Table(AspectRating, ["aspect", "weight", "consistency", *RATING_FIELDS], rows)


def dish_ratings(evidence: Evidence) -> Table:
    rated = rate_dishes(evidence.tree, evidence.mentions, evidence.recency)
    rows = [(*key, dish.popularity, *rating_values(dish.rating)) for key, dish in rated.items()]
    return Table(DishRating, ["dish", "aspect", "popularity", *RATING_FIELDS], rows)


def category_ratings(evidence: Evidence) -> Table:
    rated = rate_categories(evidence.mentions, evidence.recency)
    rows = [(*key, category.popularity, *rating_values(category.rating)) for key, category in rated.items()]
    return Table(CategoryRating, ["category", "pooled", "popularity", *RATING_FIELDS], rows)


def summary(evidence: Evidence) -> Table:
    reviews = evidence.reviews.values()
    stars = [review.stars for review in reviews if review.stars is not None]
    dates = [review.date for review in reviews if review.date]
    row = {
        "reviews": len(reviews),
        "not_english": sum(review.language not in (None, "", ENGLISH) for review in reviews),
        "starred": len(stars),
        "stars": fmean(stars) if stars else None,
        "first_date": min(dates, default=None),
        "last_date": max(dates, default=None),
    }
    return Table(Summary, list(row), [tuple(row.values())])

"""All that one restaurant's ratings are made from, loaded once."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings

from ratings.models import Aspect, Judgement, Mention, Opinion, Review
from ratings.scoring.dishes import Named
from ratings.scoring.tree import Judgements, Verdict
from ratings.scoring.votes import Recency, ReviewId
from ratings.taxonomy import Taxonomy


class Facts(NamedTuple):
    """What is known of a review beside its text. It has no language until it is read."""

    date: datetime.date | None
    stars: float | None
    language: str | None


@dataclass(frozen=True, slots=True)
class Evidence:
    restaurant: int
    tree: Taxonomy
    judgements: Judgements
    reviews: dict[ReviewId, Facts]
    recency: Recency
    verdicts: list[Verdict]
    mentions: list[Named]


def gather(restaurant: int, *, with_mentions: bool = True) -> Evidence:
    visible = Review.objects.visible().filter(restaurant=restaurant)
    reviews = {row[0]: Facts(*row[1:]) for row in visible.values_list("pk", "date", "stars", "reading__language")}

    verdicts = []
    on_mention = defaultdict(list)
    opinions = Opinion.objects.filter(restaurant=restaurant)
    for review, aspect, score, mention in opinions.values_list("review", "aspect", "score", "mention"):
        if review in reviews:
            verdicts.append(verdict := Verdict(review, aspect, score))
            on_mention[mention].append(verdict)

    mentions = Mention.objects.filter(restaurant=restaurant).values_list("pk", "review", "dish", "category")
    mentions = mentions if with_mentions else mentions.none()
    return Evidence(
        restaurant,
        Aspect.objects.taxonomy(),
        Judgement.objects.by_parent(),
        reviews,
        Recency({pk: facts.date for pk, facts in reviews.items()}, settings.HALF_LIFE_YEARS),
        verdicts,
        [Named(review, dish, category, on_mention[pk]) for pk, review, dish, category in mentions if review in reviews],
    )

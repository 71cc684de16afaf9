"""Every sentence behind one rating, a review at a time, counted as the rating counts them."""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import Avg, Case, F, Value, When

from ratings.models import Opinion, Restaurant, Review
from ratings.models.readings import OpinionQuerySet
from ratings.queries.marks import Tone, tone_of
from ratings.queries.quotes import Quote, by_review, load, quoted, representative
from ratings.scoring.votes import ReviewId, Votes, cast_votes
from ratings.taxonomy import ROOT, Slug, Taxonomy

Period = tuple[datetime.date, datetime.date]
# The quotes that sum a list up come from this many of its newest reviews.
NEWEST_REVIEWS = 150


@dataclass(frozen=True, slots=True)
class Witnesses:
    """The reviews that vote on something, newest first, and what they said of it."""

    opinions: OpinionQuerySet
    votes: Votes

    def counts(self) -> Counter[Tone]:
        return Counter(map(tone_of, self.votes.values()))

    def reviews(self, side: Tone | None = None) -> list[ReviewId]:
        return [review for review, vote in self.votes.items() if not side or tone_of(vote) == side]

    def in_short(self, most: int) -> list[Quote]:
        return representative(self.opinions.filter(review__in=self.reviews()[:NEWEST_REVIEWS]), most)

    def quotes(self, reviews: Sequence[ReviewId]) -> list[Quote]:
        """For a page of `reviews`: each one's sentences, with the tone of its vote."""
        found = quoted(list(by_review(load(self.opinions.filter(review__in=reviews))).values()))
        return [replace(quote, tone=tone_of(self.votes[quote.review])) for quote in found if quote]


def on_aspect(place: Restaurant, tree: Taxonomy, aspect: Slug, period: Period | None = None) -> Witnesses:
    """With a `period`, only the reviews dated within it, both ends included."""
    every = Opinion.objects.filter(restaurant=place)
    opinions = every if aspect == ROOT else every.under(tree, aspect)
    reviews = Review.objects.visible().filter(restaurant=place)
    if period:
        reviews = reviews.filter(date__range=period)
    # As in scoring: a review votes once on each aspect, and its vote here is the mean of those.
    # The index alone answers this, which matters where a restaurant has 40,000 opinions.
    merged = [When(aspect=old, then=Value(new)) for old, new in tree.aliases.items()]
    by_aspect = opinions.annotate(node=Case(*merged, default="aspect") if merged else F("aspect"))
    votes = cast_votes(by_aspect.values("node", "review").annotate(vote=Avg("score")).values_list("review", "vote"))
    newest_first = reviews.newest_first().values_list("pk", flat=True)
    return Witnesses(opinions, {review: votes[review] for review in newest_first if review in votes})


def on_dish(dish: int, tree: Taxonomy, quality: Slug | None = None) -> Witnesses:
    opinions = Opinion.objects.filter(mention__dish=dish)
    return one_vote_each(opinions.under(tree, quality) if quality else opinions)


def on_category(place: Restaurant, category: str, pooled: bool = True) -> Witnesses:
    """Unless `pooled`, only the mentions that name no one dish."""
    opinions = Opinion.objects.filter(mention__restaurant=place, mention__category=category)
    return one_vote_each(opinions if pooled else opinions.filter(mention__dish=None))


def one_vote_each(opinions: OpinionQuerySet) -> Witnesses:
    return Witnesses(opinions, cast_votes(opinions.visible().newest_first().values_list("review", "score")))

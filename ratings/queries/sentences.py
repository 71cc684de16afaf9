"""Every sentence behind one rating, a review at a time, counted as the rating counts them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ratings.models import Opinion, Restaurant
from ratings.models.readings import OpinionQuerySet
from ratings.queries.marks import Tone, tone_of
from ratings.queries.quotes import Quote, by_review, load, quoted
from ratings.scoring.votes import ReviewId, Votes, cast_votes
from ratings.taxonomy import ROOT, Slug, Taxonomy


@dataclass(frozen=True, slots=True)
class Witnesses:
    """The reviews that vote on something, newest first, and what they said of it."""

    opinions: OpinionQuerySet
    votes: Votes

    def counts(self) -> Counter[Tone]:
        return Counter(map(tone_of, self.votes.values()))

    def reviews(self, side: Tone | None = None) -> list[ReviewId]:
        return [review for review, vote in self.votes.items() if not side or tone_of(vote) == side]

    def quotes(self, reviews: Sequence[ReviewId]) -> list[Quote]:
        """For a page of `reviews`: each one's sentences, with the tone of its vote."""
        found = quoted(list(by_review(load(self.opinions.filter(review__in=reviews))).values()))
        return [replace(quote, tone=tone_of(self.votes[quote.review])) for quote in found if quote]


def on_aspect(place: Restaurant, tree: Taxonomy, aspect: Slug) -> Witnesses:
    every = Opinion.objects.filter(restaurant=place)
    opinions = every if aspect == ROOT else every.under(tree, aspect)
    rows = list(opinions.visible().newest_first().values_list("review", "aspect", "score"))
    # As in scoring: a review votes once on each aspect, and its vote here is the mean of those.
    by_aspect = defaultdict(list)
    for review, slug, score in rows:
        by_aspect[tree.resolve(slug)].append((review, score))
    votes = cast_votes(vote for scores in by_aspect.values() for vote in cast_votes(scores).items())
    return Witnesses(opinions, {review: votes[review] for review, _, _ in rows})


def on_dish(dish: int, tree: Taxonomy, quality: Slug | None = None) -> Witnesses:
    opinions = Opinion.objects.filter(mention__dish=dish)
    return one_vote_each(opinions.under(tree, quality) if quality else opinions)


def on_category(place: Restaurant, category: str, pooled: bool = True) -> Witnesses:
    """Unless `pooled`, only the mentions that name no one dish."""
    opinions = Opinion.objects.filter(mention__restaurant=place, mention__category=category)
    return one_vote_each(opinions if pooled else opinions.filter(mention__dish=None))


def one_vote_each(opinions: OpinionQuerySet) -> Witnesses:
    return Witnesses(opinions, cast_votes(opinions.visible().newest_first().values_list("review", "score")))

"""Every sentence behind one rating, a review at a time, counted as the rating counts them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ratings.models import Opinion, Restaurant
from ratings.queries.marks import Tone, tone_of
from ratings.queries.quotes import Quote, Said, by_review, load, quoted, votes_in
from ratings.scoring.votes import ReviewId, Votes, cast_votes
from ratings.taxonomy import ROOT, Slug, Taxonomy


@dataclass(frozen=True, slots=True)
class Witnesses:
    """The reviews that vote on something, newest first, and what they said of it."""

    said: list[Said]
    votes: Votes

    def counts(self) -> Counter[Tone]:
        return Counter(map(tone_of, self.votes.values()))

    def reviews(self, side: Tone | None = None) -> list[ReviewId]:
        return [review for review, vote in self.votes.items() if not side or tone_of(vote) == side]

    def quotes(self, reviews: Sequence[ReviewId]) -> list[Quote]:
        """For a page of `reviews`: each one's sentences, with the tone of its vote."""
        groups = by_review(self.said)
        found = quoted([groups[review] for review in reviews])
        return [replace(quote, tone=tone_of(self.votes[quote.review])) for quote in found if quote]


def on_aspect(place: Restaurant, tree: Taxonomy, aspect: Slug) -> Witnesses:
    opinions = Opinion.objects.filter(restaurant=place)
    said = load(opinions if aspect == ROOT else opinions.under(tree, aspect))
    # As in scoring: a review votes once on each aspect, and its vote here is the mean of those.
    scores: dict[tuple[ReviewId, Slug], list[tuple[ReviewId, float]]] = {}
    for opinion in said:
        scores.setdefault((opinion.review, tree.resolve(opinion.aspect)), []).append((opinion.review, opinion.score))
    return Witnesses(said, cast_votes(vote for own in scores.values() for vote in cast_votes(own).items()))


def on_dish(dish: int, tree: Taxonomy, quality: Slug | None = None) -> Witnesses:
    opinions = Opinion.objects.filter(mention__dish=dish)
    said = load(opinions.under(tree, quality) if quality else opinions)
    return Witnesses(said, votes_in(said))


def on_category(place: Restaurant, category: str, pooled: bool = True) -> Witnesses:
    """Unless `pooled`, only the mentions that name no one dish."""
    opinions = Opinion.objects.filter(mention__restaurant=place, mention__category=category)
    said = load(opinions if pooled else opinions.filter(mention__dish=None))
    return Witnesses(said, votes_in(said))

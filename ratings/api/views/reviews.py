from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers.common import paged
from ratings.api.serializers.reviews import ReviewInFullSerializer, ReviewSerializer
from ratings.models import Aspect, Opinion, Photo, Review
from ratings.models.reviews import ReviewQuerySet
from ratings.pages.places.forms import ReviewsForm, wanted_from
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.queries.quotes import Said, load, span
from ratings.queries.reviews import Wanted, filtered, marked
from ratings.taxonomy import Taxonomy


def in_full(among: ReviewQuerySet, pk: int) -> dict[str, Any]:
    tree = Aspect.objects.taxonomy()
    if not (found := marked(among.filter(pk=pk), tree, Wanted())):
        raise NotFound("There is no such review.")
    return {
        "review": found[0],
        "opinions": [with_spans(opinion, tree) for opinion in load(Opinion.objects.filter(review=pk))],
        "photos": Photo.objects.filter(review=pk, review__hidden=False).order_by("pk"),
    }


def with_spans(opinion: Said, tree: Taxonomy) -> dict[str, Any]:
    return opinion._asdict() | {
        "aspect": tree.resolve(opinion.aspect),
        "sentence": span(opinion.sentence_start, opinion.sentence_end),
        "target": span(opinion.target_start, opinion.target_end),
        "words": span(opinion.words_start, opinion.words_end),
    }


class ReviewsView(Endpoint):
    """A restaurant's reviews, newest first, with their opinions marked.

    One opinion must fit `aspect`, `dish`, `category` and `sign` together, and only such opinions are marked.
    """

    asks = ReviewsForm
    answers = paged(ReviewSerializer)

    def get(self, request: Request, slug: str) -> Response:
        place, tree = restaurant_or_404(slug), Aspect.objects.taxonomy()
        wanted = wanted_from(self.asked(place=place, tree=tree))
        return self.answer_page(filtered(place, tree, wanted), lambda page: marked(page, tree, wanted))


class ReviewView(Endpoint):
    """One review, and how each of its opinions was read."""

    answers = ReviewInFullSerializer

    def get(self, request: Request, id: int) -> Response:
        return self.answer(in_full(Review.objects.visible(), id))

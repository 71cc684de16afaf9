from collections.abc import Sequence
from typing import Any, ClassVar

from django.core import exceptions as django
from django.db import transaction
from django.shortcuts import get_object_or_404
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from ratings.api.endpoint import Endpoint
from ratings.api.serializers import taking_part as shapes
from ratings.api.serializers.common import PhotoSerializer, paged
from ratings.api.views.reviews import in_full
from ratings.dishes.inputs import Item, Mentions
from ratings.models import Flag, Review
from ratings.pages.diners.accounts import signed_in
from ratings.pages.places.restaurant import restaurant_or_404
from ratings.pages.throttles import AddingPhotos, Flagging, Reviewing, Trying
from ratings.pipeline import diners
from ratings.pipeline.learning.live import live_matcher, live_reader
from ratings.queries.own_reviews import status_of
from ratings.reading.json_form import reading_as_json


class OwnEndpoint(Endpoint):
    permission_classes = [IsAuthenticated]
    limited_by: ClassVar[Sequence[Any]] = [Reviewing]

    def own(self, slug: str, lock: bool = False) -> Review:
        own = Review.objects.filter(author=signed_in(self.request), restaurant=restaurant_or_404(slug))
        if review := (own.select_for_update() if lock else own).first():
            return review
        raise NotFound("You have not reviewed this restaurant.")

    def change_photos(self, review: Review, new: Sequence[diners.NewPhoto] = (), unwanted: Sequence[int] = ()) -> None:
        """The review must be locked, or this could write back a text that has since been edited."""
        stars = None if review.stars is None else round(review.stars)
        diners.save_review(signed_in(self.request), review.restaurant, review.text, stars, new, unwanted)


class OwnReviewsView(OwnEndpoint):
    """Your reviews, newest first."""

    answers = paged(shapes.OwnReviewLineSerializer)

    def get(self, request: Request) -> Response:
        own = Review.objects.filter(author=signed_in(request))
        return self.answer_page(own.select_related("restaurant").newest_first())


class OwnReviewView(OwnEndpoint):
    takes = shapes.NewReviewSerializer
    answers = shapes.OwnReviewSerializer
    statuses = {"PUT": (200, 201), "DELETE": (204,)}

    def get(self, request: Request, slug: str) -> Response:
        """Your review, and whether it has been read."""
        return self.answer(with_status(self.own(slug)))

    def put(self, request: Request, slug: str) -> Response:
        """Write your one review of the restaurant, or replace it.

        Its photos stay. A worker reads it within seconds; until then its `status` is `waiting`.
        """
        place, author, given = restaurant_or_404(slug), signed_in(request), self.given()
        existed = Review.objects.filter(author=author, restaurant=place).exists()
        review = diners.save_review(author, place, given["text"], given["stars"])
        return self.answer(with_status(review), 200 if existed else 201)

    def delete(self, request: Request, slug: str) -> Response:
        """Delete your review and its photos."""
        diners.delete_review(self.own(slug))
        return Response(status=204)


def with_status(review: Review) -> dict[str, Any]:
    # The status first: if a worker finishes between the two, "read" must not come with no opinions.
    return {"status": status_of(review)} | in_full(Review.objects.all(), review.pk)


class OwnPhotosView(OwnEndpoint):
    """Add a photo to your review."""

    limited_by = [Reviewing, AddingPhotos]
    parser_classes = [MultiPartParser]
    takes = shapes.NewPhotoSerializer
    answers = PhotoSerializer
    statuses = {"POST": (201,)}

    def post(self, request: Request, slug: str) -> Response:
        # Decoding a picture is slow, so it is done only if there is a review, and before the lock is taken.
        self.own(slug)
        given = self.given()
        with transaction.atomic():
            review = self.own(slug, lock=True)
            try:
                self.change_photos(review, new=[diners.NewPhoto(given["photo"], given["caption"])])
            except django.ValidationError as error:
                raise ValidationError({"photo": error.messages}) from error
            return self.answer(review.photos.latest("pk"), 201)


class OwnPhotoView(OwnEndpoint):
    """Remove a photo from your review."""

    statuses = {"DELETE": (204,)}

    @transaction.atomic
    def delete(self, request: Request, slug: str, id: int) -> Response:
        review = self.own(slug, lock=True)
        self.change_photos(review, unwanted=[get_object_or_404(review.photos, pk=id).pk])
        return Response(status=204)


class FlagView(Endpoint):
    """Report a misread sentence or an abusive review.

    Anyone may. A flag asks for a person's attention, and changes nothing by itself.
    """

    limited_by = [Flagging]
    takes = shapes.NewFlagSerializer
    answers = shapes.FlagSerializer
    statuses = {"POST": (201,)}

    def post(self, request: Request, id: int) -> Response:
        review, given = get_object_or_404(Review.objects.visible(), pk=id), self.given()
        reporter = signed_in(request) if request.user.is_authenticated else None
        if given["kind"] == Flag.Kind.ABUSIVE:
            return self.answer(diners.flag_review(review, given["note"], reporter), 201)
        try:
            return self.answer(diners.flag_sentence(review, given["at"], given["note"], reporter), 201)
        except django.ValidationError as error:
            raise ValidationError({"at": error.messages}) from error


class ReadingView(Endpoint):
    """Find the opinions and dishes in a text.

    With a `menu`, each dish is linked to an item of it. Nothing is stored, and no token is needed.
    """

    limited_by = [Trying]
    takes = shapes.TextToReadSerializer
    answers = shapes.ReadingSerializer

    def post(self, request: Request) -> Response:
        given = self.given()
        text, items = given["text"], None
        [reading] = live_reader().read([text])
        if given["menu"] and reading.mentions:
            menu = [
                Item(**{name: value for name, value in line.items() if value is not None}) for line in given["menu"]
            ]
            [items] = live_matcher().match(menu, [Mentions(text, [mention.span for mention in reading.mentions])])
        return self.answer(reading_as_json(text, reading, items))

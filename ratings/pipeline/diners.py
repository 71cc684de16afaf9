"""What diners do on the site: write reviews, add photos, report mistakes, and leave."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from ratings.models import Flag, Pending, Photo, Restaurant, Review, User
from ratings.pipeline import queue, work
from ratings.pipeline.deciding import redaction
from ratings.reading.sentences import split_sentences

LONGEST_REVIEW = 10_000
MOST_PHOTOS = 6


class NewPhoto(NamedTuple):
    """`jpeg` has been through `photos.reencode`."""

    jpeg: bytes
    caption: str


@transaction.atomic
def save_review(
    author: User,
    place: Restaurant,
    text: str,
    stars: int | None,
    photos: Sequence[NewPhoto] = (),
    unwanted_photos: Collection[int] = (),
) -> Review:
    """Write the diner's one review of the restaurant, or replace it. One that a moderator hid stays hidden."""
    # A full lock would deadlock on PostgreSQL with a worker that is storing opinions which refer to the review.
    review, new = Review.objects.select_for_update(no_key=True).get_or_create(author=author, restaurant=place)
    review.photos.filter(pk__in=unwanted_photos).delete()
    if review.photos.count() + len(photos) > MOST_PHOTOS:
        raise ValidationError(f"A review can have {MOST_PHOTOS} photos. Remove one to add another.")
    for jpeg, caption in photos:
        Photo.objects.create(
            restaurant=place, review=review, caption=caption, image=ContentFile(jpeg, name=f"{uuid4().hex}.jpg")
        )
    reworded = new or review.text != text
    if reworded:
        review.text, review.date = text, timezone.localdate()
    review.stars = stars
    review.save(update_fields=["text", "stars", "date"])
    if reworded:
        redaction.keep_hidden(review.pk)
        review.refresh_from_db(fields=["text"])
        queue.enqueue([(review.pk, place.pk)], urgent=True)
    else:
        queue.touch([place.pk], urgent=True)
    work.wake()
    return review


@transaction.atomic
def delete_review(review: Review) -> None:
    # This waits for a worker that is storing its reading, whose rows would otherwise be left without a review.
    Pending.objects.filter(review=review).delete()
    review.delete()
    queue.touch([review.restaurant_id], urgent=True)
    work.wake()


@transaction.atomic
def delete_account(user: User) -> None:
    """Their reviews and photos go with them."""
    reviewed = list(user.reviews.values_list("restaurant", flat=True))
    Pending.objects.filter(review__author=user).delete()
    user.delete()
    queue.touch(reviewed, urgent=True)
    work.wake()


def flag_sentence(review: Review, at: int, note: str, reporter: User | None) -> Flag:
    """Report the sentence that holds the character at this offset as misread."""
    start, end = sentence_at(review, at)
    return _flag(review, Flag.Kind.MISREAD, reporter, note, review.text[start:end], start, end)


def flag_review(review: Review, note: str, reporter: User | None) -> Flag:
    return _flag(review, Flag.Kind.ABUSIVE, reporter, note, review.text)


def sentence_at(review: Review, at: int) -> tuple[int, int]:
    for sentence in split_sentences(review.text):
        if sentence.start <= at < sentence.end:
            return sentence
    raise ValidationError("The review has no sentence there. Its author may have edited it.")


def _flag(
    review: Review,
    kind: str,
    reporter: User | None,
    note: str,
    quoted: str,
    start: int | None = None,
    end: int | None = None,
) -> Flag:
    """Sending the same report again adds nothing."""
    report = {"kind": kind, "reporter": reporter, "note": note, "quoted": quoted, "sentence_start": start}
    return Flag.objects.open().filter(review=review, **report).first() or review.flags.create(
        **report, sentence_end=end
    )

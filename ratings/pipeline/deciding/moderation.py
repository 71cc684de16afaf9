"""What a moderator can do with a review and its flags."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from ratings.models import Flag, Redaction, Review
from ratings.pipeline import queue, work
from ratings.pipeline.deciding import redaction


@transaction.atomic
def hide(review: Review, *, hidden: bool = True) -> None:
    """A hidden review is not shown and does not count. Hiding it answers all its flags."""
    Review.objects.filter(pk=review.pk).update(hidden=hidden)
    if hidden:
        settle(review, Flag.Kind.values)
    queue.touch([review.restaurant_id], urgent=True)
    work.wake()


def settle(review: Review, kinds: Collection[str]) -> None:
    review.flags.open().filter(kind__in=kinds).update(settled=timezone.now())


def hidden_names(review: Review) -> list[str]:
    return Redaction.objects.filter(review=review).values_list("names", flat=True).first() or []


@transaction.atomic
def hide_name(review: Review, name: str) -> None:
    review = Review.objects.select_for_update(no_key=True).get(pk=review.pk)
    [given] = Review.objects.filter(pk=review.pk).values_list(redaction.AS_GIVEN[1], flat=True)
    if not redaction.spans(given, [name]):
        raise ValidationError(f"“{name}” is not in this review as a whole word.")
    _set_names(review, [*hidden_names(review), name])
    for flag in review.flags.all():
        Flag.objects.filter(pk=flag.pk).update(quoted=redaction.masked(flag.quoted, [name]))


@transaction.atomic
def show_name(review: Review, name: str) -> None:
    review = Review.objects.select_for_update(no_key=True).get(pk=review.pk)
    _set_names(review, [other for other in hidden_names(review) if other != name])


def _set_names(review: Review, names: list[str]) -> None:
    redaction.set_names(review.pk, names)
    queue.enqueue([(review.pk, review.restaurant_id)], urgent=True, same_text=True)
    work.wake()

"""Where a diner's own review stands."""

from typing import Literal

from ratings.models import Pending, Review

Status = Literal["waiting", "read", "failed", "hidden"]


def status_of(review: Review) -> Status:
    """A `failed` review is shown, but the reader could not read it. A `hidden` one only its author sees."""
    if review.hidden:
        return "hidden"
    pending = Pending.objects.filter(review=review)
    if pending.waiting().exists():
        return "waiting"
    return "failed" if pending.set_aside().exists() else "read"

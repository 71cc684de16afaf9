"""Hiding names in a review's text, and keeping moderators' decisions when an import rewrites or removes the review.

A name is masked letter for letter, so every offset into the text still holds.
"""

import re
from collections.abc import Collection, Iterable

from django.apps import apps
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from ratings.models import Redaction, Review, Ruling
from ratings.models.labels import hash_of
from ratings.pipeline import bulk

MASK = "█"
# A review's title and text as its file or its author gave them.
AS_GIVEN = Coalesce("redaction__title", "title"), Coalesce("redaction__text", "text")


def spans(text: str, names: Iterable[str]) -> list[tuple[int, int]]:
    """Whole words, in any letter case: hiding "Al" leaves "also" alone."""
    patterns = (r"\s+".join(map(re.escape, name.split())) for name in names if name.strip())
    return [found.span() for name in patterns for found in re.finditer(rf"(?<!\w){name}(?!\w)", text, re.IGNORECASE)]


def masked(text: str, names: Iterable[str]) -> str:
    letters = list(text)
    for start, end in spans(text, names):
        letters[start:end] = MASK * (end - start)
    return "".join(letters)


def set_names(review: int, names: Collection[str]) -> None:
    """Hide these names and no others. Call it in a transaction, and have the review read again."""
    reviews = Review.objects.filter(pk=review)
    shown, title, text = reviews.values_list("text", *AS_GIVEN).get()
    Redaction.objects.filter(pk=review).delete()
    if names:
        Redaction.objects.create(review_id=review, names=sorted(set(names)), title=title, text=text)
    reviews.update(title=masked(title, names), text=masked(text, names))
    # Labels and annotators' work hold only for the text with their hash, and this is the same text still.
    for model in apps.get_models():
        if {"review", "text_hash"} <= {field.name for field in model._meta.fields}:
            model._base_manager.filter(review=review, text_hash=hash_of(shown)).update(
                text_hash=hash_of(masked(text, names))
            )


def keep_hidden(review: int) -> None:
    """After a review has been given a new text. Call it in the same transaction."""
    if redaction := Redaction.objects.filter(pk=review).first():
        redaction.delete()
        set_names(review, redaction.names)


def remember_rulings(leaving: QuerySet[Review]) -> None:
    """Before reviews go with their import. Neither their text nor the names are kept."""
    ruled = leaving.filter(Q(hidden=True) | Q(redaction__isnull=False))
    for *which, text, hidden, names in ruled.values_list(
        "restaurant__slug", "date", AS_GIVEN[1], "hidden", "redaction__names"
    ):
        ruling = {"hidden": hidden, "spans": spans(text, names or ())}
        Ruling.objects.update_or_create(fingerprint=_fingerprint(*which, text), defaults=ruling)


def apply_rulings(new: Collection[int]) -> None:
    """To reviews that have just been stored."""
    if not (new and Ruling.objects.exists()):
        return
    rows = Review.objects.filter(pk__in=bulk.among(new)).values_list("pk", "restaurant__slug", "date", "text")
    reviews = {_fingerprint(slug, date, text): (pk, text) for pk, slug, date, text in rows}
    for ruling in Ruling.objects.filter(pk__in=reviews):
        pk, text = reviews[ruling.pk]
        Review.objects.filter(pk=pk).update(hidden=ruling.hidden)
        set_names(pk, [text[start:end] for start, end in ruling.spans])
        ruling.delete()


def _fingerprint(*parts: object) -> str:
    return hash_of("\n".join(map(str, parts)))

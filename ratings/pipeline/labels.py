"""Accepting and withdrawing labels, and putting them in place of what the model read."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from django.db import transaction
from django.db.models import Q

from ratings.models import Label, MentionLabel, Review
from ratings.models.labels import hash_of
from ratings.pipeline import queue
from ratings.reading.labels import LabelledSentence, corrected
from ratings.reading.results import Reading, Span
from ratings.reading.sentences import split_sentences

L = TypeVar("L", Label, MentionLabel)


@transaction.atomic
def accept(review: Review, sentence: LabelledSentence, source: str, *, urgent: bool = True) -> Label:
    """Label a sentence of the text that `review` has in memory, in place of any label on the same words."""
    _read_again(review, urgent=urgent)
    start, end = sentence.span
    labels = Label.objects.filter(review=review, text_hash=hash_of(review.text))
    labels.filter(sentence_start__lt=end, sentence_end__gt=start).delete()
    opinions = [opinion.as_json() for opinion in sentence.opinions]
    return Label.objects.create(**_place(review, sentence.span), opinions=opinions, source=source)


@transaction.atomic
def accept_mention(
    review: Review, span: Span, sentence: Span, match: str, sentiment: int | None, source: str, *, urgent: bool = True
) -> MentionLabel:
    _read_again(review, urgent=urgent)
    labels = MentionLabel.objects.filter(review=review, text_hash=hash_of(review.text))
    labels.filter(start__lt=span.end, end__gt=span.start).delete()
    return MentionLabel.objects.create(
        **_place(review, sentence), start=span.start, end=span.end, match=match, sentiment=sentiment, source=source
    )


@transaction.atomic
def withdraw(label: Label | MentionLabel) -> None:
    """Give the last word back to the model."""
    if label.review:
        _read_again(label.review, urgent=True)
    label.delete()


def _place(review: Review, sentence: Span) -> dict[str, object]:
    start, end = sentence
    return {"review": review, "text_hash": hash_of(review.text), "sentence_start": start, "sentence_end": end}


def _read_again(review: Review, *, urgent: bool) -> None:
    # Imported here, since the stages that it wakes import this module.
    from ratings.pipeline import work

    # Two labels for one review take turns. With no_key, a worker that is storing the review's opinions is not blocked.
    if Review.objects.filter(pk=review.pk).select_for_update(no_key=True).values_list("pk"):
        queue.enqueue([(review.pk, review.restaurant_id)], urgent=urgent, same_text=True)
        work.wake()


def with_labels(readings: Mapping[int, Reading]) -> Mapping[int, Reading]:
    """The reviews' readings, with accepted labels in place of the model's word. Call it in a transaction."""
    concerned = Q(review__in=list(readings)) | Q(review=None)
    if not (Label.objects.filter(concerned).exists() or MentionLabel.objects.filter(concerned).exists()):
        return readings
    texts = dict(Review.objects.filter(pk__in=readings).order_by("pk").values_list("pk", "text"))
    hashes = {pk: hash_of(text) for pk, text in texts.items()}
    sentences, mentions = _holding(Label, hashes), _holding(MentionLabel, hashes)
    labelled = {
        pk: corrected(
            readings[pk],
            [label.plain() for label in sentences.get(pk, ())],
            [label.plain() for label in mentions.get(pk, ())],
            split_sentences(texts[pk]),
        )
        for pk in sentences.keys() | mentions.keys()
    }
    return {**readings, **labelled}


def _holding(model: type[L], hashes: Mapping[int, str]) -> dict[int, list[L]]:
    """Each review's labels that fit its text. One with none adopts those of a deleted review with the same text."""
    found: dict[int | None, list[L]] = defaultdict(list)
    alike = model.objects.filter(text_hash__in=set(hashes.values()))
    for label in alike.filter(Q(review__in=list(hashes)) | Q(review=None)).order_by("pk"):
        if label.review_id is None or label.text_hash == hashes[label.review_id]:
            found[label.review_id].append(label)
    orphans = found.pop(None, [])
    for pk, text_hash in hashes.items():
        if pk not in found and (heirs := {_key(one): one for one in orphans if one.text_hash == text_hash}):
            found[pk] = list(heirs.values())
            orphans = [one for one in orphans if one not in found[pk]]
            model.objects.filter(pk__in=[one.pk for one in found[pk]]).update(review=pk)
    return {pk: labels for pk, labels in found.items() if pk is not None}


def _key(label: Label | MentionLabel) -> int:
    return label.start if isinstance(label, MentionLabel) else label.sentence_start

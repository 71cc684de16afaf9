"""The reading stage: pending reviews to stored opinions and mentions."""

from collections.abc import Mapping

from django.db import transaction

from ratings.models import Mention, Opinion, Pending, Reading, Review
from ratings.models.queue import WorkQuerySet
from ratings.pipeline import bulk, pulse, queue
from ratings.pipeline.labels import with_labels
from ratings.pipeline.learning.live import live_reader, live_version
from ratings.reading import results
from ratings.reading.labels import CheckedOpinion

BATCH = 64
NO_SPAN = (None, None)
OPINION_FIELDS = (
    *("review", "restaurant", "mention", "aspect", "sentiment", "score", "confidence", "implicit", "checked"),
    *("sentence_start", "sentence_end", "target_start", "target_end", "words_start", "words_end"),
)


def read_next(reviews: WorkQuerySet[Pending] | None = None) -> bool:
    """Read one batch, if any is waiting."""
    # Before the claim: a model that cannot load is not the reviews' fault, and must not use up their attempts.
    reader = live_reader()
    claim = queue.claim(Pending.objects.all() if reviews is None else reviews, BATCH)
    if not claim:
        return False
    with claim.attempt():
        texts = dict(Review.objects.filter(pk__in=claim.ids).values_list("pk", "text"))
        readings = dict(zip(texts, reader.read(list(texts.values())), strict=True))
        with transaction.atomic():
            if live_version() != reader.version:
                claim.rows.update(attempts=0, **queue.UNLEASED)
            # An edit voids the claim, so what is still claimed has the text that was read.
            elif still_claimed := claim.lock():
                store_readings({review: readings[review] for review in still_claimed}, reader.version)
                claim.rows.delete()
                pulse.count_read(len(still_claimed))
    return True


def store_readings(readings: Mapping[int, results.Reading], model: str) -> None:
    """Swap the reviews' derived rows for these, except where an accepted label says otherwise."""
    readings = with_labels(readings)
    restaurant_of = dict(Review.objects.filter(pk__in=readings).values_list("pk", "restaurant"))
    queue.forget_readings(readings)
    bulk.insert(Reading, ["review", "language", "model"], ((pk, r.language, model) for pk, r in readings.items()))
    bulk.insert(
        Mention,
        ["review", "restaurant", "start", "end", "sentence_start", "sentence_end"],
        ((pk, restaurant_of[pk], *m.span, *m.sentence) for pk, reading in readings.items() for m in reading.mentions),
    )
    stored = Mention.objects.filter(review__in=readings).values_list("review", "start", "end", "pk")
    mention_at: dict[tuple[int, tuple[int, int] | None], int] = {
        (review, (start, end)): pk for review, start, end, pk in stored
    }
    bulk.insert(
        Opinion,
        OPINION_FIELDS,
        (
            (
                *(pk, restaurant_of[pk], mention_at.get((pk, o.target))),
                *(o.aspect, o.sentiment, o.score, o.confidence, o.implicit, isinstance(o, CheckedOpinion)),
                *(*o.sentence, *(o.target or NO_SPAN), *(o.words or NO_SPAN)),
            )
            for pk, reading in readings.items()
            for o in reading.opinions
        ),
    )
    queue.touch(restaurant_of.values())

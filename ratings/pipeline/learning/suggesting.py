"""Looking for aspects that the tree lacks, in a bounded sample of the stored opinions."""

import random
from collections.abc import Iterator
from itertools import chain

from ratings.learning.suggesting import Said, suggest
from ratings.models import Aspect, Job, NewAspect, Opinion, Review, Suggestion
from ratings.pipeline import bulk
from ratings.pipeline.learning.jobs import Store
from ratings.reading.neural import load_reader
from ratings.reading.results import Span

MOST_REVIEWS = 20_000
AT_A_TIME = 2000


def find_suggestions(job: Job) -> Store:
    settled = Suggestion.objects.exclude(state=Suggestion.State.OPEN).values_list("words", flat=True)
    taught = NewAspect.objects.values_list("cues", flat=True)
    clusters = suggest(load_reader(), list(_sample()), Aspect.objects.taxonomy(), [*chain(*settled, *taught)])

    def store() -> None:
        Suggestion.objects.filter(state=Suggestion.State.OPEN).delete()
        Suggestion.objects.bulk_create(
            Suggestion(
                name=cluster.name,
                parent=cluster.parent,
                words=cluster.words,
                reviews=cluster.reviews,
                examples=[[one.review, *one.span] for one in cluster.examples],
            )
            for cluster in clusters
        )

    return store


def _sample() -> Iterator[Said]:
    ids = list(Review.objects.visible().order_by("pk").values_list("pk", flat=True))
    ids = random.Random(0).sample(ids, min(MOST_REVIEWS, len(ids)))
    spans = [f"{span}_{end}" for span in ("sentence", "target", "words") for end in ("start", "end")]
    for first in range(0, len(ids), AT_A_TIME):
        texts = dict(Review.objects.filter(pk__in=bulk.among(ids[first : first + AT_A_TIME])).values_list("pk", "text"))
        opinions = Opinion.objects.filter(review__in=bulk.among(texts)).order_by("pk")
        for review, aspect, confidence, dish, *ends in opinions.values_list(
            "review", "aspect", "confidence", "mention", *spans
        ):
            sentence, target, words = (texts[review][ends[at] or 0 : ends[at + 1] or 0] for at in (0, 2, 4))
            yield Said(review, Span(*ends[:2]), sentence, "" if dish else target, words, aspect, confidence)

"""The learning jobs that an admin asks for. benchmarks/retraining.py and new_aspect.py measure what they achieve."""

from collections.abc import Iterator

from bench import Bench, finish
from django.db import transaction
from figures import Figure
from growing import stored_readings

from ratings.models import Job, Review
from ratings.pipeline import labels
from ratings.pipeline.learning import jobs
from ratings.reading.labels import LabelledOpinion, LabelledSentence

LABELS = 500
JOB_SECONDS = 120


def learning(bench: Bench) -> Iterator[Figure]:
    """Each is rolled back, since a model that went live would have the whole site read again."""

    def job(what: str, address: str, data: dict[str, str]) -> Figure:
        bench.post(address, data)
        seconds = bench.seconds(jobs.learn_next)
        if failed := Job.objects.exclude(error="").first():
            raise SystemExit(f"{what} failed: {failed.error}")
        return Figure(f"admin: {what}", seconds, "s", JOB_SECONDS)

    finish()
    bench.post("/admin/taxonomy/aspects/others/add/?name=Dogs", {"confirm": ""})
    finish()
    with transaction.atomic():
        yield job("look for new aspects", "/admin/suggestions/", {})
        yield job("teach an aspect, until it proposes", "/admin/teach/dogs/", {"do": "describe", "cues": "dog, puppy"})
        accept_labels()
        yield job(f"retrain on {LABELS} labels", "/admin/retraining/", {"do": "retrain", "part": "reader"})
        transaction.set_rollback(True)


def accept_labels() -> None:
    """They repeat the reader, which takes as long to learn from as anything else."""
    left = LABELS
    for review, reading in stored_readings(Review.objects.order_by("pk")[:LABELS]).items():
        for sentence in sorted({one.sentence for one in reading.opinions}):
            said = [one for one in reading.opinions if one.sentence == sentence]
            opinions = tuple(LabelledOpinion(one.aspect, one.sentiment, one.target, one.words) for one in said)
            labels.accept(review, LabelledSentence(sentence, opinions), "file", urgent=False)
            if (left := left - len(opinions)) <= 0:
                return

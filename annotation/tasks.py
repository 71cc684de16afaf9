"""Celery's tasks."""

from celery import shared_task

from annotation import stages
from ratings.tasks import take_a_turn


@shared_task
def fill_campaigns() -> None:
    take_a_turn(stages.FILL)


@shared_task
def take_flags() -> None:
    take_a_turn(stages.TAKE_FLAGS)


@shared_task
def recount_votes() -> None:
    take_a_turn(stages.RECOUNT)

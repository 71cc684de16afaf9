"""Celery's one task. It takes no arguments: the database says what is waiting, so one delivered twice does no harm."""

from celery import shared_task

from ratings.pipeline import worker


@shared_task
def take_turns() -> None:
    worker.survive(worker.take_turns)

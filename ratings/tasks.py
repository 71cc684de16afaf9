"""Celery's tasks. They take no arguments: the database says what is waiting, so one delivered twice does no harm."""

import time

from celery import shared_task

from ratings.pipeline import stages
from ratings.pipeline.work import wake

# After this long a task makes way for the other stages. The sweep offers it again.
TURN_SECONDS = 2


def take_a_turn(stage: stages.Stage, then: stages.Stage | None = None) -> None:
    over = time.monotonic() + TURN_SECONDS
    while time.monotonic() < over and stage.due() and stage.step():
        pass
    if then and then.due():
        wake(then)


@shared_task
def run_uploads() -> None:
    take_a_turn(stages.UPLOAD, then=stages.READ)


@shared_task
def read_reviews() -> None:
    take_a_turn(stages.READ, then=stages.MATCH)


@shared_task
def match_dishes() -> None:
    take_a_turn(stages.MATCH, then=stages.RATE)


@shared_task
def rate_restaurants() -> None:
    take_a_turn(stages.RATE)


@shared_task
def take_snapshots() -> None:
    take_a_turn(stages.SNAPSHOT)


@shared_task
def learn() -> None:
    take_a_turn(stages.LEARN)

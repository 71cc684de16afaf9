"""Adds made-up people to a copy of a site, so that the pages which list them can be timed.

They are 50,000 diners, 5,000 flags, 100,000 open annotation tasks, and 200 annotators who have answered 30,000 more.
The answers repeat the model's, and no label is made from them.
"""

import random
import sys

import eatery_site.wsgi  # noqa: F401 (sets Django up as a server does)

# isort: split

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone

from annotation.models import Annotator, Answer, Batch, Campaign, Task
from annotation.work import filling
from ratings.models import Flag, Review, User

DINERS, FLAGS, ANNOTATORS = 50_000, 5_000, 200
QUEUED, ANSWERED, DISPUTED = 100_000, 30_000, 2_000

chance = random.Random(0)


def fill(tasks: int) -> None:
    Campaign.objects.create(name="Benchmark", tasks_per_restaurant=1000, batch_size=200)
    while Task.objects.filter(state="open").count() < tasks and filling.fill_next():
        pass
    filling.unfilled().update(filled_to=None)


def add_flags() -> None:
    reviews = chance.sample(list(Review.objects.values_list("pk", flat=True)), FLAGS // 2)
    Flag.objects.bulk_create(
        Flag(kind=chance.choice(Flag.Kind.values), review_id=review, sentence_start=0, sentence_end=9, quoted="Made up")
        for review in chance.choices(reviews, k=FLAGS)
    )


def add_answers(users: list[User]) -> None:
    annotators = Annotator.objects.bulk_create(Annotator(user=user, practised=True) for user in users)
    batches = Batch.objects.bulk_create(Batch(annotator=annotator, size=200) for annotator in annotators)
    tasks = chance.sample(list(Task.objects.values_list("pk", "proposal")), ANSWERED)
    given = {"state": Answer.State.GIVEN, "given": timezone.now(), "seconds": 12}
    answers = (
        Answer(annotator=batch.annotator, batch=batch, task_id=task, said=proposal, **given)
        for task, proposal in tasks
        for batch in chance.sample(batches, 3)
    )
    Answer.objects.bulk_create(answers, batch_size=1000)
    ids = [task for task, _ in tasks]
    Task.objects.filter(pk__in=ids[:DISPUTED]).update(state=Task.State.DISPUTED)
    Task.objects.filter(pk__in=ids[DISPUTED:]).update(
        state=Task.State.ACCEPTED, result=F("proposal"), settled=timezone.now()
    )


def main() -> None:
    if User.objects.filter(username="diner-0").exists():
        sys.exit("The site has its crowd already.")
    fill(QUEUED + ANSWERED)
    with transaction.atomic():
        diners = User.objects.bulk_create((User(username=f"diner-{n}", password="!") for n in range(DINERS)), 1000)
        add_flags()
        add_answers(diners[:ANNOTATORS])
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main()

"""Measures crowd annotation.

python benchmarks/annotating.py queue        times the next task with 100,000 queued. It writes: use a copy of a site
python benchmarks/annotating.py crowd FILE   a simulated crowd on a file of labelled passages
"""

import argparse
import os
import statistics
import time
from pathlib import Path
from uuid import uuid4

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eatery_site.settings")
django.setup()

from crowd import QUEUED, fill  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from annotation.models import Annotator, Answer, Campaign, Invitation, Task  # noqa: E402
from annotation.work import people  # noqa: E402
from eatery_site.cli import prepare_database  # noqa: E402
from ratings.models import User  # noqa: E402
from tests.annotation.simulated_crowd import labelled_sentences, simulate  # noqa: E402

SEEDS = 5


def timed(work, *arguments):
    wall, cpu = time.perf_counter(), time.process_time()
    work(*arguments)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def report(what, times):
    wall, cpu = (sorted(column) for column in zip(*times, strict=True))
    middle, slow = statistics.median, lambda values: values[int(0.95 * len(values))]
    print(f"{what:34} median {middle(wall):4.0f} ms, 95% {slow(wall):4.0f} ms (CPU {middle(cpu):.0f}, {slow(cpu):.0f})")


def work_through(campaign, tasks):
    user = User.objects.create_user(f"benchmark-{uuid4().hex[:8]}")
    annotator = people.join(user, Invitation.objects.create(note="Benchmark"))
    Annotator.objects.filter(pk=annotator.pk).update(practised=True)
    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    client.post("/annotate/start/", {"campaign": campaign.pk if campaign else ""})
    shown, sent = [], []
    for _ in range(tasks):
        shown.append(timed(client.get, "/annotate/task/"))
        if offered := annotator.answers.filter(state=Answer.State.OFFERED).first():
            answer = {"do": "none", "dish": "ambiguous", "sentiment": 4}
            sent.append(timed(client.post, f"/annotate/task/{offered.pk}/", answer))
    return shown, sent


def queue():
    prepare_database()
    if Task.objects.filter(state="open").count() < QUEUED:
        print(f"Filling took {timed(fill, QUEUED)[1] / 1000:.0f} s of CPU")
    print(f"{Task.objects.filter(state='open').count():,} open tasks on {connection.vendor}")
    shown, sent = work_through(None, 100)
    report("The next task's page", shown)
    report("Sending an answer", sent)
    # The worst case: the whole queue is walked, and none of it fits.
    empty = Campaign.objects.create(name="Benchmark, empty", filled_to=None)
    report("Finding that a campaign is done", work_through(empty, 20)[0])


def simulate_crowd(path):
    sentences = list(labelled_sentences(path))
    print(f"{len(sentences):,} sentences; the mean of {SEEDS} crowds")
    for quorum in (3, 5):
        results = [vars(simulate(sentences, quorum, seed)) for seed in range(SEEDS)]
        means = {name: statistics.fmean(result[name] for result in results) for name in results[0]}
        print(f"{quorum} answers a task:", ", ".join(f"{name} {mean:.3f}" for name, mean in list(means.items())[1:]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    modes = parser.add_subparsers(dest="mode", required=True)
    modes.add_parser("queue")
    modes.add_parser("crowd").add_argument("file", type=Path)
    options = parser.parse_args()
    queue() if options.mode == "queue" else simulate_crowd(options.file)

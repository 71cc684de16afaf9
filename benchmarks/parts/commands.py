"""The commands that change nothing, each from its start to its exit."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import scratch
from bench import MEMORY_MB, WAIT_SECONDS, Bench
from django.utils.module_loading import autodiscover_modules
from figures import Figure

from ratings.exports import TABLES

SENTENCE = "The pizza was tiny, but our waiter was lovely.\n"
TRIES = 3
# Fewer would be mostly start-up.
ENCODED = 12_000


def without_a_site(bench: Bench) -> Iterator[Figure]:
    (sentence := bench.folder / "sentence.txt").write_text(SENTENCE)
    quick = {"--help": (["--help"], 1), "analyze of one sentence": (["analyze", sentence], 2)}
    for what, (arguments, at_most) in quick.items():
        yield Figure(what, min(bench.command(*arguments)[0] for _ in range(TRIES)), "s", at_most)
    if bench.data:
        yield from bench.timed_command("evaluate --split dev", "evaluate", bench.data, "--split", "dev")


def against_the_encoder(bench: Bench) -> Iterator[Figure]:
    """Always by the wall clock. benchmarks/reading.py does the same, and can add SetFit-ABSA."""
    if not bench.data:
        return
    import reading

    texts = reading.write_sample(bench.data / "places" / "san_francisco", ENCODED, sample := bench.folder / "sample")
    bare = reading.time_bare_encoder(texts, bench.folder)
    for command, path, at_least in (("analyze --format jsonl", sample / "reviews.jsonl", 70), ("ingest", sample, 55)):
        share = 100 * bare / reading.time_command(bench.folder, *command.split(), path)
        yield Figure(f"{command}, against the bare encoder's rate", share, "%", at_least=at_least)


def workers(bench: Bench) -> Iterator[Figure]:
    """Always by the wall clock, on a PostgreSQL and a Redis of its own."""
    if not bench.data:
        return
    command = [sys.executable, Path(scratch.__file__).with_name("workers.py"), bench.data / "places" / "london"]
    said = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    [ratio] = re.findall(r"Two workers are (\S+) times", said)
    yield Figure("two workers' speed, against one's", float(ratio), "times", at_least=1.8)
    for when, seconds in re.findall(r"A diner's review (.+): median \S+ s, most (\S+) s", said):
        yield Figure(f"a new review {when}, until rated", float(seconds), "s", WAIT_SECONDS)


def analyze(bench: Bench) -> Iterator[Figure]:
    """It streams, and reading is slow, so a grown site is left out."""
    if bench.files:
        if not (given := next(bench.files.glob("reviews.*"), None)):
            given = bench.folder / "reviews.jsonl"
            given.write_bytes(b"".join(file.read_bytes() for file in bench.files.glob("reviews/*.jsonl")))
        seconds, megabytes = bench.command("analyze", "--format", "jsonl", given)
        yield Figure("analyze of a file", bench.reviews / seconds, "reviews/s")
        yield Figure("analyze of a file", megabytes, "MB", MEMORY_MB)


def exports(bench: Bench) -> Iterator[Figure]:
    autodiscover_modules("exports")
    peaks = []
    for arguments in (*TABLES, "opinions --format jsonl"):
        seconds, megabytes = bench.command("export", *arguments.split())
        peaks.append(megabytes)
        yield Figure(f"export {arguments}", seconds, "s")
    yield Figure("export, the largest of those", max(peaks), "MB", MEMORY_MB)


def backups(bench: Bench) -> Iterator[Figure]:
    backup = bench.folder / "backup"
    yield Figure("backup", bench.command("backup", backup)[0], "s")
    with scratch.new_site(os.environ.get("DATABASE_URL", "")) as site:
        yield Figure("restore", bench.command("restore", backup, site=site)[0], "s")

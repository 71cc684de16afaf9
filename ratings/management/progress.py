"""Showing a command's progress, and waiting for the work that it has queued."""

from typing import IO, Any, cast

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from ratings.pipeline import work


def console_of(command: BaseCommand) -> Console:
    stream: Any = command.stdout
    while hasattr(stream, "_out"):  # Django's wrapper would add a line end to each of Rich's writes
        stream = stream._out
    width = None if stream.isatty() else 160
    return Console(file=cast(IO[str], stream), markup=False, emoji=False, highlight=False, width=width)


def progress_bars(console: Console) -> Progress:
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(*columns, console=console, refresh_per_second=4)


def finish_work(progress: Progress) -> work.Backlog:
    """Read and rate all that is waiting. Returns what had to be set aside."""
    start = work.backlog()
    if settings.REDIS_URL and start:
        progress.console.print("REDIS_URL is set, so Celery's workers read and rate. If nothing moves, start one.")
    reading = progress.add_task("Reading reviews", total=start.reviews, visible=bool(start.reviews))
    rating = progress.add_task("Rating restaurants", total=start.restaurants, visible=bool(start.restaurants))

    def show(left: work.Backlog) -> None:
        progress.update(reading, completed=max(0, start.reviews - left.reviews))
        progress.update(rating, completed=max(0, start.restaurants - left.restaurants))

    return work.finish(show)


def check_finished(failed: work.Backlog) -> None:
    if failed:
        raise CommandError(
            f"{failed.reviews:,} reviews could not be read and {failed.restaurants:,} restaurants could not be rated. "
            "They are set aside, and the log above says why. `eatery rebuild failures` tries them again."
        )

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from ratings.management.progress import check_finished, console_of, finish_work, progress_bars
from ratings.models import Review
from ratings.pipeline import pins, queue


class Command(BaseCommand):
    help = "Work out derived data again, from one stage on. The old results stay up until the new ones are ready."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "what",
            choices=["readings", "dishes", "ratings", "failures"],
            help="readings: after an upgrade brings a new reader; dishes: a new matcher; "
            "ratings: after changing the half-life; failures: only what was set aside",
        )

    def handle(self, *args: Any, what: str, **options: Any) -> None:
        if what == "readings":
            queue.read_again(Review.objects.all())
        elif what == "dishes":
            pins.match_all_again()
        elif what == "ratings":
            queue.rate_all_again()
        else:
            queue.retry_failures()
        with progress_bars(console_of(self)) as progress:
            failed = finish_work(progress)
        check_finished(failed)
        self.stdout.write("The ratings are up to date.")

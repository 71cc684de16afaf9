from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Sum

from ratings.management.progress import check_finished, console_of, finish_work, progress_bars
from ratings.management.terminal import printable
from ratings.models import Import
from ratings.pipeline.undo import undo


class Command(BaseCommand):
    help = "Take an import back. What other imports also supply stays."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, metavar="IMPORT", help="its number, as `eatery imports` lists it")
        parser.add_argument("--no-wait", action="store_true", help="leave the rating to the site's worker")

    def handle(self, *args: Any, **options: Any) -> None:
        imported = Import.objects.filter(pk=options["number"]).first()
        if imported is None:
            raise CommandError(f"There is no import {options['number']}. `eatery imports` lists them.")
        console = console_of(self)
        rows = imported.files.exclude(kind="restaurants").aggregate(rows=Sum("stored"))["rows"]
        with progress_bars(console) as progress:
            removing = progress.add_task("Removing", total=rows or None, visible=bool(rows))
            removed = undo(imported, lambda done: progress.advance(removing, done))
            failed = None if options["no_wait"] else finish_work(progress)
        counts = ", ".join(f"{kind}: {count:,}" for kind, count in removed.items() if count)
        outcome = f"Removed {counts}" if counts else "Nothing came from it alone, so nothing is removed"
        console.print(printable(f"Undid {imported}. {outcome}."))
        if failed:
            check_finished(failed)

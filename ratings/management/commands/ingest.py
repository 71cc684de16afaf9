import os
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from ratings.management.file_options import add_import_options, read_options
from ratings.management.import_summary import show_report
from ratings.management.progress import check_finished, console_of, finish_work, progress_bars
from ratings.management.terminal import printable
from ratings.pipeline.ingest import count_not_english, ingest
from ratings.pipeline.storing.report import Report
from ratings.pipeline.storing.skipped import SkippedFile
from ratings.pipeline.work import Backlog

FILE_REFUSED, ROWS_SKIPPED = 1, 3  # exit statuses; 2 is a mistake in the options


class Command(BaseCommand):
    help = "Import files or folders of restaurants, menus and reviews, and read and rate them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--dry-run", action="store_true", help="show how the files are understood; store nothing")
        parser.add_argument("--no-wait", action="store_true", help="store only; the site's worker reads and rates")
        parser.add_argument("--skipped", type=Path, metavar="FILE", help="where to write the skipped rows")
        add_import_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        console, dry_run, failed = console_of(self), options["dry_run"], Backlog(0, 0)
        default = settings.DATA_DIR / "skipped" / f"{timezone.now():%Y-%m-%d-%H%M%S}-{os.getpid()}.csv"
        if options["skipped"] and options["skipped"].resolve() in map(Path.resolve, options["paths"]):
            raise CommandError("--skipped would overwrite a file that is being imported.", returncode=2)
        with SkippedFile(options["skipped"] or default) as skipped, progress_bars(console) as progress:
            storing = progress.add_task("Storing", total=None, visible=not dry_run or console.is_terminal)
            try:
                report = ingest(
                    options["paths"],
                    read_options(options),
                    dry_run=dry_run,
                    on_progress=lambda done, total: progress.update(storing, completed=done, total=total),
                    on_skip=skipped.add if options["skipped"] or not dry_run else lambda row: None,
                )
            except OSError as error:
                raise CommandError(f"{error}. What was stored is kept: run it again to carry on.") from error
            rows = sum(file.counts.total() for file in report.files)
            progress.update(storing, completed=rows, total=rows, visible=bool(rows) and not dry_run)
            if report.import_id and not options["no_wait"]:
                failed = finish_work(progress)

        show_report(console, report)
        if dry_run:
            console.print("This was a dry run: nothing was stored.")
        elif report.import_id:
            if not_english := count_not_english(report.import_id):
                console.print(f"Reviews not in English, which are kept but not rated: {not_english:,}")
            console.print(f"This is import {report.import_id}. To take it back: eatery undo {report.import_id}")
        _check_clean(report, skipped)
        check_finished(failed)


def _check_clean(report: Report, skipped: SkippedFile) -> None:
    files_by_cause = defaultdict(list)  # the pages of one export all want the same thing
    for name, cause in report.refused:
        files_by_cause[cause].append(name)
    problems = [
        printable(f"{first} (and {len(others):,} more): {cause}" if others else f"{first}: {cause}")
        for cause, (first, *others) in files_by_cause.items()
    ]
    if count := report.count("skipped"):
        example = next(row for file in report.files for row in file.first_skips)
        where = f" They are in {skipped.path}." if skipped.stream else ""
        problems.append(printable(f"Rows skipped: {count:,}.{where} The first is {example}"))
    if problems:
        raise CommandError("\n".join(problems), returncode=FILE_REFUSED if report.refused else ROWS_SKIPPED)

from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from annotation.exports import tagged_lines
from annotation.models import Invitation
from ratings.exports import ExportError, Selection
from ratings.management.progress import check_finished, console_of, finish_work, progress_bars
from ratings.management.terminal import data_output, printable, until_output_closes

MOST_FAULTS_SHOWN = 20


class Command(BaseCommand):
    help = "Invite annotators, import labels, or write them in the paper's form. `eatery export` writes JSON Lines."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        invite = actions.add_parser("invite", help="print an invitation link")
        invite.add_argument("--reviewer", action="store_true", help="as a reviewer, who can change a rating alone")
        invite.add_argument("--places", type=int, default=1, metavar="N", help="how many may use it (default: 1)")
        take = actions.add_parser("import", help="accept the labels in a file")
        take.add_argument("file", type=Path, metavar="FILE")
        take.add_argument("--format", choices=["jsonl", "tags"], default="jsonl", help="default: %(default)s")
        give = actions.add_parser("tags", help="write the accepted labels as <Start: Food_item> Pizza <End>")
        give.add_argument("--restaurant", action="append", default=[], help="a name, slug or id; may be repeated")
        give.add_argument("--city", action="append", default=[], help="may be repeated")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        if action == "invite":
            self.invite(options["reviewer"], options["places"])
        elif action == "import":
            self.take(options["file"], options["format"])
        else:
            self.give(Selection(options["restaurant"], options["city"]), data_output(options.get("stdout")))

    def invite(self, reviewer: bool, places: int) -> None:
        if not 1 <= places <= 100_000:
            raise CommandError("--places must be from 1 to 100,000.")
        invitation = Invitation.objects.create(note="From the command line", reviewer=reviewer, places=places)
        self.stdout.write((settings.PUBLIC_URL or "http://localhost:8000") + invitation.get_absolute_url())

    def give(self, selection: Selection, stream: IO[str]) -> None:
        try:
            with until_output_closes():
                stream.writelines(f"{line}\n" for line in tagged_lines(selection))
        except ExportError as error:
            raise CommandError(printable(error)) from error

    def take(self, path: Path, form: str) -> None:
        from annotation.exchange import importing, tagged
        from ratings.sources.errors import FileError
        from ratings.sources.files import find_files, unpack
        from ratings.sources.json_rows import read_lines
        from ratings.sources.rows import bounded_lines

        if not path.is_file():
            raise CommandError(f"{printable(path)} is not a file.")
        faults = []
        with progress_bars(console_of(self)) as progress:
            try:
                for file in unpack(next(find_files(path))):
                    if form == "tags":
                        with file.open_text(file.encoding()) as stream:
                            report = tagged.import_lines(bounded_lines(stream))
                    else:
                        rows = list(read_lines(file, file.encoding()))
                        bar = progress.add_task("Importing labels", total=len(rows))
                        report = importing.import_rows(rows, partial(progress.advance, bar))
                    what = "Tasks for annotators" if form == "tags" else "Labels"
                    progress.console.print(
                        f"{what}: {report.counts['added']:,} added, {report.counts['known']:,} known"
                    )
                    faults += [f"{file.name}, line {line}: {cause}" for line, cause in report.faults]
            except FileError as error:
                raise CommandError(printable(f"{path}: {error}")) from error
            failed = finish_work(progress)
        for fault in faults[:MOST_FAULTS_SHOWN]:
            self.stderr.write(printable(fault))
        if faults:
            raise CommandError(f"Lines left out: {len(faults):,}. The rest went in.")
        check_finished(failed)

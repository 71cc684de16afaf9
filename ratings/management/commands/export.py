import datetime
import io
import os
import stat
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import IO, Any

from django.core.management import BaseCommand, CommandError
from django.utils.module_loading import autodiscover_modules

from ratings import exports
from ratings.management.terminal import data_output, printable, until_output_closes


class Command(BaseCommand):
    help = "Write a table to standard output, in a stable order."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        autodiscover_modules("exports")
        parser.add_argument("what", choices=list(exports.TABLES))
        parser.add_argument("--format", choices=["csv", "jsonl"], default="csv")
        parser.add_argument("--restaurant", action="append", default=[], help="a name, slug or id; may be repeated")
        parser.add_argument("--city", action="append", default=[], help="may be repeated")
        parser.add_argument("--since", type=_day, metavar="YYYY-MM-DD", help="reviews of this day or later")
        parser.add_argument("--until", type=_day, metavar="YYYY-MM-DD", help="reviews of this day or earlier")
        parser.add_argument(
            "--bom",
            action=BooleanOptionalAction,
            help="start CSV with the mark by which Excel knows UTF-8 (default: in a file, but not in a pipe)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        selection = exports.Selection(options["restaurant"], options["city"], options["since"], options["until"])
        try:
            rows = exports.rows(options["what"], selection)
        except exports.ExportError as error:
            raise CommandError(printable(error)) from error
        columns = exports.TABLES[options["what"]].columns
        stream = data_output(options.get("stdout"))
        with until_output_closes():
            if options["format"] == "jsonl":
                exports.write_jsonl(columns, rows, stream)
            else:
                if _is_new_file(stream) if options["bom"] is None else options["bom"]:
                    stream.write("\ufeff")
                exports.write_csv(columns, rows, stream)


def _day(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError as error:
        raise ArgumentTypeError("write the date as YYYY-MM-DD") from error


def _is_new_file(stream: IO[str]) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except io.UnsupportedOperation:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0

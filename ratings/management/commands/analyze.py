import json
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.core.management.color import supports_color

from ratings.dishes.inputs import Item, Mentions
from ratings.dishes.matchers import NAMES, load_matcher
from ratings.management.file_options import add_reading_options, read_options
from ratings.management.readable import Readable
from ratings.management.terminal import printable, until_output_closes
from ratings.reading.json_form import reading_as_json
from ratings.reading.methods import METHODS, MethodError, load_method
from ratings.reading.results import Reader, Reading
from ratings.reading.stream import on_every_core
from ratings.sources.errors import FileError
from ratings.sources.options import Options
from ratings.sources.records import MenuLine
from ratings.sources.texts import Text, read_menu, read_texts


class Command(BaseCommand):
    help = "Find the opinions and dishes in a file of reviews, and print them. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help='one review a line, as plain text or as {"text": ...}, or any file that ingest takes; '
            "- is standard input",
        )
        parser.add_argument("--format", choices=["text", "jsonl"], default="text", help="of the output (default: text)")
        parser.add_argument("--method", choices=METHODS, default="neural", help="the reader (default: neural)")
        parser.add_argument(
            "--matcher", choices=NAMES, default="ranker", help="links dishes to the menu (default: ranker)"
        )
        parser.add_argument(
            "--menu", type=Path, metavar="FILE", help="the menu for reviews that do not bring their own"
        )
        add_reading_options(parser)

    def handle(self, *args: Any, file: str, method: str, menu: Path | None, **options: Any) -> None:
        self.matcher = options["matcher"]
        self.as_json = options["format"] == "jsonl"
        wants_colour = supports_color() and not (options["no_color"] or os.environ.get("NO_COLOR"))
        self.readable = Readable(coloured=options["force_color"] or wants_colour)
        given = read_options(options)
        try:
            reader = load_method(method)
            # The other options describe the table of reviews.
            self.menu = _items(read_menu(menu, Options(encoding=given.encoding), self.warn)) if menu else []
            texts = read_texts(sys.stdin.buffer if file == "-" else Path(file), given, self.warn)
            with until_output_closes():
                self.print_all(on_every_core(partial(_read, reader), texts))
        except (FileError, MethodError, OSError) as error:
            raise CommandError(printable(str(error))) from error

    def warn(self, line: str) -> None:
        self.stderr.write(printable(line))

    def print_all(self, results: Iterable[tuple[Text, Reading]]) -> None:
        faults = 0
        for text, reading in results:
            if text.fault:
                faults += 1
                self.warn(f"{text.where}: {text.fault}")
            menu = self.menu if text.menu is None else _items(text.menu)
            items = self.match(menu, text.text, reading)
            if self.as_json:
                # A bad row has its line too, so that the results stay in step with the reviews.
                fault = {"error": text.fault} if text.fault else {}
                self.stdout.write(json.dumps(reading_as_json(text.text, reading, items) | fault))
            elif not text.fault:
                names = [None if item is None else menu[item].name for item in items]
                self.stdout.write("\n".join(self.readable.lines(text.where, text.text, reading, names)) + "\n")
        self.stdout.flush()
        if faults:
            raise CommandError(f"{faults:,} of the rows could not be read.")

    def match(self, menu: Sequence[Item], text: str, reading: Reading) -> Sequence[int | None]:
        if not (menu and reading.mentions):
            return [None] * len(reading.mentions)
        mentions = Mentions(text, [mention.span for mention in reading.mentions])
        return load_matcher(self.matcher).match(menu, [mentions])[0]


def _items(lines: Iterable[MenuLine]) -> list[Item]:
    return [
        Item(line.name, line.description, None if line.price is None else float(line.price), line.section)
        for line in lines
    ]


def _read(reader: Reader, texts: list[Text]) -> list[tuple[Text, Reading]]:
    return list(zip(texts, reader.read([text.text for text in texts]), strict=True))

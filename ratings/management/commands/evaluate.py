import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ratings.dishes.matchers import NAMES, load_matcher
from ratings.evaluation.files import LabelError
from ratings.evaluation.links import score_matchers
from ratings.evaluation.reading import score_reading
from ratings.evaluation.stars import score_stars
from ratings.evaluation.tables import Table, as_json, as_text
from ratings.management.terminal import printable, until_output_closes
from ratings.pipeline.learning.live import live_matcher, live_reader
from ratings.reading.methods import METHODS, MethodError, load_method

# Where each part's labels are, within a folder of data.
PARTS = {
    "reading": "labelled/eatery/{split}.jsonl",
    "paper": "labelled/eatery/{split}.jsonl",
    "stars": "places/portland/reviews.jsonl.gz",
    "matchers": "labelled/menu_matches/{split}.jsonl",
}


class Command(BaseCommand):
    help = "Score readers and matchers against labelled data. docs/accuracy.md explains the tables."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="a folder of labelled data, or one file of labels")
        parser.add_argument(
            "--method", choices=METHODS, action="append", help="the reader; repeat it to compare (default: neural)"
        )
        parser.add_argument(
            "--only",
            choices=PARTS,
            help="score just this (default: all that a folder has labels for; a file's reading)",
        )
        parser.add_argument("--live", action="store_true", help="also score the site's live models, as retrained")
        parser.add_argument("--split", choices=("test", "dev"), default="test", help="default: %(default)s")
        parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="default: %(default)s")

    def handle(self, *args: Any, path: Path, only: str | None, split: str, format: str, **options: Any) -> None:
        self.methods = options["method"] or ["neural"]
        self.live = options["live"]
        files = label_files(path, [only] if only else self.usual_parts(path, split), split)
        tables = ((part, table) for part, file in files.items() for table in self.score(part, file))
        try:
            with until_output_closes():
                for number, (part, table) in enumerate(tables):
                    if format == "jsonl":
                        for row in as_json(table):
                            self.stdout.write(json.dumps({"part": part, **row}))
                    else:
                        self.stdout.write(("\n" if number else "") + as_text(table))
                    self.stdout.flush()
        except (LabelError, MethodError, OSError) as error:
            raise CommandError(printable(str(error))) from error

    def usual_parts(self, path: Path, split: str) -> list[str]:
        if not path.is_dir():
            return ["reading"]
        # The stars are a test set, so they stay out of sight while one is tuning.
        left_out = {"paper": "paper" not in self.methods, "stars": split != "test"}
        return [part for part in PARTS if not left_out.get(part)]

    def score(self, part: str, file: Path) -> Iterator[Table]:
        if part == "matchers":
            matchers = {name: load_matcher(name) for name in NAMES}
            return score_matchers(file, matchers | ({"live": live_matcher()} if self.live else {}))
        if part == "paper":
            from ratings.evaluation.paper import score_paper  # spaCy is slow to load

            return score_paper(file)
        readers = {method: load_method(method) for method in self.methods}
        readers |= {"live": live_reader()} if self.live else {}
        return score_reading(file, readers) if part == "reading" else score_stars(file, readers)


def label_files(path: Path, parts: list[str], split: str) -> dict[str, Path]:
    """The file of labels for each part that can be scored."""
    if not path.exists():
        raise CommandError(f"{path} does not exist.")
    if not path.is_dir():
        return dict.fromkeys(parts, path)
    wanted = {part: _within(path, PARTS[part].format(split=split)) for part in parts}
    found = {part: file for part, file in wanted.items() if file.is_file()}
    if not found:
        looked_for = ", ".join(map(str, dict.fromkeys(wanted.values())))
        raise CommandError(f"There are no labels to score against: looked for {looked_for}.")
    return found


def _within(folder: Path, name: str) -> Path:
    """The folder may hold labelled/, or be it."""
    return folder / (name if (folder / "labelled").is_dir() else name.removeprefix("labelled/"))

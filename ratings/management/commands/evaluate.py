import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from ratings.evaluation.links import LabelError
from ratings.evaluation.tables import PARTS, as_text


class Command(BaseCommand):
    help = "Score each method against labelled data."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path", type=Path, metavar="PATH", help="a folder of labelled data, or with --only one file of labels"
        )
        parser.add_argument(
            "--only", choices=PARTS, help="score just this (default: all that the folder has labels for)"
        )
        parser.add_argument("--split", choices=("test", "dev"), default="test", help="default: %(default)s")
        parser.add_argument("--format", choices=("text", "jsonl"), default="text", help="default: %(default)s")

    def handle(self, *args: Any, path: Path, only: str | None, split: str, format: str, **options: Any) -> None:
        for number, (part, file) in enumerate(label_files(path, only, split).items()):
            try:
                table = PARTS[part].score(file)
            except (LabelError, OSError) as error:
                raise CommandError(error) from error
            if format == "jsonl":
                for method, figures in table.rows.items():
                    self.stdout.write(json.dumps({"part": part, "method": method, **figures}))
            else:
                self.stdout.write(("\n" if number else "") + as_text(table))


def label_files(path: Path, only: str | None, split: str) -> dict[str, Path]:
    """The file of labels for each part that can be scored."""
    parts = [only] if only else list(PARTS)
    if not path.exists():
        raise CommandError(f"{path} does not exist.")
    if not path.is_dir():
        if len(parts) > 1:
            raise CommandError(f"Say what {path} holds labels for, with --only {' or '.join(PARTS)}.")
        return {parts[0]: path}
    folder = path / "labelled" if (path / "labelled").is_dir() else path
    wanted = {part: folder / PARTS[part].folder / f"{split}.jsonl" for part in parts}
    found = {part: file for part, file in wanted.items() if file.is_file()}
    if not found:
        raise CommandError(f"There are no labels to score against: looked for {', '.join(map(str, wanted.values()))}.")
    return found

import csv
from collections.abc import Callable
from pathlib import Path
from typing import IO, Self

from ratings.pipeline.storing.report import SkippedRow
from ratings.sources.values import escape_formula

CELLS = ("restaurant_id", "restaurant", "city", "id", "title", "text", "stars", "date", "name", "price")


class SkippedFile:
    """A CSV file of skipped rows with their causes. It is created when the first one comes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stream: IO[str] | None = None
        self.write: Callable[[list[str]], object] = len

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.stream:
            self.stream.close()

    def add(self, row: SkippedRow) -> None:
        if self.stream is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.stream = self.path.open("w", encoding="utf-8-sig", errors="replace", newline="")
            self.write = csv.writer(self.stream).writerow
            self.write(["file", "row", "cause", *CELLS])
        cells = [row.file, row.row, row.cause, *map(row.cells.get, CELLS)]
        self.write(["" if cell is None else escape_formula(str(cell)) for cell in cells])

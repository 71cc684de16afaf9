"""What became of every row of an import."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ratings.sources.records import Place, Record
from ratings.sources.source import Source

OUTCOMES = ("added", "updated", "known", "left out", "skipped")
FIRST_ROWS = 3
FIRST_SKIPS = 5


@dataclass(frozen=True, slots=True)
class SkippedRow:
    file: str
    row: int
    cause: str
    cells: Mapping[str, Any]  # as given, less the author

    def __str__(self) -> str:
        return f"{self.file}, row {self.row}: {self.cause}"


@dataclass
class FileReport:
    source: Source
    counts: Counter[str] = field(default_factory=Counter)  # rows by outcome
    left_out: Counter[str] = field(default_factory=Counter)  # by reason
    first_rows: list[tuple[int, Record, Place]] = field(default_factory=list)  # with the restaurant that each is of
    first_skips: list[SkippedRow] = field(default_factory=list)  # each with a different cause
    causes: Counter[str] = field(default_factory=Counter)  # how many rows had each of those


@dataclass
class Report:
    dry_run: bool
    files: list[FileReport] = field(default_factory=list)
    refused: list[tuple[str, str]] = field(default_factory=list)  # a file's name and the cause
    passed_over: list[tuple[str, str]] = field(default_factory=list)
    new_restaurants: list[Place] = field(default_factory=list)
    joins: list[tuple[Place, Place]] = field(default_factory=list)  # as a file has it, and the restaurant that it is
    import_id: int | None = None  # None if nothing was stored

    def count(self, outcome: str) -> int:
        return sum(file.counts[outcome] for file in self.files)

    @property
    def is_clean(self) -> bool:
        return not self.refused and not self.count("skipped")

"""A table with its format recognised, which yields records."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ratings.sources import formats, values
from ratings.sources.dates import DateColumn
from ratings.sources.errors import FileError, RowError, quote
from ratings.sources.files import File, find_files, unpack
from ratings.sources.formats import plain
from ratings.sources.formats.format import Fields, Format
from ratings.sources.options import Options
from ratings.sources.parsing import RecordParser
from ratings.sources.records import KINDS, Entry, ReviewRecord, Skipped
from ratings.sources.rows import Row, Table, fold_heading
from ratings.sources.tables import find_tables

SAMPLE_ROWS = 200


class NotRecognisedError(FileError):
    """A sound file that holds something else."""


class Source:
    def __init__(self, table: Table, options: Options) -> None:
        self.table = table
        self.options = options
        self.name = table.name
        self.found_columns = list(filter(None, table.header)) or self._sample_keys()
        chosen = self._chosen(self.found_columns)
        form = formats.recognise(self.found_columns, table.file.basename, {f: c for f, c in chosen.items() if c})
        if form is None:
            raise NotRecognisedError(self._refusal())
        self.format: Format = form
        self.kind = form.kind
        self.columns = self._columns(self.found_columns)  # field -> column
        self._dates = {
            name: DateColumn(self.columns.get(name, name), partial(self._cells, name), self.options.dates)
            for name in ("date", "edited", "seen")
        }
        if self.kind == "reviews" and "text" not in chosen and not form.marks:
            self._check_text_column()

    def entries(self, only: Collection[str] = ()) -> Iterator[tuple[int, Entry, Fields]]:
        """Each row's number, its record or the reason that it has none, and its cells. `only` limits what is read."""
        currency = values.currency_in(self.columns.get("price", "")) or values.parse_currency(self.options.currency)
        parse = RecordParser(self.format, self._dates, self.options.site or self.format.site, currency).parse
        for number, fields in self._fields():
            if not isinstance(fields, dict):
                yield number, fields, {}
                continue
            try:
                entry = parse({name: fields.get(name) for name in only} if only else fields)
            except RowError as error:
                entry = Skipped(str(error))
            if not only and isinstance(entry, ReviewRecord) and not (entry.body or entry.title or entry.stars):
                entry = Skipped("has neither text nor a rating")
            yield number, entry, fields

    def check(self) -> None:
        """Raise now what the first rows would, such as a doubt about the dates, before any of them is stored."""
        for _ in islice(self.entries(), SAMPLE_ROWS):
            pass

    def _fields(self) -> Iterator[tuple[int, Any]]:
        known, columns = {"", *self.found_columns}, self.columns
        is_csv = self.table.container.startswith("CSV")
        for number, row in self.table.rows():
            if not isinstance(row, dict):
                yield number, row
                continue
            if not known.issuperset(row):
                # JSON has no header, so a key may first appear anywhere.
                columns = self._columns(row) | columns
                known = {*known, *row} if len(known) < 10_000 else set(row)
            fields: Fields = {name: row[column] for name, column in columns.items() if column in row}
            if is_csv:
                fields = {name: values.unescape_formula(cell) for name, cell in fields.items()}
            yield number, fields

    def _cells(self, name: str) -> Iterator[tuple[int, Any]]:
        return ((number, fields.get(name)) for number, fields in self._fields() if isinstance(fields, dict))

    def _sample_keys(self) -> list[str]:
        sample = [row for _, row in islice(self.table.rows(), SAMPLE_ROWS)]
        keys = list(dict.fromkeys(key for row in sample if isinstance(row, dict) for key in row))
        if not keys and sample and isinstance(sample[0], Skipped):
            raise FileError(sample[0].cause)
        return keys

    def _chosen(self, names: Iterable[str]) -> dict[str, str]:
        """The choices made with --column that apply to this table."""
        by_heading = {"": ""} | {fold_heading(name): name for name in names if fold_heading(name)}
        by_name = {name: name for name in names}
        found = {
            name: by_name.get(column, by_heading.get(fold_heading(column)))
            for name, column in self.options.columns.items()
        }
        return {name: column for name, column in found.items() if column is not None}

    def _columns(self, names: list[str] | Row) -> dict[str, str]:
        chosen = self._chosen(names)
        guessed = self.format.find_columns([name for name in names if name not in chosen.values()])
        return {name: column for name, column in (guessed | chosen).items() if column}

    def _check_text_column(self) -> None:
        if rivals := plain.rival_texts(self.found_columns):
            choices = " or ".join(f"--column text={quote(name)}" for name in rivals)
            raise FileError(f"has several columns that could be the review: add {choices}")
        sample = [row for _, row in islice(self.table.rows(), SAMPLE_ROWS) if isinstance(row, dict)]
        if "text" in self.columns:
            cells = [str(cell) for row in sample if (cell := row.get(self.columns["text"]))]
            doubtful = cells and all(re.fullmatch(r"[\d.,/ ]+", cell) for cell in cells)  # a count, or a rating
        else:
            # Ratings alone are fine, but not if the reviews sit unread in a column with an unusual name.
            unread = set(self.found_columns) - set(self.columns.values())
            doubtful = any(" " in str(row.get(name)).strip() for row in sample for name in unread)
        if doubtful:
            raise FileError(
                f"has no column known to hold the review ({self.list_columns()}): "
                "add --column text=COLUMN, or --column text= for ratings alone"
            )

    def list_columns(self) -> str:
        shown = ", ".join(map(quote, self.found_columns[:30]))
        return f"its columns are {shown}{', …' * (len(self.found_columns) > 30)}"

    def _refusal(self) -> str:
        if not self.found_columns:
            return "has no rows"
        return (
            f"is not reviews, menus or restaurants: {self.list_columns()}. "
            "If one of them holds reviews, add --column text=COLUMN; if dishes, --column name=COLUMN"
        )


@dataclass
class Found:
    """What some paths hold."""

    sources: list[Source] = field(default_factory=list)  # restaurants first, whatever the order of the paths
    refused: list[tuple[str, str]] = field(default_factory=list)  # a name and the cause
    # Other things in a folder, an archive or a workbook. A Takeout has many, and they are no fault.
    passed_over: list[tuple[str, str]] = field(default_factory=list)


def find_sources(paths: Iterable[Path | File], options: Options) -> Found:
    found = Found()
    headings = formats.HEADINGS | {fold_heading(column) for column in options.columns.values() if column}
    for path in paths:
        before, others = len(found.sources) + len(found.refused), []
        for packed in [path] if isinstance(path, File) else find_files(path):
            name = packed.name
            try:
                for file in unpack(packed):
                    name = file.name
                    others += _add_tables(found, file, headings, options)
            except FileError as error:
                found.refused.append((name, str(error)))
        if len(found.sources) + len(found.refused) > before:
            found.passed_over += others
        else:
            name = path.name if isinstance(path, File) else str(path)
            found.refused += others or [(name, "holds no CSV, TSV, xlsx or JSON file")]
    found.sources.sort(key=lambda source: KINDS.index(source.kind))
    _check_choices(found, options)
    return found


def _add_tables(found: Found, file: File, headings: frozenset[str], options: Options) -> list[tuple[str, str]]:
    """Returns the tables that hold something else."""
    others = []
    try:
        tables = find_tables(file, headings, options)
    except FileError as error:
        found.refused.append((file.name, str(error)))
        return []
    for table in tables:
        try:
            found.sources.append(Source(table, options))
        except NotRecognisedError as error:
            others.append((table.name, str(error)))
        except FileError as error:
            found.refused.append((table.name, str(error)))
    return others


def _check_choices(found: Found, options: Options) -> None:
    """A misspelt --column must not leave the guess in force."""
    for name, column in options.columns.items():
        used = (fold_heading(source.columns.get(name, "")) == fold_heading(column) for source in found.sources)
        if found.sources and column and not any(used):
            for source in found.sources:
                found.refused.append((source.name, f"has no column {quote(column)}: {source.list_columns()}"))
            found.sources.clear()

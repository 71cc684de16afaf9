"""A table with its format recognised, which yields records."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ratings.sources import doubts, formats, values
from ratings.sources.dates import DateColumn
from ratings.sources.errors import FileError, RowError, quote
from ratings.sources.files import File, find_files, unpack
from ratings.sources.formats import google
from ratings.sources.formats.format import Fields, Format
from ratings.sources.json_rows import is_bare_restaurant
from ratings.sources.menu_layout import MenuLayout, size_columns
from ratings.sources.options import Options
from ratings.sources.parsing import RecordParser
from ratings.sources.records import KINDS, Entry, LeftOut, ReviewRecord, Skipped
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
        self._ignored = {name.strip().casefold() for name in options.ignored}
        names = filter(None, table.header or dict.fromkeys(key for row in self._first_rows() for key in row))
        self.found_columns = [name for name in names if name.casefold() not in self._ignored]
        self._choices = self._chosen(self.found_columns)
        named = {name: column for name, column in self._choices.items() if column}
        form = formats.recognise(self.found_columns, table.file.basename, named)
        if form is None or (not form.marks and not table.file.named and google.IN_TAKEOUT.search(table.file.name)):
            raise NotRecognisedError(self._refusal())
        self.format: Format = form
        self.kind = form.kind
        self.is_plain = not form.marks  # a person's own table, not a service's
        self.columns = self._columns(self.found_columns)  # field -> column
        self.unread_columns = [name for name in self.found_columns if name not in self.columns.values()]
        self._dates = {
            name: DateColumn(self.columns.get(name, name), partial(self._cells, name), self.options.dates)
            for name in ("date", "edited", "seen")
        }
        self._out_of = (self.is_plain and (values.scale_in(self.columns.get("stars", "")) or options.out_of)) or None
        if self.kind == "reviews" and "text" not in self._choices and self.is_plain:
            doubts.check_text_column(self._sample())

    def entries(self, only: Collection[str] = ()) -> Iterator[tuple[int, Entry, Fields]]:
        """Each row's number, its record or the reason that it has none, and its cells. `only` limits what is read."""
        currency = values.currency_in(self.columns.get("price", "")) or values.parse_currency(self.options.currency)
        site = self.options.site or self.format.site
        parse = RecordParser(self.format, self._dates, site, currency, self._out_of or 5).parse
        rows = self._fields()
        if self.kind == "menus" and self.is_plain and self.table.header and "name" in self.columns:
            rows = MenuLayout(self._sample()).lines(rows)
        for number, fields in rows:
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
        """Raise now any doubt about what the table holds, or about its dates, before a row of it is stored."""
        if not ({"restaurant", "restaurant_id"} & self.columns.keys() or self.options.restaurant):
            city = "" if self.options.city or "city" in self.columns else " --city CITY"
            other = f", or --column restaurant=COLUMN ({self.list_columns()})" if self.is_plain else ""
            raise FileError(f"does not say which restaurant it is of: add --restaurant NAME{city}{other}")
        if self.is_plain:
            self._check_contents(self._sample())
        for _ in islice(self.entries(), SAMPLE_ROWS):
            pass

    def _check_contents(self, sample: doubts.Sample) -> None:
        if self.kind != "reviews":
            doubts.check_holds_no_reviews(sample, self.format.name)
        elif "text" not in self._choices:
            doubts.check_is_no_listing(sample)
        if self.kind == "restaurants" and "restaurant" in self.columns:
            doubts.check_holds_no_dishes(sample)
            if "restaurant" not in self._choices:
                doubts.check_speaks_of_restaurants(sample, f"{self.table.file.basename} {self.table.sheet}")
        names_no_restaurant = not {"restaurant", "restaurant_id"} & self.columns.keys()
        if names_no_restaurant and self.options.city and "city" in self.columns.keys() - self._choices.keys():
            doubts.check_one_city(sample)
        if (name := self.columns.get("stars")) and not self._out_of:
            first = sample.cells(name)
            # The first rows speak for the rest, unless the table is sorted by its ratings.
            cells = (cell for _, cell in self._cells("stars")) if first == sorted(first) else first
            doubts.check_five_stars(name, cells)

    def _fields(self) -> Iterator[tuple[int, Any]]:
        known, columns = {"", *self.table.header, *self.found_columns}, self.columns
        is_csv = self.table.container.startswith("CSV") and bool(self.table.header)
        may_be_nested = not self.table.header and self.kind != "restaurants"
        for number, row in self.table.rows():
            if not isinstance(row, dict):
                yield number, row
                continue
            if may_be_nested and is_bare_restaurant(row):
                yield number, LeftOut(f"a restaurant with no {'dishes' if self.kind == 'menus' else 'reviews'}")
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

    def _sample(self) -> doubts.Sample:
        """Read anew each time, as an import may hold thousands of sources at once."""
        return doubts.Sample(self._first_rows(), self.found_columns, self.columns, self.unread_columns)

    def _first_rows(self) -> list[Row]:
        sample = [row for _, row in islice(self.table.rows(), SAMPLE_ROWS)]
        rows = [row for row in sample if isinstance(row, dict)]
        if not self.table.header and not any(rows) and sample and isinstance(sample[0], Skipped):
            raise FileError(sample[0].cause)
        return [row for row in rows if not is_bare_restaurant(row)] or rows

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
        free = [name for name in names if name not in chosen.values() and name.casefold() not in self._ignored]
        has_sizes = self.is_plain and self.kind == "menus" and self.table.header and "price" not in chosen
        sizes = size_columns(free) if has_sizes else {}
        guessed = self.format.find_columns([name for name in free if name not in sizes.values()])
        return {name: column for name, column in (guessed | sizes | chosen).items() if column}

    def list_columns(self) -> str:
        return doubts.list_columns(self.found_columns)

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

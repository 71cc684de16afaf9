"""A file's tables, whether it is delimited text, a workbook or JSON. The content decides, not the name."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import clevercsv

from ratings.sources import limits
from ratings.sources.errors import FileError
from ratings.sources.files import File
from ratings.sources.formats import wording
from ratings.sources.json_rows import looks_like_json, read_json, unfold_reviews
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, Skipped
from ratings.sources.rows import Rows, Table, bounded_lines, fold_heading

Grid = Iterator[Sequence[Any] | Skipped]

HEADER_WITHIN = 30  # rows
SAMPLE = 16_000  # characters
SEPARATORS = [",", ";", "\t", "|"]
NO_SEPARATOR = "\x1f"
TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?|average:?", re.IGNORECASE)
NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "is an old or password-protected Excel file: save it as xlsx or CSV",
    b"%PDF": "is a PDF, not a table",
    b"\xff\xd8\xff": "is a picture, not a table",
    b"\x89PNG": "is a picture, not a table",
}

csv.field_size_limit(limits.ROW_LENGTH)


def find_tables(file: File, headings: Collection[str], options: Options) -> list[Table]:
    """`headings` are the folded names by which a header is told from the titles and notes above it."""
    magic = file.head(512)
    if magic.startswith(b"PK\x03\x04"):
        with _open_workbook(file) as workbook:
            sheets = [sheet.title for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        return [_under_header(file, "xlsx", partial(_sheet_grid, file, name), headings, name) for name in sheets]
    for start, refusal in NOT_TABLES.items():
        if magic.startswith(start):
            raise FileError(refusal)
    if magic[257:262] == b"ustar":
        raise FileError("is a tar archive: unpack it first")

    encoding = options.encoding or file.encoding()
    table = _text_table(file, encoding, headings, options.separator)
    return [table if options.encoding else replace(table, caveat=file.caveat(encoding))]


def _text_table(file: File, encoding: str, headings: Collection[str], separator: str) -> Table:
    with file.open_text(encoding) as stream:
        sample = stream.read(SAMPLE)
    if looks_like_json(sample):
        return Table(file, f"JSON, {encoding}", partial(read_json, file, encoding))
    # The sniffer sees the header alone, as it would take the commas in prose for separators. Only the separator is
    # taken from it: spreadsheets always quote with ", and an apostrophe must never pass for a quote.
    lines = re.sub("[\0\udc80-\udcff]", "", sample).splitlines()[:HEADER_WITHIN] or [""]
    heading = lines[_header_position([split_loosely(line) for line in lines], headings)]
    dialect = clevercsv.Sniffer().sniff(f"{heading[:2000]}\n", SEPARATORS)
    separator = separator or (dialect and dialect.delimiter) or NO_SEPARATOR
    container = f"CSV, {encoding}, {'one column' if separator == NO_SEPARATOR else f'separated by {separator!r}'}"
    return _under_header(file, container, partial(_text_grid, file, encoding, separator), headings)


def _text_grid(file: File, encoding: str, separator: str) -> Grid:
    with file.open_text(encoding) as stream:
        # Strict, or a quote that is never closed would silently swallow the rows after it.
        reader = csv.reader(bounded_lines(stream), delimiter=separator, skipinitialspace=True, strict=True)
        while True:
            first = reader.line_num + 1
            try:
                yield next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                lines = f"line {first}" if first == reader.line_num else f"lines {first} to {reader.line_num}"
                yield Skipped(f"a quotation mark is out of place in {lines} ({error})")


@contextmanager
def _open_workbook(file: File) -> Iterator[Any]:
    import openpyxl  # slow to import, and most files are not workbooks

    with file.open() as stream:
        try:
            with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not read
                workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            yield workbook
        except (KeyError, IndexError, ValueError, TypeError, SyntaxError) as error:
            raise FileError(f"is a damaged workbook: {error}") from error


def _sheet_grid(file: File, name: str) -> Grid:
    with _open_workbook(file) as workbook:
        sheet = workbook[name]
        sheet.reset_dimensions()  # some programs write a wrong size, which would cut the table short
        yield from sheet.iter_rows(values_only=True)


def _under_header(
    file: File, container: str, grid: Callable[[], Grid], headings: Collection[str], sheet: str = ""
) -> Table:
    top = [[] if isinstance(cells, Skipped) else _texts(cells) for cells in islice(grid(), HEADER_WITHIN)] or [[]]
    position = _header_position(top, headings)
    if len(top[position]) > limits.COLUMNS:
        raise FileError(f"has more than {limits.COLUMNS:,} columns")
    header = _distinct(top[position])
    rows = partial(_rows, grid, position, header)
    if "reviews/0/text" in header:
        return Table(file, container, partial(unfold_reviews, rows), (), sheet)
    return Table(file, container, rows, header, sheet)


def split_loosely(line: str) -> list[str]:
    """The cells of a line that may be a header, whatever its separator."""
    return [cell.strip('" ') for cell in re.split("[,;\t|]", line)]


def _header_position(top: list[list[str]], headings: Collection[str]) -> int:
    """The first row with the most known headings."""

    def likeness(index: int) -> tuple[int, bool]:
        listed = {fold_heading(cell) for cell in top[index]}.intersection(headings)
        # One known only by its words counts for less, as "Guest feedback" is as often a title.
        worded = {cell for cell in top[index] if fold_heading(cell) not in listed and wording.is_known(cell)}
        return 2 * len(listed) + len(worded), any(top[index])

    return max(range(len(top)), key=likeness)


def _texts(cells: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).strip() for cell in cells]


def _distinct(names: list[str]) -> tuple[str, ...]:
    seen: Counter[str] = Counter()
    header = []
    for name in names:
        seen[name] += 1
        header.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    return tuple(header)


def _rows(grid: Callable[[], Grid], position: int, header: tuple[str, ...]) -> Rows:
    for number, cells in islice(enumerate(grid(), 1), position + 1, None):
        if isinstance(cells, Skipped):
            yield number, cells
            continue
        texts = _texts(cells)
        first = next(filter(None, texts), None)
        if first is None:
            continue
        if any(texts[len(header) :]):
            cause = f"has {len(texts)} cells under {len(header)} headings: quote any text that holds a separator"
            yield number, Skipped(cause)
        elif tuple(texts) == header:
            yield number, LeftOut("the header again")
        elif number == position + 2 and "Open-Ended Response" in texts:
            yield number, LeftOut("SurveyMonkey's second row of headings")
        elif TOTAL.fullmatch(first) and not any(map(str.isalpha, "".join(texts).removeprefix(first))):
            yield number, LeftOut("a row of totals")
        else:
            yield number, dict(zip(header, cells, strict=False))

"""An import's report as plain values, which can wait in the database for the page that shows them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from ratings.pipeline.storing.report import OUTCOMES, FileReport, Report
from ratings.sources.errors import FileError
from ratings.sources.files import File, unpack
from ratings.sources.formats import HEADINGS
from ratings.sources.options import Options
from ratings.sources.records import MenuLine, PhotoRecord, Place, Record
from ratings.sources.tables import find_tables

MOST_LISTED = 20
MOST_COLUMNS = 200
LONGEST_CELL = 300


def summarise(report: Report, files: Sequence[File], options: Options) -> dict[str, Any]:
    columns = [name for file in report.files for name in file.source.found_columns]
    usable = sum(file.counts.total() for file in report.files) - report.count("skipped") - report.count("left out")
    summary = {
        "files": [_of_a_file(file) for file in report.files[:MOST_LISTED]],
        "more_files": max(0, len(report.files) - MOST_LISTED),
        "usable": usable,
        "skipped": report.count("skipped"),
        "refused": report.refused[:MOST_LISTED],
        "passed_over": report.passed_over[:MOST_LISTED],
        "new_restaurants": [_name(place) for place in report.new_restaurants[:MOST_LISTED]],
        "new_count": len(report.new_restaurants),
        "joins": [(_name(given), _name(known)) for given, known in report.joins[:MOST_LISTED]],
        "kinds": sorted({file.source.kind for file in report.files}),
        "columns": list(dict.fromkeys(columns + (_headings(files, options) if report.refused else [])))[:MOST_COLUMNS],
    }
    # A file may hold NUL or bytes that are no text, and PostgreSQL's JSON holds neither.
    text = json.dumps(summary, ensure_ascii=False).encode(errors="replace").decode()
    return dict(json.loads(text.replace("\\\\", "\\u005c").replace("\\u0000", "?")))


def _of_a_file(file: FileReport) -> dict[str, Any]:
    source = file.source
    samples = [{"Row": number, "Restaurant": _name(place), **_cells(row)} for number, row, place in file.first_rows]
    return {
        "name": source.name,
        "format": f"{source.format.name} ({source.table.container})",
        "caveat": source.table.caveat,
        "columns": list(source.columns.items()),
        "unread": source.unread_columns[:MOST_COLUMNS],
        "counts": [(outcome, file.counts[outcome]) for outcome in OUTCOMES if file.counts[outcome]],
        "left_out": list(file.left_out.items()),
        "skips": [(row.row, row.cause, file.causes[row.cause] - 1) for row in file.first_skips],
        "headings": list(samples[0]) if samples else [],
        "samples": [["" if cell is None else str(cell)[:LONGEST_CELL] for cell in row.values()] for row in samples],
    }


def _cells(record: Record) -> dict[str, object]:
    if isinstance(record, Place):
        return {"Cuisines": ", ".join(record.cuisines), "Price level": record.price_level}
    if isinstance(record, MenuLine):
        price = None if record.price is None else f"{record.price} {record.currency}"
        return {"Section": record.section, "Name": record.name, "Price": price}
    if isinstance(record, PhotoRecord):
        return {"Caption": record.caption}
    return {"Date": record.date, "Stars": record.stars and f"{record.stars:g}", "Review": record.text}


def _name(place: Place) -> str:
    return f"{place.name} ({place.city})" if place.city else place.name


def _headings(files: Sequence[File], options: Options) -> list[str]:
    """A refused file has no report, yet its columns are the ones that an admin needs to choose among."""
    headings: list[str] = []
    for packed in files:
        with suppress(FileError):
            for file in islice(unpack(packed), MOST_LISTED):
                for table in find_tables(file, HEADINGS, options):
                    rows = (row for _, row in islice(table.rows(), MOST_LISTED) if isinstance(row, dict))
                    headings += table.header or (key for row in rows for key in row)
    return [heading for heading in headings if heading]

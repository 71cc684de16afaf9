"""An import's report, for the terminal."""

from collections import Counter, defaultdict

from rich.console import Console
from rich.table import Table

from ratings.management.terminal import printable
from ratings.pipeline.storing.report import OUTCOMES, FileReport, Report
from ratings.sources.errors import quote
from ratings.sources.records import MenuLine, PhotoRecord, Place, Record

MOST_LISTED = 12


def show_report(console: Console, report: Report) -> None:
    def say(line: str, style: str = "") -> None:
        console.print(printable(line), style=style, soft_wrap=True)

    if report.dry_run:
        for file in report.files:
            say(file.source.name, "bold")
            for line in _understanding(file):
                say(f"  {line}")
            say("")
    if any(file.counts for file in report.files):
        console.print(_counts(report))
    for line in _notes(report):
        say(line)
    for line in _caveats(report):
        say(line, "yellow")
    skips = [(row, file.causes[row.cause]) for file in report.files for row in file.first_skips][:MOST_LISTED]
    for row, alike in skips:
        say(f"{row} (and {alike - 1:,} more like it)" if alike > 1 else str(row), "yellow")
    if more := report.count("skipped") - sum(alike for _, alike in skips):
        say(f"… and {more:,} more skipped rows", "yellow")


def _understanding(file: FileReport) -> list[str]:
    source = file.source
    lines = [
        f"Format: {source.format.name} ({source.table.container})",
        "Columns: " + ", ".join(f"{field} = {quote(column)}" for field, column in source.columns.items()),
    ]
    if source.unread_columns:
        lines.append(f"Not read: {_unread(file)}")
    return lines + [f"Row {number}: {_describe(record, place)}" for number, record, place in file.first_rows]


def _unread(file: FileReport) -> str:
    return _some([quote(name) for name in file.source.unread_columns])


def _describe(record: Record, restaurant: Place) -> str:
    parts: list[object]
    if isinstance(record, Place):
        parts = [", ".join(record.cuisines), "$" * (record.price_level or 0), record.closed and "closed"]
    elif isinstance(record, MenuLine):
        price = record.price is not None and f"{record.price} {record.currency}".strip()
        parts = [record.section, quote(record.name), price, record.description and quote(record.description)]
    elif isinstance(record, PhotoRecord):
        parts = [quote(record.caption)]
    else:
        stars = f"{record.stars:g} stars" if record.stars else "no stars"
        parts = [record.date or "no date", stars, quote(record.text) if record.text else "no text"]
    return " | ".join(str(part) for part in [_name(restaurant), *parts] if part)


def _name(place: Place) -> str:
    where = ", ".join(filter(None, [place.address, "" if place.city in place.address else place.city]))
    return f"{place.name} ({where})" if where else place.name


def _counts(report: Report) -> Table:
    by_kind: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for file in report.files:
        by_kind[file.source.kind.replace("menus", "menu items")].update(file.counts)
    table = Table(box=None, pad_edge=False)
    table.add_column("")
    for heading in ("rows", *OUTCOMES):
        table.add_column(heading.replace("known", "already known"), justify="right")
    for kind, counts in by_kind.items():
        table.add_row(kind, *(f"{number:,}" for number in (counts.total(), *(counts[one] for one in OUTCOMES))))
    return table


def _notes(report: Report) -> list[str]:
    notes = []
    if report.new_restaurants:
        notes.append(f"New restaurants: {_some([_name(place) for place in report.new_restaurants], 3)}")
    for given, known in report.joins[:MOST_LISTED]:
        notes.append(f"{_name(given)} joins the known restaurant {_name(known)}")
    if len(report.joins) > MOST_LISTED:
        notes.append(f"… and {len(report.joins) - MOST_LISTED:,} more join known restaurants")
    if not report.dry_run:
        # A service's other columns are known to be of no use. A person's own may be the dates or the stars.
        partly_read = [file for file in report.files if file.source.is_plain and file.source.unread_columns]
        notes += [f"Columns not read in {file.source.name}: {_unread(file)}" for file in partly_read[:MOST_LISTED]]
    left_out = sum((file.left_out for file in report.files), Counter[str]())
    notes += [f"Left out, {reason}: {count:,}" for reason, count in left_out.most_common()]
    notes += [f"Passed over {name}: it {cause}" for name, cause in report.passed_over[:MOST_LISTED]]
    if len(report.passed_over) > MOST_LISTED:
        notes.append(f"… and {len(report.passed_over) - MOST_LISTED:,} more files were passed over")
    return notes


def _caveats(report: Report) -> list[str]:
    guessed = [f"{file.source.name} {file.source.table.caveat}." for file in report.files if file.source.table.caveat]
    if not guessed:
        return []
    remedy = "name the encoding" if report.dry_run else "undo the import, and run it again with the encoding"
    more = [f"… and {len(guessed) - MOST_LISTED:,} more files are not UTF-8."] * (len(guessed) > MOST_LISTED)
    return [*guessed[:MOST_LISTED], *more, f"If that is misspelt, {remedy}, as in --encoding cp1250 or mac-roman."]


def _some(names: list[str], most: int = MOST_LISTED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")

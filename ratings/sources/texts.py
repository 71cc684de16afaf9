"""What `analyze` reads: texts and menus, with no restaurant and no database."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import IO, Any

from ratings.sources import formats, limits
from ratings.sources.errors import FileError, RowError
from ratings.sources.files import File, find_files, unpack
from ratings.sources.json_rows import is_json_lines, looks_like_json, read_lines
from ratings.sources.options import Options
from ratings.sources.records import MenuLine, Place, ReviewRecord, Skipped
from ratings.sources.rows import bounded_lines, fold_heading
from ratings.sources.source import Source, find_sources
from ratings.sources.tables import split_loosely
from ratings.sources.values import UNDECODED, parse_name, parse_price

TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".csv.gz", ".tsv.gz")
NAME_THE_ENCODING = "If that is misspelt, name its encoding, as in --encoding cp1250."


@dataclass(frozen=True, slots=True)
class Text:
    where: str  # "reviews.csv, row 14"
    text: str
    menu: tuple[MenuLine, ...] | None = None
    fault: str = ""  # why the row could not be read; its text is then empty


def read_texts(
    path: Path | IO[bytes], options: Options | None = None, warn: Callable[[str], None] = lambda line: None
) -> Iterator[Text]:
    """One text for each review in a file, a folder or a stream, in order. Raises FileError, with the file's name."""
    options = options or Options()
    with _files(path) as files:
        for packed in files:
            name = packed.name
            try:
                for file in unpack(packed):
                    name = file.name
                    yield from _texts_in(file, options, warn)
            except FileError as error:
                raise FileError(f"{name}: {error}") from error


def read_menu(
    path: Path, options: Options | None = None, warn: Callable[[str], None] = lambda line: None
) -> list[MenuLine]:
    """Every item of a menu file, in order. A bad row is an error, as the items after it would be misnumbered."""
    options = options or Options()
    found = find_sources([path], options)
    if not found.sources and not options.columns:
        # Elsewhere a bare column of names could be anything, but this file is said to be a menu.
        named = find_sources([path], replace(options, columns={"name": "name"}))
        found = named if named.sources else found
    menus = [source for source in found.sources if source.kind == "menus"]
    if not menus and (names := _plain_menu(path, options, warn)):
        return names
    if found.refused or not menus:
        raise FileError(": ".join(found.refused[0]) if found.refused else f"{path}: is not a menu")
    lines = []
    for source in menus:
        if source.table.caveat:
            warn(f"{source.name} {source.table.caveat}. {NAME_THE_ENCODING}")
        for number, entry, _ in source.entries():
            if isinstance(entry, Skipped):
                raise FileError(f"{source.name}, row {number}: {entry.cause}")
            if isinstance(entry, MenuLine):
                lines.append(entry)
    return lines


def _plain_menu(path: Path, options: Options, warn: Callable[[str], None]) -> list[MenuLine]:
    if path.suffix.lower() != ".txt":
        return []
    return [MenuLine(Place(), line.text) for line in read_texts(path, options, warn)]


@contextmanager
def _files(path: Path | IO[bytes]) -> Iterator[Iterator[File]]:
    if isinstance(path, Path):
        yield find_files(path)
        return
    # A file is read more than once, to recognise it, and a pipe cannot be.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "input")
        with copy.open("wb") as stream:
            shutil.copyfileobj(path, stream)
        yield iter([File("standard input", lambda: copy.open("rb"))])


def _texts_in(file: File, options: Options, warn: Callable[[str], None]) -> Iterator[Text]:
    if not file.head(4).startswith(b"PK"):
        encoding = options.encoding or file.encoding()
        if not options.encoding and (caveat := file.caveat(encoding)):
            warn(f"{file.name} {caveat}. {NAME_THE_ENCODING}")
        with file.open_text(encoding) as stream:
            start = stream.read(limits.ROW_LENGTH)
        if looks_like_json(start):
            if not options.columns and is_json_lines(start) and _is_own_form(file, encoding):
                yield from (_exact(f"{file.name}, line {n}", value) for n, value in read_lines(file, encoding))
                return
        elif not (options.columns or file.name.lower().endswith(TABLE_SUFFIXES) or _has_header(start)):
            yield from _plain(file, encoding)
            return
    found = find_sources([file], options)
    reviews = [source for source in found.sources if source.kind == "reviews"]
    if file.named and not reviews:
        raise FileError(found.refused[0][1] if found.refused else "holds no reviews")
    for source in reviews:
        yield from _from_table(source)


def _is_own_form(file: File, encoding: str) -> bool:
    keys = {key for _, value in islice(read_lines(file, encoding), 20) if isinstance(value, dict) for key in value}
    return "text" in keys and "textTranslated" not in keys


def _exact(where: str, value: Any) -> Text:
    """Offsets count the characters of the text as given, so nothing is tidied."""
    if isinstance(value, Skipped):
        return Text(where, "", fault=value.cause)
    if not isinstance(value, dict) or not isinstance(value.get("text", 0), str | None):
        return Text(where, "", fault='has no "text"')
    text = value["text"] or ""
    if len(text) > limits.REVIEW_LENGTH:
        return Text(where, "", fault=f"the review is longer than {limits.REVIEW_LENGTH:,} characters")
    try:
        return Text(where, text, None if value.get("menu") is None else _inline_menu(value["menu"]))
    except RowError as error:
        return Text(where, "", fault=str(error))


def _inline_menu(items: Any) -> tuple[MenuLine, ...]:
    if not isinstance(items, list):
        raise RowError('"menu" is not a list')
    lines: list[MenuLine] = []
    for given in items:
        item = {"name": given} if isinstance(given, str) else given
        if not isinstance(item, dict) or not isinstance(item.get("name"), str):
            raise RowError(f'item {len(lines)} of "menu" has no "name"')
        name, description, section = (
            parse_name(item.get(key), f"a menu item's {key}", 5_000) for key in ("name", "description", "section")
        )
        lines.append(MenuLine(Place(), name, description, section, *parse_price(item.get("price"))))
    return tuple(lines)


def _has_header(start: str) -> bool:
    """Whether text of unknown kind opens with the headings of a table of reviews, rather than with a review."""
    for number, line in enumerate(start[:20_000].splitlines()[:10]):
        cells = split_loosely(line)
        known = sum(fold_heading(cell) in formats.HEADINGS for cell in cells)
        form = formats.recognise(cells, "", {})
        if form and form.kind == "reviews" and (known >= 2 or (number == 0 and len(cells) == 1)):
            return True
    return False


def _plain(file: File, encoding: str) -> Iterator[Text]:
    """One review a line."""
    with file.open_text(encoding) as stream:
        for number, line in enumerate(bounded_lines(stream), 1):
            if "\0" in line or UNDECODED.search(line):
                raise FileError(f"line {number} is not text")
            if not line.isspace():
                yield _exact(f"{file.name}, line {number}", {"text": line.rstrip("\r\n")})


def _from_table(source: Source) -> Iterator[Text]:
    # Only the text is wanted, so a doubtful date or rating is no reason to stop.
    for number, entry, _ in source.entries(only={"text", "more_text", "title", "translation", "translated into"}):
        where = f"{source.name}, row {number}"
        if isinstance(entry, ReviewRecord):
            yield Text(where, entry.text)
        elif isinstance(entry, Skipped):
            yield Text(where, "", fault=entry.cause)

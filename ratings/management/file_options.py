"""The command-line options that say how to read a file."""

import codecs
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from ratings.sources.options import Options


def add_reading_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        type=_column,
        default=[],
        metavar="FIELD=COLUMN",
        help="which column holds a field, as in text=Comments; FIELD= leaves the field unread",
    )
    parser.add_argument(
        "--ignore", action="append", default=[], metavar="COLUMN", help="leave a column unread; may be repeated"
    )
    parser.add_argument("--encoding", type=_encoding, help="the files' encoding, where the guess is wrong")
    parser.add_argument("--separator", type=_separator, help="a CSV file's separator, where the guess is wrong")


def add_import_options(parser: ArgumentParser) -> None:
    parser.add_argument("--restaurant", type=_name, metavar="NAME", help="for files that name no restaurant")
    parser.add_argument("--city", type=_name, help="for files that name no city")
    parser.add_argument(
        "--location",
        action="append",
        type=_location,
        default=[],
        metavar="ID=NAME",
        help="names one of several restaurants that a file knows only by id; it is remembered",
    )
    parser.add_argument(
        "--only-city", action="append", default=[], metavar="CITY", help="leave other cities out; may be repeated"
    )
    parser.add_argument("--dates", choices=["day-first", "month-first"], help="how to read 01/02/2024")
    parser.add_argument("--out-of", type=int, choices=[5, 10, 20, 50, 100], help="the top of the ratings' scale")
    parser.add_argument("--source", type=_site, metavar="SITE", help="the review site that the reviews are from")
    parser.add_argument("--currency", type=_currency, metavar="CODE", help="for prices that have none, or only $")
    add_reading_options(parser)


def read_options(given: dict[str, Any]) -> Options:
    return Options(
        restaurant=given.get("restaurant") or "",
        city=given.get("city") or "",
        locations=dict(given.get("location", ())),
        columns=dict(given.get("column", ())),
        ignored=tuple(given.get("ignore", ())),
        out_of=given.get("out_of"),
        dates=given.get("dates"),
        only_cities=tuple(given.get("only_city", ())),
        site=given.get("source") or "",
        currency=given.get("currency") or "",
        encoding=given.get("encoding") or "",
        separator=given.get("separator") or "",
    )


def _column(text: str) -> tuple[str, str]:
    from ratings.sources.formats import FIELDS

    field, equals, column = text.partition("=")
    field = {"rating": "stars", "review": "text", "dish": "name", "source": "site"}.get(field.lower(), field.lower())
    if not equals or field not in FIELDS:
        raise ArgumentTypeError(f"write FIELD=COLUMN, where FIELD is one of {', '.join(sorted(FIELDS))}")
    return field, column.strip()


def _location(text: str) -> tuple[str, str]:
    location, _, name = text.partition("=")
    if not location or not name.strip():
        raise ArgumentTypeError("write ID=NAME")
    return location.strip().rsplit("locations/", 1)[-1], _name(name)


def _name(text: str, limit: int = 200) -> str:
    name = " ".join(text.split())
    if len(name) > limit or not name.isprintable():
        raise ArgumentTypeError(f"must be printable text of {limit} characters at most")
    return name


def _site(text: str) -> str:
    return _name(text, 50).lower()


def _currency(text: str) -> str:
    if not (len(text) == 3 and text.isascii() and text.isalpha()):
        raise ArgumentTypeError("write a three-letter code, such as EUR")
    return text.upper()


def _encoding(text: str) -> str:
    try:
        "".encode(text)
    except LookupError as error:
        raise ArgumentTypeError(f"{text} is not a known encoding") from error
    return codecs.lookup(text).name


def _separator(text: str) -> str:
    separator = "\t" if text in ("tab", r"\t") else text
    if len(separator) != 1 or separator in '"\r\n':
        raise ArgumentTypeError('write one character, or "tab"')
    return separator

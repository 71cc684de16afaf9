"""A column of dates. Whether the day or the month comes first is decided once, for all of it."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

from dateutil import parser
from dateutil.relativedelta import relativedelta

from ratings.sources.errors import FileError, RowError, quote
from ratings.sources.options import DateOrder
from ratings.sources.values import is_blank

LEAD_IN = re.compile(r"^(dined|reviewed|written|posted|edited|updated|visited|date of visit:?)\s+(on\s+)?", re.I)
CLOCK = re.compile(r"(T|,? (at )?)\d{1,2}:\d\d(:\d\d)?(\.\d+)?\s*([ap]\.?m\.?)?\s*(Z|[A-Z]{3,4}|[+-][\d:]+)?$", re.I)
DAY_AND_MONTH = re.compile(r"(?<![\d/.-])(\d{1,2})[/. -]+(\d{1,2})[/. -]+(?:\d{4}|\d{2})(?![\d:])")
RELATIVE = re.compile(r"(?:(an?|one|\d{1,3}) (second|minute|hour|day|week|month|year)s? ago|(today)|(yesterday))", re.I)
VAGUE = re.compile(r".*\bago|just now|(in the )?(last|this|past) \w+|\d{4}", re.I)
SPREADSHEET_EPOCH = datetime.datetime(1899, 12, 30, tzinfo=datetime.UTC)
UNIX_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
NO_YEAR = datetime.datetime(4, 1, 1, tzinfo=datetime.UTC)  # fills in what a date leaves out; 4 is a leap year


class DateColumn:
    def __init__(self, name: str, cells: Callable[[], Iterable[tuple[int, Any]]], order: DateOrder | None) -> None:
        """`cells` reads the whole column with its row numbers. It is called only if a date could go either way."""
        self.name = name
        self.cells = cells
        self.given_order = order
        self._day = lru_cache(maxsize=16_384)(self._read_day)
        # It is already tomorrow in some time zones.
        self.latest = datetime.datetime.now(datetime.UTC).date() + datetime.timedelta(days=1)

    def date(self, value: Any, seen: datetime.date | None = None) -> datetime.date | None:
        """The date as written. `seen` is the day on which "3 weeks ago" was true, if the file tells."""
        if value is None:
            return None
        # Without its time a date repeats, and is parsed only once.
        text = _tidy(value)
        return self._day(CLOCK.sub("", text) if ":" in text else text, seen)

    def _read_day(self, written: str, seen: datetime.date | None) -> datetime.date | None:
        text = LEAD_IN.sub("", written)
        if relative := RELATIVE.fullmatch(text):
            return seen and seen - _interval(relative)
        moment = self._parse(text)
        if moment and moment.date() > self.latest:
            raise RowError(f"{quote(written)} is in the future")
        return moment and moment.date()

    def moment(self, value: Any) -> datetime.datetime | None:
        if value is None or RELATIVE.fullmatch(text := LEAD_IN.sub("", _tidy(value))):
            return None
        return self._parse(text)

    def _parse(self, text: str) -> datetime.datetime | None:
        parts = DAY_AND_MONTH.search(text)
        if parts is None or int(parts[1]) == int(parts[2]):
            return _parse(text, day_first=False)
        first, second = int(parts[1]), int(parts[2])
        if self.given_order is None and max(first, second) > 12:
            return _parse(text, day_first=first > 12)
        if (second if self.day_first else first) > 12:
            raise RowError(f"{quote(text)} is not a {self.given_order} date")
        return _parse(text, day_first=self.day_first)

    @cached_property
    def day_first(self) -> bool:
        if self.given_order:
            return self.given_order == "day-first"
        examples: dict[str, str] = {}
        for number, value in self.cells():
            if parts := DAY_AND_MONTH.search(_tidy(value)):
                first, second = int(parts[1]), int(parts[2])
                if first != second and min(first, second) <= 12 and max(first, second) <= 31:
                    order = "day" if first > 12 else "month" if second > 12 else "either"
                    examples.setdefault(order, f"{quote(value)} in row {number}")
        if ("day" in examples) != ("month" in examples):
            return "day" in examples
        if "day" in examples:
            doubt = f"has both day first ({examples['day']}) and month first ({examples['month']})"
        else:
            doubt = f"could have the day or the month first ({examples.get('either', 'in every row')})"
        raise FileError(f"column {quote(self.name)} {doubt}: add --dates day-first or --dates month-first")


def _tidy(value: Any) -> str:
    return unicodedata.normalize("NFKC", str(value)[:100]).strip()


def _interval(relative: re.Match[str]) -> relativedelta:
    count, unit, _, yesterday = relative.groups()
    if unit is None or unit.lower() in ("second", "minute", "hour"):
        return relativedelta(days=1 if yesterday else 0)
    span: dict[str, Any] = {f"{unit.lower()}s": int(count) if count.isdigit() else 1}
    return relativedelta(**span)


@lru_cache(maxsize=256)
def _parse(text: str, *, day_first: bool) -> datetime.datetime | None:
    if is_blank(text) or VAGUE.fullmatch(text):
        return None
    try:
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            moment = SPREADSHEET_EPOCH + datetime.timedelta(days=float(text.replace(",", ".")))
        elif stamp := re.fullmatch(r"(\d{9,10})(\d{3})?(\.\d+)?", text):
            moment = UNIX_EPOCH + datetime.timedelta(seconds=int(stamp[1]))
        else:
            moment = parser.parse(text, dayfirst=day_first, default=NO_YEAR, tzinfos=lambda name, offset: offset or 0)
    except (ValueError, ArithmeticError) as error:
        raise RowError(f"{quote(text)} is not a date") from error
    if moment.year == NO_YEAR.year and re.search("[A-Za-z]", text):
        return None  # "March 3": Tripadvisor and others leave out the year of a recent date
    if moment.year < 1950:
        raise RowError(f"{quote(text)} is not a date")
    return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)

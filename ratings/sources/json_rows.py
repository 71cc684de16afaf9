"""JSON and JSON Lines as rows. Nested keys become columns such as "location/lat", as scrapers' CSV files have them."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import IO, Any

import ijson

from ratings.sources import limits
from ratings.sources.errors import FileError, RowError
from ratings.sources.files import File
from ratings.sources.formats import schema_org
from ratings.sources.records import Skipped
from ratings.sources.rows import Row, Rows, bounded_lines, fold_heading

# Keys under which a document keeps its rows. The keys beside such a list describe all of its rows.
REVIEW_LISTS = ("reviews", "reviewsdata", "locationreviews")
DISH_LISTS = ("menuitems", "dishes", "items")
OWN_LISTS = (*REVIEW_LISTS, "menu", "sections", *DISH_LISTS)
LISTS: tuple[str, ...] = (*OWN_LISTS, "restaurants", "businesses", "locations", "places", "data", "result", "results")
LISTS += ("records", "rows", "entries", "feedback", "features")
TEXT_KEYS = frozenset(("text", "review_text", "reviewText", "review", "comment", "comments", "body", "feedback"))
RESTAURANT_KEYS = frozenset(("city", "address", "full_address", "placeId", "place_id", "restaurant", "restaurant_id"))
NUMBERED_REVIEW = re.compile(r"reviews/(\d+)/(.+)")
TOO_DEEP = f"is nested more than {limits.NESTING} levels deep"
OBJECT_LINE = re.compile(r"\{.*\}[ \t]*$")
LINE_ENDS = re.compile(r"[\r\n]+")


def looks_like_json(start: str) -> bool:
    return re.match(r'\s*(\{\s*["}]|\[\s*([\[{"]|\]\s*$))', start) is not None


def read_json(file: File, encoding: str) -> Rows:
    for number, value in read_values(file, encoding):
        try:
            if isinstance(value, Skipped):
                yield number, value
            else:
                yield from ((number, row) for row in _rows_in(value, {}, 0))
        except RowError as error:
            yield number, Skipped(str(error))


def unfold_reviews(rows: Callable[[], Rows]) -> Rows:
    """A row for each review, where JSON saved as CSV has a restaurant a row: "reviews/0/text", "reviews/1/text"."""
    for number, row in rows():
        if not isinstance(row, dict):
            yield number, row
            continue
        restaurant: Row = {}
        reviews: defaultdict[str, Row] = defaultdict(dict)
        for name, cell in row.items():
            if not (numbered := NUMBERED_REVIEW.fullmatch(name)):
                restaurant[name] = cell
            else:
                reviews[numbered[1]][numbered[2]] = cell
        restaurant["reviews"] = [review for review in reviews.values() if any(review.values())]
        yield from ((number, review) for review in _rows_in(restaurant, {}, 1))


def is_bare_restaurant(row: Row) -> bool:
    """Whether this is a restaurant with an empty list of reviews or dishes."""
    if RESTAURANT_KEYS.isdisjoint(row) or not TEXT_KEYS.isdisjoint(row):
        return False
    return any(cell == [] and fold_heading(name) in OWN_LISTS for name, cell in row.items())


def is_json_lines(start: str) -> bool:
    """Whether the first or second line is a whole object. The other may be damaged."""
    first, second, *_ = [*LINE_ENDS.split(start.lstrip(), 2), ""]
    return (first.startswith('{"') and OBJECT_LINE.match(second) is not None) or OBJECT_LINE.match(first) is not None


def read_values(file: File, encoding: str) -> Iterator[tuple[int, Any]]:
    """Each line's value with its line number, or each of a document's rows with its position."""
    with file.open_text(encoding) as stream:
        start = stream.read(limits.ROW_LENGTH)
        whole = not stream.read(1)
    if is_json_lines(start) and (not whole or LINE_ENDS.search(start.strip())):
        yield from read_lines(file, encoding)
    elif whole:
        try:
            yield from enumerate(_rows_in(_parse(start), {}, 0), 1)
        except RowError as error:
            raise FileError(str(error)) from error
    else:
        with file.open_text(encoding) as stream:
            yield from enumerate(_stream(_Feed(stream)), 1)


def read_lines(file: File, encoding: str) -> Iterator[tuple[int, Any]]:
    with file.open_text(encoding) as stream:
        for number, line in enumerate(bounded_lines(stream), 1):
            if not line.isspace():
                try:
                    yield number, _parse(line.rstrip())
                except RowError as error:
                    yield number, Skipped(str(error))


_DECODER = json.JSONDecoder(strict=False)  # allows a raw tab or line break inside a text


def _parse(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}" if "\n" in text else f"column {error.colno}"
        raise RowError(f"is not valid JSON: {error.msg.removesuffix(' at')} at {where}") from error
    except ValueError as error:
        raise RowError("has a number with too many digits") from error
    except RecursionError as error:
        raise RowError(TOO_DEEP) from error


def _rows_in(value: Any, context: Row, depth: int) -> Iterator[Row | Skipped]:
    if depth > limits.NESTING:
        raise RowError(TOO_DEEP)
    if isinstance(value, list):
        for element in value:
            yield from _rows_in(element, context, depth + 1)
    elif isinstance(value, str):
        yield {**context, "text": value}
    elif not isinstance(value, dict):
        yield value if isinstance(value, Skipped) else Skipped("is not a JSON object")
    elif "@type" in value or "@graph" in value:
        yield from schema_org.menu_rows(value)
    elif _NESTED.isdisjoint(map(type, value.values())):
        yield {**context, **value} if context else value
    elif lists := [key for key, inner in value.items() if _holds_rows(key, inner, value, depth)]:
        key = min(lists, key=lambda key: LISTS.index(fold_heading(key)))
        beside = {name: inner for name, inner in value.items() if name != key}
        # The outermost named object is the restaurant, unless it is no more than a heading over some dishes.
        is_heading = depth > 0 and fold_heading(key) in DISH_LISTS and RESTAURANT_KEYS.isdisjoint(beside)
        prefix = "section/" if is_heading or "parent/name" in context else "parent/"
        yield from _rows_in(value[key], _flatten(beside, prefix, dict(context), 0), depth + 1)
    elif _is_menu_by_section(value):
        for section, dishes in value.items():
            yield from _rows_in(dishes, context | {"section/name": section}, depth + 1)
    else:
        yield _flatten(value, "", dict(context), depth)


_NESTED = frozenset((dict, list))


def _holds_rows(key: str, inner: Any, parent: Row, depth: int) -> bool:
    # A review may carry the menu or the dishes that it speaks of, and is still one row.
    is_review = "text" in parent or (fold_heading(key) in DISH_LISTS and not TEXT_KEYS.isdisjoint(parent))
    if fold_heading(key) not in LISTS or is_review or depth > limits.NESTING:
        return False
    if isinstance(inner, dict):
        held = (_holds_rows(name, value, inner, depth + 1) for name, value in inner.items())
        return any(held) or _is_menu_by_section(inner)
    if not isinstance(inner, list):
        return False
    if not inner:
        # A restaurant with an empty list of reviews is itself a row; a document with one has no rows.
        return depth == 0 and not is_bare_restaurant(parent)
    return isinstance(inner[0], dict | list) or fold_heading(key) == "reviews"


def _is_menu_by_section(value: Row) -> bool:
    """As in {"Starters": [...], "Mains": [...]}."""
    firsts = (isinstance(dishes, list) and next(iter(dishes), None) for dishes in value.values())
    return bool(value) and all(isinstance(dish, dict) and "price" in dish for dish in firsts)


def _flatten(value: Row, prefix: str, row: Row, depth: int) -> Row:
    if depth > limits.NESTING:
        raise RowError(TOO_DEEP)
    for key, inner in value.items():
        if isinstance(inner, dict):
            _flatten(inner, f"{prefix}{key[:200]}/", row, depth + 1)
        else:
            row[prefix + key] = inner
    return row


class _Feed:
    """Gives ijson the UTF-8 that it needs, and stops it from gathering one endless record."""

    def __init__(self, stream: IO[str]) -> None:
        self.stream = stream
        self.since_row = 0

    def read(self, size: int) -> bytes:
        text = self.stream.read(size)
        self.since_row += len(text)
        if self.since_row > limits.ROW_LENGTH:
            raise FileError(f"has a record of more than {limits.ROW_LENGTH:,} characters")
        return text.encode(errors="replace")


def _stream(feed: _Feed) -> Iterator[Row | Skipped]:
    """The rows of a document too large to load: a list, or an object with a list under one of the usual keys."""
    events = ijson.basic_parse(feed, use_float=True)
    try:
        event, _ = next(events)
        parent: Row = {}
        while event != "start_array":
            event, key = next(events)
            if event == "end_map":
                raise FileError("has no list of rows")
            event, value = next(events)
            if event != "start_array" or fold_heading(key) not in LISTS:
                parent[key] = _build(event, value, events)
                event = "map_key"
        context = _flatten(parent, "parent/", {}, 0)
        for event, value in events:
            if event == "end_array":
                break
            yield from _rows_in(_build(event, value, events), context, 1)
            feed.since_row = 0
        for _ in events:  # so that anything after the document is an error, and is not dropped unseen
            pass
    except ijson.JSONError as error:
        raise FileError(f"is not valid JSON: {str(error).splitlines()[0]}") from error
    except RowError as error:
        raise FileError(str(error)) from error


def _build(event: str, value: Any, events: Iterator[tuple[str, Any]]) -> Any:
    builder, depth = ijson.ObjectBuilder(), 0
    while True:
        builder.event(event, value)
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if depth == 0:
            return builder.value
        if depth > limits.NESTING:
            raise RowError(TOO_DEEP)
        event, value = next(events)

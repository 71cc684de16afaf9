"""When two rows are one review, and which of its versions counts.

A review is known by its source's id; failing that, by its restaurant, author and date; failing that, by its
restaurant, date and body. One file's rows pair off one to one with what is stored, so two diners who both wrote
"Great food!" stay two. Where the evidence runs out, rows are kept apart: a duplicate does less harm than a loss.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz

from ratings.pipeline.storing.origins import Origin, is_counter

# Two diners may write the same few words, but not the same few lines.
LONG_ENOUGH_TO_BE_UNIQUE = 60
EDITED_AT_LEAST = 75  # per cent alike
# Bare ratings of one day are all alike. Trying every one for every row would take time by the square.
MOST_TWINS_TRIED = 100


class Content(NamedTuple):
    title: str
    body: str
    stars: float | None
    date: datetime.date | None


@dataclass(slots=True)
class Version:
    origin: Origin
    row: int
    restaurant: int
    external_id: str
    site: str
    content: Content
    edited: datetime.datetime | None
    id_key: int | None
    author_key: int | None
    body_key: int


@dataclass(slots=True, eq=False)
class History:
    """One review and all that files have said of it."""

    versions: list[Version] = field(default_factory=list)
    pk: int | None = None
    stored: Content | None = None

    def is_in(self, origin: Origin) -> bool:
        return any(version.origin.id == origin.id for version in self.versions)


def wording(content: Content) -> str:
    """Sources differ in line breaks, and some drop the title."""
    text = content.body or content.title
    return text if text.isprintable() and "  " not in text else " ".join(text.split())


def current(versions: Sequence[Version]) -> Content:
    """The latest version, with what others of the same wording add to it. Without dates, the last file is latest."""
    if len(versions) == 1 or len({version.content for version in versions}) == 1:
        return versions[0].content
    ordered = sorted(versions, key=lambda version: (version.origin.id, version.row))
    if all(version.edited or version.content.date for version in versions):
        ordered.sort(key=_written)
    words = wording(ordered[-1].content)
    alike = [version.content for version in reversed(ordered) if wording(version.content) == words]
    return Content(
        next((content.title for content in alike if content.title), ""),
        max(content.body for content in alike),
        next((content.stars for content in alike if content.stars), None),
        next((content.date for content in alike if content.date), None),
    )


def _written(version: Version) -> datetime.datetime:
    day = version.content.date or datetime.date.min
    return version.edited or datetime.datetime.combine(day, datetime.time(), datetime.UTC)


Rule = Callable[[Version, Version, History], bool]


class Pairing:
    """Pairs one file's rows with known reviews, a batch at a time."""

    def __init__(self) -> None:
        # For each earlier file: how many of its row numbers this file repeats, and on how many the two agree.
        self.shared: Counter[int] = Counter()
        self.agreed: Counter[int] = Counter()
        self.index: defaultdict[int | None, list[tuple[Version, History]]] = defaultdict(list)
        # By day and words, the known reviews that no row has claimed.
        self.unclaimed: defaultdict[int, dict[History, Version]] = defaultdict(dict)

    def pair(self, rows: Sequence[Version], known: Iterable[History]) -> list[History]:
        """The review of each row, with the row now among its versions. A new review has no `pk`."""
        self.index.clear()
        self.unclaimed.clear()
        for history in known:
            for version in history.versions:
                self._enter(version, history)
            if not history.is_in(rows[0].origin):
                for version in history.versions:
                    self.unclaimed[version.body_key].setdefault(history, version)
        found: list[History | None] = [None] * len(rows)
        if self.index or self.unclaimed:
            self._compare_numbering(rows)
            # The surest evidence goes first, so that a guess never takes a review from the row that it belongs to.
            for rules in (self._repeats, self._twins, self._edits):
                for position, row in enumerate(rows):
                    if found[position] is None and (match := next(rules(row), None)):
                        found[position] = self._join(row, match)
        return [
            history or self._join(row, next(self._repeats(row), None) or History())
            for row, history in zip(rows, found, strict=True)
        ]

    def _enter(self, version: Version, history: History) -> None:
        for key in (version.id_key, version.author_key):
            if key is not None:
                self.index[key].append((version, history))

    def _join(self, row: Version, history: History) -> History:
        if not history.is_in(row.origin):
            for version in history.versions:
                self.unclaimed[version.body_key].pop(history, None)
        history.versions.append(row)
        self._enter(row, history)
        return history

    def _under(self, key: int | None, row: Version, rule: Rule) -> Iterator[History]:
        for other, history in self.index.get(key, ()):
            if other.restaurant == row.restaurant and rule(row, other, history):
                yield history

    def _repeats(self, row: Version) -> Iterator[History]:
        if row.id_key in self.index:
            yield from self._under(row.id_key, row, _same_id)
        if row.author_key in self.index:
            yield from self._under(row.author_key, row, _same_author_and_words)

    def _twins(self, row: Version) -> Iterator[History]:
        for history, other in islice(self.unclaimed[row.body_key].items(), MOST_TWINS_TRIED):
            if other.restaurant == row.restaurant and self._same_day_and_words(row, other, history):
                yield history

    def _edits(self, row: Version) -> Iterator[History]:
        yield from self._under(row.author_key, row, _same_author_and_day)
        yield from self._under(row.id_key, row, self._same_number)

    def _compare_numbering(self, rows: Sequence[Version]) -> None:
        for row in (row for row in rows if not _id_is_sure(row)):
            for other, _ in self.index.get(row.id_key, ()):
                if other.origin.id != row.origin.id and _ids_equal(row, other):
                    self.shared[other.origin.id] += 1
                    self.agreed[other.origin.id] += _recognisable(row, other)

    def _numbered_alike(self, other: Version) -> bool:
        return 0 < self.shared[other.origin.id] <= 2 * self.agreed[other.origin.id]

    def _same_number(self, row: Version, other: Version, history: History) -> bool:
        if not _ids_equal(row, other) or history.is_in(row.origin) or _authors_differ(row, other):
            return False
        if self.shared[other.origin.id] == 1:
            # One shared number says nothing of the two files, so the day or the file's name must.
            same_day = row.content.date is not None and row.content.date == other.content.date
            if same_day or row.origin.name == other.origin.name:
                return True
        return self._numbered_alike(other) or _recognisable(row, other)

    def _same_day_and_words(self, row: Version, other: Version, history: History) -> bool:
        if history.is_in(row.origin) or row.content.date != other.content.date or not _same_words(row, other):
            return False
        if not wording(row.content) and not _sites_agree(row, other):
            return False
        return not any(self._two_diners(row, version) for version in history.versions)

    def _two_diners(self, row: Version, other: Version) -> bool:
        if row.origin.issuer != other.origin.issuer or row.site != other.site:
            return False
        ids_differ = bool(row.external_id and other.external_id) and row.external_id != other.external_id
        if row.origin.issuer and ids_differ:
            return True
        if len(row.content.body) >= LONG_ENOUGH_TO_BE_UNIQUE:
            return False
        meant = not is_counter(row.external_id) or self._numbered_alike(other)
        return _authors_differ(row, other) or (ids_differ and meant)


def _sites_agree(row: Version, other: Version) -> bool:
    return row.site == other.site or not (row.site and other.site)


def _ids_equal(row: Version, other: Version) -> bool:
    return (
        row.external_id == other.external_id and row.origin.issuer == other.origin.issuer and _sites_agree(row, other)
    )


def _id_is_sure(row: Version) -> bool:
    return bool(row.external_id) and (bool(row.origin.issuer) or not is_counter(row.external_id))


def _authors_differ(row: Version, other: Version) -> bool:
    return None not in (row.author_key, other.author_key) and row.author_key != other.author_key


def _same_words(row: Version, other: Version) -> bool:
    if row.content == other.content:
        return True
    words = wording(row.content)
    return words == wording(other.content) and (bool(words) or row.content.stars == other.content.stars)


def _recognisable(row: Version, other: Version) -> bool:
    """Whether two rows with one number are plainly the same review, perhaps edited."""
    if row.author_key is not None and other.author_key is not None:
        return row.author_key == other.author_key
    one, two = row.content.body, other.content.body
    if min(len(one), len(two)) >= LONG_ENOUGH_TO_BE_UNIQUE:
        return fuzz.ratio(one, two) >= EDITED_AT_LEAST or one in two
    return row.content.date == other.content.date and _same_words(row, other)


def _same_id(row: Version, other: Version, history: History) -> bool:
    if not _ids_equal(row, other):
        return False
    unchanged = row.content.date == other.content.date and _same_words(row, other)
    return _id_is_sure(row) or (unchanged and not _authors_differ(row, other))


def _same_author_and_words(row: Version, other: Version, history: History) -> bool:
    # One export has "Dined 3 days ago", which is no date, where the next has the day.
    dates = {row.content.date, other.content.date} - {None}
    if len(dates) > 1 or not _sites_agree(row, other) or not _same_words(row, other):
        return False
    return row.external_id == other.external_id or not (history.is_in(row.origin) or _other_sure_id(row, other))


def _same_author_and_day(row: Version, other: Version, history: History) -> bool:
    same_day = row.content.date is not None and row.content.date == other.content.date
    return same_day and _sites_agree(row, other) and not history.is_in(row.origin) and not _other_sure_id(row, other)


def _other_sure_id(row: Version, other: Version) -> bool:
    return _id_is_sure(row) and _id_is_sure(other) and row.external_id != other.external_id

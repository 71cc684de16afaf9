"""One file's rows, from its source to the store for its kind, with each accounted for."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from ratings.pipeline import bulk
from ratings.pipeline.storing.directory import Directory, Listing
from ratings.pipeline.storing.menus import MenuStore
from ratings.pipeline.storing.origins import Origin, Outcome
from ratings.pipeline.storing.photos import PhotoStore
from ratings.pipeline.storing.report import FIRST_ROWS, FIRST_SKIPS, FileReport, SkippedRow
from ratings.pipeline.storing.restaurants import save_directory
from ratings.pipeline.storing.reviews import ReviewStore
from ratings.sources.errors import FileError, MissingOptionError, RowError
from ratings.sources.formats.format import Fields
from ratings.sources.records import LeftOut, Place, Record, Skipped
from ratings.sources.source import Source

RESTAURANTS_A_TURN = 150
REPORT_EVERY = 1_000  # rows
GIVE_UP_AFTER = 1_000  # rows, if they all want an option

OnSkip = Callable[[SkippedRow], None]


class Store(Protocol):
    batch_size: int

    def stored_rows(self, first: int, last: int) -> set[int]: ...

    def store(self, batch: Sequence[tuple[int, int, Any]], *, dry_run: bool) -> list[Outcome]: ...


class FileRun:
    def __init__(self, source: Source, origin: Origin, directory: Directory, dry_run: bool, on_skip: OnSkip) -> None:
        self.source = source
        self.origin = origin
        self.directory = directory
        self.dry_run = dry_run
        self.on_skip = on_skip
        self.report = FileReport(source)
        self.restaurants: dict[Place, Listing | LeftOut | RowError] = {}
        self.unstored: dict[Listing, int] = {}  # in a dry run, a number for each new restaurant
        # Skipped rows wait here from the first that wants an option, until some row shows that not all do.
        self.held: list[tuple[int, str, Fields]] = []
        self.batch: list[tuple[int, Listing, Record]] = []
        stores: dict[str, Store] = {
            "menus": MenuStore(origin),
            "reviews": ReviewStore(origin),
            "photos": PhotoStore(origin, source.table.file),
        }
        self.store = stores.get(source.kind)

    def run(self) -> Iterable[int]:
        """Yields the number of rows done, now and then."""
        try:
            for position, (number, entry, cells) in enumerate(self.source.entries(), 1):
                try:
                    self._take(position, number, entry)
                except RowError as error:
                    if self.held or (isinstance(error, MissingOptionError) and not self.report.first_rows):
                        self.held.append((number, str(error), cells))
                    else:
                        self._skip(number, str(error), cells)
                if self.held and (self.report.first_rows or len(self.held) == GIVE_UP_AFTER):
                    self._settle_held()
                if position % REPORT_EVERY == 0:
                    yield position
            self._settle_held()
        except FileError:
            self._flush()
            raise
        self._flush()

    def _settle_held(self) -> None:
        if self.held and not self.report.first_rows:
            raise FileError(self.held[0][1])
        for row in self.held:
            self._skip(*row)
        self.held.clear()

    def _take(self, position: int, number: int, entry: Record | Skipped | LeftOut) -> None:
        if isinstance(entry, Skipped | LeftOut):
            return self._pass(entry)
        unsaved = len(self.directory.unsaved)
        listing = self._restaurant(entry if isinstance(entry, Place) else entry.place)
        if isinstance(listing, RowError):
            raise listing.with_traceback(None)
        if isinstance(listing, LeftOut):
            self._pass(listing)
        else:
            if isinstance(entry, Place):
                changed = len(self.directory.unsaved) > unsaved and listing.place != listing.saved
                is_new = changed and len(listing.descriptions) == 1
                self.report.counts["added" if is_new else "updated" if changed else "known"] += 1
            else:
                self.batch.append((position, listing, entry))
            if len(self.report.first_rows) < FIRST_ROWS:
                self.report.first_rows.append((number, entry, listing.place))
        if self.store and len(self.batch) >= self.store.batch_size:
            self._flush()
        elif len(self.directory.unsaved) >= RESTAURANTS_A_TURN:
            self._save_restaurants()
        return None

    def _restaurant(self, place: Place) -> Listing | LeftOut | RowError:
        found = self.restaurants.get(place)
        if found is None:
            try:
                found = self.directory.find(place, self.origin, self.source)
            except RowError as error:
                found = error
            self.restaurants[place] = found
        return found

    def _pass(self, entry: Skipped | LeftOut) -> None:
        if isinstance(entry, Skipped):
            raise RowError(entry.cause)
        self.report.counts["left out"] += 1
        self.report.left_out[entry.reason] += 1

    def _skip(self, number: int, cause: str, cells: Fields) -> None:
        row = SkippedRow(self.source.name, number, cause, {k: v for k, v in cells.items() if k != "author"})
        self.report.counts["skipped"] += 1
        if cause in self.report.causes:
            self.report.causes[cause] += 1
        elif len(self.report.first_skips) < FIRST_SKIPS:
            self.report.first_skips.append(row)
            self.report.causes[cause] = 1
        self.on_skip(row)

    def _save_restaurants(self) -> None:
        if self.dry_run:
            self.directory.unsaved.clear()
        elif self.directory.unsaved:
            with bulk.turn():
                save_directory(self.directory)

    def _flush(self) -> None:
        self._save_restaurants()
        batch, self.batch = self.batch, []
        if not (batch and self.store):
            return
        # A run that was killed, or has finished before, has stored some of these already.
        stored = self.store.stored_rows(batch[0][0], batch[-1][0])
        rows = [(row, self._number(listing), record) for row, listing, record in batch if row not in stored]
        self.report.counts["known"] += len(batch) - len(rows)
        if rows:
            self.report.counts.update(self.store.store(rows, dry_run=self.dry_run))

    def _number(self, listing: Listing) -> int:
        return listing.pk or self.unstored.setdefault(listing, -1 - len(self.unstored))

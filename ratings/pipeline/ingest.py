"""Storing what files hold. Reading and rating follow from the queue: see `work.finish`."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from ratings.models import Import, ImportedFile, Reading, RestaurantVersion, ReviewVersion
from ratings.pipeline import bulk, work
from ratings.pipeline.storing.directory import Directory, Listing
from ratings.pipeline.storing.menus import MenuStore
from ratings.pipeline.storing.origins import Origin, Outcome
from ratings.pipeline.storing.photos import PhotoStore, find_picture
from ratings.pipeline.storing.report import FIRST_ROWS, FIRST_SKIPS, FileReport, Report, SkippedRow
from ratings.pipeline.storing.restaurants import load_directory, save_directory
from ratings.pipeline.storing.reviews import ReviewStore
from ratings.pipeline.storing.turns import only_importer
from ratings.sources.errors import FileError, RowError
from ratings.sources.files import File
from ratings.sources.formats.format import Fields
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, PhotoRecord, Place, Record, Skipped
from ratings.sources.source import Source, find_sources

RESTAURANTS_A_TURN = 150
REPORT_EVERY = 1_000  # rows

OnProgress = Callable[[int, int], None]  # rows done, and about how many there are
OnSkip = Callable[[SkippedRow], None]


def ingest(
    paths: Sequence[Path | File],
    options: Options | None = None,
    *,
    dry_run: bool = False,
    on_progress: OnProgress = lambda done, total: None,
    on_skip: OnSkip = lambda row: None,
) -> Report:
    """Store the files' restaurants, menus, reviews and photos or, in a dry run, only say what would be stored.

    Bad rows and files are reported, never raised. It is safe to run again, also after being killed.
    """
    run = _Run(options or Options(), Report(dry_run), on_progress, on_skip)
    run.find(paths)
    if dry_run:
        run.read(run.imagined_origins())
    elif run.sources:
        with only_importer():
            imported, origins = run.begin(
                ", ".join(path.name if isinstance(path, File) else str(path) for path in paths)
            )
            run.read(origins)
            run.end(imported, origins)
        work.wake()
    return run.report


def count_not_english(import_id: int) -> int:
    """Of the import's reviews that have been read."""
    supplied = ReviewVersion.objects.filter(file__imported=import_id, review=OuterRef("pk"))
    return Reading.objects.exclude(language__in=("en", "")).filter(Exists(supplied)).count()


class _Run:
    def __init__(self, options: Options, report: Report, on_progress: OnProgress, on_skip: OnSkip) -> None:
        self.options = options
        self.report = report
        self.on_progress = on_progress
        self.on_skip = on_skip
        self.sources: dict[str, Source] = {}  # by a digest of the content
        self.lines: dict[Source, int] = {}

    def find(self, paths: Iterable[Path | File]) -> None:
        found = find_sources(paths, self.options)
        self.report.refused, self.report.passed_over = found.refused, found.passed_over
        copies: Counter[str] = Counter()
        for source in found.sources:
            try:
                if not ({"restaurant", "restaurant_id"} & source.columns.keys() or self.options.restaurant):
                    city = "" if self.options.city or "city" in source.columns else " --city CITY"
                    hint = source.columns.get("author", "COLUMN") if source.format.marks == () else ""
                    other = f", or --column restaurant={hint}" if hint.lower() in ("name", "column") else ""
                    raise FileError(f"does not say which restaurant it is of: add --restaurant NAME{city}{other}")
                content, self.lines[source] = source.table.file.measure()
            except FileError as error:
                self.report.refused.append((source.name, str(error)))
                continue
            copies[content] += 1  # a workbook's sheets, or one file in two folders
            self.sources[_digest([content, copies[content]])] = source

    def imagined_origins(self) -> list[Origin]:
        first = (ImportedFile.objects.aggregate(last=Max("pk"))["last"] or 0) + 1
        known = dict(ImportedFile.objects.filter(imported__digest=self.digest).values_list("digest", "pk"))
        return [
            Origin(known.get(digest, pk), source.format.issuer, source.table.file.basename)
            for pk, (digest, source) in enumerate(self.sources.items(), first)
        ]

    @property
    def digest(self) -> str:
        return _digest([sorted(self.sources), asdict(self.options)])

    def begin(self, label: str) -> tuple[Import, list[Origin]]:
        label = label.encode(errors="replace").decode()[:500]
        with bulk.turn():
            imported, _ = Import.objects.get_or_create(digest=self.digest, defaults={"label": label})
        origins = []
        for digest, source in self.sources.items():
            about = {"name": source.table.file.basename, "kind": source.kind, "format": source.format.name}
            file, _ = imported.files.get_or_create(digest=digest, defaults={**about, "issuer": source.format.issuer})
            origins.append(Origin(file.pk, file.issuer, file.name))
        return imported, origins

    def read(self, origins: list[Origin]) -> None:
        directory = load_directory(self.options)
        known = set(directory.listings())
        files = list(zip(self.sources.values(), origins, strict=True))
        done, total, surveyed = 0, sum(self.lines.values()), False
        for source, origin in files:
            if self.options.restaurant and source.kind != "restaurants" and not surveyed:
                _survey_ids(directory, files)
                surveyed = True
            reader = _FileRun(source, origin, directory, self.report.dry_run, self.on_skip)
            self.report.files.append(reader.report)
            try:
                for rows in reader.run():
                    self.on_progress(done + min(rows, self.lines[source]), total)
            except FileError as error:
                rows = reader.report.counts.total()
                self.report.refused.append(
                    (source.name, f"{error} (stopped after {rows:,} rows)" if rows else str(error))
                )
            done += self.lines[source]
            self.on_progress(done, total)
        self.report.new_restaurants = [listing.place for listing in directory.listings() if listing not in known]
        self.report.joins = [(place, listing.place) for listing, place in directory.joins.items()]

    def end(self, imported: Import, origins: list[Origin]) -> None:
        if not RestaurantVersion.objects.filter(file__imported=imported).exists():
            imported.delete()
            return
        for origin, file in zip(origins, self.report.files, strict=True):
            left_out, skipped = file.counts["left out"], file.counts["skipped"]
            stored = file.counts.total() - left_out - skipped
            ImportedFile.objects.filter(pk=origin.id).update(stored=stored, left_out=left_out, skipped=skipped)
        Import.objects.filter(pk=imported.pk, finished=None).update(finished=timezone.now())
        self.report.import_id = imported.pk


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _survey_ids(directory: Directory, files: list[tuple[Source, Origin]]) -> None:
    """--restaurant may name one unknown id but never several, so they are counted before any is named."""
    for source, origin in files:
        if source.kind != "restaurants" and "restaurant_id" in source.columns:
            entries = (entry for _, entry, _ in source.entries(only={"restaurant_id", "restaurant"}))
            try:
                places = {entry.place for entry in entries if not isinstance(entry, Place | Skipped | LeftOut)}
            except FileError:
                continue  # it is reported when the file is read in earnest
            directory.note_nameless(places, origin, source)


class Store(Protocol):
    batch_size: int

    def stored_rows(self, first: int, last: int) -> set[int]: ...

    def store(self, batch: Sequence[tuple[int, int, Any]]) -> list[Outcome]: ...


class _FileRun:
    def __init__(self, source: Source, origin: Origin, directory: Directory, dry_run: bool, on_skip: OnSkip) -> None:
        self.source = source
        self.origin = origin
        self.directory = directory
        self.dry_run = dry_run
        self.on_skip = on_skip
        self.report = FileReport(source)
        self.restaurants: dict[Place, Listing | LeftOut | Skipped] = {}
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
                    self._skip(number, str(error), cells)
                if position % REPORT_EVERY == 0:
                    yield position
        except FileError:
            self._flush()
            raise
        self._flush()

    def _take(self, position: int, number: int, entry: Record | Skipped | LeftOut) -> None:
        if isinstance(entry, Skipped | LeftOut):
            return self._pass(entry)
        unsaved = len(self.directory.unsaved)
        listing = self._restaurant(entry if isinstance(entry, Place) else entry.place)
        if not isinstance(listing, Listing):
            self._pass(listing)
        else:
            if isinstance(entry, Place):
                changed = len(self.directory.unsaved) > unsaved and listing.place != listing.saved
                is_new = changed and len(listing.descriptions) == 1
                self.report.counts["added" if is_new else "updated" if changed else "known"] += 1
            elif self.dry_run:
                if isinstance(entry, PhotoRecord):
                    find_picture(self.source.table.file, entry)
                self.report.counts["read"] += 1
            else:
                self.batch.append((position, listing, entry))
            if len(self.report.first_rows) < FIRST_ROWS:
                self.report.first_rows.append((number, entry, listing.place))
        if self.store and len(self.batch) >= self.store.batch_size:
            self._flush()
        elif len(self.directory.unsaved) >= RESTAURANTS_A_TURN:
            self._save_restaurants()
        return None

    def _restaurant(self, place: Place) -> Listing | LeftOut | Skipped:
        found = self.restaurants.get(place)
        if found is None:
            try:
                found = self.directory.find(place, self.origin, self.source)
            except RowError as error:
                found = Skipped(str(error))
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
        if len(self.report.first_skips) < FIRST_SKIPS:
            self.report.first_skips.append(row)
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
        rows = [(position, listing.pk or 0, record) for position, listing, record in batch if position not in stored]
        self.report.counts["known"] += len(batch) - len(rows)
        if rows:
            self.report.counts.update(self.store.store(rows))

"""Storing what files hold. Reading and rating follow from the queue: see `work.finish`."""

import gc
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from django.db.models import Exists, Max, OuterRef
from django.utils import timezone

from ratings.models import Import, ImportedFile, Reading, RestaurantVersion, ReviewVersion
from ratings.pipeline import bulk, outages, work
from ratings.pipeline.storing.directory import Directory
from ratings.pipeline.storing.file_run import FileRun, OnSkip
from ratings.pipeline.storing.origins import Origin
from ratings.pipeline.storing.report import Report, SkippedRow
from ratings.pipeline.storing.restaurants import load_directory
from ratings.pipeline.storing.turns import only_importer
from ratings.sources.errors import FileError
from ratings.sources.files import File
from ratings.sources.options import Options
from ratings.sources.records import LeftOut, Place, Skipped
from ratings.sources.source import Source, find_sources

OnProgress = Callable[[int, int], None]  # rows done, and about how many there are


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
    If PostgreSQL restarts it does so by itself, and reports the rows that it had stored as known.
    """
    last_skipped: dict[str, int] = {}  # by file

    def run_from_the_top() -> Report:
        told = dict(last_skipped)

        def skip_once(row: SkippedRow) -> None:
            if row.row > told.get(row.file, -1):
                last_skipped[row.file] = row.row
                on_skip(row)

        return _Run(options or Options(), Report(dry_run), on_progress, skip_once).run(paths)

    return outages.carry_on(run_from_the_top)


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

    def run(self, paths: Sequence[Path | File]) -> Report:
        self.find(paths)
        if self.report.dry_run:
            self.read(self.imagined_origins())
        elif self.sources:
            with only_importer(), _old_objects_frozen():
                imported, origins = self.begin(
                    ", ".join(path.name if isinstance(path, File) else str(path) for path in paths)
                )
                self.read(origins)
                self.end(imported, origins)
            work.wake()
        return self.report

    def find(self, paths: Iterable[Path | File]) -> None:
        found = find_sources(paths, self.options)
        self.report.refused, self.report.passed_over = found.refused, found.passed_over
        copies: Counter[str] = Counter()
        for source in found.sources:
            try:
                source.check()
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
            reader = FileRun(source, origin, directory, self.report.dry_run, self.on_skip)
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
        self.report.joins = [
            (place, listing.place) for listing, place in directory.joins.items() if listing in known or place.address
        ]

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


@contextmanager
def _old_objects_frozen() -> Iterator[None]:
    """Else the garbage collector walks all of Django again every few batches, which takes a tenth of the time."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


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

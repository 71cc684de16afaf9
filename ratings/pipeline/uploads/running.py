"""The upload stage. Importing and undoing can both be run again, so a killed worker's work is simply claimed anew."""

import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.db import transaction

from ratings.models import Upload
from ratings.pipeline import queue, snapshots
from ratings.pipeline.ingest import ingest
from ratings.pipeline.storing.skipped import SkippedFile
from ratings.pipeline.undo import undo
from ratings.pipeline.uploads import blocks
from ratings.pipeline.uploads.summary import summarise
from ratings.sources.options import Options

REPORT_EVERY_SECONDS = 0.5


class Superseded(Exception):
    """The upload has been discarded, given another order, or claimed by another worker."""


def run_next() -> bool:
    claim = queue.claim(Upload.objects.filter(state__in=Upload.FOR_A_WORKER))
    if not claim:
        return False
    with claim.attempt(), suppress(Superseded):
        if upload := claim.rows.first():
            run = _Run(claim, upload)
            if upload.state == Upload.State.UNDOING:
                run.take_back()
            else:
                run.read_files()
    return True


class _Run:
    def __init__(self, claim: queue.Claim[Upload], upload: Upload) -> None:
        self.claim, self.upload = claim, upload
        self.reported = 0.0
        self.undone = 0

    def read_files(self) -> None:
        dry_run = self.upload.state == Upload.State.CHECKING
        options = Options(**self.upload.options)
        with TemporaryDirectory(prefix="eatery-upload-") as folder:
            files = blocks.written_out(self.upload, Path(folder))
            with SkippedFile(Path(folder) / "skipped") as skipped:
                report = ingest(files, options, dry_run=dry_run, on_progress=self.progress, on_skip=skipped.add)
            self.keep_skipped_rows(skipped.path)
            summary = summarise(report, files, options)
        if dry_run:
            self.finish(Upload.State.CHECKED, report=summary)
            return
        with transaction.atomic():
            self.finish(Upload.State.IMPORTED, report=summary, imported=report.import_id)
            # The files may name their reviews' authors, which Eatery never keeps.
            self.upload.blocks.exclude(file=blocks.SKIPPED_ROWS).only("pk").delete()
        snapshots.hurry()

    def keep_skipped_rows(self, path: Path) -> None:
        if not self.claim.rows.exists():
            raise Superseded
        self.upload.blocks.filter(file=blocks.SKIPPED_ROWS).delete()
        if path.exists():
            with path.open("rb") as stream:
                blocks.store(self.upload, blocks.SKIPPED_ROWS, "skipped.csv", stream)

    def take_back(self) -> None:
        removed = {}
        if imported := self.upload.imported:
            total = sum(file.stored for file in imported.files.all())

            def count(rows: int) -> None:
                self.undone += rows
                self.progress(self.undone, total)

            removed = {str(what): rows for what, rows in undo(imported, count).items() if rows}
        self.upload.blocks.all().delete()
        self.finish(Upload.State.UNDONE, report={"removed": removed})
        snapshots.hurry()

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self.reported > REPORT_EVERY_SECONDS:
            self.reported = time.monotonic()
            if not self.claim.rows.update(done=done, total=total):
                raise Superseded

    def finish(self, state: Upload.State, **results: Any) -> None:
        if not self.claim.rows.update(state=state, attempts=0, error="", **queue.UNLEASED, **results):
            raise Superseded

"""What an admin can ask of an upload. Each step only changes its state, which a worker then acts on."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files import File
from django.db import transaction

from ratings.models import Import, Upload
from ratings.pipeline import queue, work
from ratings.pipeline.uploads import blocks
from ratings.sources.options import Options

State = Upload.State


def receive(files: "Sequence[File[bytes]]") -> Upload:
    upload = Upload.objects.create(label=", ".join(file.name or "" for file in files)[:500])
    for number, file in enumerate(files):
        blocks.store(upload, number, file.name or "", file)
    _order(upload, [State.RECEIVING], State.CHECKING)
    return upload


def check_again(upload: Upload, options: Options) -> None:
    _order(upload, [State.CHECKING, State.CHECKED], State.CHECKING, options=asdict(options))


def confirm(upload: Upload) -> None:
    _order(upload, [State.CHECKED], State.IMPORTING)


def retry(upload: Upload) -> None:
    Upload.objects.set_aside().filter(pk=upload.pk).update(attempts=0)
    work.wake()


def discard(upload: Upload) -> None:
    """An import that has failed for good may be discarded too. What it had stored can then be undone."""
    its_row = Upload.objects.filter(pk=upload.pk)
    if not (its_row.filter(state__in=[State.RECEIVING, State.CHECKING, State.CHECKED]) | its_row.set_aside()).delete()[
        0
    ]:
        raise ValidationError("It has been confirmed, so it can only be undone.")


@transaction.atomic
def undo(imported: Import) -> Upload:
    upload = imported.uploads.order_by("pk").last()
    upload = upload or Upload.objects.create(label=imported.label, imported=imported, state=State.IMPORTED)
    if upload.state != State.UNDOING:
        _order(upload, [State.IMPORTED], State.UNDOING)
    return upload


def _order(upload: Upload, allowed: list[State], state: State, **changes: Any) -> None:
    """Clearing the lease voids what a worker may be doing under the last order."""
    fresh = {"state": state, "done": 0, "total": 0, "attempts": 0, "error": "", **queue.UNLEASED}
    if not Upload.objects.filter(pk=upload.pk, state__in=allowed).update(**fresh, **changes):
        raise ValidationError("Someone has just moved this upload on. This is how it stands now.")
    work.wake()

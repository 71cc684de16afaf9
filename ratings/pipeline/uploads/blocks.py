"""An upload's files, in the database a block at a time, so that neither memory nor a lock is held for a whole one."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO

from ratings.models import Upload, UploadBlock
from ratings.pipeline import bulk
from ratings.sources.files import File

BLOCK = 2**20
SKIPPED_ROWS = None


def store(upload: Upload, file: int | None, name: str, stream: IO[bytes]) -> None:
    while content := stream.read(BLOCK):
        with bulk.turn():
            upload.blocks.create(file=file, name=name[-255:], content=content)


def contents(upload: Upload, file: int | None) -> Iterator[bytes]:
    for pk in list(upload.blocks.filter(file=file).order_by("pk").values_list("pk", flat=True)):
        yield from map(bytes, UploadBlock.objects.filter(pk=pk).values_list("content", flat=True))


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def written_out(upload: Upload, folder: Path) -> list[File]:
    """On disk they are only numbered, since a name from a browser is no safe path."""
    files = []
    for number, name in (
        upload.blocks.exclude(file=SKIPPED_ROWS).order_by("file").values_list("file", "name").distinct()
    ):
        with (path := folder / str(number)).open("wb") as stream:
            stream.writelines(contents(upload, number))
        files.append(File(name, partial(_open, path)))
    return files

"""Paths to files: through folders, gzip and zip, with nothing unpacked to disk."""

import gzip
import hashlib
import io
import lzma
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ratings.sources import limits
from ratings.sources.encodings import UNICODE, describe_guess, guess_encoding
from ratings.sources.errors import FileError

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

# In a folder or an archive, only these are looked at. A file named on the command line may be called anything.
DATA_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".ndjson"}
DATA_SUFFIXES |= {".jsonld", ".gz", ".zip"}
BLOCK = 2**16
ARCHIVE_DEPTH = 3
READ_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)


@dataclass(frozen=True)
class File:
    name: str  # as messages show it
    opener: Opener
    # Finds another file by its path from this one's folder, such as a Yelp photo.
    beside: Callable[[str], "File | None"] = lambda path: None
    named: bool = True  # by a person, rather than found in a folder or an archive

    @property
    def folder(self) -> str:
        return str(PurePosixPath(self.name).parent)

    @property
    def basename(self) -> str:
        return PurePosixPath(self.name).name

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with self.opener() as stream:
                yield stream
        except READ_ERRORS as error:
            raise FileError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from error

    @contextmanager
    def open_text(self, encoding: str) -> Iterator[IO[str]]:
        """A byte that does not decode becomes a lone surrogate, so that it costs its row and not the file."""
        with self.open() as stream:
            try:
                yield io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")
            except UnicodeError as error:
                raise FileError(f"is not {encoding} text: name its encoding with --encoding") from error

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def blocks(self) -> Iterator[bytes]:
        with self.open() as stream:
            while block := stream.read(BLOCK):
                yield block + stream.readline(BLOCK)

    def encoding(self) -> str:
        return guess_encoding(self._telling_block())

    def caveat(self, guessed: str) -> str:
        """What to tell a person of the encoding that was guessed. Nothing, where it is sure."""
        return "" if guessed in UNICODE else describe_guess(guessed, self._telling_block())

    def _telling_block(self) -> bytes:
        """Plain ASCII says nothing of an encoding, so this is the first part of the file that holds more."""
        return next((block for block in self.blocks() if not block.isascii()), None) or self.head(BLOCK)

    def measure(self) -> tuple[str, int]:
        """A digest of the content, and the number of its lines."""
        digest, lines = hashlib.sha256(), 0
        for block in self.blocks():
            digest.update(block)
            lines += block.count(b"\n")
        return digest.hexdigest(), lines


def find_files(path: Path) -> Iterator[File]:
    """The file at a path, or the data files under it. They may still be packed."""
    if not path.is_dir():
        yield _on_disk(path, named=True)
        return
    for found in sorted(path.rglob("*")):
        if _may_hold_data(found.relative_to(path).as_posix()) and found.is_file():
            yield _on_disk(found, named=False)


def unpack(file: File, depth: int = 0) -> Iterator[File]:
    """The file itself, or what it holds if it is a gzip or zip file. A workbook counts as one file."""
    magic = file.head(4)
    if not magic.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        yield file
    elif depth == ARCHIVE_DEPTH:
        raise FileError(f"is packed more than {ARCHIVE_DEPTH} times over: unpack it first")
    elif magic.startswith(b"\x1f\x8b"):
        yield from unpack(replace(file, opener=partial(_open_gzip, file)), depth + 1)
    else:
        yield from _unzip(file, depth)


def _on_disk(path: Path, *, named: bool) -> File:
    def beside(relative: str) -> File | None:
        other = path.parent / relative
        return _on_disk(other, named=False) if other.is_file() else None

    name = path.as_posix().encode(errors="surrogateescape").decode(errors="replace")
    return File(name, lambda: path.open("rb"), beside, named)


def _may_hold_data(relative: str) -> bool:
    path = PurePosixPath(relative)
    # macOS and Excel leave files of their own beside the real ones.
    hidden = any(part.startswith((".", "__MACOSX", "~$")) for part in path.parts)
    return path.suffix.lower() in DATA_SUFFIXES and not hidden


def _check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > limits.UNPACKED_SIZE:
        raise FileError(f"unpacks to more than {limits.UNPACKED_SIZE // 2**30} GB")
    if unpacked > max(limits.UNPACKED_ALLOWANCE, packed * limits.UNPACKED_RATIO):
        raise FileError(f"unpacks to more than {limits.UNPACKED_RATIO} times its size: if that is right, unpack it")


class _BoundedGzip(io.RawIOBase):
    """A gzip file does not state its size reliably, so it is checked as it unpacks."""

    def __init__(self, packed: IO[bytes]) -> None:
        self.packed = packed
        self.unpacked = gzip.GzipFile(fileobj=packed)

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.unpacked.tell()

    def readinto(self, buffer: Any) -> int:
        size = self.unpacked.readinto(buffer)
        _check_unpacked(self.unpacked.tell(), self.packed.tell())
        return size


@contextmanager
def _open_gzip(file: File) -> Iterator[IO[bytes]]:
    with file.opener() as packed:
        yield io.BufferedReader(_BoundedGzip(packed), BLOCK)


@contextmanager
def _trusting_the_index() -> Iterator[None]:
    """zipfile decodes the names and seeks to the offsets that an archive states, without checking them."""
    try:
        yield
    except ValueError as error:
        raise zipfile.BadZipFile("its list of contents is damaged") from error


class _Archive:
    """Open for as long as any of its files is in use: a Takeout has thousands, and its index is slow to read."""

    def __init__(self, file: File) -> None:
        self.name = file.name
        with ExitStack() as stack:
            stream = stack.enter_context(file.open())
            with _trusting_the_index():
                self.zip = stack.enter_context(zipfile.ZipFile(stream))
            self.packed_size = stream.seek(0, io.SEEK_END)
            weakref.finalize(self, stack.pop_all().close)
        self.members = {member.filename: member for member in self.zip.infolist() if not member.is_dir()}

    def file(self, name: str) -> File:
        def beside(relative: str) -> File | None:
            other = str(PurePosixPath(name).parent / relative)
            return self.file(other) if other in self.members else None

        return File(f"{self.name}/{name}", partial(self.open, name), beside, named=False)

    def open(self, name: str) -> IO[bytes]:
        with _trusting_the_index():
            return self.zip.open(name)


def _unzip(file: File, depth: int) -> Iterator[File]:
    archive = _Archive(file)
    # zipfile never yields more of a member than its stated size, so the stated sizes can be trusted.
    unpacked = sum(member.file_size for member in archive.members.values())
    _check_unpacked(unpacked, archive.packed_size)
    if any(member.flag_bits & 1 for member in archive.members.values()):
        raise FileError("is protected by a password: unpack it first")
    if "xl/workbook.xml" in archive.members:
        if unpacked > limits.WORKBOOK_SIZE:
            raise FileError(f"unpacks to more than {limits.WORKBOOK_SIZE // 2**30} GB: save it as CSV")
        yield file
        return
    if "content.xml" in archive.members:
        raise FileError("is an OpenDocument file: save it as xlsx or CSV")
    names = sorted(filter(_may_hold_data, archive.members))
    if not names and file.named:
        raise FileError("holds no CSV, TSV, xlsx or JSON file")
    for name in names:
        yield from unpack(archive.file(name), depth + 1)

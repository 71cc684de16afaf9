"""What every kind of file is turned into: numbered rows of named cells."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import IO, Any

from ratings.sources import limits
from ratings.sources.errors import FileError
from ratings.sources.files import File
from ratings.sources.records import LeftOut, Skipped

Row = dict[str, Any]
Rows = Iterator[tuple[int, Row | Skipped | LeftOut]]


@dataclass(frozen=True)
class Table:
    file: File
    container: str  # for people: "CSV, utf-8, separated by ;"
    rows: Callable[[], Rows]  # each call reads from the start
    header: tuple[str, ...] = ()  # JSON has none
    sheet: str = ""
    caveat: str = ""  # for people, where its encoding is a guess

    @property
    def name(self) -> str:
        return f"{self.file.name}, sheet {self.sheet}" if self.sheet else self.file.name


@lru_cache(maxsize=4096)
def fold_heading(heading: str) -> str:
    """ "Review Text", "review_text" and "reviewText" are one heading, and "Rating (1-5)" is "Rating"."""
    bare = re.sub(r"\s*[(\[][^()\[\]]*[)\]]\s*$", "", heading[:200])
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bare).casefold()))


def bounded_lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(limits.ROW_LENGTH + 1):
        if len(line) > limits.ROW_LENGTH:
            raise FileError(f"has a line of more than {limits.ROW_LENGTH:,} characters")
        yield line

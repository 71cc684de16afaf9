"""Writing people's text to a terminal, a pipe or a file."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """On one line. A file's text must not be able to move the cursor or recolour the terminal."""
    return CONTROLS.sub(" ", str(text))


@contextmanager
def until_output_closes() -> Iterator[None]:
    """Stop quietly once whoever reads our output, such as `head`, has had enough."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        # Or Python would try to flush it again at exit, and report that.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def data_output(given: IO[str] | None) -> IO[str]:
    """Standard output, or the stream given in its place, as UTF-8 whatever the locale and the system."""
    stream = given or sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", newline="")
    return stream

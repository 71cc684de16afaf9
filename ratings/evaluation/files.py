"""Files of labels, with one JSON object a line."""

import gzip
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

Labelled = TypeVar("Labelled")


class LabelError(ValueError):
    """A file of labels cannot be used; the message says where and why."""


def read_labelled(path: Path, what: str, parse: Callable[[dict[str, Any]], Labelled]) -> list[Labelled]:
    """`what` names one line's content, for messages. `parse` may fail with any of the errors that bad JSON causes."""
    try:
        lines = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).splitlines()
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise LabelError(f"{path} cannot be unpacked ({error})") from error
    labelled = []
    for number, line in enumerate(lines, 1):
        try:
            labelled += [parse(json.loads(line))] if line.strip() else []
        except KeyError as error:
            raise LabelError(f"{path}, line {number}: {error} is missing") from error
        except (TypeError, ValueError, AttributeError, RecursionError) as error:
            raise LabelError(f"{path}, line {number}: not a {what} ({error})") from error
    if not labelled:
        raise LabelError(f"{path} has no {what}s")
    return labelled

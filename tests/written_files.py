"""Writing small files for a test, and reading them back."""

import csv
import io
import json

from ratings.sources.options import Options
from ratings.sources.source import find_sources


def as_csv(rows, separator=","):
    stream = io.StringIO()
    writer = csv.DictWriter(stream, list(dict.fromkeys(key for row in rows for key in row)), delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue()


def write(path, content):
    """Bytes and text go in as they are; anything else as the suffix says."""
    if not isinstance(content, str | bytes):
        lines = "".join(json.dumps(row) + "\n" for row in content)
        content = (
            as_csv(content) if path.suffix == ".csv" else lines if path.suffix == ".jsonl" else json.dumps(content)
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def source_of(path, **options):
    found = find_sources([path], Options(**options))
    assert not found.refused
    (source,) = found.sources
    return source


def entries_of(path, **options):
    return [entry for _, entry, _ in source_of(path, **options).entries()]


def refusal_of(path, **options):
    found = find_sources([path], Options(**options))
    assert not found.sources
    return found.refused[0][1]

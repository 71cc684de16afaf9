"""Model-labelled passages of real reviews. The reviews are not ours to ship, so only ids and offsets are here."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from ratings.training.corpus import Row, read_rows

OWN_LABELS = Path(__file__).with_name("own_labels.jsonl.gz")


def load_own_labels(reviews: Iterable[Row], path: Path = OWN_LABELS) -> Iterator[Row]:
    """The passages that these reviews hold, letter for letter as they were labelled."""
    texts = {review["id"]: review["text"] for review in reviews}
    for row in read_rows(path):
        text = texts.get(row["review_id"], "")[slice(*row["passage"])]
        if zlib.crc32(text.encode()) == row["crc32"]:
            yield {**row, "text": text}

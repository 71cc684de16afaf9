"""The trained parts of the paper's reader, and their files: counts and arrays, and no sentences."""

import hashlib
import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from ratings.reading.paper.annotation import Names
from ratings.reading.paper.implicit import M2
from ratings.reading.paper.maxent import Maxent
from ratings.reading.paper.spelling import Dictionary

SHIPPED = Path(__file__).with_name("trained")
FILES = DICTIONARY, EXPLICIT, COUNTS, SENTIMENT = ("dictionary.csv", "explicit.npz", "counts.json", "sentiment.npz")


@dataclass(frozen=True, slots=True)
class Model:
    dictionary: Dictionary
    names: Names
    m1: Maxent
    m2: M2
    judging: Collection[str]
    """The words that often carry a verdict, whether or not they imply an aspect."""
    sentiment: Maxent

    @classmethod
    def load(cls, folder: Path) -> Self:
        counts = json.loads((folder / COUNTS).read_bytes())
        return cls(
            Dictionary.load(folder / DICTIONARY),
            Names(counts["names"], frozenset(counts["always"])),
            Maxent.load(folder / EXPLICIT),
            M2(**counts["m2"]),
            frozenset(counts["judging"]),
            Maxent.load(folder / SENTIMENT),
        )

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.dictionary.save(folder / DICTIONARY)
        self.m1.save(folder / EXPLICIT)
        self.sentiment.save(folder / SENTIMENT)
        counts = {
            "names": self.names.usual,
            "always": sorted(self.names.always),
            "m2": asdict(self.m2),
            "judging": sorted(self.judging),
        }
        (folder / COUNTS).write_text(json.dumps(counts, sort_keys=True, separators=(",", ":")) + "\n", "ascii")


def digest(folder: Path) -> str:
    return hashlib.sha256(b"".join((folder / name).read_bytes() for name in FILES)).hexdigest()[:12]

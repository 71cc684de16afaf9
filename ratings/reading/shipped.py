"""The files of a trained reader. Light enough to import anywhere."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

SHIPPED_MODEL = Path(__file__).with_name("model")
TOKENIZER_FILE = "tokenizer.json"
TAGGER_FILE = "tagger.onnx"
PAIR_HEAD_FILE = "pair_head.onnx"
MANIFEST_FILE = "manifest.json"

# Raise this with any change to the code that may read a text differently: stored reviews are then read again.
DECODING = 1


@dataclass(frozen=True, slots=True)
class Manifest:
    digest: str
    """Of the weights, the vocabulary and the calibration."""
    aspects: list[str]
    choosing: list[float]
    confidence: list[float]
    """The weights of two logistic regressions on a candidate's evidence: whether to keep it, and how sure to be."""

    @property
    def version(self) -> str:
        return f"minilm-{self.digest}.{DECODING}"

    @classmethod
    def load(cls, folder: Path) -> "Manifest":
        return cls(**json.loads((folder / MANIFEST_FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / MANIFEST_FILE).write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")


@cache
def shipped_version() -> str:
    """The version of `load_reader()`, without loading it."""
    return Manifest.load(SHIPPED_MODEL).version

"""A text in the teacher's vocabulary, lined up with the reader's tokens."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer, normalizers

from ratings.reading.chances import Integers
from ratings.reading.tokens import Tokens
from ratings.training.noise import DELETED


class Pieces(NamedTuple):
    """All count the opening and the closing token."""

    ids: Integers
    shapes: Integers
    firsts: Integers
    lasts: Integers
    """For each of the reader's tokens, the first and the last piece that it touches."""


class TeacherVocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        self._tokenizer.normalizer = normalizers.Replace(DELETED, "")
        self._tokenizer.encode_special_tokens = True  # so a review's own "</s>" is only text

    def cut(self, text: str, tokens: Tokens) -> Pieces:
        encoding = self._tokenizer.encode(text)
        starts, ends = np.array(encoding.offsets[1:-1], np.int64).reshape(-1, 2).T
        closing = len(encoding) - 1
        firsts = np.r_[0, ends.searchsorted(tokens.starts, "right") + 1, closing]
        lasts = np.r_[0, starts.searchsorted(tokens.ends), closing]
        shapes = np.zeros(len(encoding), np.int64)
        np.maximum.at(shapes, firsts[1:-1], tokens.shapes)
        return Pieces(np.array(encoding.ids), shapes, firsts, lasts)

"""A text as the encoder sees it: word pieces, each with its place in the text and its sentence."""

import os
import re
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ratings.reading.chances import Flags, Integers
from ratings.reading.results import Span
from ratings.reading.sentences import split_sentences

# We run one thread per core ourselves; the library's own pool would compete with them, and does not survive a fork.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")

_SURROGATE = re.compile("[\ud800-\udfff]")
# The starts and ends of Unicode's blocks of arrows, shapes, dingbats and emoji.
_PICTOGRAPH_EDGES = np.array([0x2190, 0x2C00, 0x1F000, 0x1FB00], np.uint32)


@dataclass(frozen=True, slots=True)
class Tokens:
    """Every array has one entry for each token."""

    ids: Integers
    starts: Integers
    ends: Integers
    shapes: Integers
    """1 for a capital, plus 2 for the first token of a sentence: the uncased vocabulary shows neither."""
    opens_word: Flags
    pictographs: Flags
    sentence_numbers: Integers
    sentences: list[Span]

    def __len__(self) -> int:
        return len(self.ids)

    def span(self, first: int, end: int) -> Span:
        return Span(self.starts.item(first), self.ends.item(end - 1))

    def sentence(self, token: int) -> Span:
        return self.sentences[self.sentence_numbers.item(token)]


class Vocabulary:
    def __init__(self, path: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(path))
        pieces: dict[str, int] = self._tokenizer.get_vocab()
        self.opening, self.closing = pieces["[CLS]"], pieces["[SEP]"]
        self._continues = np.zeros(len(pieces), bool)
        self._continues[[number for piece, number in pieces.items() if piece.startswith("##")]] = True
        self._apostrophe = pieces["'"]

    def tokenize(self, text: str) -> Tokens:
        # Only the batch form lets other threads run meanwhile. Neither accepts half of a surrogate pair.
        [encoding] = self._tokenizer.encode_batch([_SURROGATE.sub(" ", text)], add_special_tokens=False)
        ids = np.array(encoding.ids, np.int64)
        offsets = np.fromiter(chain.from_iterable(encoding.offsets), np.int64, 2 * len(ids))
        starts, ends = offsets[::2], offsets[1::2]

        sentences = split_sentences(text)
        numbers = np.array([sentence.end for sentence in sentences], np.int64).searchsorted(starts, "right")
        opens_sentence = first_of_runs(numbers)
        initials = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")[starts]
        shapes = 2 * opens_sentence + ((initials >= ord("A")) & (initials <= ord("Z")))
        opens_word = self._opens_word(ids, starts, ends) | opens_sentence
        pictographs = _PICTOGRAPH_EDGES.searchsorted(initials, "right") % 2 == 1
        return Tokens(ids, starts, ends, shapes, opens_word, pictographs, numbers, sentences)

    def _opens_word(self, ids: Integers, starts: Integers, ends: Integers) -> Flags:
        continues: Flags = self._continues[ids]
        touches = starts[1:] == ends[:-1]
        within_word = (ids[1:-1] == self._apostrophe) & touches[:-1] & touches[1:]  # "wasn't" is one word
        continues[1:-1] |= within_word
        continues[2:] |= within_word
        return ~continues


def first_of_runs(numbers: Integers) -> Flags:
    """Where a number differs from the one before it."""
    first = np.ones(len(numbers), bool)
    first[1:] = numbers[1:] != numbers[:-1]
    return first

"""A review cut into pieces that the encoder reads at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ratings.reading.chances import Integers
from ratings.reading.tokens import Tokens, first_of_runs

LONGEST_PASSAGE = 190
LONGEST_CONTEXT = 40


class Passage(NamedTuple):
    """Numbers of tokens. Those from `context` to `first` were read already, and are there to say what "it" is."""

    context: int
    first: int
    end: int


def cut_passages(tokens: Tokens) -> Iterator[Passage]:
    """Cut between sentences, or between words if a sentence is too long. Every token is read in just one passage."""
    sentence_starts = np.flatnonzero(first_of_runs(tokens.sentence_numbers))
    word_starts = np.flatnonzero(tokens.opens_word)
    context = first = 0
    while (limit := context + LONGEST_PASSAGE) < len(tokens):
        # A cut that leaves a passage nearly empty would spend most of the encoder's time on context.
        least = first + LONGEST_CONTEXT
        end = max(_between(sentence_starts, least, limit) or _between(word_starts, least, limit) or [limit])
        yield Passage(context, first, end)
        reach = end - LONGEST_CONTEXT
        context = min(_between(sentence_starts, reach, end - 1) or _between(word_starts, reach, end) or [end])
        first = end
    if first < len(tokens):
        yield Passage(context, first, len(tokens))


def _between(starts: Integers, low: int, high: int) -> list[int]:
    return list(map(int, starts[starts.searchsorted(low) : starts.searchsorted(high, "right")]))

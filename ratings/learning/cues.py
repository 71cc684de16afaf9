"""The words that an admin gives for a new aspect, found in any of their usual forms."""

import re
from collections.abc import Iterator, Sequence

from ratings.reading.results import Span


def forms(word: str) -> set[str]:
    """Some are not words, which does no harm."""
    endings = ("", "s", "es", "ed", "er", "est", "ing", "ly", "ness")
    found = {word + ending for ending in endings} | {word + word[-1] + ending for ending in ("ed", "er", "est", "ing")}
    if word.endswith("y"):
        found |= {word[:-1] + ending for ending in ("ey", "ies", "ier", "iest", "ily", "iness")}
    if word.endswith("e"):
        found |= {word[:-1] + ending for ending in ("ed", "er", "est", "ing")}
    return found


def root(cue: str) -> str:
    """What every form of the cue holds, for a database to search by."""
    first = cue.split()[0]
    return first[:-1] if first.endswith(("y", "e")) else first


class Cues:
    """Each is a word or a phrase, in lower case."""

    def __init__(self, cues: Sequence[str]) -> None:
        self.words = list(cues)
        groups = "|".join(f"({_pattern(cue)})" for cue in cues)
        self._pattern = re.compile(rf"(?<!\w)(?:{groups})(?!\w)", re.IGNORECASE) if cues else None

    def find(self, text: str) -> Iterator[tuple[int, Span]]:
        """The number of each cue that the text uses, and where."""
        for match in self._pattern.finditer(text) if self._pattern else ():
            yield (match.lastindex or 1) - 1, Span(*match.span())


def _pattern(cue: str) -> str:
    *first, last = cue.split()
    return r"[\s-]".join([*map(re.escape, first), f"(?:{'|'.join(map(re.escape, sorted(forms(last))))})"])

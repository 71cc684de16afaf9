"""What an annotator is asked. A real task and a check question have the same form, so they look the same."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from annotation.crowd.answers import Opinions
from ratings.reading.labels import overlap
from ratings.reading.results import Span
from ratings.reading.sentences import split_sentences

VERIFY, MARK, DISH = "verify", "mark", "dish"
# Characters of context: enough to find what "it" stands for, or just enough to follow the sentence.
REACH, GLANCE = 250, 60

# A word, or a run of marks and emoji, which keeps a joined emoji whole.
_WORD = re.compile(r"[$£€₹]?\w[\w\u0300-\u036f]*(?:['’]\w+|(?<=\d)[.,:]\d+)*|[^\w\s]+")
_PUNCTUATION = ".,;:!?…()\"'“”‘’-–—/"


class Option(NamedTuple):
    dish: int
    name: str
    description: str = ""
    likely: bool = True


class Piece(NamedTuple):
    """A word that can be selected, or what lies between two."""

    text: str
    start: int
    end: int
    is_word: bool


@dataclass(frozen=True, slots=True)
class Prompt:
    """`shown` is the reading to confirm. `mention` and `menu` are for a dish."""

    kind: str
    text: str
    sentence: Span
    shown: Opinions = ()
    mention: Span | None = None
    menu: tuple[Option, ...] = ()

    def window(self, before: int = REACH) -> Span:
        """Whole sentences up to this one, with any that hold a shown target. A dish's verdict may also follow it."""
        near = Span(self.sentence.start - before, self.sentence.end + (GLANCE if self.mention else 0))
        wanted = [near, *(opinion.target for opinion in self.shown)]
        spans = [self.sentence, *(s for s in split_sentences(self.text) if any(overlap(s, one) for one in wanted))]
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    def pieces(self, span: Span) -> list[Piece]:
        found = []
        at = span.start
        for word in _WORD.finditer(self.text, *span):
            if word[0].strip(_PUNCTUATION):
                found += [
                    Piece(self.text[at : word.start()], at, word.start(), False),
                    Piece(word[0], *word.span(), True),
                ]
                at = word.end()
        return [piece for piece in (*found, Piece(self.text[at : span.end], at, span.end, False)) if piece.text]

"""What an annotator is asked. A real task and a check question have the same form, so they look the same."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from annotation.crowd.answers import Opinions
from ratings.reading.labels import overlap
from ratings.reading.results import Span
from ratings.reading.sentences import split_sentences

VERIFY, MARK, DISH = "verify", "mark", "dish"
# Characters of context. "It was cold" needs more of what came before than of what follows.
BEFORE, AFTER = 300, 100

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

    def window(self) -> Span:
        """The whole sentences around this one, and any further ones that hold a target which is shown."""
        near = Span(self.sentence.start - BEFORE, self.sentence.end + AFTER)
        spans = [span for span in split_sentences(self.text) if overlap(span, near)]
        spans += (opinion.target for opinion in self.shown if opinion.target)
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

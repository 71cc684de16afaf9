"""Corrects a review's spelling and parses it with spaCy, keeping each word's place in the text as given."""

import re
import threading
from collections.abc import Iterator, Sequence
from importlib.util import find_spec

import spacy
from spacy.tokens import Doc

from ratings.reading.methods import MethodError
from ratings.reading.paper.sentence import Sentence, Word
from ratings.reading.paper.spelling import Speller
from ratings.reading.results import Span

PARSER = "en_core_web_sm"
NO_PARSER = f"The paper's method needs spaCy's English parser. Install it with: python -m spacy download {PARSER}"
# Equation 1 is quadratic in a sentence's length, so a text with no full stops is parsed in pieces.
MOST_WORDS = 120
# spaCy cannot hash half of a surrogate pair, and takes quadratic time to peel the marks off an unbroken run.
_UNREADABLE = re.compile(r"\S{60,}|[\ud800-\udfff]")


class Parser:
    """Safe to call from several threads, which take turns."""

    def __init__(self, speller: Speller) -> None:
        if not find_spec(PARSER):
            raise MethodError(NO_PARSER)
        self._speller = speller
        self._spacy = spacy.load(PARSER, exclude=["attribute_ruler", "lemmatizer", "ner", "senter"])
        self._turn = threading.Lock()
        self.version: str = self._spacy.meta["version"]

    def parse(self, text: str, sentences: Sequence[Span]) -> list[Sentence]:
        text = _UNREADABLE.sub(lambda match: " " * len(match[0]), text).replace("’", "'")
        # Outside a memory zone, spaCy would keep every new word for good.
        with self._turn, self._spacy.memory_zone():
            pieces = [(sentence, spans) for sentence in sentences for spans in self._pieces(text, sentence)]
            parsed = self._spacy.pipe(self._corrected(text, spans) for _, spans in pieces)
            return [
                Sentence(sentence, [Word(t.text.lower(), spans[t.i], t.tag_, t.dep_, t.head.i) for t in doc])
                for (sentence, spans), doc in zip(pieces, parsed, strict=True)
            ]

    def _pieces(self, text: str, sentence: Span) -> Iterator[list[Span]]:
        spans = [
            Span(sentence.start + token.idx, sentence.start + token.idx + len(token))
            for token in self._spacy.make_doc(sentence.of(text))
            if not token.text.isspace()
        ]
        return (spans[first : first + MOST_WORDS] for first in range(0, len(spans), MOST_WORDS))

    def _corrected(self, text: str, spans: list[Span]) -> Doc:
        """Words are corrected one for one, so the parsed word at each place still has its span."""
        words = [self._speller.correct(span.of(text)) for span in spans]
        return Doc(self._spacy.vocab, words, [text[span.end : span.end + 1].isspace() for span in spans])

"""The paper's pipeline as a reader."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ratings.reading.language import detect_language
from ratings.reading.paper.explicit import find_explicit
from ratings.reading.paper.model import SHIPPED, Model, digest
from ratings.reading.paper.opinions import find_opinions
from ratings.reading.paper.parsing import Parser
from ratings.reading.paper.spelling import Speller
from ratings.reading.results import ENGLISH, Mention, Opinion, Reading
from ratings.reading.sentences import split_sentences

# Raise this with any change to the code that may read a text differently.
RULES = 1


class PaperReader:
    def __init__(self, folder: Path = SHIPPED) -> None:
        self.model = Model.load(folder)
        self.parser = Parser(Speller(self.model.dictionary.together()))
        self.version = f"paper-{digest(folder)}.{RULES}-{self.parser.version}"

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return [self._read(text) for text in texts]

    def _read(self, text: str) -> Reading:
        language = detect_language(text)
        if language != ENGLISH:
            return Reading(language)
        opinions: list[Opinion] = []
        mentions: list[Mention] = []
        for sentence in self.parser.parse(text, split_sentences(text)):
            explicit = find_explicit(self.model.m1, sentence)
            opinions += find_opinions(self.model, sentence, explicit)
            mentions += (Mention(sentence.span_of(thing.places), sentence.span) for thing in explicit if thing.dish)
        return Reading(language, tuple(opinions), tuple(mentions))


@cache
def load_paper_reader() -> PaperReader:
    return PaperReader()

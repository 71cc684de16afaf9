"""The default reader: one small encoder with several heads, run once for each passage."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ratings.reading.candidates import Candidates, examine
from ratings.reading.chances import Floats, expected_sentiments, likeliest_sentiments
from ratings.reading.choosing import choose, weigh
from ratings.reading.graphs import Graphs
from ratings.reading.language import detect_language
from ratings.reading.results import ENGLISH, Mention, Opinion, Reading
from ratings.reading.shipped import SHIPPED_MODEL, Manifest
from ratings.reading.tokens import Tokens
from ratings.reading.vectors import VECTOR_WIDTH, VectorReading

_loading = threading.Lock()


class NeuralReader:
    """Safe to call from several threads at once, which then share one copy of the model."""

    def __init__(self, folder: Path = SHIPPED_MODEL) -> None:
        self._manifest = Manifest.load(folder)
        self.version = self._manifest.version
        self.aspects = tuple(self._manifest.aspects)
        self._graphs = Graphs(folder)

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return [self._read(text, with_vectors=False).reading for text in texts]

    def read_with_vectors(self, texts: Sequence[str]) -> list[VectorReading]:
        """The same readings, with what the encoder made of each opinion and sentence."""
        return [self._read(text, with_vectors=True) for text in texts]

    def _read(self, text: str, with_vectors: bool) -> VectorReading:
        language = detect_language(text)
        if language != ENGLISH:
            return VectorReading(Reading(language))
        tokens = self._graphs.vocabulary.tokenize(text)
        opinions: list[Opinion] = []
        mentions: list[Mention] = []
        vectors: list[Floats] = []
        sentence_sums = np.zeros((len(tokens.sentences) * with_vectors, VECTOR_WIDTH), np.float32)
        for findings in examine(self._graphs, tokens):
            mentions += (Mention(tokens.span(*dish), tokens.sentence(dish[0])) for dish in findings.dishes.tolist())
            if findings.candidates is not None:
                for pair, opinion in self._opinions(findings.candidates, tokens):
                    opinions.append(opinion)
                    if with_vectors:
                        vectors.append(findings.candidates.vectors[pair])
            if with_vectors:
                np.add.at(
                    sentence_sums,
                    tokens.sentence_numbers[findings.passage.first : findings.passage.end],
                    findings.states,
                )
        reading = Reading(language, tuple(opinions), tuple(mentions))
        if not with_vectors:
            return VectorReading(reading)
        lengths = np.bincount(tokens.sentence_numbers, minlength=len(tokens.sentences)).clip(1).astype(np.float32)
        opinion_vectors = np.array(vectors, np.float32).reshape(-1, VECTOR_WIDTH)
        return VectorReading(reading, opinion_vectors, tuple(tokens.sentences), sentence_sums / lengths[:, None])

    def _opinions(self, candidates: Candidates, tokens: Tokens) -> Iterator[tuple[int, Opinion]]:
        """Each with the number of its pair."""
        confidences = weigh(candidates.evidence, self._manifest.confidence)
        sentiments, scores = likeliest_sentiments(candidates.sentiments), expected_sentiments(candidates.sentiments)
        words, targets = candidates.words.tolist(), candidates.targets.tolist()
        for pair, aspect in choose(candidates, self._manifest.choosing):
            opinion = Opinion(
                aspect=self.aspects[aspect],
                sentiment=sentiments[pair],
                score=scores[pair],
                confidence=round(confidences.item(pair, aspect), 3),
                implicit=candidates.implicit.item(pair),
                sentence=tokens.sentence(words[pair][0]),
                target=tokens.span(*targets[pair]) if targets[pair][1] else None,
                words=tokens.span(*words[pair]),
            )
            yield pair, opinion


def load_reader() -> NeuralReader:
    """The shipped reader, loaded at the first call."""
    with _loading:
        return _shipped_reader()


@cache
def _shipped_reader() -> NeuralReader:
    return NeuralReader()

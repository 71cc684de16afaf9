"""The default reader: one small encoder with several heads, run once for each passage."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ratings.reading.candidates import Candidates, Findings, examine, tag_ahead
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
        return [read.reading for read in self._read_all(texts, with_vectors=False)]

    def read_with_vectors(self, texts: Sequence[str]) -> list[VectorReading]:
        """The same readings, with what the encoder made of each opinion and sentence."""
        return self._read_all(texts, with_vectors=True)

    def _read_all(self, texts: Sequence[str], with_vectors: bool) -> list[VectorReading]:
        languages = [detect_language(text) for text in texts]
        english = {n: self._graphs.vocabulary.tokenize(text) for n, text in enumerate(texts) if languages[n] == ENGLISH}
        tagged = tag_ahead(self._graphs, english.values())
        read = {n: self._read(each, examine(self._graphs, each, tagged), with_vectors) for n, each in english.items()}
        return [read[n] if n in read else VectorReading(Reading(language)) for n, language in enumerate(languages)]

    def _read(self, tokens: Tokens, passages: Iterable[Findings], with_vectors: bool) -> VectorReading:
        opinions: list[Opinion] = []
        mentions: list[Mention] = []
        vectors: list[Floats] = []
        sentence_sums = np.zeros((len(tokens.sentences) * with_vectors, VECTOR_WIDTH), np.float32)
        for findings in passages:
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
        reading = Reading(ENGLISH, tuple(opinions), tuple(mentions))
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

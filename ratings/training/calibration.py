"""Fitting the two regressions by which the reader chooses its opinions and says how sure it is of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

from ratings.evaluation.files import LabelError
from ratings.reading.candidates import Candidates, examine
from ratings.reading.chances import Flags, Floats, likeliest_sentiments
from ratings.reading.choosing import choose
from ratings.reading.graphs import Graphs
from ratings.reading.tokens import Tokens
from ratings.training.examples import Example

# The great mass of absurd aspects would settle the fit, and is never shown anyway.
LEAST_CHANCE = 0.02


@dataclass(frozen=True, slots=True)
class Marked:
    """For each pair and aspect, whether a label has that aspect and the pair's sign."""

    candidates: Candidates
    in_sentence: Flags
    in_words: Flags


def calibrate(graphs: Graphs, aspects: Sequence[str], examples: Iterable[Example]) -> tuple[list[float], list[float]]:
    """The weights for choosing, and for confidence. The examples must not have been trained on.

    Choosing asks for the labelled words, or it would give each aspect of a sentence to all of its opinions. Confidence
    asks only what a rating depends on: that the sentence has the aspect and the sign.
    """
    passages = [
        _mark(findings.candidates, tokens, example, aspects)
        for example in examples
        for tokens in [graphs.vocabulary.tokenize(example.text)]
        for findings in examine(graphs, tokens)
        if findings.candidates is not None
    ]
    choosing = _fit(
        (passage.candidates.evidence[pair, aspect], passage.in_words[pair, aspect])
        for passage in passages
        for pair, aspect in np.argwhere(passage.candidates.aspect_chances > LEAST_CHANCE)
    )
    confidence = _fit(
        (passage.candidates.evidence[pair, aspect], passage.in_sentence[pair, aspect])
        for passage in passages
        for pair, aspect in choose(passage.candidates, choosing)
    )
    return choosing, confidence


def _mark(candidates: Candidates, tokens: Tokens, example: Example, aspects: Sequence[str]) -> Marked:
    in_sentence, in_words = np.zeros((2, len(candidates.words), len(aspects)), bool)
    for pair, sentiment in enumerate(likeliest_sentiments(candidates.sentiments)):
        words, sentence = tokens.span(*candidates.words[pair]), tokens.sentences[candidates.sentences[pair]]
        for label in example.labels:
            if label.words and np.sign(min(label.sentiments) - 3) == np.sign(sentiment - 3):
                aspect = aspects.index(min(label.aspects))
                in_sentence[pair, aspect] |= sentence.start <= label.words.start < sentence.end
                in_words[pair, aspect] |= label.words.start < words.end and words.start < label.words.end
    return Marked(candidates, in_sentence, in_words)


def _fit(rows: Iterable[tuple[Floats, bool]]) -> list[float]:
    marked = list(rows)
    if len({right for _, right in marked}) < 2:
        raise LabelError("The reader finds too few opinions to be calibrated. Train it longer, or on more labels.")
    evidence, right = zip(*marked, strict=True)
    regression = LogisticRegression(C=3, max_iter=1000).fit(evidence, right)
    return [round(float(weight), 4) for weight in (*regression.coef_[0], *regression.intercept_)]

"""Fitting the reader's confidence, so that of the opinions at 0.9 about nine in ten are right."""

from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from ratings.reading.candidates import examine
from ratings.reading.chances import likeliest_sentiments
from ratings.reading.graphs import Graphs
from ratings.training.examples import Example

# The great mass of absurd aspects would settle the fit, and is never shown anyway.
LEAST_CHANCE = 0.03


def calibrate(graphs: Graphs, aspects: Sequence[str], examples: Iterable[Example]) -> list[float]:
    """An opinion is right if its sentence has a label of the same aspect and sign. Use examples not trained on."""
    evidence, right = [], []
    for example in examples:
        tokens = graphs.vocabulary.tokenize(example.text)
        labelled = {
            (sentence, aspect, np.sign(min(label.sentiments) - 3))
            for label in example.labels
            for aspect in label.aspects
            for sentence in tokens.sentences
            if label.words and sentence.start <= label.words.start < sentence.end
        }
        for findings in examine(graphs, tokens):
            if (candidates := findings.candidates) is None:
                continue
            signs = np.sign(np.subtract(likeliest_sentiments(candidates.sentiments), 3))
            for pair, aspect in np.argwhere(candidates.evidence[..., 1] > LEAST_CHANCE):
                evidence.append(candidates.evidence[pair, aspect])
                right.append((tokens.sentence(candidates.words[pair, 0]), aspects[aspect], signs[pair]) in labelled)
    regression = LogisticRegression(C=10, max_iter=1000).fit(evidence, right)
    return [round(float(weight), 4) for weight in (*regression.coef_[0], *regression.intercept_)]

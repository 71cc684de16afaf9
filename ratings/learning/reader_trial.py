"""Fits a correction of the reader's aspects and sentiments to accepted labels, and puts it through the gate."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.kernel_ridge import KernelRidge

from ratings.evaluation.tally import Tally
from ratings.learning import gate
from ratings.learning.arrays import Arrays
from ratings.learning.correction import NO_OPINION, SENTIMENTS, SHARPNESS, Correction, describe
from ratings.learning.examples import LabelledReview, is_held_out, verdicts
from ratings.reading.chances import Floats
from ratings.reading.labels import NEUTRAL, LabelledOpinion, overlap, sign
from ratings.reading.neural import NeuralReader
from ratings.reading.results import Opinion
from ratings.reading.vectors import VectorReading
from ratings.taxonomy import Taxonomy, default_taxonomy
from ratings.training.written import load_written

FOLDER = Path(__file__).parent
DEMO_REVIEWS = FOLDER.parent / "demo" / "reviews"
ASPECTS = (*default_taxonomy().nodes, NO_OPINION)

RIDGE = 0.05
# Fitting takes memory by the square of this, and reading slows with it.
MOST_LESSONS = 2000
MOST_OF_ONE_SIGN = 0.95
MOST_OPPOSED = 0.5
MOST_LEAN = 0.1

Read = tuple[LabelledReview, VectorReading]


class Lesson(NamedTuple):
    """An opinion that the shipped reader found, and the label on the same words, if there is one."""

    vector: Floats
    opinion: Opinion
    label: LabelledOpinion | None


def try_reader(
    reader: NeuralReader, reviews: Sequence[LabelledReview], live: Correction | None, tree: Taxonomy
) -> gate.Trial:
    """`reviews` come newest first. `live` is the correction that the new one has to beat."""
    labels = [label for review in reviews for label in verdicts(review.sentences) if label.aspect in ASPECTS]
    if len(labels) < gate.FEWEST_LABELS:
        return gate.too_few(len(labels))
    read = read_all(reader, reviews)
    held_out = [one for one in read if is_held_out(one[0].text)]
    lessons = [lesson for one in read if not is_held_out(one[0].text) for lesson in _lessons(*one)][:MOST_LESSONS]
    arrays = _fit(lessons, _rehearsed(reader), tree)
    new, fixed = Correction(arrays), _fixed_set(reader)

    before, after = (tallies(held_out, model, tree) for model in (live, new))
    shipped, was, now = (gate.total(tallies(fixed, model, tree)) for model in (None, live, new))
    shipped_mean, mean_was, mean_now = (_mean_score(fixed, model) for model in (None, live, new))
    objections = [*_implausible(labels, lessons), *gate.no_better(before, after), *gate.worse(shipped, was, now)]
    if abs(mean_now - shipped_mean) > MOST_LEAN:
        objections.append(f"It leans: the fixed set’s mean score moves from {shipped_mean:.2f} to {mean_now:.2f}.")
    aspects_was, aspects_now = (gate.total(tallies(held_out, model, tree, lambda _: 0)).f1 for model in (live, new))
    figures = [
        gate.Figure(gate.HELD_OUT, "Aspect F1", aspects_was, aspects_now),
        *gate.compare(gate.HELD_OUT, "Aspect and sign", gate.total(before), gate.total(after)),
        *gate.compare(gate.FIXED_SET, "Aspect and sign", was, now),
        gate.Figure(gate.FIXED_SET, "Mean score", mean_was, mean_now),
    ]
    return gate.Trial(len(labels), objections, figures, arrays)


def read_all(reader: NeuralReader, reviews: Sequence[LabelledReview]) -> list[Read]:
    return list(zip(reviews, reader.read_with_vectors([review.text for review in reviews]), strict=True))


def tallies(
    reviews: Sequence[Read], correction: Correction | None, tree: Taxonomy, side: Callable[[int], int] = sign
) -> list[Tally]:
    """For each review, how many of its labelled sentences' aspects were found with the right sign."""

    def tally(review: LabelledReview, opinions: Sequence[Opinion]) -> Tally:
        expected = {
            (sentence.span, tree.resolve(label.aspect), side(label.sentiment))
            for sentence in review.sentences
            for label in verdicts([sentence])
            if label.aspect in ASPECTS
        }
        found = {
            (sentence.span, tree.resolve(opinion.aspect), side(opinion.sentiment))
            for sentence in review.sentences
            for opinion in opinions
            if overlap(sentence.span, opinion.words)
        }
        return Tally.of(expected, found)

    return [tally(review, _opinions(review, read, correction)) for review, read in reviews]


def _opinions(review: LabelledReview, read: VectorReading, correction: Correction | None) -> Sequence[Opinion]:
    return correction.apply(review.text, read) if correction else read.reading.opinions


def _mean_score(reviews: Sequence[Read], correction: Correction | None) -> float:
    return fmean([opinion.score for one in reviews for opinion in _opinions(*one, correction)] or [NEUTRAL])


def _lessons(review: LabelledReview, read: VectorReading) -> Iterator[Lesson]:
    for opinion, vector in zip(read.reading.opinions, describe(review.text, read), strict=True):
        if sentences := [sentence for sentence in review.sentences if overlap(sentence.span, opinion.words)]:
            label = _counterpart(opinion, verdicts(sentences))
            # An aspect of the site's own is found by a model of its own.
            if label is None or label.aspect in ASPECTS:
                yield Lesson(vector, opinion, label)


def _counterpart(opinion: Opinion, labels: Sequence[LabelledOpinion]) -> LabelledOpinion | None:
    def likeness(label: LabelledOpinion) -> float:
        unplaced = label.words is None and label.target is None
        same_words, same_target = overlap(label.words, opinion.words), overlap(label.target, opinion.target)
        return 2 * same_words + 1.5 * (label.aspect == opinion.aspect) + same_target + 0.5 * unplaced

    return max(filter(likeness, labels), key=likeness, default=None)


def _fit(lessons: Sequence[Lesson], rehearsed: Floats, tree: Taxonomy) -> Arrays:
    """The rehearsed opinions ask for no change, which keeps a lesson from spreading to what is already read well."""
    moves = np.zeros((len(lessons) + len(rehearsed), len(ASPECTS) + SENTIMENTS), np.float32)
    for move, (_, opinion, label) in zip(moves, lessons, strict=False):
        if label is None or tree.resolve(label.aspect) != tree.resolve(opinion.aspect):
            move[ASPECTS.index(opinion.aspect)] -= 1
            move[ASPECTS.index(label.aspect if label else NO_OPINION)] += 1
        if label:
            move[len(ASPECTS) + opinion.sentiment - 1] -= 1
            move[len(ASPECTS) + label.sentiment - 1] += 1
    support = np.vstack([*(lesson.vector for lesson in lessons), rehearsed]).astype(np.float16)
    # Between unit vectors, the squared distance is 2 − 2·cosine.
    model = KernelRidge(alpha=RIDGE, kernel="rbf", gamma=SHARPNESS / 2).fit(support.astype(np.float32), moves)
    return {"aspects": np.array(ASPECTS), "support": support, "weights": model.dual_coef_.astype(np.float32)}


def _implausible(labels: Sequence[LabelledOpinion], lessons: Sequence[Lesson]) -> Iterator[str]:
    """Held-out labels share the bias of the rest, so they cannot show it."""
    [(side, count)] = Counter(sign(label.sentiment) for label in labels).most_common(1)
    if count > MOST_OF_ONE_SIGN * len(labels):
        kind = ("negative", "neutral", "positive")[side + 1]
        yield f"The labels are one-sided: {count:,} of {len(labels):,} are {kind}."
    opposed = [sign(label.sentiment) * sign(opinion.sentiment) < 0 for _, opinion, label in lessons if label]
    if sum(opposed) > MOST_OPPOSED * len(opposed):
        yield f"The labels look wrong: {sum(opposed):,} of {len(opposed):,} swap praise and complaint."


@lru_cache(1)
def _fixed_set(reader: NeuralReader) -> list[Read]:
    return read_all(reader, [LabelledReview.from_row(row) for row in load_written(ASPECTS, FOLDER)])


@lru_cache(1)
def _rehearsed(reader: NeuralReader) -> Floats:
    """Ordinary opinions: a fifth of the passages that the reader trained on, and of the demo's reviews."""
    texts = [row["text"] for row in load_written(ASPECTS)]
    for file in sorted(DEMO_REVIEWS.glob("*.jsonl")):
        texts += [json.loads(line)["text"] for line in file.read_bytes().splitlines()]
    return np.vstack(list(map(describe, texts[::5], reader.read_with_vectors(texts[::5]))))

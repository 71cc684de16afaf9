"""What a passage may be saying: each opinion with each target that it is linked to, and the evidence for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ratings.reading.chances import SIGNS, Flags, Floats, Integers, softmax
from ratings.reading.graphs import Graphs
from ratings.reading.pairs import NO_TARGET
from ratings.reading.passages import Passage, cut_passages
from ratings.reading.scores import ASPECTS, IMPLICIT, SENTIMENTS, TargetTag
from ratings.reading.spans import Tagging, find_spans
from ratings.reading.tokens import Tokens

LEAST_FURTHER_LINK = 0.0  # log odds
EVIDENCE = 6
FLOOR = 1e-4
PASSAGES_IN_A_RUN = 32
CERTAIN = 50


@dataclass(frozen=True, slots=True)
class Candidates:
    """Every array has one entry for each pair. Spans count the review's tokens; an empty target is none."""

    sentences: Integers
    words: Integers
    targets: Integers
    sentiments: Floats
    implicit: Flags
    aspect_chances: Floats
    evidence: Floats
    """For each aspect, the numbers from which the confidence in that aspect is worked out."""
    vectors: Floats


@dataclass(frozen=True, slots=True)
class Findings:
    passage: Passage
    states: Floats
    """Of the tokens from the passage's first to its end."""
    dishes: Integers
    candidates: Candidates | None


def tag_ahead(graphs: Graphs, reviews: Iterable[Tokens]) -> Iterator[tuple[Floats, Floats]]:
    """The encoder's output for each passage of each review, worked out in runs.

    A pass of the encoder empties the processor's caches, so decoding costs twice as much between passes as in a run.
    """
    tagged = (graphs.tag(tokens, passage) for tokens in reviews for passage in cut_passages(tokens))
    while run := list(islice(tagged, PASSAGES_IN_A_RUN)):
        yield from run


def examine(
    graphs: Graphs, tokens: Tokens, tagged: Iterator[tuple[Floats, Floats]] | None = None
) -> Iterator[Findings]:
    """Run the model over each passage of a review. `tagged` is a `tag_ahead` that has come to this review."""
    tagged = tagged or tag_ahead(graphs, [tokens])
    earlier = np.empty((0, 2), np.int64)
    for passage in cut_passages(tokens):
        states, scores = next(tagged)
        own = slice(passage.first, passage.end)
        own_states = slice(passage.first - passage.context + 1, -1)
        own_scores = scores[own_states]
        # An emoji can be an opinion, but is no part of a name.
        own_scores[tokens.pictographs[own], TargetTag.OUTSIDE] = CERTAIN
        tagging = find_spans(own_scores, tokens.opens_word[own], tokens.sentence_numbers[own])
        found = tagging.targets + passage.first
        # Targets in the context stay as the passage before found them, so that a dish has one span.
        earlier = np.concatenate([earlier[earlier[:, 0] >= passage.context], found])
        candidates = _pair_up(graphs, tokens, passage, states, tagging, earlier) if len(tagging.opinions) else None
        yield Findings(passage, states[own_states], found[tagging.dishes], candidates)


def _pair_up(
    graphs: Graphs, tokens: Tokens, passage: Passage, states: Floats, tagging: Tagging, targets: Integers
) -> Candidates:
    opening = passage.context - 1
    opinions = tagging.opinions + passage.first
    sentence_numbers = np.concatenate([[0], tokens.sentence_numbers[passage.context : passage.end]])
    vectors, scores, links = graphs.pair(
        states, sentence_numbers, opinions - opening, np.concatenate([NO_TARGET, targets - opening])
    )

    best = links.argmax(1)
    linked = (links > LEAST_FURTHER_LINK) & (best > 0)[:, None]
    linked[:, 0] = False
    linked[np.arange(len(best)), best] = True
    opinion, target = linked.nonzero()

    scores = scores[opinion, target]
    sentiments = (softmax(scores[:, SENTIMENTS]) + tagging.sentiments[opinion]) / 2
    aspects = softmax(scores[:, ASPECTS])
    evidence = np.empty((EVIDENCE, *aspects.shape), np.float32)
    evidence[0] = np.log(aspects + FLOOR)
    evidence[1] = aspects
    evidence[2] = tagging.presences[opinion]
    evidence[3] = np.log(tagging.shares[opinion] + FLOOR)
    evidence[4] = tagging.opinion_chances[opinion, None]
    evidence[5] = np.log((sentiments @ SIGNS.T).max(1, keepdims=True))
    return Candidates(
        sentences=tokens.sentence_numbers[opinions[opinion, 0]],
        words=opinions[opinion],
        targets=np.concatenate([[[0, 0]], targets])[target],
        sentiments=sentiments,
        implicit=scores[:, IMPLICIT] > 0,
        aspect_chances=aspects,
        evidence=evidence.transpose(1, 2, 0),
        vectors=vectors[opinion, target],
    )

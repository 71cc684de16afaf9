"""From the scores of a passage's tokens to its spans. A span is a row of a first token and an end."""

from dataclasses import dataclass

import numpy as np

from ratings.reading.chances import Flags, Floats, Integers, softmax
from ratings.reading.scores import ASPECTS, OPINION_TAGS, SENTIMENTS, TARGET_TAGS, OpinionTag, TargetTag
from ratings.reading.tokens import first_of_runs

LEAST_TARGET_CHANCE = 0.3
LEAST_DISH_SHARE = 0.5
LEAST_OPINION_CHANCE = 0.3
LEAST_PRESENCE = 0.2


@dataclass(frozen=True, slots=True)
class Tagging:
    """Spans count from the first token that was given."""

    targets: Integers
    dishes: Flags
    opinions: Integers
    opinion_chances: Floats
    presences: Floats
    """For each opinion and aspect, the log odds that the opinion's sentence speaks of the aspect."""
    shares: Floats
    """For each opinion and aspect, how much of those odds comes from the opinion's own words."""
    sentiments: Floats
    """For each opinion, the chances of the sentiments by its words alone."""


def find_spans(scores: Floats, opens_word: Flags, sentence_numbers: Integers) -> Tagging:
    """Tags are chosen for whole words, so no span splits one, and no span crosses the end of a sentence."""
    opens_sentence = first_of_runs(sentence_numbers)
    opens_word = opens_word | opens_sentence
    edges = np.append(np.flatnonzero(opens_word), len(scores))
    tags = np.add.reduceat(scores[:, : OPINION_TAGS.stop], edges[:-1])
    tags /= np.diff(edges)[:, None]
    word_opens_sentence = opens_sentence[opens_word]
    targets, dishes = _find_targets(softmax(tags[:, TARGET_TAGS]), word_opens_sentence)

    odds = np.exp(np.clip(scores[:, ASPECTS], -30, 20))
    sentence_odds = np.add.reduceat(odds, np.flatnonzero(opens_sentence))
    sentence_of_word = word_opens_sentence.cumsum() - 1
    word_odds = np.add.reduceat(odds, edges[:-1])

    chances = softmax(tags[:, OPINION_TAGS])
    inside_chances = 1 - chances[:, OpinionTag.OUTSIDE]
    inside = inside_chances > LEAST_OPINION_CHANCE
    _add_missed_opinions(inside, inside_chances, word_odds, sentence_odds, sentence_of_word)
    begins = chances[:, OpinionTag.BEGINS] > chances[:, OpinionTag.CONTINUES]
    opinions = _runs(inside, begins | word_opens_sentence)

    present = sentence_odds[sentence_of_word[opinions[:, 0]]]
    sentiments = _sums(softmax(scores[:, SENTIMENTS]) * odds.sum(1, keepdims=True), edges[opinions])
    return Tagging(
        targets=edges[targets],
        dishes=dishes,
        opinions=edges[opinions],
        opinion_chances=_over_spans(np.maximum, inside_chances, opinions),
        presences=np.log(present),
        shares=_sums(word_odds, opinions) / present,
        sentiments=sentiments / sentiments.sum(1, keepdims=True),
    )


def _find_targets(chances: Floats, opens_sentence: Flags) -> tuple[Integers, Flags]:
    inside = 1 - chances[:, TargetTag.OUTSIDE]
    begins = chances[:, TargetTag.BEGINS] + chances[:, TargetTag.BEGINS_DISH]
    dish = chances[:, TargetTag.BEGINS_DISH] + chances[:, TargetTag.CONTINUES_DISH]
    targets = _runs(inside > LEAST_TARGET_CHANCE, (2 * begins > inside) | opens_sentence)
    return targets, _sums(dish, targets) > LEAST_DISH_SHARE * _sums(inside, targets)


def _add_missed_opinions(
    inside: Flags, chances: Floats, word_odds: Floats, sentence_odds: Floats, sentence_of_word: Integers
) -> None:
    """A sentence can plainly give a verdict though no word is sure to be part of it. Mark its likeliest words."""
    firsts = np.flatnonzero(first_of_runs(sentence_of_word))
    tagged_odds = np.add.reduceat(word_odds * inside[:, None], firsts)
    missed = (sentence_odds > LEAST_PRESENCE / (1 - LEAST_PRESENCE)) & (3 * tagged_odds < sentence_odds)
    for sentence, aspect in zip(*missed.nonzero(), strict=True):
        words = np.flatnonzero((sentence_of_word == sentence) & ~inside)
        if len(words):
            peak = word_odds[words, aspect].argmax()
            likely = chances[words] >= 0.6 * chances[words[peak]]
            runs = _runs(likely, np.diff(words, prepend=-2) > 1)
            first, end = runs[runs[:, 1].searchsorted(peak, "right")]
            inside[words[first:end]] = True


def _runs(inside: Flags, begins: Flags) -> Integers:
    """The runs of words that are inside a span, cut wherever a new span begins."""
    joined = np.zeros(len(inside) + 1, bool)
    joined[1:-1] = inside[:-1] & inside[1:] & ~begins[1:]
    firsts = np.flatnonzero(inside & ~joined[:-1])
    runs = np.empty((len(firsts), 2), np.int64)
    runs[:, 0] = firsts
    runs[:, 1] = np.flatnonzero(inside & ~joined[1:]) + 1
    return runs


def _sums(values: Floats, spans: Integers) -> Floats:
    return _over_spans(np.add, values, spans)


def _over_spans(combine: np.ufunc, values: Floats, spans: Integers) -> Floats:
    # reduceat also combines the gaps between spans, and wants every edge to be an index, the last end included.
    combined: Floats = combine.reduceat(np.concatenate([values, values[:1]]), spans.ravel())[::2]
    return combined

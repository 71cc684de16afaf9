"""Model M2: the aspects that opinion words imply, by equation 1 and three verifications (Eatery, section 4.3)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import fsum, inf

from ratings.reading.paper.explicit import Explicit, named_at
from ratings.reading.paper.grammar import conjuncts, targets
from ratings.reading.paper.sentence import Sentence
from ratings.taxonomy import Slug, default_taxonomy


class Variant(StrEnum):
    """The rows of the paper's table 3. Each adds to the one before, and the last is its method."""

    UNVERIFIED = "unverified"
    VERIFIED = "verified"
    WITH_DISTANCE = "with distance"


@dataclass(frozen=True, slots=True)
class Implied:
    place: int
    """Of the opinion word."""
    aspect: Slug
    score: float
    """What the threshold is held against. A word with one candidate aspect always passes."""
    confidence: float
    target: Explicit | None = None
    verification: int = 0


@dataclass(frozen=True, slots=True)
class M2:
    """The paper stores its training sentences under their opinion words. These counts are all that it reads there."""

    candidates: Mapping[str, Mapping[Slug, int]]
    """How often each opinion word implied each aspect."""
    together: Mapping[Slug, Mapping[str, int]]
    """Equation 1's C: in how many sentences an implicit aspect and a word both occur."""
    frequencies: Mapping[str, int]
    thresholds: Mapping[str, float]

    def find(
        self, sentence: Sentence, explicit: Sequence[Explicit], variant: Variant = Variant.WITH_DISTANCE
    ) -> list[Implied]:
        return [one for one in self.propose(sentence, explicit, variant) if one.score > self.thresholds[variant]]

    def propose(self, sentence: Sentence, explicit: Sequence[Explicit], variant: Variant) -> list[Implied]:
        """All that some threshold would let through."""
        words = counted_words(sentence, explicit)
        potential = [
            self._choose(words, place, by_distance=variant == Variant.WITH_DISTANCE)
            for place, word in enumerate(words)
            if word in self.candidates and not named_at(explicit, [place])
        ]
        return potential if variant == Variant.UNVERIFIED else verify(sentence, potential, explicit)

    def _choose(self, words: Sequence[str], place: int, by_distance: bool) -> Implied:
        counts = self.candidates[words[place]]
        score, aspect = max(
            (self.score(aspect, words, place, by_distance) if len(counts) > 1 else inf, aspect) for aspect in counts
        )
        return Implied(place, aspect, score, counts[aspect] / (sum(counts.values()) + 1))

    def score(self, aspect: Slug, words: Sequence[str], opinion: int, by_distance: bool = True) -> float:
        """Equation 1. The distance is the words between plus one: the paper's would divide by 0 for neighbours."""
        together = self.together[aspect]
        return fsum(
            together[word] / self.frequencies[word] / (abs(place - opinion) if by_distance else 1)
            for place, word in enumerate(words)
            if word in together and place != opinion
        ) / len(words)


def counted_words(sentence: Sentence, explicit: Sequence[Explicit]) -> list[str]:
    """A dish counts as its aspect, as the paper's stored sentences mark it: most dishes are too rare to count alone."""
    dishes = {place: f"<{thing.aspect}>" for thing in explicit if thing.dish for place in thing.places}
    return [dishes.get(place, word) for place, word in enumerate(sentence.texts)]


def verify(sentence: Sentence, potential: Sequence[Implied], explicit: Sequence[Explicit]) -> list[Implied]:
    """Keep the candidates that the taxonomy bears out."""
    by_target = (next(_by_target(sentence, one, explicit), None) for one in potential)
    winners = {winner.place: winner for winner in by_target if winner}
    by_conjunct = (next(_by_conjunct(sentence, one, winners), None) for one in potential if one.place not in winners)
    return sorted([*winners.values(), *filter(None, by_conjunct)], key=lambda winner: winner.place)


def _by_target(sentence: Sentence, one: Implied, explicit: Sequence[Explicit]) -> Iterator[Implied]:
    """Verifications 1 and 2: the opinion's target, or a word joined to it, names the aspect or one above it."""
    lineage = default_taxonomy().lineage(one.aspect)
    direct = targets(sentence, one.place)
    further = [other for target in direct for other in conjuncts(sentence, target)]
    for verification, places in enumerate((direct, further), 1):
        for thing in named_at(explicit, places):
            if thing.aspect in lineage:
                yield replace(one, target=thing, verification=verification)


def _by_conjunct(sentence: Sentence, one: Implied, winners: Mapping[int, Implied]) -> Iterator[Implied]:
    """Verification 3: the word is joined to one that has won, whose aspect is the same or a sibling."""
    nodes = default_taxonomy().nodes
    for winner in filter(None, map(winners.get, conjuncts(sentence, one.place))):
        if nodes[winner.aspect].parent == nodes[one.aspect].parent:
            yield replace(one, target=winner.target, verification=3, score=min(one.score, winner.score))

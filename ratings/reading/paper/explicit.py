"""Model M1: the words that name an aspect outright, by a maximum-entropy classifier on bigrams (Eatery, 4.3)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from ratings.reading.paper.maxent import Maxent
from ratings.reading.paper.sentence import Sentence

OUTSIDE = "-"
_DISH_MARK = "*"


@dataclass(frozen=True, slots=True)
class Explicit:
    """A run of words that names an aspect. `dish` says that it is something one could order."""

    places: range
    aspect: str
    dish: bool = False
    confidence: float = 1.0

    @property
    def tag(self) -> str:
        return self.aspect + _DISH_MARK * self.dish


def word_features(sentence: Sentence) -> list[tuple[str, ...]]:
    """The two bigrams that each word is part of, and their words alone, to fall back on."""
    padded = ["^", *sentence.texts, "$"]
    return [
        (f"={word}", f"<{before}", f">{after}", f"<{before} {word}", f">{word} {after}")
        for before, word, after in zip(padded, padded[1:], padded[2:], strict=False)
    ]


def find_explicit(m1: Maxent, sentence: Sentence) -> list[Explicit]:
    """Words that more likely than not name something. Each run of them takes its likeliest aspect."""
    chances = m1.chances(word_features(sentence))
    outside = m1.classes.index(OUTSIDE)
    naming = (chances[:, outside] < 0.5).tolist()
    chances[:, outside] = 0
    tags = [m1.classes[best] if names else OUTSIDE for best, names in zip(chances.argmax(1), naming, strict=True)]
    found = []
    for tag, run in groupby(range(len(tags)), tags.__getitem__):
        if tag != OUTSIDE:
            places = list(run)
            confidence = float(chances[places].max(1).mean())
            aspect = tag.removesuffix(_DISH_MARK)
            found.append(Explicit(range(places[0], places[-1] + 1), aspect, aspect != tag, confidence))
    return found


def named_at(explicit: Sequence[Explicit], places: Iterable[int]) -> list[Explicit]:
    """The explicit aspects that hold any of these words, in the order of the words."""
    return [thing for place in places for thing in explicit if place in thing.places]

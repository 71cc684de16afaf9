"""What the five-class sentiment classifier sees of an opinion phrase (Eatery, section 4.4)."""

from collections.abc import Sequence
from itertools import pairwise

from ratings.taxonomy import Slug

NEGATIONS = frozenset({"not", "n't", "nt", "no", "never", "nothing", "without", "hardly", "barely", "neither", "nor"})


def phrase_features(words: Sequence[str], aspect: Slug) -> list[str]:
    """Words and bigrams, and each word with the aspect: a long wine list is good and a long wait is not."""
    negated = False
    marked = []
    for word in words:
        marked.append("not" if word in NEGATIONS else f"¬{word}" if negated else word)
        negated = negated or word in NEGATIONS
    bigrams = map(" ".join, pairwise(["^", *marked, "$"]))
    return sorted({*marked, *bigrams, *(f"{aspect}:{word}" for word in marked), f"{aspect}:"})

"""Suggests new aspects, by clustering the opinions that fit no aspect well.

The words of all such opinions are counted first, which is cheap. The encoder then reads only a few sentences for each
word that is far likelier among them than elsewhere, and words that are used alike become one suggestion.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from sklearn.cluster import AgglomerativeClustering

from ratings.dishes.words import singular
from ratings.learning.arrays import unit
from ratings.learning.words import content_words
from ratings.reading.chances import Floats
from ratings.reading.results import Span
from ratings.reading.vectors import VectorReader
from ratings.taxonomy import ROOT, Slug, Taxonomy

MISCELLANY = "others"
# A doubtful verdict on the whole visit is about nothing in particular.
WHOLE_VISIT = (ROOT, "experience")
LEAST_CONFIDENCE = 0.5
FEWEST_REVIEWS = 5
LEAST_LIFT = 1.5
MOST_WORDS = 60
READ_FOR_A_WORD = 8
FARTHEST_APART = 0.12
PARENTS_SHARE = 0.6
MOST_SUGGESTIONS = 12
EXAMPLES = 3
LONGEST_NAME = 30


class Said(NamedTuple):
    """A stored opinion. `target` is empty where it has none, or where it is a dish, which is no aspect."""

    review: int
    span: Span
    sentence: str
    target: str
    words: str
    aspect: Slug
    confidence: float

    @property
    def misfit(self) -> bool:
        return self.aspect == MISCELLANY or (self.confidence < LEAST_CONFIDENCE and self.aspect not in WHOLE_VISIT)


@dataclass(frozen=True, slots=True)
class Cluster:
    name: str
    words: list[str]
    parent: Slug
    reviews: int
    examples: list[Said]


def suggest(reader: VectorReader, said: Sequence[Said], tree: Taxonomy, settled: Collection[str]) -> list[Cluster]:
    """`settled` holds the words of suggestions already accepted or dismissed."""
    described = " ".join([*settled, *(f"{node.name} {node.description}" for node in tree.nodes.values())])
    misfits = _telling_words(said, known=_words(described))
    vectors = {word: _vectors(reader, uses[:READ_FOR_A_WORD]) for word, uses in misfits.items()}
    clusters = [_cluster(words, misfits, vectors, tree) for words in _alike(vectors)]
    return sorted(clusters[:MOST_SUGGESTIONS], key=lambda cluster: -cluster.reviews)


def _words(text: str) -> set[str]:
    return set(map(singular, content_words(text)))


def _telling_words(said: Sequence[Said], known: set[str]) -> dict[str, list[Said]]:
    """Each with one misfit from each review, the most telling word first."""
    misfits: dict[str, dict[int, Said]] = defaultdict(dict)
    uses, misfit_uses, named = Counter[str](), Counter[str](), Counter[str]()
    for one in said:
        words = _words(f"{one.target} {one.words}") - known
        uses.update(words)
        named.update(_words(one.target))
        for word in words if one.misfit else ():
            misfit_uses[word] += 1
            misfits[word].setdefault(one.review, one)
    usual = sum(one.misfit for one in said) / max(1, len(said))

    def surprise(word: str) -> float:
        """A word that names a thing makes a better aspect than one that only judges."""
        excess = (misfit_uses[word] - usual * uses[word]) / sqrt(uses[word])
        return excess * (0.2 + named[word] / uses[word])

    telling = [
        word
        for word, reviews in misfits.items()
        if len(reviews) >= FEWEST_REVIEWS and misfit_uses[word] >= LEAST_LIFT * usual * uses[word]
    ]
    telling.sort(key=lambda word: (-surprise(word), word))
    return {word: list(misfits[word].values()) for word in telling[:MOST_WORDS]}


def _vectors(reader: VectorReader, uses: Sequence[Said]) -> Floats:
    reads = reader.read_with_vectors([one.sentence for one in uses])
    return unit(np.array([read.sentence_vectors.sum(0) for read in reads]))


def _alike(vectors: Mapping[str, Floats]) -> Iterator[list[str]]:
    """Groups of words, which keep their order."""
    centres = {word: rows.mean(0) for word, rows in vectors.items() if rows.any()}
    if len(centres) < 2:
        yield from ([word] for word in centres)
        return
    clustering = AgglomerativeClustering(None, metric="cosine", linkage="complete", distance_threshold=FARTHEST_APART)
    group_of = dict(zip(centres, clustering.fit_predict(list(centres.values())), strict=True))
    for group in dict.fromkeys(group_of.values()):
        yield [word for word in centres if group_of[word] == group]


def _cluster(
    words: list[str], misfits: Mapping[str, list[Said]], vectors: Mapping[str, Floats], tree: Taxonomy
) -> Cluster:
    members = [one for word in words for one in misfits[word]]
    read = [pair for word in words for pair in zip(misfits[word], vectors[word], strict=False)]
    centre = np.mean([vector for _, vector in read], axis=0)
    typical = {one.sentence: one for one, _ in sorted(read, key=lambda pair: -float(pair[1] @ centre))}
    reviews = len({one.review for one in members})
    return Cluster(_name(words, misfits), words, _parent(members, tree), reviews, list(typical.values())[:EXAMPLES])


def _name(words: Sequence[str], misfits: Mapping[str, list[Said]]) -> str:
    """The commonest word, or the phrase that it mostly comes in: "prix fixe"."""
    word = max(words, key=lambda word: len(misfits[word]))
    [(phrase, count)] = Counter(one.target.lower() for one in misfits[word]).most_common(1)
    is_usual = word in _words(phrase) and count > len(misfits[word]) / 3 and len(phrase) <= LONGEST_NAME
    return (phrase if is_usual else word).capitalize()


def _parent(members: Sequence[Said], tree: Taxonomy) -> Slug:
    """The deepest branch that holds most of them."""
    under = Counter(above for one in members for above in tree.lineage(tree.resolve(one.aspect)))
    holding = [slug for slug, count in under.items() if count >= PARENTS_SHARE * len(members) and tree.children[slug]]
    return max(holding, key=lambda slug: len(tree.lineage(slug)), default=ROOT)

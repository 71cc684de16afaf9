"""From our labels to the paper's annotation (Eatery, section 3.2), to train and to score its models.

A label has a target and opinion words. The paper marks each word that names an aspect, whether judged or not, and each
opinion word that implies one: in "the waiter was rude", `staff` and then `staff-behaviour`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ratings.reading.labels import DISH, LabelledOpinion, LabelledSentence
from ratings.reading.paper.explicit import Explicit, named_at
from ratings.reading.paper.sentence import Sentence
from ratings.taxonomy import ROOT, Slug, default_taxonomy

DRINKS = "drinks"


class Implicit(NamedTuple):
    """Labelled opinion words that imply an aspect."""

    places: list[int]
    aspect: Slug


@dataclass(frozen=True, slots=True)
class Annotated:
    sentence: Sentence
    labels: Sequence[LabelledOpinion]
    explicit: list[Explicit]
    implicit: list[Implicit]


@dataclass(frozen=True, slots=True)
class Names:
    usual: Mapping[str, Slug]
    """The aspect that each noun most often names, when a label's target ends in it."""
    always: Collection[str]
    """Nouns marked even where nothing is said of them: an aspect's own name, or one that is often a target."""

    def annotate(self, sentence: Sentence, labels: Sequence[LabelledOpinion]) -> Annotated:
        explicit: list[Explicit] = []
        implicit = []

        def mark(places: Sequence[int], aspect: Slug, dish: bool = False) -> None:
            if places and not named_at(explicit, places):
                explicit.append(Explicit(range(places[0], places[-1] + 1), aspect, dish))

        for label in sorted(labels, key=lambda label: not label.dish):
            target, words = sentence.places_in(label.target), sentence.places_in(label.words)
            thing = self._thing(label, sentence.texts[head_of(sentence, target)] if target else "")
            mark(target, thing, label.dish)
            if not words or (label.target and thing == label.aspect and not label.implicit):
                continue
            naming = [
                n for n in words if sentence.words[n].is_noun and self.usual.get(sentence.texts[n]) == label.aspect
            ]
            if label.implicit or (label.target and not naming):
                implicit.append(Implicit(words, label.aspect))
            else:
                mark(naming[:1] or [head_of(sentence, words)], label.aspect)
        for place, word in enumerate(sentence.words):
            if word.is_noun and word.text in self.always and word.relation != "compound":
                mark([place], self.usual[word.text])
        return Annotated(sentence, labels, sorted(explicit, key=lambda thing: thing.places.start), implicit)

    def _thing(self, label: LabelledOpinion, noun: str) -> Slug:
        """The aspect that a label's target names."""
        lineage = default_taxonomy().lineage(label.aspect)
        if label.dish:
            return DRINKS if DRINKS in lineage else DISH
        usual = self.usual.get(noun)
        if not label.implicit:
            return usual if usual and usual in lineage else label.aspect
        return usual or default_taxonomy().nodes[label.aspect].parent or ROOT


def head_of(sentence: Sentence, places: Sequence[int]) -> int:
    """The word of a phrase that the others hang from."""
    return next(n for n in reversed(places) if sentence.words[n].head == n or sentence.words[n].head not in places)


def with_labels(
    parsed: Iterable[Sentence], labelled: Iterable[LabelledSentence]
) -> list[tuple[Sentence, list[LabelledOpinion]]]:
    """Each parsed sentence with its labels, but for those of aspects that a site has added to the tree."""
    labels = {sentence.span: sentence.opinions for sentence in labelled}
    known = default_taxonomy().nodes
    return [(sentence, [label for label in labels[sentence.span] if label.aspect in known]) for sentence in parsed]

"""The parts of the paper's reader that are counts: the nouns that name aspects, opinion words, and model M2."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ratings.evaluation.tally import Tally
from ratings.reading.labels import LabelledOpinion
from ratings.reading.paper.annotation import Annotated, Names, head_of
from ratings.reading.paper.implicit import M2, Variant, counted_words
from ratings.reading.paper.sentence import Sentence
from ratings.taxonomy import Slug

# The paper's annotators marked single words, and ours mark phrases, so chance words must be kept out of its lists.
FEWEST = 2
FEWEST_FOR_ALWAYS = 5
ALWAYS_SHARE = 0.2
JUDGING_SHARE = 0.4
IMPLYING_SHARE = 0.1
CANDIDATE_SHARE = 0.05
# The paper's linear search.
THRESHOLDS = [step / 100 for step in range(100)]


def count_names(labelled: Sequence[tuple[Sentence, Sequence[LabelledOpinion]]]) -> Names:
    nouns = Counter(word.text for sentence, _ in labelled for word in sentence.words if word.is_noun)
    named: defaultdict[str, Counter[Slug]] = defaultdict(Counter)
    for sentence, labels in labelled:
        for label in labels:
            if not (label.dish or label.implicit) and (target := sentence.places_in(label.target)):
                named[sentence.texts[head_of(sentence, target)]][label.aspect] += 1
    usual = {noun: aspects.most_common(1)[0][0] for noun, aspects in named.items() if aspects.total() >= FEWEST}
    always = {noun for noun in usual if named[noun].total() >= max(FEWEST_FOR_ALWAYS, ALWAYS_SHARE * nouns[noun])}
    return Names(usual, always | {noun for noun, aspect in usual.items() if noun == aspect})


def count_judging(annotated: Sequence[Annotated]) -> set[str]:
    uses = Counter(word for one in annotated for word in one.sentence.texts)
    judgements = Counter(
        one.sentence.texts[place]
        for one in annotated
        for place in {place for label in one.labels for place in one.sentence.places_in(label.words)}
        if one.sentence.words[place].tag.startswith(("JJ", "VB", "NN", "UH"))
    )
    return {word for word, count in judgements.items() if count >= max(FEWEST, JUDGING_SHARE * uses[word])}


class Keywords:
    """Picks the one word of a labelled phrase that best tells its aspect: "rude" in "was really quite rude"."""

    def __init__(self, annotated: Sequence[Annotated]) -> None:
        self._uses = Counter(word for one in annotated for word in one.sentence.texts)
        self._in_phrases = Counter(
            (one.sentence.texts[place], label.aspect)
            for one in annotated
            for label in one.labels
            for place in one.sentence.places_in(label.words)
        )

    def of(self, sentence: Sentence, places: Iterable[int], aspect: Slug) -> int:
        def telling(place: int) -> tuple[bool, float]:
            word = sentence.words[place]
            qualifies = word.relation in ("advmod", "neg") and sentence.words[word.head].tag.startswith("JJ")
            return not qualifies, self._in_phrases[word.text, aspect] / (self._uses[word.text] + 5)

        return max(places, key=telling)


def count_m2(annotated: Sequence[Annotated]) -> M2:
    keywords = Keywords(annotated)
    words_of = [set(counted_words(one.sentence, one.explicit)) for one in annotated]
    frequencies = Counter(word for words in words_of for word in words)
    implied: defaultdict[str, Counter[Slug]] = defaultdict(Counter)
    together: defaultdict[Slug, Counter[str]] = defaultdict(Counter)
    for one, words in zip(annotated, words_of, strict=True):
        for places, aspect in one.implicit:
            implied[one.sentence.texts[keywords.of(one.sentence, places, aspect)]][aspect] += 1
        for aspect in {aspect for _, aspect in one.implicit}:
            together[aspect].update(word for word in words if frequencies[word] >= FEWEST)

    candidates = {
        word: {aspect: n for aspect, n in aspects.items() if n >= max(FEWEST, CANDIDATE_SHARE * aspects.total())}
        for word, aspects in implied.items()
        if aspects.total() >= IMPLYING_SHARE * frequencies[word]
    }
    m2 = M2(
        {word: aspects for word, aspects in candidates.items() if aspects},
        {aspect: dict(words) for aspect, words in together.items()},
        {word: frequencies[word] for words in together.values() for word in words},
        {},
    )
    return replace(m2, thresholds={variant.value: best_threshold(m2, annotated, variant) for variant in Variant})


def best_threshold(m2: M2, annotated: Sequence[Annotated], variant: Variant) -> float:
    """The lowest that gives the best F1 on the training sentences, with their explicit aspects given."""
    proposed: list[tuple[float, bool]] = []
    expected = 0
    for one in annotated:
        aspects = {aspect for _, aspect in one.implicit}
        expected += len(aspects)
        ascending = sorted(m2.propose(one.sentence, one.explicit, variant), key=lambda implied: implied.score)
        best = {implied.aspect: implied.score for implied in ascending}
        proposed += ((score, aspect in aspects) for aspect, score in best.items())

    def f1(threshold: float) -> float:
        passed = [right for score, right in proposed if score > threshold]
        return Tally(sum(passed), len(passed), expected).f1

    return max(THRESHOLDS, key=f1)

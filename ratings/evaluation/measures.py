"""The overall measures of a reader. Each gives one passage's share; docs/accuracy.md defines them in words."""

from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from statistics import fmean

from ratings.evaluation.comparison import Comparison, Verdict, by_sentence
from ratings.evaluation.estimates import Estimate, Share, estimate, f1_share
from ratings.evaluation.tally import Tally
from ratings.reading.labels import NEUTRAL, overlap, sign
from ratings.reading.results import Span


def topics(verdicts: Iterable[Verdict]) -> set[tuple[Span, str]]:
    return {verdict.topic for verdict in verdicts}


def claims(verdicts: Iterable[Verdict]) -> set[tuple[Span, str, int]]:
    return {verdict.claim for verdict in verdicts}


def _f1(expected: Set[Hashable], found: Set[Hashable]) -> Share:
    return f1_share(Tally.of(expected, found))


def _share(hits: Sequence[bool]) -> Share:
    return Share(sum(hits), len(hits))


def _recall(one: Comparison, implicit: bool) -> Share:
    wanted = topics(verdict for verdict in one.expected if verdict.implicit == implicit)
    return Share(len(wanted & topics(one.found)), len(wanted))


def _sign_accuracy(one: Comparison) -> Share:
    labelled = topics(one.expected)
    given = claims(verdict for verdict in one.found if verdict.topic in labelled)
    return Share(len(given & claims(one.expected)), len(given))


def _five_class_accuracy(one: Comparison) -> Share:
    labelled = topics(one.expected)
    given = {(verdict.topic, verdict.sentiment) for verdict in one.found if verdict.topic in labelled}
    return Share(len(given & {(verdict.topic, verdict.sentiment) for verdict in one.expected}), len(given))


def _sentence_sign(one: Comparison) -> Share:
    def overall(verdicts: list[Verdict]) -> int:
        return sign(fmean([NEUTRAL + sign(verdict.sentiment) for verdict in verdicts] or [NEUTRAL]))

    found = by_sentence(one.found)
    return _share([overall(said) == overall(found[sentence]) for sentence, said in by_sentence(one.expected).items()])


def _target_and_sign(one: Comparison) -> Share:
    expected = {
        (verdict.sentence, verdict.target, sign(verdict.sentiment)) for verdict in one.expected if verdict.target
    }
    labelled = by_sentence(one.expected)
    found = set()
    for verdict in one.found:
        if verdict.target:
            same = (label.target for label in labelled[verdict.sentence] if overlap(label.target, verdict.target))
            found.add((verdict.sentence, next(same, verdict.target), sign(verdict.sentiment)))
    return _f1(expected, found)


def _opinion_phrases(one: Comparison) -> Share:
    """Of the opinions on a labelled target, those whose words touch words that are labelled as said of it."""
    labelled = by_sentence(one.expected)
    hits = []
    for verdict in one.found:
        if on_target := [label for label in labelled[verdict.sentence] if overlap(label.target, verdict.target)]:
            hits.append(any(overlap(label.words, verdict.words) for label in on_target))
    return _share(hits)


def _dish_verdicts(one: Comparison) -> tuple[list[Verdict], set[tuple[Span | None, int]]]:
    expected = [verdict for verdict in one.expected if verdict.target in one.expected_dishes]
    found: set[tuple[Span | None, int]] = {
        (dish, sign(verdict.sentiment))
        for mention, dish in one.found_dishes.items()
        for verdict in one.found
        if overlap(verdict.target, mention)
    }
    return expected, found


def _dish_and_sign(one: Comparison) -> Share:
    expected, found = _dish_verdicts(one)
    return _f1({(verdict.target, sign(verdict.sentiment)) for verdict in expected}, found)


def _later_verdicts(one: Comparison) -> Share:
    expected, found = _dish_verdicts(one)
    later = {(v.target, sign(v.sentiment)) for v in expected if v.target and v.target.start < v.sentence.start}
    return Share(len(later & found), len(later))


MEASURES: dict[str, Callable[[Comparison], Share]] = {
    "aspect F1": lambda one: _f1(topics(one.expected), topics(one.found)),
    "aspect+sign F1": lambda one: _f1(claims(one.expected), claims(one.found)),
    "explicit aspect recall": lambda one: _recall(one, implicit=False),
    "implicit aspect recall": lambda one: _recall(one, implicit=True),
    "sign accuracy": _sign_accuracy,
    "five-class accuracy": _five_class_accuracy,
    "sentence sign accuracy": _sentence_sign,
    "target+sign F1": _target_and_sign,
    "opinion phrase accuracy": _opinion_phrases,
    "dish mention F1": lambda one: _f1(one.expected_dishes, set(one.found_dishes.values())),
    "dish+sign F1": _dish_and_sign,
    "later dish verdict recall": _later_verdicts,
}


def measure(name: str, comparisons: Iterable[Comparison]) -> Estimate | None:
    return estimate([MEASURES[name](one) for one in comparisons])

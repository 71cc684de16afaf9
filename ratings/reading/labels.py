"""What people have decided that a review says, and how that masks the model's reading of it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Self

from ratings.reading.results import Mention, Opinion, Reading, Span
from ratings.scoring.votes import NEGATIVE, POSITIVE

NEUTRAL = 3
DISH = "dish"


def sign(sentiment: float) -> int:
    return (sentiment >= POSITIVE) - (sentiment <= NEGATIVE)


def overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one.start < other.end and other.start < one.end


@dataclass(frozen=True, slots=True)
class LabelledOpinion:
    """Its words lie in the labelled sentence. Its target may lie in another, where the sentence says only "it"."""

    aspect: str
    sentiment: int
    target: Span | None = None
    words: Span | None = None
    dish: bool = False
    implicit: bool = False

    @property
    def bare(self) -> bool:
        """It names a thing without judging it, and so casts no vote."""
        return self.words is None and self.sentiment == NEUTRAL

    def moved(self, by: int) -> Self:
        target, words = (span and Span(span.start + by, span.end + by) for span in (self.target, self.words))
        return replace(self, target=target, words=words)

    def as_json(self) -> dict[str, Any]:
        """With the keys of the files of labelled data."""
        target, words = (list(span) if span else None for span in (self.target, self.words))
        verdict = {"aspect": self.aspect, "sentiment": self.sentiment, "implicit": self.implicit}
        return {"target": target, "dish": self.dish, "opinion": words, **verdict}

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Self:
        target, words = (Span(*row[key]) if row[key] else None for key in ("target", "opinion"))
        return cls(row["aspect"], row["sentiment"], target, words, row["dish"], row["implicit"])


@dataclass(frozen=True, slots=True)
class LabelledSentence:
    span: Span
    opinions: tuple[LabelledOpinion, ...]


@dataclass(frozen=True, slots=True)
class LabelledMention:
    """`sentiment` is None where the dish is only named."""

    span: Span
    sentence: Span
    is_dish: bool
    sentiment: int | None


@dataclass(frozen=True, slots=True)
class CheckedOpinion(Opinion):
    """One that people gave."""


def corrected(
    reading: Reading, sentences: Sequence[LabelledSentence], mentions: Sequence[LabelledMention], all_spans: list[Span]
) -> Reading:
    """The reading as people would have it. A sentence's label says more than a mention's, so it has the last word.

    `all_spans` holds every sentence of the text, labelled or not.
    """
    for mention in mentions:
        reading = _with_mention(reading, mention)
    return _with_sentences(reading, sentences, all_spans)


def _with_mention(reading: Reading, label: LabelledMention) -> Reading:
    named = [mention for mention in reading.mentions if not overlap(mention.span, label.span)]
    if not label.is_dish:
        return replace(reading, mentions=tuple(named))
    on_it = [replace(one, target=label.span) for one in reading.opinions if overlap(one.target, label.span)]
    others = [one for one in reading.opinions if not overlap(one.target, label.span)]
    if label.sentiment is None:
        on_it = []
    # Where the model has the right side, its opinions stay: they also say whether it was the taste or the price.
    elif not on_it or sign(fmean(one.score for one in on_it)) != sign(label.sentiment):
        on_it = [_checked(LabelledOpinion(DISH, label.sentiment, label.span), label.sentence)]
    return Reading(reading.language, (*others, *on_it), (*named, Mention(label.span, label.sentence)))


def _with_sentences(reading: Reading, labels: Sequence[LabelledSentence], all_spans: list[Span]) -> Reading:
    def masked(span: Span) -> bool:
        return any(overlap(span, label.span) for label in labels)

    mentions = [mention for mention in reading.mentions if not masked(mention.span)]
    dishes = {one.target for label in labels for one in label.opinions if one.dish and one.target}
    for dish in sorted(dishes, key=lambda span: (span.start - span.end, span)):
        if not any(overlap(dish, mention.span) for mention in mentions):
            mentions.append(Mention(dish, next((span for span in all_spans if overlap(span, dish)), dish)))

    opinions = [one for one in reading.opinions if not masked(one.words or one.sentence)]
    opinions += (_checked(one, label.span) for label in labels for one in label.opinions if not one.bare)
    on_a_dish = dishes | {mention.span for mention in reading.mentions}
    aimed = (_aimed(one, mentions) if one.target in on_a_dish else one for one in opinions)
    return Reading(
        reading.language,
        tuple(sorted(aimed, key=lambda one: one.sentence)),
        tuple(sorted(mentions, key=lambda mention: mention.span)),
    )


def _checked(one: LabelledOpinion, sentence: Span) -> Opinion:
    return CheckedOpinion(one.aspect, one.sentiment, one.sentiment, 1.0, one.implicit, sentence, one.target, one.words)


def _aimed(opinion: Opinion, mentions: Iterable[Mention]) -> Opinion:
    """People and the model may cut a dish's name differently, and an opinion finds its dish by the exact span."""
    span = next((mention.span for mention in mentions if overlap(mention.span, opinion.target)), opinion.target)
    return replace(opinion, target=span)

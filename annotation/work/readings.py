"""What the site now says of some reviews, in the form in which annotators answer."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean
from typing import Any, NamedTuple

from annotation.crowd.answers import DishChoice, Opinions
from ratings.models import Mention, MentionLabel, Opinion
from ratings.reading.labels import DISH, NEUTRAL, LabelledOpinion, overlap
from ratings.reading.results import Span


class Read(NamedTuple):
    sentence: Span
    opinion: LabelledOpinion
    score: float
    confidence: float


class Named(NamedTuple):
    span: Span
    sentence: Span
    menu_dish: int | None


class Readings:
    """Loaded by a filter that fits both opinions and mentions, such as `restaurant=3` or `review=7`."""

    def __init__(self, **among: Any) -> None:
        self.opinions: dict[int, list[Read]] = defaultdict(list)
        self.mentions: dict[int, list[Named]] = defaultdict(list)
        spans = [f"{part}_{edge}" for part in ("sentence", "target", "words") for edge in ("start", "end")]
        verdict = ("review", "aspect", "sentiment", "mention", "implicit", "score", "confidence")
        for row in Opinion.objects.filter(**among).order_by("pk").values_list(*verdict, *spans):
            review, aspect, sentiment, mention, implicit, score, confidence = row[:7]
            target, words = (None if row[at] is None else Span(*row[at : at + 2]) for at in (9, 11))
            opinion = LabelledOpinion(aspect, sentiment, target, words, mention is not None, implicit)
            self.opinions[review].append(Read(Span(*row[7:9]), opinion, score, confidence))
        mentions = Mention.objects.filter(**among).order_by("start")
        for review, dish, on_menu, *edges in mentions.values_list(
            "review", "dish", "dish__on_menu", "start", "end", *spans[:2]
        ):
            self.mentions[review].append(Named(Span(*edges[:2]), Span(*edges[2:]), dish if on_menu else None))

    def of_sentence(self, review: int, sentence: Span) -> Opinions:
        judged = [read.opinion for read in self.opinions[review] if overlap(read.sentence, sentence)]
        unjudged = (
            LabelledOpinion(DISH, NEUTRAL, named.span, dish=True)
            for named in self.mentions[review]
            if overlap(named.span, sentence) and all(opinion.target != named.span for opinion in judged)
        )
        return (*judged, *unjudged)

    def on(self, review: int, named: Named) -> Iterator[Read]:
        return (read for read in self.opinions[review] if read.opinion.target == named.span)

    def of_mention(self, review: int, named: Named) -> DishChoice:
        scores = [read.score for read in self.on(review, named)]
        match = MentionLabel.Match.ITEM if named.menu_dish else MentionLabel.Match.NOT_ON_MENU
        return DishChoice(match.value, named.menu_dish, round(fmean(scores)) if scores else None)

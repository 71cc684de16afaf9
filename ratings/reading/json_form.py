"""A reading in the fixed JSON form of `eatery analyze` and the API."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from ratings.reading.results import Reading, Span


def reading_as_json(text: str, reading: Reading, items: Sequence[int | None] | None = None) -> dict[str, Any]:
    """`items` holds each mention's index into the menu, if there is a menu."""
    opinions = [
        {
            "aspect": opinion.aspect,
            "sentiment": opinion.sentiment,
            "score": opinion.score,
            "confidence": opinion.confidence,
            "implicit": opinion.implicit,
            "target": opinion.target and _quote(text, opinion.target),
            "opinion": opinion.words and _quote(text, opinion.words),
        }
        for opinion in reading.opinions
    ]
    items = [None] * len(reading.mentions) if items is None else items
    dishes = [
        {**_quote(text, mention.span), "item": item, "sentiment": sentiment}
        for mention, item, sentiment in zip(reading.mentions, items, dish_sentiments(reading), strict=True)
    ]
    return {"language": reading.language, "opinions": opinions, "dishes": dishes}


def dish_sentiments(reading: Reading) -> list[int]:
    """For each mention, the mean of the opinions on it, to the nearest class; 3 if there are none."""
    sentiments = defaultdict(list)
    for opinion in reading.opinions:
        sentiments[opinion.target].append(opinion.sentiment)
    return [round(fmean(sentiments.get(mention.span, [3]))) for mention in reading.mentions]


def _quote(text: str, span: Span) -> dict[str, Any]:
    return {"text": span.of(text), "start": span.start, "end": span.end}

"""Accepted labels in the forms of the files of labelled data, as tables of `eatery export`, and as tagged lines."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from annotation.crowd import tags
from ratings import exports
from ratings.exports import Row, Selection
from ratings.models import Label, LinkPin, MentionLabel, Restaurant
from ratings.models.labels import hash_of
from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.results import Span

L = TypeVar("L", Label, MentionLabel)
ID_LENGTH = 12


class Nested(list[Any]):
    """A list in JSON Lines, and JSON in a cell of CSV."""

    def __str__(self) -> str:
        return json.dumps(self)


@dataclass(frozen=True, slots=True)
class NumberedReview:
    """A labelled review. Its number is as in the table of reviews."""

    pk: int
    number: int
    text: str

    @property
    def id(self) -> str:
        return hash_of(self.text)[:ID_LENGTH]


def labelled(model: type[L], restaurant: Restaurant, selection: Selection) -> Iterator[tuple[NumberedReview, list[L]]]:
    """Suspended labels are left out, and so are those of hidden reviews."""
    by_review: dict[int | None, list[L]] = defaultdict(list)
    for label in model.objects.filter(review__restaurant=restaurant).order_by("sentence_start"):
        by_review[label.review_id].append(label)
    for number, review in exports.numbered_reviews(restaurant, selection) if by_review else ():
        if holding := [label for label in by_review[review.pk] if label.text_hash == hash_of(review.text)]:
            yield NumberedReview(review.pk, number, review.text), holding


@exports.table(
    "annotations", "review_id", "review_number", "start", "text", "sentences", "labels", "complete", dated=True
)
def annotations(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    for review, labels in labelled(Label, restaurant, selection):
        for run in _runs(review.text, [label.plain() for label in labels]):
            yield review.id, review.number, *_passage(review.text, run)


def _runs(text: str, sentences: Sequence[LabelledSentence]) -> Iterator[list[LabelledSentence]]:
    """Sentences that follow each other. A gap would teach the reader that what lies in it holds no opinion."""
    run: list[LabelledSentence] = []
    for sentence in sentences:
        if run and text[run[-1].span.end : sentence.span.start].strip():
            yield run
            run = []
        run.append(sentence)
    yield run


def _passage(text: str, run: Sequence[LabelledSentence]) -> Row:
    """It reaches as far as its targets do, and is not `complete` if that takes in words that nobody labelled."""
    own = Span(run[0].span.start, run[-1].span.end)
    spans = [own, *(opinion.target for sentence in run for opinion in sentence.opinions if opinion.target)]
    start, end = min(span.start for span in spans), max(span.end for span in spans)
    places = Nested([sentence.span.start - start, sentence.span.end - start] for sentence in run)
    labels = Nested(
        {"sentence": place, **opinion.moved(-start).as_json()}
        for place, sentence in zip(places, run, strict=True)
        for opinion in sentence.opinions
    )
    return start, text[start:end], places, labels, (start, end) == own


@exports.table("matches", "menu", "reviews", dated=True)
def matches(restaurant: Restaurant, selection: Selection) -> Iterator[Row]:
    reviews = list(labelled(MentionLabel, restaurant, selection))
    if not reviews:
        return
    menu = list(restaurant.dishes.filter(on_menu=True).order_by("position"))
    item_of = {dish.pk: item for item, dish in enumerate(menu)}
    pins = LinkPin.objects.filter(review__restaurant=restaurant).values_list("review", "start", "dish")
    items = {(review, start): item_of.get(dish) for review, start, dish in pins}

    def mention(label: MentionLabel) -> dict[str, Any]:
        item = items.get((label.review_id or 0, label.start))
        return {
            "start": label.start,
            "end": label.end,
            "item": item,
            "match": label.match,
            "sentiment": label.sentiment,
        }

    def mentions(labels: list[MentionLabel]) -> list[dict[str, Any]]:
        """Without those whose dish has left the menu, and so has no item."""
        rows = map(mention, sorted(labels, key=lambda label: label.start))
        return [row for row in rows if row["item"] is not None or row["match"] != MentionLabel.Match.ITEM]

    yield (
        Nested({"name": dish.name, "description": dish.description} for dish in menu),
        Nested(
            {"review_id": review.id, "review_number": review.number, "text": review.text, "mentions": mentions(labels)}
            for review, labels in reviews
        ),
    )


def tagged_lines(selection: Selection) -> Iterator[str]:
    """One sentence a line. Raises ExportError."""
    for *_, text, sentences, labels, _ in exports.rows("annotations", selection):
        for span in sentences:
            opinions = (LabelledOpinion.from_json(label) for label in labels if label["sentence"] == span)
            yield tags.write(text, Span(*span), tags.tags_of(opinions, Span(*span)))

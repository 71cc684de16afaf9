"""Reviews with stated readings, so that figures can be worked out by hand. Matching and rating are the real ones."""

import datetime
from typing import NamedTuple

from django.utils.text import slugify

from ratings.models import City, MenuItem, Restaurant, Review
from ratings.pipeline import queue, work
from ratings.pipeline.read import store_readings
from ratings.reading.results import Mention, Opinion, Reading, Span
from ratings.reading.sentences import split_sentences

TODAY = datetime.date(2026, 6, 1)


class Says(NamedTuple):
    aspect: str
    sentiment: int
    words: str
    dish: str = ""
    confidence: float = 0.95


def restaurant(name, city="Lisbon", menu=(), **fields):
    """`menu` holds names, or pairs of a name and a price."""
    town = City.objects.get_or_create(slug=slugify(city), name=city)[0] if city else None
    place = Restaurant.objects.create(name=name, slug=slugify(name, allow_unicode=True), city=town, **fields)
    lines = ((line, None) if isinstance(line, str) else line for line in menu)
    MenuItem.objects.bulk_create(
        MenuItem(restaurant=place, position=position, name=name, price=price, currency="EUR")
        for position, (name, price) in enumerate(lines)
    )
    queue.touch([place.pk])
    return place


def review(place, text, *said, date=TODAY, language="en", **fields):
    def find(words):
        return Span(text.index(words), text.index(words) + len(words))

    def sentence_of(words):
        return next(span for span in split_sentences(text) if span.end > text.index(words))

    opinions = tuple(
        Opinion(
            aspect, sentiment, sentiment, sure, False, sentence_of(words), find(dish) if dish else None, find(words)
        )
        for aspect, sentiment, words, dish, sure in said
    )
    mentions = tuple(Mention(find(dish), sentence_of(dish)) for dish in sorted({s.dish for s in said} - {""}))
    stored = Review.objects.create(restaurant=place, text=text, date=date, **fields)
    store_readings({stored.pk: Reading(language, opinions, mentions)}, "stated")
    return stored


def votes(place, aspect, sentiments, dish=""):
    """One review for each sentiment."""
    for sentiment in sentiments:
        words = f"worth {sentiment} out of 5"
        review(place, f"We thought that the {dish or aspect} was {words}.", Says(aspect, sentiment, words, dish))


def rate():
    assert not work.finish()

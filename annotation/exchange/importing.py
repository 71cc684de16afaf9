"""Files of labels, as `eatery export` writes them. A row finds its review by its restaurant and its text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from django.db.models import Q

from annotation.crowd.answers import DishChoice
from annotation.crowd.parsing import MOST_OPINIONS, parse_opinion, parse_sentiment, parse_span
from annotation.exports import ID_LENGTH
from annotation.models import Task
from annotation.work import settling
from ratings.dishes.menu import dish_key
from ratings.exports import Selection, numbered_reviews
from ratings.models import Aspect, Dish, Label, LinkPin, MentionLabel, Restaurant, Review
from ratings.models.labels import hash_of
from ratings.pipeline import bulk, labels
from ratings.reading.labels import LabelledOpinion, LabelledSentence
from ratings.reading.results import Span
from ratings.reading.sentences import split_sentences
from ratings.sources.records import Skipped
from ratings.taxonomy import Taxonomy

Row = Mapping[str, Any]
Match = MentionLabel.Match


@dataclass(slots=True)
class Report:
    """`counts` has how many were added, and how many known already. `faults` has each left-out line, and why."""

    counts: Counter[str] = field(default_factory=Counter)
    faults: list[tuple[int, str]] = field(default_factory=list)


def import_rows(rows: Iterable[tuple[int, Any]], on_progress: Callable[[int], None] = lambda rows: None) -> Report:
    """Accept each row's labels, as a reviewer might. A row at fault is left out whole, and the rest go in."""
    report, tree = Report(), Aspect.objects.taxonomy()
    by_place = defaultdict(list)
    for line, row in rows:
        if isinstance(row, dict):
            by_place[str(row.get("restaurant_id") or ""), str(row.get("restaurant") or "")].append((line, row))
        else:
            report.faults.append((line, row.cause if isinstance(row, Skipped) else "is not a JSON object"))
    for (identity, name), its_rows in by_place.items():
        candidates = Candidates(identity, name)
        for line, row in its_rows:
            try:
                with bulk.turn():
                    report.counts.update(
                        list(_matches(row, candidates) if "menu" in row else _passage(row, candidates, tree))
                    )
            except ValueError as error:
                report.faults.append((line, str(error)))
            on_progress(1)
    report.faults.sort()
    return report


class Candidates:
    """The reviews of the restaurants with this id, or failing that this name."""

    def __init__(self, identity: str, name: str) -> None:
        self.called = identity or name
        places: list[Restaurant] = []
        if self.called and self.called.isprintable():
            places += Restaurant.objects.filter(
                Q(external_id=identity) | Q(slug=identity) if identity else Q(name=name)
            )
        self.reviews = [
            (number, Review(pk=review.pk, restaurant=place, text=review.text))
            for place in places
            for number, review in numbered_reviews(place, Selection())
        ]

    def find(self, row: Row) -> tuple[Review, int]:
        """The review that holds the row's text, and where. The row's other keys only choose among several."""
        text = row.get("text")
        if not isinstance(text, str) or not text:
            raise ValueError('it needs a "text"')
        if not self.reviews:
            raise ValueError(f"the site has no reviews of a restaurant {self.called[:80]!r}")
        holding = [(number, review) for number, review in self.reviews if text in review.text]
        if not holding:
            raise ValueError(f"no review of {self.called[:80]!r} has this text")

        def fit(found: tuple[int, Review]) -> tuple[bool, ...]:
            number, review = found
            same_id = hash_of(review.text)[:ID_LENGTH] == row.get("review_id")
            return same_id, number == row.get("review_number"), review.text == text

        _, review = max(holding, key=fit)
        start = row.get("start")
        fits = type(start) is int and 0 <= start < len(review.text) and review.text.startswith(text, start)
        return review, start if fits and start is not None else review.text.index(text)


def _listed(row: Row, key: str) -> list[Any]:
    if not isinstance(value := row.get(key), list):
        raise ValueError(f'it needs a list of "{key}"')
    return value


def _objects(row: Row, key: str) -> list[Row]:
    if not all(isinstance(one, dict) for one in _listed(row, key)):
        raise ValueError(f'each of its "{key}" must be an object')
    return _listed(row, key)


def _passage(row: Row, candidates: Candidates, tree: Taxonomy) -> Iterator[str]:
    review, start = candidates.find(row)
    passage = Span(0, len(row["text"]))
    spans = sorted(parse_span(span, passage, "a sentence") for span in _listed(row, "sentences"))
    if any(first.end > second.start for first, second in pairwise(spans)):
        raise ValueError("its sentences overlap")
    said: dict[Span, list[LabelledOpinion]] = {span: [] for span in spans}
    for label in _objects(row, "labels"):
        sentence = parse_span(label.get("sentence"), passage, "a label's sentence")
        if sentence not in said:
            raise ValueError(f"a label's sentence, {list(sentence)}, is not among its sentences")
        if len(said[sentence]) == MOST_OPINIONS:
            raise ValueError(f"a sentence has over {MOST_OPINIONS} labels")
        said[sentence].append(parse_opinion(label, passage, sentence, tree).moved(start))
    same_text = {"review": review, "text_hash": hash_of(review.text)}
    known = [label.plain() for label in Label.objects.filter(**same_text)]
    for span, opinions in said.items():
        new = LabelledSentence(Span(span.start + start, span.end + start), tuple(opinions))
        if new not in known:
            _drop_tasks(
                **same_text, mention_start=None, sentence_start__lt=new.span.end, sentence_end__gt=new.span.start
            )
            labels.accept(review, new, Label.Source.FILE, urgent=False)
        yield "known" if new in known else "added"


def _matches(row: Row, candidates: Candidates) -> Iterator[str]:
    menu = [str(item.get("name")) for item in _objects(row, "menu")]
    for entry in _objects(row, "reviews"):
        if not _objects(entry, "mentions"):
            continue
        review, start = candidates.find(entry)
        for mention in entry["mentions"]:
            at = parse_span([mention.get("start"), mention.get("end")], Span(0, len(entry["text"])), "a mention")
            yield _mention(review, Span(at.start + start, at.end + start), _choice(mention, menu, review))


def _choice(mention: Row, menu: list[str], review: Review) -> DishChoice:
    item, match, sentiment = mention.get("item"), mention.get("match"), mention.get("sentiment")
    sentiment = None if sentiment is None else parse_sentiment(sentiment)
    if item is None:
        if match not in (Match.NOT_ON_MENU, Match.NOT_A_DISH, Match.AMBIGUOUS):
            raise ValueError("a mention with no item needs a match: not_on_menu, not_a_dish or ambiguous")
        return DishChoice(match, None, sentiment)
    if type(item) is not int or not 0 <= item < len(menu):
        raise ValueError("a mention's item must be a position in the menu, from 0")
    key = dish_key(menu[item])
    dish = Dish.objects.filter(restaurant=review.restaurant_id, key=key).first() if key.isprintable() else None
    if dish is None:
        raise ValueError(f"the site's menu has no {menu[item][:80]!r}")
    return DishChoice(Match.ITEM, dish.pk, sentiment)


def _mention(review: Review, span: Span, choice: DishChoice) -> str:
    same_text = {"review": review, "text_hash": hash_of(review.text)}
    verdict = {"start": span.start, "end": span.end, "match": choice.match, "sentiment": choice.sentiment}
    pin = LinkPin.objects.filter(review=review, start=span.start)
    if (
        MentionLabel.objects.filter(**same_text, **verdict)
        and choice.dish == pin.values_list("dish", flat=True).first()
    ):
        return "known"
    _drop_tasks(**same_text, mention_start__lt=span.end, mention_end__gt=span.start)
    sentence = next((sentence for sentence in split_sentences(review.text) if sentence.end > span.start), span)
    labels.accept_mention(review, span, sentence, choice.match, choice.sentiment, Label.Source.FILE, urgent=False)
    pin.delete()
    settling.pin_link(review, span, choice)
    return "added"


def _drop_tasks(**these: object) -> None:
    for task in Task.objects.filter(**these).exclude(state=Task.State.DROPPED).values_list("pk", flat=True):
        settling.drop(task)

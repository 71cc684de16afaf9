"""Filling a campaign's queue, one restaurant at a time."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, NamedTuple, cast

from django.db import DatabaseError
from django.db.models import Model, QuerySet

from annotation.crowd import answers
from annotation.crowd.priority import Pick, pick, worth
from annotation.models import Campaign, Task
from annotation.work.readings import Named, Read, Readings
from ratings.dishes.inputs import Item, Mentions
from ratings.models import Aspect, AspectRating, Dish, DishRating, Label, MentionLabel, Review
from ratings.models.labels import hash_of
from ratings.pipeline import bulk
from ratings.pipeline.learning.live import live_matcher
from ratings.reading.labels import DISH, NEUTRAL, overlap
from ratings.reading.results import ENGLISH, Span
from ratings.reading.sentences import split_sentences
from ratings.taxonomy import ROOT

if TYPE_CHECKING:
    from ratings.dishes.matchers.ranker import Ranker

log = logging.getLogger(__name__)

# In characters. Less is ":)", and more is a paragraph without full stops, which nobody can mark on a phone.
SHORTEST, LONGEST = 4, 400
LIKELY_DISHES = 5
DISH_SHARE = MARK_SHARE = 0.25


class Subject(NamedTuple):
    review: int
    sentence: Span
    mention: Named | None = None


def unfilled() -> QuerySet[Campaign]:
    return Campaign.objects.filter(active=True).exclude(filled_to=None)


def fill_next() -> bool:
    campaign = unfilled().order_by("filled_to", "pk").first()
    if campaign is None:
        return False
    restaurant = campaign.restaurants().filter(pk__gt=campaign.filled_to).values_list("pk", flat=True).first()
    try:
        tasks = list(Filler(campaign, restaurant).tasks()) if restaurant else []
    except DatabaseError:
        raise
    except Exception:
        # Tried again and again, one odd restaurant would hold up the campaign and take every worker down with it.
        log.exception("Campaign %s gets no tasks from restaurant %s", campaign.pk, restaurant)
        tasks = []
    with bulk.turn():
        # Two workers may have prepared the same restaurant; only one update will still find the campaign there.
        if Campaign.objects.filter(pk=campaign.pk, filled_to=campaign.filled_to).update(filled_to=restaurant):
            Task.objects.bulk_create(tasks, ignore_conflicts=True)
    return True


def clear(campaign: Campaign) -> int:
    """Stop filling it, and remove the tasks that nobody has been dealt or has flagged. Returns how many."""
    Campaign.objects.filter(pk=campaign.pk).update(filled_to=None)
    untouched = campaign.tasks.filter(answers=None, flags=None)
    ids = list(untouched.values_list("pk", flat=True))
    removed = 0
    for first in range(0, len(ids), 500):
        with bulk.turn():
            locked = list(
                Task.objects.filter(pk__in=ids[first : first + 500]).select_for_update().values_list("pk", flat=True)
            )
            removed += untouched.filter(pk__in=locked).delete()[0]
    return removed


def new_task(campaign: Campaign, kind: str, review: int, text: str, sentence: Span, proposal: answers.Said) -> Task:
    """Unsaved."""
    return Task(
        campaign=campaign,
        kind=kind,
        review_id=review,
        text_hash=hash_of(text),
        sentence_start=sentence.start,
        sentence_end=sentence.end,
        proposal=answers.as_json(proposal),
        quorum=campaign.answers_per_task,
        seats=campaign.answers_per_task,
    )


class Filler:
    """Chooses one restaurant's tasks, leaving out what has a task or a label already."""

    def __init__(self, campaign: Campaign, restaurant: int) -> None:
        self.campaign, self.restaurant = campaign, restaurant
        self.random = Random(f"{campaign.pk} {restaurant}")
        self.tree = Aspect.objects.taxonomy()
        self.aspects = set(self.tree.under(self.tree.resolve(campaign.aspect or ROOT)))
        reviews = Review.objects.visible().filter(restaurant=restaurant, reading__language=ENGLISH)
        self.texts = dict(reviews.order_by("pk").values_list("pk", "text"))
        self.readings = Readings(restaurant=restaurant)

    def tasks(self) -> Iterator[Task]:
        count, asks_sentences = self.campaign.tasks_per_restaurant, self.campaign.asks_verify or self.campaign.asks_mark
        if self.campaign.asks_dish and DISH in self.aspects:
            dishes = list(self.dish_tasks(round(count * DISH_SHARE) if asks_sentences else count))
            count -= len(dishes)
            yield from dishes
        if asks_sentences:
            yield from self.sentence_tasks(count)

    def sentence_tasks(self, count: int) -> Iterator[Task]:
        taken = self.taken((Task, "sentence_"), (Label, "sentence_"))
        sentences = [
            Subject(review, span)
            for review, text in self.texts.items()
            for span in split_sentences(text)
            if SHORTEST <= span.end - span.start <= LONGEST and not any(overlap(span, other) for other in taken[review])
        ]
        ratings = AspectRating.objects.filter(restaurant=self.restaurant).values_list("aspect", "mean", "reviews")
        standing = {aspect: (mean or NEUTRAL, reviews) for aspect, mean, reviews in ratings}

        def worth_of(read: Read) -> float:
            mean, reviews = standing.get(self.tree.resolve(read.opinion.aspect), (NEUTRAL, 1))
            return worth(1 - read.confidence, read.score, mean, reviews)

        worths = {}
        for subject in sentences:
            said = [read for read in self.readings.opinions[subject.review] if read.sentence == subject.sentence]
            if wanted := [worth_of(read) for read in said if read.opinion.aspect in self.aspects]:
                worths[subject] = max(wanted)
        for picked in self.pick(sentences, worths, count):
            blind = self.campaign.asks_mark and self.random.random() < MARK_SHARE
            kind = Task.Kind.MARK if picked.at_random or blind or not self.campaign.asks_verify else Task.Kind.VERIFY
            yield self.task(picked, kind, self.readings.of_sentence(picked.subject.review, picked.subject.sentence))

    def dish_tasks(self, count: int) -> Iterator[Task]:
        menu = list(Dish.objects.filter(restaurant=self.restaurant, on_menu=True).order_by("position"))
        if not (menu and count):
            return
        taken = self.taken((Task, "mention_"), (MentionLabel, ""))
        named = {review: self.readings.mentions[review] for review in self.texts}
        ranked = cast("Ranker", live_matcher()).rank(
            [Item(dish.name, dish.description, None, dish.section) for dish in menu],
            [Mentions(self.texts[review], [one.span for one in mentions]) for review, mentions in named.items()],
        )
        ratings = DishRating.objects.filter(restaurant=self.restaurant, aspect="").values_list(
            "dish", "mean", "reviews"
        )
        standing = {dish: (mean or NEUTRAL, reviews) for dish, mean, reviews in ratings}
        worths, likely = {}, {}
        for (review, mentions), rankings in zip(named.items(), ranked, strict=True):
            for mention, candidates in zip(mentions, rankings, strict=True):
                if not any(overlap(mention.span, other) for other in taken[review]):
                    subject = Subject(review, mention.sentence, mention)
                    likely[subject] = [menu[candidate.item].pk for candidate in candidates[:LIKELY_DISHES]]
                    chances = [candidate.probability for candidate in candidates]
                    mean, reviews = standing.get(mention.menu_dish or 0, (NEUTRAL, len(self.texts)))
                    score = self.readings.of_mention(review, mention).sentiment or mean
                    worths[subject] = worth(1 - max([1 - sum(chances), *chances]), score, mean, reviews)
        for picked in self.pick(list(worths), worths, count):
            if mention_picked := picked.subject.mention:
                proposal = self.readings.of_mention(picked.subject.review, mention_picked)
                task = self.task(picked, Task.Kind.DISH, proposal)
                task.mention_start, task.mention_end = mention_picked.span
                task.likely_dishes = likely[picked.subject]
                yield task

    def taken(self, *kinds: tuple[type[Model], str]) -> dict[int, list[Span]]:
        """Each review's spans that have a row in one of these models, given with the prefix of its span's fields."""
        spans = defaultdict(list)
        for model, prefix in kinds:
            rows = model._default_manager.filter(review__restaurant=self.restaurant)
            if model is Task:
                rows = rows.filter(mention_start__isnull=prefix == "sentence_")
            for review, text_hash, *span in rows.values_list("review", "text_hash", f"{prefix}start", f"{prefix}end"):
                if text_hash == hash_of(self.texts.get(review, "")):
                    spans[review].append(Span(*span))
        return spans

    def pick(self, everything: list[Subject], worths: dict[Subject, float], count: int) -> list[Pick[Subject]]:
        return pick(everything, worths, count, self.campaign.random_share / 100, self.random)

    def task(self, picked: Pick[Subject], kind: str, proposal: answers.Said) -> Task:
        review, sentence, _ = picked.subject
        task = new_task(self.campaign, kind, review, self.texts[review], sentence, proposal)
        task.worth = task.priority = picked.worth
        task.at_random = picked.at_random
        return task

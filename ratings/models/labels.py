"""Decided: accepted labels. Write them through `pipeline.labels`, which has their reviews read again."""

from hashlib import sha256

from django.db import models

from ratings.models.reviews import Review
from ratings.reading.labels import LabelledMention, LabelledOpinion, LabelledSentence
from ratings.reading.results import Span


def hash_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Accepted(models.Model):
    """It holds while its review has the text that was labelled, and is suspended while it has another.

    It holds no text. If its review is deleted, as by undoing an import, it waits for the next review with that text.
    """

    class Source(models.TextChoices):
        CROWD = "crowd", "annotators who agreed"
        REVIEWER = "reviewer", "a reviewer"
        FILE = "file", "a file"

    review = models.ForeignKey(Review, models.SET_NULL, null=True, db_index=False)
    text_hash = models.CharField(max_length=64, db_index=True)
    sentence_start = models.PositiveIntegerField()
    sentence_end = models.PositiveIntegerField()
    source = models.CharField(max_length=10, choices=Source)
    accepted = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @property
    def sentence(self) -> Span:
        return Span(self.sentence_start, self.sentence_end)

    def holds(self) -> bool:
        return self.review is not None and hash_of(self.review.text) == self.text_hash


class Label(Accepted):
    """All that one sentence says, which may be nothing. It masks the model's reading of that sentence."""

    opinions = models.JSONField(help_text="Each as `LabelledOpinion.as_json` gives it, with offsets into the review.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "text_hash", "sentence_start"], name="one_label_per_sentence")
        ]

    def __str__(self) -> str:
        return f"review {self.review_id}, from character {self.sentence_start}"

    def plain(self) -> LabelledSentence:
        return LabelledSentence(self.sentence, tuple(map(LabelledOpinion.from_json, self.opinions)))


class MentionLabel(Accepted):
    """Whether some words name a dish, and what the writer thought of it. A LinkPin says which dish it is."""

    class Match(models.TextChoices):
        ITEM = "item", "on the menu"
        NOT_ON_MENU = "not_on_menu", "not on this menu"
        NOT_A_DISH = "not_a_dish", "not a dish"
        AMBIGUOUS = "ambiguous", "can’t tell"

    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    match = models.CharField(max_length=20, choices=Match)
    sentiment = models.PositiveSmallIntegerField(null=True, help_text="Empty where the dish is only named.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "text_hash", "start"], name="one_label_per_mention")]

    def __str__(self) -> str:
        return f"review {self.review_id}, characters {self.start} to {self.end}"

    def plain(self) -> LabelledMention:
        is_dish = self.match != self.Match.NOT_A_DISH
        return LabelledMention(Span(self.start, self.end), self.sentence, is_dish, self.sentiment)

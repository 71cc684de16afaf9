"""Derived: what the reader found in each review. Offsets count characters of the review's text."""

from typing import Self

from django.db import models

from ratings.models.dishes import Category, Dish
from ratings.models.restaurants import Restaurant
from ratings.models.reviews import Review
from ratings.taxonomy import Slug, Taxonomy


class Reading(models.Model):
    review = models.OneToOneField(Review, models.CASCADE, primary_key=True)
    language = models.CharField(max_length=10, blank=True)
    model = models.CharField(max_length=100, help_text="The version of the reader that made it.")

    def __str__(self) -> str:
        return f"review {self.review_id}, read by {self.model}"


class MentionQuerySet(models.QuerySet["Mention"]):
    def visible(self) -> Self:
        return self.filter(review__hidden=False)


class Mention(models.Model):
    """A dish or drink that a review names. With a category and no dish, it names only the kind: "the ramen"."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="mentions")
    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="mentions", db_index=False)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    sentence_start = models.PositiveIntegerField()
    sentence_end = models.PositiveIntegerField()
    dish = models.ForeignKey(Dish, models.SET_NULL, null=True, related_name="mentions")
    category = models.ForeignKey(Category, models.SET_NULL, null=True, related_name="mentions", db_index=False)

    objects = MentionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["restaurant", "category"])]

    def __str__(self) -> str:
        return self.review.text[self.start : self.end]


class OpinionQuerySet(models.QuerySet["Opinion"]):
    def visible(self) -> Self:
        return self.filter(review__hidden=False)

    def newest_first(self) -> Self:
        return self.order_by(models.F("review__date").desc(nulls_last=True), "-review", "sentence_start", "pk")

    def under(self, tree: Taxonomy, aspect: Slug) -> Self:
        """The opinions behind the aspect's rating."""
        return self.filter(aspect__in=tree.under(aspect))


class Opinion(models.Model):
    review = models.ForeignKey(Review, models.CASCADE, related_name="opinions")
    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="opinions", db_index=False)
    mention = models.ForeignKey(Mention, models.CASCADE, null=True, related_name="opinions")
    # The slug as read, not a foreign key: the tree resolves it, so editing the tree needs no new reading.
    aspect = models.CharField(max_length=50)
    sentiment = models.PositiveSmallIntegerField()
    score = models.FloatField()
    confidence = models.FloatField()
    implicit = models.BooleanField()
    sentence_start = models.PositiveIntegerField()
    sentence_end = models.PositiveIntegerField()
    target_start = models.PositiveIntegerField(null=True)
    target_end = models.PositiveIntegerField(null=True)
    words_start = models.PositiveIntegerField(null=True)
    words_end = models.PositiveIntegerField(null=True)
    checked = models.BooleanField(default=False, db_default=False, help_text="It comes from an accepted label.")

    objects = OpinionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["restaurant", "aspect", "review", "score"])]

    def __str__(self) -> str:
        return f"{self.aspect} {self.sentiment}"

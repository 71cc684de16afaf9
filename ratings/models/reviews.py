"""Given: reviews and photos."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from ratings.models.restaurants import Restaurant


class ReviewQuerySet(models.QuerySet["Review"]):
    def visible(self) -> Self:
        return self.filter(hidden=False)

    def newest_first(self) -> Self:
        return self.order_by(F("date").desc(nulls_last=True), "-pk")


class Review(models.Model):
    """Whoever adds or edits one calls `pipeline.queue.enqueue` in the same transaction."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="reviews", db_index=False)
    text = models.TextField(blank=True)
    title = models.TextField(blank=True, default="", db_default="", help_text="The text already starts with it.")
    stars = models.FloatField(null=True, blank=True)
    date = models.DateField(null=True, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="reviews",
        db_index=False,
        help_text="The diner who wrote it on this site. Imported reviews have none.",
    )
    hidden = models.BooleanField(default=False, db_default=False, help_text="A hidden review does not count.")

    objects = ReviewQuerySet.as_manager()

    class Meta:
        indexes = [
            # It alone lists a restaurant's visible reviews by date. Their rows lie all over the table.
            models.Index(fields=["restaurant", "date", "hidden", "id"], name="reviews_by_date"),
            models.Index(fields=["id"], condition=Q(hidden=True), name="hidden_reviews"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["author", "restaurant"], condition=Q(author__isnull=False), name="one_review_per_diner"
            )
        ]

    def __str__(self) -> str:
        return self.text[:60]


class Photo(models.Model):
    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="photos")
    review = models.ForeignKey(Review, models.CASCADE, null=True, blank=True, related_name="photos")
    image = models.FileField(db_index=True)
    caption = models.CharField(max_length=500, blank=True)
    # Derived from the caption, by matching.
    dish = models.ForeignKey("Dish", models.SET_NULL, null=True, blank=True, related_name="photos")

    def __str__(self) -> str:
        return self.caption or str(self.image)

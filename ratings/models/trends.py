"""Derived: each restaurant's sums, written with its ratings, and the snapshots that add them up."""

from django.db import models

from ratings.models.restaurants import Restaurant


class Measure(models.TextChoices):
    """What each review gives one value of, and what the subject of that is."""

    ASPECT = "aspect", "Its vote at or under an aspect"
    CATEGORY = "category", "Its vote on a kind of dish"
    NAMED = "named", "That it names a kind of dish"
    BAND = "band", "Its vote on dishes in a price band, such as USD:10"
    PRICE = "price", "The mean price of the dishes that it names, in one currency"
    STARS = "stars", "Its stars"
    LENGTH = "length", "Its number of words, if it is in English"


class Tally(models.Model):
    """One measure, summed over a restaurant's reviews. Totals are in hundredths."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="tallies", db_index=False)
    measure = models.CharField(max_length=10, choices=Measure)
    subject = models.CharField(max_length=100, blank=True)
    reviews = models.PositiveIntegerField()
    total = models.BigIntegerField()
    years = models.JSONField(help_text="The reviews and their total in each year.")

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["restaurant", "measure", "subject"], name="one_tally_each")]
        indexes = [models.Index(fields=["measure", "subject", "-reviews", "restaurant"], name="behind_a_figure")]

    def __str__(self) -> str:
        return f"{self.measure} {self.subject}: {self.reviews} reviews"


class History(models.Model):
    restaurant = models.OneToOneField(Restaurant, models.CASCADE, primary_key=True)
    months = models.JSONField(help_text="For each aspect, the columns of its `Months`.")
    words = models.JSONField(help_text="Rows of a number of sampled reviews, and the words that so many of them use.")

    class Meta:
        verbose_name_plural = "histories"

    def __str__(self) -> str:
        return f"history of restaurant {self.restaurant_id}"


class Trend(models.Model):
    """One page's worth of a snapshot, as `scoring.trends.figures` describes it."""

    key = models.CharField(max_length=250, primary_key=True)
    content = models.JSONField()

    def __str__(self) -> str:
        return self.key

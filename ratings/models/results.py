"""Derived: the ratings that pages show."""

from typing import Self, TypeVar

from django.db import models
from django.db.models import F

from ratings.models.dishes import Category, Dish
from ratings.models.restaurants import City, Restaurant

R = TypeVar("R", bound="Rating")


class RatingQuerySet(models.QuerySet[R]):
    def scored(self) -> Self:
        return self.filter(score__isnull=False)

    def best_first(self) -> Self:
        """By the lower bound, so that a few raves do not outrank a long record."""
        return self.order_by(F("low").desc(nulls_last=True), "-reviews", "pk")


class Rating(models.Model):
    """The fields of `scoring.Rating`."""

    score = models.FloatField(null=True)
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    mean = models.FloatField(null=True)
    effective = models.FloatField()
    reviews = models.PositiveIntegerField()
    positive = models.PositiveIntegerField()
    negative = models.PositiveIntegerField()

    class Meta:
        abstract = True


class AspectRating(Rating):
    """There is a row wherever a review speaks of the aspect or of one under it."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="ratings", db_index=False)
    aspect = models.CharField(max_length=50)
    weight = models.FloatField(help_text="Its share in its parent's mean.")
    consistency = models.FloatField(help_text="The consistency ratio of the matrix that weighed its branches.")

    objects = RatingQuerySet["AspectRating"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["restaurant", "aspect"], name="one_rating_per_aspect")]
        indexes = [models.Index(fields=["aspect", "low"])]

    def __str__(self) -> str:
        return f"{self.aspect}: {self.score}"


class DishRating(Rating):
    """With no aspect, all that reviews say of the dish; else its taste, portion, price or cooking."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="dish_ratings")
    dish = models.ForeignKey(Dish, models.CASCADE, related_name="ratings", db_index=False)
    aspect = models.CharField(max_length=50, blank=True)
    popularity = models.PositiveIntegerField(help_text="The reviews that name the dish, with a verdict or without.")

    objects = RatingQuerySet["DishRating"].as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dish", "aspect"], name="one_rating_per_dish_aspect")]

    def __str__(self) -> str:
        return f"{self.dish} {self.aspect}: {self.score}"


class CategoryRating(Rating):
    """Pooled: a category's dishes and the mentions that name only the category. Else those alone: "Ramen (any)"."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="category_ratings", db_index=False)
    category = models.ForeignKey(Category, models.CASCADE, related_name="ratings")
    pooled = models.BooleanField()
    popularity = models.PositiveIntegerField()

    objects = RatingQuerySet["CategoryRating"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["restaurant", "category", "pooled"], name="one_rating_per_category")
        ]

    def __str__(self) -> str:
        return f"{self.category}: {self.score}"


class Summary(models.Model):
    """What a restaurant's ratings rest on."""

    restaurant = models.OneToOneField(Restaurant, models.CASCADE, primary_key=True)
    reviews = models.PositiveIntegerField()
    not_english = models.PositiveIntegerField()
    starred = models.PositiveIntegerField()
    stars = models.FloatField(null=True, help_text="The diners' own mean. It is shown, and never feeds a rating.")
    first_date = models.DateField(null=True)
    last_date = models.DateField(null=True)

    class Meta:
        verbose_name_plural = "summaries"

    def __str__(self) -> str:
        return f"{self.reviews} reviews"


class Typical(models.Model):
    """A snapshot of an aspect's normal level among the restaurants with a score, in a city or (with none) anywhere."""

    city = models.ForeignKey(City, models.CASCADE, null=True, related_name="typicals")
    aspect = models.CharField(max_length=50)
    mean = models.FloatField()
    restaurants = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.aspect}: {self.mean:.2f}"

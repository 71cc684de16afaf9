"""Given: restaurants and their menus."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

PRICE_LEVELS = {1: "Inexpensive", 2: "Moderate", 3: "Pricey", 4: "Very pricey"}


class City(models.Model):
    slug = models.SlugField(max_length=200, unique=True, allow_unicode=True)
    name = models.CharField(max_length=200)

    class Meta:
        verbose_name_plural = "cities"

    def __str__(self) -> str:
        return self.name


class Cuisine(models.Model):
    slug = models.SlugField(max_length=200, unique=True, allow_unicode=True)
    name = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.name


class RestaurantQuerySet(models.QuerySet["Restaurant"]):
    def open(self) -> Self:
        return self.filter(closed=False)


class Restaurant(models.Model):
    slug = models.SlugField(max_length=250, unique=True, allow_unicode=True)
    external_id = models.CharField(max_length=250, blank=True, help_text="Its id in the imported file.")
    source = models.CharField(max_length=50, blank=True, help_text="The review site that it came from, if known.")
    name = models.CharField(max_length=250)
    city = models.ForeignKey(City, models.PROTECT, null=True, blank=True, related_name="restaurants")
    cuisines = models.ManyToManyField(Cuisine, blank=True, related_name="restaurants")
    price_level = models.PositiveSmallIntegerField(null=True, blank=True)
    address = models.CharField(max_length=500, blank=True)
    postcode = models.CharField(max_length=20, blank=True)
    latitude = models.FloatField(null=True, blank=True)
    longitude = models.FloatField(null=True, blank=True)
    closed = models.BooleanField(default=False)
    menu_complete = models.BooleanField(default=False, help_text="Dishes that are not on the menu are retired.")
    imported = models.BooleanField(default=False, editable=False, help_text="An import made it, so undo may remove it.")

    objects = RestaurantQuerySet.as_manager()

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(price_level__range=(1, 4)), name="price_level_from_1_to_4")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("restaurant", args=[self.slug])


class MenuManager(models.Manager["MenuItem"]):
    def get_queryset(self) -> models.QuerySet["MenuItem"]:
        """A line that an admin removed keeps its row, so that the next file with that line does not add it again."""
        return super().get_queryset().exclude(edit__removed=True)


class MenuItem(models.Model):
    """One line of a menu, as imported. Several sizes are several items, and one dish."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="menu_items")
    position = models.PositiveIntegerField(default=0)
    section = models.CharField(max_length=250, blank=True)
    name = models.CharField(max_length=250)
    description = models.TextField(blank=True)
    price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)

    objects = MenuManager()
    with_removed = models.Manager["MenuItem"]()

    def __str__(self) -> str:
        return self.name

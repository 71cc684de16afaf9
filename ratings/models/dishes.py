"""Dishes and their categories. Matching derives them, but their ids are permanent, and people's pins steer it."""

from django.db import models
from django.urls import reverse

from ratings.models.restaurants import Restaurant


class CategoryManager(models.Manager["Category"]):
    def get_queryset(self) -> models.QuerySet["Category"]:
        return super().get_queryset().filter(merged_into=None)


class Category(models.Model):
    """A kind of dish, shared across restaurants: ramen, pizza."""

    slug = models.SlugField(max_length=100, primary_key=True)
    name = models.CharField(max_length=100)
    drink = models.BooleanField(default=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Decided: its dishes go there."
    )

    objects = CategoryManager()
    with_merged = models.Manager["Category"]()

    class Meta:
        verbose_name_plural = "categories"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("category", args=[self.slug])


class Dish(models.Model):
    """One thing to order at one restaurant: on its menu in any number of sizes, or named by diners."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="dishes")
    key = models.CharField(max_length=250, help_text="The normal form of its name, by which matching finds it again.")
    name = models.CharField(max_length=250)
    description = models.TextField(blank=True)
    section = models.CharField(max_length=250, blank=True)
    position = models.PositiveIntegerField(default=0)
    on_menu = models.BooleanField(default=False)
    retired = models.BooleanField(default=False, help_text="It keeps its history, and is no longer recommended.")
    withdrawn = models.BooleanField(default=False, db_default=False, help_text="Decided: an admin has retired it.")
    renamed = models.BooleanField(default=False, db_default=False, help_text="Decided: an admin chose its name.")
    once_on_menu = models.BooleanField(default=False, db_default=False, help_text="It is, or was, on the menu.")
    category = models.ForeignKey(Category, models.SET_NULL, null=True, blank=True, related_name="dishes")
    tags = models.JSONField(default=list, blank=True)
    lowest_price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    highest_price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)

    class Meta:
        verbose_name_plural = "dishes"
        constraints = [models.UniqueConstraint(fields=["restaurant", "key"], name="one_dish_per_key")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("dish", args=[self.pk])


class DishPin(models.Model):
    """Decided: at this restaurant, this spelling means this dish, or no dish at all."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="dish_pins")
    spelling = models.CharField(max_length=250)
    dish = models.ForeignKey(Dish, models.RESTRICT, null=True, blank=True, related_name="pins")
    merged_key = models.CharField(max_length=250, blank=True, help_text="Of a dish by this name that is now that one.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["restaurant", "spelling"], name="one_pin_per_spelling")]

    def __str__(self) -> str:
        return self.spelling


class LinkPin(models.Model):
    """Decided: these words of this review mean this dish, or no dish at all. An edit that moves them suspends it."""

    review = models.ForeignKey("Review", models.CASCADE, related_name="link_pins", db_index=False)
    start = models.PositiveIntegerField()
    words = models.TextField()
    dish = models.ForeignKey(Dish, models.RESTRICT, null=True, blank=True, related_name="link_pins")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["review", "start"], name="one_pin_per_mention")]

    def __str__(self) -> str:
        return self.words


class CategoryPin(models.Model):
    """Decided: at every restaurant, a dish of this name is in this category, or in none."""

    name = models.CharField(max_length=250, unique=True)
    category = models.ForeignKey(Category, models.PROTECT, null=True, blank=True, related_name="pins")

    def __str__(self) -> str:
        return self.name

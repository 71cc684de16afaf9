"""Decided: ready-made answers to "what matters to me"."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

HEAVIEST = 5

DEFAULT_OCCASIONS: list[tuple[str, str, str, dict[str, int]]] = [
    (
        "date",
        "A date",
        "date night, first date, romantic, anniversary, valentine, special occasion",
        {"food": 4, "mood": 5, "noise": 3, "decor": 2, "service": 3, "drinks": 2},
    ),
    (
        "business",
        "A business meal",
        "business, business lunch, business dinner, work lunch, work dinner, client, client dinner, meeting",
        {"food": 3, "noise": 5, "service": 4, "speed": 2, "seating": 2, "space": 2},
    ),
    (
        "children",
        "With children",
        "family meal, family dinner, family lunch, family outing",
        {"food": 3, "families": 5, "staff-behaviour": 3, "speed": 3, "space": 2, "worthiness": 2},
    ),
    (
        "quick",
        "Quick and cheap",
        "cheap and quick, cheap and fast, fast and cheap, quick bite, quick lunch, lunch break",
        {"food": 2, "speed": 5, "worthiness": 4, "food-price": 4, "portion": 2, "seating": 2},
    ),
]


class Occasion(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    other_names = models.CharField(
        max_length=500, blank=True, help_text="What a diner might type for it, with commas between."
    )
    position = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["position", "slug"]

    def __str__(self) -> str:
        return self.name


class OccasionWeight(models.Model):
    occasion = models.ForeignKey(Occasion, models.CASCADE, related_name="weights")
    # A slug, not a foreign key: the tree resolves it, so merging or retiring the aspect loses no weight.
    aspect = models.SlugField()
    weight = models.PositiveSmallIntegerField(validators=[MinValueValidator(1), MaxValueValidator(HEAVIEST)])

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["occasion", "aspect"], name="one_weight_per_occasion_aspect"),
            models.CheckConstraint(condition=Q(weight__range=(1, HEAVIEST)), name="occasion_weight_on_the_slider"),
        ]

    def __str__(self) -> str:
        return f"{self.aspect}: {self.weight}"


def add_default_occasions() -> None:
    for position, (slug, name, other_names, weights) in enumerate(DEFAULT_OCCASIONS):
        occasion = Occasion.objects.create(slug=slug, name=name, other_names=other_names, position=position)
        OccasionWeight.objects.bulk_create(
            OccasionWeight(occasion=occasion, aspect=aspect, weight=weight) for aspect, weight in weights.items()
        )

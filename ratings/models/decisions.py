"""Decided: what admins have settled about the tree, restaurants, menus and reviews. Imports and undo respect it."""

from django.conf import settings
from django.db import models

from ratings.models.restaurants import MenuItem, Restaurant
from ratings.models.reviews import Review


class TreeEdit(models.Model):
    """One change to the taxonomy or its weights, with the whole tree as it was and as it became."""

    summary = models.CharField(max_length=500)
    editor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(auto_now_add=True)
    before = models.JSONField()
    after = models.JSONField()
    undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.summary


class Correction(models.Model):
    """An admin has set this column of the restaurant, so no file changes it again."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="corrections", db_index=False)
    column = models.CharField(max_length=50)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["restaurant", "column"], name="one_correction_per_column")]

    def __str__(self) -> str:
        return self.column


class Duplicate(models.Model):
    """A restaurant that was merged into this one, as files know it."""

    restaurant = models.ForeignKey(Restaurant, models.CASCADE, related_name="duplicates")
    name = models.CharField(max_length=250)
    city = models.CharField(max_length=200, blank=True)
    address = models.CharField(max_length=500, blank=True)

    def __str__(self) -> str:
        return self.name


class Forward(models.Model):
    """Where the address of something that was merged now leads."""

    class Kind(models.TextChoices):
        RESTAURANT = "restaurants"
        DISH = "dishes"
        CATEGORY = "categories"

    kind = models.CharField(max_length=20, choices=Kind)
    old = models.CharField(max_length=250)
    new = models.CharField(max_length=250)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "old"], name="one_forward_per_address")]

    def __str__(self) -> str:
        return f"/{self.kind}/{self.old}/ to {self.new}"


class MenuEdit(models.Model):
    """What an admin has made of a line of a menu. It overrides what any file says."""

    item = models.OneToOneField(MenuItem, models.CASCADE, primary_key=True, related_name="edit")
    given_name = models.CharField(max_length=250, help_text="The name by which later files find the line.")
    changes = models.JSONField(default=dict, help_text="In the form of a `MenuItemVersion`'s content.")
    removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.given_name


class Redaction(models.Model):
    """The review's own text has these names masked. This is the text as it was given, which no visitor is shown."""

    review = models.OneToOneField(Review, models.CASCADE, primary_key=True, related_name="redaction")
    names = models.JSONField(default=list)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"names hidden in review {self.review_id}"


class Ruling(models.Model):
    """What a moderator did to a review that went with its import. It applies again if the review comes back."""

    fingerprint = models.CharField(max_length=64, primary_key=True, help_text="A hash of the review's date and text.")
    hidden = models.BooleanField()
    spans = models.JSONField(help_text="Where in the text the hidden names are.")

    def __str__(self) -> str:
        return self.fingerprint

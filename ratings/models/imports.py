"""Given: imports, and what each of their files said.

A restaurant, menu item or review shows what its versions add up to. So the order of the files does not matter, and
undoing an import leaves what the others supply.
"""

from django.db import models
from django.db.models import Q

from ratings.models.restaurants import MenuItem, Restaurant
from ratings.models.reviews import Photo, Review


class Import(models.Model):
    """One run of `ingest`. Running it again on the same content carries the same import on."""

    digest = models.CharField(max_length=64, unique=True, help_text="Of its files' content and its options.")
    label = models.CharField(max_length=500)
    started = models.DateTimeField(auto_now_add=True)
    finished = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"import {self.pk}: {self.label}"


class ImportedFile(models.Model):
    """One table of an import, with what became of its rows."""

    imported = models.ForeignKey(Import, models.CASCADE, related_name="files")
    digest = models.CharField(max_length=64)
    name = models.TextField()
    kind = models.CharField(max_length=20)
    format = models.CharField(max_length=100)
    issuer = models.CharField(max_length=50, blank=True, help_text="Who issued its ids, where the format tells.")
    stored = models.PositiveIntegerField(default=0)
    left_out = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["imported", "digest"], name="one_file_per_content")]

    def __str__(self) -> str:
        return self.name


class RestaurantVersion(models.Model):
    """With no restaurant, a business that was left out: it is remembered so that its reviews are left out too."""

    file = models.ForeignKey(ImportedFile, models.CASCADE, related_name="restaurants")
    restaurant = models.ForeignKey(Restaurant, models.CASCADE, null=True, related_name="versions")
    content = models.JSONField()

    def __str__(self) -> str:
        return f"restaurant {self.restaurant_id} in file {self.file_id}"


class RowVersion(models.Model):
    file = models.ForeignKey(ImportedFile, models.CASCADE, related_name="+", db_index=False)
    row = models.PositiveIntegerField(help_text="Its position in the file, by which a second run knows it is stored.")

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["file", "row"], name="one_%(class)s_per_row")]


class MenuItemVersion(RowVersion):
    item = models.ForeignKey(MenuItem, models.CASCADE, related_name="versions")
    content = models.JSONField()

    def __str__(self) -> str:
        return f"menu item {self.item_id} in file {self.file_id}"


class PhotoVersion(RowVersion):
    photo = models.ForeignKey(Photo, models.CASCADE, related_name="versions")
    external_id = models.CharField(max_length=250, db_index=True)
    caption = models.CharField(max_length=500)

    def __str__(self) -> str:
        return f"photo {self.photo_id} in file {self.file_id}"


class ReviewVersion(RowVersion):
    review = models.ForeignKey(Review, models.CASCADE, related_name="versions")
    external_id = models.CharField(max_length=250, blank=True)
    site = models.CharField(max_length=50, blank=True)
    title = models.TextField(blank=True)
    body = models.TextField(null=True, help_text="Null while it is the review's own.")  # noqa: DJ001
    stars = models.FloatField(null=True)
    date = models.DateField(null=True)
    edited = models.DateTimeField(null=True)
    # Hashes of the restaurant with one thing each, by which the next file's rows find this review.
    id_key = models.BigIntegerField(null=True)
    author_key = models.BigIntegerField(null=True, help_text="Keyed with the secret key. No name is stored.")
    body_key = models.BigIntegerField(db_index=True, help_text="With the date.")

    class Meta(RowVersion.Meta):
        indexes = [
            models.Index(fields=["id_key"], condition=Q(id_key__isnull=False), name="review_by_id"),
            models.Index(fields=["author_key"], condition=Q(author_key__isnull=False), name="review_by_author"),
        ]

    def __str__(self) -> str:
        return f"review {self.review_id} in file {self.file_id}"

"""Files sent from a browser. They wait in the database, so that a worker on any machine can import them."""

from django.db import models

from ratings.models.imports import Import
from ratings.models.queue import Work, WorkQuerySet

LARGEST_UPLOAD = 200 * 10**6


class Upload(Work):
    """One with no files stands for an import made by command, while it is undone from the browser."""

    class State(models.TextChoices):
        RECEIVING = "receiving", "Arriving"
        CHECKING = "checking", "Being checked"
        CHECKED = "checked", "Waiting for you"
        IMPORTING = "importing", "Being imported"
        IMPORTED = "imported", "Imported"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone", "Undone"

    FOR_A_WORKER = (State.CHECKING, State.IMPORTING, State.UNDOING)

    label = models.CharField(max_length=500)
    created = models.DateTimeField(auto_now_add=True)
    state = models.CharField(max_length=10, choices=State, default=State.RECEIVING, db_index=True)
    options = models.JSONField(default=dict, help_text="The fields of `sources.options.Options`.")
    report = models.JSONField(default=dict, help_text="Of the last dry run, or of the import.")
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    imported = models.ForeignKey(Import, models.SET_NULL, null=True, related_name="uploads")

    objects = WorkQuerySet["Upload"].as_manager()

    def __str__(self) -> str:
        return self.label

    @property
    def busy(self) -> bool:
        return self.state in self.FOR_A_WORKER


class UploadBlock(models.Model):
    """A piece of a file, small enough to write in one short transaction. Pieces are in the order of their ids."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="blocks")
    file = models.PositiveSmallIntegerField(null=True, help_text="Which of its files. Null for its skipped rows.")
    name = models.CharField(max_length=255)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name

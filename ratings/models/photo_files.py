"""Given: the photos' files. In the database, every machine has them, and every backup has just its own."""

from typing import IO, Any
from urllib.parse import quote

from django.conf import settings
from django.core.files.base import ContentFile, File
from django.core.files.storage import Storage
from django.db import models


class PhotoFile(models.Model):
    name = models.CharField(max_length=100, primary_key=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class DatabaseStorage(Storage):
    def _open(self, name: str, mode: str = "rb") -> "File[bytes]":
        try:
            return ContentFile(bytes(PhotoFile.objects.get(name=name).content), name=name)
        except PhotoFile.DoesNotExist as error:
            raise FileNotFoundError(name) from error

    def _save(self, name: str, content: IO[Any]) -> str:
        return PhotoFile.objects.create(name=name, content=content.read()).name

    def exists(self, name: str) -> bool:
        return PhotoFile.objects.filter(name=name).exists()

    def delete(self, name: str) -> None:
        PhotoFile.objects.filter(name=name).delete()

    def url(self, name: str | None) -> str:
        return f"{settings.MEDIA_URL}{quote(name or '')}"

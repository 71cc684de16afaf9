"""Storing the Yelp Open Dataset's photos, which lie beside photos.json or in a folder there called photos."""

from collections.abc import Collection, Sequence

from django.core.files.base import ContentFile

from ratings.models import Photo, PhotoVersion
from ratings.pipeline import bulk, queue
from ratings.pipeline.photos import PhotoError, reencode
from ratings.pipeline.storing.origins import Origin, Outcome
from ratings.sources import limits
from ratings.sources.errors import FileError, RowError
from ratings.sources.files import File
from ratings.sources.records import PhotoRecord


def _find_picture(index: File, record: PhotoRecord) -> File:
    picture = index.beside(f"photos/{record.id}.jpg") or index.beside(f"{record.id}.jpg")
    if picture is None:
        raise RowError(f"there is no photos/{record.id}.jpg beside it")
    return picture


class PhotoStore:
    """Stores the photos of one file."""

    batch_size = 1  # re-encoding is the cost, and a damaged picture must fail alone

    def __init__(self, origin: Origin, index: File) -> None:
        self.origin = origin
        self.index = index

    def stored_rows(self, first: int, last: int) -> set[int]:
        versions = PhotoVersion.objects.filter(file=self.origin.id, row__range=(first, last))
        return set(versions.values_list("row", flat=True))

    def store(self, batch: Sequence[tuple[int, int, PhotoRecord]], *, dry_run: bool) -> list[Outcome]:
        return [self._store(*row, dry_run) for row in batch]

    def _store(self, position: int, restaurant: int, record: PhotoRecord, dry_run: bool) -> Outcome:
        photo = Photo.objects.filter(restaurant=restaurant, versions__external_id=record.id).first()
        outcome: Outcome = "added" if photo is None else "known" if photo.caption == record.caption else "updated"
        if dry_run:
            if photo is None:
                _find_picture(self.index, record)
            return outcome
        if photo is None:
            photo = Photo(restaurant_id=restaurant)
            try:
                picture = reencode(_find_picture(self.index, record).head(limits.PHOTO_SIZE + 1))
            except (FileError, PhotoError) as error:
                raise RowError(f"{record.id}.jpg: {error}") from error
            photo.image = ContentFile(picture, name=f"imported/{record.id[:60]}.jpg")
        with bulk.turn():
            if outcome != "known":
                photo.caption = record.caption
                photo.save()
                queue.touch([restaurant])
            PhotoVersion.objects.create(
                file_id=self.origin.id, row=position, photo=photo, external_id=record.id, caption=record.caption
            )
        return outcome


def restate_photos(ids: Collection[int]) -> None:
    """After some of their versions have gone. Call it in a transaction."""
    for photo in Photo.objects.filter(pk__in=ids):
        queue.touch([photo.restaurant_id])
        if latest := photo.versions.order_by("file", "row").last():
            Photo.objects.filter(pk=photo.pk).update(caption=latest.caption)
        else:
            photo.delete()

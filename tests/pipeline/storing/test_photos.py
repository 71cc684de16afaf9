import io

import pytest
from PIL import Image

from ratings.models import Import, Photo
from ratings.pipeline.photos import PhotoError, reencode
from ratings.pipeline.undo import undo

BUSINESS = {
    "business_id": "b",
    "name": "Oak",
    "city": "Reno",
    "categories": "Restaurants",
    "is_open": 1,
    "review_count": 1,
}


def picture(size=(40, 20), form="JPEG", **more):
    Image.new("RGB", size, "red").save(stream := io.BytesIO(), form, **more)
    return stream.getvalue()


def test_a_picture_is_turned_upright_shrunk_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret Camera"  # orientation and maker
    clean = reencode(picture((3200, 800), exif=exif) + b"hidden tail")
    assert Image.open(io.BytesIO(clean)).size == (400, 1600)
    assert b"Secret" not in clean
    assert b"hidden" not in clean


@pytest.mark.parametrize("content", [b"<svg/>", picture(form="BMP"), picture((400, 400))[:900]], ids=len)
def test_anything_but_a_whole_picture_is_refused(content):
    with pytest.raises(PhotoError, match="not a whole"):
        reencode(content)


def test_yelps_captioned_photos_are_stored_once_and_undone(bring, django_capture_on_commit_callbacks):
    captions = {"good": "Lamb pie", "bare": "", "missing": "Soup", "broken": "Tart", "../up": "Away"}
    files = {
        "business.jsonl": [BUSINESS],
        "photos.json": [{"photo_id": key, "business_id": "b", "caption": text} for key, text in captions.items()],
        "photos/good.jpg": picture(),
        "photos/broken.jpg": b"not a picture",
    }
    report = bring(files)
    assert +report.files[1].counts == {"added": 1, "left out": 1, "skipped": 3}
    assert bring(files).files[1].counts["known"] == 1
    photo = Photo.objects.get()
    assert (photo.caption, Image.open(io.BytesIO(photo.image.storage.open(photo.image.name).read())).size) == (
        "Lamb pie",
        (40, 20),
    )
    with django_capture_on_commit_callbacks(execute=True):
        undo(Import.objects.get())
    assert not Photo.objects.exists()
    assert not photo.image.storage.exists(photo.image.name)

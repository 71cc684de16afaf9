import contextlib
import io

import pytest
from hypothesis import given
from PIL import ExifTags, Image

from ratings.pipeline.photos import PhotoError, reencode
from tests.damage import damaged


def located(form):
    """A picture on its side, which says where it was taken."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make], exif[ExifTags.Base.XResolution] = 6, "Camera", 72.0
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (38.0, 42.0, 1.0), ExifTags.GPS.GPSMapDatum: "WGS-84"}
    Image.new("RGB", (8, 4), "red").save(stream := io.BytesIO(), form, exif=exif)
    return stream.getvalue()


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_picture_loses_its_position_and_a_damaged_one_may_be_refused(form):
    assert Image.open(io.BytesIO(located(form))).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    assert b"WGS-84" not in reencode(located(form))

    @given(damaged(located(form)))
    def clean_or_refused(content):
        with contextlib.suppress(PhotoError):
            assert not Image.open(io.BytesIO(reencode(content))).getexif()

    clean_or_refused()

"""Making a stranger's picture safe to keep and to serve."""

import io

from ratings.sources.limits import PHOTO_SIZE

FORMATS = ("JPEG", "PNG", "WEBP")
MOST_PIXELS = 64_000_000
LONGEST_SIDE = 1600


class PhotoError(Exception):
    """The message says what is wrong with the picture."""


def reencode(data: bytes) -> bytes:
    """An upright JPEG of the pixels alone: no position, no camera, and nothing hidden in the file."""
    from PIL import ExifTags, Image, ImageOps

    if len(data) > PHOTO_SIZE:
        raise PhotoError(f"The picture is larger than {PHOTO_SIZE // 2**20} MB.")
    too_large = PhotoError(f"The picture has more than {MOST_PIXELS // 1_000_000} megapixels.")
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as given:
            if given.width * given.height > MOST_PIXELS:
                raise too_large
            given.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            # Turning a picture writes all its EXIF again, which fails on an odd tag. So it keeps only the one.
            pixels, orientation = given.convert("RGBA"), ExifTags.Base.Orientation
            pixels.info.clear()
            pixels.getexif()[orientation] = given.getexif().get(orientation, 1)
            upright = ImageOps.exif_transpose(pixels)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:
        raise PhotoError("This is not a whole JPEG, PNG or WebP picture.") from error
    # A new image inherits no metadata.
    clean = Image.new("RGB", upright.size, "white")
    clean.paste(upright, mask=upright)
    output = io.BytesIO()
    clean.save(output, "JPEG", quality=85)
    return output.getvalue()

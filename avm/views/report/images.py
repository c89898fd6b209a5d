"""A report's logo and photo. Each is drawn again, so nothing else in its file reaches the report."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.message import Message

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 10 * limits.MB
MOST_PIXELS = 25_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Over 300 dots an inch at the size that each is printed.
LOGO_PIXELS = (720, 240)
PHOTO_PIXELS = (900, 600)
ImageSource = Path | str | bytes


class Logo(NamedTuple):
    png: bytes
    width: int
    height: int


class Photo(NamedTuple):
    jpeg: bytes
    width: int
    height: int


def read_logo(source: ImageSource) -> Logo:
    image = _upright(source, "logo", "logo")
    image = image.crop(image.getbbox())  # without its transparent margins
    image.thumbnail(LOGO_PIXELS)
    image.info.clear()
    image.save(png := io.BytesIO(), "PNG")
    return Logo(png.getvalue(), *image.size)


def read_photo(source: ImageSource, name: str = "photo") -> Photo:
    """`name` is what an error calls bytes."""
    from PIL import Image

    image = _upright(source, name, "photo")
    image.thumbnail(PHOTO_PIXELS)
    # A new image has none of the camera's notes, such as where the home is.
    page = Image.new("RGB", image.size, "white")
    page.paste(image, mask=image)
    page.save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return Photo(jpeg.getvalue(), *page.size)


def _upright(source: ImageSource, name: str, field: str) -> "Image":
    from PIL import Image, ImageOps

    if isinstance(source, bytes):
        data = source
    else:
        data, name = files.read_bytes(Path(source), MOST_BYTES), Path(source).name
    too_large = Message("image_too_large", name=name, mb=MOST_BYTES // limits.MB, pixels=MOST_PIXELS // 10**6)
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            if len(data) > MOST_BYTES or opened.width * opened.height > MOST_PIXELS:
                raise InputError(too_large, field)
            opened.draft(None, (max(PHOTO_PIXELS),) * 2)  # a large JPEG is then decoded in less memory
            return ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(too_large, field) from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow raises each of these for a damaged file
        raise InputError(Message("image_unreadable", name=name), field) from error

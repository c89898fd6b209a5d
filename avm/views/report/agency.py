"""Whose letterhead a report carries."""

import io
import os
from pathlib import Path
from typing import NamedTuple, Self

from avm.base import files, limits
from avm.base.errors import InputError
from avm.base.message import Message

LOGO_BYTES = 10 * limits.MB
LOGO_PIXELS = 25_000_000
LOGO_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Over 300 dots an inch at the size that a logo is printed.
KEPT_PIXELS = (720, 240)


class Logo(NamedTuple):
    png: bytes
    width: int
    height: int


class Agency:
    """`logo` is an image's path or its bytes. One that cannot be used raises `InputError` at once."""

    def __init__(
        self, name: str | None = None, creci: str | None = None, logo: Path | str | bytes | None = None
    ) -> None:
        self.name = checked_name(name, "agency")
        self.creci = checked_name(creci, "creci")
        if self.creci and "creci" not in self.creci.lower():
            self.creci = f"CRECI {self.creci}"
        self.logo = None if logo is None else _read_logo(logo)

    @classmethod
    def from_environment(
        cls, name: str | None = None, creci: str | None = None, logo: Path | str | bytes | None = None
    ) -> Self:
        """What is not given comes from `AVM_AGENCY`, `AVM_CRECI` and `AVM_LOGO`."""
        return cls(
            os.environ.get("AVM_AGENCY") if name is None else name,
            os.environ.get("AVM_CRECI") if creci is None else creci,
            (os.environ.get("AVM_LOGO") or None) if logo is None else logo,
        )


def checked_name(text: str | None, field: str) -> str:
    name = " ".join((text or "").split())
    if len(name) > limits.NAME_CHARS:
        raise InputError(Message("report_long_name", text=name, most=limits.NAME_CHARS), field)
    return name


def _read_logo(source: Path | str | bytes) -> Logo:
    """It is drawn again as a small PNG, so nothing else in the file reaches a report."""
    from PIL import Image, ImageOps

    if isinstance(source, bytes):
        data, name = source, "logo"
    else:
        data, name = files.read_bytes(Path(source), LOGO_BYTES), Path(source).name
    too_large = Message("logo_too_large", name=name, mb=LOGO_BYTES // limits.MB, pixels=LOGO_PIXELS // 10**6)
    try:
        with Image.open(io.BytesIO(data), formats=LOGO_FORMATS) as opened:
            if len(data) > LOGO_BYTES or opened.width * opened.height > LOGO_PIXELS:
                raise InputError(too_large, "logo")
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError(too_large, "logo") from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow raises each of these for a damaged file
        raise InputError(Message("logo_unreadable", name=name), "logo") from error
    image = image.crop(image.getbbox())  # without its transparent margins
    image.thumbnail(KEPT_PIXELS)
    image.info.clear()
    image.save(png := io.BytesIO(), "PNG")
    return Logo(png.getvalue(), *image.size)

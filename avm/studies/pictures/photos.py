"""Finding, fetching and opening a listing's photos."""

import hashlib
import io
import re
import time
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from avm.base import files, limits
from avm.base.errors import AvmError
from avm.base.folding import words
from avm.listings.fetch import Fetcher, check_status

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
PER_HOME = 12
LONGEST_SIDE = 448
PAUSE_SECONDS = 0.2
ROOMS = {
    "bedroom": r"bedrooms?|quartos?|dormitorios?|suites?",
    "living room": r"living(?: rooms?)?|salas?(?: de estar)?",
    "kitchen": r"kitchens?|cozinhas?",
    "bathroom": r"bathrooms?|banheiros?",
    "other": r"others?|outros?|frontal|fachada|exterior",
}


def room_named(name: str) -> str | None:
    return next(
        (room for room, pattern in ROOMS.items() if re.search(rf"\b(?:{pattern})\b", words(name))), None
    )


def photos_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.suffix.lower() in SUFFIXES and path.is_file())


def folder_of(root: Path, listing_id: object) -> Path | None:
    """An id is a table's text, so it must not lead out of `root`."""
    return (
        root / listing_id
        if isinstance(listing_id, str) and re.fullmatch(r"\w[\w .-]{0,99}", listing_id)
        else None
    )


def download(urls: list[str], folder: Path) -> int:
    """Fetches the photos that the folder lacks, and gives the count that failed."""
    failed = 0
    for url in urls[:PER_HOME]:
        path = folder / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.jpg"
        if not path.exists():
            try:
                check_status(fetched := Fetcher(limits.PHOTO_BYTES).get(url))
                folder.mkdir(exist_ok=True)
                with files.write_atomically(path) as file:
                    file.write(fetched.content)
            except (AvmError, OSError):
                failed += 1
            time.sleep(PAUSE_SECONDS)
    return failed


def open_photo(data: bytes) -> Image.Image | None:
    """None for a damaged or oversized image."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP"])
            if image.width * image.height > limits.PHOTO_PIXELS or min(image.size) < 32:
                return None
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            return ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None

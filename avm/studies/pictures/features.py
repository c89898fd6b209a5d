"""What is kept of each photo, cached by its content, and a home's features from its photos."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans

from avm.base import files, limits
from avm.base.arrays import Floats
from avm.base.errors import InputError
from avm.studies.pictures.networks import DETECTOR, EMBEDDER, Networks
from avm.studies.pictures.photos import open_photo

COLOURS = 3
THUMBNAIL = (16, 16)


class Photo(NamedTuple):
    pixels: Floats
    objects: Floats
    embedding: Floats


class PhotoReader:
    def __init__(self) -> None:
        home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self.cache = home / "avm-brasil" / f"pictures-{EMBEDDER[1][:8]}-{DETECTOR[1][:8]}"
        self.cache.mkdir(parents=True, exist_ok=True)
        self.networks = Networks()
        self.skipped = 0

    def read(self, path: Path) -> Photo | None:
        try:
            data = files.read_bytes(path, limits.PHOTO_BYTES)
        except InputError:
            data = b""
        cached = self.cache / f"{hashlib.sha256(data).hexdigest()}.npz"
        if cached.exists():
            with np.load(cached) as arrays:
                return Photo(**arrays)
        if (image := open_photo(data)) is None:
            self.skipped += 1
            return None
        pixels = np.asarray(image.resize(THUMBNAIL), np.float32).reshape(-1, 3)
        photo = Photo(pixels, self.networks.objects(image), self.networks.embedding(image))
        with files.write_atomically(cached) as file:
            np.savez_compressed(file, **photo._asdict())
        return photo


def dominant_colours(photos: Sequence[Photo], seed: int) -> Floats:
    """Red, green and blue of the three k-means centres, the commonest first."""
    pixels = np.concatenate([photo.pixels for photo in photos])
    means = KMeans(COLOURS, n_init=2, random_state=seed).fit(pixels)
    return means.cluster_centers_[np.argsort(-np.bincount(means.labels_, minlength=COLOURS))].ravel()


def object_counts(photos: Sequence[Photo]) -> Floats:
    return np.sum([photo.objects for photo in photos], axis=0)

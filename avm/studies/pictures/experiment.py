"""Does any of the three ways to use photos lower the cross-validated error?"""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression

from avm.base.arrays import Floats, Ints
from avm.base.errors import InputError
from avm.base.result import Result
from avm.studies.forest import encoder, forest, plain_features
from avm.studies.pictures import photos
from avm.studies.pictures.features import Photo, PhotoReader, dominant_colours, object_counts
from avm.studies.tournament import ProgressBar

COMPONENTS = 50
TREES = 300
LEAST_HOMES = 30
RESAMPLES = 2_000


class Trial(Result):
    method: str
    median_ape: float
    difference: float  # from the error without pictures, in percentage points
    interval: tuple[float, float]  # 95%, by paired bootstrap
    helps: bool


class Experiment(Result):
    homes: int
    photos: int
    folds: int
    median_ape: float
    trials: tuple[Trial, ...]
    rooms: tuple[str, ...]
    room_accuracy: float | None
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Album:
    """Every photo's embedding, its home (−1 for a labelled folder's) and its room ("" if unlabelled)."""

    embedding: Floats
    home: Ints
    room: Any

    def sorted_by(self, known: Ints) -> Any:
        """Each photo's room, by a classifier that saw no label of a home outside `known`."""
        teach = (self.room != "") & (np.isin(self.home, known) | (self.home < 0))
        if len(set(self.room[teach])) < 2:
            return np.full(len(self.room), "other")
        classifier = LogisticRegression(max_iter=500).fit(self.embedding[teach], self.room[teach])
        return classifier.predict(self.embedding)

    def room_features(self, sorted_as: Any, known: Ints, homes: int) -> Floats:
        """Mean embeddings by room, reduced by an SVD of the training homes. A missing room is average."""
        parts = []
        for room in sorted(set(sorted_as)):
            own = (sorted_as == room) & (self.home >= 0)
            means = pd.DataFrame(self.embedding[own]).groupby(self.home[own]).mean().reindex(range(homes))
            parts.append(means.fillna(means.iloc[known].mean()).fillna(0).to_numpy())
        table = np.hstack(parts)
        return PCA(min(COMPONENTS, len(known)), svd_solver="full").fit(table[known]).transform(table)


def run_experiment(
    rows: pd.DataFrame, root: Path, labelled: Path | None, folds: int, seed: int, bar: ProgressBar
) -> Experiment:
    reader = PhotoReader()
    paths, failed = _paths(rows, root, bar)
    taught = _labelled_photos(labelled)
    read = _read_photos(reader, [*chain.from_iterable(paths), *taught], bar)
    by_home = [{path: read[path] for path in own if path in read} for own in paths]
    has_photos = np.array(list(map(bool, by_home)), bool)
    if has_photos.sum() < LEAST_HOMES:
        raise InputError(
            f"Only {has_photos.sum()} listings have photos; the test needs {LEAST_HOMES}. Put each listing's "
            f"photos in {root}/ID/, with ID from its id column, or give a photos column of URLs."
        )
    rows, by_home = rows[has_photos], list(filter(None, by_home))
    album = _album(by_home, taught, read)
    errors, accuracy = _cross_validate(rows, [list(own.values()) for own in by_home], album, folds, seed, bar)
    plain, rooms = errors.pop(""), sorted(set(album.room) - {""})
    return Experiment(
        homes=len(rows),
        photos=sum(map(len, by_home)),
        folds=folds,
        median_ape=np.median(plain),
        trials=tuple(paired_trial(method, ape, plain, seed) for method, ape in errors.items()),
        rooms=tuple(rooms),
        room_accuracy=accuracy if len(rooms) > 1 else None,
        warnings=tuple(_warnings(reader.skipped, failed, int((~has_photos).sum()), rooms)),
    )


def _labelled_photos(root: Path | None) -> dict[Path, str]:
    """Each photo under `root`, with the room that its folder names."""
    return {
        path: photos.room_named(folder.name) or "other"
        for folder in _folders(root)
        for path in photos.photos_in(folder)
    }


def _read_photos(reader: PhotoReader, paths: Sequence[Path], bar: ProgressBar) -> dict[Path, Photo]:
    read = {}
    with bar("reading photos", len(paths)) as advance:
        for path in paths:
            if photo := reader.read(path):
                read[path] = photo
            advance(1)
    return read


def _album(
    by_home: Sequence[Mapping[Path, Photo]], taught: Mapping[Path, str], read: Mapping[Path, Photo]
) -> Album:
    members = []
    for home, own in enumerate(by_home):
        members += [
            (photo.embedding, home, photos.room_named(path.stem) or "") for path, photo in own.items()
        ]
    members += [(read[path].embedding, -1, room) for path, room in taught.items() if path in read]
    embeddings, homes, rooms = zip(*members, strict=True)
    return Album(np.array(embeddings), np.array(homes), np.array(rooms))


def _warnings(damaged: int, failed: int, without_photos: int, rooms: Sequence[str]) -> Iterator[str]:
    if damaged:
        yield f"Damaged or oversized photos, skipped: {damaged}."
    if failed:
        yield f"Photos that could not be fetched: {failed}."
    if without_photos:
        yield f"Listings with no photo, left out: {without_photos}."
    if unlabelled := [room for room in photos.ROOMS if room not in rooms]:
        yield (
            f"No labelled photo shows: {', '.join(unlabelled)}. Such photos go to the nearest labelled room, "
            "or all to one. --rooms DIR adds labelled folders."
        )


def _folders(root: Path | None) -> list[Path]:
    if root and not root.is_dir():
        raise InputError(f"There is no folder {root}. Check the path.")
    return sorted(path for path in root.iterdir() if path.is_dir()) if root else []


def _paths(rows: pd.DataFrame, root: Path, bar: ProgressBar) -> tuple[list[list[Path]], int]:
    _folders(root)
    folders = [photos.folder_of(root, listing_id) for listing_id in rows["code"]]
    linked = [
        (urls.split("|"), folder)
        for urls, folder in zip(rows["photos"], folders, strict=True)
        if folder and isinstance(urls, str)
    ]
    failed = 0
    if linked:
        with bar("fetching photos", len(linked)) as advance:
            for urls, folder in linked:
                failed += photos.download(urls, folder)
                advance(1)
    return [photos.photos_in(folder)[: photos.PER_HOME] if folder else [] for folder in folders], failed


def _cross_validate(
    rows: pd.DataFrame,
    by_home: Sequence[Sequence[Photo]],
    album: Album,
    folds: int,
    seed: int,
    bar: ProgressBar,
) -> tuple[dict[str, Floats], float | None]:
    """Each home's % error under each method ("" is no pictures), and the room classifier's accuracy."""
    features, log_price = plain_features(rows), np.log(rows["price"].to_numpy())
    with warnings.catch_warnings(action="ignore"):  # a blank photo has fewer than three colours
        colours = np.array([dominant_colours(own, seed) for own in by_home])
    extras = {
        "": colours[:, :0],
        "Colours": colours,
        "Objects": np.array([object_counts(own) for own in by_home]),
    }
    errors: dict[str, Floats] = {method: np.empty(len(rows)) for method in (*extras, "Rooms")}
    fold, right = np.random.default_rng(seed).permutation(len(rows)) % folds, []
    with bar("cross-validating", folds) as advance:
        for k in range(folds):
            known, asked = np.flatnonzero(fold != k), np.flatnonzero(fold == k)
            base, sorted_as = encoder().fit(features.iloc[known]).transform(features), album.sorted_by(known)
            right += list((sorted_as == album.room)[np.isin(album.home, asked) & (album.room != "")])
            extras["Rooms"] = album.room_features(sorted_as, known, len(rows))
            for method, extra in extras.items():
                table = np.hstack([base, extra])
                fitted = forest(seed, TREES, n_jobs=-1).fit(table[known], log_price[known])
                log_error = fitted.predict(table[asked]) - log_price[asked]
                errors[method][asked] = 100 * np.abs(np.expm1(log_error))
            advance(1)
    return errors, 100 * float(np.mean(right)) if right else None


def paired_trial(method: str, ape: Floats, plain: Floats, seed: int) -> Trial:
    rng = np.random.default_rng(seed)
    draws = (rng.integers(len(ape), size=len(ape)) for _ in range(RESAMPLES))
    low, high = np.percentile([np.median(ape[at]) - np.median(plain[at]) for at in draws], [2.5, 97.5])
    difference = np.median(ape) - np.median(plain)
    return Trial(
        method=method,
        median_ape=np.median(ape),
        difference=difference,
        interval=(low, high),
        helps=bool(high < 0),
    )

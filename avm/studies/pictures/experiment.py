"""Does any of the three ways to use photos lower the cross-validated error?"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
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
        return (
            LogisticRegression(max_iter=500)
            .fit(self.embedding[teach], self.room[teach])
            .predict(self.embedding)
        )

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
    taught = {
        path: photos.room_named(folder.name) or "other"
        for folder in _folders(labelled)
        for path in photos.photos_in(folder)
    }
    read: dict[Path, Photo] = {}
    with bar("reading photos", sum(map(len, paths)) + len(taught)) as advance:
        for path in (*(path for own in paths for path in own), *taught):
            if photo := reader.read(path):
                read[path] = photo
            advance(1)
    has_photos = np.array([any(path in read for path in own) for own in paths], bool)
    if has_photos.sum() < LEAST_HOMES:
        raise InputError(
            f"Only {has_photos.sum()} listings have photos; the test needs {LEAST_HOMES}. Put each listing's "
            f"photos in {root}/ID/, with ID from its id column, or give a photos column of URLs."
        )
    rows, paths = (
        rows[has_photos],
        [[p for p in own if p in read] for own, has in zip(paths, has_photos, strict=True) if has],
    )
    members = [
        (path, home, photos.room_named(path.stem) or "") for home, own in enumerate(paths) for path in own
    ]
    members += [(path, -1, room) for path, room in taught.items() if path in read]
    album = Album(
        np.array([read[m[0]].embedding for m in members]),
        *(np.array([m[i] for m in members]) for i in (1, 2)),
    )
    errors, accuracy = _cross_validate(
        rows, [[read[path] for path in own] for own in paths], album, folds, seed, bar
    )
    plain, rooms = errors.pop(""), sorted(set(album.room) - {""})
    unlabelled = ", ".join(room for room in photos.ROOMS if room not in rooms)
    advice = "Such photos go to the nearest labelled room, or all to one. --rooms DIR adds labelled folders."
    notes = {
        f"Damaged or oversized photos, skipped: {reader.skipped}.": reader.skipped,
        f"Photos that could not be fetched: {failed}.": failed,
        f"Listings with no photo, left out: {(~has_photos).sum()}.": (~has_photos).sum(),
        f"No labelled photo shows: {unlabelled}. {advice}": unlabelled,
    }
    return Experiment(
        homes=len(rows),
        photos=sum(map(len, paths)),
        folds=folds,
        median_ape=np.median(plain),
        trials=tuple(paired_trial(method, ape, plain, seed) for method, ape in errors.items()),
        rooms=tuple(rooms),
        room_accuracy=accuracy if len(rooms) > 1 else None,
        warnings=tuple(note for note, applies in notes.items() if applies),
    )


def _folders(root: Path | None) -> list[Path]:
    if root and not root.is_dir():
        raise InputError(f"There is no folder {root}. Check the path.")
    return sorted(path for path in root.iterdir() if path.is_dir()) if root else []


def _paths(rows: pd.DataFrame, root: Path, bar: ProgressBar) -> tuple[list[list[Path]], int]:
    _folders(root)
    folders = [photos.folder_of(root, listing_id) for listing_id in rows["id"]]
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
            for method, extra in (
                extras | {"Rooms": album.room_features(sorted_as, known, len(rows))}
            ).items():
                table = np.hstack([base, extra])
                fitted = forest(seed, TREES, n_jobs=-1).fit(table[known], log_price[known])
                errors[method][asked] = 100 * np.abs(
                    np.expm1(fitted.predict(table[asked]) - log_price[asked])
                )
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

import io
import shutil
import sys

import numpy as np
import pandas as pd
import pytest

networks = pytest.mark.networks


def test_without_the_extra_it_says_how_to_install_it(avm, own_csv, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert "pictures]" in avm("compare", own_csv, "--pictures", tmp_path).refusal


@pytest.fixture
def cache(tmp_path, monkeypatch):
    from huggingface_hub import constants  # reads the real cache's place before it is moved

    assert constants.HF_HUB_CACHE
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@networks
def test_the_real_networks_see_rooms_and_are_cached_by_content(shared, cache, tmp_path):
    from avm.studies.pictures.features import PhotoReader

    reader, bed, folder = PhotoReader(), 65, shared / "data/photos"
    bedrooms, fronts = (
        [reader.read(folder / f"{i}/{room}.jpg") for i in range(2, 6)] for room in ("bedroom", "frontal")
    )
    assert sum(photo.objects[bed] for photo in bedrooms) >= 2 and not any(
        photo.objects[bed] for photo in fronts
    )
    assert bedrooms[0].embedding @ bedrooms[1].embedding > bedrooms[0].embedding @ fronts[1].embedding
    reader.networks = None
    assert (
        reader.read(shutil.copy(folder / "2/bedroom.jpg", tmp_path / "copy.jpg")).objects
        == bedrooms[0].objects
    ).all()


@networks
def test_compare_with_folders_urls_and_a_damaged_photo(avm, shared, cache, portal, tmp_path):
    source = shared / "data/photos"
    homes = pd.read_csv(source / "houses.csv").drop_duplicates("price").head(34).assign(photos="")
    for i in homes["id"][1:]:
        (tmp_path / str(i)).mkdir()
        for room in ("bedroom", "frontal"):
            shutil.copy(source / f"{2 + i % 3}/{room}.jpg", tmp_path / str(i))
    (tmp_path / "2/broken.jpg").write_bytes(b"\xff\xd8\xff not a photo")
    (labelled := tmp_path / "rooms/cozinha").mkdir(parents=True)
    shutil.copy(source / "2/kitchen.jpg", labelled)
    homes.loc[0, "photos"] = (
        f"{portal.serve('/a.jpg', (source / '2/kitchen.jpg').read_bytes())}|http://{portal.host}/gone.jpg"
    )
    homes.to_csv(tmp_path / "homes.csv", index=False)
    result = avm(
        "compare",
        tmp_path / "homes.csv",
        "--pictures",
        tmp_path,
        "--rooms",
        tmp_path / "rooms",
        "--folds",
        "2",
        "--json",
    ).json
    assert (result["homes"], result["photos"], result["rooms"]) == (34, 67, ["bedroom", "kitchen", "other"])
    assert [trial["method"] for trial in result["trials"]] == ["Colours", "Objects", "Rooms"]
    assert result["warnings"][:2] == [
        "Damaged or oversized photos, skipped: 1.",
        "Photos that could not be fetched: 1.",
    ]


@networks
def test_dominant_colours_come_commonest_first_and_huge_images_are_skipped():
    from PIL import Image

    from avm.studies.pictures.features import Photo, dominant_colours
    from avm.studies.pictures.photos import open_photo

    pixels = np.repeat([[0.0, 0, 255], [255, 0, 0], [0, 255, 0]], [10, 30, 20], axis=0)
    assert dominant_colours([Photo(pixels, None, None)], 0) == pytest.approx(
        [255, 0, 0, 0, 255, 0, 0, 0, 255], abs=1e-6
    )
    Image.new("1", (8000, 8000)).save(buffer := io.BytesIO(), "PNG")
    assert open_photo(buffer.getvalue()) is None


@networks
def test_a_method_helps_only_if_its_whole_interval_is_below_zero():
    from avm.studies.pictures.experiment import paired_trial

    rng = np.random.default_rng(0)
    plain = rng.exponential(15, 400)
    assert paired_trial("better", plain * 0.7, plain, 0).helps
    assert not paired_trial("noise", rng.permutation(plain), plain, 0).helps

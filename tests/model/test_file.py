import contextlib
import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given, strategies as st

from avm import Appraiser, AvmError, ModelFileError
from avm.model import file
from avm.model.model import Model
from tests.helpers import FIXTURES

FORMAT_1 = FIXTURES / "format-1.avm"
TEXT = "2 quartos 80 m2 1 vaga cond 700 piscina, Rua Projetada 10, 50, Cambuí"


def test_a_model_of_format_1_opens_whole():
    appraiser = Appraiser(FORMAT_1)
    for text, expected in json.loads((FIXTURES / "format-1.json").read_text("utf-8")).items():
        appraisal = appraiser.appraise(text)
        assert appraisal.model_dump(include=set(expected)) == pytest.approx(expected, rel=1e-3)
        assert len(appraisal.comparables) == 5
    assert appraiser.model.main.scorecard.segments["0/0/"].n == 30


def rezipped(**members):
    with zipfile.ZipFile(FORMAT_1) as original, zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in original.namelist():
            archive.writestr(name, members.get(name, original.read(name)))
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "not a model file"),
        (lambda: FORMAT_1.read_bytes()[:-500], "truncated"),
        (lambda: rezipped(**{"about.json": b"{}"}), "altered"),
        (lambda: rezipped(**{"avm-format": b"99"}), "format 99, newer"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(avm, tmp_path, content, cause):
    (tmp_path / "m").write_bytes(content())
    assert cause in avm("appraise", TEXT, "--model", tmp_path / "m", "--lang", "en").refusal


@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_any_changed_byte_is_refused(tmp_path_factory, where, change):
    data, path = bytearray(FORMAT_1.read_bytes()), tmp_path_factory.getbasetemp() / "changed"
    data[int(where * len(data))] ^= change
    path.write_bytes(data)
    with pytest.raises(ModelFileError):
        file.load(path)


MEMBERS = dict(file.load(FORMAT_1).members) if FORMAT_1.exists() else {}
CRAFTS = [
    lambda a: a[:0] if a.ndim else a,
    lambda a: a[..., :1],
    lambda a: a[::-1],
    lambda a: a.ravel(),
    lambda a: np.zeros_like(a),
    lambda a: np.full(a.shape, 65_535).astype(a.dtype),
    lambda a: np.full(a.shape, np.nan),
    lambda a: np.array(1.0),
    lambda a: np.full(a.shape, "text"),
]


def npy(array):
    np.save(buffer := io.BytesIO(), array, allow_pickle=True)
    return buffer.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in MEMBERS if name.endswith(".npy")])
def test_a_crafted_array_gives_a_finite_answer_or_one_of_the_products_errors(name):
    for craft in CRAFTS:
        crafted = Model(MEMBERS | {name: npy(craft(np.load(io.BytesIO(MEMBERS[name]))))})
        with contextlib.suppress(AvmError), np.errstate(all="ignore"):
            assert np.isfinite(Appraiser(crafted).appraise(TEXT).high)


def test_a_pickle_inside_is_never_run(tmp_path):
    class Touch:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    crafted = Model(MEMBERS | {"sale-asking/market0/pricer/slope.npy": npy(np.array([Touch()]))})
    with pytest.raises(ModelFileError):
        Appraiser(crafted).appraise(TEXT)
    assert not (tmp_path / "ran").exists()

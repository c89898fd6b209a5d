"""A home's code tells which row it is, however it is written."""

import pytest

from avm.listings.judge import Judge
from avm.reading.codes import code_in
from tests.training.test_refinement import stock, train  # noqa: F401


@pytest.mark.parametrize(
    ("text", "code"),
    [("Moema, ref AP100", "ap100"), ("Cód.: 77-B, 2 vagas", "77-b"), ("data de referência 2024", None)],
)
def test_a_code_follows_its_label(text, code):
    assert code_in(text) == code


def test_a_code_leaves_its_row_out_however_it_is_given(starter, train):  # noqa: F811
    rows = stock(starter, 20)
    refined, _ = train(rows, rows.assign(id=rows["id"].str.replace("AP", "ap-"), price=rows["price"] * 0.9))
    text = f"apto {rows['area_m2'][0]:.0f} m², {rows['neighborhood'][0]}, São Paulo"
    for answer in (
        refined.appraise(text, id="Ap. 0000", language="en"),
        refined.appraise(f"{text}, ref AP0000", language="en"),
        Judge(refined).text(f"{text}, R$ 2.000.000, cód. ap-0000").appraisal,
    ):
        assert "left out" in " ".join(answer.warnings) and answer.own_data.homes == 19
    assert "tem este código" in " ".join(refined.appraise(text, id="ZZ9").warnings)
    assert not starter.appraise(f"{text}, ref AP0000").warnings


def test_a_shareable_model_says_that_its_own_rows_flatter_it(starter, train, avm, tmp_path):  # noqa: F811
    train(stock(starter, 30), options=["--shareable"])
    given = tmp_path / "table0.csv", "--model", tmp_path / "own.avm"
    assert "flatter" in avm("evaluate", *given).out
    assert "flatter" in avm("batch", *given, "--judge", "-o", tmp_path / "out.csv").err

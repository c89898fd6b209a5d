"""`avm train` on tables as they come."""

import pandas as pd
import pytest

from avm import Appraiser, InputError
from tests import made_up
from tests.data.register import deal

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("short_training")]

HOME = "apartamento 80 m² Cambuí"


def rents(n):
    homes = made_up.listings(n, seed=1)
    return homes.assign(price=(homes["price"] / 200).round())


def test_a_mixed_file_teaches_sales_and_rents(avm, tmp_path):
    mixed = pd.concat([made_up.listings(150).assign(negocio="Venda"), rents(150).assign(negocio="Locação")])
    mixed.to_csv(table := tmp_path / "mixed.csv", index=False)
    assert avm("train", table, "-o", tmp_path / "m.avm").code == 0
    answer = Appraiser(tmp_path / "m.avm").appraise(HOME)
    assert answer.estimate / answer.rent.estimate == pytest.approx(200, rel=0.25)
    avm("batch", table, "--model", tmp_path / "m.avm", "--operation", "rent", "-o", tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["estimate"].between(500, 30_000).all()


def test_rents_that_do_not_say_so_get_a_question(avm, tmp_path):
    rents(150).to_csv(table := tmp_path / "rents.csv", index=False)
    assert "--operation rent" in avm("train", table, "-o", tmp_path / "m.avm").refusal
    avm("train", table, "-o", tmp_path / "m.avm", "--operation", "rent")
    assert Appraiser(tmp_path / "m.avm").operations == ("rent", "sale")


def test_a_few_rents_among_sales_are_left_out(avm, tmp_path):
    mixed = pd.concat([made_up.listings(150), rents(9).assign(operation="rent")])
    mixed.to_csv(table := tmp_path / "mixed.csv", index=False)
    assert "rent: left out" in avm("train", table, "-o", tmp_path / "m.avm").err


def test_a_model_of_sao_paulos_register_takes_only_built_areas(avm, workbook, tmp_path):
    rows = [deal(at) for at in range(150)]
    (table := tmp_path / "itbi.xlsx").write_bytes(workbook({"JAN-2026": rows}))
    avm("train", table, "-o", model := tmp_path / "m.avm")
    with pytest.raises(InputError, match="built"):
        Appraiser(model).appraise("apartamento 150 m² Itaim Bibi")
    (homes := tmp_path / "homes.csv").write_text("CEP;Área construída\n04538-133;150\n", "utf-8")
    assert "Avaliei 1 de 1" in avm("batch", homes, "--model", model, "-o", tmp_path / "out.csv").err

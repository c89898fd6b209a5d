"""The Python functions over DataFrames."""

import hashlib
from datetime import date, datetime

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from avm import Appraiser, Hints, InputError, evaluate, train, value_frame
from tests import made_up

HOMES = pd.DataFrame(
    [
        ("Campinas", "Cambuí", 85.125, 2, 1.234, 300_000, "Apartamento com 3 quartos"),
        (None, "Cambuí", 70, None, None, None, None),
        ("Campinas", "Taquaral", None, 2, 700, 200_000, None),
        (None, None, None, None, None, None, None),
        ("Campinas", "Taquaral", 120, None, 900, None, "Apartamento com 4 quartos"),
        (None, None, 60, 1, 500, 150_000, "Apartamento de 60 m² no Cambuí, Campinas"),
        ("Campinas", "Centro", -5, 1, 500, None, None),
        ("Campinas", "Centro", 50, 1, 3_200, 100_000, None),
    ],
    index=list("aabbcdef"),
    columns=["Cidade", "Bairro", "Área útil", "Quartos", "Condomínio", "Saldo devedor", "Descrição"],
)


def test_each_row_gets_its_value_or_its_reason(starter):
    given = HOMES.copy()
    values = value_frame(given, starter)
    assert_frame_equal(given, HOMES)
    assert values.index.equals(HOMES.index) and (values["estimate"].isna() == values["error"].notna()).all()
    assert values["estimate"].iloc[[2, 3, 5, 6]].isna().all()
    home = {"city": "Campinas", "neighborhood": "Cambuí", "area_m2": 85.125, "bedrooms": 2}
    wanted = starter.appraise(**home, condo_fee=1.234, property_type="apartment").estimate
    assert values["estimate"].iloc[0] == pytest.approx(wanted)
    assert values["ltv_percent"].iloc[0] == pytest.approx(100 * 300_000 / wanted)


@pytest.mark.parametrize("size", [1, 3])
def test_a_rows_results_do_not_depend_on_its_partition(starter, size):
    parts = [value_frame(HOMES.iloc[at : at + size], starter) for at in range(0, len(HOMES), size)]
    assert_frame_equal(pd.concat(parts), value_frame(HOMES, starter))


@pytest.mark.parametrize("options", [{}, {"judge": True, "stress": -20}, {"operation": "rent"}])
def test_no_rows_give_the_same_columns_and_dtypes(starter, options):
    homes = made_up.listings(3).assign(loan=200_000)
    if options.get("operation"):
        homes = homes.drop(columns="price")
    whole = value_frame(homes, starter, **options)
    assert_frame_equal(value_frame(homes.head(0), starter, **options), whole.head(0))


def test_a_frame_gives_what_its_file_gives(avm, own, own_model, tmp_path):
    homes = made_up.listings(30, seed=2).assign(loan=200_000)
    homes.to_csv(tmp_path / "in.csv", index=False)
    avm("batch", tmp_path / "in.csv", "-o", tmp_path / "out.csv", "--model", own_model)
    values, written = value_frame(homes, own), pd.read_csv(tmp_path / "out.csv")
    assert list(values) == list(written)[len(homes.columns) :]
    assert values["model_sha256"].tolist() == written["model_sha256"].tolist()
    assert values["index_used"].tolist() == written["index_used"].tolist()
    np.testing.assert_allclose(values["estimate"], written["estimate"], atol=1)
    by_city = evaluate(homes, own, by="city")
    assert by_city.segments and by_city == evaluate(tmp_path / "in.csv", own, by="city")
    assert evaluate(homes[["price"]].join(values)).metrics == by_city.metrics


def test_every_dtype_gives_the_same_values(starter):
    homes = pd.DataFrame(
        {
            "cep": [4538133, 13025320, None],
            "area_m2": [80.3, 61.234, 70],
            "bedrooms": [2, None, 1],
            "amenities": ["pool|gym", None, None],
        }
    )
    wanted = value_frame(homes, starter)
    assert wanted["estimate"].iloc[0] == pytest.approx(starter.appraise(**homes.iloc[0]).estimate)
    for same in (
        homes.convert_dtypes(),
        homes.convert_dtypes(dtype_backend="pyarrow"),
        homes.astype("category"),
        homes.astype({"area_m2": "float32"}),
        homes.astype({"area_m2": "Float32"}),
        homes.assign(bedrooms=pd.Series([np.int8(2), pd.NaT, np.float32(1)], dtype=object)),
        homes.assign(amenities=[np.array(["pool", "gym"]), [], pd.NA]),
    ):
        assert_frame_equal(value_frame(same, starter), wanted)


def test_dates_are_dates(starter):
    homes, late = HOMES.iloc[[0, 0]], pd.Series(pd.to_datetime(["2024-06-30 23:30", None]))
    wanted = value_frame(homes.assign(as_of=["2024-06", None]), starter)
    assert wanted["as_of"].iloc[0] == "2024-06" != wanted["as_of"].iloc[1]
    for dates in (
        [date(2024, 6, 3), None],
        [datetime(2024, 6, 3), pd.NaT],
        late.dt.tz_localize("America/Sao_Paulo").array,
        late.dt.to_period("M").array,
        late.astype("timestamp[ns][pyarrow]").array,
    ):
        assert_frame_equal(value_frame(homes.assign(as_of=dates), starter), wanted)
    assert (
        value_frame(homes, starter, as_of=date(2024, 6, 3))["estimate"].iloc[1] == wanted["estimate"].iloc[0]
    )


def test_a_year_built_may_be_written_as_a_date(starter):
    home = {"city": "São Paulo", "neighborhood": "Moema", "area_m2": 80}
    wanted = starter.appraise(**home, year_built=2010).estimate
    for built in (pd.Timestamp("2010-05-01"), "05/2010", "01/05/2010", "2.010"):
        values = value_frame(pd.DataFrame([home | {"Ano de construção": built}]), starter)
        assert values["estimate"].tolist() == pytest.approx([wanted])


def test_a_question_names_the_hints_that_answer_it(starter):
    homes = made_up.listings(3).rename(columns={"area_m2": "Área total"})
    with pytest.raises(InputError, match="Add Hints") as question:
        value_frame(homes, starter)
    answer = eval(str(question.value).rpartition("Add ")[2].rstrip("."), {"Hints": Hints})
    assert value_frame(homes, starter, hints=answer)["estimate"].notna().all()
    with pytest.raises(InputError, match=r"Hints\(date_order='day-first'\) or Hints"):
        value_frame(made_up.listings(3).assign(date="03/04/2024"), starter)
    with pytest.raises(InputError, match="not a list"):
        value_frame([], starter)
    wrongs = {"appraiser": "my.avm", "language": "pt-BR", "operation": "venda", "balances": "soma"}
    for name, wrong in (wrongs | {"hints": {"city": "Campinas"}}).items():
        with pytest.raises(InputError) as refusal:
            value_frame(homes, **{name: wrong})
        assert refusal.value.field == name


@pytest.mark.slow
def test_training_gives_the_commands_model(avm, small_starter, short_training, tmp_path):
    listings, told = made_up.listings(80, seed=3), []
    listings.to_csv(tmp_path / "DataFrame.csv", index=False)
    avm("train", tmp_path / "DataFrame.csv", "-o", tmp_path / "cli.avm")
    appraiser = train(listings, tell=told.append)
    appraiser.save(tmp_path / "my.avm")
    assert (
        appraiser.provenance().model_sha256 == hashlib.sha256((tmp_path / "my.avm").read_bytes()).hexdigest()
    )
    assert "area_m2 → area_m2" in told[0]
    homes = made_up.listings(5, seed=4)
    for model in ("my.avm", "cli.avm"):
        saved = value_frame(homes, Appraiser(tmp_path / model))
        assert saved["estimate"].equals(value_frame(homes, appraiser)["estimate"])


@pytest.mark.slow
def test_dask_maps_an_appraiser_over_partitions(own):
    homes = made_up.listings(60, seed=5)
    lazy = dd.from_pandas(homes, npartitions=3)
    lazy = lazy[lazy["url"].isin(homes["url"][20:].tolist())]  # so the first partition is empty
    values = lazy.map_partitions(value_frame, own, meta=value_frame(homes.head(0), own))
    assert_frame_equal(values.compute(scheduler="processes", num_workers=2), value_frame(homes[20:], own))

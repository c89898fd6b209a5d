"""A model that holds the user's homes: none is its own evidence, and a damaged part is refused."""

import contextlib
import io

import numpy as np
import pandas as pd
import pytest

from avm import Appraiser, AvmError, ModelFileError, Property
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from avm.model import file
from avm.model.model import Model
from avm.training import folds
from avm.training.fit import Recipe
from avm.training.refinement import refine
from avm.valuation.rows import as_columns, row_of
from tests import made_up
from tests.helpers import few_trees, train_on
from tests.model.test_file import CRAFTS, npy

pytestmark = pytest.mark.slow
FACTS = ["property_type", "neighborhood", "address", "area_m2", "bedrooms", "parking", "condo_fee"]
INFLATED = 20


def home_of(row, **facts):
    return Property(**{name: row[name] for name in FACTS} | facts)


def links_of(appraisal):
    return {one.url for one in appraisal.comparables}


def homes_of(appraisal):
    return {(one.address, one.area_m2) for one in appraisal.comparables}


def valued(appraiser, rows, *told):
    homes = [row_of(home_of(row)) | {name: row[name] for name in told} for row in rows.to_dict("records")]
    return appraiser.value_columns(as_columns(homes))


@pytest.fixture(scope="module")
def stock():
    """The first prices are half too high. The last homes are listed twice, and ten before are houses."""
    rows = made_up.listings(300).assign(floor=np.arange(300) % 9 + 1)
    rows.loc[: INFLATED - 1, "price"] *= 1.5
    rows.loc[250:259, ["property_type", "floor"]] = "house", None
    again = rows.tail(40)
    return pd.concat([rows, again.assign(price=again["price"] * 1.015, url=None)], ignore_index=True)


@pytest.fixture(scope="module", params=[folds.CALIBRATION_ROWS, 50], ids=["every fold", "one fold"])
def alone(stock, tmp_path_factory, request):
    stock.to_csv(path := tmp_path_factory.mktemp("alone") / "stock.csv", index=False)
    with few_trees(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(folds, "CALIBRATION_ROWS", request.param)
        return Appraiser(train_on(path, path.with_suffix(".avm")))


@pytest.mark.parametrize("told", ["url", "price"])
def test_an_inflated_price_is_not_its_own_evidence(alone, stock, told):
    rows = stock.head(INFLATED)
    found = valued(alone, rows, told)
    assert found.is_learned.all()
    assert np.median(rows["price"] / found.values.estimate) == pytest.approx(1.5, abs=0.1)
    assert (rows["price"] > found.values.range(0.8)[1]).sum() >= 15
    first = alone.appraise(home_of(rows.iloc[0]), url=rows["url"][0])
    assert first.estimate == pytest.approx(found.values.estimate[0])
    unknown = alone.appraise(home_of(rows.iloc[0]))
    assert rows["url"][0] in links_of(unknown) - links_of(first)


def test_with_only_an_address_a_flat_is_a_neighbour_unless_on_the_same_floor(alone, stock):
    assert not valued(alone, stock.head(INFLATED)).is_learned.any()
    assert not valued(alone, stock.head(INFLATED).eval("price = price * 1.003"), "price").is_learned.any()
    assert valued(alone, stock.head(INFLATED), "floor").is_learned.all()
    assert valued(alone, stock.loc[250:259]).is_learned.all()
    assert not valued(alone, made_up.listings(100, seed=1), "url", "price").is_learned.any()


def test_a_home_is_shown_once_and_its_copies_are_left_out_with_it(alone, stock):
    for row in stock.loc[290:299].to_dict("records"):
        shown, without = (
            [one.url for one in alone.appraise(home_of(row), url=url).comparables]
            for url in (None, row["url"])
        )
        copies = set(stock["url"][stock["address"] == row["address"]])
        assert len(set(shown)) == 5 and len(copies & set(shown)) == 1
        assert not copies & set(without)


def test_a_what_if_starts_from_the_value_without_the_homes_own_price(alone, stock):
    row = stock.iloc[0]
    home, told = home_of(row), {"asking_price": row["price"]}
    larger = alone.appraise(home_of(row, area_m2=row["area_m2"] + 3), based_on=home, **told)
    assert 1 < larger.estimate / alone.appraise(home, **told).estimate < 1.1


def test_inflated_prices_in_a_real_export_are_found(shared, tmp_path, short_training):
    cases = shared / "cases/0.2.0/own"
    appraiser = Appraiser(train_on(cases / "crm.csv", tmp_path / "m"))
    assert appraiser.appraise((cases / "ad.txt").read_text("utf-8")).high < 1_342_500


def crafted(members, name, craft):
    return Appraiser(Model(members | {name: npy(craft(np.load(io.BytesIO(members[name]))))}))


def with_field(field, value):
    def craft(records):
        records[field] = value
        return records

    return craft


@pytest.fixture(scope="module")
def refined(stock, tmp_path_factory):
    stock.tail(30).to_csv(path := tmp_path_factory.mktemp("refined") / "stock.csv", index=False)
    rows, _ = clean([listings_of(read_table(path, Hints()))])
    return dict(refine({"sale": rows}, Recipe()).model.members)


def answers_or_refuses(appraiser, row):
    with contextlib.suppress(AvmError), np.errstate(all="ignore"):
        answer = appraiser.appraise(home_of(row, city="Campinas"), asking_price=row["price"])
        assert np.isfinite(answer.high) and "=nan" not in str(answer.comparables)


def test_crafted_own_homes_give_a_finite_answer_or_one_message(refined, stock):
    assert Appraiser(Model(refined)).appraise(home_of(stock.iloc[-1], city="Campinas")).own_data
    for name in (name for name in refined if "/own/" in name):
        for craft in (*CRAFTS, lambda a: np.full(a.shape, -1).astype(a.dtype)):
            answers_or_refuses(crafted(refined, name, craft), stock.iloc[-1])
    for field in ("area_m2", "price", "bedrooms", "month", "level"):
        for value in (0, -1, np.nan, np.inf, 1e30):
            appraiser = crafted(refined, "sale-asking/own/stored.npy", with_field(field, value))
            answers_or_refuses(appraiser, stock.iloc[-1])


def test_missing_own_homes_are_a_damaged_file(refined, stock, avm, tmp_path):
    for name in ("sale-asking/own.json", "sale-asking/own/noise.npy"):
        file.save(Model({key: value for key, value in refined.items() if key != name}), tmp_path / "m")
        assert (
            "está danificado"
            in avm("appraise", "apto 80 m² Cambuí, Campinas", "--model", tmp_path / "m").refusal
        )
    with pytest.raises(ModelFileError):
        crafted(refined, "sale-asking/own/labels.npy", lambda a: a[:9]).appraise(
            "apto 80 m² Cambuí, Campinas"
        )


def test_crafted_identities_give_a_finite_answer_or_one_message(alone, stock):
    members = dict(alone.model.members)
    names = [name for name in members if "/identities/" in name]
    assert len(names) == 5
    for name in names:
        for craft in CRAFTS:
            answers_or_refuses(crafted(members, name, craft), stock.iloc[0])

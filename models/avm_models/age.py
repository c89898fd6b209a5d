"""Fits what a building's age adds to a price, and each place's usual age: `python -m avm_models.age DATA`.

It writes `effects/age.json` and `usual_ages.csv`, and prints the tests of the usual ages.
"""

import json
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from avm.base.arrays import Floats
from avm.home.property import FAMILIES
from avm.home.vocabulary import AMENITIES, Operation
from avm.model.manifest import Effect
from avm.places.names import SPELLING, name_key
from avm.training.regions import in_regions
from avm.training.standing import KEY
from avm_models import EFFECTS, USUAL_AGES, usual_age
from avm_models.recipe import ingredients
from avm_models.registers import UNIT_PRICES, porto_alegre

AGES = np.array([0, 2, 5, 10, 20, 30, 50])  # past this, buildings are told apart by their upkeep
# Every curve falls by at least this much a year, so that an effect names one age.
LEAST_FALL = 0.001
# A register states no rooms or amenities, so part of what they add is taken for the age's.
REGISTER_WEIGHT = 0.5
SOURCE_ROWS = 500
# Chosen, not fitted. Where the usual age is unknown, only the ends of the scale are surely unusual.
WITHOUT_USUAL = ((1, 0.08), (5, 0.04), (12, 0), (25, 0), (50, -0.08))
SOURCES = {
    "sale": (
        "Listings in São Paulo and Curitiba, and Porto Alegre's and Recife's transfer-tax registers",
        "Anúncios de São Paulo e de Curitiba, e os registros de ITBI de Porto Alegre e do Recife",
    ),
    "rent": (
        "The sales' curve, checked on rents in buildings whose age a sale or a register states",
        "A curva das vendas, conferida com aluguéis em prédios cuja idade consta de uma venda ou do ITBI",
    ),
}


def registers(data: Path) -> pd.DataFrame:
    """Porto Alegre's names are cut short, so its CEPs name the neighbourhoods."""
    south = porto_alegre(data)
    ceps = pd.read_parquet(data / "places/ceps.parquet", filters=[("city", "==", "Porto Alegre")])
    by_cep = south["cep"].astype(str).map(dict(zip(ceps["cep"], ceps["neighborhood"], strict=True)))
    south["neighborhood"] = by_cep.fillna(south["neighborhood"])
    return _as_listings(pd.concat([south, pd.read_csv(data / "bench/recife/train.csv")], ignore_index=True))


def unseen_register(data: Path) -> pd.DataFrame:
    """Belo Horizonte's states no licence. It tests the usual ages, and nothing is learned from it."""
    rows = pd.read_parquet(data / "listings/sold/belo_horizonte_itbi_2021-12.parquet")
    rows = rows.rename(columns={"type": "property_type", "tax_base": "price", "built_area": "area_m2"})
    age = pd.to_datetime(rows["date"]).dt.year - rows["year_built"]
    return _as_listings(rows.assign(state="MG", city="Belo Horizonte", age=age))


def _as_listings(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[rows["age"].between(0, 150) & (rows["price"] / rows["area_m2"]).between(*UNIT_PRICES)]
    rows = rows.dropna(subset="neighborhood")
    return rows.assign(
        hood_key=rows["neighborhood"].map({name: name_key(name) for name in rows["neighborhood"].unique()}),
        family=np.where(rows["property_type"] == "house", "house", "apartment"),
        source=rows["city"] + " register",
        is_register=True,
    )


def unexplained(rows: pd.DataFrame, columns: Floats) -> Floats:
    """The columns and then the log price, less what neighbourhood, size, rooms and amenities say of each."""
    area = np.log(rows["area_m2"])
    counts = rows[["bedrooms", "suites", "bathrooms", "parking"]].clip(upper=5)
    amenities = rows["amenities"].map(lambda names: names if isinstance(names, tuple) else ())
    has = np.array([[name in names for name in AMENITIES] for names in amenities], float)
    facts = np.c_[area, area**2, counts.fillna(0), counts.isna(), has]
    table = pd.DataFrame(np.c_[facts, columns, np.log(rows["price"])].astype(float), rows.index)
    table -= table.groupby([rows[name] for name in (*KEY, "source")]).transform("mean")
    known, rest = np.split(table.to_numpy(), [facts.shape[1]], axis=1)
    return rest - known @ np.linalg.lstsq(known, rest, rcond=1e-8)[0]


def falling_curve(rows: pd.DataFrame) -> Floats:
    """The effect at each of `AGES`, against a new building. A source counts alike whatever its size."""
    tables, spans = [], np.diff(AGES)
    for _, own in rows.groupby("source"):
        if len(own) >= SOURCE_ROWS:
            years_in_span = np.clip(own["age"].to_numpy()[:, None] - AGES[:-1], 0, spans)
            weight = REGISTER_WEIGHT if own["is_register"].all() else 1
            tables.append(unexplained(own, -years_in_span) * np.sqrt(weight / len(own)))
    table = np.concatenate(tables)
    years, price = table[:, :-1], table[:, -1]
    falls = LEAST_FALL + nnls(years, price - LEAST_FALL * years.sum(axis=1))[0]
    return np.r_[0, -np.cumsum(falls * spans)]


def rents_with_ages(rents: pd.DataFrame, aged: pd.DataFrame) -> pd.DataFrame:
    """No rent states an age, so flats take that of a sale at their street and number."""
    flats = rents[(rents["family"] == "apartment") & rents["city"].isin(aged["city"])]
    ages = aged["age"].groupby(_buildings(aged)).median()
    return flats.assign(age=_buildings(flats).map(ages)).dropna(subset="age")


def _buildings(rows: pd.DataFrame) -> pd.Series:
    keys = {address: SPELLING.address_keys(address) for address in rows["address"].dropna().unique()}
    numbered = {address: building for address, (_, street, building) in keys.items() if building != street}
    return rows["city"] + "/" + rows["address"].map(numbered)


def share_left(rows: pd.DataFrame, curve: Floats) -> float:
    """How much of a curve is left to add, since a home's rooms and amenities have told part of its age."""
    effect = pd.Series(np.interp(rows["age"], AGES, curve), rows.index)
    effect -= effect.groupby([rows[name] for name in (*KEY, "source")]).transform("mean")
    price = unexplained(rows, np.empty((len(rows), 0)))[:, 0]
    return float(effect @ price / (effect @ effect))


def effect(operation: Operation, family: str, curve: Floats, count: int) -> Effect:
    return Effect(
        fact="age",
        curve=tuple(zip(AGES.tolist(), curve.round(3).tolist(), strict=True)),
        family=FAMILIES.index(family),
        usual=f"hood_{family}_age",
        usual_in_city=f"{family}_age",
        without_usual=WITHOUT_USUAL,
        counts={"age": count},
        source=SOURCES[operation],
    )


def build(listings: Mapping[Operation, pd.DataFrame], data: Path) -> None:
    sales, rents = in_regions(listings["sale"]), in_regions(listings["rent"])
    stated = sales.dropna(subset="age").assign(is_register=False)
    aged = pd.concat([stated, registers(data)], ignore_index=True)
    by_family = {family: aged[aged["family"] == family] for family in FAMILIES}
    curves = {}
    for family, rows in by_family.items():
        curve = falling_curve(rows)
        curves[family] = curve * share_left(stated[stated["family"] == family], curve)
    aged_rents = rents_with_ages(rents, by_family["apartment"])
    # Rents show more than the whole curve, but their ads state fewer facts. With one curve, yields hold.
    share = share_left(aged_rents, curves["apartment"])
    print(f"Rents show {share:.2f} of the curve, in {aged_rents['city'].value_counts().to_dict()}")

    effects = {
        "sale": [effect("sale", name, curves[name], len(by_family[name])) for name in FAMILIES],
        "rent": [effect("rent", name, curves[name], len(by_family[name])) for name in FAMILIES],
    }
    file = {name: [one.model_dump(exclude_none=True) for one in own] for name, own in effects.items()}
    (EFFECTS / "age.json").write_text(json.dumps(file, ensure_ascii=False, indent=1) + "\n", "utf-8")

    scales = {family: usual_age.Scale(AGES, curve) for family, curve in curves.items()}
    signs = usual_age.signs(pd.concat([sales, rents], ignore_index=True), data, scales["apartment"])
    print(usual_age.held_out_errors(signs, aged, unseen_register(data), scales["apartment"]).round(3))
    usual_age.table(signs, aged, scales).to_csv(USUAL_AGES, float_format="%.0f")


if __name__ == "__main__":
    build(ingredients(Path(sys.argv[1]))[0], Path(sys.argv[1]))

"""Fits what a home's grades and its lot add to its price: `python -m avm_models.grades DATA`.

Each grade is measured against like homes whose ads do not state it. Few sales have a text, so each market
(sales or rents, of flats or houses) borrows from the other three, as far as its own estimate is unsure.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from avm.base.folding import fold
from avm.home.facts import GRADES
from avm.home.property import FAMILIES, family_of
from avm.model.manifest import Effect
from avm.reading.grades import Grade, grades_in
from avm.training.design import OPERATIONS
from avm_models import EFFECTS
from avm_models.like_for_like import Estimate, like_for_like, pooled

# How far, in log price, an effect is taken to differ in another market, and in a register, whose values
# are assessed by a formula. These are judgements.
MARKET_DOUBT = 0.05
REGISTER_DOUBT = 0.15
NO_EVIDENCE = Estimate(0, 0.25, 0)
# Furnished homes on sale ask far more than furniture costs, as they are better in ways that no ad states.
FURNITURE_ON_SALE = Estimate(0, 0.02, 0)
# The age that new and off-plan homes imply already carries their premium. A medium standard, and no
# furniture, are what a silent home is taken to have.
ADD_NOTHING = ("off_plan", "new", "medium", False)
FRONT_KM = 0.1
COASTAL_KM = 3
KM_PER_DEGREE = 111.2
# The lot's curve is flat where fewer houses than this lie beyond.
FEWEST_BEYOND = 20

_NEIGHBORHOOD = ["source", "city", "neighborhood", "property_type"]
_LOT = r"(?:terreno|lote)(?: total| plano)?(?: de| com| medindo|:)? (\d{1,2}\.\d{3}|\d{2,5})(?:,\d+)? ?m"
_ADS = (
    "Ads' texts, against like homes nearby. Sales, rents, flats and houses borrow from one another",
    "Textos de anúncios, ante imóveis semelhantes próximos. Venda, aluguel, casas e apartamentos se somam",
)
_TEXTS = ("Ads' texts", "Textos de anúncios")
_REGISTER = ("Ads' texts, and Recife's transfer-tax register", "Textos de anúncios e o ITBI do Recife")
_SOURCES = {
    "condition": _ADS,
    "standard": _REGISTER,
    "sea": (
        "Ads' texts, and flats on sale within 100 m of the coast",
        "Textos de anúncios e apartamentos à venda a até 100 m da costa",
    ),
    "furnished": _TEXTS,
}


class Market(NamedTuple):
    operation: str
    family: str


Evidence = dict[Market, dict[str, Estimate]]  # by the name of a grade


def ads(data: Path) -> pd.DataFrame:
    files = sorted((data / "texts").glob("*.parquet"))
    homes = pd.concat(pd.read_parquet(path).assign(source=path.stem) for path in files)
    homes = _plausible(homes.drop_duplicates(["description", "price"]))
    texts = homes.pop("description")
    lots = texts.map(fold).str.extract(_LOT)[0].str.replace(".", "").astype(float)
    return homes.join(pd.DataFrame(map(grades_in, texts))).assign(
        lot_m2=lots,
        operation=homes["source"].str[:4],
        family=homes["property_type"].map(family_of),
        street=homes["address"].str.partition(",")[0],
    )


def register(data: Path) -> pd.DataFrame:
    rows = pd.read_csv(data / "raw/recife_itbi_2024.csv", sep=";", decimal=",")
    rows = rows[rows["tipo_ocupacao"] == "RESIDENCIAL"]
    homes = {
        "price": rows["valor_avaliacao"],
        "area_m2": rows["area_construida"],
        "neighborhood": rows["bairro"],
        "family": rows["tipo_imovel"].map({"Apartamento": "apartment", "Casa": "house"}),
        "lot_m2": rows["area_terreno"].where(rows["fracao_ideal"] > 0.99),  # not a share of a common lot
        "simple": rows["padrao_acabamento"] == "Simples",
        "high": rows["padrao_acabamento"] == "Superior",
        "to_renovate": rows["estado_conservacao"] == "Mau",
        "log_age": np.log((rows["ano"] - rows["ano_construcao"]).clip(1, 80)),
    }
    return _plausible(pd.DataFrame(homes).dropna(subset=["family", "log_age"]))


def at_the_coast(data: Path) -> Estimate:
    """Flats whose point is on the front, against the rest of their neighbourhoods."""
    files = sorted((data / "listings/sale").glob("*.parquet"))
    homes = pd.concat(pd.read_parquet(path).assign(source=path.stem) for path in files)
    homes = homes[homes["property_type"] == "apartment"].dropna(subset=["latitude", "longitude"])
    homes = _plausible(homes.drop_duplicates(["latitude", "area_m2", "price"]))
    coast = KDTree(_in_km(pd.read_parquet(data / "places/coastline.parquet")))
    homes["km"] = coast.query(_in_km(homes), distance_upper_bound=COASTAL_KM)[0]
    homes = homes[homes["km"] < COASTAL_KM]
    return like_for_like(homes, pd.DataFrame({"front": homes["km"] < FRONT_KM}), _NEIGHBORHOOD)["front"]


def _in_km(points: pd.DataFrame) -> np.ndarray:
    east = points["longitude"] * np.cos(np.radians(points["latitude"]))
    return np.column_stack([points["latitude"], east]) * KM_PER_DEGREE


def _plausible(homes: pd.DataFrame) -> pd.DataFrame:
    return homes[homes["area_m2"].between(15, 1500) & (homes["price"] > 250)].reset_index(drop=True)


def _from_ads(homes: pd.DataFrame) -> dict[str, Estimate]:
    stated = pd.DataFrame({str(grade): homes[fact] == grade for fact in GRADES for grade in GRADES[fact]})
    found = like_for_like(homes, stated, _NEIGHBORHOOD)
    # It is old buildings that get renovated. A street's buildings are more of one age than a neighbourhood's.
    in_street = like_for_like(homes, stated, [*_NEIGHBORHOOD, "street"])
    return found | {name: in_street[name] for name in GRADES["condition"] if name in in_street}


def _from_register(homes: pd.DataFrame) -> dict[str, Estimate]:
    found = like_for_like(homes, homes[["simple", "high", "to_renovate", "log_age"]], ["neighborhood"])
    return {name: estimate.borrowed(REGISTER_DOUBT) for name, estimate in found.items()}


def _grade(grade: Grade, market: Market, evidence: list[Evidence]) -> float:
    if grade in ADD_NOTHING:
        return 0
    estimates = [FURNITURE_ON_SALE if grade is True and market.operation == "sale" else NO_EVIDENCE]
    for source in evidence:
        for other, found in source.items():
            if str(grade) not in found or not _may_borrow(grade, market, other):
                continue
            differences = len(set(other) - set(market))
            estimates.append(found[str(grade)].borrowed(MARKET_DOUBT * differences**0.5))
    return round(pooled(estimates), 3)


def _may_borrow(grade: Grade, market: Market, other: Market) -> bool:
    if other.operation == market.operation:
        return True
    if grade == "to_renovate":  # a buyer pays for the work, and a tenant does not
        return market.operation == "rent"
    return grade is not True  # furniture saves a tenant far more of a rent than a buyer of a price


def _in_order(values: dict[Grade, float]) -> dict[Grade, float]:
    """An ad says "good" of an old home, but saying so must not make a home cheaper."""
    good = max(values["good"], 0)
    renovated, front = max(values["renovated"], good), max(values["front"], values["view"])
    return values | {"good": good, "renovated": renovated, "front": front}


def grade_effects(market: Market, evidence: list[Evidence]) -> list[Effect]:
    values = _in_order({grade: _grade(grade, market, evidence) for fact in GRADES for grade in GRADES[fact]})
    own = [source[market] for source in evidence if market in source]
    return [
        Effect(
            fact=fact,
            family=FAMILIES.index(market.family),
            curve=tuple((code, values[grade]) for grade, code in codes.items()),
            counts={
                name: sum(found.get(name, NO_EVIDENCE).listings for found in own) for name in map(str, codes)
            },
            source=_SOURCES[fact],
        )
        for fact, codes in GRADES.items()
    ]


def with_lots(homes: pd.DataFrame) -> pd.DataFrame:
    """Where the lot is the listed area, the area is not what is built."""
    homes = homes[homes["family"] == "house"].assign(ratio=homes["lot_m2"] / homes["area_m2"])
    return homes[homes["ratio"].between(0.3, 60) & ((homes["ratio"] - 1).abs() > 0.01)]


def lot_slope(houses: pd.DataFrame, places: list[str]) -> Estimate:
    return like_for_like(houses, pd.DataFrame({"lot": np.log(houses["ratio"])}), places)["lot"]


def lot_effect(operation: str, advertised: pd.DataFrame, registered: pd.DataFrame) -> Effect:
    """A power of the lot over the built area, which is nothing at the usual ratio."""
    houses = with_lots(advertised[advertised["operation"] == operation])
    slopes = [lot_slope(houses, _NEIGHBORHOOD)]
    if operation == "sale":
        slopes.append(lot_slope(with_lots(registered), ["neighborhood"]).borrowed(REGISTER_DOUBT))
        houses = pd.concat([houses, with_lots(registered)])
    ratios = np.sort(houses["ratio"])
    usual = np.median(ratios)
    below = np.geomspace(ratios[FEWEST_BEYOND], usual, 4, endpoint=False)
    points = [*below, *np.geomspace(usual, ratios[-FEWEST_BEYOND], 8)]
    return Effect(
        fact="lot_m2",
        family=FAMILIES.index("house"),
        per="area_m2",
        curve=tuple((round(at, 2), round(pooled(slopes) * np.log(at / usual), 3)) for at in points),
        counts={"lot_m2": len(houses)},
        source=_REGISTER if operation == "sale" else _TEXTS,
    )


def fit(advertised: pd.DataFrame, registered: pd.DataFrame, front: Estimate) -> dict[str, list[Effect]]:
    evidence = [
        {Market(*key): _from_ads(homes) for key, homes in advertised.groupby(["operation", "family"])},
        {Market("sale", family): _from_register(homes) for family, homes in registered.groupby("family")},
        {Market("sale", "apartment"): {"front": front}},
    ]
    return {
        operation: [
            *(one for family in FAMILIES for one in grade_effects(Market(operation, family), evidence)),
            lot_effect(operation, advertised, registered),
        ]
        for operation in OPERATIONS
    }


def write(effects: dict[str, list[Effect]]) -> None:
    plain = {name: [one.model_dump(exclude_none=True) for one in found] for name, found in effects.items()}
    (EFFECTS / "grades.json").write_text(json.dumps(plain, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write(fit(ads(folder), register(folder), at_the_coast(folder)))

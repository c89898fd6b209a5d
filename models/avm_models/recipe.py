"""Builds the starter: `python -m avm_models.recipe DATA`, where DATA holds the raw/ and index/ folders."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from avm.base.folding import words
from avm.base.months import month_text
from avm.base.series import Series
from avm.data.cleaning import clean, listings_of
from avm.data.index_file import read_index
from avm.data.table import Hints, read_table
from avm.model import file
from avm.places import gazetteer
from avm.places.indexes import series_for
from avm.training.training import Recipe, fit_model
from avm_models import STARTER

# With fewer, a city's test has under about 20 homes.
CITY_ROWS = 150
SMALL_SOURCE = 10_000
Rows: TypeAlias = pd.DataFrame


def _no_parking_is_blank(rows: Rows) -> None:
    rows.loc[rows["parking"].isna() & rows["property_type"].isin(["apartment", "studio"]), "parking"] = 0


def _ones_are_zeros(rows: Rows) -> None:
    """The file stores every 1 as 0, so a 0 could be either. The link has the bedrooms."""
    _zeros_are_unknown(rows)
    rows["bedrooms"] = rows["bedrooms"].fillna(rows["url"].str.extract(r"-(\d\d?)-quarto")[0].astype(float))


def _zeros_are_unknown(rows: Rows) -> None:
    counts = ["bedrooms", "suites", "bathrooms", "parking"]
    rows[counts] = rows[counts].where(rows[counts] > 0)


def _mixed_iptu(rows: Rows) -> None:
    """Monthly and yearly figures are mixed, and floor 0 mostly means "not given"."""
    rows["iptu"] = np.nan
    rows["floor"] = rows["floor"].where(rows["floor"] > 0)


def _all_apartments(rows: Rows) -> None:
    rows["property_type"] = "apartment"


@dataclass(frozen=True)
class Raw:
    name: str
    source: str
    credit: str
    hints: Hints
    mend: Callable[[Rows], None] | None = None


_DF, _ZEN = "UnB-CIS/Hometrics", "EliaxZen/web-scrapping-com-python"
_SP_2024 = "OTiaggo/pipeline-de-modelos-preditores-de-precos-de-imoveis-com-dados-em-tempo-real"
# Recife's file is left out: it holds assessed values, not asking prices.
RAW = (
    Raw("df_2024-09.xlsx", "DFimoveis", _DF, Hints(date="2024-09"), _no_parking_is_blank),
    Raw("df_2025-04.xlsx", "DFimoveis", _DF, Hints(date="2025-04"), _no_parking_is_blank),
    Raw("goias_2024-05.xlsx", "62imóveis", _ZEN, Hints(date="2024-05", state="GO"), _ones_are_zeros),
    Raw(
        "goiania_2021-08.csv",
        "Goiânia 2021",
        "WilliamIrineu/revisao-precos-imoveis-goiania",
        Hints(),
        _mixed_iptu,
    ),
    Raw(
        "rio_2022.parquet",
        "Alura (Rio)",
        "Lacerdash/Machine-Learning-with-PySpark",
        Hints(city="Rio de Janeiro", date="2022-01"),
        _mixed_iptu,
    ),
    Raw(
        "sao_paulo_2019-04.csv", "São Paulo 2019", "Dontryl/Previsao_preco_imoveis_sp", Hints(date="2019-04")
    ),
    Raw("sao_paulo_2024-11.csv", "São Paulo 2024", _SP_2024, Hints(), _all_apartments),
    Raw("sao_paulo_lello_2024-07.xlsx", "Lello", _ZEN, Hints(date="2024-07", state="SP"), _zeros_are_unknown),
    Raw(
        "florianopolis_2024-12.csv",
        "ZAP (Florianópolis)",
        "fabiofachini/scraping-imoveis (Apache-2.0)",
        Hints(),
    ),
    Raw(
        "fortaleza_2025-04.csv",
        "Lopes, Chaves na Mão",
        "datalopes1/pricing_imoveis (MIT)",
        Hints(city="Fortaleza", date="2025-04"),
    ),
)
NOTES = (
    (
        "Prices are moved with the FipeZap sale index (Fipe and ZAP), from "
        "eugabrielferreira/analise-imoveis-compactos-fipezap. Cities without a series use their state "
        "capital's, and houses use the apartments'.",
        "Os preços são corrigidos pelo índice FipeZap de venda (Fipe e ZAP), de "
        "eugabrielferreira/analise-imoveis-compactos-fipezap. Cidades sem série usam a da capital, e casas "
        "usam a de apartamentos.",
    ),
    (
        "Rio's listings are undated; they are taken as of January 2022, and may be a little older.",
        "Os anúncios do Rio não têm data; são tomados como de janeiro de 2022, e podem ser um pouco "
        "anteriores.",
    ),
    (
        "Fortaleza has one small source, whose prices per m² were 15% under FipeZap's; they are raised to "
        "FipeZap's level.",
        "Fortaleza tem uma só fonte, pequena, com preço por m² 15% abaixo do FipeZap; os preços são "
        "elevados ao nível do FipeZap.",
    ),
    (
        "City names are IBGE's, from kelvins/municipios-brasileiros (MIT).",
        "Os nomes das cidades são do IBGE, de kelvins/municipios-brasileiros (MIT).",
    ),
)


def listings(folder: Path) -> Rows:
    sources = []
    for raw in RAW:
        rows = listings_of(read_table(folder / raw.name, raw.hints)).assign(source=raw.source)
        if raw.mend:
            raw.mend(rows)
        sources.append(rows)
    rows, tally = clean(sources)
    print(*tally.lines(), sep="\n", file=sys.stderr)
    return rows[rows.groupby(["state", "city"])["price"].transform("size") >= CITY_ROWS].reset_index(
        drop=True
    )


def level_gaps(rows: Rows, index_file: Path) -> pd.Series:
    """For each city and source: the log of FipeZap's R$/m² over the median of its apartments that month."""
    levels = (
        pd.read_csv(index_file)
        .assign(month=lambda table: table["data"].str[:7])
        .set_index(["cidade", "month"])
    )
    flats = rows[rows["family"] == "apartment"]
    # FipeZap's Brasília is the whole Distrito Federal.
    flats = flats.assign(city=flats["city"].where(flats["state"] != "DF", "Brasília"))
    level = levels["preco_total"].reindex(
        list(zip(flats["city"], flats["month"].map(month_text), strict=True))
    )
    gap = np.log(level.to_numpy() * flats["area_m2"] / flats["price"])
    return gap.groupby([flats["city"], flats["source"]]).median().dropna()


def check_levels(rows: Rows, gaps: pd.Series) -> dict[str, float]:
    """A city with one small source is moved to the index's level, and the gap widens its ranges."""
    doubts = {}
    for (city, source), gap in gaps[~gaps.index.get_level_values("city").duplicated(keep=False)].items():
        own = (rows["source"] == source) & (rows["state"] == gazetteer.CAPITALS[words(city)])
        if own.sum() < SMALL_SOURCE:
            doubts[city] = abs(gap)
            rows.loc[own, "price"] *= np.exp(gap)
        print(f"{city}: FipeZap is {np.expm1(gap):+.0%} from {source} ({own.sum():,} rows)", file=sys.stderr)
    return doubts


def bring_fees_forward(rows: Rows, index: dict[str, Series]) -> None:
    """Users state today's fee, so old fees move with prices."""
    for (state, city), local in rows.groupby(["state", "city"]):
        series = series_for(index, city, state)
        assert series
        rows.loc[local.index, "condo_fee"] = (local["condo_fee"] * np.exp(-series.at(local["month"]))).round()


def build(data: Path) -> None:
    rows, index = listings(data / "raw"), read_index(data / "index/fipezap.csv")
    bring_fees_forward(rows, index)
    doubts = check_levels(rows, level_gaps(rows, data / "index/fipezap.csv"))
    credits = {raw.source: raw.credit for raw in RAW}
    recipe = Recipe(
        shareable=True, index=index, index_name="FipeZap", credits=credits, doubts=doubts, notes=NOTES
    )
    file.save(fit_model(rows, recipe, lambda step: print(step, file=sys.stderr)), STARTER)


if __name__ == "__main__":
    build(Path(sys.argv[1]))

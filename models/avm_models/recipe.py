"""Builds the starter: `python -m avm_models.recipe DATA`, where DATA holds listings/ and index/."""

import shutil
import sys
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from avm.base.message import Message
from avm.base.series import Series
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from avm.home.vocabulary import Operation
from avm.training.design import OPERATIONS
from avm.training.fit import Recipe, fit_model, save
from avm.training.series import indexed
from avm.training.sweep import without_absurd_figures
from avm_models import STARTER
from avm_models.fipezap import read_fipezap
from avm_models.rent_texts import with_texts

# No whole flat is sold for less. On OLX such ads are so many that they hide from the rule for outliers.
LEAST_FLAT_PER_M2 = 1_100
NOTES = (
    (
        "Cities' levels, and the move of prices over time, come from the FipeZap indexes (Fipe and ZAP), "
        "through MarcoMarquesSimon/Analise_Imoveis and viniciusoike/realestatebr. September and October 2026 "
        "are second-hand: a model copied them from CelsoAlmeidaLF/pesquisa-preco and hbucchi/AuctionTraker, "
        "and the months since March are interpolated. Cities without a series use their state capital's, and "
        "houses use the apartments'.",
        "Os níveis das cidades e a correção dos preços vêm dos índices FipeZap (Fipe e ZAP), por "
        "MarcoMarquesSimon/Analise_Imoveis e viniciusoike/realestatebr. Setembro e outubro de 2026 são de "
        "segunda mão: um modelo os copiou de CelsoAlmeidaLF/pesquisa-preco e de hbucchi/AuctionTraker, e os "
        "meses desde março são interpolados. Cidades sem série usam a da capital, e casas usam a de "
        "apartamentos.",
    ),
    (
        "Many files are dated by when they were published, so their listings may be somewhat older.",
        "Muitos arquivos têm a data em que foram publicados, e seus anúncios podem ser um pouco anteriores.",
    ),
    (
        "A building's age is measured from its place's usual age. That is from listings in São Paulo and "
        "Curitiba, and from the transfer-tax registers of Porto Alegre (CC BY) and Recife (ODbL). Elsewhere "
        "it is an estimate from flats' plans and ads, or is unknown.",
        "A idade do prédio é comparada à idade usual do local. Esta vem de anúncios de São Paulo e de "
        "Curitiba, e dos registros de ITBI de Porto Alegre (CC BY) e do Recife (ODbL). Nos outros locais, é "
        "estimada pelas plantas e pelos anúncios dos apartamentos, ou é desconhecida.",
    ),
    (
        "Incomes and places are from IBGE's 2022 census; CEPs are from CEP Aberto (ODbL).",
        "Rendas e locais são do Censo 2022 do IBGE; os CEPs são do CEP Aberto (ODbL).",
    ),
)


def ingredients(data: Path) -> tuple[dict[Operation, pd.DataFrame], Recipe]:
    sources = pd.read_csv(data / "listings/sources.csv").query("basis == 'asking'")
    sources.index = [Path(file).stem for file in sources["file"]]
    indexes, levels = {}, {}
    for operation in OPERATIONS:
        indexes[operation], levels[operation] = read_fipezap(data / "index", operation)
    listings = {}
    for operation in OPERATIONS:
        files = sources["file"][sources["operation"] == operation]
        tables = [_source(data / "listings" / file) for file in files]
        if operation == "rent":
            texts = [data / "texts" / file.replace("/", "_") for file in files]
            tables = list(map(with_texts, tables, texts))
        rows, tally = clean(tables, operation=operation)
        if operation == "sale":
            is_part = (rows["family"] == "apartment") & (rows["price"] < LEAST_FLAT_PER_M2 * rows["area_m2"])
            rows = tally.drop(
                rows, is_part, Message(("a flat at a part payment's price", "apartamento a preço de parcela"))
            )
        print(*tally.lines(), sep="\n", file=sys.stderr)
        listings[operation] = _with_fees_of_today(rows, indexes["sale"])
    credits = sources["published_by"] + (" (" + sources["licence"] + ")").fillna("")
    return listings, Recipe(
        shareable=True,
        index=indexes["sale"],
        rent_index=indexes["rent"],
        index_name="FipeZap",
        levels=levels,
        credits=credits.to_dict(),
        portals=sources["portal"].to_dict(),
        skewed=frozenset(sources.index[sources["use"] == "shape"]),
        notes=NOTES,
    )


def _source(path: Path) -> pd.DataFrame:
    """Portals leave a count blank where there is none, or only one. The least that a file states tells which.

    A house's spaces are often left unsaid, and so are bedrooms, so those blanks are never taken for none.
    """
    rows = listings_of(read_table(path, Hints())).assign(source=path.stem)
    is_flat = ~rows["property_type"].isin(["house", "condo_house"])
    for name, where, leasts in (
        ("parking", is_flat, (1, 2)),
        ("suites", True, (1, 2)),
        ("bedrooms", True, (2,)),
    ):
        if (least := rows[name].min()) in leasts:
            rows.loc[rows[name].isna() & where, name] = least - 1
    return rows


def _with_fees_of_today(rows: pd.DataFrame, index: Mapping[str, Series]) -> pd.DataFrame:
    """Users state today's fee, so old fees move with prices."""
    fee = rows["condo_fee"].copy()
    for (state, city), months in rows.dropna(subset="month").groupby(["state", "city"])["month"]:
        if series := indexed(index, state, city).series:
            fee[months.index] *= np.exp(-series.at(months))
    return rows.assign(condo_fee=fee.round())


if __name__ == "__main__":
    progress = partial(print, file=sys.stderr)
    fitted = fit_model(*ingredients(Path(sys.argv[1])), progress)
    # Fitting takes long, so the model is kept for study if the sweep fails.
    unswept = Path(tempfile.mkdtemp()) / "unswept.avm"
    save(fitted, unswept)
    progress(f"sweeping {unswept}")
    save(without_absurd_figures(fitted, progress), STARTER)
    shutil.rmtree(unswept.parent)

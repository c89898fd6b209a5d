"""Other people's tables, against the same listings in the product's own columns."""

import pandas as pd
import pytest

from avm.base.folding import words
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table

# Each table, and its namesake where the names differ.
WILD = {
    "belo_horizonte_decisao_2023-05.csv": None,
    "belo_horizonte_imovelweb_2023-03.csv": None,
    "belo_horizonte_kaggle_2021.csv": "belo_horizonte_kaggle_2021-06",
    "br_quintoandar_2025-02.csv": "brasil_quintoandar_2025-02",
    "campina_grande_zap_2025-07.csv": None,
    "curitiba_vivareal_2021-02.csv": None,
    "fortaleza_olx-casas_2024-07.csv": "fortaleza_olx-houses_2024-07",
    "recife_olx_2022-04.csv": None,
    "ribeirao_preto_vivareal_2024-10.csv": None,
    "rio_zap-houses_2022-02.csv": None,
    "rio_zap_2024-11.parquet": None,
    "sao_paulo_emcasa_2023-06.xlsx": None,
    "sao_paulo_loft_2022-02.csv": None,
    "uberlandia_rotina_2026-07.json": None,
}
HINTS = {
    "belo_horizonte_kaggle_2021.csv": Hints({"area_m2": "square-foot"}),
    "sao_paulo_loft_2022-02.csv": Hints(city="São Paulo"),
}


def keys(rows, field):
    values = (words(v) if isinstance(v, str) else 0 if pd.isna(v) else v for v in rows[field])
    return list(zip(rows["price"], rows["area_m2"], values, strict=True))


@pytest.mark.parametrize("name", WILD)
def test_a_real_table_reads_like_its_namesake(shared, name):
    path = shared / "data/wild" / name
    source = listings_of(read_table(path, HINTS.get(name, Hints())))
    rows, _ = clean([source])
    namesake = pd.read_parquet(shared / f"data/listings/sale/{WILD[name] or path.stem}.parquet")
    # The namesakes leave out some rows, such as those with no type or no neighbourhood.
    rows = rows[rows["neighborhood"].notna()]
    deals = set(zip(namesake["price"], namesake["area_m2"], strict=True))
    rows = rows[[key[:2] in deals for key in keys(rows, "city")]]
    assert len(rows) > 200
    for field in ("state", "city", "neighborhood", "bedrooms"):
        right = set(keys(namesake, field))
        assert sum(key in right for key in keys(rows, field)) >= 0.97 * len(rows), field

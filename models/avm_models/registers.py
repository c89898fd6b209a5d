"""Builds the tables of registered transfers: `python -m avm_models.registers DATA`.

`REGISTERS.md` has their sources. Their keys come from `avm.places.street_names`.
"""

import re
import sys
from pathlib import Path

import pandas as pd
from rapidfuzz import fuzz, process

from avm.base.folding import words
from avm.places.names import written
from avm.places.street_names import Street
from avm.valuation.registered import REGISTERS, Row
from avm_models.place_tables import by_key, plain_street, write

# Outside these R$/m², a row is a share of a home or a slip. They cut under 1% of either register.
UNIT_PRICES = (800, 40_000)
# How alike two keys must be, out of 100, to be one street: under the same CEP, and in the same neighbourhood.
ALIKE_UNDER_CEP = 70
ALIKE_IN_NEIGHBORHOOD = 88
# The registers' own slips and codes for a way.
WAYS = {r"^Praaa ": "Praça ", r"^C De ": "Cais de ", r"^(\d)Tr ": r"\1ª Travessa "}


def porto_alegre(data: Path) -> pd.DataFrame:
    return pd.read_parquet(data / "listings/sold/porto_alegre_itbi_2026-05.parquet")


def recife(data: Path) -> pd.DataFrame:
    """The whole of 2024, which has houses too, and the apartments of the years around it."""
    around = pd.concat(pd.read_csv(data / f"bench/recife/{part}.csv") for part in ("train", "test"))
    year = pd.read_csv(data / "raw/recife_itbi_2024.csv", sep=";", decimal=",")
    year = year[year["tipo_ocupacao"] == "RESIDENCIAL"]
    homes = pd.DataFrame(
        {
            "price": year["valor_avaliacao"],
            "property_type": year["tipo_imovel"].map({"Apartamento": "apartment", "Casa": "house"}),
            "neighborhood": year["bairro"],
            "address": year["logradouro"].str.title() + ", " + year["numero"].astype(str),
            "area_m2": year["area_construida"],
            "date": year["data_transacao"],
        }
    )
    around = around[~around["date"].str.startswith("2024")]
    return pd.concat([homes.dropna(), around], ignore_index=True).assign(cep=None)


def tidy(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[(rows["price"] / rows["area_m2"]).between(*UNIT_PRICES)]
    address = rows["address"].str.extract(r"(?P<street>.*), (?P<number>.*)")
    return rows.assign(
        own_name=address["street"].replace(WAYS, regex=True),
        number=address["number"].str.extract(r"^([1-9]\d*)$")[0].fillna(""),
        cep=rows["cep"].fillna("").astype(str),
        neighborhood=rows["neighborhood"].fillna(""),
        month=rows["date"].str[:7],
        price=rows["price"].round(),
        area_m2=rows["area_m2"].round(),
    )


def postal_name(name: str, rows: pd.DataFrame, post: pd.DataFrame) -> str:
    """The post's name for a register's street, since it has the accents and the words in full."""
    street = Street.named(name)
    same = post[(post["key"] == street.key) & (post["way"] == street.way)]
    same = same[same["titles"] == street.titles]
    if len(same):
        return same["street"].mode()[0]
    under_cep = post[post["cep"].isin(rows["cep"])]
    in_neighborhood = post[
        post["hood_key"].isin(rows["neighborhood"].map(words)) & (post["way"] == street.way)
    ]
    for near, cutoff in ((under_cep, ALIKE_UNDER_CEP), (in_neighborhood, ALIKE_IN_NEIGHBORHOOD)):
        # "Rua 7" and "Rua 8" are alike in every letter but the one that matters.
        near = near[[re.findall(r"\d+", key) == re.findall(r"\d+", street.key) for key in near["key"]]]
        keys = near["key"].tolist() if len(near) else []
        if best := process.extractOne(street.key, keys, scorer=fuzz.ratio, score_cutoff=cutoff):
            return near["street"].iloc[best[2]]
    return written(name)


def members(rows: pd.DataFrame, post: pd.DataFrame) -> dict[str, bytes]:
    post = post.assign(street=post["street"].map(plain_street), hood_key=post["neighborhood"].map(words))
    post = post.join(pd.DataFrame(map(Street.named, post["street"]), index=post.index))
    names = {name: postal_name(name, own, post) for name, own in rows.groupby("own_name")}
    spellings = {words(name): name for name in sorted(names.values())}  # one spelling for each street
    names = {own: spellings[words(name)] for own, name in names.items()}
    # Porto Alegre's register cuts its neighbourhoods' names short, and neither has their accents.
    by_cep = rows["cep"].map(dict(zip(post["cep"], post["neighborhood"], strict=True)))
    by_name = (
        rows["neighborhood"].map(words).map(dict(zip(post["hood_key"], post["neighborhood"], strict=True)))
    )
    rows = rows.assign(
        key=rows["own_name"].map(names).map(words),
        neighborhood=by_name.fillna(by_cep).fillna(""),
        cep=rows["cep"].str.replace(r"^(\d{5})", r"\1-", regex=True),
    )
    streets = {Street.named(form): name for own, name in names.items() for form in (own, name)}
    keys = {street.key for street in streets}
    namesakes = {Street.named(name): name for name in post["street"][post["key"].isin(keys)]}
    index = [(street.key, street.way, street.titles, name) for street, name in (namesakes | streets).items()]
    return {
        **by_key("streets", pd.DataFrame(index, columns=["key", "way", "titles", "name"])),
        **by_key("transfers", rows[["key", *Row._fields[1:]]].drop_duplicates()),
    }


def build(data: Path) -> None:
    ceps = pd.read_parquet(data / "places/ceps.parquet").dropna(subset=["street", "neighborhood"])
    for (city, state), read in ((("Porto Alegre", "RS"), porto_alegre), (("Recife", "PE"), recife)):
        post = ceps[(ceps["city"] == city) & (ceps["state"] == state)]
        write(REGISTERS[city, state].table, members(tidy(read(data)), post))


if __name__ == "__main__":
    build(Path(sys.argv[1]))

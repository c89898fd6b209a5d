import pandas as pd
import pytest

from avm import InputError
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, read_table
from tests import made_up

EVERY = 5  # a raw table is read whole, and one row in this many is cleaned
FIELDS = ["price", "area_m2", "bedrooms", "city", "neighborhood", "month"]
CLEAN = (
    "price,area_m2,bedrooms,city,neighborhood,date\n689000,66.5,2,São Paulo,Moema,2024-03-05\n"
    "1234567.8,1200,3,São Paulo,Saúde,2024-11-20\n"
)
BRAZILIAN = (
    "Preço (R$);Área útil (m²);Quartos;Cidade;Bairro;Data\n"
    "R$ 689.000;66,5 m²;2-3;São Paulo;Moema;05/03/2024\n1.234.567,80;1.200;3;São Paulo;Saúde;20/11/2024\n"
)


@pytest.mark.parametrize(
    "content",
    [
        BRAZILIAN,
        BRAZILIAN.encode("cp1252"),
        BRAZILIAN.replace(";", "\t").encode("utf-16"),
        ("Relatório de imóveis\n\n" + BRAZILIAN + ";;;;;\n").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("price,area_m2", "PRICE , Area_M2"),
        CLEAN.replace("city,neighborhood", "endereço")
        .replace("São Paulo,Moema", '"Moema, São Paulo - SP"')
        .replace("São Paulo,Saúde", "Saúde - São Paulo/SP"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, content):
    assert read(content).rows[FIELDS].to_numpy().tolist() == read(CLEAN).rows[FIELDS].to_numpy().tolist()


@pytest.mark.parametrize("writer", ["to_excel", "to_parquet"])
def test_excel_and_parquet(read, tmp_path, writer):
    expected = read(CLEAN).rows[FIELDS].to_numpy().tolist()
    getattr(pd.read_csv(tmp_path / "table", parse_dates=["date"]), writer)(
        tmp_path / "book.xlsx", index=False
    )
    assert read_table(tmp_path / "book.xlsx", Hints()).rows[FIELDS].to_numpy().tolist() == expected


def test_the_papers_columns(read):
    header = "preco_total,area_util,local,vagas,quartos,churrasqueira,idade,tv,piscina,portaria,"
    header += "titulo,endereco,iptu,andares,preco_m2"
    table = read(f'{header}\n500000,70,"Águas Claras, DF",1,2,1,8,1,0,1,Lindo apto,Rua 12,900,15,7142\n')
    row = table.rows.iloc[0]
    assert (row["city"], row["state"], row["building_floors"], row["age"]) == ("Águas Claras", "DF", 15, 8)
    assert row["amenities"] == ("barbecue", "doorman", "security")
    assert table.account[1].text("en") == "ignored: preco_m2"


@pytest.mark.parametrize(
    ("content", "cause", "hints"),
    [
        ("price,area,date\n500000,50,03/04/2024\n", "--date-order", {"date_order": "day-first"}),
        ('price,iptu\n500000,"10.5"\n500000,"10,5"\n500000,"25.500"\n', "--decimal", {"decimal": ","}),
    ],
)
def test_what_is_truly_ambiguous_is_said_with_the_option_that_settles_it(read, content, cause, hints):
    with pytest.raises(InputError, match=cause):
        read(content)
    assert len(read(content, **hints).rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no rows"),
        (b"PK\x03\x04junk", "cannot be read"),
        (b"PAR1junk", "cannot be read"),
        (b"a," * 2000, "over the limit"),
    ],
)
def test_a_bad_file_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_cleaning_counts_each_rule(read):
    homes = made_up.listings(100).assign(operation="venda")
    homes.loc[0, "price"], homes.loc[1, "area_m2"], homes.loc[2, "operation"] = 0, 1, "aluguel"
    homes.loc[3, "condo_fee"], homes.loc[4, "price"] = 1, homes.loc[4, "price"] * 10
    rows, tally = clean([listings_of(read(pd.concat([homes, homes.tail(2)]).to_csv(index=False)))])
    assert (len(rows), sorted((+tally.dropped).values()), tally.blanked.total()) == (96, [1, 1, 1, 1, 2], 1)


@pytest.mark.parametrize(
    ("name", "city", "least"),
    [
        ("df_2024-09.xlsx", "Brasília", 29_000),
        ("df_2025-04.xlsx", "Brasília", 28_000),
        ("florianopolis_2024-12.csv", "Florianópolis", 27_000),
        ("fortaleza_2025-04.csv", "Fortaleza", 5_000),
        ("goiania_2021-08.csv", "Goiânia", 12_000),
        ("goias_2024-05.xlsx", "Goiânia", 22_000),
        ("recife_itbi_2024.csv", "Recife", 10_000),
        ("rio_2022.parquet", "Rio de Janeiro", 59_000),
        ("sao_paulo_2019-04.csv", "São Paulo", 6_000),
        ("sao_paulo_2024-11.csv", "São Paulo", 22_000),
        ("sao_paulo_lello_2024-07.xlsx", "São Paulo", 15_000),
    ],
)
def test_every_raw_table_reads_as_it_is_or_with_the_option_that_the_error_suggests(shared, name, city, least):
    path = shared / "data/raw" / name
    try:
        source = listings_of(read_table(path, Hints()))
    except InputError as error:
        assert "--city" in str(error)
        source = listings_of(read_table(path, Hints(city=city)))
    rows, tally = clean([source.iloc[::EVERY]])
    copies = next(count for why, count in tally.dropped.items() if why.key == "drop_copy")
    assert (len(rows) + copies) * EVERY >= least and rows["city"].mode()[0] == city
    assert 3_000 < (rows["price"] / rows["area_m2"]).median() < 15_000
    assert rows["neighborhood"].notna().mean() > 0.95

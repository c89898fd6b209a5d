"""Loan books as banks, securitisers and consórcio firms export them: each is read right, or asked about."""

import math

import pytest

from avm.base.errors import InputError
from avm.base.months import month_number
from avm.data.table import Hints, read_table
from avm.valuation.batch import UNREAD

HOME = "Tipo=Apartamento;Bairro=Moema;Cidade=São Paulo;Área privativa=80"
FLAT = "Property type=Apartment;Neighborhood=Moema;City=São Paulo;Private area (sqm)=80"
UNPLACED = "Tipo=Apartamento;Área privativa=80"
OWED = "Saldo devedor=400000"


def book(columns):
    """A table of one row, from "heading=cell;heading=cell"."""
    headings, cells = zip(*(pair.split("=") for pair in columns.split(";")), strict=True)
    return f"{';'.join(headings)}\n{';'.join(cells)}\n"


def first_row(table):
    row = table.rows.iloc[0]
    return {name: None if isinstance(v, float) and math.isnan(v) else v for name, v in row.items()}


def months(expected):
    return {name: month_number(v) if v and name.endswith("month") else v for name, v in expected.items()}


BOOKS = {
    "a bank's warehouse": (
        "DT_BASE=20241231;NU_CONTRATO=8444;NM_CLIENTE=A;NU_CPF=123;IDADE=51;CEP_CLIENTE=08210-000;"
        "TP_IMOVEL=APTO;NM_BAIRRO_IMOVEL=MOEMA;NM_MUN_IMOVEL=SAO PAULO;AREA_PRIV=80;DT_ASSINATURA=20190315;"
        "VR_AVALIACAO=900000;VR_FINANCIADO=700000;VR_PRESTACAO=6100;VR_SLD_DEV=400000;VR_ATRASO=12200",
        {
            "loan": 4e5,
            "contract": "8444",
            "age": None,
            "cep": None,
            "appraised": 9e5,
            "appraised_month": "2019-03",
            "month": "2024-12",
        },
    ),
    "a securitiser's tape": (
        f"Série=12;Nº CCI=A-77;Devedor=B;Cidade do devedor=Santos;{HOME};Matrícula do imóvel=012.345;"
        "Cartório=14º RI;Valor de avaliação=900000;Data do laudo=10/05/2021;Saldo devedor na cessão=650000;"
        "Saldo devedor atual=400000;Saldo em atraso=9000;Valor da parcela=5000;LTV atual=44%",
        {
            "loan": 4e5,
            "contract": "A-77",
            "deed": "12345, 14, sao paulo",
            "city": "São Paulo",
            "appraised_month": "2021-05",
        },
    ),
    "a consórcio": (
        f"Grupo=710;Cota=45;Consorciado=C;Idade=38;{HOME};Valor do crédito=600000;% amortizado=33;{OWED};"
        "Data da contemplação=02/02/2020;Valor de avaliação do bem=900000;Data da avaliação=20/03/2020",
        {"loan": 4e5, "contract": "45, 710", "age": None, "appraised": 9e5, "appraised_month": "2020-03"},
    ),
    "an English tape": (
        f"Loan ID=L-1;Cut-off date=2024-12-31;Borrower age=44;Borrower city=Santos;{FLAT};"
        "Origination date=2018-07-02;Original balance=700000;Current principal balance=400000;"
        "Arrears balance=3000;Original valuation=900000;Loan age=77",
        {
            "loan": 4e5,
            "contract": "L-1",
            "age": None,
            "appraised": 9e5,
            "appraised_month": "2018-07",
            "month": "2024-12",
        },
    ),
    "a tape with two appraisals": (
        f"Loan number=9;{FLAT};UPB=400000;Original appraisal value=700000;Original appraisal date=2016-01-05;"
        "Latest appraisal value=900000;Latest appraisal date=2022-08-01",
        {"loan": 4e5, "contract": "9", "appraised": 9e5, "appraised_month": "2022-08"},
    ),
    "a revaluation": (
        f"Contrato=9;{HOME};{OWED};Valor da avaliação=700000;Data da avaliação=05/01/2016;"
        "Valor da reavaliação=900000;Data da reavaliação=01/08/2022",
        {"appraised": 9e5, "appraised_month": "2022-08"},
    ),
    "a developer's receivables": (
        f"Contrato=T1-101;Comprador=D;{HOME};Data da venda=10/10/2022;Valor de venda=900000;"
        "Valor pago=500000;Valor vencido=10000;Valor a vencer=390000",
        {"loan": 4e5, "appraised": 9e5, "appraised_month": "2022-10", "month": None},
    ),
    "no arrears": (f"{HOME};Saldo vencido=0;Saldo vincendo=400000", {"loan": 4e5}),
    "parts and their total": (
        f"{HOME};Saldo vencido=10000;Saldo a vencer=390000;Saldo devedor total=400000",
        {"loan": 4e5},
    ),
    "a cooperative, in thousands": (
        f"Nº da operação=C10-5;Cooperado=E;Idade=60;{HOME};Idade do imóvel=12;Valor contratado (R$ mil)=700;"
        "Saldo contábil (R$ mil)=400;Valor da garantia (R$ mil)=900;Data da operação=15/06/2021",
        {"loan": 4e5, "contract": "C10-5", "age": 12, "appraised": 9e5, "appraised_month": "2021-06"},
    ),
    "home equity, with two addresses": (
        "CCB=551;Nome=F;CPF=123;Endereço=Rua A;Bairro=Gonzaga;Cidade=Santos;CEP=11060-000;Renda=9000;"
        f"{UNPLACED};Bairro da garantia=Moema;Cidade da garantia=São Paulo;Saldo em 31/12/2024=400000",
        {"loan": 4e5, "city": "São Paulo", "neighborhood": "Moema", "cep": None, "address": None},
    ),
    "a residence and a branch": (
        f"Contrato=1;CEP residencial=08210-000;Cidade da agência=Santos;Cidade de residência=Santos;"
        f"{UNPLACED};Cidade do imóvel=São Paulo;Renda do devedor=19000;Idade do proponente=40;{OWED}",
        {"loan": 4e5, "city": "São Paulo", "cep": None, "age": None},
    ),
    "a fintech's database": (
        "contract_id=ab12;customer_zip=08210-000;collateral_type=apartment;collateral_city=São Paulo;"
        "collateral_area=80;collateral_value=900000;contract_date=2023-02-01;loan_amount=500000;"
        "outstanding_balance=400000;days_past_due=1200",
        {"loan": 4e5, "contract": "ab12", "cep": None, "city": "São Paulo", "appraised_month": "2023-02"},
    ),
    "a present value of the home is not of the contract's day": (
        f"{HOME};{OWED};Data do contrato=15/06/2015;Valor atual do imóvel=900000",
        {"appraised_month": None},
    ),
    "nor is a market value": (
        f"{HOME};{OWED};Data do contrato=15/06/2015;Valor de mercado=900000",
        {"appraised_month": None},
    ),
    "nor an appraisal of another year": (
        f"{HOME};{OWED};Data do contrato=15/06/2015;Valor do laudo=900000;Ano do laudo=2021",
        {"appraised_month": None},
    ),
    "an age beside a name": (
        f"Nome=Ana;Idade=44;{HOME};Saldo remanescente=400000",
        {"age": None, "loan": 4e5},
    ),
    "a home's age, with no borrower": (f"Contrato=1;{HOME};Idade=12;{OWED}", {"age": 12}),
    "an asking price is no appraisal": (f"{HOME};Preço=900000;Data=15/06/2021", {"appraised": None}),
}


@pytest.mark.parametrize("name", BOOKS)
def test_a_book_is_read_with_no_question(read, name):
    columns, expected = BOOKS[name]
    table = read(book(columns), UNREAD)
    for field in ("area_m2", "loan", "appraised"):
        table.settle(field)
    row = first_row(table)
    assert {field: row[field] for field in expected} == months(expected)


@pytest.mark.parametrize(
    ("columns", "skip", "field", "answer", "expected"),
    [
        (f"{HOME};Saldo vencido=90000", UNREAD, "loan", "loan=Saldo vencido", {"loan": 9e4}),
        (f"{HOME};Valor financiado=400000", UNREAD, "loan", "loan=Valor financiado", {"loan": 4e5}),
        (f"{HOME};Valor contratado=400000", UNREAD, "loan", "loan=Valor contratado", {"loan": 4e5}),
        (f"{FLAT};Original balance=400000", UNREAD, "loan", "loan=Original balance", {"loan": 4e5}),
        (f"{HOME};Principal=400000", UNREAD, "loan", "loan=Principal", {"loan": 4e5}),
        (f"Contrato=1;{HOME};Valor em aberto=400000", UNREAD, "loan", "loan=Valor em aberto", {"loan": 4e5}),
        (f"Contrato=1;{HOME};POS=400000,50", UNREAD, "loan", "loan=POS", {"loan": 400000.5}),
        (
            f"Cliente=A;Endereço=Rua A;Bairro=Moema;Cidade=São Paulo;{UNPLACED};{OWED}",
            UNREAD,
            "area_m2",
            "address=Endereço",
            {"neighborhood": "Moema"},
        ),
        (f"{HOME};Saldo poupança=90000", UNREAD, "loan", "loan=Saldo poupança", {"loan": 9e4}),
        (f"{HOME};{OWED};Saldo contábil=300000", UNREAD, "loan", "loan=Saldo contábil", {"loan": 3e5}),
        (
            f"{HOME};Saldo 11/2024=401000;Saldo 12/2024=400000",
            UNREAD,
            "loan",
            "loan=Saldo 12/2024",
            {"loan": 4e5},
        ),
        (f"Contrato=1;Idade=12;{HOME};{OWED}", UNREAD, "area_m2", "age=Idade", {"age": 12}),
        (f"Mutuário=A;{HOME};Idade=12;{OWED}", UNREAD, "area_m2", "age=Idade", {"age": 12}),
        (
            f"Mutuário=A;CEP=04524-001;Telefone=1;{UNPLACED};{OWED}",
            UNREAD,
            "area_m2",
            "cep=CEP",
            {"loan": 4e5},
        ),
        (
            f"{HOME};Data-base=31/12/2024;Mês de referência=06/2024",
            UNREAD,
            "area_m2",
            "date=Data-base",
            {"month": "2024-12"},
        ),
        (
            f"{HOME};{OWED};Data-base=31/12/2024;Valor de avaliação=900000",
            (),
            "date",
            "date=Data-base",
            {"month": "2024-12"},
        ),
        (
            f"{HOME};{OWED};Valor de compra=800000;Valor do laudo=900000",
            (),
            "price",
            "price=Valor do laudo",
            {"price": 9e5},
        ),
        (
            f"{HOME};Valor de mercado=800000;Valor do laudo=900000",
            (),
            "price",
            "price=Valor do laudo",
            {"price": 9e5},
        ),
        (
            f"{HOME};Valor mínimo=800000;Valor do laudo=900000",
            (),
            "price",
            "price=Valor do laudo",
            {"price": 9e5},
        ),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(read, columns, skip, field, answer, expected):
    name, heading = answer.split("=")
    with pytest.raises(InputError) as doubt:
        read(book(columns), skip).settle(field)
    assert f'--column {name}="{heading}"' in str(doubt.value)
    table = read(book(columns), skip, columns={name: heading})
    table.settle(field)
    assert {name: first_row(table)[name] for name in expected} == months(expected)


def test_the_rest_of_a_borrowers_address_is_not_the_homes(read):
    text = book(f"Cliente=A;Endereço=Rua A;Bairro=Gonzaga;Cidade=Santos;{UNPLACED};{OWED}")
    with pytest.raises(InputError, match=r'--ignore "?Bairro"? --ignore "?Cidade'):
        read(text, UNREAD, ignored=["Endereço"]).settle("area_m2")


def test_a_doubt_stops_only_the_job_that_reads_its_field(read):
    columns = f"{HOME};Preço=900000;Valor financiado=400000"
    read(book(columns)).require("area_m2", "price")
    read(book(f"{HOME};{OWED};Valor de compra=800000;Valor do laudo=900000"), UNREAD).require(
        "area_m2", "loan"
    )
    read(book(f"{HOME};Data-base=31/12/2024;Mês de referência=06/2024"), (*UNREAD, "date")).require("area_m2")


@pytest.mark.parametrize(("price", "month"), [("Valor de compra", "2020-09"), ("Valor do laudo", "2020-08")])
def test_a_price_is_of_its_own_month_and_a_valuation_of_the_books(read, price, month):
    text = book(
        f"Data-base=31/12/2024;{HOME};{OWED};Data do contrato=07/09/2020;Data do laudo=18/08/2020;"
        "Valor de compra=800000;Valor do laudo=900000"
    )
    assert first_row(read(text, columns={"price": price}))["month"] == month_number(month)
    assert first_row(read(text, UNREAD))["month"] == month_number("2024-12")


def test_a_books_undated_appraisals_are_not_taken_for_todays(read):
    text = book(f"{HOME};{OWED};Valor do laudo=900000")
    with pytest.raises(InputError, match="--date YYYY-MM"):
        read(text).require("area_m2")
    read(text, date="2020-08").require("area_m2")


@pytest.mark.parametrize(
    ("columns", "year"),
    [
        ("Data de construção=15/03/2010", 2010),
        ("DT_HABITE_SE=20100315", 2010),
        ("Previsão de entrega=12/2028", 2028),
        ("Data de entrega=2011-02-01;Data do habite-se=2010-03-15", 2010),
        ("Habite-se=Sim", None),
        ("Entrega das chaves=15/03/2024", None),
        ("Data de entrega do laudo=15/03/2024", None),
        ("Data da vistoria=10/03/2024;Data de entrega=15/03/2024", None),
    ],
)
def test_a_date_of_building_or_delivery_is_the_year_built(read, columns, year):
    row = first_row(read(book(f"{HOME};{OWED};{columns}"), UNREAD))
    assert (row["year_built"], row["month"]) == (year, None)


def test_a_deed_is_one_home_only_within_its_registry_and_city(read):
    rows = [
        "12.345;1º CRI;Santos",
        "012345;01º Registro de Imóveis;SANTOS",
        "12345;2º CRI;Santos",
        "12345;1º CRI;Bauru",
        "0;1º CRI;Santos",
    ]
    table = read("Matrícula;Cartório;Cidade;Área\n" + "".join(f"{row};80\n" for row in rows))
    assert table.rows["deed"].factorize()[0].tolist() == [0, 0, 1, 2, -1]


@pytest.mark.parametrize(
    ("name", "skip", "expected"),
    [
        ("overdue.csv", UNREAD, {"loan": 925_000}),
        ("original.csv", UNREAD, {"loan": 200_000}),
        ("borrower_age.csv", UNREAD, {"age": None}),
        ("mailing_cep.csv", UNREAD, {"cep": None}),
        ("minimum.csv", (), {"price": 710_000, "low": None}),
        ("carteira.xlsx", (), {"month": "2020-08"}),
        ("carteira.xlsx", UNREAD, {"month": "2024-12", "appraised_month": "2020-08"}),
    ],
)
def test_the_lenders_cases(shared, name, skip, expected):
    table = read_table(shared / "cases/0.2.0/lender" / name, Hints(), skip)
    assert not table.parts[0].doubts
    assert {field: first_row(table)[field] for field in expected} == months(expected)

import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from hypothesis import given, strategies as st

from avm.home.property import Facts
from avm.home.transfers import transfer_lines, transfers_gap, transfers_title
from avm.places.street_names import Street, street_and_number
from avm.valuation.registered import NEAR_NUMBERS, REGISTERS, Row, registered_transfers


def in_porto_alegre(address=None, until=None, **facts):
    return registered_transfers(Facts(city="Porto Alegre", state="RS", address=address, **facts), until)


def in_recife(address=None, **facts):
    return registered_transfers(Facts(city="Recife", state="PE", address=address, **facts))


@pytest.mark.parametrize(
    "address",
    [
        "Rua Portugal, 1273",
        "r. portugal 1273",
        "Portugal, nº 1.273, apto 201",
        "RUA PORTUGAL, 1273/201",
        "Rua Portugal 1273 ap 201",
        "Rua Portugal - 1273",
        "Rua Portugal, 1273 - Higienópolis, Porto Alegre/RS, 90520-310",
    ],
)
def test_a_building_is_found_however_its_address_is_written(address):
    found = in_porto_alegre(address)
    assert {(one.scope, one.address) for one in found} == {("building", "Rua Portugal, 1273")}
    assert [one.date for one in found] == sorted((one.date for one in found), reverse=True)


@pytest.mark.parametrize(
    ("written", "street"),
    [
        ("lima e silva", "Rua General Lima e Silva"),
        ("R. Gen. Lima e Silva", "Rua General Lima e Silva"),
        ("Rua 24 de Outubro", "Rua Vinte e Quatro de Outubro"),
        ("Rua Protásio Alves", "Avenida Protásio Alves"),
        ("Rua Baronesa do Gravatahy", "Rua Baronesa do Gravataí"),
    ],
)
def test_a_street_is_found_by_its_other_names(written, street):
    assert {one.address.split(",")[0] for one in in_porto_alegre(written)} == {street}


@pytest.mark.parametrize(
    "address", ["Rua Portugal, apto 1273", "Rua Portugal, 90520-310", "Rua Portugal, 12º andar"]
)
def test_only_a_buildings_number_is_taken_for_one(address):
    assert street_and_number(address) == (Street("rua", "", "portugal"), None)


def test_a_number_in_a_streets_name_is_not_the_buildings():
    assert street_and_number("Rua 24")[1] is None
    assert street_and_number("Rua 24, 80") == (Street("rua", "", "24"), 80)


def test_a_number_with_no_transfer_gets_only_its_own_stretch_of_an_avenue():
    found = in_porto_alegre("Avenida Protásio Alves, 7001", property_type="apartment")
    assert len(found) == 5 and {(one.scope, one.property_type) for one in found} == {("street", "apartment")}
    assert all(abs(int(one.address.split(", ")[1]) - 7001) <= NEAR_NUMBERS for one in found)
    assert in_porto_alegre("Rua Portugal, 9000") == ()


def test_a_cep_gives_its_street_in_both_cities():
    assert {one.address.split(",")[0] for one in in_porto_alegre(cep="90520310")} == {"Rua Portugal"}
    assert {one.address.split(",")[0] for one in in_recife(cep="51021330")} == {"Rua Ernesto de Paula Santos"}


@pytest.mark.parametrize(
    "facts",
    [
        {},
        {"address": "Rua Que Não Existe, 10"},
        {"address": "Rua Que Não Existe, 1273", "cep": "90520310"},
        {"address": "Rua Coronel Lima e Silva, 757"},
        {"address": "Rua Nove", "neighborhood": "Moinhos de Vento"},
        {"cep": "01310100"},
    ],
)
def test_nothing_is_listed_for_a_street_in_doubt(facts):
    assert in_porto_alegre(**facts) == ()


def test_a_namesake_in_another_city_has_no_transfers():
    assert registered_transfers(Facts(city="Canoas", state="RS", address="Rua Portugal, 1273")) == ()


def test_a_past_valuation_sees_no_later_transfer():
    assert max(one.date for one in in_porto_alegre("Rua Portugal", until="2023-06")) == "2023-06"


def test_the_words_say_what_the_figures_are_and_whose():
    found = in_recife("Rua Ten. João Cícero, 65")
    *rows, note = transfer_lines(found, "pt")
    assert "neste endereço" in transfers_title(found, "pt") and all("m² construídos" in row for row in rows)
    assert all(
        words in note for words in ("valores fiscais", "área construída", "Prefeitura do Recife (ODbL)")
    )
    assert "private areas" in transfer_lines(in_porto_alegre("Rua Portugal"), "en")[-1]


def test_a_building_taxed_far_from_the_estimate_is_pointed_out():
    building, street = in_porto_alegre("Rua Portugal, 1273"), in_porto_alegre("Rua Portugal")
    taxed = building[0].price_per_m2
    assert "far from the estimate" in transfer_lines(building, "en", 2 * taxed)[-2]
    assert not transfers_gap(building, 1.1 * taxed, "en") and not transfers_gap(street, 9 * taxed, "en")
    assert not transfers_gap(in_recife("Rua Ten. João Cícero, 65"), 9 * taxed, "en")  # built areas


@given(
    st.text(max_size=60)
    | st.from_regex(r"(Rua|Av\.|apto|nº|,|-| |\d{1,6}|Portugal|vinte|h){1,9}", fullmatch=True)
)
def test_any_address_gives_a_short_list(address):
    assert len(in_porto_alegre(address)) <= 5


def test_the_tables_hold_no_unit_and_agree_with_todays_keys():
    for register in REGISTERS.values():
        with zipfile.ZipFile(register.table) as archive:
            members = {name: archive.read(name).decode().splitlines() for name in archive.namelist()}
        rows = [line.split("\t") for name in members if "transfers/" in name for line in members[name]]
        assert all(len(row) == len(Row._fields) and (row[1].isdigit() or not row[1]) for row in rows)
        streets = [line.split("\t") for name in members if "streets/" in name for line in members[name]]
        stored = {Street(way, titles, key) for key, way, titles, _ in streets}
        assert {Street.named(name) for *_, name in streets} <= stored


def test_the_registers_own_addresses_find_their_latest_transfer(shared):
    register = pd.read_parquet(shared / "data/listings/sold/porto_alegre_itbi_2026-05.parquet")
    latest = register.sort_values("date").drop_duplicates("address", keep="last").sample(300, random_state=0)
    found = [in_porto_alegre(row.address, cep=row.cep)[:1] for row in latest.itertuples()]
    right = [
        bool(one) and (one[0].scope, one[0].date) == ("building", date)
        for one, date in zip(found, latest["date"], strict=True)
    ]
    assert sum(right) >= 297


@pytest.mark.slow
def test_a_look_up_loads_no_pandas():
    program = (
        "import sys; from avm.valuation.registered import *; "
        "assert registered_transfers(Facts(city='Recife', state='PE', cep='51021330')); "
        "assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_transfers_shown_are_the_most_alike():
    for area in (40, 150):
        found = in_porto_alegre("Rua General Lima e Silva", property_type="apartment", area_m2=area)
        assert len(found) == 5 and all(0.75 < one.area_m2 / area < 1.33 for one in found)

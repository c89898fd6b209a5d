import pandas as pd
import pytest
from rapidfuzz import fuzz

from avm.base.folding import words
from avm.places import census, outlines, postal
from avm.places.location import Location


def test_every_sampled_cep_has_its_sources_city(shared):
    table = pd.read_parquet(shared / "data/places/ceps.parquet").sample(300, random_state=0)
    for row in table.to_dict("records"):
        found = postal.locate(str(row["cep"]).zfill(8))
        assert found.state == row["state"], row
        assert found.state == "DF" or fuzz.ratio(words(found.city), words(row["city"])) > 85, row


def test_a_cep_that_the_table_lacks_gives_its_city_or_nothing():
    assert postal.locate("04599999") == Location(city="São Paulo", state="SP")
    assert postal.locate("88330000").city == "Balneário Camboriú"
    assert postal.locate("00000001") is None


def test_a_region_of_the_distrito_federal_is_its_city():
    assert postal.locate("71916500").city == "Águas Claras"


@pytest.mark.parametrize("street", ["Rua Dr. Mário Ferraz, 100", "r doutor mario ferraz"])
def test_a_street_is_found_however_it_is_written(street):
    found = postal.neighborhoods_of(street, census.municipality("São Paulo", "SP"))
    assert "Jardim Europa" in {place.neighborhood for place in found}


def test_a_common_street_has_no_only_city():
    assert postal.only_city_of("Rua das Flores") is None


def test_a_point_is_in_one_outline_or_none():
    recife = census.municipality("Recife", "PE")
    assert outlines.neighborhood_at((-8.125, -34.902), recife) == "Boa Viagem"
    assert outlines.neighborhood_at((-8.125, -34.7), recife) is None


def test_a_street_of_one_city_alone_gives_that_city():
    assert postal.only_city_of("Rua Oscar Freire, 100") is None
    assert postal.only_city_of("Rua Doutor Mário Ferraz, 100").name == "São Paulo"


def test_every_cep_of_a_city_keeps_its_street_and_neighbourhood(shared):
    table = pd.read_parquet(shared / "data/places/ceps.parquet", filters=[("city", "==", "Olinda")])
    table = table.dropna(subset=["street", "neighborhood"])
    assert len(table) > 1000
    for row in table.to_dict("records"):
        found = postal.locate(row["cep"])
        assert words(found.neighborhood or "") == words(row["neighborhood"]), row
        assert words(found.address or "") in words(row["street"]), row

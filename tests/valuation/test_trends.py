from avm import Appraiser
from avm.valuation.markets import Markets
from tests.helpers import ROOT


def test_a_file_of_format_1_says_whose_index_a_city_borrows():
    markets = Markets(Appraiser(ROOT / "tests/fixtures/format-1-shareable.avm"))
    lenders = {"Campinas": None, "Brasília": None, "Águas Claras": "Brasília", "Sorocaba": "Brasil"}
    assert {city: markets.trend(city).index_of for city in lenders} == lenders

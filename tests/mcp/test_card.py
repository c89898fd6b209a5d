"""What the server tells the App's page. test_card_page.py runs the page itself."""

import pytest
from mcp.client import advertise
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID

from avm_mcp import app
from tests.portal import listing_page

WITH_APPS = [advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})]
HOME = {"description": "apartamento de 80 m², 2 quartos, Moema, São Paulo"}
COMPARABLES = [{"area_m2": 70 + 3 * n, "price": 300_000 + 14_000 * n} for n in range(6)]


@pytest.fixture
def drawn(talk):
    return lambda name, given: talk(lambda client: client.call_tool(name, given), extensions=WITH_APPS)


def test_two_tools_point_to_the_page_and_only_a_host_with_apps_gets_a_view(talk, call, drawn):
    tools = talk(lambda client: client.list_tools()).tools
    uris = {tool.name: tool.meta["ui"]["resourceUri"] for tool in tools if tool.meta}
    assert uris == {"appraise": app.URI, "score_listing": app.URI}
    assert talk(lambda client: client.read_resource(app.URI)).contents[0].mime_type == APP_MIME_TYPE
    plain, full = call("appraise", **HOME), drawn("appraise", HOME)
    assert app.VIEW in full.meta and app.VIEW not in (plain.meta or {})
    assert (plain.content, plain.structured_content) == (full.content, full.structured_content)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("appraise", HOME | {"level": 0.9, "as_of": "2024-03", "adjustments": [{"amount": -30_000}]}),
        ("appraise", {"cep": "01310-100", "area_m2": 64.5, "year_built": 1998, "amenities": ["pool"]}),
        ("appraise", {"place": "Goiânia - GO", "area_m2": 90, "operation": "rent", "furnished": False}),
        ("appraise", {"city": "Xapuri", "state": "AC", "area_m2": 80, "comparables": COMPARABLES}),
        ("score_listing", {"page_text": "Vendo casa reformada, 200 m², Pituba, Salvador, R$ 1.400.000"}),
        ("score_listing", {"page_text": "Alugo apartamento, 60 m², Copacabana, Rio, R$ 3.500 por mês"}),
    ],
)
def test_valuing_again_with_no_change_gives_the_same_card(drawn, name, given):
    first = drawn(name, given).meta[app.VIEW]
    second = drawn("appraise", first["again"]).meta[app.VIEW]
    for part in ("home", "value", "verdict", "bell", "lines", "more", "drivers", "sections", "again"):
        assert first.get(part) == second.get(part)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("score_listing", {"page_text": f"Vendo {HOME['description']}, R$ 1.990.000, ref AP7"}),
        ("score_listing", {"page_text": f"Vendo {HOME['description']}, R$ 2.000.000"}),
        ("appraise", {"description": f"{HOME['description']}, R$ 2.000.000"}),
    ],
)
def test_a_homes_own_listing_stays_out_of_the_evidence_whatever_is_changed(drawn, name, given):
    itself = {"id": "AP7", "area_m2": 80, "bedrooms": 2, "price": 2_000_000}
    others = [{"area_m2": 70 + 5 * n, "price": 1_000_000 + 70_000 * n} for n in range(5)]
    again = drawn(name, given | {"comparables": [itself, *others]}).meta[app.VIEW]["again"]
    for change in ({"asking_price": 1_500_000}, {"area_m2": 95, "bedrooms": 3}):
        result = drawn("appraise", again | change)
        assert result.structured_content["own_comparables"][0]["set_aside"] == "subject"
        again = result.meta[app.VIEW]["again"]


def test_a_homes_own_listing_is_still_known_by_its_link_when_valued_again(drawn, portal):
    link = portal.serve("/imovel/1", listing_page(1_400_000))
    listing = drawn("score_listing", {"url": link}).structured_content["listing"]
    itself = listing | {"url": link, "price": 1_900_000}
    again = drawn("score_listing", {"url": link, "comparables": [itself]}).meta[app.VIEW]["again"]
    value = drawn("appraise", again | {"area_m2": listing["area_m2"] + 20}).structured_content
    assert value["own_comparables"][0]["set_aside"] == "subject"


def test_an_auctions_bid_gets_no_grade_by_being_valued_again(drawn):
    ad = "Leilão de apartamento, 80 m², Moema, São Paulo. Lance mínimo R$ 700.000"
    view = drawn("score_listing", {"page_text": ad}).meta[app.VIEW]
    assert "asking_price" not in view["again"] and len(view["bell"]["marks"]) == 1


def test_an_asking_price_is_graded_and_never_moves_the_value(call):
    plain, judged = (call("appraise", **HOME, **more) for more in ({}, {"asking_price": 3_000_000}))
    assert judged.structured_content["asking"]["grade"] == "well_above"
    assert judged.structured_content["estimate"] == plain.structured_content["estimate"]


def test_a_mistyped_asking_price_stays_in_the_form(drawn):
    view = drawn("appraise", HOME | {"asking_price": 900}).meta[app.VIEW]
    assert view["verdict"]["grade"] is None and view["fields"][-1]["text"] == "900"


def test_an_off_plan_price_keeps_its_warning_when_valued_again(drawn):
    ad = "Apartamento na planta, 70 m², Setor Bueno, Goiânia, R$ 600.000"
    again = drawn("appraise", drawn("score_listing", {"page_text": ad}).meta[app.VIEW]["again"])
    assert "INCC" in again.meta[app.VIEW]["warnings"][0] and "INCC" in again.structured_content["warnings"][0]

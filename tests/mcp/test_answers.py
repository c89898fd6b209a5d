"""Questions back, comparables and markets, through a real client that checks each result's schema."""

import base64
import json

import pytest

from avm import Markets
from tests.portal import listing_page

MOEMA = {"city": "São Paulo", "neighborhood": "Moema", "property_type": "apartment", "area_m2": 80}


def data(result):
    assert not result.is_error, result.content[0].text
    return result.structured_content


@pytest.mark.parametrize(
    ("name", "arguments", "figure"),
    [
        ("appraise", {"neighborhood": "Centro", "area_m2": 70, "property_type": "apartment"}, "estimate"),
        ("appraise", {"description": "apto 2 quartos 70m2 no Centro"}, "estimate"),
        ("query_market", {"question": "price", "place": "Centro"}, "places"),
    ],
)
def test_a_question_lists_its_candidates_and_each_one_answers_it(call, name, arguments, figure):
    result = call(name, **arguments)
    question = data(result)
    assert figure not in question and question["about"] == "place" and len(question["candidates"]) > 1
    for candidate in question["candidates"][:3]:
        answer = call(name, **arguments | {question["about"]: candidate})
        assert candidate in result.content[0].text and candidate in answer.content[0].text
        assert data(answer)[figure]


def test_one_of_many_homes_may_get_a_question(call):
    (home,) = data(call("appraise_many", descriptions=["apto 70m2 no Centro"]))["homes"]
    assert len(home["candidates"]) > 1 and "appraisal" not in home


def test_comparables_as_objects_ads_or_json_in_strings_give_the_cores_value(call, starter):
    homes = [{"price": 1_500_000 + 40_000 * n, "area_m2": 70 + 4 * n} for n in range(6)]
    expected = starter.appraise("", **MOEMA, comparables=homes)
    ads = [f"Vendo apartamento de {home['area_m2']} m² por R$ {home['price']}" for home in homes]
    for given in (homes, json.dumps(homes), list(map(json.dumps, homes)), ads):
        value = data(call("appraise", **MOEMA, comparables=given))
        assert value["estimate"] == pytest.approx(expected.estimate, rel=0.01)
        assert (value["grounding"], len(value["own_comparables"])) == ("comparables", 6)


def test_comparables_give_a_value_where_the_model_has_none(call):
    home = {"city": "Rio Branco", "state": "AC", "property_type": "apartment", "area_m2": 70}
    assert "comparables" in call("appraise", **home).content[0].text
    homes = [{"price": 5_000 * area, "area_m2": area} for area in (58, 63, 68, 74, 79, 85)]
    assert data(call("appraise", **home, comparables=homes))["estimate"] == pytest.approx(350_000, rel=0.1)


def test_a_link_as_a_comparable_is_not_fetched_but_its_listing_can_be_passed_on(call, portal):
    url = portal.serve("/imovel/1", listing_page(1_000_000, area=75))
    refused = call("appraise", **MOEMA, comparables=[url])
    assert refused.is_error and "score_listing" in refused.content[0].text and not portal.requests
    listing = data(call("score_listing", url=url))["listing"]
    value = data(call("appraise", description="apto 90 m² Asa Norte", comparables=[listing]))
    assert value["own_comparables"][0]["weight_percent"] > 0


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize(
    "given", [{"city": "Xapuri", "state": "AC"}, {"place": "Moema, São Paulo", "as_of": "1995-01"}]
)
def test_a_refusal_names_no_flag_of_the_terminal(call, given, language):
    result = call("appraise", **given, area_m2=80, language=language)
    assert result.is_error and "--" not in result.content[0].text


def test_the_users_adjustment_is_shown_apart(call):
    value = data(call("appraise", **MOEMA, adjustments=[{"reason": "reforma", "percent": 8}]))
    assert value["estimate"] == data(call("appraise", **MOEMA))["estimate"]
    assert value["adjusted"]["estimate"] == pytest.approx(1.08 * value["estimate"])


@pytest.mark.parametrize(
    ("arguments", "by_core"),
    [
        ({"question": "price", "place": "Moema", "bedrooms": 2}, lambda core: core.price("Moema")),
        ({"question": "nearby", "place": "Moema", "limit": 3}, lambda core: core.nearby("Moema", limit=3)),
        (
            {"question": "rank", "place": "Goiânia", "lowest_first": True},
            lambda core: core.rank("Goiânia", lowest_first=True),
        ),
        (
            {"question": "compare", "places": '["Moema", "Copacabana"]'},
            lambda core: core.compare(["Moema", "Copacabana"]),
        ),
    ],
)
def test_places_prices_are_the_cores(call, starter, arguments, by_core):
    rows = data(call("query_market", **arguments))["places"]
    expected = by_core(Markets(starter)).rows
    assert [(row["place"], row["sale"]["estimate"]) for row in rows] == [
        (row.place, row.sale.estimate) for row in expected
    ]


@pytest.mark.slow
def test_a_budget_and_a_trend(call, starter):
    budget = data(call("query_market", question="budget", place="Goiânia", amount=600_000))
    assert budget["purchases"] and all(one["quote"]["estimate"] <= 600_000 for one in budget["purchases"])
    result = call("query_market", question="trend", place="São Paulo", since=2020, amount=500_000, chart=True)
    (trend,) = data(result)["trends"]
    assert trend["worth_now"] == Markets(starter).trend("São Paulo", since="2020", paid=500_000).worth_now
    assert trend["points"][-1]["month"] == trend["last"] and len(trend["points"]) <= 25
    assert base64.b64decode(result.content[1].data).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"question": "price", "city": "Goiânia"}, '"place"'),
        ({"question": "price"}, '"place"'),
        ({"question": "price", "places": ["Moema", "Leblon"]}, '"compare"'),
        ({"question": "budget", "place": "Goiânia"}, '"amount"'),
        ({"question": "price", "place": "Goiânia", "since": "2020"}, "takes no since"),
        ({"question": "cheapest", "place": "Goiânia"}, "'rank'"),
    ],
)
def test_a_market_question_that_lacks_something_says_what(call, arguments, words):
    result = call("query_market", **arguments)
    assert result.is_error and words in result.content[0].text


def test_cities_trends_side_by_side_and_the_closing_price(call):
    trends = data(call("query_market", question="trend", places=["Goiânia", "São Paulo"], months=12))[
        "trends"
    ]
    assert {trend["city"] for trend in trends} == {"Goiânia - GO", "São Paulo - SP"}
    result = call("query_market", question="closing", amount=1_000_000)
    assert data(result)["closing"]["closing_price"] == 900_000 and "Raio-X" in result.content[0].text


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("apto em Moema, 80 ou 120 m²", {"area_m2": 80}),
        ("apto 80 m² em Moema ou Perdizes", {"place": "Moema, São Paulo - SP"}),
    ],
)
def test_an_argument_settles_a_doubt_in_the_description(call, text, answer):
    question = data(call("appraise", description=text))
    assert [question["about"]] == list(answer)
    home = data(call("appraise", description=text, **answer))["property"]
    assert (home["area_m2"], home["neighborhood"]) == (80, "Moema")


@pytest.mark.parametrize(
    ("where", "answer"),
    [
        ("Vila Inexistente", "São Paulo - SP"),
        ("Rua Oscar Freire 100, Itaquera", "Itaquera, São Paulo - SP"),
        ("Rua Oscar Freire 100, Itaquera", "São Paulo - SP"),
        ("Rua Oscar Freire 100, Jardim da Conquista", "São Paulo - SP"),
    ],
)
def test_a_doubtful_neighbourhood_is_asked_about_once(call, where, answer):
    description = f"apto 70 m², {where}, São Paulo"
    assert answer in data(call("appraise", description=description))["candidates"]
    assert data(call("appraise", description=description, place=answer))["place"] == answer


def test_a_city_given_as_the_place_of_a_street_leaves_the_street_to_narrow_it(call):
    home = {"description": "apto 70 m², Rua Barata Ribeiro 100", "place": "Rio de Janeiro - RJ"}
    assert data(call("appraise", **home))["place"] == "Copacabana, Rio de Janeiro - RJ"


def test_comparables_keep_their_code_basis_and_building(call):
    deal = {"id": 1203, "basis": "sold", "same_building": True, "area_m2": 78, "price": 1_100_000}
    told = "o vizinho vendeu um de 85 m² por 1,2 milhão"
    result = data(call("appraise", description="apto 80 m² em Moema", id="AP7", comparables=[deal, told]))
    first, second = result["own_comparables"]
    assert (first["id"], first["basis"], second["basis"]) == ("1203", "sold", "sold")
    assert first["differences"][0]["name"] == "basis"
    assert result["closing"]["estimate"] == pytest.approx(0.9 * result["estimate"], rel=0.001)

"""An assistant's whole job in one session, through the real server over stdio."""

import pytest
from mcp import StdioServerParameters
from pypdf import PdfReader

from tests.helpers import script

AD = "🏠 VENDO apartamento no {place}! 70 m², 2 quartos, 1 vaga. R$ 750.000. Fale com a Ana: (48) 99999-0000"
PLACE = "Centro, Florianópolis - SC"
NEIGHBOURS = [{"area_m2": 60 + 5 * n, "price": 700_000 + 50_000 * n} for n in range(5)]


@pytest.mark.slow
def test_from_a_pasted_ad_to_the_market_and_the_report(talk, starter, tmp_path):
    async def conversation(client):
        async def call(name, **arguments):
            result = await client.call_tool(name, arguments)
            assert not result.is_error, result.content[0].text
            return result.structured_content

        question = await call("score_listing", page_text=AD.format(place="Centro"))
        assert PLACE in question["candidates"] and "verdict" not in question

        scored = await call("score_listing", page_text=AD.format(place=PLACE))
        home = scored["appraisal"]["property"]
        assert scored["percentile"] == starter.appraise("", **home).percentile_of(750_000)
        assert scored["grade"] and scored["verdict"]

        home["parking"] = 2
        changed = await call("appraise", **home)
        assert changed["estimate"] == starter.appraise("", **home).estimate

        compared = await call("appraise", **home, comparables=NEIGHBOURS)
        assert (compared["grounding"], compared["model_estimate"]) == ("comparables", changed["estimate"])

        rent = await call("appraise", **home, operation="rent")
        assert (rent["operation"], rent["estimate"]) == ("rent", changed["rent"]["estimate"])

        nearby = await call("query_market", question="nearby", place=changed["place"])
        assert nearby["places"][0]["place"] == PLACE and nearby["places"][0]["rent"]

        wanted = home | {"comparables": NEIGHBOURS, "report": True, "language": "pt"}
        return (await call("appraise", **wanted))["report"]["path"]

    settings = {"AVM_AGENCY": "Imobiliária Exemplo", "AVM_REPORTS": str(tmp_path)}
    path = talk(conversation, StdioServerParameters(command=script("avm-mcp"), env=settings))
    report = " ".join(page.extract_text() for page in PdfReader(path).pages)
    assert path.startswith(str(tmp_path)) and "Imobiliária Exemplo" in report and "850.000" in report


def test_a_cep_alone_places_a_home_also_as_a_number(call):
    for cep in ("01310-100", 1310100):
        value = call("appraise", cep=cep, area_m2=70, property_type="apartment").structured_content
        assert value["place"].endswith("São Paulo - SP") and value["property"]["cep"] == "01310-100"

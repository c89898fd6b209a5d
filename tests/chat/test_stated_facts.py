"""A stated fact is used, or is named as unused."""

import pytest

from tests.chat.test_conversation import talk

FLAT = "apto 2 quartos, 80 m², 1 vaga em Moema, São Paulo"
GATED = "casa em condomínio fechado, 200 m², 3 quartos no Morumbi, São Paulo, condomínio R$ 900"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("quanto pago de ITBI? tem 2 vagas", "vagas"),
        ("quanto tempo demora pra vender? tem piscina", "piscina"),
    ],
)
def test_a_fact_beside_a_declined_question_is_named(starter, text, name):
    found = talk(starter, FLAT, text)
    assert found.conversation.home == talk(starter, FLAT).conversation.home
    (warning,) = found.card.warnings
    assert warning.startswith("Não usei") and name in warning.lower()


def test_a_fact_that_is_already_known_is_not_named(starter):
    assert not talk(starter, FLAT, "quanto pago de ITBI? tem 1 vaga").card.warnings


@pytest.mark.parametrize(
    "text",
    [
        "e se não fosse em condomínio?",
        "e se a casa não fosse em condomínio fechado?",
        "e se fosse fora do condomínio?",
        "what if it weren't in a gated community?",
    ],
)
def test_outside_its_community_a_house_is_a_street_house(starter, text):
    found = talk(starter, GATED, text)
    assert found.appraisal
    assert (found.facts["property_type"], found.facts.get("condo_fee")) == ("house", None)


@pytest.mark.parametrize(
    "text", ["o condomínio não tem piscina", "não, condomínio de 1200", "aluguel de 9 mil fora condomínio"]
)
def test_other_denials_leave_the_house_in_its_community(starter, text):
    assert talk(starter, GATED, text).conversation.home["property_type"] == "condo_house"

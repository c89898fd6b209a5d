"""A follow-up changes what it speaks of, and nothing else."""

import pytest

from tests.chat.test_conversation import talk

FLAT = "apto 2 quartos, 80 m² em Moema, São Paulo"
PRICED = f"{FLAT}, pedem 900 mil, condomínio 1.400, IPTU 3.000 por ano"
ADJUSTED = (FLAT, "+5% pela vista", "tira 30 mil porque precisa de reforma")
NEIGHBOUR = "o do lado tá anunciado por 980 mil"


def sizes(answer):
    return [one.percent or one.amount for one in answer.conversation.adjustments]


@pytest.mark.parametrize(
    ("text", "fee", "value"),
    [
        ("o condomínio subiu 200", "condo_fee", 1600),
        ("o condomínio subiu R$ 200", "condo_fee", 1600),
        ("o condomínio baixou 100 reais", "condo_fee", 1300),
    ],
)
def test_a_fee_moves_and_the_price_stays(starter, text, fee, value):
    now = talk(starter, PRICED, text).conversation
    assert (now.home[fee], now.price) == (value, 900_000)


@pytest.mark.parametrize("text", ["o condomínio subiu 200", "o aluguel subiu 200"])
def test_a_move_of_an_unknown_sum_leaves_the_price(starter, text):
    found = talk(starter, f"{FLAT}, pedem 900 mil", text)
    assert found.error
    assert found.conversation.price == 900_000


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("+5% pela vista pro mar", 5),
        ("coloca mais 5% pela vista pro mar", 5),
        ("tira 30 mil porque precisa de reforma", -30_000),
        ("tem vista pro mar, coloca mais 5%", 5),
    ],
)
def test_an_adjustments_reason_sets_no_fact(starter, text, size):
    found = talk(starter, FLAT, text)
    assert sizes(found) == [size]
    assert found.conversation.home == talk(starter, FLAT).conversation.home


def test_a_fact_beside_an_adjustment_is_kept(starter):
    found = talk(starter, f"{FLAT}, 2 vagas, +5% pela vista pro mar")
    assert (found.conversation.home["parking"], sizes(found)) == (2, [5])
    assert "sea" not in found.conversation.home


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("tira o ajuste da vista", [-30_000]),
        ("remove o ajuste da reforma", [5]),
        ("tira o ajuste da piscina", [5, -30_000]),
        ("tira os ajustes", []),
    ],
)
def test_only_the_adjustment_that_is_named_goes(starter, text, left):
    assert sizes(talk(starter, *ADJUSTED, text)) == left


@pytest.mark.parametrize(
    ("text", "left"), [("na verdade 8%", [5, -8]), ("na verdade +8%", [5, 8]), ("aliás, 4%", [5, -4])]
)
def test_a_correction_is_of_the_last_adjustment(starter, text, left):
    assert sizes(talk(starter, *ADJUSTED, text)) == left


@pytest.mark.parametrize("text", ["desfaz", "esquece o vizinho"])
def test_our_question_can_be_withdrawn(starter, text):
    assert talk(starter, FLAT, NEIGHBOUR).conversation.asked
    now = talk(starter, FLAT, NEIGHBOUR, text).conversation
    assert (now.asked, now.homes) == (None, talk(starter, FLAT).conversation.homes)


def test_a_doubtful_place_does_not_swallow_another_question(starter):
    home = "apto 45 m² 1 quarto no bairro Xyzabc"
    assert talk(starter, home).error
    assert not talk(starter, home, "qual a margem de erro?").error


def test_an_opinion_is_not_called_an_asking_price(starter):
    text = talk(starter, "casa de 250 m² em Campinas", "o banco avaliou em 1,6 milhão").card.text()
    assert "Outra avaliação: R$ 1.600.000" in text
    assert "Preço pedido" not in text


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("e 850?", 850_000),
        ("desculpa, 860", 860_000),
        ("o meu agora é 830", 830_000),
        ("seller came down by 5%", 855_000),
        ("e se eu pedir 50 mil a menos?", 850_000),
        ("condomínio subiu pra 1.600", 900_000),
    ],
)
def test_a_sure_change_settles_its_number(starter, text, price):
    found = talk(starter, PRICED, text)
    assert (found.error, found.conversation.price) == (None, price)


def test_the_users_own_offer_is_judged(starter):
    found = talk(starter, PRICED, "I'd offer 850")
    assert (found.judgement.listing.price, found.conversation.price) == (850_000, 900_000)


@pytest.mark.parametrize(
    "text", ["meu cliente tem 62 anos e 2 filhos", "tá há 8 meses no mercado", "meu telefone é 51 99876 5432"]
)
def test_chatter_changes_nothing_and_gets_no_question(starter, text):
    now = talk(starter, PRICED, text).conversation
    assert (now.asked, now.homes) == (None, talk(starter, PRICED).conversation.homes)


@pytest.mark.parametrize("text", ["o iptu baixou 10%", "o condomínio subiu 10%"])
def test_a_fees_percentage_is_never_the_prices(starter, text):
    assert talk(starter, PRICED, text).conversation.price == 900_000


def test_a_lot_is_the_current_houses(starter):
    (house,) = talk(starter, "casa de 180 m² em Curitiba", "o terreno tem 400 m²").conversation.homes
    assert (house.facts["area_m2"], house.facts["lot_m2"]) == (180, 400)

"""The user's deals and comparables, told in a conversation."""

import pytest

from avm.views import appraisal_card
from tests.chat.test_conversation import talk

FLAT = "apto 125m2 3 suites 2 vagas Campo Belo sp"
BOTAFOGO = "apto 70m2 2 quartos 5º andar Rua Voluntários da Pátria 100, Botafogo"
NEIGHBORS = "compara com estes:\n" + "\n".join(
    f"apto 70 m², 2 quartos, {floor}º andar, Rua Voluntários da Pátria 100, Botafogo, R$ {price}"
    for floor, price in {2: 990_000, 3: 995_000, 4: 1_000_000, 6: 1_005_000, 7: 1_010_000}.items()
)


@pytest.mark.parametrize(
    ("text", "basis", "same_building"),
    [
        ("o vizinho de porta vendeu um de 125m2 por 1,85 milhão", "sold", True),
        ("no mesmo prédio um de 125m2 fechou por 1,85 milhão", "sold", True),
        ("a neighbour in the same building sold a 125 m2 flat for R$ 1,850,000", "sold", True),
        ("o vizinho vendeu um de 125m2 por 1,85 milhão", "sold", False),
        ("o vizinho de porta está pedindo 1,85 milhão num de 125m2", None, True),
        ("o vizinho anunciou um de 125m2 por 1,85 milhão e não vendeu", None, False),
    ],
)
def test_a_neighbours_price_is_taken_as_it_was_told(starter, text, basis, same_building):
    (one,) = talk(starter, FLAT, text).conversation.comparables
    assert (one.price, one.basis, one.same_building) == (1_850_000, basis, same_building)


def test_a_deal_next_door_is_not_discounted_again(starter):
    deal = "o vizinho de porta vendeu um de 125m2 por 1,85 milhão"
    told = talk(starter, FLAT, deal)
    assert told.appraisal.own_comparables[0].adjusted_price == pytest.approx(1_850_000 / 0.9, rel=0.01)
    assert (
        "vendido" in told.card.text() and "de preço fechado para preço de anúncio +11,1%" in told.card.text()
    )
    answer = talk(starter, FLAT, deal, "por quanto fecha?")
    assert answer.market.closing_price == pytest.approx(told.appraisal.closing.estimate)
    assert answer.market.closing_price == pytest.approx(1_850_000, rel=0.06)


def test_five_deals_set_the_closing_price(starter):
    deals = "\n".join(f"{68 + at} m², 2 quartos, {390 + 5 * at} mil" for at in range(5))
    home = "apto 70 m², 2 quartos, Zona 7, Maringá"
    answer = talk(starter, home, f"no mesmo prédio venderam:\n{deals}", "por quanto fecha?")
    assert 390_000 < answer.market.closing_price < 410_000
    assert "duas vezes" in answer.card.text()


def test_a_fact_told_after_the_comparables_is_not_added_to_their_prices(starter):
    told = talk(starter, BOTAFOGO, NEIGHBORS, "o prédio é novo e tem piscina").appraisal
    assert "pool" in told.property.amenities
    assert told.estimate == pytest.approx(1_000_000, rel=0.05) and told.low < 990_000 < 1_010_000 < told.high
    assert talk(starter, BOTAFOGO, NEIGHBORS, "e se tivesse piscina?").conversation.original


def test_a_home_told_in_full_stays_by_its_buildings_prices(starter):
    home = f"{BOTAFOGO} 1 suíte 2 banheiros 1 vaga 5 anos piscina academia varanda"
    told = talk(starter, home, NEIGHBORS).appraisal
    assert told.estimate == pytest.approx(1_000_000, rel=0.05) and told.low < 990_000 < 1_010_000 < told.high


def test_only_a_sales_card_has_a_closing_price(starter):
    assert "10% a menos, conforme pesquisa" in appraisal_card(starter.appraise(FLAT)).text()
    assert "Fechamento" not in appraisal_card(starter.appraise(FLAT, operation="rent")).text()

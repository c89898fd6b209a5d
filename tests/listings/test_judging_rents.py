import pytest

from avm import Appraiser
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, parse_table
from avm.listings.judge import Judge
from avm.training.fit import Recipe, fit_model
from avm.views import appraisal_card, judgement_card
from tests import made_up

pytestmark = pytest.mark.slow

HOME = "apartamento de 80 m², 2 quartos, Cambuí, Campinas"


def cleaned(rows, operation):
    table = parse_table(rows.to_csv(index=False).encode(), "listings.csv", Hints(operation=operation))
    return clean([listings_of(table)], operation=operation)[0]


@pytest.fixture(scope="module")
def both():
    sales, rents = made_up.listings(250), made_up.listings(250, seed=1)
    rents["price"] = (rents["price"] * 0.005).round()
    return Appraiser(fit_model({"sale": cleaned(sales, "sale"), "rent": cleaned(rents, "rent")}, Recipe()))


def test_a_sale_card_has_one_line_of_rent_and_a_rent_card_leads_with_it(both):
    sale, rent = appraisal_card(both.appraise(HOME)), appraisal_card(both.appraise(f"quanto aluga {HOME}?"))
    assert [line.split(":")[0] for line in sale.lines if "rendimento bruto" in line] == ["Aluguel estimado"]
    assert rent.title.startswith("Aluguel estimado") and "aluguéis anunciados" in rent.footer


def test_a_rent_is_judged_without_its_fees(both):
    usual = both.appraise(HOME, operation="rent", condo_fee=800)
    rent = round(usual.price_at(82))
    judgement = Judge(both).text(f"Alugo {HOME}. Aluguel R$ {rent} + condomínio R$ 800")
    assert (judgement.grade, judgement.monthly_cost) == ("above", rent + 800)
    assert judgement.difference == pytest.approx(rent - usual.estimate)
    assert judgement.gross_yield_percent == pytest.approx(1200 * rent / judgement.appraisal.estimate)
    assert "Estimated sale value" in judgement_card(judgement).text()


def test_stated_fees_are_taken_out_of_a_package(both):
    judgement = Judge(both).text(f"Alugo {HOME}. Aluguel R$ 5.400 com condomínio incluso. Condomínio: R$ 800")
    assert (judgement.listing.price, judgement.monthly_cost) == (4_600, 5_400)
    assert judgement.verdict


def test_a_rent_far_too_low_gets_no_verdict_and_no_yield(both):
    judgement = Judge(both).text(f"Alugo {HOME}. Aluguel R$ 600")
    assert (judgement.verdict, judgement.gross_yield_percent) == (None, None)
    assert "a month's rent" in judgement.reason


def test_comparable_rents_move_the_rent_and_not_the_sale_value(both):
    usual = both.appraise(HOME)
    rents = [{"area_m2": area, "price": 1.3 * usual.rent.estimate * area / 80} for area in (70, 76, 85, 92)]
    judgement = Judge(both, comparables=rents).text(f"Alugo {HOME}. Aluguel R$ 5.000")
    assert judgement.rent_appraisal.estimate > 1.15 * usual.rent.estimate
    assert judgement.appraisal.estimate == usual.estimate

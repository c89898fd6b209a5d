"""The five figures of a price strategy agree, whatever the home, the evidence and the asking price."""

import math
import random

import pytest

from avm import Adjustment, InputError, NotCovered, strategy_of
from avm.base.message import money, rounded
from avm.home.appraisal import PriceRange
from avm.home.closing import ClosingPrice
from avm.listings import Judge
from avm.views import appraisal_card, judgement_card
from avm.views.strategy_cards import FIGURES
from tests.chat.test_conversation import talk

FLAT = "Apto Vila Leopoldina 70m² 2 dorms 1 suíte 1 vaga cond 900"
AD = f"{FLAT}, R$ 890.000"


def varied(appraisal, rng):
    """The same home with another spread, basis, discount and adjustment."""
    value, spread, factor = appraisal.estimate, rng.uniform(0.1, 2.5), rng.uniform(0.4, 2)
    basis = rng.choice(["asking", "asking", "sold"])
    discount = rng.choice([10, 0, rng.uniform(0, 50)]) if basis == "asking" else 0
    changes = {
        "percentile_prices": tuple(
            value * (price / value) ** spread for price in appraisal.percentile_prices
        ),
        "basis": basis,
        "closing": ClosingPrice(estimate=value * (1 - discount / 100), discount_percent=discount),
        "adjusted": rng.choice([None, PriceRange(estimate=value * factor, low=0, high=0)]),
    }
    return appraisal.model_copy(update=changes)


def test_the_figures_are_in_order_and_each_is_its_stated_percentile(starter):
    rng, plain = random.Random(0), starter.appraise(FLAT)
    for _ in range(1500):
        home = varied(plain, rng)
        factor = home.adjustment_factor()
        asked = rng.choice([None, home.estimate * factor * math.exp(rng.uniform(-1.5, 1.5))])
        strategy = strategy_of(home, asked)
        listed, closing, quick, opening, most = (getattr(strategy, name).price for name in FIGURES)
        assert 0 < quick <= closing <= listed
        assert 0 < opening <= strategy.deal_price <= most <= min(listed, asked or listed)
        assert closing == pytest.approx(home.closing.estimate * factor)
        assert all(getattr(strategy, name) == getattr(strategy_of(home), name) for name in FIGURES[:3])
        if asked:
            assert strategy_of(home, 1.01 * asked).opening_offer.price >= opening
        for point in (getattr(strategy, name) for name in FIGURES):
            if 0.1 < point.percentile < 99.9:
                assert factor * home.price_at(point.percentile) == pytest.approx(point.price, rel=1e-4)


def test_an_adjustment_moves_every_figure_and_leaves_the_models_closing(starter):
    plain, adjusted = starter.appraise(FLAT), starter.appraise(f"{FLAT}, +15% pela reforma")
    for name in FIGURES:
        before, after = getattr(plain.strategy, name), getattr(adjusted.strategy, name)
        assert (after.price, after.percentile) == pytest.approx((1.15 * before.price, before.percentile))
    assert adjusted.closing == plain.closing
    assert "10% abaixo do valor com os seus ajustes" in appraisal_card(adjusted).text()


def test_a_fair_price_gets_a_usual_offer_through_every_call(starter):
    judgement = Judge(starter).text(AD)
    assert judgement.verdict == "fair"
    assert 0.84 * 890_000 < judgement.strategy.opening_offer.price <= 0.86 * 890_000
    assert judgement.appraisal.strategy == judgement.strategy
    assert starter.appraise(AD).strategy == judgement.strategy
    assert talk(starter, AD, "quanto eu ofereço?").market.strategy == judgement.strategy
    assert talk(starter, AD, "por quanto anuncio?").appraisal.strategy == judgement.strategy
    assert talk(starter, AD, "ofereci 700 mil").judgement.strategy == judgement.strategy


@pytest.mark.parametrize(
    ("offer", "words"),
    [(650, "é baixa"), (758, "não é ofensa"), (780, "é forte"), (830, "é forte"), (920, "mais do que")],
)
def test_an_offer_is_placed_among_the_same_figures(starter, offer, words):
    line = talk(starter, AD, f"se eu oferecer {offer} é ofensa?").card.lines[0:2]
    assert words in " ".join(line) and money(
        rounded(starter.appraise(FLAT).closing.estimate), "pt"
    ) in " ".join(line)


def test_the_verdict_stays_the_models_beside_the_adjusted_value(starter):
    judge = Judge(starter, adjustments=[Adjustment(reason="reforma", percent=30)])
    judgement = judge.text(f"{FLAT}, R$ 1.100.000")
    assert (judgement.verdict, judgement.strategy.asking.grade) == ("above", "fair")
    assert "R$ 1,100,000 is in line with the market" in judgement_card(judgement).text()


def test_a_price_that_is_not_the_whole_homes_gets_no_advice(starter):
    assert Judge(starter).text(f"Repasse: {FLAT}, R$ 500.000 mais saldo devedor").strategy is None
    assert starter.appraise(FLAT, asking_price=90_000).strategy is None


def test_a_rent_and_a_bad_price_are_declined(starter):
    rent = starter.appraise(FLAT, operation="rent")
    assert rent.strategy is None
    with pytest.raises(NotCovered):
        strategy_of(rent)
    for price in (0, -1, math.nan, math.inf):
        with pytest.raises(InputError):
            strategy_of(starter.appraise(FLAT), price)


def test_a_rents_adjustment_leaves_the_sales_evidence(starter):
    sale = [FLAT, "o vizinho de porta vendeu um de 70m2 por 850 mil", "+10% pela reforma"]
    rent = [*sale, "quanto aluga?", "+5% pela mobília"]
    assert "retir" not in talk(starter, *rent).card.lead.lower()
    back = talk(starter, *rent, "e pra vender?")
    assert back.appraisal == talk(starter, *sale).appraisal and len(back.conversation.comparables) == 1
    again = talk(starter, *rent, "e pra vender?", "quanto aluga?").appraisal
    assert [one.percent for one in again.adjustments] == [5]


@pytest.mark.parametrize(
    ("asked", "words"),
    [("890.000", "R$ 801.000, o que os dados ainda"), ("1.000.000", "R$ 900.000, acima do que os dados")],
)
def test_a_buyer_hears_where_the_usual_discount_leaves_a_high_price(starter, asked, words):
    assert words in talk(starter, f"{FLAT}, R$ {asked}", "quanto eu ofereço?").card.text()

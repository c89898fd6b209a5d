import json
import random

import pytest
from pytest import approx

from avm import Assumptions, InputError, Markets, MissingFact, costs_of
from avm.costs import formulas, rates
from avm.valuation import described_costs
from avm.views import costs_card
from avm.views.market_cards import market_view


def drawn_loans():
    draw = random.Random(26)
    for _ in range(100):
        terms = Assumptions(rate_percent=draw.choice([0, draw.uniform(2, 30)]), months=draw.randint(12, 420))
        yield draw.uniform(2e5, 5e6), terms


def test_the_published_examples():
    sac = formulas.payments("sac", 360_000, {"rate_percent": 10, "months": 360})
    assert [sac[0], sac[1], sac[11]] == approx([3870.69, 3862.72, 3782.98], abs=0.01)
    terms = Assumptions(rate_percent=100 * (1.1**12 - 1), months=4)
    table = costs_of(10_000, down_payment=0, assumptions=terms).price_table
    assert (table.first_payment, table.last_payment) == approx((3154.71, 3154.71), abs=0.01)


@pytest.mark.parametrize("system", formulas.LIMITS)
def test_the_payments_leave_no_balance(system):
    for amount, terms in drawn_loans():
        balance = amount
        for payment in formulas.payments(system, amount, terms.model_dump()):
            balance = balance * (1 + terms.rate_percent / 100) ** (1 / 12) - payment
        assert balance == approx(0, abs=0.01)


def test_with_no_interest_both_systems_share_the_loan_evenly():
    costs = costs_of(150_000, down_payment=30_000, assumptions=Assumptions(rate_percent=0, months=120))
    for loan in (costs.sac, costs.price_table):
        assert (loan.first_payment, loan.last_payment, loan.total_interest) == (1000, 1000, 0)


@pytest.mark.parametrize("system", formulas.LIMITS)
def test_the_income_that_a_price_needs_buys_that_price(system):
    for price, terms in drawn_loans():
        down = price * 0.35
        income = getattr(costs_of(price, down_payment=down, assumptions=terms), system).income_needed
        reach = costs_of(income=income, down_payment=down, assumptions=terms).affordable[system]
        assert reach.price == approx(price)


def test_a_small_down_payment_limits_the_price_and_is_warned_of():
    reach = costs_of(income=30_000, down_payment=50_000).affordable["sac"]
    assert (reach.price, reach.limited_by) == (approx(250_000), "down_payment")
    card = costs_card(costs_of(500_000, down_payment="20%"), "en", "instalment")
    assert card.warnings == ("Under Price, banks usually ask for at least R$ 150,000 down.",)


@pytest.mark.parametrize(
    ("city", "itbi"),
    [(None, 21_000), ("São Paulo", 21_000), ("curitiba/PR", 18_900), ("Brasília - DF", 14_000)],
)
def test_itbi_is_the_citys(city, itbi):
    assert costs_of("700 mil", city=city).cash.itbi == approx(itbi)


def test_a_yield_by_hand():
    terms = Assumptions(vacancy_percent=10, management_percent=10, upkeep_percent=0.6, registry_percent=2)
    earned = costs_of(400_000, rent=3000, condo_fee=500, iptu=1200, assumptions=terms).rental_yield
    assert (earned.gross_percent, earned.net_monthly) == approx((9, 2430 - 60 - 200))
    assert earned.payback_years == approx(420_000 / (12 * 2170))


def test_owning_pays_the_interest_of_the_first_instalment():
    costs = costs_of(500_000, down_payment=140_000, rent=2600)
    assert costs.rent_or_buy.loan_interest == approx(costs.sac.first_payment - 1000)


def test_renting_and_buying_tie_at_the_break_even():
    tie = costs_of(600_000, down_payment=200_000, rent=3000).rent_or_buy.break_even_percent
    tied = costs_of(
        600_000, down_payment=200_000, rent=3000, assumptions=Assumptions(appreciation_percent=tie)
    )
    assert tied.rent_or_buy.owning == approx(3000)


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize("down", [None, 0, 100_000, 500_000])
def test_every_topic_shows_dated_assumptions(language, down):
    costs = costs_of(500_000, down_payment=down, rent=2500, income=9000)
    assert len(costs.topics()) == 6
    for topic in (None, *costs.topics()):
        assert all("202" in line for line in costs_card(costs, language, topic).sections[-1].lines)
    assert len(costs_card(costs, language, "proceeds").sections[-1].lines) == 1


def test_a_topic_asks_for_the_sum_that_it_lacks():
    with pytest.raises(MissingFact, match="monthly rent"):
        costs_card(costs_of(500_000), "en", "net_yield")


def test_the_command_reads_sums_as_people_type_them(avm):
    run = avm(
        "costs", "--price", "450 mil", "--down", "90.000", "--rate", "10,0", "--months", "360", "--json"
    )
    found = json.loads(run.out)
    assert found["sac"]["first_payment"] == approx(3870.69, abs=0.01)
    assert found["assumptions"]["rate_percent"] == {"value": 10, "source": "given", "date": None}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "Give the home's price"),
        ("--price 500", "whole sum"),
        ("--price nan", "could not read"),
        ("--price 500k --down 600k", "more than the price"),
        ("--price 500k --down 20", "whole sum"),
        ("--price 500k --rate 0,9", "a month's"),
        ("--price 500k --rate -1", "from 0 to 300"),
        ("--price 500k --months 0", "from 1 to 600"),
        ("--price 500k --months 10,5", "whole number"),
    ],
)
def test_bad_input_gets_one_message(avm, flags, words):
    run = avm("costs", *flags.split())
    assert run.code and not run.out and words in run.err


def test_a_described_home_supplies_only_what_is_not_given(starter):
    home = "3 quartos 98m2 Águas Claras"
    costs = described_costs(starter, home)
    assert costs.price == approx(starter.appraise(home).estimate, rel=0.01)
    assert costs.estimated == ("price", "rent") and costs.assumptions["itbi_percent"].value == 2
    costs = described_costs(starter, f"{home} R$ 800 mil", rent="4 mil")
    assert (costs.price, costs.rent, costs.estimated) == (800_000, 4000, ())
    assert described_costs(starter, "apartamento em Curitiba por 500 mil").cash.itbi == approx(13_500)
    with pytest.raises(InputError):
        described_costs(starter, "apartamento em Curitiba")


def test_the_shipped_ipca_gives_the_official_years():
    assert [rates.inflation(f"{year - 1}-12", f"{year}-12") for year in (2015, 2021)] == approx(
        [10.67, 10.06], abs=0.01
    )


def test_a_trend_is_also_given_after_inflation(starter):
    trend = Markets(starter).trend("São Paulo", since="2020-12", until="2021-12")
    assert trend.real_change_percent == approx((100 + trend.change_percent) / 1.1006 - 100, abs=0.01)
    assert "After inflation" in market_view(trend, "en").card.text()
    assert rates.inflation("2001-01", "2020-01") is None
    uncovered = trend.model_copy(update={"inflation_percent": None, "real_change_percent": None})
    assert "IPCA" in market_view(uncovered, "en").card.warnings[-1]

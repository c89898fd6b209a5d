import math

import pandas as pd
import pytest

from avm import Appraiser, InputError, Markets, NotCovered, TypicalHome
from avm.valuation.submarket import FEW_LISTINGS
from tests import made_up
from tests.helpers import few_trees, train_on

# The mix of sizes would turn this order over: the dearest place has only small homes.
TRUE_ORDER = sorted(made_up.NEIGHBORHOODS, key=made_up.NEIGHBORHOODS.get, reverse=True)


@pytest.fixture(scope="module")
def skewed(tmp_path_factory):
    rows = made_up.listings(1100)
    small, large = rows["area_m2"] < 85, rows["area_m2"] > 58
    keep = (small | (rows["neighborhood"] != "Cambuí")) & (large | (rows["neighborhood"] != "Taquaral"))
    thin = made_up.listings(8, seed=1, neighborhoods={"Gramado": 30_000})
    path = tmp_path_factory.mktemp("skewed") / "listings.csv"
    pd.concat([rows[keep], thin]).to_csv(path, index=False)
    with few_trees():
        return Markets(Appraiser(train_on(path, path.with_suffix(".avm"))))


@pytest.fixture(scope="module")
def markets(starter):
    return Markets(starter)


@pytest.mark.slow
def test_a_ranking_is_like_for_like_and_leaves_out_thin_places(skewed):
    ranking = skewed.rank("Campinas")
    assert [row.name for row in ranking.rows] == TRUE_ORDER
    assert min(row.sale.listings for row in ranking.rows) >= FEW_LISTINGS
    cheapest = skewed.rank("Campinas", lowest_first=True, limit=2)
    assert ([row.name for row in cheapest.rows], cheapest.ranked) == (TRUE_ORDER[:-3:-1], 5)


def test_a_places_price_is_the_appraisal_of_the_typical_home(starter, markets):
    prices = markets.price("Moema, São Paulo")
    appraisal = starter.appraise("apartamento 65 m², 2 quartos, Moema, São Paulo")
    (row,) = prices.rows
    assert (row.sale.estimate, row.sale.low) == pytest.approx((appraisal.estimate, appraisal.low))
    assert row.sale.per_m2 == pytest.approx(appraisal.price_per_m2)
    assert row.gross_yield_percent == pytest.approx(appraisal.gross_yield_percent)


def test_rents_and_yields_are_ranked_on_evidence_of_their_own(markets):
    ranking = markets.rank("Curitiba", by="yield")
    yields = [1200 * row.rent.estimate / row.sale.estimate for row in ranking.rows]
    assert [row.gross_yield_percent for row in ranking.rows] == pytest.approx(sorted(yields, reverse=True))
    assert min(min(row.sale.listings, row.rent.listings) for row in ranking.rows) >= ranking.least_listings
    assert markets.budget(3000, "Curitiba", "rent").overall.quote.estimate <= 3000


def test_a_city_without_listings_has_a_price_but_no_ranking(starter, markets):
    coverages = starter.model.main.description.cities
    city = next(c for c in starter.places.cities if c.id in coverages and not coverages[c.id].count)
    assert markets.price(city.label).rows[0].sale.grounding == "reference"
    with pytest.raises(NotCovered, match="too little evidence"):
        markets.rank(city.label)


def test_among_houses_the_typical_home_is_a_house(markets):
    assert markets.price("Lago Sul").home.property_type == "house"
    assert markets.price("Asa Norte").home.property_type == "apartment"


def test_a_shared_name_is_taken_from_the_city_of_the_other_place(markets):
    assert [row.city for row in markets.compare(["Copacabana", "Centro"]).rows] == ["Rio de Janeiro"] * 2


def test_nearby_places_come_nearest_first(markets):
    here, *others = markets.nearby("Moema, São Paulo", limit=4).rows
    distances = [row.km for row in others]
    assert (here.name, len(others), distances) == ("Moema", 4, sorted(distances))


@pytest.mark.slow
def test_what_a_budget_buys_is_worth_nearly_the_budget(skewed):
    budget = skewed.budget("600 mil", "Campinas")
    assert len(budget.rows) >= 4
    for row in budget.rows:
        appraisal = skewed.appraiser.appraise(f"apartamento {row.area_m2:.0f} m², {row.place}")
        assert 500_000 < appraisal.estimate <= 600_000
    areas = {row.name: row.area_m2 for row in budget.rows}
    assert areas["Centro"] > areas["Barão Geraldo"] > areas["Cambuí"]


@pytest.mark.slow
def test_a_budget_keeps_to_the_least_area_wanted(skewed):
    rows = skewed.budget(600_000, "Campinas", home=TypicalHome(area_m2=85)).rows
    assert rows and "Cambuí" not in [row.name for row in rows]


def test_a_budget_that_buys_nothing_gets_no_area(markets):
    assert markets.budget(40_000, "Leblon").overall is None


def test_a_past_purchase_moves_as_an_appraisal_does(starter, markets):
    trend = markets.trend("Florianópolis", since="2021-03", paid=500_000)
    then, now = (starter.appraise("apto 70 m² Trindade, Florianópolis", as_of=m) for m in ("2021-03", None))
    assert trend.worth_now == pytest.approx(500_000 * now.estimate / then.estimate, rel=0.01)
    assert trend.points[0] == ("2021-03", 100)
    assert trend.points[-1][1] == pytest.approx(100 + trend.change_percent)


def test_a_trend_says_whose_index_it_is(markets):
    assert markets.trend("Goiânia").index_of is None
    assert markets.trend("Anápolis").index_of
    assert markets.trend("Moema").neighborhood == "Moema"


def test_years_multiply_to_the_whole_period(markets):
    parts = [markets.trend("Goiânia", since=f"{year - 1}-12", until=str(year)) for year in (2022, 2023)]
    whole = markets.trend("Goiânia", since="2021-12", until="2023-12")
    assert math.prod(1 + part.change_percent / 100 for part in parts) == pytest.approx(
        1 + whole.change_percent / 100, rel=1e-4
    )


@pytest.mark.parametrize(
    ("question", "error", "words"),
    [
        (lambda m: m.price("Xyzzy, São Paulo"), NotCovered, "no neighbourhood “Xyzzy”"),
        (lambda m: m.price("Rio Branco - AC"), NotCovered, "Rio Branco"),
        (lambda m: m.compare(["Moema"]), InputError, "2 to"),
        (lambda m: m.compare(["Moema", "moema"]), InputError, "all one place"),
        (lambda m: m.rank("Goiânia", by="beauty"), InputError, "price, rent, yield"),
        (lambda m: m.budget(float("nan"), "Goiânia"), InputError, "A purchase must be"),
        (lambda m: m.budget(3000, "Goiânia"), InputError, "monthly rent"),
        (lambda m: m.trend("Goiânia", paid=500_000), InputError, "When was it paid"),
        (lambda m: m.trend("Goiânia", since="1995", paid=500_000), NotCovered, "index starts"),
        (lambda m: m.trend("Goiânia", since="2060"), NotCovered, "no forecasts"),
        (lambda m: m.price("Goiânia", TypicalHome(area_m2=-5)), InputError, "area"),
    ],
)
def test_what_cannot_be_answered_is_refused(markets, question, error, words):
    with pytest.raises(error, match=words):
        question(markets)


@pytest.mark.slow
def test_listings_of_one_month_show_no_trend(skewed):
    with pytest.raises(NotCovered, match="no price index"):
        skewed.trend("Campinas")


@pytest.mark.slow
def test_the_commands_give_json_and_a_chart(avm, tmp_path):
    assert avm("market", "price", "Asa", "Norte", "--bedrooms", "3", "--json").json["home"]["area_m2"] == 95
    assert len(avm("market", "rank", "Goiânia", "--cheapest", "--limit", "3", "--json").json["rows"]) == 3
    assert "Leblon custa" in avm("market", "compare", "Tijuca", "Leblon", "--lang", "pt").out
    assert avm("market", "budget", "600.000", "Águas Claras", "--json").json["overall"]["area_m2"] > 30
    chart = tmp_path / "trend.png"
    assert (
        len(avm("market", "trend", "Rio", "--months", "12", "--chart", chart, "--json").json["points"]) == 13
    )
    assert chart.read_bytes().startswith(b"\x89PNG")
    assert "Rio Branco" in avm("market", "rank", "Rio Branco - AC").refusal

import pytest

from avm import Appraiser
from avm.base.months import month_number, month_text
from avm.valuation.markets import Markets
from avm.views.market_cards import market_view


@pytest.fixture(scope="module")
def markets(tmp_path_factory):
    last = month_number(Markets(Appraiser()).trend("Curitiba").last)
    spans = {"São Paulo": (-24, 3), "Curitiba": (-24, -6), "Recife": (2, 6)}
    lines = [
        f"{city},{month_text(last + at)},{200 + at}"
        for city, (first, end) in spans.items()
        for at in range(first, end + 1)
    ]
    (path := tmp_path_factory.mktemp("index") / "index.csv").write_text(
        "\n".join(["city,date,index", *lines]), "utf-8"
    )
    return Markets(Appraiser(index=path))


@pytest.mark.parametrize(
    ("city", "why"),
    [("Curitiba", "ends before"), ("Recife", "starts after"), ("Salvador", "no such series")],
)
def test_a_trend_says_why_the_index_was_not_used(markets, city, why):
    card = market_view(markets.trend(city), "en").card
    assert any("was not used" in line and why in line for line in card.warnings)
    assert "FipeZap" in card.footer


def test_a_trend_credits_the_index_that_it_used(markets):
    trend = markets.trend("Campinas")
    assert (trend.given_index, trend.index_of) == ("used", "São Paulo")
    assert "index file given" in market_view(trend, "en").card.footer

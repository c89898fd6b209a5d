from pytest import approx


def test_costs_come_with_their_assumptions(call):
    result = call("estimate_costs", price="450 mil", down_payment=90_000, rate_percent=10, income=13_000)
    found = result.structured_content
    assert found["sac"]["first_payment"] == approx(3870.69, abs=0.01)
    assert found["assumptions"]["itbi_percent"]["date"] and "income tax" in result.content[0].text


def test_a_described_home_is_rented_against_bought(call):
    result = call("estimate_costs", description="2 quartos 70m2 em Botafogo, Rio", topic="rent_or_buy")
    assert result.structured_content["estimated"] == ["price", "rent"]
    assert "Comprar ganha se" in result.content[0].text


def test_a_monthly_rate_is_refused(call):
    result = call("estimate_costs", price=450_000, rate_percent=0.9)
    assert result.is_error and "11.35%" in result.content[0].text


def test_savings_limit_what_an_income_buys_and_a_debt_comes_off_the_proceeds(call):
    afford = call("estimate_costs", income=15_000, savings="50 mil").structured_content["affordable"]
    assert 0 < afford["sac"]["price"] < 50_000 / 0.2
    sale = call("estimate_costs", price=800_000, debt=300_000, commission_percent=5, topic="proceeds")
    assert sale.structured_content["proceeds"]["net"] == 460_000 and "460,000" in sale.content[0].text
    assert "give income" in call("estimate_costs", price=500_000, savings=50_000).content[0].text
    assert "give the price" in call("estimate_costs", income=15_000, debt=50_000).content[0].text

"""Questions about costs, and their follow-ups."""

import json

import pytest

from avm.chat import Conversation, ask
from avm.chat.cost_changes import figures_of

HOME = "apto 70 m² 2 quartos na Vila Leopoldina, São Paulo"
PRICED = f"{HOME}, R$ 890.000, condomínio 900"
LOAN = "quanto fica a parcela com 200 mil de entrada?"


def talk(starter, *texts):
    """Through JSON, as a door keeps a conversation."""
    last = None
    for text in texts:
        found = ask(starter, text, last)
        last = Conversation.model_validate_json(found.conversation.model_dump_json(exclude_defaults=True))
    return found


@pytest.mark.parametrize(
    ("text", "topic", "figures"),
    [
        (
            "apto de 600 mil, 100 mil de entrada, qual a parcela?",
            "instalment",
            {"price": 6e5, "down_payment": 1e5},
        ),
        (
            "monthly payment on a 900k flat with 20% down over 25 years at 11%?",
            "instalment",
            {"price": 9e5, "down_percent": 20, "months": 300, "rate_percent": 11},
        ),
        (
            "casa de 350 mil, entrada 70 mil, renda 9 mil, consigo financiar?",
            "instalment",
            {"price": 3.5e5, "down_payment": 7e4, "income": 9000},
        ),
        ("tenho 45 anos e ganho 8 mil, quanto financio?", "afford", {"income": 8000}),
        ("ganho 6 mil e minha esposa 4 mil, compramos até quanto?", "afford", {"income": 10_000}),
        (
            "vendendo a 800 com 5% de comissão sobra quanto",
            "proceeds",
            {"price": 8e5, "commission_percent": 5},
        ),
        (
            "imóvel de 500 mil que aluga por 2500 ganha do CDI a 14%?",
            "net_yield",
            {"price": 5e5, "rent": 2500, "cdi_percent": 14},
        ),
    ],
)
def test_each_number_is_the_figure_that_its_words_name(starter, text, topic, figures):
    found = talk(starter, text)
    assert (found.kind, found.conversation.costs.topic) == ("costs", topic)
    assert figures_of(found.conversation.costs) == figures


def test_the_instalment_is_the_published_one(starter):
    found = talk(
        starter, "parcela de um imóvel de 450 mil com 90 mil de entrada em 360 meses, juros de 10% ao ano"
    )
    assert found.result.sac.first_payment == pytest.approx(3870.69, abs=0.01)


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("e em 20 anos?", {"months": 240}),
        ("e em 300x?", {"months": 300}),
        ("e com 30% de entrada?", {"down_percent": 30, "down_payment": None}),
        ("e se eu financiar 500 mil?", {"loan": 5e5, "down_payment": None}),
        ("e se o juro for 9%?", {"rate_percent": 9}),
        ("e a 0,9% ao mês?", {"monthly_rate_percent": 0.9}),
        ("e por 800 mil?", {"price": 8e5}),
        ("e com renda de 12 mil?", {"income": 12_000}),
    ],
)
def test_a_follow_up_changes_one_figure_and_can_be_undone(starter, text, figures):
    before, found = talk(starter, PRICED, LOAN), talk(starter, PRICED, LOAN, text)
    assert found.kind == "costs"
    assert found.conversation.costs == before.conversation.costs.model_copy(update=figures)
    assert found.conversation.homes == before.conversation.homes
    assert ask(starter, "desfaz", found.conversation).result == before.result


@pytest.mark.parametrize(
    ("earlier", "price", "words"),
    [([PRICED], 890_000, "você informou"), ([PRICED, "se eu oferecer 780 mil?"], 780_000, "última oferta")],
)
def test_the_price_is_the_users_own_and_the_answer_says_which(starter, earlier, price, words):
    found = talk(starter, *earlier, LOAN)
    assert (found.result.price, found.result.condo_fee) == (price, 900)
    assert any(words in line for line in found.card.lines)


@pytest.mark.parametrize("text", ["tenho 150 mil de entrada", "ganho 25 mil"])
def test_a_down_payment_or_an_income_is_never_the_price(starter, text):
    found = talk(starter, f"{HOME}, {text}, qual a parcela?")
    assert "price" in found.result.estimated and found.conversation.price is None


def test_another_home_keeps_the_buyers_figures_and_not_the_price(starter):
    found = talk(starter, PRICED, LOAN, "e por 800 mil?", "casa 200 m² no Batel, Curitiba", "e a parcela?")
    assert found.result.down_payment == 200_000 and "price" in found.result.estimated


def test_a_far_price_does_not_get_the_homes_rent(starter):
    found = talk(starter, PRICED, "compensa alugar ou comprar um imóvel de 300 mil?")
    assert found.error.field == "rent"


@pytest.mark.parametrize(
    ("question", "reply", "name", "value"),
    [
        (["quanto fica a parcela?"], "500 mil", "price", 5e5),
        (["quanto minha renda financia?"], "12 mil", "income", 12_000),
        ([PRICED, LOAN, "e com 300 mil?"], "a segunda", "down_payment", 3e5),
        ([PRICED, LOAN, "juros de 0,8%"], "sim", "monthly_rate_percent", 0.8),
    ],
)
def test_a_missing_or_doubtful_sum_gets_a_question(starter, question, reply, name, value):
    assert talk(starter, *question).result is None
    found = talk(starter, *question, reply)
    assert found.kind == "costs" and figures_of(found.conversation.costs)[name] == value


@pytest.mark.parametrize("text", ["menos 50 mil de entrada", "e com 2 milhões de entrada?"])
def test_a_figure_that_cannot_be_used_changes_nothing(starter, text):
    found = talk(starter, PRICED, LOAN, text)
    assert found.error and found.conversation.costs.down_payment == 200_000


def test_a_fact_after_costs_is_still_the_homes(starter):
    found = talk(starter, PRICED, LOAN, "o prédio tem 20 anos")
    assert found.conversation.home["age"] == 20 and found.conversation.costs.months is None


def test_a_budget_is_varied_while_our_question_is_open(starter):
    texts = ["o que dá pra comprar com 500 mil em floripa?", "e em são josé?", "e se eu esticar pra 650?"]
    assert talk(starter, *texts, "São José - SC").market.amount == 650_000


# By words that tell a case from the others. Any other gets its costs.
NOT_COSTS = {
    "minha casa minha vida": "Não calculo subsídios",
    "igpm": "IGP-M",
    "selic": "Não faço previsões",
    "inflação": "São Paulo",
}


def test_the_releases_cases_are_answered_or_declined(starter, shared):
    lines = (shared / "cases" / "0.2.0" / "messages.jsonl").read_text("utf-8").splitlines()
    kinds = ("finance_costs", "follow_up_not_understood", "other_question")
    cases = [case for case in map(json.loads, lines) if case["issue"] == "decide" and case["kind"] in kinds]
    assert cases
    for case in cases:
        found = talk(starter, *case["after"], case["text"])
        phrase = next((phrase for words, phrase in NOT_COSTS.items() if words in case["text"]), None)
        assert phrase in found.card.text() if phrase else found.kind == "costs", case


def test_fees_count_without_a_described_home(starter):
    text = (
        "comprei por 400 mil, aluguel 2.200, condomínio de 500 e IPTU de 100 por mês, rentabilidade líquida?"
    )
    assert talk(starter, text).result.rental_yield.net_monthly == pytest.approx(1647, abs=1)


def test_a_cash_purchase_needs_the_whole_price_until_a_loan_is_asked_of(starter):
    text = "imóvel de 500 mil à vista, quanto preciso ter no total?"
    assert talk(starter, text).result.cash.total == 522_500
    assert talk(starter, text, "e qual seria a parcela?").result.sac.amount == 400_000


def test_an_instalment_may_be_of_a_listed_home(starter):
    listed = "1) apto 65m2 Saúde SP 690 mil 2) apto 72m2 Ipiranga SP 600 mil"
    assert talk(starter, listed, "qual a parcela do primeiro com 20% de entrada?").result.price == 690_000
    assert (
        talk(starter, listed, "qual o valor da primeira parcela com 20% de entrada?").result.price == 600_000
    )


def test_a_seller_is_also_told_the_net_at_the_expected_close(starter):
    asked = "quanto sobra depois da comissão?"
    assert "No fechamento esperado" in talk(starter, PRICED, asked).card.text()
    assert "No fechamento" not in talk(starter, PRICED, asked, "e por 800 mil?").card.text()


def test_savings_pay_the_fees_as_well_as_the_down_payment(starter):
    found = talk(starter, "ganho 10 mil, temos 80 mil guardados, compro até quanto?")
    assert "327.000" in found.card.title  # 20% down and 4.5% of fees
    for reach in found.figures.affordable.values():
        assert reach.cash.total == pytest.approx(80_000)


def test_an_instalment_buys_what_the_income_that_allows_it_buys(starter):
    found = talk(starter, "consigo pagar 3 mil de parcela, compro imóvel de quanto?")
    assert found.figures.affordable["sac"].first_payment == pytest.approx(3000)


def test_a_debt_comes_off_the_proceeds_and_is_no_buyers_loan(starter):
    sale = "vendendo por 800 mil e devendo 200 mil pro banco, quanto sobra?"
    assert talk(starter, sale).figures.proceeds.net == 552_000
    assert talk(starter, sale, "e quanto fica a parcela?").conversation.costs.loan is None


def test_more_money_adds_to_the_down_payment(starter):
    question = talk(starter, PRICED, LOAN, "tenho mais 50 mil de FGTS").conversation.costs
    assert (question.topic, question.down_payment) == ("instalment", 250_000)


def test_the_itbi_is_asked_of_one_city_and_then_another(starter):
    first = "quanto pago de ITBI num apê de 600 mil em Brasília?"
    assert talk(starter, first).figures.cash.itbi == 12_000
    assert talk(starter, first, "e em Fortaleza?").figures.cash.itbi == 24_000


def test_no_agency_is_no_management_fee(starter):
    found = talk(starter, "comprei por 400 mil e alugo por 2.200, quanto rende líquido?", "sem imobiliária")
    assert found.figures.assumptions["management_percent"].value == 0


def test_the_first_instalment_is_asked_for_by_name(starter):
    assert talk(starter, PRICED, "qual o valor da primeira parcela?").figures.sac.amount == 712_000


@pytest.mark.parametrize(("down", "income", "lead"), [(10, 8, "Não"), (30, 8, "Não"), (30, 15, "Sim")])
def test_whether_a_bank_would_lend_leads(starter, down, income, lead):
    found = talk(starter, f"apto de 400 mil, {down}% de entrada, ganho {income} mil, consigo financiar?")
    assert found.card.title.startswith(lead)

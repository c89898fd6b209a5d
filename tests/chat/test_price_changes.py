import pytest

from avm.chat import ask

FOR_SALE = "apto 95 m² em Perdizes, São Paulo, pedem 1,2 milhão"
TO_LET = "apto 95 m² em Perdizes, São Paulo, aluguel de R$ 5.000"


def after(appraiser, first, text):
    return ask(appraiser, text, ask(appraiser, first).conversation)


@pytest.mark.parametrize(
    ("first", "text", "price"),
    [
        (FOR_SALE, "o vendedor aumentou 80 mil", 1_280_000),
        (FOR_SALE, "caiu 10%", 1_080_000),
        (FOR_SALE, "baixaram 40", 1_160_000),
        (FOR_SALE, "e com 2,5% de desconto?", 1_170_000),
        (FOR_SALE, "me deram um desconto de R$ 25.000", 1_175_000),
        (FOR_SALE, "they dropped it by 100k", 1_100_000),
        (FOR_SALE, "e se cair para 990?", 990_000),
        (FOR_SALE, "subiu pra 1,3 mi", 1_300_000),
        (TO_LET, "se ela baixar pra 4.600", 4_600),
        (TO_LET, "o aluguel subiu 8%", 5_400),
        (TO_LET, "a dona quer aumentar 250", 5_250),
    ],
)
def test_a_change_moves_the_last_price(starter, first, text, price):
    assert after(starter, first, text).judgement.listing.price == price


@pytest.mark.parametrize(
    ("first", "text"),
    [
        ("apto 95 m² em Perdizes, São Paulo", "subiu 7%"),
        (FOR_SALE, "baixou 950"),
        (TO_LET, "com o cond fica 6.100"),
    ],
)
def test_a_change_that_cannot_be_worked_out_gets_no_number(starter, first, text):
    answer = after(starter, first, text)
    assert answer.error
    assert answer.conversation.home == ask(starter, first).conversation.home


@pytest.mark.parametrize("text", ["quanto subiu?", "subiu 20% desde 2021?"])
def test_a_question_about_the_trend_is_still_one(starter, text):
    assert after(starter, FOR_SALE, text).kind == "market"

import pytest

from avm import chat


@pytest.mark.parametrize(
    ("text", "client", "price"),
    [
        ("gera o relatório para a Família Silva, o proprietário quer 1,4 mi", "Família Silva", 1_400_000),
        ("relatório pro Sr. João com preço pedido de 1.400.000", "Sr. João", 1_400_000),
        ("relatório para Maria de Souza", "Maria de Souza", None),
        ("manda o pdf para a cliente Santa Teresa", "Santa Teresa", None),
        ("send the report for the Smith family", "Smith family", None),
        ("report for the Smith family, owner wants 1.4M", "Smith family", 1_400_000),
        ("relatório para Botafogo", None, None),
    ],
)
def test_a_report_takes_its_client_and_the_owners_price(starter, text, client, price):
    last = chat.ask(starter, "apto 70m2 2 quartos Botafogo").conversation
    answer = chat.ask(starter, text, last)
    assert (answer.attachments[0].make.client, answer.conversation.price) == (client, price)
    assert answer.conversation.home["neighborhood"] == "Botafogo"


def test_how_to_explain_an_owners_price_gets_its_verdict(starter):
    last = chat.ask(starter, "apto 70m2 2 quartos Botafogo").conversation
    answer = chat.ask(starter, "a proprietária quer 2,4 milhões, como eu explico que ta fora?", last)
    assert (answer.judgement.listing.price, answer.judgement.verdict) == (2_400_000, "above")

import pytest
from hypothesis import given, strategies as st

from avm_slack.markup import typed_text
from tests.slack.encoding import encoded

PIECES = """🏠 🏡 📍 💰 🅿️ 🏊‍♂️ 🏠Apartamento 98m2📍 ana@imob.com.br imob.com.br www.imob.com.br
<80m² 2>1 A&B &lt;
14:30:00 Área:100:vagas:2 bairro:moema: R$ 1.200,00 https://imob.com.br/imovel/1?a=1&b=:house:""".split()


@given(st.lists(st.sampled_from([*PIECES, "(61) 99999-0000"]), max_size=12), st.sampled_from(" \n"))
def test_what_slack_encodes_comes_back_as_it_was_typed(pieces, space):
    typed = space.join(pieces)
    assert typed_text(encoded(typed)).split() == typed.split()


@pytest.mark.parametrize(
    ("sent", "typed"),
    [
        (":casa-nova: apto", "apto"),
        ("Brasil:flag-br: :+1::skin-tone-4:", "Brasil 👍"),
        ("<@U1> <#C1|geral> <!here> apto", "apto"),
        ("<https://imob.com.br/imovel/1|este aqui>", "https://imob.com.br/imovel/1"),
        ("<http://imob.com.br/imovel/1|imob.com.br/imovel/1>", "http://imob.com.br/imovel/1"),
        ("<https://imob.com.br|Imobiliária Sol>", "Imobiliária Sol"),
        ("apto <80m2 e >2 quartos", "apto <80m2 e >2 quartos"),
    ],
)
def test_markup_with_no_typed_form(sent, typed):
    assert typed_text(sent).split() == typed.split()

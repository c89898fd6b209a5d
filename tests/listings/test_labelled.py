import pytest

from avm.listings.any_page import read_page
from avm.listings.judge import Judge
from avm.listings.page import Page
from tests.portal import listing_page


def page(lines):
    body = "".join(f"<p>{line}</p>" for line in lines.split("|"))
    return f"<html><h1>Casa no Campeche - Florianópolis/SC</h1><p>3 quartos</p>{body}"


@pytest.mark.parametrize(
    "lines",
    [
        "R$ 900.000|Lagoa do Peri – cerca de 450 metros|2 Banheiros|120 m² Área",
        "R$ 900.000|Trilha do Morro: 300 m|Área|120 m<sup>2</sup>",
        "R$ 900.000|Praia da Joaquina – aproximadamente 280 metros;|120 m²",
        "R$ 900.000|Metragem: 120 m²|São 450 m² de muito verde para a sua família.",
        "R$ 900.000|Área construída|120 m²|Área útil|450 m²|Terreno|450 m²",
        "R$ 900.000|Área: 450 m²|Linda casa com 120 m² de área construída.",
        "R$ 900.000|Área de lazer|300 m²|Área útil|120 m²",
        "R$ 900.000|450 m²|Terreno|120 m²|Área construída",
        "R$ 900.000|Área útil: 120 m²|Área construída: 160 m²",
        "R$ 900.000,00|120 m²|Aproveite esta casa, à venda pelo valor de R$ 780.000,00.",
        "Valor|<b>R$</b> 900.000|120 m²|Vendo por R$ 1.050.000, aceito proposta.",
        "900.000,00|120 m²|Ótima casa, preço de venda R$ 700 mil, agende a visita.",
        "R$ 900.000|Área útil (m²): 120|Praia do Sul – aproximadamente 280 metros;",
        "Valor: 900000|120 m²|Vendo por R$ 700 mil.",
        "R$ 900.000|Detalhes:|120 m²|Área útil|450 m²|Área total",
        "De|R$ 990.000|Por|R$ 900.000|120 m²",
        "Entrada|R$ 180.000|Preço: R$ 900.000|120 m²",
        "R$ 900.000|Venda|R$ 4.000|Aluguel|120 m²",
    ],
)
def test_a_field_beats_a_distance_a_plot_and_a_stale_price(lines):
    listing = read_page(Page(page(lines)))
    assert (listing.price, listing.area_m2, listing.obstacle) == (900_000, 120, None)


def test_a_rents_field_beats_a_stale_rent():
    listing = read_page(Page(page("Aluguel|R$ 4.000/mês|120 m²|Para alugar já, com aluguel de R$ 3.500.")))
    assert (listing.operation, listing.price, listing.obstacle) == ("rent", 4000, None)


@pytest.mark.parametrize(
    ("source", "both"),
    [
        (page("1.900.000,00|120 m²|<b>Preço:</b> 1.200.000,00"), ("1.900.000", "1.200.000")),
        (page("Venda: R$ 900.000|120 m²|Valor: R$ 800.000"), ("900.000", "800.000")),
        (page("R$ 900.000|Área construída: 150 m²|Área útil: 380 m²"), ("150 m²", "380 m²")),
        (page("R$ 900.000|Área útil: 150 m²|Área privativa: 110 m²"), ("150 m²", "110 m²")),
        (page("R$ 900.000|R$ 800.000|120 m²"), ("900.000", "800.000")),
        (listing_page(900_000, words="Preço: R$ 800.000</p><p>Só R$ 900.000 hoje"), ("900.000", "800.000")),
    ],
)
def test_two_fields_that_disagree_get_no_verdict_and_are_both_named(starter, source, both):
    judgement = Judge(starter, city_wide=True).content(source)
    assert judgement.verdict is None
    assert all(figure in judgement.reason for figure in both)
    assert (judgement.appraisal is None) == ("m²" in both[0])

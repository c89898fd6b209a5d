import io
import sys

import pytest

from avm.base.errors import Blocked, ListingError
from avm.listings.judging import Judge
from tests.portal import listing_page


@pytest.fixture
def judge(starter):
    return Judge(starter)


def test_the_verdict_follows_the_range_and_the_appraisal_ignores_the_price(judge):
    seen = judge.page(listing_page(1_000_000)).appraisal
    for price, verdict in ((seen.low * 0.97, "below"), (seen.estimate, "fair"), (seen.high * 1.03, "above")):
        judgement = judge.page(listing_page(round(price)))
        assert (judgement.verdict, judgement.appraisal) == (verdict, seen)
        assert judgement.difference == round(price) - seen.estimate


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ({"words": "Vendo ÁGIO, ótimo estado"}, "repasse"),
        ({"words": "Restam 240 parcelas de R$ 900"}, "repasse"),
        ({"words": "Comprador assume o financiamento"}, "repasse"),
        ({"title": "Leilão de apartamento"}, "auction"),
        ({"words": "Unidades a partir de R$ 700 mil"}, "starting price"),
        ({"words": "Multipropriedade, duas semanas"}, "share"),
        ({"price": "Sob consulta"}, "no price"),
        ({"price": 1, "title": "Apartamento à venda"}, "placeholder"),
        ({"price": 1_111_111}, "placeholder"),
        ({"price": 150_000}, "too far"),
        ({"price": 9_000_000}, "too far"),
        ({"title": "Terreno à venda"}, "land"),
        ({"title": "Loja à venda"}, "commercial"),
        ({"neighborhood": "Bairro Fictício"}, "too rough"),
    ],
)
def test_never_calls_a_false_bargain(judge, page, reason):
    judgement = judge.page(listing_page(**{"price": 700_000} | page))
    assert judgement.verdict is None
    assert reason in judgement.reason


@pytest.mark.parametrize(
    "words",
    [
        "Quitado, sem saldo devedor.",
        "Não é repasse.",
        "Parcelas a partir de R$ 3.000",
        "Aceita pagamento em estágios",
    ],
)
def test_harmless_words_do_not_stop_a_verdict(judge, words):
    assert judge.page(listing_page(1_000_000, words=words)).verdict == "fair"


def test_a_rent_gets_a_yield_and_no_verdict(judge):
    judgement = judge.page(listing_page(4_000, title="Apartamento para alugar"))
    assert judgement.verdict is None
    assert judgement.gross_yield_percent == pytest.approx(100 * 48_000 / judgement.appraisal.estimate)


def test_reads_pasted_text_from_stdin(avm, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO("Apto 80 m², 2 quartos, Moema, R$ 1,2 mi".encode()))
    )
    result = avm("listing", "-", "--json").json
    assert (result["listing"]["price"], result["appraisal"]["place"]) == (1.2e6, "Moema, São Paulo - SP")


@pytest.mark.parametrize(
    ("path", "place", "verdict"),
    [
        (
            "/imovel/apartamento-2-quartos-meireles-bairros-fortaleza-com-garagem-70m2-venda-RS950000-id-1/",
            "Meireles",
            "fair",
        ),
        (
            "/imovel/apartamento-2-quartos-meireles-fortaleza-com-garagem-70m2-venda-RS500000-id-1/",
            "Meireles",
            None,
        ),
        (
            "/imovel/venda-apartamento-2-quartos-com-piscina-vila-mariana-zona-sul-sao-paulo-sp-70m2-id-2/",
            "Vila Mariana",
            None,
        ),
        (
            "/imovel/apartamento-a-venda-2-quartos-com-garagem-sc-florianopolis-centro-70m2-RS900000/id-3/",
            "Centro",
            "fair",
        ),
    ],
)
def test_a_blocked_page_is_appraised_from_its_urls_words(judge, portal, path, place, verdict):
    judgement = judge.url(portal.serve(path, (403, {}, "no")))
    assert (judgement.appraisal.property.neighborhood, judgement.listing.area_m2, judgement.verdict) == (
        place,
        70,
        verdict,
    )
    assert "Only the words in the URL" in " ".join(judgement.warnings)
    assert len(portal.requests) == 1


def test_a_block_and_a_removal_say_what_works(judge, portal):
    with pytest.raises(Blocked, match="saved page"):
        judge.url(portal.serve("/imovel/1", (403, {}, "no")))
    with pytest.raises(ListingError, match="removed"):
        judge.url(portal.serve("/imovel/2", (410, {}, "gone")))

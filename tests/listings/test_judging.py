import io
import sys

import pytest

from avm.base.errors import Blocked, Doubt, ListingError
from avm.listings.judge import Judge
from avm.views import judgement_card
from tests.portal import listing_page


@pytest.fixture
def judge(starter):
    return Judge(starter)


@pytest.fixture(scope="module")
def unpriced(starter):
    return Judge(starter).content(listing_page(1_000_000)).appraisal


@pytest.mark.parametrize(
    ("percentile", "grade", "verdict"),
    [
        (8, "well_below", "below"),
        (20, "below", "below"),
        (27, "fair", "fair"),
        (73, "fair", "fair"),
        (80, "above", "above"),
        (93, "well_above", "above"),
    ],
)
def test_grades_follow_the_percentile_and_the_price_moves_nothing(
    judge, unpriced, percentile, grade, verdict
):
    price = round(unpriced.price_at(percentile))
    judgement = judge.content(listing_page(price))
    assert (judgement.grade, judgement.verdict, judgement.appraisal.with_strategy()) == (
        grade,
        verdict,
        unpriced.with_strategy(),
    )
    assert judgement.percentile == pytest.approx(percentile, abs=0.01)
    assert judgement.difference == price - unpriced.estimate
    assert f"about {percentile} cost less" in judgement_card(judgement).lines[0]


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
        ({"neighborhood": "Bairro Fictício"}, "knows no neighbourhood"),
    ],
)
def test_never_calls_a_false_bargain(judge, page, reason):
    judgement = judge.content(listing_page(**{"price": 700_000} | page))
    assert (judgement.verdict, judgement.grade, judgement.percentile) == (None, None, None)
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
def test_harmless_words_do_not_stop_a_verdict(judge, unpriced, words):
    assert judge.content(listing_page(round(unpriced.estimate), words=words)).verdict == "fair"


def test_a_rent_keeps_its_sale_value_and_yield(judge):
    judgement = judge.content(listing_page(4_000, title="Apartamento para alugar"))
    assert judgement.appraisal.operation == "sale"
    assert judgement.gross_yield_percent == pytest.approx(100 * 48_000 / judgement.appraisal.estimate)


@pytest.mark.parametrize(
    "money",
    [
        "De R$ 1.400.000 por R$ 1.150.000",
        "R$ 1.150.000, entrada de R$ 230 mil, condomínio R$ 900",
        "alugado por R$ 4.500, vendo por 1 milhão e 150 mil",
    ],
)
def test_only_the_asking_price_is_judged(judge, money):
    judgement = judge.text(f"Apartamento de 80 m², 2 quartos, em Moema, São Paulo. {money}")
    assert judgement.difference == pytest.approx(1_150_000 - judgement.appraisal.estimate)


@pytest.mark.parametrize(
    ("money", "reason"),
    [
        ("Preço: R$ 800 mil. Tem dívida de R$ 400 mil", "debt"),
        ("entrada de R$ 800 mil", "asking price"),
        ("US$ 850,000", "in reais"),
        ("temporada, diária de R$ 400", "daily"),
        ("aluguel R$ 6.000 com condomínio incluso", "includes fees"),
    ],
)
def test_other_sums_get_no_verdict_and_no_yield(judge, money, reason):
    judgement = judge.text(f"Apartamento de 80 m², 2 quartos, em Moema, São Paulo. {money}")
    assert (judgement.verdict, judgement.gross_yield_percent) == (None, None)
    assert reason in judgement.reason


def test_a_doubt_is_asked_of_a_person_and_is_a_files_reason(judge):
    text = "Apartamento de 80 m², 2 quartos, Moema ou Pinheiros, R$ 1.150.000"
    with pytest.raises(Doubt) as doubt:
        judge.text(text)
    judgement = judge.saved(text.encode(), "ad.txt")
    assert (judgement.appraisal, judgement.verdict, judgement.reason) == (None, None, str(doubt.value))


def test_links_and_ads_serve_as_comparables(starter, judge, portal, unpriced):
    prices = [round(factor * unpriced.estimate) for factor in (1.25, 1.3, 1.35)]
    sources = [
        portal.serve("/imovel/1", listing_page(prices[0], area=78)),
        f"Apartamento 82 m², 2 quartos, Asa Norte, Brasília, R$ {prices[1]}",
        portal.serve("/imovel/2", listing_page(prices[2])),
        "Ágio de apartamento 80 m², Asa Norte, Brasília, R$ 900.000",
        portal.serve("/imovel/3", (410, {}, "gone")),
    ]
    own = Judge(starter, comparables=[judge.comparable(source) for source in sources])
    appraisal = own.url(sources[2]).appraisal
    assert [one.set_aside for one in appraisal.own_comparables] == [None, None, "subject", *["unusable"] * 2]
    assert "repasse" in appraisal.own_comparables[3].reason
    assert 1.1 < appraisal.estimate / unpriced.estimate < 1.3


def test_the_terminal_judges_beyond_the_model_and_writes_a_report(avm, tmp_path):
    ad, table, report = tmp_path / "ad.txt", tmp_path / "near.csv", tmp_path / "opinion.pdf"
    ad.write_text("Apartamento 80 m², 2 quartos, Bosque, Rio Branco - AC, R$ 600.000", "utf-8")
    table.write_text("price,area_m2\n" + "".join(f"{5000 * area},{area}\n" for area in range(62, 100, 7)))
    assert "`comparables`" in avm("listing", ad, "--json").json["reason"]
    result = avm("listing", ad, "--comparables", table, "--report", report, "--json").json
    assert (result["grade"], result["appraisal"]["grounding"]) == ("well_above", "comparables")
    assert report.read_bytes().startswith(b"%PDF")
    assert "--report" in avm("listing", ad, "--client", "Ana").refusal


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


def test_a_pasted_ad_is_answered_in_its_language_with_its_place_in_full(avm, tmp_path):
    (ad := tmp_path / "ad.txt").write_text(
        "Vendo apto de 98 m², 3 quartos, águas claras, R$ 850 mil", "utf-8"
    )
    card = avm("listing", ad).out
    assert "Percentil " in card and "Águas Claras - DF" in card


def test_a_feed_is_sent_to_collect(judge):
    with pytest.raises(ListingError, match="avm collect"):
        judge.saved(b"<ListingDataFeed><Listings/></ListingDataFeed>", "feed.xml")

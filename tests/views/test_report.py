import ast
import datetime
import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image
from pypdf import PdfReader
from selectolax.lexbor import LexborHTMLParser

from avm import Adjustment, InputError, Markets, PricedHome
from avm.base.message import money, number, rounded
from avm.base.messages import MESSAGES
from avm.base.messages.reports import FOR_THE_OWNER
from avm.home.strategy import strategy_of
from avm.listings.judge import Judge
from avm.views import Agency, home_report, read_photo, report_format
from avm.views.report import evidence, figures, maps, market, owner_wording
from avm.views.report.document import WIDTH, Dot, Label, Line

FLAT = "apto 2 quartos 1 vaga 80 m2 Moema, São Paulo"
MARKUP = '<img src="x"/><b>&amp; {x} $a^$ </font>'
BOTH = pytest.mark.parametrize("format", ["pdf", "html"])


def text_of(report):
    if report.startswith(b"%PDF"):
        text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(report)).pages)
    else:
        text = LexborHTMLParser(report.decode()).body.text()
    return " ".join(text.split())


def image(format="PNG", size=(300, 100), mode="RGB"):
    Image.new(mode, size).save(data := io.BytesIO(), format)
    return data.getvalue()


@pytest.fixture(scope="module")
def flat(starter):
    return starter.appraise(FLAT, language="pt")


@BOTH
def test_a_report_has_every_part_that_has_data(starter, flat, format):
    comparables = [
        PricedHome(name=f"vizinho {n}", price=rounded(flat.price_per_m2 * area * factor), area_m2=area)
        for n, (area, factor) in enumerate([(70, 1), (75, 1.1), (85, 0.9), (90, 1.05), (95, 1), (60, 9)])
    ]
    adjustments = [Adjustment(reason="reforma", percent=8)]
    appraisal = starter.appraise(FLAT, language="pt", comparables=comparables, adjustments=adjustments)
    price = round(appraisal.price_at(82))
    report = home_report(
        starter,
        appraisal,
        format,
        asking_price=price,
        agency=Agency("Imobiliária Exemplo", "00000-J", image()),
        client="Família Exemplo",
        date=datetime.date(2026, 3, 1),
    )
    amounts = (
        appraisal.estimate,
        appraisal.model_estimate,
        appraisal.adjusted.high,
        appraisal.adjusted.estimate,
    )
    wanted = [
        *("Imobiliária Exemplo", "CRECI 00000-J", "Preparado para Família Exemplo", "1 de março de 2026"),
        *(money(rounded(amount), "pt") for amount in amounts),
        *(
            f"{money(price, 'pt')} está acima do mercado, antes dos nossos ajustes",
            "Percentil 82",
            "Reforma",
            "+8%",
        ),
        money(rounded(appraisal.own_comparables[0].adjusted_price), "pt"),
        *(
            "Ficou de fora: vizinho 5",
            "o preço destoa",
            "O que forma o valor",
            "bairros vizinhos",
            "OpenStreetMap",
        ),
        *("FipeZap", "Como o valor foi calculado", "não o substitui"),
    ]
    text = text_of(report)
    assert [words for words in wanted if words not in text] == []
    if format == "pdf":
        assert len(PdfReader(io.BytesIO(report)).pages[0].images) == 1


@BOTH
def test_a_part_with_no_data_is_left_out(own, format):
    appraisal = own.appraise("80 m2 Campinas", language="en")
    text = text_of(home_report(own, appraisal, format))
    assert money(rounded(appraisal.estimate), "en") in text and "does not replace one" in text
    absent = ("Prepared for", "CRECI", "Asking:", "Adjustments", "Rent and yield", "nearby", "ITBI", "None")
    assert [words for words in absent if words in text] == []


@BOTH
def test_a_listing_for_rent_shows_its_rent_its_sale_value_and_the_register(starter, format):
    home = "apartamento 2 quartos 60 m2, Rua Portugal, 1273, Higienópolis, Porto Alegre"
    rent = starter.appraise(home, operation="rent").estimate
    judgement = Judge(starter, "en").text(f"Aluga-se {home}. Aluguel R$ {rent:.0f}")
    text, sale = text_of(home_report(starter, judgement, format)), judgement.appraisal
    wanted = [
        *(
            "Market rent study",
            money(rounded(rent), "en"),
            "is in line with the market",
            "Rents in Porto Alegre",
        ),
        *("Sale value and yield", money(rounded(sale.estimate), "en")),
        *(
            "at this address (ITBI)",
            money(sale.registered[0].price, "en"),
            "Prefeitura de Porto Alegre (CC BY)",
        ),
    ]
    assert [words for words in wanted if words not in text] == []


def test_the_owners_copy_has_no_word_for_the_operator(starter, flat):
    rows = [
        PricedHome(name=f"linha {n}", price=1_100_000, area_m2=75, address="Rua Gaivota, 9") for n in (2, 3)
    ]
    appraisal = starter.appraise(FLAT, language="pt", address="Rua Que Não Existe, 1", comparables=rows)
    page = LexborHTMLParser(home_report(starter, appraisal, "html").decode())
    text = " ".join(page.body.text().split())
    assert "repete outro" in text and "informe" not in text and "Linha" not in text
    assert appraisal.warnings and not page.css(".notice") and all(one in text for one in appraisal.warnings)


@BOTH
def test_it_leads_with_the_brokers_opinion_and_the_sellers_strategy(starter, flat, format):
    sold = PricedHome(price=round(flat.estimate * 1.2), area_m2=80, floor=7, date="2025-06", basis="sold")
    adjustments = [Adjustment(reason="reforma", percent=15)]
    appraisal = starter.appraise(FLAT, language="pt", comparables=[sold], adjustments=adjustments)
    plan = strategy_of(appraisal)
    text = text_of(home_report(starter, appraisal, format))

    def about(amount):
        return money(rounded(amount), "pt")

    in_order = [
        f"Nossa opinião de valor {about(appraisal.adjusted.estimate)}",
        f"Só o modelo estatístico {about(flat.estimate)}",
        f"Anunciar por {about(plan.list_price.price)}",
        f"Fechamento esperado {about(plan.closing_price.price)}",
        f"aceitar {about(plan.quick_sale_price.price)}",
        "andar 7 Ajustes: de preço fechado",
        f"Vendido junho de 2025 {money(sold.price, 'pt')} {about(sold.price / 80)}/m²",
        "os nossos ajustes (+15%)",
        "Data e assinatura",
    ]
    places = [text.index(words) for words in in_order]
    assert places == sorted(places) and about(plan.opening_offer.price) not in text[: places[5]]


@pytest.mark.parametrize(
    ("language", "of_the_user"),
    [("pt", r"\b(seus|informe|confira|confie|diga)\b"), ("en", r"\b(your?|add|check|trust|give)\b")],
)
def test_no_warning_or_label_speaks_to_the_user(starter, language, of_the_user):
    small = [PricedHome(price=400_000 + 9_000 * n, area_m2=40 + n) for n in range(3)]
    for home, comparables in (("apto antigo 900 m2 em Curitiba por 9 milhões", []), (FLAT, small)):
        appraisal = starter.appraise(home, language=language, comparables=comparables)
        assert re.search(of_the_user, " ".join(appraisal.warnings).lower())
        assert not re.findall(of_the_user, text_of(home_report(starter, appraisal, "html")).lower())


def keys_not_raised(node):
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    if isinstance(node, ast.Raise) or re.search("Error|Doubt|NotCovered|Unsettled", called):
        return
    if called == "Message":
        yield from (one.value for one in ast.walk(node.args[0]) if isinstance(one, ast.Constant))
    for child in ast.iter_child_nodes(node):
        yield from keys_not_raised(child)


def test_no_message_that_may_become_a_warning_advises_the_owner():
    """A new one needs a phrase in `FOR_THE_OWNER`, or a place among the refusals here."""
    refusals = """no_sale_model no_rent_model row_of_other_operation rent_too_far too_far type_not_covered
        area_with_common_parts from_price is_it_a_home change_to_unknown which_neighborhood zone_is_wide
        rooms_do_not_fit out_of_bounds half_coordinates floor_over_roof did_you_mean"""
    advice = {
        "en": r"\byour?\b|`|--\w|(^|[.:;,] )(add|give|say|check|trust|send|use|try|name|write|ask|choose)\b",
        "pt": r"\b(você|seus|suas|informe|confira|confie|diga|envie|use|peça|treine)\b",
    }
    package = Path(owner_wording.__file__).parents[2]
    files = [
        one for part in ("valuation", "reading", "places", "home") for one in package.glob(f"{part}/**/*.py")
    ]
    keys = {key for file in files for key in keys_not_raised(ast.parse(file.read_text("utf-8")))}
    keys = (keys & MESSAGES.keys()) - {*refusals.split(), *owner_wording.OF_READING}
    assert "shareable_flatters" in keys
    for at, (language, pattern) in enumerate(advice.items()):
        texts = [owner_wording.for_the_owner(MESSAGES[key][at], language) for key in keys]
        assert [text for text in texts if re.search(pattern, text, re.I)] == []


def test_each_phrase_that_is_reworded_for_the_owner_is_in_some_message():
    for at, language in enumerate(("en", "pt")):
        everything = " ".join(pair[at] for pair in MESSAGES.values())
        assert [phrase for phrase in FOR_THE_OWNER[language] if phrase not in everything] == []


def test_a_gap_from_the_register_is_explained(starter):
    appraisal = starter.appraise(
        "apto alto padrão 90 m2 Boa Viagem, Recife", address="Rua Ten. João Cícero, 65", language="en"
    )
    assert "tax values over the built area" in text_of(home_report(starter, appraisal, "html"))


def test_a_photo_is_turned_upright_and_loses_its_metadata(starter, flat):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "Made-up camera"  # its orientation, and its maker
    Image.new("RGB", (2_400, 1_200)).save(data := io.BytesIO(), "JPEG", exif=notes, comment="Made-up note")
    photo = read_photo(data.getvalue())
    assert (photo.width, photo.height) == (300, 600) and b"Made-up" not in photo.jpeg
    assert b"data:image/jpeg" in home_report(starter, flat, "html", photo=data.getvalue())
    with pytest.raises(InputError, match="25 million pixels"):
        home_report(starter, flat, photo=image(size=(6_000, 6_000), mode="1"))


def test_a_sale_shows_its_rent_and_yield(starter, flat):
    text = text_of(home_report(starter, flat, "html"))
    assert f"Aluguel mensal estimado {money(rounded(flat.rent.estimate), 'pt')}" in text
    assert f"{number(flat.gross_yield_percent, 'pt', 1)}% ao ano" in text


def test_a_value_with_no_listings_behind_it_is_called_a_reference(starter):
    covered = starter.model.main.description.cities
    city = next(
        c for c in starter.places.cities if c.id in covered and covered[c.id].grounding == "reference"
    )
    appraisal = starter.appraise("apartment 70 m2", city=city.name, state=city.state, language="en")
    text = text_of(home_report(starter, appraisal, "html"))
    assert "Reference value" in text and "Estimated value" not in text and "Similar homes" not in text


@BOTH
def test_users_text_stays_text(starter, format):
    comparable = PricedHome(name=MARKUP, price=1_100_000, area_m2=75, url=f"javascript:{MARKUP}")
    appraisal = starter.appraise(
        FLAT, address=MARKUP, comparables=[comparable], adjustments=[Adjustment(reason=MARKUP, percent=1)]
    )
    report = home_report(starter, appraisal, format, agency=Agency(MARKUP, MARKUP), client=MARKUP)
    assert text_of(report).replace(" ", "").count(MARKUP.replace(" ", "")) >= 7
    if format == "html":
        assert not LexborHTMLParser(report.decode()).css("img, script, a, link, b b, font")
        assert not re.search(rb"https?://", report)


def test_the_pdf_prints_other_alphabets_and_leaves_out_emoji(starter, flat):
    text = text_of(home_report(starter, flat, client="Łucja Иванова 山田 🏠 Casa™ محمد fim"))
    assert "ŁucjaИванова山田Casa™□□□□fim" in text.replace(" ", "")


@settings(max_examples=12)
@given(st.text(st.characters(), max_size=300) | st.just("W" * 300))
def test_any_name_gives_a_report(own, name):
    appraisal = own.appraise("80 m2 Campinas")
    for format, start in (("pdf", b"%PDF"), ("html", b"<!doctype")):
        report = home_report(own, appraisal, format, agency=Agency(name, name), client=name)
        assert report.lstrip().startswith(start)


def test_the_asking_price_is_drawn_in_its_zone(flat):
    def pole(price):
        (dot,) = [shape for shape in figures.distribution(flat, price).shapes if isinstance(shape, Dot)]
        return dot.centre[0]

    labels = {
        one.text: one.at[0] for one in figures.distribution(flat, None).shapes if isinstance(one, Label)
    }
    assert pole(flat.likely_high) == pytest.approx(labels[money(rounded(flat.likely_high), "pt")], abs=0.1)
    assert 0 < pole(flat.estimate / 50) < pole(flat.low) < pole(flat.high) < pole(flat.estimate * 50) < WIDTH


def test_a_price_that_cannot_be_the_whole_gets_no_grade(starter, flat):
    text = text_of(home_report(starter, flat, "html", asking_price=round(flat.estimate / 5)))
    assert "longe demais" in text and "Percentil" not in text
    judgement = Judge(starter, "pt").text(f"Repasse {FLAT} R$ {flat.estimate * 0.7:.0f} mais parcelas")
    text = text_of(home_report(starter, judgement, "html"))
    assert judgement.reason.partition(". ")[0] in text and "Percentil" not in text


def test_a_judgement_brings_its_price(starter, flat):
    judgement = Judge(starter, "en").text(f"Vendo {FLAT} por R$ {flat.estimate:.0f}")
    assert "is in line with the market" in text_of(home_report(starter, judgement, "html"))


@pytest.mark.parametrize("price", [0, -5, 1e12, float("nan")])
def test_an_impossible_price_is_refused(starter, flat, price):
    with pytest.raises(InputError, match="asking price must be"):
        home_report(starter, flat, asking_price=price)


def test_a_far_districts_namesake_is_not_drawn_as_a_neighbour(starter, flat):
    row = Markets(starter).price(flat.property).rows[0]
    assert not market._is_misplaced(row, row.centre)
    assert market._is_misplaced(row.model_copy(update={"name": "Anhanguera"}), row.centre)


def test_the_map_has_north_up_and_keeps_its_dots_apart():
    centres = [(-10.0, -50.0), (-9.98, -50.0), (-10.0, -49.98), (-10.0, -50.0)]
    spots = [maps.Spot(str(at), centre, 5_000 + 100 * at) for at, centre in enumerate(centres)]
    figure, is_outlined = maps.price_map(spots, "Nowhere", "TO", "en")
    here, north, east, twin = (shape.centre for shape in figure.shapes if isinstance(shape, Dot))
    assert not is_outlined and north[1] < here[1] - 100 and east[0] > here[0] + 100
    assert abs(complex(*twin) - complex(*here)) >= 2 * maps.RADIUS


def test_the_map_shades_a_neighbourhoods_own_outline():
    spots = [
        maps.Spot("Petrópolis", (-30.043, -51.183), 9_000),
        maps.Spot("Santana", (-30.047, -51.207), 7_000),
    ]
    figure, is_outlined = maps.price_map(spots, "Porto Alegre", "RS", "en")
    areas = [shape.fill for shape in figure.shapes if isinstance(shape, Line) and len(shape.paths[0]) > 5]
    assert is_outlined and [areas.count(shade) for shade in maps.BLUES] == [1, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "CMYK"), ("PNG", "LA"), ("GIF", "P"), ("WEBP", "RGBA")]
)
def test_a_logo_is_kept_small_and_in_proportion(format, mode):
    logo = Agency(logo=image(format, (2_880, 480), mode)).logo
    assert (logo.width, logo.height) == Image.open(io.BytesIO(logo.png)).size == (720, 120)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "PNG or JPEG"),
        (b"<svg onload='x'/>", "PNG or JPEG"),
        (image("JPEG")[:300], "PNG or JPEG"),
        (image(size=(6_000, 6_000), mode="1"), "smaller image"),
        (None, "Check the path"),
    ],
    ids=["empty", "svg", "cut", "huge", "absent"],
)
def test_a_bad_logo_is_refused_by_name(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "marca.png").write_bytes(content)
    with pytest.raises(InputError, match=f"marca.png.*{cause}"):
        Agency(logo=tmp_path / "marca.png")


def test_an_operator_sets_the_agency_once(monkeypatch, tmp_path):
    (tmp_path / "logo").write_bytes(image())
    for name, value in {
        "AVM_AGENCY": "Casa",
        "AVM_CRECI": "CRECI-SP 1",
        "AVM_LOGO": tmp_path / "logo",
    }.items():
        monkeypatch.setenv(name, str(value))
    agency = Agency.from_environment(name="Outra")
    assert (agency.name, agency.creci, agency.logo.width) == ("Outra", "CRECI-SP 1", 300)
    with pytest.raises(InputError, match="too long"):
        Agency("x" * 301)


def test_the_extension_chooses_the_format():
    assert [report_format(Path(name)) for name in ("a.PDF", "a.html", "a.htm")] == ["pdf", "html", "html"]
    with pytest.raises(InputError, match=r"\.pdf or \.html"):
        report_format(Path("a.docx"))


@pytest.mark.slow
def test_threads_write_their_own_reports(starter, flat):
    names = [f"Иванов {letter}" for letter in "БГДЖ"]
    with ThreadPoolExecutor(4) as threads:
        reports = threads.map(lambda name: text_of(home_report(starter, flat, client=name)), names)
    assert all(name in text for name, text in zip(names, reports, strict=True))


@pytest.mark.slow
def test_a_report_loads_no_heavy_library():
    program = (
        "import sys, avm; from avm.views import home_report; a = avm.Appraiser(); "
        f"home_report(a, a.appraise({FLAT!a}), client='\\u0416'); "
        "assert not {'matplotlib', 'pandas', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_command_line_puts_a_photo_on_the_report(avm, tmp_path):
    photo, report = tmp_path / "front.png", tmp_path / "report.html"
    photo.write_bytes(image())
    avm("appraise", FLAT, "--report", report, "--photo", photo)
    assert b"data:image/jpeg" in report.read_bytes()
    assert "--report" in avm("appraise", FLAT, "--photo", photo).refusal
    photo.write_text("no image")
    assert "front.png" in avm("appraise", FLAT, "--report", report, "--photo", photo).refusal


def test_a_price_in_the_description_is_the_owners(starter):
    appraisal = starter.appraise(f"{FLAT}, R$ 1.700.000", language="pt")
    assert "Preço pedido R$ 1.700.000" in text_of(home_report(starter, appraisal, "html"))


def test_comparables_from_a_table_are_numbered_from_one(starter):
    rows = [PricedHome(name=f"linha {n}", price=1_000_000 + 30_000 * n, area_m2=78 + n) for n in (2, 3, 5)]
    text = text_of(home_report(starter, starter.appraise(FLAT, language="pt", comparables=rows), "html"))
    assert set(re.findall(r"(?i)comparável (\d)", text)) == {"1", "2", "3"}


def test_rounded_weights_still_sum_to_a_hundred():
    assert evidence.whole_shares([29.7, 26.55, 11.8, 31.95]) == [30, 26, 12, 32]

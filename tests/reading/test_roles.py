"""Each figure goes to its role, and one that is in doubt becomes a question."""

import pytest

from avm.base.errors import Doubt
from avm.reading.free_text import read, read_ad, read_cell

HOME = "apto 70 m² Botafogo"


@pytest.fixture(scope="module")
def reading(starter):
    return lambda text, *context: read(text, starter.places, *context)


@pytest.mark.parametrize(
    ("words", "money"),
    [
        ("por 2 milhões e meio", {"price": 2_500_000}),
        ("um milhão e trezentos", {"price": 1_300_000}),
        ("1 milhão e 80", {"price": 1_080_000}),
        ("1 milhão e 2 vagas", {"price": 1_000_000}),
        ("setecentos e vinte mil reais", {"price": 720_000}),
        ("R$ 1 340 000", {"price": 1_340_000}),
        ("1,4M", {"price": 1_400_000}),
        ("pedem 790", {"price": 790_000}),
        ("a 12 mil o metro", {"per_m2": 12_000, "price": 840_000}),
        ("de R$ 990.000 por R$ 910.000", {"old_price": 990_000, "price": 910_000}),
        ("fiz proposta de 800 mil", {"offer": 800_000, "price": 800_000}),
        ("era 900 mil, baixou 40 mil", {"old_price": 900_000, "discount": 40_000, "price": 860_000}),
        ("baixou 40 mil", {"discount": 40_000}),
        ("baixou para 840 mil", {"price": 840_000}),
        ("700 pila", {"price": 700_000}),
        ("sinal de 90 mil", {"down_payment": 90_000}),
        ("200 mil + 120 parcelas de 4.000", {"down_payment": 200_000, "instalment": 4_000}),
        ("ainda devo 310 mil", {"debt": 310_000}),
        ("o banco avaliou em 760 mil", {"assessed": 760_000}),
        ("comprei em 2019 por 500 mil", {"paid": 500_000}),
        ("torrei 150 mil", {"other": 150_000}),
        ("90 mil em marcenaria", {"other": 90_000}),
        ("30% por 250 mil", {"other": 250_000}),
        ("€180.000", {"foreign": 180_000}),
        ("250 mil dólares", {"foreign": 250_000}),
        ("alugado por 3.900, vendo por 950 mil", {"rent": 3_900, "price": 950_000}),
        ("alugo por 4200", {"rent": 4_200}),
        ("alugo, pacote R$ 5.000", {"package": 5_000, "rent": 5_000}),
        ("diária de R$ 380", {"daily": 380}),
        ("cód. 780000, (21) 90000-0000", {}),
    ],
)
def test_a_sum_has_a_role(reading, words, money):
    found = reading(f"{HOME}, {words}")
    assert (found.money, found.price, found.doubts) == (money, money.get("price"), ())


@pytest.mark.parametrize(
    ("words", "operation"),
    [
        ("quanto aluga?", "rent"),
        ("vendo ou alugo", "sale"),
        ("para temporada", "daily"),
        ("ideal para locação", None),
    ],
)
def test_tells_a_sale_from_a_let(reading, words, operation):
    assert reading(f"{HOME} {words}").operation == operation


@pytest.mark.parametrize(
    ("words", "facts"),
    [
        ("IPTU 2025 quitado", {}),
        ("IPTU 2025: R$ 1.400", {"iptu": 1_400}),
        ("iptu 10x 120", {"iptu": 1_200}),
        ("condomínio com 3 elevadores", {"amenities": ("elevator",)}),
        ("pintado há 3 anos", {}),
        ("à venda há 2 anos", {}),
        ("parcelado em 20 anos", {}),
        ("em abril de 2022", {"date": "2022-04"}),
        ("construído há 12 anos", {"age": 12}),
        ("vigésimo primeiro andar", {"floor": 21}),
        ("garagem para 2 carros", {"parking": 2}),
        ("1 vaga de moto", {}),
        ("não tem 3 quartos", {}),
        ("2 suítes e mais 1 quarto", {"bedrooms": 3, "suites": 2}),
        ("3 quartos e 1 quarto de empregada", {"bedrooms": 3}),
        ("sem sauna, piscina ou academia", {}),
        ("ao lado de uma academia", {}),
        ("churrasqueira na cobertura", {"amenities": ("barbecue",)}),
        ("ref. QW3RT4V", {}),
        ("a 80 m do metrô, com varanda de 9 m²", {"amenities": ("balcony",)}),
        ("🛌 3 🚽 2 🚘 1", {"bedrooms": 3, "bathrooms": 2, "parking": 1}),
        ("2 dormitoiros", {"bedrooms": 2}),
        ("CEP 2250040", {"cep": "02250-040"}),
    ],
)
def test_a_fact_needs_its_support(reading, words, facts):
    home = {"property_type": "apartment", "area_m2": 70, "neighborhood": "Botafogo"}
    assert reading(f"{HOME}, {words}").checked().facts == home | facts


def test_the_year_of_building_is_read_as_a_year(reading):
    assert reading(f"{HOME}, prédio de 1990").facts["year_built"] == 1990


@pytest.mark.parametrize(
    "text",
    [
        "2 quartos, mar a 150 m",
        "2 quartos com cozinha de 35 m²",
        "casa com gramado de 300 m²",
        "casa em lote de 400 m²",
        "sobrado com 2 andares de 90 m² cada",
        "apto 90 m3",
    ],
)
def test_another_things_size_is_not_the_area(reading, text):
    assert "area_m2" not in reading(f"{text}, Botafogo").facts


@pytest.mark.parametrize(
    ("text", "field", "answers"),
    [
        ("apto de 60 a 85 m² Botafogo", "area_m2", [60, 85]),
        ("casa 180/400 m² Botafogo", "area_m2", [180, 400]),
        ("apto com adega de 32,5 m² Botafogo", "area_m2", [32.5]),
        ("casa de 2 andares com 90 m² cada, Botafogo", "area_m2", [180]),
        ("apto a partir de 45 m² Botafogo", "area_m2", [45]),
        ("apto 70 m² Botafogo de 800 a 880 mil", "price", [800_000, 880_000]),
        ("apto 70 m² Botafogo pedem 2.500", "price", [2_500_000, 2_500]),
        ("sobrado ou apartamento 70 m² Botafogo", "property_type", ["house", "apartment"]),
        ("serralheria 70 m² Botafogo", "property_type", ["apartment", "house"]),
        ("apto 70 m² Botafogo ou Flamengo", "place", ["Botafogo", "Flamengo"]),
        ("apto 70 m² pertinho de Botafogo", "place", ["Botafogo"]),
    ],
)
def test_a_doubt_is_a_question_whose_candidates_answer_it(reading, text, field, answers):
    first = reading(text)
    (doubt,) = first.doubts
    assert isinstance(doubt, Doubt) and doubt.field == field
    fact = "neighborhood" if field == "place" else field
    assert fact not in first.facts and first.price is None
    replies = [reading(candidate, first.facts, field).checked() for candidate in doubt.candidates]
    assert [reply.facts.get(fact) or reply.price or reply.rent for reply in replies] == answers


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("vaga de garagem 12 m²", "commercial"),
        ("farmácia 90 m²", "commercial"),
        ("pousada 500 m² 12 suítes", "commercial"),
        ("prédio com 8 apartamentos 700 m²", "commercial"),
        ("fazenda com casa de 300 m² e 4 quartos", "land"),
        ("lote 360 m²", "land"),
        ("2 quartos com escritório, 90 m²", None),
        ("sala e 3 quartos, 90 m², ao lado de lojas", None),
        ("apto em cima de uma loja, 50 m²", "apartment"),
        ("terreno com casa de 110 m²", "house"),
        ("apartamento tipo loft 40 m²", "studio"),
    ],
)
def test_tells_a_home_from_what_is_none(reading, text, kind):
    assert reading(f"{text}, Botafogo").checked().facts.get("property_type") == kind


def test_notes_are_few_and_name_no_sales_talk(reading):
    talk = reading(f"Boa tarde! Oportunidade imperdível, {HOME}, agende já sua visita. CRECI 12345-F")
    assert talk.notes == ()
    busy = reading(f"{HOME}, 2 ou 3 quartos, entrada de 80 mil, vista livre, vista mar, sem piscina")
    assert [note.key for note in busy.notes] == ["rivals_left_out", "not_used", "unseen_features"]


def test_a_level_of_a_house_does_not_give_its_bedrooms():
    assert (
        "bedrooms" not in read_ad("Casa de 200 m². 1º piso: sala e 1 quarto. 2º piso: varanda.", None).facts
    )


def test_reads_a_banks_description_cell():
    cell = (
        "Casa, 0.00 de área total, 91.50 de área privativa, 200.00 de área do terreno, 2 qto(s), 1 vaga(s)."
    )
    rooms = {"bedrooms": 2, "parking": 1}
    assert read_cell(cell) == {"property_type": "house", "area_m2": 91.5, "lot_m2": 200, **rooms}


def test_the_fees_in_a_package_are_the_months(reading):
    found = reading(f"alugo {HOME}, pacote R$ 5.000 (cond R$ 800 e IPTU R$ 150 inclusos)")
    assert (found.rent, found.rent_includes_fees) == (5_000, True)
    assert (found.facts["condo_fee"], found.facts["iptu"]) == (800, 12 * 150)

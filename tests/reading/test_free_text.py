import contextlib

import pytest
from hypothesis import given, strategies as st

from avm import AmbiguousPlace, AvmError, InputError, MissingFact, NotCovered
from avm.places.names import address_keys

FACTS = {
    "apto 3 quartos 1 suíte 2 vagas 98m2 Águas Claras cond 850": {
        "property_type": "apartment",
        "bedrooms": 3,
        "suites": 1,
        "parking": 2,
        "area_m2": 98,
        "city": "Águas Claras",
        "condo_fee": 850,
    },
    "2 dorms, 64,5 m², asa norte - DF": {
        "bedrooms": 2,
        "area_m2": 64.5,
        "neighborhood": "asa norte",
        "state": "DF",
    },
    "two-bedroom flat in Asa Sul, 75 sqm, pool and gym": {
        "bedrooms": 2,
        "property_type": "apartment",
        "neighborhood": "Asa Sul",
        "area_m2": 75,
        "amenities": ("pool", "gym"),
    },
    "3q/2v 110m": {"bedrooms": 3, "parking": 2, "area_m2": 110},
    "3q2v110m2": {"bedrooms": 3, "parking": 2, "area_m2": 110},
    "kitnet 28 m2 sem vaga": {"property_type": "studio", "area_m2": 28, "parking": 0},
    "casa 1.200 m²": {"property_type": "house", "area_m2": 1200},
    "1,200 sq ft": {"area_m2": 111.5},
    "quartos 3 vagas 2 área 90": {"bedrooms": 3, "parking": 2, "area_m2": 90},
    "Quartos: 3, Suítes: 1, Área útil: 90 m²": {"bedrooms": 3, "suites": 1, "area_m2": 90},
    "3 quartos com suíte 2 vagas": {"bedrooms": 3, "suites": 1, "parking": 2},
    "três quartos, duas vagas, um banheiro": {"bedrooms": 3, "parking": 2, "bathrooms": 1},
    "80 m² úteis 120 m² totais": {"area_m2": 80},
    "área total 120 m², área privativa 80 m²": {"area_m2": 80},
    "não tem vaga nem suíte": {"parking": 0, "suites": 0},
    "doesn't have a garage": {"parking": 0},
    "1 suíte + 2 dormitórios": {"bedrooms": 3, "suites": 1},
    "2 quartos + suíte, 1 vaga": {"bedrooms": 3, "suites": 1, "parking": 1},
    "3 quartos + 1 suíte + 2 vagas": {"bedrooms": 3, "suites": 1, "parking": 2},
    "80m2 area total 120m2": {"area_m2": 80},
    "80 m² total 120 m²": {"area_m2": 80},
    "120 m² total 80 m² útil": {"area_m2": 80},
    "120 m² totais 80 m²": {"area_m2": 80},
    "80m2 varanda 2 quartos": {"area_m2": 80, "amenities": ("balcony",), "bedrooms": 2},
    "5º andar, prédio de 12 andares, 10 anos": {"floor": 5, "building_floors": 12, "age": 10},
    "2 quartos 5 andar 70 m2": {"bedrooms": 2, "floor": 5, "area_m2": 70},
    "15º andar 5 anos": {"floor": 15, "age": 5},
    "10º andar 2 vagas": {"floor": 10, "parking": 2},
    "12th floor, 2 baths, 15 years old": {"floor": 12, "bathrooms": 2, "age": 15},
    "condomínio R$ 1.250,50 IPTU 150/mês": {"condo_fee": 1250.5, "iptu": 1800},
    "850 de condomínio, iptu 1,2 mil": {"condo_fee": 850, "iptu": 1200},
    "casa em condomínio fechado 300m2": {"property_type": "condo_house", "area_m2": 300},
    "casa 120 m2 na Casa Verde, São Paulo": {
        "property_type": "house",
        "area_m2": 120,
        "neighborhood": "Casa Verde",
        "city": "São Paulo",
    },
    "SQN 308 bloco B 3 quartos 100m2": {"address": "SQN 308 bloco B", "bedrooms": 3, "area_m2": 100},
    "Rua Augusta, 1200, Consolação, São Paulo - SP, 50 m²": {
        "address": "Rua Augusta, 1200",
        "neighborhood": "Consolação",
        "city": "São Paulo",
        "state": "SP",
        "area_m2": 50,
    },
    "rua barata ribeiro copacabana 70m2": {
        "address": "rua barata ribeiro",
        "neighborhood": "copacabana",
        "area_m2": 70,
    },
    "70 m2 -23.5614, -46.6559": {"area_m2": 70, "latitude": -23.5614, "longitude": -46.6559},
    "70 m2 Moema em maio de 2024": {"area_m2": 70, "neighborhood": "Moema", "date": "2024-05"},
    "quanto vale um 2 quartos de 60 m² no Sudoeste?": {
        "bedrooms": 2,
        "area_m2": 60,
        "neighborhood": "Sudoeste",
    },
    "What is a 3 bedroom apartment of 90 square meters in Ipanema worth?": {
        "bedrooms": 3,
        "property_type": "apartment",
        "area_m2": 90,
        "neighborhood": "Ipanema",
    },
}


@pytest.mark.parametrize("text", FACTS)
def test_reads_every_fact_and_has_nothing_left_over(starter, text):
    reading = starter.read(text)
    assert (reading.facts, [note.text("en") for note in reading.notes]) == (FACTS[text], [])


@pytest.mark.parametrize(
    "text",
    [
        "150m2 terreno 300m2",
        "300 m² de terreno 150 m²",
        "300m2 terreno 150m2 construídos",
        "150 sqm lot 300 sqm",
    ],
)
def test_a_lots_area_is_not_the_homes(starter, text):
    assert starter.read(f"casa {text}").facts["area_m2"] == 150


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("R$ 1,2 mi", 1.2e6),
        ("850 mil", 850e3),
        ("por R$ 689.000,00", 689e3),
        ("1.5 million", 1.5e6),
        ("750k", 750e3),
    ],
)
def test_a_price_is_read_and_never_moves_the_value(starter, text, price):
    assert starter.read(f"80 m2 Asa Sul {text}").price == price
    assert starter.appraise(f"80 m2 Asa Sul {text}").estimate == starter.appraise("80 m2 Asa Sul").estimate


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("AGUAS CLARAS", "Águas Claras - DF"),
        ("aguas claras norte", "Norte, Águas Claras - DF"),
        ("Águas Claras, Brasília", "Águas Claras - DF"),
        ("aguas clara", "Águas Claras - DF"),
        ("asa nrote", "Asa Norte, Brasília - DF"),
        ("Asa Norte, Brasila", "Asa Norte, Brasília - DF"),
        ("copacabna", "Copacabana, Rio de Janeiro - RJ"),
        ("Copacabana, Rio", "Copacabana, Rio de Janeiro - RJ"),
        ("Centro, Floripa", "Centro, Florianópolis - SC"),
        ("Centro RJ", "Centro, Rio de Janeiro - RJ"),
        ("São Paulo, Santana", "Santana, São Paulo - SP"),
        ("vl mariana sp", "Vila Mariana, São Paulo - SP"),
        ("Bueno Goiânia GO", "Setor Bueno, Goiânia - GO"),
        ("Meireles, Fortaleza, Ceará", "Meireles, Fortaleza - CE"),
        ("Santo André, São Paulo", "Santo André - SP"),
        ("Savassi BH", "Savassi, Belo Horizonte - MG"),
        ("centro curitiba", "Centro, Curitiba - PR"),
        ("Icaraí, Niterói, Rio de Janeiro", "Icaraí, Niterói - RJ"),
        ("Campinas, São Paulo", "Campinas - SP"),
        ("Boa Viagem, Recife", "Boa Viagem, Recife - PE"),
        ("SQS 308", "Asa Sul, Brasília - DF"),
        ("Moema reformado", "Moema, São Paulo - SP"),
    ],
)
def test_finds_the_place(starter, text, place):
    assert starter.appraise(f"apto 70 m2 {text}").place == place


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("70 m2 Centro", AmbiguousPlace, "Centro, Florianópolis"),
        ("1e3 m2 Asa Sul", MissingFact, "area"),
        ("70 m2 Campo Grande", AmbiguousPlace, "Campo Grande - MS"),
        ("70 m2 Copacabana ou Ipanema", AmbiguousPlace, "Ipanema"),
        ("70 m2 centro rio branco ac", NotCovered, "Rio Branco"),
        ("70 m2 Centro, Gotham", NotCovered, "Gotham"),
        ("70 m2 in Lisbon", NotCovered, "Brazil"),
        ("70 m2 Centro - RR", NotCovered, "Boa Vista"),
        ("3 quartos Asa Sul", MissingFact, "area"),
        ("3 quartos 70 m2", MissingFact, "place"),
        ("área total 140 m2 Asa Sul", InputError, "usable"),
        ("120 m2 total 80 m2 Asa Sul", InputError, "total 80 m2"),
        ("70 m2 90 m2 Asa Sul", InputError, "more than one"),
        ("60 a 80 m2 Asa Sul", InputError, "more than one"),
        ("-70 m2 Asa Sul", InputError, "impossible"),
        ("8 quartos 30 m2 Asa Sul", InputError, "do not fit"),
        ("2 quartos 4 suítes 90 m2 Asa Sul", InputError, "suites"),
        ("terreno 450 m2 Lago Sul", InputError, "land"),
        ("sala comercial 40 m2 Asa Sul", InputError, "commercial"),
        ("apto 5000 m2 Asa Sul", NotCovered, "far outside"),
        ("a" * 4001, InputError, "4,000"),
    ],
)
def test_gives_the_cause_and_no_number(starter, text, error, cause):
    with pytest.raises(error, match=cause):
        starter.appraise(text)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("vista livre", "cannot see the view"),
        ("2 depósitos", "2 depósitos"),
        ("comprei por 600 mil", "comprei por 600 mil"),
        ("20 m2 de área externa", "20 m2 de área externa"),
        ("no pool or gym", "Lacking pool, gym"),
        ("2 ou 3 quartos", "more than one value for bedrooms"),
        ("R$ 900", "R$ 900"),
        ("sem piscina", "Lacking pool"),
    ],
)
def test_reports_what_it_did_not_use(starter, text, warning):
    appraisal = starter.appraise(f"apto 70 m2 Asa Sul, {text}", language="en")
    assert appraisal.place == "Asa Sul, Brasília - DF"
    assert warning in " ".join(appraisal.warnings)


@pytest.mark.parametrize("name", ["Vila Inexistente", "Nova Moema"])
def test_an_unknown_neighbourhood_is_named_and_widens_the_range(starter, name):
    known, unknown = (
        starter.appraise(f"apto 70 m2 {hood}, São Paulo", language="en", city_wide=True)
        for hood in ("Moema", name)
    )
    assert f"“{name}” is unknown in São Paulo" in unknown.warnings[0]
    assert unknown.high / unknown.low > known.high / known.low


def test_a_lot_is_not_the_homes_area(starter):
    facts = starter.read("casa 200 m2 terreno de 800 m2 Lago Sul").facts
    assert (facts["property_type"], facts["area_m2"]) == ("house", 200)


@given(
    st.integers(1, 6),
    st.integers(0, 4),
    st.integers(30, 900),
    st.permutations(range(4)),
    st.sampled_from([" ", ", ", " - "]),
)
def test_the_order_of_facts_does_not_matter(starter, bedrooms, parking, area, order, separator):
    parts = [f"{bedrooms} quartos", f"{parking} vagas", f"{area} m²", "Copacabana"]
    facts = starter.read(separator.join(parts[i] for i in order)).facts
    assert facts == {"bedrooms": bedrooms, "parking": parking, "area_m2": area, "neighborhood": "Copacabana"}


WORDS = (
    "3 quartos m2 R$ 1.200 , - / rua de São Paulo Asa Sul DF sem cond andar º mil área total Vila casa 0 "
    "\0 ² e 2024-13"
)


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS.split(" ")), max_size=14).map(" ".join)))
def test_any_text_gives_a_range_or_one_of_the_products_errors(starter, text):
    with contextlib.suppress(AvmError):
        appraisal = starter.appraise(f"{text} 70m2")
        assert 0 < appraisal.low < appraisal.estimate < appraisal.high


@pytest.mark.parametrize(
    ("address", "street"),
    [
        ("Rua Augusta 1200", "rua augusta"),
        ("R. Augusta 1200, 3º andar", "rua augusta"),
        ("Rua Augusta 1200, 01305-100", "rua augusta"),
        ("Rua Projetada 3, 120", "rua projetada 3"),
        ("Rua T-30, 100", "rua t 30"),
    ],
)
def test_a_street_keeps_the_number_of_its_name_and_not_the_buildings(address, street):
    assert address_keys(address).street == street

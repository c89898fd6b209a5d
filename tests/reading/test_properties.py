"""Facts come back the same, whatever order, case, markup and harmless prose surround them."""

import json

from hypothesis import given, strategies as st

from avm.base.folding import words
from avm.reading.free_text import read
from tests.reading.applied import applied

PLACES = ["Copacabana", "Vila Mariana", "Asa Norte", "Setor Bueno", "Casa Verde"]
PROSE = [
    "bom dia", "ótima oportunidade", "agende sua visita", "cozinha americana", "face norte",
    "aceita financiamento", "documentação em dia", "a 300 m da praia", "perto de padarias e escolas",
    "CRECI 12345-J", "cód. AP0123",
    "(11) 90000-0000", "à venda há 2 anos", "pé-direito de 3 m", "IPTU 2024 pago", "sala de 25 m²",
    "vende-se", "<tel:1190000000|(11) 9000-0000>", ":house:", "🔥🔥", "https://example.com/casa-4-quartos",
]  # fmt: skip
WORDINGS = {
    "area_m2": ["{} m²", "{}m2", "área útil: {} m²", "{} metros quadrados", "{} sqm", "📐 {}m²"],
    "bedrooms": ["{} quartos", "{} dorms", "Quartos: {}", "{} amplos dormitórios", "{}-bedroom", "0{} qtos"],
    "parking": ["{} vagas", "{} vagas de garagem", "vagas: {}", "garagem para {} carros"],
    "condo_fee": ["condomínio R$ {}", "cond. {}", "R$ {},00 de condomínio"],
    "price": ["R$ {}.000", "por {} mil", "Valor: R$ {}.000,00", "pedem {}k"],
}
FIGURES = st.fixed_dictionaries(
    {
        "area_m2": st.integers(75, 400),
        "bedrooms": st.integers(2, 5),
        "parking": st.integers(1, 4),
        "condo_fee": st.integers(200, 999),
        "price": st.integers(200, 999),
    }
)
SEPARATORS = st.sampled_from([", ", "\n", " | ", " - ", "; ", ". ", "\n✅ ", "\n- ", " :star: "])
CASES = st.sampled_from([str, str.lower, str.upper])


@given(
    FIGURES,
    st.sampled_from(PLACES),
    st.lists(st.sampled_from(PROSE), max_size=6),
    SEPARATORS,
    CASES,
    st.data(),
)
def test_composed_facts_come_back(starter, figures, place, prose, separator, case, data):
    parts = [data.draw(st.sampled_from(WORDINGS[name])).format(value) for name, value in figures.items()]
    parts = [case(part) for part in ("apartamento", f"em {place}", *parts)]
    parts = [
        data.draw(st.sampled_from(["{}", "{}", "*{}*", "**{}**", "_{}_"])).format(part) for part in parts
    ]
    reading = read(separator.join(data.draw(st.permutations(parts + prose))), starter.places).checked()
    facts = reading.facts | {
        "neighborhood": words(reading.facts["neighborhood"]),
        "price": reading.price / 1000,
    }
    assert facts == figures | {"property_type": "apartment", "neighborhood": words(place)}


@given(st.lists(st.sampled_from(PROSE), min_size=1, max_size=8), SEPARATORS)
def test_prose_alone_gives_no_fact_and_changes_no_home(starter, prose, separator):
    last = {"neighborhood": "Tijuca", "area_m2": 80, "bedrooms": 2}
    reading = read(separator.join(prose), starter.places, last)
    assert (applied(reading, last), reading.price) == (last, None)


PIECES = """3 0 70 1.200 1,5 2020 999999999999 1º um mil milhão meio e de a por em no sem mais menos + - / ( )
: % x m m² R$ $ quartos suíte vaga andar anos há área total útil terreno cond iptu aluguel bairro rua CEP
Centro Moema São Paulo SP Rio zona sul Vila v perto casa apto sala""".split(" ")


@given(
    st.lists(st.sampled_from(PIECES), max_size=12), st.sampled_from([None, {"area_m2": 50, "city": "Rio"}])
)
def test_any_run_of_the_grammars_words_is_read_and_worded(starter, pieces, last):
    reading = read(" ".join(pieces), starter.places, last)
    said = [one.text(language) for one in (*reading.notes, *reading.doubts) for language in ("en", "pt")]
    assert all(said) and json.dumps(applied(reading, last or {}), allow_nan=False)


def test_the_known_hard_texts_give_their_facts(shared, starter):
    cases = [json.loads(line) for line in (shared / "cases/texts.jsonl").read_text("utf-8").splitlines()]
    cases = [case for case in cases if isinstance(case["expected"], dict)]
    assert len(cases) > 40
    for case in cases:
        reading = read(case["text"], starter.places).checked()
        place = starter.places.resolve(*map(reading.facts.get, ("state", "city", "neighborhood")))
        is_a_home = reading.facts.get("property_type") not in ("land", "commercial")
        found = reading.facts | place.facts | {"price": reading.price, "valued": is_a_home}
        assert {name: found.get(name) for name in case["expected"]} == case["expected"], case["text"]

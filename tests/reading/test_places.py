"""Which place a text means."""

import pytest
from hypothesis import given, strategies as st

from avm import AmbiguousPlace, MissingFact, NotCovered
from avm.base.series import Series
from avm.places.indexes import series_for
from avm.places.resolver import PlaceResolver
from avm.places.typos import SEARCHES_BEFORE_INDEX, Speller, typo_of
from avm.reading.free_text import find_places, read_home


def place_of(starter, text):
    facts = read_home(f"apto 70 m² {text}", starter.places).facts
    return starter.places.resolve(*map(facts.get, ("state", "city", "neighborhood")))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Moema", "Moema, São Paulo - SP"),
        ("Águas Claras", "Águas Claras - DF"),
        ("na Barra", "Barra da Tijuca, Rio de Janeiro - RJ"),
        ("em Copa", "Copacabana, Rio de Janeiro - RJ"),
        ("Itaim, SP", "Itaim Bibi, São Paulo - SP"),
        ("Lagoa, Floripa", "Lagoa da Conceição, Florianópolis - SC"),
        ("na 114 sul", "Asa Sul, Brasília - DF"),
        ("Imbuí SSA", "Imbuí, Salvador - BA"),
        ("frente mar BC", "Balneário Camboriú - SC"),
        ("em condomínio alphaville barueri", "Alphaville, Barueri - SP"),
        ("Moema por 900 mil compensa?", "Moema, São Paulo - SP"),
        ("V. Madalena", "Vila Madalena, São Paulo - SP"),
        ("barra da tijuka", "Barra da Tijuca, Rio de Janeiro - RJ"),
        ("Freguesia do Ó", "Freguesia do Ó, São Paulo - SP"),
        ("no centro de Florianópolis", "Centro, Florianópolis - SC"),
        ("no centro de São Bernardo", "Centro, São Bernardo do Campo - SP"),
        ("Campeche - Florian", "Campeche, Florianópolis - SC"),
        ("com cozinha americana, Flamengo, ALUGA-SE", "Flamengo, Rio de Janeiro - RJ"),
        ("Ed. Leblon, Meireles", "Meireles, Fortaleza - CE"),
        ("Rua Copacabana 90, Santana, SP", "Santana, São Paulo - SP"),
        ("em Botafogo, a 10 min de Copacabana e do Flamengo", "Botafogo, Rio de Janeiro - RJ"),
        ("não é em Moema, é na Saúde", "Saúde, São Paulo - SP"),
        ("Tatuapé, zona leste", "Tatuapé, São Paulo - SP"),
        ("na zona sul do Rio", "Zona Sul, Rio de Janeiro - RJ"),
        ("na zona norte de Fortaleza", "Fortaleza - CE"),
    ],
)
def test_finds_the_place_that_is_meant(starter, text, label):
    place = place_of(starter, text)
    assert (place.label, place.unknown_name) == (label, None)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("com piso em cerâmica e copa", MissingFact),
        ("no litoral de São Paulo", MissingFact),
        ("em Lisboa", NotCovered),
        ("Bela Vista", AmbiguousPlace),
        ("Santa Maria", AmbiguousPlace),
        ("no bairro Rio Branco", AmbiguousPlace),
        ("Moema, Fortaleza", AmbiguousPlace),
        ("na zona sul", AmbiguousPlace),
    ],
)
def test_a_place_in_doubt_is_asked_for(starter, text, error):
    with pytest.raises(error):
        place_of(starter, text)


def test_a_name_alone_never_goes_to_a_lesser_namesake(starter):
    """Goiânia has a Moinhos de Vento too, and in a model without Porto Alegre it is the only one."""
    book = PlaceResolver([city for city in starter.places.cities if city.state != "RS"], national=True)
    assert starter.places.resolve(None, None, "Moinhos de Vento").city.name == "Porto Alegre"
    with pytest.raises((NotCovered, AmbiguousPlace), match="Porto Alegre"):
        book.resolve(None, None, "Moinhos de Vento")


@pytest.mark.parametrize("text", ["Xyzabc São Paulo", "São Paulo Xyzabc", "no Xyzabc, em São Paulo"])
def test_an_unknown_name_beside_a_city_is_never_dropped_in_silence(starter, text):
    assert place_of(starter, text).unknown_name == "Xyzabc"


def test_a_city_that_is_not_covered_is_still_read(starter):
    facts = read_home("apto 70 m² no Bosque, Rio Branco AC", starter.places).facts
    assert [facts[name] for name in ("neighborhood", "city", "state")] == ["Bosque", "Rio Branco", "AC"]


def test_a_dear_zone_is_worth_more_than_its_city_and_less_surely_than_a_neighbourhood(starter):
    zone, city, hood = (starter.appraise(f"apto 70 m² {p}, Rio") for p in ("zona sul", "", "Botafogo"))
    assert zone.estimate > city.estimate
    assert zone.high / zone.low > hood.high / hood.low


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("moema ou pinheiros?", [(None, "moema"), (None, "pinheiros")]),
        ("compare Botafogo e Flamengo, Rio", [("Rio", "Botafogo"), ("Rio", "Flamengo")]),
        ("is Rio cheaper than São Paulo?", [("Rio", None), ("São Paulo", None)]),
        ("o m² mais alto de Brasília", [("Brasília", None)]),
        ("qual o bairro mais caro?", []),
    ],
)
def test_finds_every_place_in_a_question(starter, text, places):
    found = find_places(text, starter.places)
    assert [(place.facts["city"], place.facts["neighborhood"]) for place in found] == places


def test_a_town_never_takes_a_larger_namesakes_index():
    index = {name: Series(first=24_000, levels=(0.0,)) for name in ("santa maria", "brasilia")}
    assert series_for(index, "Santa Maria", "RS") is index["santa maria"]
    assert series_for(index, "Santa Maria", "DF") is index["brasilia"]


NAMES = st.text("abc ", min_size=4, max_size=15)


@given(st.lists(NAMES, max_size=12, unique=True), NAMES, st.integers(0, 14), st.sampled_from(["", "a", "ab"]))
def test_the_index_of_slips_finds_what_a_plain_search_finds(known, name, at, letters):
    speller, slip = Speller({*known, name}), name[:at] + letters + name[at + 1 :]
    for _ in range(SEARCHES_BEFORE_INDEX):
        speller.meant("xxxxx")
    assert speller.meant(slip) == typo_of(slip, {*known, name})

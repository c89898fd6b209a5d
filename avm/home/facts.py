"""The one table of a home's facts: each one's words, unit and bounds."""

from dataclasses import dataclass

from avm.base.message import Message, Pair


@dataclass(frozen=True)
class Fact:
    words: Pair
    unit: Pair | None = None
    bounds: tuple[float, float] | None = None  # of a number; outside them it is a slip or a placeholder
    whole: bool = False
    dispensable: bool = False  # listings often get it wrong, and a home is worth valuing without it
    phrase: Pair | None = None  # how an answer states it
    phrase_for_one: Pair | None = None

    @property
    def label(self) -> Message:
        if not self.unit:
            return Message(self.words)
        return Message("with_unit", words=Message(self.words), unit=Message(self.unit))


FACTS = {
    "property_type": Fact(
        ("type", "tipo"),
    ),
    "state": Fact(("state", "estado")),
    "city": Fact(("city", "cidade")),
    "neighborhood": Fact(("neighbourhood", "bairro")),
    "address": Fact(
        ("address", "endereço"),
    ),
    "cep": Fact(("CEP", "CEP")),
    "area_m2": Fact(
        ("usable area", "área útil"),
        unit=("m²", "m²"),
        bounds=(10, 10_000),
        phrase=("{n:n2} m²", "{n:n2} m²"),
    ),
    "area_kind": Fact(("kind of area", "tipo de área")),
    "bedrooms": Fact(
        ("bedrooms", "quartos"),
        bounds=(0, 20),
        whole=True,
        phrase=("{n:n} bedrooms", "{n:n} quartos"),
        phrase_for_one=("1 bedroom", "1 quarto"),
    ),
    "suites": Fact(
        ("suites", "suítes"),
        bounds=(0, 20),
        whole=True,
        dispensable=True,
        phrase=("{n:n} suites", "{n:n} suítes"),
        phrase_for_one=("1 suite", "1 suíte"),
    ),
    "bathrooms": Fact(
        ("bathrooms", "banheiros"),
        bounds=(0, 25),
        whole=True,
        phrase=("{n:n} bathrooms", "{n:n} banheiros"),
        phrase_for_one=("1 bathroom", "1 banheiro"),
    ),
    "parking": Fact(
        ("parking spaces", "vagas"),
        bounds=(0, 50),
        whole=True,
        phrase=("{n:n} parking spaces", "{n:n} vagas"),
        phrase_for_one=("1 parking space", "1 vaga"),
    ),
    "floor": Fact(
        ("floor", "andar"),
        bounds=(0, 100),
        whole=True,
        dispensable=True,
        phrase=("floor {n:n}", "andar {n:n}"),
    ),
    "building_floors": Fact(
        ("floors in the building", "andares do prédio"),
        bounds=(1, 100),
        whole=True,
        dispensable=True,
        phrase=("{n:n}-storey building", "prédio de {n:n} andares"),
    ),
    "age": Fact(
        ("age", "idade"),
        unit=("years", "anos"),
        bounds=(0, 300),
        dispensable=True,
        phrase=("{n:n} years old", "{n:n} anos"),
        phrase_for_one=("1 year old", "1 ano"),
    ),
    "condo_fee": Fact(
        ("condo fee", "condomínio"),
        unit=("R$ a month", "R$ por mês"),
        bounds=(0, 50_000),
        dispensable=True,
        phrase=("condo fee {n:money}", "condomínio {n:money}"),
    ),
    "iptu": Fact(
        ("IPTU", "IPTU"),
        unit=("R$ a year", "R$ por ano"),
        bounds=(0, 500_000),
        dispensable=True,
        phrase=("IPTU {n:money} a year", "IPTU {n:money} por ano"),
    ),
    "latitude": Fact(("latitude and longitude", "latitude e longitude"), bounds=(-34, 6), dispensable=True),
    "longitude": Fact(("longitude", "longitude"), bounds=(-74, -28), dispensable=True),
    "amenities": Fact(("amenities", "comodidades")),
    "date": Fact(
        ("date", "data"),
    ),
}
# The facts that are numbers.
BOUNDS = {name: fact.bounds for name, fact in FACTS.items() if fact.bounds}
POINT = ("latitude", "longitude")
PLACE_FACTS = ("state", "city", "neighborhood", "address", "cep", *POINT)
FEES = ("condo_fee", "iptu")
# Portals write R$ 0, R$ 0,01 or R$ 1 for a fee that was not given.
PLACEHOLDER_FEE = 10
# Under this a sale price is a rent or a placeholder; no home in Brazil has been listed above it.
PRICE_BOUNDS = (10_000, 300_000_000)
# A month's rent. Under this it is a day's or a placeholder, and over it a sale price.
RENT_BOUNDS = (250, 150_000)


def label(name: str) -> Message:
    """The words for a fact, an amenity, a type of home or a kind of price."""
    return FACTS[name].label if name in FACTS else Message(name)

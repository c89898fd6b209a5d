"""The one table of a home's facts: each one's words, unit, bounds and column headings."""

from dataclasses import dataclass

from avm.base.message import Message, Pair


@dataclass(frozen=True)
class Fact:
    words: Pair
    columns: str  # headings that hold it, best first, joined by |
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
        "property type|tipo imovel|tipo unidade|tipo|type|categoria|unit type|tipologia|imovel",
    ),
    "state": Fact(("state", "estado"), "state|uf|estado"),
    "city": Fact(("city", "cidade"), "city|cidade|municipio"),
    "neighborhood": Fact(("neighbourhood", "bairro"), "neighborhood|neighbourhood|bairro|district|distrito"),
    "address": Fact(
        ("address", "endereço"),
        "address|endereco|adress|logradouro|rua|street|endereco completo|edificio|building",
    ),
    "cep": Fact(("CEP", "CEP"), "cep|zip code|zipcode|zip|postal code|postcode|codigo postal"),
    "area_m2": Fact(
        ("usable area", "área útil"),
        "area util|area privativa|usable area|area|areas|metragem|size|tamanho|area construida|"
        "living area|metro quadrado|metros quadrados|sqm|m2|area total|total area",
        unit=("m²", "m²"),
        bounds=(10, 10_000),
        phrase=("{n:n2} m²", "{n:n2} m²"),
    ),
    "area_kind": Fact(("kind of area", "tipo de área"), "area kind"),
    "bedrooms": Fact(
        ("bedrooms", "quartos"),
        "bedrooms|quartos|quarto|dormitorios|dormitorio|dorms|dorm|qtos|rooms|beds",
        bounds=(0, 20),
        whole=True,
        phrase=("{n:n} bedrooms", "{n:n} quartos"),
        phrase_for_one=("1 bedroom", "1 quarto"),
    ),
    "suites": Fact(
        ("suites", "suítes"),
        "suites|suite",
        bounds=(0, 20),
        whole=True,
        dispensable=True,
        phrase=("{n:n} suites", "{n:n} suítes"),
        phrase_for_one=("1 suite", "1 suíte"),
    ),
    "bathrooms": Fact(
        ("bathrooms", "banheiros"),
        "bathrooms|banheiros|banheiro|toilets|baths|wc",
        bounds=(0, 25),
        whole=True,
        phrase=("{n:n} bathrooms", "{n:n} banheiros"),
        phrase_for_one=("1 bathroom", "1 banheiro"),
    ),
    "parking": Fact(
        ("parking spaces", "vagas"),
        "parking|vagas|vaga|parking spaces|car spaces|vagas garagem|garagens|garagem|garages",
        bounds=(0, 50),
        whole=True,
        phrase=("{n:n} parking spaces", "{n:n} vagas"),
        phrase_for_one=("1 parking space", "1 vaga"),
    ),
    "floor": Fact(
        ("floor", "andar"),
        "floor|andar",
        bounds=(0, 100),
        whole=True,
        dispensable=True,
        phrase=("floor {n:n}", "andar {n:n}"),
    ),
    "building_floors": Fact(
        ("floors in the building", "andares do prédio"),
        "building floors|andares|floors|pavimentos|total andares",
        bounds=(1, 100),
        whole=True,
        dispensable=True,
        phrase=("{n:n}-storey building", "prédio de {n:n} andares"),
    ),
    "age": Fact(
        ("age", "idade"),
        "age|idade|idade imovel",
        unit=("years", "anos"),
        bounds=(0, 300),
        dispensable=True,
        phrase=("{n:n} years old", "{n:n} anos"),
        phrase_for_one=("1 year old", "1 ano"),
    ),
    "condo_fee": Fact(
        ("condo fee", "condomínio"),
        "condo fee|condominio|condo|cond|valor condominio|taxa condominio|condominio mensal|hoa",
        unit=("R$ a month", "R$ por mês"),
        bounds=(0, 50_000),
        dispensable=True,
        phrase=("condo fee {n:money}", "condomínio {n:money}"),
    ),
    "iptu": Fact(
        ("IPTU", "IPTU"),
        "iptu|iptu anual|iptu ano|valor iptu|property tax|iptu mensal|iptu mes",
        unit=("R$ a year", "R$ por ano"),
        bounds=(0, 500_000),
        dispensable=True,
        phrase=("IPTU {n:money} a year", "IPTU {n:money} por ano"),
    ),
    "latitude": Fact(
        ("latitude and longitude", "latitude e longitude"), "latitude|lat", bounds=(-34, 6), dispensable=True
    ),
    "longitude": Fact(
        ("longitude", "longitude"), "longitude|lon|lng|long", bounds=(-74, -28), dispensable=True
    ),
    "amenities": Fact(
        ("amenities", "comodidades"), "amenities|caracteristicas|comodidades|lazer|features|infraestrutura"
    ),
    "date": Fact(
        ("date", "data"),
        "date|data|extract date|data coleta|data transacao|data venda|data anuncio|timestamp|sale date|mes",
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

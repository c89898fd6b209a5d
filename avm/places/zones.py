"""A city's zones, such as Rio's Zona Sul: narrower than the city, and wider than a neighbourhood."""

import math
import re
from dataclasses import dataclass

import numpy as np

from avm.base.folding import words
from avm.base.message import Message
from avm.places import census
from avm.places.directory import Directory
from avm.places.names import name_key
from avm.places.records import City, Place

_ZONE = re.compile(
    r"(?:zona|regiao) (norte|sul|leste|oeste|central|sudoeste)|z([nslo])|(north|south|east|west) zone"
)
_SIDES = {
    "n": "norte", "s": "sul", "l": "leste", "o": "oeste",
    "north": "norte", "south": "sul", "east": "leste", "west": "oeste",
}  # fmt: skip
# The neighbourhoods where most of a zone's homes are offered. Zones that are not here count as their city.
_MEMBERS = {
    ("rio de janeiro", "sul"): """Botafogo, Catete, Copacabana, Cosme Velho, Flamengo, Gávea, Glória, Humaitá,
        Ipanema, Jardim Botânico, Lagoa, Laranjeiras, Leblon, Leme, São Conrado, Urca""",
    ("rio de janeiro", "norte"): """Tijuca, Vila Isabel, Maracanã, Grajaú, Andaraí, Méier, Cachambi, Engenho
        Novo, Engenho de Dentro, Todos os Santos, Madureira, Irajá, Vila da Penha, Penha, Olaria, Ramos,
        Piedade, Jardim Guanabara, Del Castilho, Bonsucesso""",
    ("rio de janeiro", "oeste"): """Barra da Tijuca, Recreio dos Bandeirantes, Jacarepaguá, Freguesia
        (Jacarepaguá), Pechincha, Taquara, Praça Seca, Vila Valqueire, Campo Grande, Bangu, Realengo, Santa
        Cruz, Guaratiba""",
    ("sao paulo", "sul"): """Moema, Vila Mariana, Campo Belo, Saúde, Ipiranga, Jabaquara, Santo Amaro, Sacomã,
        Cursino, Campo Grande, Vila Andrade, Campo Limpo, Capão Redondo, Cidade Ademar, Cidade Dutra,
        Grajaú""",
    ("sao paulo", "norte"): """Santana, Tucuruvi, Mandaqui, Casa Verde, Vila Guilherme, Vila Maria, Limão,
        Pirituba, Freguesia do Ó, Tremembé, Jaçanã, Cachoeirinha, Brasilândia, Jaraguá""",
    ("sao paulo", "leste"): """Tatuapé, Mooca, Belém, Água Rasa, Vila Prudente, Vila Formosa, Carrão, Penha,
        Itaquera, Vila Matilde, Aricanduva, Artur Alvim, São Mateus, Sapopemba, São Miguel, Itaim Paulista,
        Guaianases""",
    ("sao paulo", "oeste"): """Pinheiros, Alto de Pinheiros, Perdizes, Lapa, Barra Funda, Vila Leopoldina,
        Butantã, Jaguaré, Rio Pequeno, Vila Sônia, Morumbi, Itaim Bibi, Jardim Paulista""",
    ("sao paulo", "central"): """Sé, República, Bela Vista, Consolação, Santa Cecília, Liberdade, Cambuci, Bom
        Retiro""",
}  # fmt: skip
# With fewer of its neighbourhoods in a model, a zone's middle one is a matter of chance.
FEWEST_MEMBERS = 4


@dataclass(frozen=True, eq=False)
class Zone(Place):
    """Valued as its `neighborhood`, the middle one by income, with a range widened by `spread`."""

    zone: str = ""
    members: tuple[Place, ...] = ()  # its main neighbourhoods
    spread: float = 0  # the SD of log income among its neighbourhoods, which stands for that of their prices

    @property
    def name(self) -> str:
        return self.zone

    @property
    def label(self) -> str:
        return f"{self.zone}, {self.city.label}"

    @property
    def facts(self) -> dict[str, str | None]:
        return super().facts | {"neighborhood": self.zone}


def is_zone(name: str) -> bool:
    return bool(_ZONE.fullmatch(words(name)))


def place_of(name: str, city: City, directory: Directory) -> Place:
    match = _ZONE.fullmatch(words(name))
    said = match[match.lastindex or 0] if match else ""
    side = _SIDES.get(said, said)
    members = _members(_MEMBERS.get((words(city.name), side), ""), city, directory)
    if len(members) < FEWEST_MEMBERS:
        return Place(city, notes=(Message("zone_is_wide", name=name, hint=""),))
    incomes, listings = np.array([(math.log(income), place.listings) for income, place in members]).T
    middle = members[int(listings.cumsum().searchsorted(listings.sum() / 2))][1]
    spread = math.sqrt(np.cov(incomes, aweights=listings, ddof=0))
    note = Message("zone_is_wide", name=name, hint=Message("zone_as_its_middle", middle=middle.name))
    return Zone(
        city,
        middle.neighborhood,
        None,
        (note,),
        f"Zona {side.title()}",
        tuple(place for _, place in members),
        spread,
    )


def _members(names: str, city: City, directory: Directory) -> list[tuple[float, Place]]:
    """Those that have listings and an income in the census, the poorest first."""
    town, found = census.municipality(city.name, city.state), []
    for name in filter(None, map(str.strip, names.split(","))):
        incomes = [
            one.income for one in census.quarters_named(name) if one.municipality == town and one.income
        ]
        places = [place for place in directory.exactly(name_key(name)) if place.listings]
        if incomes and places:
            found.append((incomes[0], places[0]))
    return sorted(found, key=lambda member: member[0])

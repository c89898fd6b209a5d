"""A city's zones, such as Rio's Zona Sul: narrower than the city, and wider than a neighbourhood."""

import math
import re
from dataclasses import dataclass

import numpy as np

from avm.base.folding import words
from avm.base.message import Message
from avm.places import census
from avm.places.candidates import WhichNeighborhood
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
# The neighbourhoods where most of a zone's homes are offered. In any other zone, the neighbourhood is asked.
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
    """Valued as its `neighborhood`, the middle one by income, with a range widened by `spread`.

    One whose members are unknown is its whole city.
    """

    zone: str = ""
    members: tuple[Place, ...] = ()  # its main neighbourhoods
    spread: float = 0  # the SD of log income among its neighbourhoods, which stands for that of their prices

    @property
    def name(self) -> str:
        return self.zone if self.members else self.city.name

    @property
    def label(self) -> str:
        return f"{self.zone}, {self.city.label}" if self.members else self.city.label

    @property
    def is_one_neighborhood(self) -> bool:
        return False

    @property
    def facts(self) -> dict[str, str | None]:
        return super().facts | {"neighborhood": self.zone if self.members else None}


def is_zone(name: str) -> bool:
    return bool(_ZONE.fullmatch(words(name)))


def place_of(name: str, city: City, directory: Directory) -> Place:
    match = _ZONE.fullmatch(words(name))
    said = match[match.lastindex or 0] if match else ""
    side = _SIDES.get(said, said)
    members = _members(_MEMBERS.get((words(city.name), side), ""), city, directory)
    if len(members) < FEWEST_MEMBERS:
        note = Message("zone_is_wide", name=name, hint="")
        return Zone(city, notes=(note,), doubt=WhichNeighborhood(Message("zone_is_unknown", name=name), city))
    incomes, listings = np.array([(math.log(income), place.listings) for income, place in members]).T
    middle = members[int(listings.cumsum().searchsorted(listings.sum() / 2))][1]
    spread = math.sqrt(np.cov(incomes, aweights=listings, ddof=0))
    note = Message("zone_is_wide", name=name, hint=Message("zone_as_its_middle", middle=middle.name))
    places = tuple(place for _, place in members)
    return Zone(
        city, middle.neighborhood, notes=(note,), zone=f"Zona {side.title()}", members=places, spread=spread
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

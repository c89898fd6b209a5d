"""What people call places, where that is not their name in listings or in the census."""

import re
from functools import cache
from typing import NamedTuple

from avm.base.folding import words
from avm.places.names import name_key

# City → "everyday names = proper names". Of the proper names, the first that a model has is meant.
_NAMES = {
    ("Rio de Janeiro", "RJ"): """barra, jardim oceanico, peninsula = Barra da Tijuca; copa, bairro peixoto,
        lido = Copacabana; recreio = Recreio dos Bandeirantes; arpoador = Ipanema; alto leblon, baixo leblon =
        Leblon; baixo gavea = Gávea; horto = Jardim Botânico; fonte da saudade = Lagoa; jpa = Jacarepaguá;
        freguesia, freguesia jpa = Freguesia (Jacarepaguá); lapa = Lapa, Centro; largo do machado = Catete;
        usina, muda, saens pena = Tijuca; valqueire = Vila Valqueire""",
    ("São Paulo", "SP"): """itaim = Itaim Bibi; pompeia = Vila Pompeia, Perdizes; vila madá = Vila Madalena;
        jardins = Jardim Paulista; analia franco = Jardim Anália Franco, Vila Formosa; panamby, panambi =
        Vila Andrade; chacara klabin, klabin = Chácara Klabin, Jardim Vila Mariana, Vila Mariana; bixiga,
        bexiga = Bela Vista; baixo augusta = Consolação; brooklin, brooklyn = Brooklin Paulista; moema
        passaros, moema indios = Moema; vnc = Vila Nova Conceição; faria lima = Itaim Bibi; paulista = Bela
        Vista; berrini = Cidade Monções; real parque = Real Parque, Morumbi; higienopolis = Higienópolis,
        Consolação""",
    ("Florianópolis", "SC"): """ingleses = Ingleses do Rio Vermelho; lagoa = Lagoa da Conceição; canas =
        Canasvieiras; novo campeche = Campeche; rio vermelho = São João do Rio Vermelho; beira mar norte =
        Centro""",
    ("Fortaleza", "CE"): "luciano cavalcante = Engenheiro Luciano Cavalcante",
    ("Goiânia", "GO"): "alphaville, alphaville flamboyant = Residencial Alphaville Flamboyant",
    ("Porto Alegre", "RS"): "moinhos = Moinhos de Vento",
    ("Curitiba", "PR"): "champagnat = Bigorrilho; ecoville = Ecoville, Mossunguê",
    ("Salvador", "BA"): "corredor da vitoria = Vitória",
    ("Recife", "PE"): "setubal = Boa Viagem",
    ("Londrina", "PR"): "gleba palhano, palhano = Gleba Fazenda Palhano",
    ("Barueri", "SP"): """alphaville residencial 0, alphaville 0 = Alphaville Residencial Zero; alphaville
        residencial 1, alphaville 1 = Alphaville Residencial Um; alphaville residencial 2, alphaville 2 =
        Alphaville Residencial Dois""",
    ("Ceilândia", "DF"): "guariroba = Ceilândia Sul",
    ("Brasília", "DF"): "habitacoes individuais sul = Lago Sul; habitacoes individuais norte = Lago Norte",
}  # fmt: skip
# A name's first word, which people leave out: "Anália Franco", "Sulacap", "Itaparica".
_GENERIC = frozenset("vila jardim parque residencial praia chacara conjunto loteamento habitacional".split())
# Blocks such as "308 Norte". Brasília's, up to the 400s, are superquadras.
_BLOCK = re.compile(r"([1-9])(0[1-9]|1[0-6]) (norte|sul)")
# State → the city that has such blocks, and what it calls its two sides.
_PLANNED = {"DF": ("Brasília", "Asa"), "TO": ("Palmas", "Plano Diretor")}
# Names that take in many towns, folded.
MANY_TOWNS = (
    "abc", "grande abc", "baixada fluminense", "baixada santista", "regiao dos lagos", "serra gaucha",
    "vale do paraiba", "vale dos sinos", "vale do aco", "alto tiete", "triangulo mineiro",
)  # fmt: skip


class Alias(NamedTuple):
    city: str
    state: str
    proper: list[str]


class Block(NamedTuple):
    state: str
    city: str
    neighborhood: str
    address: str | None


@cache
def by_key() -> dict[str, list[Alias]]:
    found: dict[str, list[Alias]] = {}
    for (city, state), table in _NAMES.items():
        for entry in table.split(";"):
            everyday, proper = ([name.strip() for name in side.split(",")] for side in entry.split("="))
            for name in everyday:
                found.setdefault(name_key(name), []).append(Alias(city, state, proper))
    return found


def of(name: str) -> list[Alias]:
    return by_key().get(name_key(name), [])


def short_keys(key: str) -> list[str]:
    """The keys of a name without its generic first word, and without its end: "Quintino [Bocaiúva]"."""
    first, *rest = key.split() or [""]
    if first in _GENERIC:
        return [" ".join(rest)] if len("".join(rest)) > 5 else []
    heads = [" ".join([first, *rest[:size]]) for size in range(len(rest))]
    return [head for head in heads if len(head) > 6 and head not in ("condominio", "industrial", "distrito")]


def without_generic(key: str) -> str:
    first, _, rest = key.partition(" ")
    return rest if rest and first in _GENERIC else key


def block(name: str, state: str | None = None) -> Block | None:
    """With no state, Brasília's."""
    match, state = _BLOCK.fullmatch(words(name)), state or "DF"
    if not match or state not in _PLANNED:
        return None
    city, half = _PLANNED[state]
    hundreds, number, side = match.groups()
    street = f"SQ{side[0].upper()} {hundreds}{number}" if state == "DF" and hundreds <= "4" else None
    return Block(state, city, f"{half} {side.title()}", street)

"""Brazil's states and cities, whether or not a model covers them."""

from avm.base.folding import words
from avm.base.once import loaded_once
from avm.places import census, regions

STATES = {
    "AC": ("Acre", "Rio Branco"), "AL": ("Alagoas", "Maceió"), "AM": ("Amazonas", "Manaus"),
    "AP": ("Amapá", "Macapá"), "BA": ("Bahia", "Salvador"), "CE": ("Ceará", "Fortaleza"),
    "DF": ("Distrito Federal", "Brasília"), "ES": ("Espírito Santo", "Vitória"), "GO": ("Goiás", "Goiânia"),
    "MA": ("Maranhão", "São Luís"), "MG": ("Minas Gerais", "Belo Horizonte"),
    "MS": ("Mato Grosso do Sul", "Campo Grande"), "MT": ("Mato Grosso", "Cuiabá"), "PA": ("Pará", "Belém"),
    "PB": ("Paraíba", "João Pessoa"), "PE": ("Pernambuco", "Recife"), "PI": ("Piauí", "Teresina"),
    "PR": ("Paraná", "Curitiba"), "RJ": ("Rio de Janeiro", "Rio de Janeiro"),
    "RN": ("Rio Grande do Norte", "Natal"), "RO": ("Rondônia", "Porto Velho"), "RR": ("Roraima", "Boa Vista"),
    "RS": ("Rio Grande do Sul", "Porto Alegre"), "SC": ("Santa Catarina", "Florianópolis"),
    "SE": ("Sergipe", "Aracaju"), "SP": ("São Paulo", "São Paulo"), "TO": ("Tocantins", "Palmas"),
}  # fmt: skip
CAPITALS = {words(capital): state for state, (_, capital) in STATES.items()}
NICKNAMES = {
    "rio": "rio de janeiro", "sampa": "sao paulo", "sp": "sao paulo", "rj": "rio de janeiro",
    "floripa": "florianopolis", "bsb": "brasilia", "bh": "belo horizonte", "poa": "porto alegre",
    "gyn": "goiania", "plano piloto": "brasilia", "sbc": "sao bernardo do campo",
    "sao bernardo": "sao bernardo do campo", "sao caetano": "sao caetano do sul",
    "ssa": "salvador", "cwb": "curitiba", "jampa": "joao pessoa", "fortal": "fortaleza", "vix": "vitoria",
    "beaga": "belo horizonte", "bc": "balneario camboriu", "sjc": "sao jose dos campos", "udi": "uberlandia",
    "rio preto": "sao jose do rio preto", "sjrp": "sao jose do rio preto", "ribeirao": "ribeirao preto",
    "jaboatao": "jaboatao dos guararapes", "mogi": "mogi das cruzes", "jf": "juiz de fora",
    "foz": "foz do iguacu", "sjp": "sao jose dos pinhais",
    "santana do livramento": "sant ana do livramento",
}  # fmt: skip
# Towns whose names fold to a nickname, and that an accent tells from it.
_NOT_NICKNAMES = ("poá",)
_STATE_CODES = {words(name): code for code, (full, _) in STATES.items() for name in (code, full)}


def state_code(text: str) -> str | None:
    return _STATE_CODES.get(words(text))


def nicknamed(name: str) -> str | None:
    """The folded name of the city that has this nickname."""
    return None if name.strip().lower() in _NOT_NICKNAMES else NICKNAMES.get(words(name))


@loaded_once
def cities() -> dict[str, dict[str, str]]:
    """Folded name → state → the name as it is written."""
    found = census.names_by_key()
    for state, (_, names) in regions.DIVIDED.items():
        for name in names:
            found.setdefault(words(name), {})[state] = name
    return found


def only_state(city: str) -> str | None:
    states = list(cities().get(words(city), {}))
    return states[0] if len(states) == 1 else None


def true_state(city: str, state: str | None) -> str | None:
    """Portals file the towns around a divided municipality under its state."""
    around = regions.AROUND.get(state or "")
    if around and state not in (states := cities().get(words(city), {})) and around in states:
        return around
    return state

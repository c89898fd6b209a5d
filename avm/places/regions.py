"""Municipalities whose regions portals and the post list as cities of their own."""

from avm.base.folding import words

# State → its only municipality, and that one's regions.
DIVIDED = {
    "DF": ("Brasília", (
        "Águas Claras", "Brazlândia", "Candangolândia", "Ceilândia", "Cruzeiro", "Gama", "Guará", "Itapoã",
        "Jardim Botânico", "Núcleo Bandeirante", "Paranoá", "Planaltina", "Recanto das Emas", "Riacho Fundo",
        "Samambaia", "Santa Maria", "São Sebastião", "Sobradinho", "Taguatinga", "Varjão", "Vicente Pires",
    )),
}  # fmt: skip
# The state that lies around it.
AROUND = {"DF": "GO"}


def is_divided(state: str | None) -> bool:
    """Whether all of this state's cities are parts of one municipality."""
    return state in DIVIDED


def municipality_of(city: str, state: str | None) -> str:
    return DIVIDED[state][0] if state in DIVIDED else city


def is_region(city: str, state: str | None) -> bool:
    """Águas Claras is one. Brasília itself is not."""
    return municipality_of(city, state) != city


def region_in(name: str, state: str | None) -> str | None:
    """The region that a name is, or is a part of: "Guará II", "Cruzeiro Novo"."""
    _, regions = DIVIDED.get(state or "", ("", ()))
    return next((region for region in regions if f" {words(region)} " in f" {words(name)} "), None)


def split_posted(neighborhood: str, state: str | None) -> tuple[str, str | None]:
    """A neighbourhood and its region, which the post writes in brackets: "Norte (Águas Claras)"."""
    if not is_divided(state):
        return neighborhood, None
    inner, _, outer = neighborhood.removesuffix(")").partition(" (")
    return inner, region_in(outer or inner, state)

"""The labelled conversations of benchmarks/messages, and what each turn should leave true."""

from dataclasses import dataclass, field, replace
from pathlib import Path

MESSAGES = Path(__file__).parent / "messages"
PLAIN_NUMBERS = {
    "area_m2": "{:g} m²",
    "bedrooms": "{:g} quartos",
    "suites": "{:g} suítes",
    "bathrooms": "{:g} banheiros",
    "parking": "{:g} vagas",
    "condo_fee": "condomínio R$ {:g}",
}
PLAIN_TYPES = {"apartment": "apartamento", "house": "casa"}
PLAIN_MARKETS = {
    "level": "preço do m² em {}",
    "yield": "rentabilidade do aluguel em {}",
    "compare": "compare {}",
    "ranking": "bairros mais caros de {}",
    "lowest": "bairros mais baratos de {}",
    "trend": "valorização em {}",
}


@dataclass(frozen=True)
class Home:
    facts: dict[str, str | float] = field(default_factory=dict)
    price: float | None = None
    rent: float | None = None
    comparables: tuple[float, ...] = ()
    adjustments: tuple[float, ...] = ()


@dataclass(frozen=True)
class Turn:
    writer: str
    text: str
    kind: str
    labels: dict[str, str]
    is_follow_up: bool
    before: Home
    home: Home


def conversations() -> list[list[Turn]]:
    return [
        _turns(path.stem, block.splitlines())
        for path in sorted(MESSAGES.glob("*.txt"))
        for block in path.read_text(encoding="utf-8").strip().split("\n\n")
    ]


def _turns(writer: str, lines: list[str]) -> list[Turn]:
    turns: list[Turn] = []
    homes: dict[int, Home] = {}
    current, home, undone = 0, Home(), Home()
    for line in lines:
        text, kind, *rest = line.split(" | ")
        pairs = (label.partition("=") for cell in rest for label in cell.split("; "))
        labels = {name: value for name, _, value in pairs}
        before = home
        if "new" in labels:
            current, home = len(homes) + 1, Home()
        elif "back" in labels:
            current = int(labels["back"])
            home = homes[current]
        home = undone if "undo" in labels else _changed(home, labels)
        if home != before:
            homes[current], undone = home, before
        turns.append(Turn(writer, text, kind, labels, bool(turns), before, home))
    return turns


def _changed(home: Home, labels: dict[str, str]) -> Home:
    home = replace(home, facts=home.facts | _facts(labels))
    if "price" in labels:
        home = replace(home, price=float(labels["price"]))
    if "rent" in labels:
        home = replace(home, rent=float(labels["rent"]))
    if "comparables" in labels:
        home = replace(home, comparables=_numbers(labels["comparables"]))
    if "adjust" in labels:
        home = replace(home, adjustments=_numbers(labels["adjust"]))
    return home


def _facts(labels: dict[str, str]) -> dict[str, str | float]:
    neighborhood, _, city = labels.get("in", "").partition("/")
    names = {"property_type": labels.get("property_type"), "neighborhood": neighborhood, "city": city}
    numbers = {name: float(labels[name]) for name in PLAIN_NUMBERS if name in labels}
    return {name: value for name, value in names.items() if value} | numbers


def _numbers(cell: str) -> tuple[float, ...]:
    return tuple(float(number) for number in cell.split(",") if number)


def plain_change(turn: Turn) -> list[str]:
    """The turn in the plainest words, to say in its place."""
    if turn.kind == "market":
        return [_plain_market(turn.labels)]
    if turn.kind == "metrics":
        return [f"qual é o erro do modelo em {turn.labels.get('places', 'geral')}?"]
    if "undo" in turn.labels:
        return ["desfazer"]
    if "back" in turn.labels:
        return ["volta no primeiro imóvel"]
    change = _changed(Home(), turn.labels)
    messages = _plain_home(change, turn.kind, turn.home)
    if "new" in turn.labels and turn.before.facts:
        messages[0] = f"outro imóvel: {messages[0]}"
    return messages


def plain_state(turn: Turn) -> list[str]:
    """Plain messages that take an empty conversation to where the turn should leave it."""
    if turn.kind in ("market", "metrics"):
        return plain_change(turn)
    return _plain_home(turn.home, turn.kind, turn.home)


def _plain_market(labels: dict[str, str]) -> str:
    question = PLAIN_MARKETS["lowest" if "lowest" in labels else labels["question"]]
    period = f" nos últimos {labels['months']} meses" if "months" in labels else ""
    return question.format(labels["places"].replace(",", " e ")) + period


def _plain_facts(facts: dict[str, str | float]) -> list[str]:
    parts = [PLAIN_TYPES[str(facts["property_type"])]] if "property_type" in facts else []
    parts += [
        form.format(facts[name]).replace(".", ",") for name, form in PLAIN_NUMBERS.items() if name in facts
    ]
    if "city" in facts:
        parts.append(
            "em " + ", ".join(str(facts[name]) for name in ("neighborhood", "city") if name in facts)
        )
    return parts


def _plain_home(said: Home, kind: str, whole: Home) -> list[str]:
    parts = _plain_facts(said.facts)
    if kind == "rent":
        parts.append(f"aluguel de R$ {said.rent:.0f}" if said.rent else "quanto vale o aluguel?")
        return [", ".join(parts)]
    if said.price:
        parts.append(f"preço R$ {said.price:.0f}")
    messages = [", ".join(parts)] if parts else []
    if said.comparables:
        homes = (f"{whole.facts['area_m2']:.0f} m² R$ {price:.0f}" for price in said.comparables)
        messages.append("comparáveis: " + "; ".join(homes))
    messages += [f"ajuste {percent:+g}%" for percent in said.adjustments]
    return messages or ["quanto vale para venda?"]

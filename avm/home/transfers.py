"""A transfer in a city's register of the transfer tax (ITBI), and its words."""

from collections.abc import Sequence
from statistics import median
from typing import Literal

from pydantic import Field

from avm.base.message import Language, Message, say
from avm.base.result import Result
from avm.home.wording import capitalized

# A tax value over an asking one. Sales close about a tenth lower, the rows are up to three years old, and the
# estimate errs by a fifth: a ratio outside these needs another reason.
USUAL_RATIO = (0.65, 1.25)


class Transfer(Result):
    """It is shown beside an estimate, and never enters one."""

    scope: Literal["building", "street"] = Field(description="At the home's own number, or on its street")
    address: str
    neighborhood: str | None
    date: str = Field(description="YYYY-MM")
    property_type: str
    area_m2: float
    area_kind: Literal["private", "built"] = Field(description="A built area includes common parts")
    price: float = Field(description="The value that was taxed, in reais of its date. Not an asking price")
    price_per_m2: float
    source: str
    licence: str


def transfers_title(transfers: Sequence[Transfer], language: Language) -> str:
    in_building = all(transfer.scope == "building" for transfer in transfers)
    return say("transfers_in_building" if in_building else "transfers_on_street", language)


def transfers_note(transfers: Sequence[Transfer], language: Language) -> str:
    """What the figures are and are not, with the credit that their licence asks for."""
    first = transfers[0]
    areas = Message("transfers_built_areas" if first.area_kind == "built" else "transfers_private_areas")
    return say("transfers_note", language, areas=areas, source=first.source, licence=first.licence)


def transfers_gap(transfers: Sequence[Transfer], estimate_per_m2: float, language: Language) -> str:
    """Empty, unless the home's own building was taxed far from the estimate, on the same kind of area."""
    alike = [one.price_per_m2 for one in transfers if one.scope == "building" and one.area_kind == "private"]
    if len(alike) < 2 or USUAL_RATIO[0] <= median(alike) / estimate_per_m2 <= USUAL_RATIO[1]:
        return ""
    return say("transfers_gap", language, taxed=median(alike), estimate=estimate_per_m2)


def transfer_lines(
    transfers: Sequence[Transfer], language: Language, estimate_per_m2: float | None = None
) -> tuple[str, ...]:
    """A line for each transfer, any gap from the estimate, and then the note."""
    if not transfers:
        return ()
    lines = [capitalized(_line(transfer).text(language)) for transfer in transfers]
    if estimate_per_m2 and (gap := transfers_gap(transfers, estimate_per_m2, language)):
        lines.append(gap)
    return *lines, transfers_note(transfers, language)


def _line(transfer: Transfer) -> Message:
    area = Message(
        "transfer_built_area" if transfer.area_kind == "built" else "transfer_area", n=transfer.area_m2
    )
    where = transfer.address
    if transfer.scope == "street" and transfer.neighborhood:
        where += f", {transfer.neighborhood}"
    return Message(
        "transfer_line",
        date=transfer.date,
        price=transfer.price,
        unit_price=transfer.price_per_m2,
        kind=Message(transfer.property_type),
        area=area,
        where=where,
    )

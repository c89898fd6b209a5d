"""A transfer in a city's register of the transfer tax (ITBI), and its words."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from avm.base.message import Language, Message, say
from avm.base.result import Result
from avm.home.wording import capitalized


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


def transfer_lines(transfers: Sequence[Transfer], language: Language) -> tuple[str, ...]:
    """A line for each transfer, and then the note."""
    if not transfers:
        return ()
    lines = (capitalized(_line(transfer).text(language)) for transfer in transfers)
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

"""Every message, as key → (English, Portuguese). `avm.base.message` lists the formats."""

from avm.base.messages import (
    answers,
    chat,
    doors,
    facts,
    listings,
    markets,
    opinion,
    own_data,
    places,
    reading,
    refusals,
    registered,
    reports,
    tables,
    training,
    valuing,
)

MESSAGES: dict[str, tuple[str, str]] = {
    **facts.MESSAGES,
    **refusals.MESSAGES,
    **answers.MESSAGES,
    **listings.MESSAGES,
    **reports.MESSAGES,
    **chat.MESSAGES,
    **places.MESSAGES,
    **reading.MESSAGES,
    **tables.MESSAGES,
    **valuing.MESSAGES,
    **markets.MESSAGES,
    **opinion.MESSAGES,
    **own_data.MESSAGES,
    **registered.MESSAGES,
    **training.MESSAGES,
    **doors.MESSAGES,
}

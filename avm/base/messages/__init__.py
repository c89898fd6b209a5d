"""Every message, as key → (English, Portuguese). `avm.base.message` lists the formats."""

from avm.base.messages import answers, chat, facts, listings, places, reading, refusals, reports, tables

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
}

"""Facts beside a question about costs, or a declined one, are named, and not used."""

from collections.abc import Sequence

from avm.base.message import Message
from avm.chat.commands import AskOfCosts, Command, Decline
from avm.chat.utterance import Utterance
from avm.home.facts import FACTS, PLACE_FACTS, label

# A question names these as its subject.
_SUBJECTS = (*PLACE_FACTS, "date", "property_type", "area_kind", "amenities")


def unused_facts(said: Utterance, commands: Sequence[Command]) -> tuple[Message, ...]:
    reading, home = said.reading, said.conversation.home
    only_declines = all(isinstance(command, AskOfCosts | Decline) for command in commands)
    if not (home and commands and only_declines):
        return ()
    news = [name for name, value in reading.facts.items() if value != home.get(name)]
    facts = [name for name in (*news, *reading.changes) if name in FACTS and name not in _SUBJECTS]
    amenities = [name for name in reading.facts.get("amenities", ()) if name not in home.get("amenities", ())]
    names = [*map(label, facts), *map(Message, (*amenities, *reading.without))]
    return (Message("facts_not_used", names=names),) if names else ()

from avm.chat.commands import ChangeFacts
from avm.chat.fact_changes import changed_facts


def applied(reading, last):
    """The last home, as a conversation changes it by this reading."""
    removed = (*reading.removed, *reading.without)
    return changed_facts(last, ChangeFacts(facts=reading.facts, by=reading.changes, removed=removed))

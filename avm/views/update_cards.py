"""What an update of an office changed, and what it forgot."""

from typing import TYPE_CHECKING

from avm.base.message import Language, Message, say
from avm.office.changes import CHANGE_KINDS, HomeChange, SourceChange, Update
from avm.views.cards import Card, Section

if TYPE_CHECKING:
    from avm.office.forgetting import Forgotten

# Of each kind of change. The JSON names every one.
HOMES_SHOWN = 10


def update_card(update: Update, language: Language) -> Card:
    counts = {kind: len(getattr(update, kind)) for kind in CHANGE_KINDS}
    sections = [_source_section(source, language) for source in update.sources if not source.problem]
    sections += [_change_section(kind, getattr(update, kind), language) for kind in counts if counts[kind]]
    warnings = [say("office_source_kept", language, **dict(one)) for one in update.sources if one.problem]
    if update.index_problem:
        warnings.append(say("office_index_kept", language, problem=update.index_problem))
    return Card(
        title=say("office_update_title", language, **counts),
        lines=(_error_line(update).text(language),),
        sections=tuple(sections),
        warnings=tuple(warnings),
    )


def _error_line(update: Update) -> Message:
    if update.error_after is None:
        return Message("office_error_untested")
    key = "office_error_first" if update.error_before is None else "office_error_change"
    return Message(key, before=update.error_before, after=update.error_after)


def _source_section(source: SourceChange, language: Language) -> Section:
    lines = [say("office_unused", language, count=count, why=why) for why, count in source.unused.items()]
    return Section(say("office_source_read", language, name=source.name, homes=source.homes), tuple(lines))


def _change_section(kind: str, homes: tuple[HomeChange, ...], language: Language) -> Section:
    lines = []
    for home in homes[:HOMES_SHOWN]:
        key = "office_home_at" if home.old_price in (None, home.price) else "office_home_from_to"
        lines.append(say(key, language, **dict(home)))
    if len(homes) > HOMES_SHOWN:
        lines.append(say("office_more_homes", language, count=len(homes) - HOMES_SHOWN))
    return Section(say(f"office_kind_{kind}", language), tuple(lines))


def forgotten_card(forgotten: "Forgotten", language: Language) -> Card:
    lines = [say(f"office_forgot_{name}", language, count=count) for name, count in forgotten if count]
    return Card(say("office_forgot", language), tuple(lines), footer=say("office_forgot_backups", language))

"""Where each conversation stands, and where it stood at each card."""

import json
import secrets
from dataclasses import replace

from avm import InputError
from avm.base import Message
from avm.chat import Answer, Conversation
from avm.office import Office
from avm_slack import replies
from avm_slack.notes import Notes
from avm_slack.outbox import Destination
from avm_slack.state import State


class Conversations:
    """In a thread that others read, each person goes on from their own home, or else from the last card."""

    def __init__(self, office: Office | None) -> None:
        self._latest = Notes(office, "conversation", 10_000)  # by thread, or by user
        self._own = Notes(office, "part", 5_000)  # where each person left such a thread
        self._cards = Notes(office, "card", 500)  # each one's conversation, by the id in its buttons
        self._shares = Notes(office, "share", 500)  # what sharing a private card posts, by that id

    def last(self, to: Destination) -> Conversation | None:
        last = _conversation_in(self._latest.get(to.conversation))
        own = self._own_part(to)
        if not (own and (own.home or own.awaits_comparables)):
            return last
        if last and own.subject in last.homes:  # so the others' homes can be compared with it
            return own.but(homes=last.homes, current=last.homes.index(own.subject))
        return own

    def has_spoken_of(self, to: Destination, last: Conversation) -> bool:
        """Whether the current home is also this person's."""
        own = self._own_part(to)
        return not to.read_in or bool(own and own.home == last.home)

    def _own_part(self, to: Destination) -> Conversation | None:
        return _conversation_in(self._own.get(to.own_part)) if to.read_in else None

    def keep(self, to: Destination, conversation: Conversation) -> None:
        if to.read_in:
            self._own.put(to.own_part, conversation.model_dump_json(), to.user)
            if conversation.awaits_comparables:
                conversation = conversation.but(asked=None)
        self._latest.put(to.conversation, conversation.model_dump_json(), to.user)

    def keep_under(self, to: Destination, thread: Destination | None, conversation: Conversation) -> None:
        """A reply in a thread under the card, or under the message that it answers, goes on from it."""
        asking = replace(to, thread_ts=to.ts) if to.ts and not (to.thread_ts or to.private) else None
        # In the agent view every card is in a thread, and the words after a button may come outside it.
        outside = replace(to, thread_ts=None) if to.is_direct and not to.ts else None
        for one in (thread, asking, outside):
            if one and one.conversation != to.conversation:
                self.keep(one, conversation)

    def keep_card(self, to: Destination, answer: Answer) -> str:
        """The id for its buttons."""
        answer_id = secrets.token_hex(8)
        self._cards.put(answer_id, answer.conversation.model_dump_json(), to.user)
        if to.private and not answer.error:
            self._shares.put(answer_id, json.dumps(replies.shared_reply(answer, answer_id, to)), to.user)
        return answer_id

    def at_card(self, state: State) -> Conversation | None:
        return _conversation_in(self._cards.get(state.id or "")) or state.conversation

    def of_card(self, to: Destination, state: State) -> Conversation:
        """Without its comparables a home would get another value, so a forgotten card is refused."""
        if state.is_inside and not to.is_inside:
            raise InputError(Message("office_members_only"))
        if conversation := self.at_card(state):
            return conversation
        raise InputError(Message("expired"))

    def to_share(self, state: State) -> replies.Reply | None:
        kept = self._shares.get(state.id or "")
        return json.loads(kept) if kept else None


def _conversation_in(note: str | None) -> Conversation | None:
    try:
        return Conversation.model_validate_json(note) if note else None
    except ValueError:  # another release wrote it
        return None

"""The product's own questions: putting one to the user, and the commands that their reply comes to."""

from collections.abc import Sequence
from dataclasses import replace

from avm.base.errors import AvmError, Doubt, InputError, MissingFact, NotCovered
from avm.base.message import Message, say
from avm.chat.answer import Answer, Question, choice_of, refusal
from avm.chat.commands import AskOfMarket, ChangeFacts, Choose, Command, Facts, NewHome, PickHome, SetPrice
from avm.chat.conversation import Conversation
from avm.chat.evidence import index_of
from avm.chat.interpretation import Option
from avm.chat.request import Request
from avm.chat.steps import steps
from avm.home.facts import FACTS
from avm.home.wording import describe_home
from avm.places import postal

_NAMED = ("state", "city", "neighborhood")
_ANSWERABLE = (*FACTS, "place", "price", "comparables", "choice")


def asking_back(request: Request, error: AvmError, options: Sequence[Option] = ()) -> Answer:
    """A refusal. Where it is about one thing that the user can give, the next message may give it."""
    language, now = request.language, request.now
    answer = refusal(error, language, now)
    if not now.market:
        answer = _of_the_home(replace(answer, facts=now.home), error)
    field = error.field if isinstance(error, InputError) else None
    if not (field in _ANSWERABLE or options):
        return answer
    choices = [choice_of(option, language) for option in options or _options_of(request, error)]
    return answer.asking(field or "choice", choices)


def _of_the_home(answer: Answer, error: AvmError) -> Answer:
    facts, language = answer.conversation.home, answer.language
    if isinstance(error, MissingFact) and facts:
        return answer.followed_by(say("so_far", language, home=describe_home(_placed(facts), language)))
    # The user's own comparables can value a home where the model cannot.
    is_of_the_place = isinstance(error, NotCovered) and error.field in ("place", "comparables")
    if not (is_of_the_place and {"area_m2", "city"} <= facts.keys()):
        return answer
    answer = replace(answer, next_steps=steps(["comparables"], language))
    return answer.asking("comparables") if answer.conversation.comparables else answer


def _placed(facts: Facts) -> Facts:
    found = postal.locate(facts["cep"].replace("-", "")) if facts.get("cep") else None
    place = {name: getattr(found, name) for name in _NAMED} if found else {}
    return place | facts


def _options_of(request: Request, error: AvmError) -> Sequence[Option]:
    if isinstance(error, Question):
        return error.options
    if not isinstance(error, Doubt):
        return ()
    if error.field != "place":
        return [Option(label, ()) for label in error.candidates]
    places = {label: request.appraiser.places.facts_of(label) for label in error.candidates}
    return [Option(label, (ChangeFacts(facts=_stated(place)),)) for label, place in places.items()]


def _stated(facts: Facts) -> Facts:
    return {name: value for name, value in facts.items() if value is not None}


def as_meant(command: Command, last: Conversation) -> list[Command]:
    """A choice becomes its option's commands, and a reply to a question about places goes to that one."""
    commands = _chosen(command, last) if isinstance(command, Choose) else (command,)
    if last.asked and last.market:
        return [_for_the_market(one) for one in _doing(commands)]
    return _doing(commands)


def _doing(commands: Sequence[Command]) -> list[Command]:
    """The option "no" does nothing."""
    return [command for command in commands if not isinstance(command, Choose)]


def _chosen(choice: Choose, last: Conversation) -> tuple[Command, ...]:
    if choice.whole_city:
        return _whole_city(last)
    options = last.asked.options if last.asked else ()
    if choice.position is None:
        return _yes_or_no(choice, last)
    if options:
        return options[index_of(choice.position, len(options))]
    if last.asked or len(last.homes) < 2:
        raise _no_such_choice(last)
    return (PickHome(position=choice.position),)


def _yes_or_no(choice: Choose, last: Conversation) -> tuple[Command, ...]:
    """A yes takes the one option that does anything."""
    if not last.asked or choice.agrees is None:
        raise _no_such_choice(last)
    if not choice.agrees:
        return ()
    doing = [commands for commands in last.asked.options if _doing(commands)]
    if len(doing) != 1:
        raise _no_such_choice(last)
    return doing[0]


def _no_such_choice(last: Conversation) -> InputError:
    return InputError(Message("say_which" if last.asked else "nothing_asked"))


def _whole_city(last: Conversation) -> tuple[Command, ...]:
    """The one city among the options; or else the city that the talk is of."""
    options = last.asked.options if last.asked else ()
    cities = [commands for commands in options if any(map(_names_a_city, commands))]
    if len(cities) == 1:
        return cities[0]
    place = next(iter(last.places), {})
    if "city" not in place:
        raise InputError(Message("which_city"))
    city = {name: place[name] for name in ("state", "city") if name in place}
    return (AskOfMarket(varies=True, places=(city,)) if last.market else ChangeFacts(facts=city),)


def _names_a_city(command: Command) -> bool:
    facts = command.facts if isinstance(command, ChangeFacts) else {}
    return bool(facts.get("city")) and not facts.get("neighborhood")


def _for_the_market(command: Command) -> Command:
    if isinstance(command, SetPrice):
        return AskOfMarket(varies=True, amount=command.amount, may_be_thousands=command.may_be_thousands)
    if not isinstance(command, ChangeFacts | NewHome):
        return command
    if isinstance(command, NewHome) and (not command.facts or "area_m2" in command.facts):
        return command
    place = {name: value for name, value in command.facts.items() if name in _NAMED}
    home = {name: value for name, value in command.facts.items() if name not in _NAMED}
    return AskOfMarket(varies=True, places=(place,) if place else (), home=home)

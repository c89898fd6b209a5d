"""The conversation's homes side by side, and how a message's several homes join them."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import pairwise

from avm.base.errors import AvmError, InputError
from avm.base.message import Message, say
from avm.chat.answer import Answer
from avm.chat.commands import AskOfHome, Command, NewHome, ReadListing
from avm.chat.conversation import MOST_HOMES, Conversation, Subject
from avm.chat.details import valued_home
from avm.chat.request import Request
from avm.chat.valuing import appraisal_of, judgement_of
from avm.home.vocabulary import Operation
from avm.home.wording import describe_home
from avm.listings.shortlist import QUOTED_CHARS, ShortlistHome, failed_row, judged_row, ranked, valued_row
from avm.valuation.markets import Order
from avm.views import cards
from avm.views.cards import Card
from avm.views.market_cards import ALIKE_PERCENT
from avm.views.shortlist_cards import shortlist_card, shortlist_tables

Apply = Callable[[Request, Sequence[Command]], Request]


def starts_a_home(command: Command) -> bool:
    return isinstance(command, NewHome) or (isinstance(command, ReadListing) and not command.as_comparable)


def with_homes(request: Request, commands: Sequence[Command], apply: Apply) -> Request:
    """Each home is taken in apart from the others, so that one that fails keeps its row and stops none."""
    starts = [at for at, command in enumerate(commands) if starts_a_home(command)]
    groups = [commands[start:end] for start, end in pairwise([*starts, len(commands)])]
    had_homes, request = bool(request.now.homes), apply(request, commands[: starts[0]])
    if had_homes and not request.now.homes:
        request = request.but(notices=(Message("shortlist_anew"),))
    blank = Request(request.appraiser, request.language, Conversation(), None)
    with ThreadPoolExecutor(MOST_HOMES) as fetches:
        subjects, rows = zip(*fetches.map(partial(_taken_in, blank, apply), groups), strict=True)
    homes = (*request.now.numbered_homes, *subjects)[-MOST_HOMES:]
    current = max((at for at, home in enumerate(homes) if home.facts), default=0)
    now = request.now.but(homes=homes, current=current, market=None, asked=None)
    return request.but(now=now, was=now.subject, quoted=None, listing=None, rows=rows[-MOST_HOMES:])


def _taken_in(blank: Request, apply: Apply, commands: Sequence[Command]) -> tuple[Subject, ShortlistHome]:
    first, text = commands[0], ""
    if isinstance(first, ReadListing):
        text = (first.url or first.content or "")[:QUOTED_CHARS]
    try:
        alone = apply(blank, commands)
        row = _row(alone)
        subject = alone.subject.but(facts=row.facts)  # with its place as it was resolved
    except AvmError as error:
        # What was understood is kept, so that the next message can complete it.
        subject = apply(blank, first.otherwise).subject if isinstance(first, ReadListing) else Subject()
        row = failed_row(error, blank.language)
    return subject.but(is_in_a_list=True), row.model_copy(update={"description": text})


def compare_homes(request: Request, command: AskOfHome) -> Answer:
    homes, language = request.now.homes, request.language
    if len(homes) < 2:
        return _of_one_home(request, command.by)
    earlier = homes[: len(homes) - len(request.rows)]
    rows = [_row(_alone(request, home, command.by)) for home in earlier]
    shortlist = ranked([*rows, *request.rows], language)
    return Answer(
        "shortlist",
        shortlist_card(shortlist, command.by),
        language,
        figures=shortlist,
        conversation=request.now.but(listed="home"),
        tables=shortlist_tables(shortlist),
    )


def _alone(request: Request, home: Subject, by: Order) -> Request:
    """A home is judged on the sum that it has, whatever was last asked of it."""
    operation: Operation = "sale" if by == "yield" else request.operation
    if home.rent and (by == "rent" or not home.price):
        operation = "rent"
    if home.price and not (home.rent and operation == "rent"):
        operation = "sale"
    now = Conversation(homes=(home.but(operation=operation),))
    return Request(request.appraiser, request.language, now, None)


def _row(alone: Request) -> ShortlistHome:
    home = alone.subject
    try:
        if judgement := judgement_of(alone):
            return judged_row(judgement, home.rent)
        return valued_row(appraisal_of(alone, home), rent=home.rent)
    except AvmError as error:
        known = {
            "facts": home.facts,
            "price": home.asking_price(alone.operation),
            "operation": home.operation,
        }
        return failed_row(error, alone.language).model_copy(update=known)


def _of_one_home(request: Request, by: Order) -> Answer:
    valued, appraisal = valued_home(request)
    operations: dict[Order, Operation] = {"rent": "rent", "yield": "sale", "price": request.operation}
    title, lines = _two_versions(request, operations[by])
    card = Card(title, (*lines, cards.error_line(appraisal)), footer=cards.footer_with_trail(appraisal))
    now = valued.conversation.but(listed="home")
    return replace(valued, kind="appraisal", judgement=None, card=card, conversation=now)


def _two_versions(request: Request, operation: Operation) -> tuple[str, list[str]]:
    """After "e no Tucuruvi?", the two to compare are the home and what it was."""
    language, now = request.language, request.subject
    earlier = [past.homes[past.current] for past in request.now.history if past.homes]
    others = [home for home in earlier if home.facts != now.facts and "area_m2" in home.facts]
    if not others:
        raise InputError(Message("second_home_first"))
    both = [appraisal_of(request, home.but(operation=operation)) for home in (others[-1], now)]
    higher, lower = sorted(both, key=lambda one: -one.estimate)
    percent = 100 * (higher.estimate / lower.estimate - 1)
    title = say("first_is_dearer" if percent >= ALIKE_PERCENT else "two_are_alike", language, percent=percent)
    homes = [(one.estimate, describe_home(one.property.stated(), language)) for one in (higher, lower)]
    return title, [say("one_of_two", language, estimate=value, home=home) for value, home in homes]

"""One of each kind of message and view, made by the code that makes the real ones."""

from contextlib import suppress
from typing import Any

from avm import AmbiguousPlace, Appraiser, AvmError, Markets, chat
from avm.base import Language
from avm.valuation import find_places
from avm_slack import blocks, form, home, replies
from avm_slack.outbox import Destination
from avm_slack.state import State


def sample_payloads(appraiser: Appraiser, language: Language) -> dict[str, dict[str, Any]]:
    (city,) = (found.place for found in find_places(appraiser, None, 1))
    facts = appraiser.places.facts_of(city) | {"property_type": "apartment", "area_m2": 80}
    value = chat.facts_answer(appraiser, facts, language)
    ad = f"Apartamento de 80 m² em {city}, R$ 800.000"
    answers = {
        "a value": value,
        "the shortcut's verdict": chat.forwarded_answer(
            appraiser, ad, "", chat.Conversation(), language, None
        ),
        "a question back": chat.refusal(AmbiguousPlace(city, [city]), language),
        "the tested error, with a chart": chat.metrics_answer(appraiser, "", language),
    }
    # A model of one's own may have too few places to rank, or no dates. It then never sends these.
    with suppress(AvmError):
        answers["a ranking, with a table"] = chat.market_answer(Markets(appraiser).rank(city), language)
    with suppress(AvmError):
        answers["a trend, with a chart"] = chat.market_answer(Markets(appraiser).trend(city), language)
    to, state = Destination("sample", private=True), State(language=language, conversation=value.conversation)
    return {
        **{name: replies.answer_reply(answer, "sample", to) for name, answer in answers.items()},
        "an unfurl": {"blocks": blocks.unfurl_blocks(value.card)},
        "the home's form": form.home_view(to, state, facts, city),
        "the comparables' form": form.comparables_view(to, state),
        "the App Home": home.home_view(appraiser, language),
    }

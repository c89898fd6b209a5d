"""One of each kind of message and view, made by the code that makes the real ones."""

from typing import Any

from avm import AmbiguousPlace, Appraiser, chat
from avm.base import Language
from avm.valuation import find_places
from avm_slack import blocks, form, home


def sample_payloads(appraiser: Appraiser, language: Language) -> dict[str, dict[str, Any]]:
    (city,) = find_places(appraiser, None, 1)
    facts = {**appraiser.places.facts_of(city.place), "property_type": "apartment", "area_m2": 80}
    value = chat.facts_answer(appraiser, facts, language)
    question = chat.refusal(AmbiguousPlace(city.place, [city.place]), language)
    return {
        "a value": blocks.answer_message(value, share_id="sample"),
        "a question back": blocks.answer_message(question),
        "the tested error, with a chart": blocks.answer_message(chat.metrics_answer(appraiser, "", language)),
        "an unfurl": {"blocks": blocks.unfurl_blocks(value.card)},
        "the form": form.form_view(facts, city.place, language, {}),
        "the App Home": home.home_view(appraiser, language),
    }

# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .answer import Answer as Answer, Attachment as Attachment, Choice as Choice, refusal as refusal
from .conversation import Conversation as Conversation
from .market_answers import MarketResult as MarketResult, market_answer as market_answer
from .router import (
    URL as URL,
    ask as ask,
    command as command,
    facts_answer as facts_answer,
    help_answer as help_answer,
    language_for as language_for,
    listing_answer as listing_answer,
    metrics_answer as metrics_answer,
    places_answer as places_answer,
)

# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .answer import Answer as Answer, Attachment as Attachment, Choice as Choice, refusal as refusal
from .commands import (
    AskOfHome as AskOfHome,
    AskOfOffice as AskOfOffice,
    Command as Command,
    OpenListing as OpenListing,
)
from .conversation import Conversation as Conversation
from .forwarded import forwarded_answer as forwarded_answer, offers_comparables as offers_comparables
from .language import language_for as language_for
from .language_model import LanguageModel as LanguageModel
from .links import URL as URL
from .market_answers import MarketResult as MarketResult, market_answer as market_answer
from .model_answers import (
    help_answer as help_answer,
    metrics_answer as metrics_answer,
    places_answer as places_answer,
)
from .own_comparables import comparable_in as comparable_in, names_comparables as names_comparables
from .report_answer import declines_photo as declines_photo, with_photo as with_photo
from .router import (
    ask as ask,
    command as command,
    comparables_answer as comparables_answer,
    facts_answer as facts_answer,
    listing_answer as listing_answer,
    press as press,
)

# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .router import (
    URL as URL,
    Answer as Answer,
    ask as ask,
    command as command,
    facts_answer as facts_answer,
    help_answer as help_answer,
    language_for as language_for,
    listing_answer as listing_answer,
    metrics_answer as metrics_answer,
    places_answer as places_answer,
    refusal as refusal,
)

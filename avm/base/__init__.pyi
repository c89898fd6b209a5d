# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .logs import fault_of as fault_of, logged_request as logged_request, start_log as start_log
from .message import (
    LANGUAGES as LANGUAGES,
    Language as Language,
    Message as Message,
    fill as fill,
    number as number,
    say as say,
)
from .months import month_number as month_number, month_text as month_text
from .result import Result as Result
from .series import Series as Series

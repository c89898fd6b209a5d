# What the doors may use of this layer. Each name is loaded when it is first asked for.
from .collector import Collector as Collector
from .judge import Judge as Judge, Judgement as Judgement, Verdict as Verdict
from .shortlist import (
    Shortlist as Shortlist,
    ShortlistHome as ShortlistHome,
    check_count as check_count,
    is_link as is_link,
    rank_homes as rank_homes,
)
from .store import open_store as open_store

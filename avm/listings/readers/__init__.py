"""One reader for each portal. A reader knows its pages by their content, and gives None for others."""

from collections.abc import Callable
from importlib import import_module

from avm.listings.listing import Listing, Results
from avm.listings.page import Page

# The modules of this package that have a `read`, in the order in which they are tried.
PORTALS = ("zap", "olx", "quintoandar", "imovelweb", "dfimoveis", "kenlo")
READERS: list[Callable[[Page], Listing | Results | None]] = [
    import_module(f"{__name__}.{portal}").read for portal in PORTALS
]

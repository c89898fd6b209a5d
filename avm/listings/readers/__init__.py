"""One reader for each portal. A reader knows its pages by their content, and gives None for others."""

from collections.abc import Callable

from avm.listings.listing import Listing, Results
from avm.listings.page import Page
from avm.listings.readers import dfimoveis, imovelweb, kenlo, olx, quintoandar, zap

READERS: tuple[Callable[[Page], Listing | Results | None], ...] = (
    zap.read,
    olx.read,
    quintoandar.read,
    imovelweb.read,
    dfimoveis.read,
    kenlo.read,
)

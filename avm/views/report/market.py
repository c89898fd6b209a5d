"""The report's chapters about the market around the home."""

from avm.base.errors import AvmError
from avm.base.message import Message, say
from avm.home.appraisal import Appraisal
from avm.places import census
from avm.places.records import Point, km_between
from avm.valuation.appraiser import Appraiser
from avm.valuation.markets import Markets, PlacePrice, TypicalHome
from avm.valuation.submarket import FEW_LISTINGS
from avm.views.formats import about, shortened, signed_percent
from avm.views.market_cards import market_view
from avm.views.report import figures, gaps
from avm.views.report.document import Beside, Chapter, Column, Grid, Text, row_of
from avm.views.report.maps import Spot, price_map

# As many rows as stand beside the map.
NEIGHBOURS = 11
NAME_CHARS = 60
# The largest districts reach about this far from their centres.
STRAY_KM = 6


def nearby(appraiser: Appraiser, appraisal: Appraisal) -> Chapter | None:
    spots = _spots(appraiser, appraisal)
    if len(spots) < 2:
        return None
    language, home, rows = appraisal.language, appraisal.property, []
    for at, spot in enumerate(spots):
        gap = signed_percent(100 * (spot.per_m2 / spots[0].per_m2 - 1), language, 0)
        name, price = shortened(spot.name, NAME_CHARS), about(spot.per_m2, language)
        rows.append(row_of(str(at + 1), name, price, gap if at else "", strong=at == 0))
    name, price, gap = say("map_columns", language).split("|")
    columns = [Column("", 0.08), Column(name, 0.47, numeric=False), Column(price, 0.25), Column(gap, 0.2)]
    figure, is_outlined = price_map(spots, home.city or "", home.state or "", language)
    drawn = say("map_outlines" if is_outlined else "map_centres", language)
    note = Text(f"{say('map_note', language, place=spots[0].name)} {drawn}", "note")
    own = Message("gap_from_map", price=spots[0].per_m2, place=spots[0].name)
    why = gaps.explained(appraisal, spots[0].per_m2, own, Message("gap_map"))
    return Chapter(say("map_title", language), [Beside(figure, Grid(columns, rows)), note, *why])


def _spots(appraiser: Appraiser, appraisal: Appraisal) -> list[Spot]:
    """The home's neighbourhood, and then its neighbours that have enough listings, dearest first."""
    home = appraisal.property
    try:
        # More than are shown, since some have enough listings only of the other operation.
        own, *others = Markets(appraiser).nearby(home, TypicalHome.like(home), 3 * NEIGHBOURS).rows
    except AvmError:  # no neighbourhood, or one that the model lacks
        return []
    if not (own_spot := _spot(own, appraisal, least_listings=0)):
        return []
    spots = [spot for row in others if (spot := _spot(row, appraisal, FEW_LISTINGS))]
    return [own_spot, *sorted(spots[:NEIGHBOURS], key=lambda spot: -spot.per_m2)]


def _spot(row: PlacePrice, appraisal: Appraisal, least_listings: int) -> Spot | None:
    quote = row.rent if appraisal.operation == "rent" else row.sale
    if not quote or quote.listings < least_listings:
        return None
    if not row.centre or _is_misplaced(row, row.centre):
        return None
    return Spot(row.name, row.centre, quote.per_m2)


def _is_misplaced(row: PlacePrice, centre: Point) -> bool:
    """A centre that comes from listings may be a namesake's, across the city from the census's outline."""
    city = census.municipality(row.city, row.state)
    return any(
        quarter.municipality == city
        and quarter.is_outlined
        and quarter.centre
        and km_between(centre, quarter.centre) > STRAY_KM
        for quarter in census.quarters_named(row.name)
    )


def trend(appraiser: Appraiser, appraisal: Appraisal) -> Chapter | None:
    language = appraisal.language
    try:
        moved = Markets(appraiser).trend(appraisal.property, appraisal.operation)
    except AvmError:  # no index there
        return None
    if len(moved.points) < 2:
        return None
    card = market_view(moved, language).card
    blocks = (
        Text(f"{card.title}."),
        Text(" ".join(card.lines)),
        figures.trend_line(moved, language, card.title),
        Text(" ".join((card.footer, *card.warnings)), "note"),
    )
    return Chapter(say("report_trend_title", language), blocks)

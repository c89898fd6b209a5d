"""From tables to listings fit to learn from, with a count for every rule."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from avm.base.arrays import Ints
from avm.base.errors import InputError
from avm.base.folding import code_key, words
from avm.base.message import Language, Message, say
from avm.base.numbers import cep_digits
from avm.data import codes, copies, exports, itbi, lets, privacy, remarks
from avm.data.cells import each, each_text, filled
from avm.data.place_cells import cities_with, states_with
from avm.data.table import Table, name_of_row
from avm.home.ages import counted_ages
from avm.home.closing import Gap
from avm.home.facts import BOUNDS, FEES, PLACEHOLDER_FEE, POINT, PRICE_BOUNDS, RENT_BOUNDS
from avm.home.property import FAMILIES, HOME_TYPES, Basis, family_of
from avm.home.validity import RULES
from avm.home.vocabulary import Operation
from avm.places import census, gazetteer, outlines, postal, regions
from avm.places.location import Location
from avm.places.names import address_keys, name_key, written
from avm.places.records import Point, km_between

# A price per m² five times off its neighbourhood's is a typing slip, a rent or a down payment.
OUTLIER_LOG = 1.6
# Fewer listings than this say nothing about a city, and would be no aggregate in a shareable model.
CITY_ROWS = 5
# A source with fewer rows has no level of its own to learn.
SOURCE_ROWS = 30
# Real fees stray from their usual share of the price by a quarter or more, and not by 1%.
DERIVED_SPREAD = 0.01
# Where no column holds the city, this share of rows without one is worth a question.
UNPLACED_SHARE = 1 / 3
# So many of the rows whose price cannot be read are named.
NAMED_ROWS = 5
# Degrees: about 55 km from the city's other listings.
STRAY_POINT = 0.5


@dataclass
class Tally:
    read: int = 0
    dropped: Counter[Message] = field(default_factory=Counter)
    blanked: Counter[Message] = field(default_factory=Counter)

    def drop(self, rows: pd.DataFrame, bad: pd.Series, why: Message) -> pd.DataFrame:
        self.dropped[why] += int(bad.sum())
        return rows[~bad]

    def blank(self, rows: pd.DataFrame, bad: pd.Series, names: list[str], why: Message) -> None:
        self.blanked[why] += int(bad.sum())
        if bad.any():
            rows.loc[bad, names] = np.nan

    def lines(self, language: Language = "en") -> list[str]:
        return [
            *(say("tally_dropped", language, count=n, why=why) for why, n in self.dropped.items() if n),
            *(say("tally_blanked", language, count=n, why=why) for why, n in self.blanked.items() if n),
            say("tally_kept", language, kept=self.read - self.dropped.total(), read=self.read),
        ]


def listings_of(table: Table, basis: Basis | None = None) -> pd.DataFrame:
    """A table's rows, each marked with its source, once the table is known to have what training needs."""
    table.require("price", "area_m2")
    rows = table.deals.reset_index(names="row").assign(table=table.name)
    _blank_worded_prices(rows, table)
    _place_by_cep(rows)
    _place_by_point(rows)
    if rows["city"].isna().mean() > (0.99 if table.has("city") else UNPLACED_SHARE):
        raise InputError(Message("rows_lack_city", name=table.name))
    if not (table.has("neighborhood") or table.has("location")):
        _forget_rare_names(rows)
    rows["source"] = _sources(rows["source"], Path(table.name).stem)
    if table.basis == "assessed":  # such a value is no price, whatever became of the home
        rows["basis"] = basis or "assessed"
    rows["basis"] = rows["basis"].fillna(basis or "asking")
    _give_one_area_kind(rows, tuple(table.sheet.header) == itbi.HEADER)
    return rows


def _blank_worded_prices(rows: pd.DataFrame, table: Table) -> None:
    """A price of "sob consulta" is missing. Only one with a figure is unreadable."""
    unread = rows.loc[np.isinf(rows["price"]), "row"]
    worded = [at for at, row in unread.items() if not any(map(str.isdigit, str(table.cell(row, "price"))))]
    rows.loc[worded, "price"] = np.nan


def _give_one_area_kind(rows: pd.DataFrame, is_itbi: bool) -> None:
    """A register's areas are all built ones. In a list of auctions, the few such deeds are left out."""
    if is_itbi or (rows["has_common_parts"].any() and (rows["area_kind"] == "built").mean() > 0.5):
        rows["area_kind"] = "built"
    else:
        rows["area_kind"] = "usable"
        rows["problem"] = rows["problem"].mask(rows["has_common_parts"], Message("area_with_common_parts"))


def _is_in(posted: Location, city: str) -> bool:
    return regions.is_divided(posted.state) or words(city) == words(posted.city or "")


def _place_by_cep(rows: pd.DataFrame) -> None:
    """A CEP fills a row's gaps, unless the row names another city."""
    wanted = rows["cep"].where(rows[list(Location._fields)].isna().any(axis=1))
    found = each_text(wanted, lambda cep: (digits := cep_digits(cep)) and postal.locate(digits))
    agrees = [
        bool(place) and (not isinstance(city, str) or _is_in(place, city))
        for place, city in zip(found, rows["city"], strict=True)
    ]
    for at, part in enumerate(Location._fields if any(agrees) else ()):
        parts = [place[at] if ok else None for place, ok in zip(found, agrees, strict=True)]
        rows[part] = pd.Series(filled(rows[part].to_numpy(), np.array(parts, object)), dtype=object)


def _place_by_point(rows: pd.DataFrame) -> None:
    """Within the outlines of the capitals' neighbourhoods. A city's nearest centre would often be wrong."""
    is_unplaced = rows["city"].isna() & rows["latitude"].notna() & rows["longitude"].notna()
    capitals = [census.municipality(name, state) for state, (_, name) in gazetteer.STATES.items()]

    @cache
    def place(point: Point) -> tuple[str | None, ...]:
        city = min(filter(None, capitals), key=lambda city: km_between(point, city.centre))
        hood = outlines.neighborhood_at(point, city)
        return (hood, city.name, city.state) if hood else (None, None, None)

    points = rows.loc[is_unplaced & np.isfinite(rows["latitude"] + rows["longitude"]), list(POINT)].round(4)
    found = pd.DataFrame(
        map(place, map(tuple, points.to_numpy())), points.index, Location._fields[1:], object
    )
    for part in found if len(found) else ():
        rows[part] = rows[part].where(rows[part].notna(), found[part])


def _forget_rare_names(rows: pd.DataFrame) -> None:
    """What follows a street in an address is taken for its neighbourhood, but may be the owner's name."""
    counts = rows["neighborhood"].value_counts()
    unknown = [name for name in counts.index[counts < CITY_ROWS] if not cities_with(name)]
    rows.loc[rows["neighborhood"].isin(unknown) & rows["address"].notna(), "neighborhood"] = None


def _sources(stated: pd.Series, default: str) -> pd.Series:
    """A column of sources names a few portals. In an appraiser's sample it names each informant."""
    names = pd.Series(each_text(stated, _site_or_name), dtype=object)
    is_portal = names.map(names.value_counts()) >= SOURCE_ROWS
    return names.where(is_portal, default)


def _site_or_name(source: str) -> str:
    return source.partition("://")[2].partition("/")[0] or source


def by_operation(
    sources: Sequence[pd.DataFrame], stated: Operation | None
) -> dict[Operation, list[pd.DataFrame]]:
    """The user's operation; else sales, and rents too where rows say that they are. Sales come first."""
    if stated:
        return {stated: list(sources)}
    found: dict[Operation, list[pd.DataFrame]] = {
        "sale": [rows[rows["operation"] != "rent"] for rows in sources],
        "rent": [rows[rows["operation"] == "rent"] for rows in sources],
    }
    return {name: kept for name, parts in found.items() if (kept := [rows for rows in parts if len(rows)])}


def clean(
    sources: Sequence[pd.DataFrame], repeats: bool = False, operation: Operation = "sale", alone: bool = True
) -> tuple[pd.DataFrame, Tally]:
    """`repeats`: equal rows with different dates are separate deals, as in a register of sales.

    `alone`: a model is to learn from these rows only.
    """
    named = [_name_cities(source).assign(file=number) for number, source in enumerate(sources)]
    rows = pd.concat(named, ignore_index=True)
    uncoded = rows[rows["id"].isna()]
    if codes.is_borne_out(uncoded["code"].to_numpy(), uncoded["area_m2"].to_numpy()):
        rows["id"] = rows["code"]
    if rows["area_kind"].nunique() > 1:
        raise InputError(Message("mixed_areas"))
    tally = Tally(len(rows))
    rows = _drop_unusable(rows, operation, tally).copy()
    _blank_absurd(rows, tally)
    rows = rows.assign(**counted_ages(rows, rows["month"].median()))
    _trim_for_keys(rows)
    rows["hood_key"] = each(
        rows["neighborhood"], lambda name: name_key(name) if isinstance(name, str) else ""
    )
    keys = each(rows["address"].fillna(""), address_keys)
    rows["street"], rows["building"] = [key.street for key in keys], [key.building for key in keys]
    gated = each(rows["amenities"], lambda amenities: "gated" in amenities, bool)
    rows.loc[gated & (rows["property_type"] == "house"), "property_type"] = "condo_house"
    rows["family"] = each(
        rows["property_type"], lambda kind: family_of(kind) if isinstance(kind, str) else ""
    )
    rows = exports.with_stock_links(rows)
    rows = tally.drop(rows, _listed_again(rows, repeats), Message("drop_copy"))
    if operation == "rent":
        rows = tally.drop(rows, lets.is_office(rows), Message("drop_office"))
        rows = tally.drop(rows, lets.is_daily_rate_or_bait(rows), Message("drop_bait"))
    rows = tally.drop(rows, _outliers(rows), Message("drop_outlier"))
    if alone:
        few = rows.groupby(["state", "city"])["price"].transform("size") < CITY_ROWS
        rows = tally.drop(rows, few, Message("drop_small_city", least=CITY_ROWS))
    return rows.reset_index(drop=True), tally


def usable_rows(source: pd.DataFrame, operation: Operation) -> tuple[pd.DataFrame, Tally]:
    """Every home on offer. Unlike `clean`, it keeps the copies and the prices that stand out."""
    tally = Tally(len(source))
    rows = _drop_unusable(_name_cities(source), operation, tally).copy()
    _blank_absurd(rows, tally)
    return rows, tally


def copies_of(rows: pd.DataFrame, if_in_doubt: bool = True) -> Ints:
    """A number for each clean row, which the other copies of its home share."""
    texts = [
        rows["state"] + rows["city"],
        *(rows[name] for name in ("hood_key", "street", "building", "url")),
    ]
    texts.append(rows.get("id", pd.Series("", rows.index)).map(code_key, na_action="ignore"))
    numbered, _ = pd.factorize(pd.concat(texts).replace("", None))  # a blank is −1
    columns = dict(rows.items()) | dict(zip(copies.KEYS, numbered.reshape(len(texts), -1) + 1, strict=True))
    columns["family"] = rows["family"].map({family: code for code, family in enumerate(FAMILIES)})
    homes = copies.number_homes(copies.marks_of(columns, len(rows)), if_in_doubt)
    links = "stock_plan" if if_in_doubt else "stock_home"
    return exports.joined(homes, rows[links].to_numpy()) if links in rows else homes


def _listed_again(rows: pd.DataFrame, repeats: bool) -> pd.Series:
    """Of a home's rows at one price, all but the newest, or else the one that states the most."""
    offer = ["copy", "price", "basis"]
    if repeats:  # in a register, another month is another sale
        offer.append("month")
    rows = rows.assign(copy=copies_of(rows, if_in_doubt=False), stated=rows.notna().sum(axis=1))
    return rows.sort_values(["month", "stated"]).duplicated(offer, keep="last").sort_index()


def _name_cities(rows: pd.DataFrame) -> pd.DataFrame:
    """One spelling for each city. A missing state is the file's commonest that has such a city."""
    pairs = pd.Series(list(zip(rows["city"].fillna(""), rows["state"].fillna(""), strict=True)), rows.index)
    votes = _votes_for_states(pairs)
    named = each(pairs, lambda pair: _city_and_state(pair[0], pair[1], votes))
    spelling = {(words(city), state): city for city, state in sorted(set(named))}
    return rows.assign(city=[spelling[words(c), s] for c, s in named], state=[state for _, state in named])


def _votes_for_states(pairs: pd.Series) -> Counter[str]:
    """Each row votes for the states that have its city, and less for each when they are many."""
    votes: Counter[str] = Counter()
    for (city, _), count in pairs.value_counts().items():
        states = gazetteer.cities().get(words(city), {})
        votes.update(dict.fromkeys(states, count // max(len(states), 1) ** 2))
        if capital_of := gazetteer.CAPITALS.get(words(city)):
            votes[capital_of] += count
    return +votes


def _city_and_state(city: str, stated: str, votes: Counter[str]) -> tuple[str, str]:
    names = gazetteer.cities().get(words(city), {})
    state = gazetteer.true_state(city, gazetteer.state_code(stated))
    if names and state not in names and not regions.is_divided(state):
        state = None  # scrapers get states wrong, seldom cities
    state = state or max(states_with(city) or votes, key=lambda code: votes[code], default="")
    return names.get(state) or written(words(city) and city), state


def _drop_unusable(rows: pd.DataFrame, operation: Operation, tally: Tally) -> pd.DataFrame:
    price, area, kind = rows["price"], rows["area_m2"], rows["property_type"]
    other, possible = ("rent", PRICE_BOUNDS) if operation == "sale" else ("sale", RENT_BOUNDS)
    areas = BOUNDS["area_m2"]
    is_unreadable = np.isinf(price) & ~rows["from_price"]
    rules = {
        Message("drop_ragged"): rows["ragged"],
        Message("drop_summary"): rows["summary"],
        Message(
            "drop_operation", other=Message(f"training_{other}"), own=Message(f"training_{operation}")
        ): rows["operation"] == other,
        Message("drop_type"): kind.notna() & ~kind.isin(HOME_TYPES),
        _unreadable_prices(rows[is_unreadable]): is_unreadable,
        Message("drop_no_price"): ~np.isfinite(price),
        Message("drop_from_price"): rows["from_price"],
        Message("drop_price", low=possible[0], high=possible[1]): ~price.between(*possible),
        Message("drop_area", low=areas[0], high=areas[1]): ~area.between(*BOUNDS["area_m2"]),
        Message("drop_city"): rows["city"] == "",
    }
    problems = rows["problem"].fillna(rows["price_problem"]).dropna()
    texts = pd.Series(each(problems, lambda problem: str(InputError(problem))), problems.index, dtype=object)
    flagged = {
        problems[row]: (texts.reindex(rows.index) == text) & area.notna()
        for row, text in texts.drop_duplicates().sort_values().items()
    }
    for why, bad in (flagged | rules).items():
        rows = tally.drop(rows, bad[rows.index], why)
    return rows


def _unreadable_prices(rows: pd.DataFrame) -> Message:
    first = [
        Message("row_of_table", name=row["table"], row=name_of_row(row["row"]))
        for _, row in rows.head(NAMED_ROWS).iterrows()
    ]
    return Message("drop_unreadable_price", rows=first)


def _blank_absurd(rows: pd.DataFrame, tally: Tally) -> None:
    for name in FEES:
        tally.blank(rows, rows[name] <= PLACEHOLDER_FEE, [name], Message("blank_placeholder", name=name))
        tally.blank(rows, _follows_price(rows, name), [name], Message("blank_derived", name=name))
    for rule in RULES:
        tally.blank(rows, rule.is_broken(rows), rule.blanks, rule.cause)
    point = list(POINT)
    centre = rows[point].groupby([rows["state"], rows["city"]]).transform("median")
    stray = (rows[point] - centre).abs().max(axis=1) > STRAY_POINT
    tally.blank(rows, stray, point, Message("blank_point"))
    tally.blank(rows, np.isinf(rows["month"]), ["month"], Message("blank_date"))


def _follows_price(rows: pd.DataFrame, name: str) -> pd.Series:
    """A source that works a fee out from the price would teach the price itself."""
    share = np.log((rows[name] / rows["price"]).where(np.isfinite(rows[name])))
    by_source = share.groupby(rows["source"])
    off = (share - by_source.transform("median")).abs().groupby(rows["source"]).transform("median")
    return share.notna() & (off < DERIVED_SPREAD) & (by_source.transform("count") >= SOURCE_ROWS)


def _trim_for_keys(rows: pd.DataFrame) -> None:
    """Both may still hold a name. A model keeps their hashes, and as text only what `privacy` admits."""
    rows["address"] = _texts(rows["address"], remarks.up_to_building)
    rows["url"] = _texts(rows["url"], privacy.link_key)


def _texts(column: pd.Series, change: Callable[[str], str | None]) -> pd.Series:
    return pd.Series(each_text(column, change), column.index, dtype=object)


def _outliers(rows: pd.DataFrame) -> pd.Series:
    unit = np.log(rows["price"] / rows["area_m2"])
    city = [rows["state"], rows["city"]]
    local = unit.groupby([*city, rows["hood_key"]])
    usual = local.transform("median").where(
        local.transform("size") >= 5, unit.groupby(city).transform("median")
    )
    return (unit - usual).abs() > OUTLIER_LOG


def basis_of(sources: Sequence[pd.DataFrame]) -> Basis:
    """Of a model of these rows alone: their commonest. No gap leads from an assessed value to a price."""
    counts = pd.concat([rows["basis"] for rows in sources]).value_counts().sort_index()
    if "assessed" in counts and len(counts) > 1:
        raise InputError(Message("mixed_bases"))
    return counts.idxmax() if len(counts) else "asking"


def on_one_basis(sales: pd.DataFrame, basis: Basis) -> pd.DataFrame:
    """Clean rows, with the prices of the other basis brought to this one by the survey's gap."""
    factor = np.exp(Gap().lift if basis == "asking" else -Gap().lift)
    return sales.assign(
        price=sales["price"].where(sales["basis"] == basis, sales["price"] * factor), basis=basis
    )

"""A shortlist as a card: which home leads, a table, and what each row is."""

from collections.abc import Callable
from functools import partial

from avm.base.message import Language, Message, money, say
from avm.home.wording import describe_home
from avm.listings.shortlist import Shortlist, ShortlistHome
from avm.valuation.markets import Order
from avm.views import cards
from avm.views.cards import Card, CardTable, Section
from avm.views.formats import about, percentage, printable, shortened, signed_percent

Rows = dict[int, ShortlistHome]  # by position, from 1
BLANK = "–"
_NAME_CHARS = 20
_SUREST_PERCENT = 95  # the percentiles say nothing of the tails


def shortlist_card(shortlist: Shortlist, by: Order = "price") -> Card:
    """`by` chooses what the heading answers. The rank is always of price against value."""
    language, rows = shortlist.language, dict(enumerate(shortlist.homes, 1))
    heading = [] if by == "price" else _rent_heading(rows, by)
    heading = heading or [line for group in _by_operation(rows).values() for line in _price_heading(group)]
    title, *lines = [line.text(language) for line in heading or [Message("homes_title")]]
    homes = tuple(f"{n}. {_home_line(row, language)}" for n, row in rows.items())
    if any({"condo_fee", "iptu"} & row.facts.keys() for row in rows.values()):
        homes += (say("shortlist_fees_count", language),)
    sections = [*map(_aligned, shortlist_tables(shortlist)), Section(say("shortlist_homes", language), homes)]
    appraisals = [row.appraisal for row in rows.values() if row.appraisal]
    trails = dict.fromkeys(cards.trail_line(one.provenance, language) for one in appraisals)
    sentences = dict.fromkeys(sentence for one in appraisals for sentence in cards.footer_sentences(one))
    footer = "\n".join((" ".join(sentences), *trails))
    return Card(title, tuple(lines), tuple(sections), _warnings(rows, language), footer)


def shortlist_tables(shortlist: Shortlist) -> tuple[CardTable, ...]:
    """One for the sales, and one for the rentals."""
    language, tables = shortlist.language, []
    for operation, rows in _by_operation(dict(enumerate(shortlist.homes, 1))).items():
        header = tuple(say(f"shortlist_columns_{operation}", language).split("|"))
        cells = tuple(_cells(n, row, language)[: len(header)] for n, row in rows.items())
        tables.append(CardTable(say(f"shortlist_{operation}", language), header, cells))
    return tuple(tables)


def _by_operation(rows: Rows) -> dict[str, Rows]:
    """A home of which nothing is known stands with the first that is known."""
    usual = next((row.operation for row in rows.values() if row.operation), None)
    groups: dict[str, Rows] = {}
    for n, row in rows.items():
        groups.setdefault(row.operation or usual or "sale", {})[n] = row
    return groups


def _price_heading(rows: Rows) -> list[Message]:
    order = sorted((n for n in rows if rows[n].rank), key=lambda n: rows[n].rank or 0)
    if len(order) < 2:
        return []
    best = rows[order[0]]
    lines = [_leader(rows, order[0], order[1])]
    if best.grade == "well_below" and best.operation == "sale":
        lines.append(Message("check_bargain"))
    chances = [_chance(n, rows[n]) for n in order[1:]]
    return [*lines, Message("shortlist_chances", n=order[0], chances=chances), *_closeness(rows, order)]


def _leader(rows: Rows, first: int, second: int) -> Message:
    """Two gaps that the table shows alike are a tie."""
    gap, name = rows[first].difference_percent or 0, _name(first, rows[first])
    side = {"percent": abs(gap), "side": Message("below" if gap < 0 else "above")}
    if round(gap) == round(rows[second].difference_percent or 0):
        return Message("shortlist_tie", first=name, second=_name(second, rows[second]), **side)
    return Message(f"shortlist_best_{rows[first].operation}", name=name, **side)


def _chance(n: int, row: ShortlistHome) -> Message:
    """Rounded down to a five, so that a home that is too close never shows the cut's own figure."""
    percent = 5 * ((row.best_wins_percent or 0) // 5)
    return Message("shortlist_chance", n=n, percent=min(percent, _SUREST_PERCENT))


def _closeness(rows: Rows, order: list[int]) -> list[Message]:
    if all(len(rows[n].too_close_to) == len(order) - 1 for n in order):
        return [Message("shortlist_all_close")]
    lines = []
    for at, n in enumerate(order):
        if close := [other for other in order[at + 1 :] if other in rows[n].too_close_to]:
            lines.append(Message("shortlist_too_close", n=n, others=_numbers(close)))
    return lines


def _numbers(positions: list[int]) -> list[Message]:
    return [Message("shortlist_number", n=n) for n in sorted(positions)]


def _rent_heading(rows: Rows, by: Order) -> list[Message]:
    """ "Which rents best" may mean the highest rent or the highest yield, so both are said."""
    rents = {n: row.rent for n, row in rows.items() if row.rent}
    yields = {n: row.gross_yield_percent for n, row in rows.items() if row.gross_yield_percent}
    answers = [_highest(rows, rents, "shortlist_most_rent"), _highest(rows, yields, "shortlist_most_yield")]
    first, second = reversed(answers) if by == "yield" else answers
    return [*first, *second]


def _highest(rows: Rows, figures: dict[int, float], key: str) -> list[Message]:
    if len(figures) < 2:
        return []
    best = max(figures, key=lambda n: figures[n])
    lines = [Message(key, name=_name(best, rows[best]), figure=figures[best])]
    least = figures[best] * _lowest_share(rows[best])
    if close := [n for n, figure in figures.items() if n != best and figure >= least]:
        lines.append(Message("shortlist_rent_too_close", others=_numbers(close)))
    return lines


def _lowest_share(row: ShortlistHome) -> float:
    """The low end of its rent's range, over that rent. A rent that was given has no range."""
    assert row.appraisal
    rent = row.appraisal.rent or row.appraisal
    return rent.low / rent.estimate if row.rent == rent.estimate else 1


def _name(n: int, row: ShortlistHome) -> str:
    place = row.facts.get("neighborhood") or row.facts.get("city") or ""
    return f"{n}. {shortened(printable(place), _NAME_CHARS)}".strip()


def _cells(n: int, row: ShortlistHome, language: Language) -> tuple[str, ...]:
    """A rental's table stops before the rent."""

    def shown(figure: float | None, form: Callable[[float, Language], str]) -> str:
        return BLANK if figure is None else form(figure, language)

    is_partial = row.monthly_cost and row.unknown_costs
    return (
        _name(n, row),
        say("shortlist_place", language, n=row.rank) if row.rank else BLANK,
        shown(row.price, money),
        shown(row.estimate, about),
        shown(row.difference_percent, partial(signed_percent, digits=0)),
        say(f"shortlist_{row.grade}", language) if row.grade else BLANK,
        shown(row.price_per_m2, about),
        shown(row.monthly_cost, money) + (" + ?" if is_partial else ""),
        shown(row.rent, about),
        shown(row.gross_yield_percent, percentage),
    )


def _aligned(table: CardTable) -> Section:
    rows = (table.header, *table.rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]) for name, *cells in rows)
    return Section(table.title, tuple(lines))


def _home_line(row: ShortlistHome, language: Language) -> str:
    home = describe_home(row.facts, language) if row.facts else printable(row.description)
    parts = [home.rstrip(".") + "." if home else ""]
    if appraisal := row.appraisal:
        ends = {"low": appraisal.low, "high": appraisal.high}
        parts.append(say("shortlist_range", language, share=100 * appraisal.level, **ends))
        if appraisal.adjusted:
            parts.append(say("shortlist_adjusted", language, estimate=appraisal.adjusted.estimate))
    return " ".join(filter(None, (*parts, row.reason)))


def _warnings(rows: Rows, language: Language) -> tuple[str, ...]:
    """Each is said once, with the homes that it is of."""
    homes: dict[str, list[int]] = {}
    for n, row in rows.items():
        warnings = list(row.appraisal.warnings) if row.appraisal else []
        if row.unknown_costs:
            parts = [Message(f"shortlist_cost_{name}") for name in row.unknown_costs]
            warnings.append(say("shortlist_unknown_costs", language, parts=parts))
        for warning in warnings:
            homes.setdefault(warning, []).append(n)
    return tuple(say("shortlist_warning", language, homes=ns, warning=text) for text, ns in homes.items())

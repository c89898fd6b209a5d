"""A lender's table: which columns are the borrower's, the parts of a balance, an appraisal and its date."""

import re
from itertools import groupby
from typing import TYPE_CHECKING

from avm.base.folding import words
from avm.data.heading_words import read_heading
from avm.data.meanings import meanings_of

if TYPE_CHECKING:
    from avm.data.headers import Layout

_PLACES = {"state", "city", "neighborhood", "address", "number", "cep", "location"}
_OF_A_BUILDING = {
    "area", "m2", "usable", "built", "home", "bedrooms", "suites", "bathrooms", "parking", "floor",
}  # fmt: skip
_WHICH_APPRAISAL = {"original", "latest"}
_UNIT = re.compile(
    r"(?:(?:n|no|nr|num|numero)(?: d[ao])? )?"
    r"(?:unidade|unid|unit|apartamento|apto?|ap|complemento|torre|tower|bloco|block|quadra|lote)"
    r"(?: (?:no|number|do imovel|da garantia|unidade|apto))?"
)
_MARKET = re.compile(r"(?i)mercado|market")
_DAY_IN_HEADING = re.compile(
    r"(?i)(?<![a-z])(?:jan|fe[vb]|mar|a[bp]r|ma[iy]|ju[nl]|ago|aug|se[tp]|out|oct|nov|de[zc])[a-zç]*"
    r"(?=[\W_]*(?:de )?\d)|\d+"
)


def is_book(layout: "Layout") -> bool:
    def names(field: str, ideas: set[str]) -> bool:
        columns = (i for i, heading in enumerate(layout.headings) if field in meanings_of(heading))
        return any(layout.ideas(i) & ideas and layout.contents[i].fits(field) for i in columns)

    is_owed = "loan" in layout.chosen or names("loan", {"balance", "loan", "overdue", "not_due"})
    return is_owed or names("contract", {"contract", "loan", "quota"})


def set_aside_the_borrower(layout: "Layout") -> None:
    """A bare "Idade" or "CEP" is the borrower's or the home's by the columns around it."""
    has_borrower = any(_is_borrowers(layout, i) for i in range(len(layout.headings)))
    for i in layout.unread():
        if "age" in meanings_of(layout.headings[i]) and layout.ideas(i) <= {"age", "year"}:
            if _is_borrowers(layout, i - 1) or _is_borrowers(layout, i + 1):
                layout.ignored.add(i)
            elif has_borrower or (layout.is_book and not (i and layout.ideas(i - 1) & _OF_A_BUILDING)):
                layout.maybe_borrowers.add(i)
    if layout.is_book:
        _set_aside_addresses(layout)


def _set_aside_addresses(layout: "Layout") -> None:
    places = {i: fields for i in layout.unread() if (fields := _place_fields(layout, i))}
    of_the_home = {i for i in places if "home" in layout.ideas(i)}
    layout.ignored.update(i for i in places.keys() - of_the_home if "resid" in layout.headings[i].lower())
    told = {field for i in of_the_home for field in places[i]}
    bare = places.keys() - of_the_home
    for is_bare, group in groupby(range(len(layout.headings)), bare.__contains__):
        run = list(group)
        if not is_bare:
            continue
        before, after = run[0] - 1, run[-1] + 1
        is_apart = bool(of_the_home) and not of_the_home & {before, after}
        follows = _is_borrowers(layout, before)
        if any(places[i] & told for i in run) and (follows or is_apart):
            layout.ignored.update(run)
        elif follows:
            layout.maybe_borrowers.update(run)


def _place_fields(layout: "Layout", column: int) -> set[str]:
    return _PLACES & meanings_of(layout.headings[column]).keys()


def _is_borrowers(layout: "Layout", column: int) -> bool:
    if not 0 <= column < len(layout.headings):
        return False
    if column in layout.ignored and _place_fields(layout, column):  # an address goes on from its first part
        return _is_borrowers(layout, column - 1) or "borrower" in layout.ideas(column)
    is_name = layout.is_book and words(layout.headings[column]) in ("nome", "nome completo", "name")
    return is_name or "borrower" in layout.ideas(column)


def unit_columns(layout: "Layout") -> list[int]:
    """Those that tell a building's homes apart: "Torre", "Unidade"."""
    named = (i for i, heading in enumerate(layout.headings) if _UNIT.fullmatch(words(heading)))
    return [i for i in named if i not in layout.ignored and not _is_borrowers(layout, i - 1)]


def is_whole_balance(heading: str) -> bool:
    """ "Saldo devedor dez/25" is. "Saldo vencido", "Valor financiado" and "Saldo da poupança" may not be."""
    read = read_heading(_DAY_IN_HEADING.sub(" ", heading))
    is_other = read.ideas & {"overdue", "not_due", "original", "party"} or read.is_vague
    return heading.strip().lower() == "loan" or ("balance" in read.ideas and not is_other)


def match_balance(layout: "Layout") -> None:
    """The whole balance; or else what is overdue and what is still to fall due, which add up to it."""
    if "loan" in layout.chosen or "loan" not in layout.found:
        return
    columns = layout.found["loan"] + layout.rivals("loan")
    whole = [i for i in columns if is_whole_balance(layout.headings[i])]
    # With no loan in arrears, the overdue column is all zeros, and so fits no field.
    sums = columns + [i for _, i in layout.candidates("loan") if i not in columns]
    parts = [[i for i in sums if idea in layout.ideas(i)] for idea in ("not_due", "overdue")]
    if whole:
        layout.found["loan"] = whole[:1]
    elif all(len(part) == 1 for part in parts) and parts[0] != parts[1]:
        layout.found["loan"] = parts[0] + parts[1]
    elif parts[0]:
        layout.found["loan"] = parts[0][:1]


def drop_an_appraisals_floor(layout: "Layout") -> None:
    """Beside "Valor do laudo", "Valor mínimo" and "Valor máximo" are the ends of its range."""
    price = layout.first("price")
    if price is None or "price" in layout.chosen or "assessed" not in layout.found:
        return
    ceiling = layout.ideas(price) - {"low"} | {"high"}
    if "low" in layout.ideas(price) and any(layout.ideas(i) == ceiling for i in layout.unread()):
        del layout.found["price"]
        layout.ignored.add(price)


def appraisal_column(layout: "Layout") -> int | None:
    """An earlier appraisal, or else the price for which a financed home was bought."""
    for name in ("appraised", "assessed", *(("price",) if layout.is_book else ())):
        if name in layout.found:
            return layout.first(name)
    return None


def dates_of(layout: "Layout", value: int | None) -> list[int]:
    """The columns that may date an appraisal or a financed home's price. More than one is a doubt."""
    if value is None:
        return []
    ideas = layout.ideas(value)
    which = ideas & _WHICH_APPRAISAL
    of_appraisals = layout.found.get("appraised_month", [])
    if "appraised_month" in layout.chosen and value == appraisal_column(layout):
        return of_appraisals
    paired = [i for i in of_appraisals if layout.ideas(i) & _WHICH_APPRAISAL == which]
    if not paired and sum("assessed" in meanings_of(heading) for heading in layout.headings) < 2:
        paired = [i for i in of_appraisals if len(layout.ideas(i) & _WHICH_APPRAISAL | which) < 2]
    of_sale = [i for i in layout.found.get("listed", ()) if layout.ideas(i) & {"sale", "sold"}]
    signed = layout.found.get("signed", [])
    if not layout.is_book:
        return paired if "assessed" in ideas else []
    if ideas & {"latest", "asking"} or _MARKET.search(layout.headings[value]):  # not of the contract's day
        return paired if "assessed" in ideas else []
    if ideas & {"sale", "sold", "bought", "price"} and "assessed" not in ideas:
        return of_sale or signed or paired
    unread = map(layout.ideas, layout.unread())
    is_dated_otherwise = any("assessed" in other and other & {"date", "month", "year"} for other in unread)
    return paired or ([] if is_dated_otherwise and "original" not in ideas else signed)

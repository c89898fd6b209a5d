"""Which column holds which field, by its heading and its cells together."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.message import Message
from avm.data import itbi, kinds, loan_books, place_cells
from avm.data.contents import Contents
from avm.data.heading_words import read_heading
from avm.data.meanings import RULES, Meaning, is_heading as is_heading, meanings_of
from avm.data.quantities import PLAUSIBLE
from avm.data.sheets import Sheet
from avm.home.facts import FEES, ROOMS
from avm.home.property import HOME_TYPES
from avm.home.vocabulary import AMENITIES

_AREAS = ("usable_area", "built_area", "plain_area")
_INTERNAL = {
    *_AREAS, "total_area", "plot_area", "largest_area", "assessed", "listed", "region", "title", "signed",
    "group",
}  # fmt: skip
_AREA_OF = {"area_m2": "usable_area", "lot_m2": "plot_area"}
# What `--column` takes.
FIELDS = ("area_m2", "lot_m2", *(name for name in RULES if name not in _INTERNAL))
# Several columns may hold these, and each adds to the first.
_SHARED = {
    "property_type",
    "usable_area",
    "location",
    "amenities",
    "listed",
    "description",
    "appraised_month",
}
# A plain heading for one of these is read whatever its cells hold, so that bad cells are reported.
_NEVER_DROPPED = {*_AREAS, "price", "estimate", "date", "cep"}
# With an unknown word in it, a heading is still read as one of these fields if it has this idea.
_CLEAR_IDEAS = {
    "price": "price", "estimate": "estimate", "loan": "balance", "usable_area": "area", "built_area": "area",
    "neighborhood": "hood", "cep": "cep", "url": "url", "description": "description",
    "operation": "operation", **{name: name for name in (*ROOMS, *FEES)},
}  # fmt: skip
# No home is this large, so a column headed only "m²" with such figures is a price per m².
_LARGEST_USUAL_M2 = 1_500
# In a column with at least this many cells, what most of them hold is no accident.
_ENOUGH_CELLS = 10
_ABOUT_THE_AD = re.compile(r"anuncio|listing|\bad\b")


@dataclass
class Layout:
    """A sheet's columns, and the fields that they were found to hold."""

    headings: list[str]
    contents: list[Contents]
    found: dict[str, list[int]] = field(default_factory=dict)  # best first
    chosen: set[str] = field(default_factory=set)  # the fields that the user named a column for
    ignored: set[int] = field(default_factory=set)
    is_book: bool = False  # of loans
    maybe_borrowers: set[int] = field(default_factory=set)  # columns that may not be about the home
    keeps_blanks: bool = False  # a blank column under a plain heading is still that heading's field

    def first(self, name: str) -> int | None:
        return self.found[name][0] if name in self.found else None

    def is_plain(self, name: str) -> bool:
        """Whether the user named a field's column, or it is headed with the field's own name."""
        return name in self.chosen or (
            name in self.found and words(self.headings[self.found[name][0]]) == name
        )

    def ideas(self, column: int) -> frozenset[str]:
        return read_heading(self.headings[column]).ideas

    def unread(self, blanks: bool = False) -> list[int]:
        taken = self.ignored.union(*self.found.values())
        return [i for i in range(len(self.headings)) if i not in taken and (blanks or self.contents[i].texts)]

    def candidates(self, name: str) -> list[tuple[Meaning, int]]:
        """The unread columns whose headings could mean a field, best first."""
        meanings = ((meanings_of(self.headings[i]).get(name), i) for i in self.unread(self.keeps_blanks))
        return sorted((meaning, i) for meaning, i in meanings if meaning)

    def rivals(self, name: str) -> list[int]:
        """The candidates whose cells fit as well."""
        return [i for _, i in self.candidates(name) if self.contents[i].fits(name)]

    def add(self, name: str, column: int) -> None:
        self.found.setdefault(name, []).append(column)


def lay_out(sheet: Sheet, chosen: Mapping[str, str], ignored: Sequence[str] = ()) -> Layout:
    """`chosen` is the user's own field → heading. A heading that this sheet lacks is passed over."""
    headings = _without_shared_prefix(sheet.header)
    layout = Layout(headings, [Contents(sheet.cells[i]) for i in range(len(headings))])
    layout.keeps_blanks = sheet.is_partition
    _obey_the_user(layout, sheet, chosen, ignored)
    if tuple(sheet.header) == itbi.HEADER:
        layout.found = {name: [i] for name, i in itbi.COLUMNS.items()} | layout.found
        layout.ignored = set(layout.unread())
    layout.is_book = loan_books.is_book(layout)
    loan_books.set_aside_the_borrower(layout)
    # "Tipo" holds the operation in some files, so that is tried before the type.
    for name in dict.fromkeys(("operation", *RULES)):
        if name not in layout.chosen and not (name == "sold_price" and "price" in layout.chosen):
            _match(layout, sheet, name)
    if "sold_price" in layout.found and "price" not in layout.found:
        layout.found["price"] = layout.found.pop("sold_price")
    loan_books.drop_an_appraisals_floor(layout)
    loan_books.match_balance(layout)
    _match_by_cells(layout)
    _match_titles_as_places(layout)
    _rank_types(layout)
    return layout


def _obey_the_user(layout: Layout, sheet: Sheet, chosen: Mapping[str, str], ignored: Sequence[str]) -> None:
    for heading in ignored:
        layout.ignored.update(columns_named(sheet, heading))
    for name, heading in chosen.items():
        if columns := columns_named(sheet, heading):
            own = _AREA_OF.get(name, name)
            layout.add(own, columns[0])
            layout.chosen.add(own)


def match_columns(sheet: Sheet, chosen: Mapping[str, str]) -> dict[str, int]:
    """Field → column number."""
    found = {name: columns[0] for name, columns in lay_out(sheet, chosen).found.items()}
    return {"price": found["assessed"], **found} if "assessed" in found else found


def _without_shared_prefix(header: list[str]) -> list[str]:
    """A database's "imv_preco", "imv_area" and "imv_bairro" all start with its table's name."""
    prefixes = [heading.partition("_")[0] if "_" in heading else "" for heading in header]
    shared = {word for word, count in Counter(prefixes).items() if count > 2 and read_heading(word).is_vague}
    return [h.partition("_")[2] if p in shared else h for h, p in zip(header, prefixes, strict=True)]


def _match(layout: Layout, sheet: Sheet, name: str) -> None:
    candidates = layout.candidates(name)
    fitting = [i for meaning, i in candidates if _fits(layout, name, meaning, i)]
    plain = [i for meaning, i in candidates if not meaning.is_vague and _is_read_anyway(layout, name, i)]
    for column in (fitting or plain)[: None if name in _SHARED else 1]:
        layout.add(name, column)
        _refuse_twins(sheet, column, fitting)


def _refuse_twins(sheet: Sheet, column: int, others: list[int]) -> None:
    """Of two columns with one heading and different cells, nothing says which is meant."""
    heading = sheet.header[column]
    for other in others:
        if sheet.header[other] == heading and not sheet.cells[other].equals(sheet.cells[column]):
            raise InputError(Message("twin_columns", name=sheet.name, column=heading))


def _fits(layout: Layout, name: str, meaning: Meaning, column: int) -> bool:
    contents, ideas = layout.contents[column], layout.ideas(column)
    if not contents.texts:
        return not meaning.is_vague
    if not contents.fits(name) or _is_price_per_m2(layout, column):
        return False
    if name == "number":
        return _is_a_street_number(layout, column)
    if name == "year_built" and words(layout.headings[column]).endswith("entrega"):  # of a job, in a work log
        return not re.search(r"solicitacao|vistoria", words(" ".join(layout.headings)))
    if meaning.is_vague:
        return _fits_a_vague_heading(name, contents, ideas)
    if name == "city" and "id" in ideas:
        return contents.mostly(place_cells.is_city)
    return True


def _fits_a_vague_heading(name: str, contents: Contents, ideas: frozenset[str]) -> bool:
    if name == "city":
        return contents.mostly(place_cells.is_city)
    if name == "property_type":
        return contents.mostly(kinds.is_type)
    return _CLEAR_IDEAS.get(name) in ideas and _is_no_other_figure(name, contents)


def _is_a_street_number(layout: Layout, column: int) -> bool:
    """ "Nº" at a table's left counts its rows."""
    follows_the_street = column > min(layout.found.get("address", [column]))
    return follows_the_street or words(layout.headings[column]) == "numero"


def _is_no_other_figure(name: str, contents: Contents) -> bool:
    """ "GUEST_PARKING" is a flag, and "cond_torres" counts towers."""
    if name in FEES:
        return contents.median >= PLAUSIBLE[name][0]
    return name not in ROOMS or not contents.is_binary


def _is_read_anyway(layout: Layout, name: str, column: int) -> bool:
    contents = layout.contents[column]
    if contents.is_yes_or_no or _is_price_per_m2(layout, column):
        return False
    if name == "id":
        return words(layout.headings[column]) == "id"
    if name == "loan":  # a ledger's negative balances, so that each row says why it has no LTV
        return bool((contents.numbers < 0).any()) and "balance" in layout.ideas(column)
    if name == "state":  # "Estado" is also a home's condition
        return words(layout.headings[column]) in ("uf", "state")
    if name in _AREAS and not layout.ideas(column) & {"area", "m2"}:
        return False
    return name in _NEVER_DROPPED or (name in ROOMS and len(contents.texts) < _ENOUGH_CELLS)


def _is_price_per_m2(layout: Layout, column: int) -> bool:
    return layout.ideas(column) == {"m2"} and layout.contents[column].median > _LARGEST_USUAL_M2


def _match_by_cells(layout: Layout) -> None:
    """Some cells say what they are, under any heading."""
    for i in layout.unread():
        contents = layout.contents[i]
        if layout.ideas(i) & {"party", "other", "original", "photos"} or contents.is_yes_or_no:
            continue
        name = _field_of_cells(contents, layout.ideas(i)) or _field_of_home_column(layout, i)
        adds_to_the_first = name in ("property_type", "description")
        if name and name not in layout.chosen and (name not in layout.found or adds_to_the_first):
            layout.add(name, i)


def _match_titles_as_places(layout: Layout) -> None:
    """A scraper's "title" is often the address."""
    for i in (*layout.found.get("title", ()), *layout.found.get("description", ())):
        is_prose = layout.contents[i].mostly(lambda text: re.search(r"\d ?m[²2]", text))
        if (
            "location" not in layout.found
            and not is_prose
            and layout.contents[i].mostly(place_cells.is_location)
        ):
            layout.add("location", i)


def _field_of_cells(contents: Contents, ideas: frozenset[str]) -> str | None:
    if count := contents.labelled_count():
        return count
    if contents.mostly(lambda text: re.fullmatch(r"\d{5}-\d{3}", text)):
        return "cep"
    if contents.mostly(lambda text: text.startswith("http")):
        return "url" if contents.fits("url") else None
    if contents.mostly(lambda text: len(text) > 2 and kinds.is_only_type(text)):
        return None if "parking" in ideas else "property_type"  # "Vaga", under "Garagem"
    is_operation = contents.fits("operation") and contents.mostly(lambda text: 3 < len(text) < 20)
    return "operation" if is_operation else None


def _field_of_home_column(layout: Layout, column: int) -> str | None:
    """ "Imóvel", "Garantia" or "Unidade" may hold a type, a unit of area or a whole description."""
    contents = layout.contents[column]
    has_area = any(name in layout.found for name in _AREAS)
    if not has_area and contents.mostly(
        lambda text: text.count(" ") > 3 and re.search(r"\d ?m[²2]|área", text)
    ):
        return "description"
    if layout.ideas(column) != {"home"} or read_heading(layout.headings[column]).is_vague:
        return None
    return next((name for name in ("property_type", "area_kind") if contents.fits(name)), None)


def _rank_types(layout: Layout) -> None:
    """First the column that names homes. With none, a "Tipo" of unknown codes is read, and so reported."""
    if "property_type" in layout.chosen:
        return
    columns = layout.found.pop("property_type", [])
    naming = [i for i in columns if layout.contents[i].share(lambda t: kinds.type_in_cell(t) in HOME_TYPES)]
    coded = [
        i
        for meaning, i in layout.candidates("property_type")
        if meaning <= Meaning(False, 0)
        and i not in columns
        and layout.contents[i].share(_is_a_kind_of_sale) == 0
        and not _ABOUT_THE_AD.search(words(layout.headings[i]))
    ]
    for i in dict.fromkeys([*(naming or coded[:1]), *columns]):
        layout.add("property_type", i)


def _is_a_kind_of_sale(text: str) -> bool:
    """ "Natureza" heads the kinds of deal in a register, and the types of home elsewhere."""
    return "compra e venda" in words(text)


def amenity_of(heading: str) -> str | None:
    key = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    key = re.sub(r"^(?:tem|has|have|is|possui|com|cond|fl|flag|amenities|features) ", "", key)
    return next((name for name, pattern in AMENITIES.items() if pattern.fullmatch(key)), None)


def columns_named(sheet: Sheet, heading: str) -> list[int]:
    exact = [i for i, name in enumerate(sheet.header) if name == heading]
    return exact or [i for i, name in enumerate(sheet.header) if words(name) == words(heading)]


def column_named(sheet: Sheet, heading: str) -> int:
    if not (columns := columns_named(sheet, heading)):
        raise InputError(Message("no_such_column", name=sheet.name, column=heading, header=sheet.header[:40]))
    return columns[0]

"""The date that a value is asked for, and the building's age, told from every other year in a text."""

import datetime
import re

from avm.base.folding import fold
from avm.base.message import Message
from avm.base.months import BASE_YEAR, month_number, month_text
from avm.home.ages import YEARS_OFF_PLAN, says
from avm.reading.claims import LINKS, Sheet, finalists
from avm.reading.grades import delivery_year
from avm.reading.terms import BREAKS, Term

_MONTHS = {
    name: number
    for number, names in enumerate(
        """janeiro january jan, fevereiro february fev feb, marco march mar, abril april abr apr, maio may
        mai, junho june jun, julho july jul, agosto august ago aug, setembro september set sep, outubro
        october out oct, novembro november nov, dezembro december dez dec""".split(","),
        start=1,
    )
    for name in names.split()
}
# A year with no month stands for its middle.
MID_YEAR = 6
# After one of these a date or a span of years is the text's own, and not some other event's.
_OPENERS = BREAKS | {
    "was_worth",
    "place",
    "unit",
    "room",
    "home",
    "and",
    "filler",
    "number",
    "floor",
    "counted",
    "ground",
    "correction",
}
_EVENT_ENDINGS = ("ado", "ada", "ido", "ida", "ito", "ita", "ed", "ei", "ou", "ega", "ao")
_LASTING = ("ta", "esta", "estao", "to", "estou", "estamos", "ja")
_BUILT = ("made", "building", "home")
# What "prédio antigo" is taken for when no age is given. No place's usual age is above it.
OLD_AGE = 50
_OLD_BUILDING = re.compile(
    r"(?<!nao e )(?<!perto d[aeo] )(?<!lado d[aeo] )"
    r"\b(?:(?:predio|edificio|construcao|casa|sobrado|apartamento|apto|imovel) "
    r"(?:e |bem |muito )?(?:antig|velh)[oa]|(?<!year )(?<!years )old (?:building|house|apartment|flat))\b"
)


def propose(sheet: Sheet) -> None:
    now = month_number(f"{datetime.date.today():%Y-%m}")  # only for words such as "há 2 anos"
    for term in sheet.tagged("number", "month", "last_year", "last_month"):
        if term.tag in ("last_year", "last_month"):
            _propose_date(sheet, now - (12 if term.tag == "last_year" else 1), term, term)
        elif term.tag == "month":
            year, month = _year_and_month(term.plain)
            _propose_date(sheet, month_number(f"{year}-{month:02d}"), term, term)
        elif term.after.tag in ("years", "months") or term.after.plain == "mes":
            _propose_span(sheet, term, now)
        elif is_year(term):
            _propose_year(sheet, term)
        elif _is_a_decade(term):
            sheet.claim("built", 1905 + term.value, 1, term.before, term)  # the middle of "os anos 70"
        elif _is_labelled_as_age(term):
            sheet.claim("age", term.value, 1, term, term)


def _is_labelled_as_age(number: Term) -> bool:
    return number.previous(LINKS).plain.partition(" ")[0] in ("idade", "age")


def _is_a_decade(number: Term) -> bool:
    """ "Anos 60" and "década de 60", but not the 60 of "10 anos 60 m²"."""
    if number.value not in range(20, 100, 10):
        return False
    if number.before.plain == "anos":
        return number.before.before.tag != "number"
    return number.previous({"of"}).plain == "decada"


def _year_and_month(plain: str) -> tuple[int, int]:
    parts = [int(part) for part in re.split("[-/]", plain)]
    return (parts[0], parts[1]) if "-" in plain else (parts[-1], parts[-2])


def _propose_year(sheet: Sheet, year: Term) -> None:
    named = year.before.before if year.before.plain in ("de", "/", "of") else year.before
    first, month = (named, _MONTHS[named.plain]) if named.plain in _MONTHS else (year, None)
    lead = first.previous({"of", "colon", "in"})
    says_built = (
        lead.tag == "made" or lead.meaning == "built" or (lead.tag == "years" and lead.before.tag != "in")
    )
    if says_built or (lead.tag in _BUILT and first.before.tag == "of"):
        if year.value <= BASE_YEAR + 2 * YEARS_OFF_PLAN:
            sheet.claim("built", year.value, 1, first, year)
    elif year.value >= 1900 and (first.before.tag in ("in", "since", "was_worth") or month):
        _propose_date(sheet, month_number(f"{year.value:.0f}-{month or MID_YEAR:02d}"), first, year)


def _propose_span(sheet: Sheet, number: Term, now: int) -> None:
    unit, lead = number.after, number.previous({"hedge"})
    months = round(number.value * (12 if unit.tag == "years" else 1))
    if lead.tag == "made" or (lead.tag == "past" and lead.before.tag == "made"):
        sheet.claim("age", months / 12, 1, number, unit)
    elif lead.tag in ("past", "since") or unit.after.tag == "ago":
        first = lead if lead.tag == "past" else number
        _propose_date(sheet, now - min(months, 1200), first, unit.after if unit.after.tag == "ago" else unit)
    elif unit.tag == "years" and _is_an_age(number):
        sheet.claim("age", number.value, 1, number, unit.after if unit.after.tag == "age" else unit)
    else:
        sheet.take(number, unit)


def _is_an_age(number: Term) -> bool:
    """Not "financiado em 30 anos" or "5 anos de garantia"."""
    after = number.after.after
    if after.tag == "age":
        return True
    owner = number.previous({"of", "with", "hedge", "praise", "colon", "article"})
    is_the_homes = owner.tag in _OPENERS | {"building", "age", "part", "unseen", "more", "less", "not"}
    return is_the_homes and after.tag != "of" and number.after.tag == "years"


def _propose_date(sheet: Sheet, month: int, first: Term, last: Term) -> None:
    clause = list(first.clause_before())
    if first.before.tag == "since" or any(term.meaning == "paid" for term in clause):
        sheet.claim("since", month, 1, first, last)
    elif _asks_for_a_past_value(sheet, first, last, clause):
        sheet.claim("date", month, 1, first, last)
    sheet.take(first, last)


def _asks_for_a_past_value(sheet: Sheet, first: Term, last: Term, clause: list[Term]) -> bool:
    """Not "reformado em 2020", "à venda há 2 anos" or "moro nele há 10 anos"."""
    lead = first.previous({"in", "article"})
    if lead.tag == "was_worth":
        return True
    if sheet.is_prose or any(term.tag in ("unseen", "made", "elsewhere", "let") for term in clause[:3]):
        return False
    if first.tag == "past" and lead.plain in _LASTING:  # "está há 8 meses no mercado"
        return False
    if lead.tag in _OPENERS:
        return True
    is_a_span = first.tag == "past" or last.tag == "ago"
    if lead.tag == "word":
        return not is_a_span and not lead.plain.endswith(_EVENT_ENDINGS)
    return lead.plain in ("valor", "preco", "price", "aluguel", "rent")


def is_year(term: Term) -> bool:
    """In four digits, or spelt out in full: "mil novecentos e oitenta"."""
    is_spelt = term.plain.startswith(("mil novecentos e ", "dois mil e "))
    is_whole = is_spelt or (term.plain.isdecimal() and len(term.plain) == 4)
    return is_whole and 1800 <= term.value < 2100 and term.after.tag not in ("unit", "currency")


def is_a_month(term: Term) -> bool:
    """Março is, and Marco is a neighbourhood of Belém."""
    if term.plain not in _MONTHS:
        return False
    return "ç" in term.written.lower() or 1900 < term.next({"of", "comma"}).value < 2100


def _take_old_for_an_age(sheet: Sheet) -> None:
    if _OLD_BUILDING.search(fold(sheet.text)) and not says(sheet.last or {}, "age"):
        sheet.facts["age"] = OLD_AGE
        sheet.notes.append(Message("old_taken_as", age=OLD_AGE))


def settle(sheet: Sheet) -> str | None:
    """Sets the date, age and year built. Returns the month that the text looks back to: "desde 2020"."""
    settled = {}
    for name in ("date", "since", "age", "built"):
        rivals = finalists(sheet.claims[name]) if name in sheet.claims else []
        if len(rivals) == 1:
            settled[name] = rivals[0].value
        else:
            sheet.left_out += [sheet.quote(claim.first, claim.last) for claim in rivals]
    if "date" in settled:
        sheet.facts["date"] = month_text(int(settled["date"]))
    if "age" in settled:
        sheet.facts["age"] = settled["age"]
    if built := settled.get("built") or delivery_year(fold(sheet.text)):
        sheet.facts["year_built"] = int(built)
    elif "age" not in settled:
        _take_old_for_an_age(sheet)
    return month_text(int(settled["since"])) if "since" in settled else None

"""The home's usable area, told from its lot's, its rooms', its total and the distance to the beach."""

from avm.base.errors import Doubt, InputError
from avm.base.message import Message
from avm.home.facts import FLAT_FACTS, label
from avm.reading.claims import LINKS, Claim, Sheet, finalists, range_start
from avm.reading.terms import BREAKS, Term

M2_PER_SQFT = 0.09290304
# From the least supported to the best. An UNSURE area is only ever asked about.
UNSURE, LOOSE, PLAIN, NAMED, BUILT, USABLE = range(6)
_RANKS = {"plain": NAMED, "built": BUILT, "usable": USABLE}
# An area under this, beside a room or a balcony, is that part's and not the home's.
SMALLEST_LOOSE_M2 = 30
# Almost no home has less than this for each bedroom, and half as much again for the rest.
SNUG_M2_A_BEDROOM = 12
# No room is more than this share of its home, and no total is so many times the usable area.
ROOM_SHARE = 0.35
# Two or three parking spaces, with their share of the lanes.
LARGEST_ANNEX_M2 = 50
# Ads round one area in several ways: 63.8 m² and 64 m².
SAME_WITHIN = 0.02
_ADJECTIVES = (
    "uteis",
    "totais",
    "privativos",
    "construidos",
    "edificados",
    "internos",
    "externos",
    "no total",
)
_NOT_BESIDE_A_LENGTH = ("word", "landmark", "shop", "near", "part", "way", "building", "sides")


def propose(sheet: Sheet) -> None:
    for number in sheet.tagged("number"):
        if not number.used and number.meaning != "article" and number.before.tag != "currency":
            _propose(sheet, number)


def _propose(sheet: Sheet, number: Term) -> None:
    last = number.after if number.after.tag == "unit" else number
    name = _label_of(number, last)
    if _is_cubic(last) or (last is number and not _needs_no_unit(number, name)):
        return
    value, (kind, rank) = _square_metres(sheet, number, last), _kind_of(number, last, name)
    end = name if name and name.start > number.start else last
    if name:
        name.used = True
    if _belongs_to_an_annex(sheet, name, value, end):
        kind = "other"
    if storeys := _storeys_of_each(number, last):
        sheet.claim("area_m2", storeys.value * value, UNSURE, storeys, last.after)
    elif kind != "other" and value:
        _claim(sheet, "lot_m2" if kind == "lot" else kind, Claim(value, rank, number, end))
    elif value and not sheet.is_prose and not _is_a_distance(number, last):
        sheet.leave_out(number, end)
    else:
        sheet.take(number, end)


def _belongs_to_an_annex(sheet: Sheet, name: Term | None, value: float, end: Term) -> bool:
    """A deed gives a parking space or a storeroom areas of its own, after the home's or before it."""
    if not name or value > LARGEST_ANNEX_M2 or not (annex := _annex_before(name)):
        return False
    if any(claim.rank >= BUILT and claim.value > value for claim in sheet.claims.get("area_m2", ())):
        return True
    opens_a_sentence = annex.previous({"to", "article", "filler"}).tag == "stop"
    link = end.next({"comma"})
    home_follows = link.tag == "and" and link.next({"article", "filler"}).tag == "home"
    return (opens_a_sentence or home_follows) and name.previous({"to", "article", "filler"}).tag == "with"


def _annex_before(name: Term) -> Term | None:
    """In the same sentence, with no home named since."""
    for term in name.leftwards(30):
        if term.meaning == "parking" or term.plain in ("box", "deposito", "escaninho"):
            return term
        if term.tag in ("home", "stop", "line") and term.plain != "unidade":
            break
    return None


def _claim(sheet: Sheet, kind: str, area: Claim) -> None:
    """The start of a range is a rival, and a bound is no area."""
    if start := range_start(area.first):
        sheet.claim(kind, start.value, area.rank, start, start)
    sheet.claim(kind, area.value, UNSURE if _is_a_bound(area.first) else area.rank, area.first, area.last)


def _storeys_of_each(number: Term, unit: Term) -> Term | None:
    """The 2 of "2 andares de 80 m² cada"."""
    storeys = number.previous(LINKS | {"comma"})
    is_each = unit.after.tag == "each" and storeys.meaning in FLAT_FACTS and storeys.before.tag == "number"
    return storeys.before if is_each else None


def _is_cubic(unit: Term) -> bool:
    return unit.plain == "m" and unit.after.plain == "3" and unit.after.is_glued


def _is_a_bound(number: Term) -> bool:
    lead = number.previous({"of"})
    return (
        lead.tag == "starting"
        or lead.plain in ("ate", "acima", "abaixo")
        or (lead.tag == "less" and lead.after.tag == "of")
    )


def _square_metres(sheet: Sheet, number: Term, unit: Term) -> float:
    value = round(number.value * M2_PER_SQFT, 1) if unit.meaning == "sqft" else number.value
    has_minus = number.before.plain == "-" and number.is_glued and not number.before.is_glued
    # On several lines the dash is a list's, and in a follow-up it takes away.
    return -value if has_minus and "\n" not in sheet.text and sheet.last is None else value


def _needs_no_unit(number: Term, name: Term | None) -> bool:
    """ "área 90" and "47,10 de área privativa"; but not "área privativa 3 quartos"."""
    if (
        not name
        or name.tag != "area"
        or (
            number.after.tag in ("room", "years", "percent", "vehicle", "counted")
            and number.after.after.tag != "colon"
        )
    ):
        return False
    if (name.meaning == "total" and name.plain == "total") or name.plain in ("planta", "plantas"):
        return False
    if name.plain == "lote" and name.after.tag != "of":  # "lote 12" is an address
        return False
    is_a_year = name.meaning == "built" and 1900 <= number.value <= 2100
    return not is_a_year and not number.meaning and (10 <= number.value < 20_000 or number.value == 0)


def _label_of(number: Term, last: Term) -> Term | None:
    """A label with "de" or a colon binds first. A bare one between two areas goes by its grammar."""
    before, right = number.previous(LINKS), _word_after(last)
    left = before if before.tag == "area" and not before.used else None
    if right.tag in ("area", "part") and last.after.tag == "of":
        return right
    if left and left.meaning != "plain":
        return left
    return (
        right if right.plain in _ADJECTIVES or (right.tag == "area" and not _leads_an_area(right)) else left
    )


def _word_after(last: Term) -> Term:
    if last.after.plain == "(" and last.after.after.after.plain == ")":  # "80 m² (útil)"
        return last.after.after
    word = last.next({"of", "praise"})
    return word.after if word.meaning == "plain" and word.after.tag == "area" else word


def _leads_an_area(name: Term) -> bool:
    """In "80 m² terreno 300 m²" the last number would be left with no label, so it takes this one."""
    number = name.next(LINKS)
    if number.tag == "sides":
        return True
    if number.tag != "number" or number.after.tag == "room" or number.before.tag == "currency":
        return False
    if name.after.tag in ("colon", "of"):
        return True
    own = number.after.next({"of"}) if number.after.tag == "unit" else number.after
    is_a_noun = name.meaning in ("lot", "total", "plain") or name.plain.startswith(("area", "construcao"))
    return is_a_noun and number.after.tag == "unit" and (own.tag != "area" or _leads_an_area(own))


def _kind_of(number: Term, last: Term, name: Term | None) -> tuple[str, int]:
    """ "area_m2", "total", "lot" or "other", and the rank of the claim."""
    if _is_a_distance(number, last) or last.after.tag == "each" or (name and name.tag == "part"):
        return "other", UNSURE
    if name:
        return _kind_by_label(name, is_before=name.start < number.start)
    rank = _rank_by_owner(number, last)
    return ("other", UNSURE) if rank is None else ("area_m2", rank)


def _kind_by_label(name: Term, is_before: bool) -> tuple[str, int]:
    """The label may itself have an owner: "terreno com área total de", "sala com área de"."""
    owner = name.previous(LINKS).meaning if is_before and name.before.tag == "with" else ""
    if name.meaning in ("total", "plain") and owner in ("lot", "room", "feature"):
        return "lot" if owner == "lot" else "other", PLAIN
    return (name.meaning, PLAIN) if name.meaning in ("total", "lot") else ("area_m2", _RANKS[name.meaning])


def _is_a_distance(number: Term, last: Term) -> bool:
    before = number.previous({"hedge", "less", "of"})
    led = (before.tag in ("to", "past", "near") and not range_start(number)) and last.after.tag not in (
        "home",
        "room",
    )
    after = last.after
    leads_on = after.plain in ("do", "da", "dos", "das", "from", "to", "ate", "para", "away")
    if last.meaning != "m":
        return led and leads_on
    return (
        led
        or leads_on
        or _lists_what_is_near(number)
        or (after.tag == "of" and after.next({"praise"}).tag != "area")
    )


def _lists_what_is_near(number: Term) -> bool:
    """A line such as "Farmácia – 200 metros"."""
    mark = number.previous({"hedge"})
    is_an_entry = mark.plain in ("-", ":") and mark.before.before.tag in BREAKS
    return is_an_entry and mark.before.tag in ("shop", "landmark")


def _rank_by_owner(number: Term, last: Term) -> int | None:
    """Whose area an unlabelled figure is, by the words before it. None when it is not the home's."""
    word = number.previous(LINKS | {"starting"})
    links = {term.tag for term in word.through(number)[1:-1]} & {"of", "with", "colon"}
    owner = (_head_of(word) if word.tag == "word" else None) or word
    if owner.tag == "part" or (owner.tag == "room" and links):
        return _rank_beside_a_part(number, owner, links)
    if owner.tag == "more" and owner.before.tag in ("unit", "area"):  # "200 m² + 60 m²"
        return None
    if last.meaning == "m":
        return LOOSE if _is_an_area_in_metres(number, owner, links) else None
    return UNSURE if owner.tag in ("word", "landmark") and "of" in links else PLAIN


def _is_an_area_in_metres(number: Term, owner: Term, links: set[str]) -> bool:
    """A bare "m" needs the home, a verb, or understood words on both sides."""
    is_owned = (
        owner.tag == "home" or "with" in links or owner.tag not in _NOT_BESIDE_A_LENGTH or owner.is_glued
    )
    is_followed = number.after.after.tag in ("word", "landmark", "shop", "near")
    return is_owned and (bool(links) or not is_followed) and number.value >= 10


def _head_of(word: Term) -> Term | None:
    """The noun that unknown words describe: "apartamento deslumbrante de", "sala de estar com"."""
    head = word.previous({"word", "praise", "of", "unseen", "in", "place", "building"})
    return head if head.tag in ("home", "part") else None


def _rank_beside_a_part(number: Term, part: Term, links: set[str]) -> int | None:
    if number.value < SMALLEST_LOOSE_M2:
        is_one_room_flat = part.meaning == "bedrooms" and part.before.value == 1 and number.value >= 18
        return LOOSE if is_one_room_flat else None
    if part.tag == "room":  # "um 2 quartos de 70 m²" is a home, and "suíte de 40 m²" a room
        is_counted = part.previous({"praise"}).tag == "number"
        return (
            LOOSE
            if is_counted and (part.meaning == "bedrooms" or "with" in links or part.before.value > 1)
            else None
        )
    opens_clause = part.previous({"praise", "article"}).tag in BREAKS
    if links & {"of", "colon"} or (part.meaning == "room" and not _ends_a_list(part)):
        return None
    return None if opens_clause and "with" in links else LOOSE


def _ends_a_list(part: Term) -> bool:
    """As in "2 quartos mais escritório 88 m²", where the figure follows everything that the home has."""
    return (
        part.before.tag in ("more", "and", "with") and part.after.tag == "number" and part.after.value >= 50
    )


def settle(sheet: Sheet) -> float | None:
    """Sets the area or a doubt about it. Returns the total area, if the text has one."""
    total = next((claim.value for claim in sheet.claims.get("total", ())), None)
    rivals = _rivals(claims, total) if (claims := _own_claims(sheet)) else []
    if len(rivals) == 1 and rivals[0].rank > UNSURE:
        sheet.facts["area_m2"] = rivals[0].value
        if rivals[0].rank == BUILT:
            sheet.facts["area_kind"] = "built"
    elif rivals:
        sheet.doubts.append(_question(sheet, rivals))
    elif total:
        sheet.doubts.append(InputError(Message("total_area_only", area=total), "area_m2"))
    return total


def _own_claims(sheet: Sheet) -> list[Claim]:
    """A heading often repeats the total or the lot with no label."""
    others = [claim.value for kind in ("total", "lot_m2") for claim in sheet.claims.get(kind, ())][:8]
    stated = sheet.claims.get("area_m2", [])
    if any(_is_called(claim, "principal") for claim in stated):  # a deed's "privativa total" adds the annexes
        stated = [claim for claim in stated if not _is_called(claim, "total")]
    claims = [c for c in stated if c.rank > PLAIN or not any(_same(c.value, other) for other in others)]
    return _without_rooms(sheet, claims) if sheet.is_prose and claims else claims


def _is_called(claim: Claim, word: str) -> bool:
    name = claim.last if claim.last.tag == "area" else claim.first.previous(LINKS)
    return name.meaning == "usable" and word in name.plain.split()


def _without_rooms(sheet: Sheet, claims: list[Claim]) -> list[Claim]:
    """In an ad, a far smaller area after the first is a room's, and one too small for its bedrooms may be."""
    first, *rest = claims
    if first.rank <= NAMED and first.value < SNUG_M2_A_BEDROOM * (sheet.facts.get("bedrooms", 1) + 0.5):
        first = first._replace(rank=UNSURE)
    return [first, *(claim for claim in rest if claim.rank > NAMED or claim.value > ROOM_SHARE * first.value)]


def _question(sheet: Sheet, rivals: list[Claim]) -> Doubt:
    said = [sheet.quote(claim.first, claim.last) for claim in rivals]
    smaller = [total for total in sheet.claims.get("total", ()) if total.value < rivals[0].value]
    said += [sheet.quote(total.first.before, total.last) for total in smaller[:1]]
    answers = [f"{claim.value:g} m² úteis".replace(".", ",") for claim in rivals]
    if len(said) == 1:
        return Doubt(Message("is_it_the_area", said=said), "area_m2", answers)
    return Doubt(Message("clash", fact=label("area_m2"), said=said), "area_m2", answers)


def _rivals(claims: list[Claim], total: float | None) -> list[Claim]:
    best = finalists(claims, _same)
    first, winner = claims[0], best[0]
    if len(best) > 1:
        return best
    # A heading's area against a weak label's, or against a later figure, is a real disagreement.
    is_contested = first.rank >= LOOSE and winner.rank < BUILT and first.value >= winner.value / 2
    if is_contested and not _same(first.value, winner.value):
        return [first, winner]
    if total and winner.rank <= PLAIN and winner.value > total * (1 + SAME_WITHIN):
        return [winner._replace(rank=UNSURE)]
    return best


def _same(one: float, other: float) -> bool:
    return abs(one - other) <= max(SAME_WITHIN * other, 1)

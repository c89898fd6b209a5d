"""What a sum of money is for, by its label or by the words beside it."""

from avm.home.facts import FEES, PRICE_BOUNDS
from avm.reading import fees
from avm.reading.claims import LINKS, Deal
from avm.reading.sums import Sum
from avm.reading.terms import BREAKS, Term

# Almost no home is let for more.
HIGHEST_RENT = 60_000
# Almost no home is sold for this or less.
LARGEST_DIFFERENCE = 100_000
# A number before one of these is no sum.
NOT_SUMS = ("unit", "room", "years", "months", "counted", "percent", "homes", "near", "vehicle", "floor")
_DEAL_ROLES = {"sale": "price", "rent": "rent", "daily": "daily"}
# The labels that may follow their sum with no "de": "100 mil entrada".
_MAY_FOLLOW = ("down_payment", "debt", "instalment", "other", "paid", "assessed", "daily", "package", *FEES)
_PAST_TENSE = ("ei", "ou", "eu", "iu", "amos", "emos", "imos", "aram", "eram", "ed")


def label_of(amount: Sum) -> Term | None:
    """ "850 de condomínio" binds first, then the nearest label before, then a bare one after."""
    right = amount.last.next({"of", "in", "article"})
    is_free = _is_label(right) and not right.used and right.after.tag != "colon"
    if is_free and right.before.tag == "of":
        return right
    left = _label_before(amount)
    if is_free and (not left or left.meaning == "budget") and _may_follow(right, amount):
        return right
    return left


def role_of(amount: Sum, name: Term | None, deal: Deal | None) -> str | None:
    """One of `money.ROLES` or a fee. None when nothing says, so that it may be the asking price."""
    if _is_old_price(amount):
        return "old_price"
    if amount.per == "day":
        return "daily"
    if part := _role_as_a_part(amount):
        return part
    if not name:
        return _role_by_neighbours(amount) if amount.is_marked else None
    if name.tag == "deal":
        return _role_in_a_deal(amount, name)
    if name.meaning == "discount" and amount.first.before.tag == "to":  # "baixou para 450 mil"
        return "price"
    if name.plain == "total":
        return "price" if amount.value > HIGHEST_RENT and deal != "rent" else "other"
    if amount.value > fees.HIGHEST.get(name.meaning, amount.value):
        return None
    return "rent" if name.tag == "let" else name.meaning or "other"


def _is_label(term: Term) -> bool:
    return term.tag in ("money", "deal", "let") or term.plain == "total"


def _may_follow(name: Term, amount: Sum) -> bool:
    """In "R$ 900 mil condomínio baixo" and "900 mil financiamento ok" the label is not the sum's."""
    own = name.next(LINKS | {"to"})
    if name.meaning not in _MAY_FOLLOW or (own.tag == "number" and own.after.tag not in NOT_SUMS):
        return False
    if name.meaning in FEES:
        return amount.value < fees.HIGHEST["condo_fee"] and amount.last.after is name
    stands_apart = name.plain in ("financiamento", "financiar", "escritura", "fgts", "avaliacao")
    return not stands_apart or name.before.tag == "in"


def _label_before(amount: Sum) -> Term | None:
    near = amount.first.previous(LINKS | {"to", "in", "and", "starting", "code"})
    if near.plain in ("-", "(", ")", "/") and near.before.tag != "number":  # "IPTU (anual) - R$ 900"
        label = near.previous({"period", "comma", "years"})
        near = (
            label
            if label.meaning not in ("debt", "other", "paid") and amount.first.before.tag != "by"
            else near
        )
    if _is_label(near) and not near.used:
        return near
    for term in amount.first.clause_before():
        if term.tag == "number" and not _is_a_description(term):
            break
        if _reaches(term, amount):
            return term
    return None


def _is_a_description(number: Term) -> bool:
    return number.meaning == "article" or number.after.tag in ("unit", "room") or number.before.tag == "in"


def _reaches(verb: Term, amount: Sum) -> bool:
    """Some labels reach over the home's description: "comprei um apto de 70 m² em Moema por 600 mil"."""
    link = amount.first.before.tag
    if verb.meaning in ("paid", "assessed"):
        return link in ("by", "in") and verb.plain != "avaliacao"  # which may be what the user asks for
    if verb.tag == "let":
        return amount.value < HIGHEST_RENT
    return verb.plain in ("permuta", "troco", "troca") or (
        verb.plain.startswith("aceit") and link in ("of", "to")
    )


def _role_in_a_deal(amount: Sum, name: Term) -> str:
    if name.plain in ("comprar", "compro", "buy") and amount.first.previous({"hedge"}).tag in ("with", "to"):
        return "budget"
    if name.plain == "buy" and amount.first.before.plain == "for":
        return "budget"
    role = _DEAL_ROLES[name.meaning]
    return "price" if role == "rent" and amount.value > 2.5 * HIGHEST_RENT else role  # "venda ou locação R$"


def _is_old_price(amount: Sum) -> bool:
    """ "De R$ 950.000 por R$ 870.000"."""
    link = amount.last.next(BREAKS)
    is_led = amount.first.previous({"colon"}).plain in ("de", "from") and amount.value >= 100
    has_new = link.next({"currency", "hedge", "colon"}).tag == "number"
    return is_led and link.tag in ("by", "to") and link.plain not in ("a", "ate") and has_new


def _role_as_a_part(amount: Sum) -> str | None:
    """ "100 mil + 300 parcelas" and "50% por 300 mil" are no price of the whole."""
    rest = amount.last.after.next({"number", "article", "to"})
    if amount.last.after.tag == "more" and rest.meaning in ("instalment", "debt") and amount.is_marked:
        return "down_payment"
    if amount.is_marked and _is_a_difference(amount):
        return "other"
    share = amount.first.previous({"by", "of", "home", "article"})
    is_a_share = share.tag == "percent" or share.plain in ("metade", "fracao", "cota")
    return "other" if is_a_share and amount.first.before.tag == "by" and share.before.value < 100 else None


def _is_a_difference(amount: Sum) -> bool:
    """ "15 mil abaixo da tabela". A larger sum before these words is the price, and they are sales talk."""
    return amount.last.after.plain in ("abaixo", "acima", "below", "above") and (
        amount.number.meaning == "scaled" and PRICE_BOUNDS[0] <= amount.value <= LARGEST_DIFFERENCE
    )


def _role_by_neighbours(amount: Sum) -> str | None:
    """A sum beside a word that is not understood is that word's: "adega de 50 mil", "financio 400 mil"."""
    before = amount.first.previous({"hedge"})
    if before.plain in ("ate", "com", "with", "under"):
        return "budget"
    if before.tag == "of" and _is_a_thing(before.previous({"praise"})):
        return "other"
    verb = amount.first.previous({"hedge", "by"})
    if verb.tag == "word" and verb.plain.endswith(_PAST_TENSE):
        return "other"
    if _is_a_thing(verb) and verb.tag == "word" and not amount.has_currency and before.tag != "by":
        return "other"
    link, thing = amount.last.after, amount.last.next({"of", "in", "by"})
    is_spent_on = link.plain in ("de", "em", "na", "on") and _is_a_thing(thing)
    return "other" if is_spent_on or (link.tag == "by" and thing.tag == "room") else None


def _is_a_thing(term: Term) -> bool:
    is_a_count = term.is_glued and term.before.tag == "number"  # the "q" of "2q"
    return term.tag in ("word", "vehicle", "unseen", "part") and not (term.is_capitalised or is_a_count)

"""The user's own comparables in a conversation: links, pasted ads, or a table."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from avm.base.errors import AvmError, Doubt, InputError, MissingFact
from avm.base.folding import words
from avm.base.message import Language, Message
from avm.chat import cues
from avm.chat.answer import Answer, refusal
from avm.chat.conversation import Asked, Conversation
from avm.chat.links import URL, addresses_in
from avm.chat.turn import TYPED_CHARS
from avm.chat.valuing import valued
from avm.home.priced import PricedHome
from avm.listings.judge import Judge
from avm.valuation.appraiser import Appraiser

# In one message. Each link is a fetch, and more than these belong in a table.
MOST_PASTED = 12
MOST_KEPT = 200
# One ad can give two sizes and two prices, or carry two links. Three are a list.
FEWEST_UNASKED = 3
_SIZE = re.compile(r"(?i)\d ?(?:m²|m2|m\b|mts|metros|sqm|sq ?ft)")
_PRICE = re.compile(r"(?i)r\$|\d ?(?:mil|mi\b|k\b|thousand)|\d[.,]\d{3}|\d{5}|(?:por|aluguel|rent|for) \d{3}")
_WHOLE = {"size", "price"}
_DEAL_OR_OFFER = re.compile(
    r"\b(?:(?:nao|nunca|sendo|ser|sera|not|never|t|being|be) (?:foi |been )?(?:vend|fech|sold)\w*|"
    r"vendid[oa] (?:com|sem|mobiliad[oa])|sold (?:with|furnished)|"
    r"anunci\w+|pedindo|pedem?|vendendo|a venda|listed|asking|for sale|"
    r"(?P<deal>vendeu|venderam|vendi|vendemos|vendid[oa]s?|fechou|fecharam|fechei|fechamos|"
    r"(?:saiu|fechado) por|sold|went for|closed (?:at|for)))\b"
)
_SAME_BUILDING = re.compile(
    r"\b(?:vizinh[oa]s? de (?:porta|cima|baixo|andar)|andar de (?:cima|baixo)|"
    r"(?:mesmo|meu|nosso) (?:predio|edificio|andar)|(?:same|my|our) (?:building|floor)|"
    r"(?:up|down)stairs neighbou?r|neighbou?r (?:up|down)stairs|across the hall)\b"
)
_OTHER_BUILDING = re.compile(
    r"\b(?:outro (?:predio|edificio)|(?:lado|frente|perto) (?:d|a)o (?:meu|nosso)|"
    r"another building|(?:next to|near|opposite) (?:my|our))\b"
)
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")


def pasted_items(text: str) -> list[str]:
    """The links and the ads in a message. A link beside an ad's text is that ad's own."""
    items: list[str] = []
    ad: list[str] = []
    stated: set[str] = set()
    for part in _parts(text):
        states = _states(part)
        # An ad's paragraphs stay together until it is whole and another size or price begins the next.
        if stated == _WHOLE and states:
            items.append("\n".join(ad).strip(" :\n"))
            ad, stated = [], set()
        if URL.search(part) and "size" not in states and not ("size" in stated and _may_own_a_link(ad)):
            items += addresses_in(part)
        else:
            ad.append(part)
            stated |= states
    return [*items, "\n".join(ad).strip(" :\n")] if "size" in stated else items


def _may_own_a_link(ad: list[str]) -> bool:
    """A pasted ad often ends with its one link. A line of a list does not."""
    return (len(ad) > 1 or "\n" in ad[0].strip(" :\n")) and not URL.search(ad[-1])


def _parts(text: str) -> Iterator[str]:
    """Paragraphs; and the lines of one that has a home to a line."""
    for block in re.split(r"\n\s*\n|\n[-=_*]{3,}\n", text):
        lines = [_BULLET.sub("", line) for line in re.split(r"[\n;]", block) if line.strip()]
        if len(lines) == 1 and len(_SIZE.findall(block)) > 1:  # "75 m² 600 mil, 82 m² 640 mil"
            lines = re.split(r", | e (?=\d+ ?m[²2])| and ", block)
        is_a_list = sum(_states(line) == _WHOLE for line in lines) > 1 or len(URL.findall(block)) > 1
        yield from lines if is_a_list else [block]


def _states(text: str) -> set[str]:
    prose = URL.sub("", text)
    return {name for name, pattern in (("size", _SIZE), ("price", _PRICE)) if pattern.search(prose)}


def are_comparables(text: str, last: Conversation) -> bool:
    """Whether a message with no word of it is the user's comparables, and not another home to value."""
    priced = [item for item in pasted_items(text) if URL.match(item) or _PRICE.search(item)]
    plain = words(text) if len(text) <= TYPED_CHARS else ""
    is_anothers = all(
        cues.pattern(cue).search(plain) for cue in ("others_deal", "sold")
    )  # "o vizinho vendeu…"
    return bool(last.home) and len(priced) >= (
        1 if last.awaits_comparables or is_anothers else FEWEST_UNASKED
    )


def pasted_answer(appraiser: Appraiser, text: str, now: Conversation, language: Language) -> Answer:
    items = pasted_items(text)
    if not now.home:
        return refusal(MissingFact(Message("home_first"), "area_m2"), language, None, now)
    if not items:
        return refusal(Doubt(Message("send_comparables"), "comparables", ()), language, now.home, now)
    if len(items) > MOST_PASTED:
        error = InputError(Message("too_many_pasted", most=MOST_PASTED), "comparables")
        return refusal(error, language, now.home, now)
    with ThreadPoolExecutor(len(items)) as fetches:
        homes = list(fetches.map(partial(comparable_in, Judge(appraiser, language)), items))
    # What comes before a list holds for all of it: "no mesmo prédio venderam: …".
    heading, colon, _ = URL.sub("", text).partition(":")
    if colon and not _states(heading):
        homes = [_as_told(home, heading + " " + item) for home, item in zip(homes, items, strict=True)]
    elif len(text) <= TYPED_CHARS and "\n" not in text.strip():
        homes = [_as_told(home, items[0] + " " + item) for home, item in zip(homes, items, strict=True)]
    return _with(appraiser, homes, now, language)


def comparable_in(judge: Judge, text: str) -> PricedHome:
    """A link, an ad, or the user's own words of a deal."""
    home = _as_told(judge.comparable(text), text)
    if home.basis != "sold" or home.price:
        return home
    # A listing has only an asking price, so the sum of a deal is not read as its price.
    sums = judge.appraiser.read(text).money
    paid = [sums[role] for role in ("paid", "offer", "other") if role in sums]
    return home.model_copy(update={"price": paid[0]}) if len(paid) == 1 else home


def _as_told(home: PricedHome, text: str) -> PricedHome:
    """Only typed words tell of a deal: an ad's "vendido com mobília" or "no mesmo prédio" is sales talk."""
    prose = URL.sub("", text)
    if len(prose) > TYPED_CHARS:
        return home
    plain, told = words(prose), dict[str, object]()
    if _is_a_deal(plain):
        told["basis"] = "sold"
    if _SAME_BUILDING.search(plain) and not _OTHER_BUILDING.search(plain):
        told["same_building"] = True
    return home.model_copy(update=told)


def _is_a_deal(plain: str) -> bool:
    """The last word on it decides: in "vendeu um, e anuncia outro por 900 mil" the price is asked."""
    said = list(_DEAL_OR_OFFER.finditer(plain))
    return bool(said and said[-1]["deal"])


def comparables_answer(
    appraiser: Appraiser, data: bytes, name: str, conversation: Conversation, language: Language
) -> Answer:
    """For an uploaded table of comparables."""
    from avm.valuation import comparables_in_file  # loads pandas

    if not conversation.home:
        return refusal(MissingFact(Message("home_first"), "area_m2"), language, None, conversation)
    try:
        homes = comparables_in_file(data, name)
    except AvmError as error:
        return refusal(error, language, conversation.home, conversation)
    return _with(appraiser, homes, conversation, language)


def _with(
    appraiser: Appraiser, homes: Sequence[PricedHome], last: Conversation, language: Language
) -> Answer:
    now = last.owning(last.operation or appraiser.operations[0]).but(asked=None, market=None)
    now = now.but(comparables=(*now.comparables, *homes))
    if len(now.comparables) > MOST_KEPT:
        return refusal(InputError(Message("too_many_kept", most=MOST_KEPT)), language, last.home, last)
    try:
        return valued(appraiser, now, language)
    except AvmError as error:  # in a city that the model lacks, more may follow
        answer = refusal(error, language, now.home, now)
        return answer if answer.conversation.asked else answer.asking(Asked(field="comparables"))

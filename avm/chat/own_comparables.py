"""The user's own comparables, as a message lists them: links, pasted ads, or a home to a line."""

import re
from collections.abc import Iterator

from avm.base import limits
from avm.chat.commands import AddComparable, AskOfHome, Command, ReadListing
from avm.chat.conversation import Conversation, Subject
from avm.chat.home_commands import comparable
from avm.chat.intents import Intent, intents_of
from avm.chat.links import URL, addresses_in
from avm.chat.utterance import TYPED_CHARS, Utterance
from avm.home.priced import PricedHome
from avm.listings.judge import Judge
from avm.places.resolver import PlaceResolver

# One ad can give two sizes and two prices, or carry two links. Three are a list.
FEWEST_UNASKED = 3
_SIZE = re.compile(r"(?i)\d ?(?:m²|m2|m\b|mts|metros|sqm|sq ?ft)")
_PRICE = re.compile(r"(?i)r\$|\d ?(?:mil|mi\b|k\b|thousand)|\d[.,]\d{3}|\d{5}|(?:por|aluguel|rent|for) \d{3}")
_WHOLE = {"size", "price"}
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
# What leads a list ends at a colon, a link or its line's end.
_HEADING = re.compile(rf"(?i)(?!\W*(?:https?://|www\.))[^:\n]{{1,{TYPED_CHARS}}}?(?=:|\n|https?://|www\.)")
# A comparable is told of in a conversation that has a home, whatever its facts.
_AFTER_A_HOME = Conversation(homes=(Subject(facts={"property_type": "apartment"}),))


def names_comparables(text: str) -> bool:
    """Whether the words themselves say that a file beside them holds comparables."""
    return bool(re.search(r"(?i)\b(?:compar|comps?\b|amostra|vizinh|similar|semelhante|parecid)", text))


def comparables_start(text: str, last: Conversation, places: PlaceResolver) -> int | None:
    """Where a list of the user's comparables begins, if the message has one. The home may come before it."""
    if len(text) > 10 * limits.TEXT_CHARS:
        return None
    priced = [item for item in pasted_items(text) if URL.match(item) or _PRICE.search(item)]
    if not priced:
        return None
    if (at := _heading_start(text, places)) is not None:
        return at
    return 0 if last.home and _are_comparables(text, len(priced), last, places) else None


def _are_comparables(text: str, homes: int, last: Conversation, places: PlaceResolver) -> bool:
    """For priced homes with no heading, which might be others to value."""
    if last.awaits_comparables:
        return True
    if homes >= FEWEST_UNASKED:
        return not _is_one_ad(text)
    is_typed = len(text) <= TYPED_CHARS and "\n" not in text.strip() and not URL.search(text)
    return is_typed and homes > 1 and _offers_comparables(_intent(text, places))


def _is_one_ad(text: str) -> bool:
    """Its links lead to its own photos, tour and broker, however many they are."""
    ads = [item for item in pasted_items(text) if not URL.fullmatch(item)]
    return len(ads) == 1 and len(URL.sub("", ads[0])) > TYPED_CHARS


def pasted_commands(text: str, last: Conversation, places: PlaceResolver) -> list[Command]:
    """What comes before a list holds for all of it: "no mesmo prédio venderam: …"."""
    found = _HEADING.match(text)
    heading = found[0] if found and not _states(found[0]) else ""
    items = pasted_items(text[len(heading) :].lstrip(":"))
    if not items:
        return [AskOfHome(topic="send_comparables")]
    if not heading and len(text) <= TYPED_CHARS and "\n" not in text.strip():
        heading = URL.sub("", items[0])
    return [_command(item, heading, places) for item in items]


def comparable_in(judge: Judge, text: str) -> PricedHome:
    """A link, an ad, or the user's own words of a deal."""
    match _command(text, "", judge.appraiser.places):
        case AddComparable(home=home):
            return home
        case ReadListing(is_sold=is_sold, same_building=same_building):
            told = {"basis": "sold" if is_sold else None, "same_building": same_building}
            return judge.comparable(text).model_copy(update=told)


def _command(item: str, heading: str, places: PlaceResolver) -> AddComparable | ReadListing:
    """Only typed words tell of a deal: an ad's "vendido com mobília" or "no mesmo prédio" is sales talk."""
    listing = ReadListing(url=item) if URL.fullmatch(item) else ReadListing(content=item)
    prose = URL.sub("", item)
    if len(prose) > TYPED_CHARS:
        return listing.model_copy(update={"as_comparable": True})
    intents = [_intent(words, places) for words in (heading, prose) if words.strip()]
    is_sold, same_building = (any(one.has(tag) for one in intents) for tag in ("sold", "same_building"))
    if is_sold and not URL.search(item):
        # A listing has only an asking price, so it would not take the sum of a deal.
        (deal,) = comparable(Utterance(item, _AFTER_A_HOME, places), intents[-1])
        if isinstance(deal, AddComparable):
            home = deal.home.model_copy(update={"basis": "sold", "same_building": same_building})
            return deal.model_copy(update={"home": home})
    told = {"as_comparable": True, "is_sold": is_sold, "same_building": same_building}
    return listing.model_copy(update=told)


def _heading_start(text: str, places: PlaceResolver) -> int | None:
    """In "apto 70 m² em Moema. Compara com estes:", it is the last sentence that offers them."""
    found = _HEADING.match(text)
    if not found:
        return None
    heading = re.split(r"(?<=[.?!,]) ", found[0].strip())[-1]
    if _states(heading) or not _offers_comparables(_intent(heading, places)):
        return None
    at = found[0].rindex(heading)
    return at if re.search(r"\d", text[:at]) else 0


def _intent(text: str, places: PlaceResolver) -> Intent:
    return intents_of(Utterance(text, _AFTER_A_HOME, places))[0]


def _offers_comparables(intent: Intent) -> bool:
    return intent.is_sure and intent.name in ("send_comparables", "add_comparable")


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
            lines = re.split(r", | e (?=\d+ ?m[²2]|outr[oa] |uma? de )| and ", block)
        is_a_list = sum(_states(line) == _WHOLE for line in lines) > 1 or len(URL.findall(block)) > 1
        yield from lines if is_a_list else [block]


def _states(text: str) -> set[str]:
    prose = URL.sub("", text)
    return {name for name, pattern in (("size", _SIZE), ("price", _PRICE)) if pattern.search(prose)}

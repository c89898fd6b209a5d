"""A follow-up that moves the last price instead of giving one: "subiu 50 mil", "consegui 5% de desconto"."""

import re

from avm.base.errors import InputError
from avm.base.folding import fold
from avm.base.message import Message
from avm.base.numbers import NUMBER, to_number
from avm.chat.conversation import Conversation

_LEAD = (
    r"(?:(?:e|se|mas|agora|ja|me|ele|ela|eles|o|a|um|dono|dona|proprietari[oa]|vendedora?|preco|valor|aluguel|"
    r"quer|querem|and|if|now|he|she|they|it|i|the|an|owner|seller|price|rent) )*"
)
_UP = r"sub(?:iu|iram|ir)|aument(?:ou|aram)|(?<=quer )aumentar|raised?(?: it)?|went up|rose"
_DOWN = r"a?baix(?:ou|aram)|(?<=quer )a?baixar|caiu|reduzi(?:u|ram)|(?:dropped|lowered)(?: it)?|went down"
_GOT = r"(?:consegui|conseguimos|conseguir|ganhei|deu|deram|der|da|ofereceu|ofereceram|com|got|gave|with) "
_SIZE = (
    r"(?:(?:em|de|uns|mais|by|of) )*(?:r\$ ?)?"
    rf"(?P<number>{NUMBER}) ?(?P<unit>%|por cento|percent|mil|k|reais)?(?: reais)?"
)
_END = r"(?: (?:[nd]?o (?:preco|valor|aluguel)|agora|a vista|now))?"
_FORMS = (
    (1, rf"(?:{_UP}) {_SIZE}"),
    (-1, rf"(?:{_DOWN}) {_SIZE}"),
    (-1, rf"(?:{_GOT})?(?:um |an? )?{_SIZE} (?:de desconto|de abatimento|discount)"),
    (-1, rf"(?:{_GOT})?(?:um |a )?(?:desconto|abatimento|discount) {_SIZE}"),
)
_TO = rf"(?:{_UP}|{_DOWN}|a?baixar|cair|reduzir|aumentar) (?:pra|para|p/|to) (?P<sum>(?:r\$ ?)?\d.*)"
# After a price of 900 mil, "baixou 820" more likely gives the new price than the cut.
_LEAST_SHARE = 0.5
# A follow-up of this kind is short.
_MOST_CHARS = 80


def with_the_new_price(text: str, last: Conversation) -> str:
    """The message restated as the price that it leads to. Any other message comes back as it was."""
    if not last.home or last.market or len(text) > _MOST_CHARS:
        return text
    plain = " ".join(fold(text).split()).rstrip("?!. ")
    if (said := re.fullmatch(_LEAD + _TO, plain)) and not re.search("aluguel|rent|%", plain):
        is_a_sum = re.fullmatch(r"(?:r\$ ?)?[\d.,]+ ?(?:mil|k|mi|milhao|milhoes|reais)?", said["sum"])
        return f"e por {said['sum']}?" if is_a_sum else text
    for sign, form in _FORMS:
        if said := re.fullmatch(_LEAD + form + _END, plain):
            is_rent = last.operation == "rent" or "aluguel" in plain or "rent" in plain
            old = last.rent if is_rent else last.price
            new = old + sign * _size(said, old, is_rent) if old else 0
            if not old or new < old * _LEAST_SHARE:
                raise InputError(Message("change_of_no_price"))
            return f"{'aluguel' if is_rent else 'preço'} R$ {new:.0f}"
    return text


def _size(said: re.Match[str], old: float, is_rent: bool) -> float:
    number, unit = to_number(said["number"]) or 0, said["unit"]
    if unit in ("%", "por cento", "percent"):
        return old * number / 100
    is_short = not (unit or is_rent) and number < 1000  # of a sale's price, "baixou 30" is thousands
    return number * 1000 if is_short or unit in ("mil", "k") else number

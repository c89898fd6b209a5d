"""Numbers as people write them: "R$ 1,2 mi", "850 mil", "1.234,56", "66 m²", "2-3"."""

import re
from typing import Literal

from avm.base.folding import fold

Mark = Literal[".", ","]
NUMBER = r"\d{1,15}(?:[.,]\d{1,20}){0,4}"
SCALE = r"milhao|milhoes|millions?|mil|mi|mm|k|thousand"
_THOUSAND = ("mil", "k", "thousand")
_FIGURE = re.compile(rf"(-?)({NUMBER})(?:e([+-]?\d\d?)\b| ?({SCALE})\b)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")


def decimal_mark(digits: str) -> Mark | None:
    """The decimal mark that these digits prove. "1.234" and "1234" prove none."""
    marks = re.findall(r"[.,]", digits)
    if not marks or is_ambiguous(digits):
        return None
    last: Mark = "," if marks[-1] == "," else "."
    if _GROUPED.fullmatch(digits):  # these marks separate thousands, so the decimal mark is the other one
        return "." if last == "," else ","
    return last


def is_ambiguous(digits: str) -> bool:
    return len(digits) < 8 and bool(_GROUPED.fullmatch(digits))


def to_number(digits: str, scale: str | None = None, mark: Mark | None = None) -> float | None:
    """None for digits that are no number ("1.2.3"). With no `mark`, "1.234" has a thousands separator."""
    mark = decimal_mark(digits) or mark
    whole, _, fraction = digits.partition(mark) if mark else (digits, "", "")
    if _GROUPED.fullmatch(whole):
        whole = re.sub("[.,]", "", whole)
    if not whole.isdecimal() or not (whole + fraction).isdecimal():
        return None
    value = float(f"{whole}.{fraction}")
    if not scale:
        return value
    # "1.250 mi" is a million and a quarter, though its mark was read as a thousands separator.
    if scale in _THOUSAND or (is_ambiguous(digits) and not fraction):
        return round(value * 1e3, 2)
    return round(value * 1e6, 2)


def first_figure(text: str) -> re.Match[str] | None:
    plain = re.sub(r"(?<=\d)[ '](?=\d{3}(?!\d))", "", fold(text[:200]).replace("−", "-"))
    return _FIGURE.search(re.sub(r"-\s?r\$\s?", "-", plain))


def figure_value(figure: re.Match[str], mark: Mark | None = None) -> float | None:
    sign, digits, exponent, scale = figure.groups()
    if exponent:
        mark = "," if "," in digits else "."
    value = to_number(digits, scale, mark)
    if value is None:
        return None
    value *= 10.0 ** int(exponent or 0)
    return -value if sign else value


def parse_number(value: object) -> float | None:
    """The first number in a page's text, or the number itself."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    if not isinstance(value, str):
        return float(value) if abs(value) < 1e15 else None
    figure = first_figure(value)
    return figure_value(figure) if figure else None


def typed_number(text: str, grouped: bool = True) -> float | None:
    """A field that holds one number, perhaps with its unit. Unless `grouped`, a mark is a decimal mark."""
    figure = first_figure(text)
    if not figure:
        return None
    around = figure.string[: figure.start()] + figure.string[figure.end() :]
    if not re.fullmatch(r"\s*(?:r\$)?\s*(?:m2|m|sqm)?\s*", around):
        return None
    if grouped:
        return figure_value(figure)
    return figure_value(figure, "," if "," in text else ".")


def cep_digits(value: object) -> str | None:
    """The eight digits of "04538-133", "04.538-133" or a spreadsheet's 4538133; None for anything else."""
    match = re.fullmatch(r"(?i)(?:cep:?\s*)?(\d\d?)\.?(\d{3})[-. ]?(\d{3})(?:\.0)?", str(value).strip())
    digits = "".join(match.groups()).zfill(8) if match else None
    return digits if digits and digits >= "01" else None

"""Plain text as reportlab's markup, with each letter in a font that has it."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont

from avm.views.formats import printable

# Every reader of PDFs has Helvetica, which holds the letters of this encoding.
REGULAR, BOLD, HELVETICA_LETTERS = "Helvetica", "Helvetica-Bold", "cp1252"
# Fonts that a reader supplies for Japanese, Chinese and Korean, each with an encoding of its letters.
ASIAN_FONTS = {"HeiseiKakuGo-W5": "shift_jis", "STSong-Light": "gbk", "HYGothic-Medium": "euc_kr"}
MISSING = "□"


def plain(text: str) -> str:
    """Emoji are left out, as no font here has their colours. An en dash stands for the minus sign."""
    text = printable(text).replace("−", "–")
    if not _encodes(text, HELVETICA_LETTERS):
        from emoji import replace_emoji

        # ©, ® and ™ count as emoji, and are part of many names.
        text = replace_emoji(text, lambda emoji, _: emoji[0] if emoji[0] in "©®™" else " ")
    return " ".join(text.split())


def markup(text: str, bold: bool = False) -> str:
    """For a paragraph whose own font is Helvetica. An amount stays on the line of its "R$"."""
    runs = []
    text = plain(text).replace("R$ ", "R$\N{NO-BREAK SPACE}")
    for font, letters in groupby(text, lambda letter: _font_of(letter, bold)):
        run = escape("".join(letters))
        if font is None:
            font, run = _dejavu(bold).fontName, MISSING * len(run)
        runs.append(f'<font name="{font}">{run}</font>' if font else run)
    return "".join(runs)


def _font_of(letter: str, bold: bool) -> str | None:
    """Empty for Helvetica, and None where no font has it."""
    if _encodes(letter, HELVETICA_LETTERS):
        return ""
    if unicodedata.bidirectional(letter) in ("R", "AL"):  # it would be printed backwards
        return None
    if ord(letter) in _dejavu(bold).face.charToGlyph:
        return _dejavu(bold).fontName
    return next((_asian(font) for font, letters in ASIAN_FONTS.items() if _encodes(letter, letters)), None)


def _encodes(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


@cache
def _dejavu(bold: bool) -> TTFont:
    """matplotlib ships this font, with Greek, Cyrillic and every Latin letter. It is found, not imported."""
    package, name = find_spec("matplotlib"), "DejaVuSans-Bold" if bold else "DejaVuSans"
    assert package and package.origin
    font = TTFont(name, Path(package.origin).parent / "mpl-data/fonts/ttf" / f"{name}.ttf")
    pdfmetrics.registerFont(font)
    return font


@cache
def _asian(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name

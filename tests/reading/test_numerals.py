"""Whatever can be spelt is read back."""

import random

import pytest

from avm.reading.free_text import read
from avm.valuation import parse_adjustment, split_adjustments

SMALL = {
    "pt": """- um dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze dezesseis
        dezessete dezoito dezenove""".split(),
    "en": """- one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen""".split(),
}
TENS = {
    "pt": "- - vinte trinta quarenta cinquenta sessenta setenta oitenta noventa".split(),
    "en": "- - twenty thirty forty fifty sixty seventy eighty ninety".split(),
}
HUNDREDS = """- cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos
    novecentos""".split()


def group(value, language):
    hundreds, rest = divmod(value, 100)
    parts = [SMALL[language][rest]] if rest < 20 else [TENS[language][rest // 10], SMALL[language][rest % 10]]
    tail = (" e " if language == "pt" else "-").join(part for part in parts if part != "-")
    if not hundreds:
        return tail
    if language == "en":
        return f"{SMALL['en'][hundreds]} hundred" + (f" and {tail}" if tail else "")
    return "cem" if value == 100 else HUNDREDS[hundreds] + (f" e {tail}" if tail else "")


def spelt(value, language, link):
    millions, thousands, units = value // 10**6, value // 1000 % 1000, value % 1000
    million = "million" if language == "en" else "milhão" if millions == 1 else "milhões"
    scaled = [(millions, million), (thousands, "thousand" if language == "en" else "mil"), (units, "")]
    return link.join(f"{group(size, language)} {scale}".strip() for size, scale in scaled if size)


@pytest.mark.parametrize(
    ("language", "link"), [("pt", " e "), ("pt", ", "), ("pt", " "), ("en", " "), ("en", ", ")]
)
def test_a_spelt_number_is_read_back(starter, language, link):
    chance = random.Random(0)
    for _ in range(60):
        thousands = chance.choice([0, chance.randrange(1, 1000), chance.randrange(1001, 30_000)])
        # Straight after "milhão", a group with no "mil" is in thousands.
        units = 0 if thousands and thousands % 1000 == 0 else chance.randrange(2, 1000)
        value = 1000 * thousands + units
        text = f"{spelt(value, language, link)} reais"
        assert [number.value for number in read(text, starter.places).numbers] == [value], text


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2 milhões, 300 mil", [2_300_000]),
        ("hum milhão e cem mil", [1_100_000]),
        ("3 mil e setecentos", [3_700]),
        ("um milhão e duzentos", [1_200_000]),
        ("meio milhão", [500_000]),
        ("half a million", [500_000]),
        ("um vírgula três milhões", [1_300_000]),
        ("um vírgula zero cinco milhão", [1_050_000]),
        ("1 vírgula 2 milhão", [1_200_000]),
        ("one point two five million", [1_250_000]),
        ("setenta vírgula cinco dois quartos", [70.5, 2]),
        ("dois e meio milhões", [2_500_000]),
        ("one and a half million", [1_500_000]),
        ("1.250 mi", [1_250_000]),
        ("dois e quatrocentos", [2_400]),
        ("dois e meio por cento", [2.5]),
        ("71,250 m²", [71.25]),
        ("terreno de 1,200 m²", [1_200]),
        ("tenho 420 conto", [420_000]),
        ("condomínio de 600 conto", [600]),
        ("1 milhão, 200 mil de entrada", [1_000_000, 200_000]),
        ("1 milhão, 2 vagas", [1_000_000, 2]),
        ("aluguel três mil, oitocentos de condomínio", [3_000, 800]),
        ("décimo quinto", [15]),
        ("twenty-first floor", [21]),
        ("tira a segunda", [2]),
    ],
)
def test_each_numeral_is_one_number(starter, text, values):
    assert [number.value for number in read(text, starter.places).numbers] == values


def test_periods_and_adjustments_share_the_grammar(starter):
    assert [n.months for n in read("em dezenove meses ou três anos", starter.places).numbers] == [19, 36]
    assert [n.months for n in read("em um ano e meio", starter.places).numbers] == [18]
    assert split_adjustments("mais doze por cento pela vista")[1][0].percent == 12
    assert parse_adjustment("menos vinte e cinco mil pelo barulho").amount == -25_000

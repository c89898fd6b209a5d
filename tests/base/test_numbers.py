import pytest
from hypothesis import given, strategies as st

from avm.base.message import money, number, rounded
from avm.base.numbers import parse_number, typed_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("R$ 689.000", 689_000),
        ("1.234,56", 1234.56),
        ("1,234.56", 1234.56),
        ("66 m²", 66),
        ("2-3", 2),
        ("R$ 1,2 mi", 1.2e6),
        ("850 mil", 850e3),
        ("1 250 000", 1.25e6),
        ("64.5", 64.5),
        ("Sob consulta", None),
        ("1.2.3", None),
    ],
)
def test_reads_numbers_as_people_write_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize("text", ["inf", "nan", "2 ou 3", "80 ft", ""])
def test_a_field_holds_one_number_and_nothing_else(text):
    assert typed_number(text) is None


@given(st.integers(0, 10**11), st.sampled_from(["en", "pt"]))
def test_reads_back_what_it_writes(cents, language):
    assert parse_number(number(cents / 100, language, 2)) == cents / 100


@given(st.text())
def test_any_text_is_a_finite_number_or_none(text):
    assert abs(parse_number(text) or 0) < float("inf")


def test_money_is_rounded_and_written_for_its_readers():
    assert [money(rounded(689_412.37), language) for language in ("pt", "en")] == ["R$ 689.000", "R$ 689,000"]

import datetime

import pytest
from hypothesis import given, strategies as st

from avm.chat.periods import Period, period_in
from avm.reading.free_text import read_ad

TODAY = datetime.date(2026, 10, 5)


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("nos últimos 18 meses", Period(months=18)),
        ("over the last five years", Period(months=60)),
        ("no último semestre", Period(months=6)),
        ("desde 2020", Period("2020-01")),
        ("since August 2019", Period("2019-08")),
        ("de 03/2021 pra cá", Period("2021-03")),
        ("entre 2018 e 2022", Period("2018-01", "2022-12")),
        ("no ano passado", Period("2024-12", "2025-12")),
        ("este ano", Period("2025-12")),
        ("um aluguel de R$2000 ou 2.020 reais", Period()),
    ],
)
def test_reads_a_period(text, period):
    assert period_in(read_ad(text, None), TODAY) == period


@given(st.integers(1990, 2026), st.integers(1990, 2026))
def test_two_years_give_one_period_in_either_order(one, other):
    period = period_in(read_ad(f"between {one} and {other}", None), TODAY)
    assert (period.since[:4], period.until[:4]) == (str(min(one, other)), str(max(one, other)))

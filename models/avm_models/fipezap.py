"""FipeZap's series and levels for the starter, joined from the two extracts in the data's index/ folder."""

from pathlib import Path

import numpy as np
import pandas as pd

from avm.base.folding import words
from avm.base.months import month_number
from avm.base.series import Series
from avm.home.vocabulary import Operation

COUNTRY = "Brasil"


def read_fipezap(folder: Path, operation: Operation) -> tuple[dict[str, Series], dict[str, float]]:
    """Each city's series, by name; and its latest R$/m², by IBGE code."""
    long = pd.read_csv(folder / "fipezap_all.csv").rename(columns={"date": "month"})
    long = long[long["operation"] == operation]
    wide = pd.read_csv(folder / "fipezap_2026.csv")
    index = wide.pivot(index="month", columns="city", values=f"{operation}_index")
    prices = wide.pivot(index="month", columns="city", values=f"{operation}_price_m2")
    prices = prices.combine_first(long.pivot(index="month", columns="city", values="price_m2"))
    # The last month has no figure for the country, which takes its cities' median move.
    moves = prices.iloc[-1] / prices.iloc[-2]
    prices.loc[prices.index[-1], COUNTRY] = prices[COUNTRY].iloc[-2] * moves.median()

    series = {
        words(city): _series(index[city].dropna(), prices[city].dropna()) for city in long["city"].unique()
    }
    codes = long.dropna(subset="ibge").groupby("city")["ibge"].first()
    return series, {str(int(code)): float(prices[city].iloc[-1]) for city, code in codes.items()}


def _series(index: pd.Series, prices: pd.Series) -> Series:
    """The latest months have a price and no index, which goes on with the price."""
    last = index.index[-1]
    points = pd.concat([index, index[last] * prices[prices.index > last] / prices[last]])
    months = [month_number(month) for month in points.index]
    return Series.of(months[0], np.interp(np.arange(months[0], months[-1] + 1), months, np.log(points)))

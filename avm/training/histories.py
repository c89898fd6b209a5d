"""A home that several rows tell of is one home, with a history of prices."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from avm.base.months import month_text
from avm.data import privacy
from avm.data.cleaning import copies_of
from avm.home.appraisal import EarlierPrice
from avm.home.property import Basis
from avm.model.own_homes import Label
from avm.places.records import Place

# Of a home's earlier prices, the latest are kept.
MOST_EARLIER = 12
# Outside these, what a deal's row says was asked is a slip.
ASKED_OVER_PAID = (0.5, 2)


def one_row_each(rows: pd.DataFrame, basis: Basis) -> pd.DataFrame:
    """Each home's latest clean row, with its `earlier_prices`, and `asked_over_closed` if it has both.

    `basis` is of the rows that do not say theirs.
    """
    rows = rows.reset_index(drop=True)
    stated = rows.reindex(columns=["basis", "id"]).astype(object)
    rows = rows.assign(basis=stated["basis"].fillna(basis), id=stated["id"])
    rows = rows.assign(home=copies_of(rows, if_in_doubt=False), is_closed=rows["basis"] != "asking")
    if "asked" in rows:  # a deal's row may also tell what was asked
        offers = rows[(rows["asked"] / rows["price"]).between(*ASKED_OVER_PAID)]
        offers = offers.assign(price=offers["asked"], basis="asking", is_closed=False)
        rows = pd.concat([rows, offers], ignore_index=True)
    # A deal closes after its listing, even if an export still shows that listing in the same month.
    rows = rows.sort_values(["month", "is_closed"], kind="stable", na_position="first")
    is_latest = ~rows.duplicated("home", keep="last")
    histories: dict[int, list[EarlierPrice]] = {}
    for row in rows[~is_latest].itertuples():
        earlier = EarlierPrice(price=row.price, date=_date(row.month), basis=row.basis)
        histories.setdefault(row.home, []).append(earlier)

    homes = rows[is_latest].sort_index().reset_index(drop=True)
    earlier_prices = [tuple(histories.get(home, ())[-MOST_EARLIER:]) for home in homes["home"]]
    asked = [
        history[-1].price if history and history[-1].basis == "asking" else math.nan
        for history in earlier_prices
    ]
    gap = np.log(asked / homes["price"]).where(homes["is_closed"])
    return homes.assign(earlier_prices=pd.Series(earlier_prices, dtype=object), asked_over_closed=gap)


def labels_of(homes: pd.DataFrame, places: Sequence[Place]) -> np.ndarray:
    """A line of JSON for each home. It holds only text that is known to be public."""
    texts = homes[["id", "address", "url"]].astype(object)
    texts = texts.where(texts.notna(), None)
    labels = np.empty(len(homes), object)
    for at, (home, (code, address, url)) in enumerate(zip(homes.itertuples(), texts.to_numpy(), strict=True)):
        city = places[at].city
        label = Label(
            id=privacy.public_code(code),
            basis=home.basis,
            date=_date(home.month),
            neighborhood=privacy.public_neighborhood(places[at]),
            address=privacy.public_address(address, city.name, city.state),
            url=privacy.public_link(url),
            earlier_prices=home.earlier_prices,
        )
        labels[at] = label.model_dump_json(exclude_defaults=True).encode()
    return labels


def _date(month: float) -> str | None:
    return None if math.isnan(month) else month_text(month)

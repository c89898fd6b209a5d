"""The database of each version opens whole."""

import shutil
from datetime import date

import pytest

from avm import Appraiser, PricedHome
from avm.office import (
    Office,
    find_appraisals,
    find_homes,
    identity,
    kept_value,
    record_deal,
    review,
    status,
    unannounced,
)
from tests.helpers import FIXTURES


@pytest.fixture
def office(tmp_path, monkeypatch):
    """Two weeks of five made-up homes: one withdrawn, one cut, one sold, one forgotten and one new."""
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 9))
    shutil.copy(FIXTURES / "office-1.db", tmp_path / "office.db")
    return Office(tmp_path)


def test_version_1_opens_whole(office):
    (cut,), (listing, deal) = find_homes(office, "AP0001"), find_homes(office, "AP0002")
    assert [(one.price, one.seen_on.day) for one in cut.prices] == [(1_120_300, 2), (432_000, 9)]
    assert (cut.facts["address"], cut.facts["area_m2"]) == ("Rua Projetada 03, 767", 137.2)
    assert (listing.status, deal.basis, deal.price, deal.recorded_by) == ("withdrawn", "sold", 600_000, "U1")
    listings = {one.id: (one.days_listed, len(one.cuts)) for one in review(office).listings}
    assert listings == {"AP0001": (17, 1), "AP0004": (17, 0)}
    found = status(office)
    assert [(one.listings, one.withdrawn, one.deals) for one in found.sources] == [(2, 2, 0), (0, 0, 1)]
    assert found.arrivals[0].homes == 2
    assert [len(update.new) for update in unannounced(office).values()] == [3, 1]
    assert [round(one.estimate) for one in find_appraisals(office, "Cambuí", "U1")] == [973_733]
    assert (find_appraisals(office), kept_value(office, "conversation T1")) == ([], "{}")
    with office.reading() as connection:
        forgotten = {row["code_hash"] for row in connection.execute("SELECT * FROM forgotten")}
    assert identity.code_hash("AP0003") in forgotten


def test_version_1_takes_a_deal_and_refits_with_its_index(office, small_starter):
    (home,) = find_homes(office, "AP0004")
    assert record_deal(office, PricedHome(**home.facts, id=home.id, price=450_000)).closed
    model = Appraiser(office.model_path).model
    assert model.about.refined == ("sale",) and model.index.series["sale"]

"""An office's fit, review and status."""

import json
from datetime import date, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

from avm import Appraiser, PricedHome
from avm.office import Office, add, code_in_model, find_homes, record_deal, review, status, update
from avm.office.fitting import fit
from avm.office.records import OfficeHome
from avm.views import digest_card, review_card
from tests import made_up
from tests.training.test_refinement import HOME, stock

pytestmark = pytest.mark.slow
DAY = date(2026, 10, 5)


@pytest.fixture
def office(tmp_path, monkeypatch):
    monkeypatch.setattr(Office, "today", lambda self: DAY)
    return Office.create(tmp_path / "office")


@pytest.fixture
def export(tmp_path):
    def write(rows, name="crm"):
        rows.to_csv(tmp_path / f"{name}.csv", index=False)
        return tmp_path / f"{name}.csv"

    return write


@pytest.fixture
def wait(monkeypatch):
    return lambda days: monkeypatch.setattr(Office, "today", lambda self: DAY + timedelta(days))


def by_id(office):
    return {listing.id: listing for listing in review(office).listings}


def test_the_review_ranks_by_gap_and_tells_each_listings_story(starter, office, export, wait, avm, tmp_path):
    rows = stock(starter, 60)
    rows.loc[3, "price"] *= 1.8
    rows.loc[4, "price"] *= 0.7
    rows.loc[5, "neighborhood"] = "Vila Que Não Há"
    add(office, export(rows))
    asked = rows.loc[3, "price"]
    rows.loc[3, "price"] = cut = round(asked * 0.9)
    wait(7)
    export(rows.drop(index=6))
    changed = update(office)
    wait(9)

    done = avm("office", "review", "--office", office.folder, "--json", "-o", tmp_path / "review.xlsx")
    first, *_, lowest, unvalued = listings = json.loads(done.out)["listings"]
    assert len(listings) == 59 and "AP0006" not in by_id(office)
    assert (first["id"], first["grade"], first["days_listed"]) == ("AP0003", "well_above", 9)
    assert first["cuts"] == [{"on": "2026-10-12", "old_price": asked, "price": cut}]
    assert (lowest["id"], lowest["grade"]) == ("AP0004", "well_below")
    assert {one["suggested_price"] for one in listings if one["grade"] == "fair"} == {None}
    assert unvalued["estimate"] is None and "Vila Que Não Há" in unvalued["reason"]["pt"]

    (home,) = find_homes(office, "AP0003")
    appraisal = Appraiser(office.model_path).appraise("", id=home.id, **home.facts | {"date": None})
    assert first["estimate"] == pytest.approx(appraisal.estimate)
    assert first["suggested_price"] == pytest.approx(appraisal.strategy.list_price.price, rel=0.005)
    sheet = pd.read_excel(tmp_path / "review.xlsx", engine="openpyxl")
    assert sheet["Id"].tolist() == [one["id"] for one in listings]
    assert sheet.loc[0, ["Price before cuts", "Days listed"]].tolist() == [pytest.approx(asked), 9]
    assert sheet.loc[0, ["Estimate", "Bedrooms"]].tolist() == [
        round(first["estimate"]),
        home.facts["bedrooms"],
    ]
    tab = openpyxl.load_workbook(tmp_path / "review.xlsx").active
    assert (tab.auto_filter.ref, tab.freeze_panes) == (tab.dimensions, "A2")
    assert "Dias anunciado: 9; reduções: 1" in review_card(review(office), "pt").sections[0].lines[0]
    digest = digest_card(changed, review(office), "pt").text()
    assert "com novo preço: 1; retirados: 1" in digest and "AP0003" in digest


def test_a_price_of_over_double_the_value_gets_a_check_and_no_advice(starter, office, export):
    rows = stock(starter, 40)
    add(office, export(rows))
    rows.loc[3, "price"] = round(2.3 * by_id(office)["AP0003"].estimate)
    add(office, export(rows))
    doubtful = by_id(office)["AP0003"]
    assert (doubtful.grade, doubtful.suggested_price) == ("well_above", None)
    assert "Check the price" in doubtful.reason["en"]


def test_no_value_has_seen_its_listing_nor_a_copy_at_another_price(starter, office, export):
    rows = stock(starter, 40).assign(address=[f"Rua Canário, {10 + at}" for at in range(40)])
    rows.loc[0, "price"] *= 1.3
    add(office, export(rows))
    alone = by_id(office)["AP0000"].estimate
    copies = rows.head(3).assign(id=["ZAP71", "ZAP52", "ZAP93"], price=rows["price"].head(3) * 1.05)
    add(office, export(copies, "portal"), name="portal")
    listings = by_id(office)
    assert listings["AP0000"].estimate == pytest.approx(alone, rel=0.01)
    assert len(listings) == 40
    assert listings["AP0000"].other_prices == {"portal": pytest.approx(copies["price"][0])}
    assert "In portal it asks" in review_card(review(office), "en").text()
    assert code_in_model(office, *find_homes(office, "ZAP71")) == "AP0000"
    assert not status(office).arrivals  # a copy is no new home


def test_twins_in_one_source_are_neighbours_until_one_replaces_the_other(small_starter, office, export, wait):
    rows = made_up.listings(12).drop(columns=["url", "date"]).assign(id=[f"AP{at:04}" for at in range(12)])
    twins = rows.head(2).assign(id=["TW1", "TW2"], price=rows["price"].head(2) * 1.1)
    add(office, export(pd.concat([rows, twins.head(1)])))
    wait(7)
    export(pd.concat([rows.drop(index=1), twins]))
    update(office)
    assert (by_id(office)["TW1"].copy_of, by_id(office)["TW2"].copy_of) == (None, "AP0001")


@pytest.mark.parametrize("listings", [0, 80])
def test_a_recorded_deal_counts_alone_or_among_homes_that_do_not_help(starter, office, export, listings):
    if listings:
        rows = stock(starter, listings, factor=1)
        shuffled = np.random.default_rng(0).permutation(rows["price"])
        add(office, export(rows.assign(price=shuffled)))
    before = Appraiser(office.model_path if listings else None).appraise(HOME).estimate
    facts = {**HOME.stated(), "area_m2": 85, "city": None}
    record_deal(office, PricedHome(**facts, price=round(1.4 * before)), "U1")
    assert Appraiser(office.model_path).appraise(HOME).estimate > 1.02 * before


def test_rents_refine_the_model_which_still_answers_with_a_sale_value(starter, office, export):
    rent = starter.appraise(HOME, operation="rent").estimate
    rows = stock(starter, 20).assign(operation="rent", neighborhood="Moema")
    add(office, export(rows.assign(price=(1.4 * rent * rows["area_m2"] / 80).round())))
    refined = Appraiser(office.model_path)
    assert refined.appraise(HOME).estimate == starter.appraise(HOME).estimate
    assert refined.appraise(HOME, operation="rent").estimate > 1.2 * rent
    assert {listing.operation for listing in review(office).listings} == {"rent"}


def test_withdrawn_listings_still_count_and_the_same_homes_give_the_same_model(small_starter, office, export):
    rows = made_up.listings(20).drop(columns="date")
    first = add(office, export(rows)).model_sha256
    export(rows.head(15))
    assert update(office).model_sha256 == first


def test_new_homes_are_scored_by_the_model_from_before_they_came(starter, office, export, wait, avm):
    rows = stock(starter, 60)
    add(office, export(rows))
    wait(7)
    export(pd.concat([rows, stock(starter, 40, factor=1.3 * 1.5, seed=1)]))
    update(office)
    wait(10)
    export(rows.head(1))
    update(office)
    found = json.loads(avm("office", "status", "--office", office.folder, "--json").out)
    (source,), (score,) = found["sources"], found["arrivals"]
    assert (source["listings"], source["age_days"]) == (100, 3) and source["problem"]
    assert (score["homes"], score["since"]) == (40, "2026-10-12")
    assert score["median_ape"] == pytest.approx(33, abs=4) and score["coverage"] < 10
    assert "median error 3" in avm("office", "status", "--office", office.folder).out


def test_an_empty_office_and_a_wrong_output_get_a_next_step(office, avm, tmp_path):
    for command in ("review", "status"):
        assert "avm office add" in avm("office", command, "--office", office.folder).out
    assert ".xlsx" in avm("office", "review", "--office", office.folder, "-o", tmp_path / "a.csv").err


@pytest.mark.parametrize(
    "facts", [{"city": "São Paulo", "area_m2": 1}, {"neighborhood": "Não Há", "area_m2": 70}]
)
def test_homes_that_cannot_be_used_leave_the_starter_as_it_is(starter, facts):
    days = {"first_seen": DAY, "last_seen": DAY, "prices": [{"price": 5e5, "seen_on": DAY}]}
    home = OfficeHome(
        source="crm",
        id="A1",
        key="A1",
        operation="sale",
        basis="asking",
        status="active",
        price=5e5,
        facts=facts,
        **days,
    )
    assert Appraiser(fit([home]).model).appraise(HOME).estimate == starter.appraise(HOME).estimate

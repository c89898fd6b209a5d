import json
from datetime import date

import pandas as pd
import pytest

from avm import Appraiser, InputError, PricedHome
from avm.office import Office, add, find_homes, forget, record_deal, records, review, update
from avm.office.sources import own_code
from tests import made_up


def stock(count=8, seed=0):
    rows = made_up.listings(count, seed).drop(columns=["url", "date"])
    return rows.assign(id=[f"AP{number:04}" for number in range(count)])


def saved(rows, path):
    rows.to_csv(path, index=False)
    return path


def held(office):
    with office.reading() as connection:
        return {home.id: home for home in records.homes(connection)}


def ids(changes):
    return [change.id for change in changes]


def stored_bytes(office):
    return b"".join(path.read_bytes() for path in office.folder.glob("office.db*"))


def feed(rows):
    listings = "".join(
        f"<Listing><ListingID>{row.id}</ListingID><TransactionType>For Sale</TransactionType><Details>"
        f"<PropertyType>Residential / Apartment</PropertyType><ListPrice>{row.price:.0f}</ListPrice>"
        f"<LivingArea>{row.area_m2:.0f}</LivingArea></Details><Location><City>Campinas</City>"
        f"<Neighborhood>{row.neighborhood}</Neighborhood></Location></Listing>"
        for row in rows.itertuples()
    )
    return f"<ListingDataFeed><Listings>{listings}</Listings></ListingDataFeed>"


@pytest.fixture
def office(tmp_path, small_starter):
    return Office.create(tmp_path / "office")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "stock.csv"


def test_an_update_tells_what_is_new_repriced_and_withdrawn(avm, tmp_path, path, monkeypatch, small_starter):
    monkeypatch.setenv("AVM_OFFICE", str(tmp_path / "new" / "office"))
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 2))
    rows = stock(9)
    added = avm(
        "office", "add", saved(rows[:8].drop(columns="city"), path), "--city", "Campinas", "--json"
    ).json
    assert len(added["new"]) == 8
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 9))
    first, rows.loc[1, "price"] = rows["price"][1], 432_000
    saved(rows[1:].drop(columns="city"), path)
    changed = avm("office", "update", "--json").json
    assert [[one["id"] for one in changed[kind]] for kind in ("new", "repriced", "withdrawn")] == [
        ["AP0008"],
        ["AP0001"],
        ["AP0000"],
    ]
    (home,) = find_homes(Office.named(), "ap-0001")
    assert [(one.price, one.seen_on.day) for one in home.prices] == [(first, 2), (432_000, 9)]
    assert (home.first_seen.day, home.last_seen.day) == (2, 9)
    saved(rows.drop(columns="city"), path)
    assert "Anunciados de novo\n  AP0000" in avm("office", "update", "--lang", "pt").out


def test_a_source_that_fails_or_halves_changes_nothing(avm, office, path):
    add(office, saved(stock(), path))
    before = held(office), office.model_path.read_bytes()
    for spoil, told in (
        (path.unlink, "Cannot read"),
        (lambda: saved(stock()[:4], path), "from 8 listings to 4"),
    ):
        spoil()
        run = avm("office", "update", "--office", office.folder)
        assert run.code == 2
        assert told in run.out
        assert (held(office), office.model_path.read_bytes()) == before
    assert len(update(office, accept_shrink=True).withdrawn) == 4


def test_a_feeds_url_is_read_again_and_its_token_never_shown(avm, office, portal):
    url = portal.serve("/s3cret/feed.xml?token=s3cret", feed(stock()))
    runs = [avm("office", "add", url, "--office", office.folder)]
    for page in (feed(stock())[:-40], (500, {}, ""), feed(stock()[1:])):
        portal.serve("/s3cret/feed.xml?token=s3cret", page)
        runs.append(avm("office", "update", "--office", office.folder, "--json"))
    assert [run.code for run in runs] == [0, 2, 2, 0]
    assert [one["id"] for one in runs[-1].json["withdrawn"]] == ["AP0000"]
    assert not any("s3cret" in run.out + run.err for run in runs)


def test_the_next_export_replaces_its_source_and_another_agencys_does_not(office, tmp_path):
    add(office, saved(stock(), tmp_path / "week1.csv"))
    second = add(office, saved(stock()[1:], tmp_path / "week2.csv"))
    assert (ids(second.new), ids(second.withdrawn)) == ([], ["AP0000"])
    add(office, saved(stock(seed=1), tmp_path / "partner.csv"))
    assert [source.name for source in update(office).sources] == ["week1.csv", "partner.csv"]
    with pytest.raises(InputError, match="--source"):
        forget(office, home="AP0002")
    assert forget(office, home="AP0002", source="partner.csv").homes == 1
    named = add(office, saved(stock(seed=2), tmp_path / "other.csv"), name="partner.csv")
    assert [(one.name, one.homes) for one in named.sources] == [("partner.csv", 7)]


@pytest.mark.parametrize("is_counted", [False, True])
def test_rows_with_no_code_are_known_by_their_facts(office, path, is_counted):
    def export(rows):
        return saved(rows.assign(id=range(1, len(rows) + 1)) if is_counted else rows, path)

    rows = stock().drop(columns="id")
    rows = pd.concat([rows, rows[:1].assign(price=rows["price"][0] + 50_000)], ignore_index=True)  # a twin
    assert len(add(office, export(rows)).new) == 9
    rows.loc[8, "price"] -= 40_000
    export(rows[::-1])
    changed = update(office)
    assert (changed.new, changed.withdrawn) == ((), ())
    assert [one.old_price - one.price for one in changed.repriced] == [40_000]
    forget(office, home=changed.repriced[0].id)
    changed = update(office)
    assert (changed.new, changed.repriced, len(held(office))) == ((), (), 8)


@pytest.mark.parametrize("kind", ["coded", "uncoded", "feed"])
def test_a_listing_that_turns_sob_consulta_is_not_withdrawn(office, path, kind):
    def export(rows):
        if kind != "feed":
            return saved(
                rows.drop(columns="id" if kind == "uncoded" else []).astype(object).fillna("sob consulta"),
                path,
            )
        path.with_suffix(".xml").write_text(feed(rows).replace("<ListPrice>nan</ListPrice>", ""))
        return path.with_suffix(".xml")

    rows = stock()
    add(office, export(rows))
    export(rows.assign(price=[None, *rows["price"][1:]])[:-1])
    changed = update(office)
    assert [one.price for one in changed.withdrawn] == [pytest.approx(rows["price"][7], abs=1)]
    assert (changed.new, changed.repriced, len(review(office).listings)) == ((), (), 7)


def test_days_listed_count_from_the_sources_own_date(office, path, monkeypatch):
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 2))
    days = {"01/02/2026": 29, "20/02/26 14:30": 10, "2026-01-31T10:00": 30, "46082": 1}
    days |= dict.fromkeys(("", "31/02/2026", "01/01/1970", "25/12/2026"), 0)
    add(office, saved(stock().assign(**{"Data Cadastro": list(days)}), path))
    listings = sorted(review(office).listings, key=lambda one: one.id)
    assert [one.days_listed for one in listings] == list(days.values())


def test_deals_stay_and_ended_listings_go(office, path, tmp_path):
    deals = tmp_path / "deals.csv"
    add(office, saved(stock(seed=3).assign(id=lambda rows: "V" + rows["id"]), deals), basis="sold")
    add(office, saved(stock().assign(status="Ativo"), path))
    saved(stock(seed=3).assign(id=lambda rows: "V" + rows["id"])[:1], deals)
    saved(stock().assign(status=["Vendido", "Inativo", *["Ativo"] * 6]), path)
    changed = update(office)
    assert (ids(changed.closed), ids(changed.withdrawn), changed.has_problem) == (
        ["AP0000"],
        ["AP0001"],
        False,
    )
    assert sum(home.basis == "sold" for home in held(office).values()) == 9


def test_a_recorded_deal_counts_once_and_closes_its_listing(office, path):
    add(office, saved(stock(), path))
    facts = held(office)["AP0003"].facts
    for price in (500_000, 510_000):
        record_deal(office, PricedHome(**facts, id="AP0003", price=price), "U1")
    assert update(office).relisted == ()
    listing, deal = find_homes(office, "AP0003")
    assert (listing.status, deal.basis, deal.price, deal.recorded_by) == ("closed", "sold", 510_000, "U1")
    with pytest.raises(InputError, match="price"):
        record_deal(office, PricedHome(**facts, price=500), "U1")


def test_a_table_of_deals_closes_the_listings_of_its_recent_ones(office, path, tmp_path, monkeypatch):
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 2))
    add(office, saved(stock(), path))
    deals = stock()[:3].assign(date=["2026-02-23", "2021-05-10", "2026-02-23"])
    deals.loc[2, "city"] = "Curitiba"  # another agency's AP0002
    changed = add(office, saved(deals, tmp_path / "deals.csv"), basis="sold")
    assert (changed.new, sorted(ids(changed.closed))) == ((), ["AP0000", "AP0001", "AP0002"])
    again = update(office)
    assert (again.relisted, again.closed, again.sources[0].relisted) == ((), (), 0)
    assert sorted(ids(review(office).listings)) == list(stock()["id"][1:])


def test_a_part_of_an_export_is_no_new_source_and_a_named_copy_is_reviewed_once(avm, office, path, tmp_path):
    add(office, saved(stock().drop(columns="condo_fee"), path))
    with pytest.raises(InputError, match="from 8 listings to 3"):
        add(office, saved(stock()[:3], tmp_path / "part.csv"))
    add(office, tmp_path / "part.csv", name="portal")
    listings = review(office).listings
    assert (len(listings), sum(one.source == "portal" for one in listings)) == (8, 3)
    assert avm("appraise", "AP0001", "--office", office.folder, "--json").json["listing"]["id"] == "AP0001"
    assert "Its file is now part.csv" in avm("office", "status", "--office", office.folder).out


def test_one_code_for_two_homes_or_two_years_keeps_every_deal(office, path, tmp_path, monkeypatch):
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 2))
    for hood in ("Cambuí", "Centro"):
        add(office, saved(stock(2).assign(neighborhood=hood), tmp_path / f"{hood}.csv"))
    first, second = (PricedHome(**home.facts, id=home.id, price=5e5) for home in find_homes(office, "AP0001"))
    assert [one.source for one in record_deal(office, first).closed] == ["Cambuí.csv"]
    assert update(office).withdrawn == ()
    assert [one.source for one in record_deal(office, second).closed] == ["Centro.csv"]
    assert update(office).relisted == ()
    monkeypatch.setattr(Office, "today", lambda _: date(2027, 3, 2))
    record_deal(office, first)
    deals = [home.facts for home in find_homes(office, "AP0001") if home.basis == "sold"]
    assert [(one["neighborhood"], one["date"]) for one in deals] == [
        ("Cambuí", "2026-03"),
        ("Centro", "2026-03"),
        ("Cambuí", "2027-03"),
    ]
    assert {home.id for home in find_homes(office, "AP0001")} == {"AP0001"}
    assert forget(office, home="AP0001", source="slack").homes == 3
    assert len(find_homes(office, "AP0001")) == 2


@pytest.mark.parametrize("was_read", [True, False])
def test_an_older_export_is_taken_only_when_accepted(avm, office, tmp_path, was_read):
    rows = stock(11).assign(**{"Data Cadastro": [f"{day}/01/2026" for day in range(13, 24)]})
    old = saved(rows[: 11 if was_read else 8], tmp_path / "old.csv")
    if was_read:
        add(office, old)
    rows.loc[1, "price"] -= 20_000
    add(office, saved(rows, tmp_path / "new.csv"))
    before = held(office)
    run = avm("office", "add", old, "--office", office.folder)
    assert (run.code, "seems older" in run.err, held(office)) == (2, True, before)
    run = avm("office", "add", old, "--office", office.folder, "--accept-older", "--json")
    assert [one["id"] for one in run.json["repriced"]] == ["AP0001"]
    if not was_read:  # at the source's own path, homes that only come back are news
        saved(rows.assign(price=stock(11)["price"]), old)
        assert len(update(office).relisted) == 3


def test_a_closed_listing_returns_only_when_offered_anew(avm, office, path, tmp_path, monkeypatch):
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 3, 2))
    add(office, saved(rows := stock(), path))
    add(office, saved(rows[:3], tmp_path / "deals.csv"), basis="sold")
    monkeypatch.setattr(Office, "today", lambda _: date(2026, 12, 2))
    saved(rows.drop(1), path)
    changed = update(office)
    assert (changed.relisted, changed.withdrawn) == ((), ())
    rows.loc[2, "price"] += 50_000
    saved(rows, path)
    assert ids(update(office).relisted) == ["AP0001", "AP0002"]
    told = avm("appraise", "AP0000", "--office", office.folder, "--lang", "en").out
    assert told.startswith("A deal for AP0000") and told.count("A deal for") == 1


def test_unusable_rows_are_counted_and_no_owner_is_stored(office, path):
    rows = stock().assign(
        proprietario="Zuleide Quaresma", telefone="(19) 99876-5432", descricao="Chaves com Zuleide"
    )
    rows.loc[0, "address"] = "Rua Barreto Leme, 1200, apto 31, falar com Zuleide 99876-5432"
    rows.loc[1, "address"] = "Zuleide Quaresma"
    rows.loc[2, "id"] = "AP0002 Zuleide"
    rows.loc[3, "price"] = None
    rows.loc[4, "property_type"] = "terreno"
    (source,) = add(office, saved(rows, path)).sources
    assert (source.homes, list(source.unused.values())) == (6, [1, 1])
    assert held(office)["AP0000"].facts["address"] == "Rua Barreto Leme, 1200"
    assert "AP0002" in held(office)
    assert not any(word in stored_bytes(office) for word in (b"Zuleide", b"99876"))


def test_a_forgotten_home_leaves_the_bytes_and_the_model_for_good(office, path, tmp_path):
    rows = stock(12)
    rows.loc[3, "address"] = "Rua Barreto Leme, 1200"
    add(office, saved(rows, path))
    with office.writing() as connection:
        for label, facts in (("AP0003", {}), (None, held(office)["AP0003"].facts), ("AP0004", {})):
            connection.execute(
                "INSERT INTO appraisals (at, is_private, label, facts, operation, estimate) "
                "VALUES ('2026', 0, ?, ?, 'sale', 1)",
                (label, json.dumps(facts)),
            )
    forgotten = forget(office, home="ap 0003")
    assert (forgotten.homes, forgotten.appraisals) == (1, 2)
    assert not any(word in stored_bytes(office) for word in (b"AP0003", b"Barreto Leme"))
    never = Office.create(tmp_path / "never")
    add(never, saved(rows.drop(3), tmp_path / "never" / "stock.csv"))
    assert office.model_path.read_bytes() == never.model_path.read_bytes()
    assert update(office).sources[0].unused == {"forgotten on request": 1}
    assert forget(office, source=str(path)).homes == 11
    assert b"AP0005" not in stored_bytes(office)
    assert Appraiser(office.model_path).appraise("apto 80m2 Cambuí, Campinas").estimate > 0
    assert "AP0003" not in ids(add(office, path).new)


def test_a_forgotten_person_leaves_their_deals_behind(avm, office, path):
    add(office, saved(stock(), path))
    record_deal(office, PricedHome(city="Campinas", neighborhood="Cambuí", area_m2=80, price=9e5), "U0GONE")
    with office.writing() as connection:
        for person in ("U0GONE", "U0STAYS"):
            connection.execute(
                "INSERT INTO kept (key, person, value, at) VALUES (?, ?, '{}', '2026')", (person, person)
            )
            connection.execute(
                "INSERT INTO appraisals (at, asker, is_private, facts, operation, estimate) "
                "VALUES ('2026', ?, 1, '{}', 'sale', 1)",
                (person,),
            )
    forgotten = avm("office", "forget", "--person", "U0GONE", "--office", office.folder, "--json").json
    assert forgotten == {"homes": 0, "appraisals": 1, "conversations": 1, "names_on_deals": 1}
    assert (b"U0GONE" in stored_bytes(office), b"U0STAYS" in stored_bytes(office), len(held(office))) == (
        False,
        True,
        9,
    )


def test_the_index_is_fetched_only_if_asked_for_and_its_last_copy_outlives_a_failure(
    office, path, portal, monkeypatch
):
    table = "city,date,index\n" + "".join(
        f"Campinas,2026-{month:02},{100 + month}\n" for month in range(1, 7)
    )
    monkeypatch.setattr("avm.office.updating.FIPE_URL", portal.serve("/fipe", table))
    plain = add(office, saved(stock(), path))
    assert portal.paths == []
    indexed = update(office, index="fipe")
    portal.pages.clear()
    failed = update(office)
    assert "404" in failed.index_problem
    assert plain.model_sha256 != indexed.model_sha256 == failed.model_sha256
    assert update(office, index="none").model_sha256 == plain.model_sha256
    assert portal.paths == ["/fipe"] * 2


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["update"], "no source"),
        (["add", "missing.csv"], "missing.csv"),
        (["forget"], "--person"),
        (["forget", "--home", "X9"], "no home"),
        (["forget", "--source", "x"], "no source"),
        (["forget", "--person", "Ana"], "member ID"),
    ],
)
def test_bad_requests_are_told_why(avm, office, arguments, told):
    assert told in avm("office", *arguments, "--office", office.folder).refusal


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("AP0003-XYZ", "AP0003-XYZ"),
        ("AP 12 B", "AP 12 B"),
        ("Casa 12", "Casa 12"),
        ("AP12 Ana", "AP12"),
        ("AP 12 - Ana 99876-5432", "AP 12"),
        ("Zuleide Quaresma", None),
        ("", None),
    ],
)
def test_a_code_keeps_no_remark(cell, code):
    assert own_code(cell) == code

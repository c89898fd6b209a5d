import shutil
import subprocess

import pandas as pd
import pytest

from avm.data import Hints, clean, listings_of, read_table
from tests import made_up
from tests.helpers import FIXTURES, eventually, script
from tests.portal import listing_page


def stock(portal, homes, per_page=50):
    for i, home in enumerate(homes.itertuples()):
        portal.serve(
            f"/imovel/{i}",
            listing_page(home.price, home.area_m2, home.neighborhood, "Campinas", "SP", home.bedrooms),
        )
    for start in range(0, len(homes), per_page):
        links = "".join(
            f'<a href="/imovel/{i}">ver</a>' for i in [0, *range(start, min(start + per_page, len(homes)))]
        )
        more = f'<a rel="next" href="/busca?page={start + per_page}">2</a>' * (start + per_page < len(homes))
        portal.serve(f"/busca?page={start}", f"<h1>Imóveis à venda</h1>{links}{more}")
    return f"http://{portal.host}/busca?page=0"


@pytest.mark.slow
def test_collect_then_train_then_score_a_url(avm, portal, tmp_path, short_training):
    homes, table, model = made_up.listings(200), tmp_path / "listings.csv", tmp_path / "m.avm"
    assert avm("collect", stock(portal, homes), "--output", table, "--delay", "0").code == 0
    rows = pd.read_csv(table)
    assert rows["price"].tolist() == homes["price"].tolist()
    assert rows["photos"][0].endswith("/photo.jpg") and rows["date"].notna().all()
    assert "99999" not in table.read_text("utf-8")
    assert avm("train", table, "--output", model).code == 0
    url = portal.serve("/imovel/new", listing_page(1_600_000, 80, "Cambuí", "Campinas", "SP"))
    assert avm("listing", url, "--model", model, "--json").json["verdict"] == "above"


def test_obeys_robots_and_retry_after_and_paces_itself(avm, portal, tmp_path):
    search = stock(portal, made_up.listings(4))
    portal.serve("/robots.txt", "User-agent: *\nDisallow: /*/2$\nDisallow: /private")
    portal.serve("/imovel/3", (302, {"Location": "/private"}, ""))
    answers = [portal.pages["/imovel/1"], (429, {"Retry-After": "1"}, "")]
    portal.serve("/imovel/1", lambda request: answers.pop())
    avm("collect", search, "--output", tmp_path / "out.csv", "--delay", "0.1")
    assert portal.paths == [
        "/robots.txt",
        "/busca?page=0",
        "/imovel/0",
        "/imovel/1",
        "/imovel/1",
        "/imovel/3",
    ]
    gaps = pd.Series([at for *_, at in portal.requests]).diff()
    assert gaps.min() >= 0.1 and gaps[4] >= 1
    assert len(pd.read_csv(tmp_path / "out.csv")) == 2


def test_stops_when_the_site_says_no(avm, portal, tmp_path):
    search = stock(portal, made_up.listings(9))
    for i in range(1, 9):
        portal.serve(f"/imovel/{i}", (403, {}, "no"))
    assert "blocked" in avm("collect", search, "--output", tmp_path / "out.csv", "--delay", "0").refusal
    assert portal.paths[-1] == "/imovel/3" and len(pd.read_csv(tmp_path / "out.csv")) == 1


@pytest.mark.slow
def test_resumes_after_a_kill_with_nothing_lost_or_repeated(avm, portal, tmp_path):
    homes, table = made_up.listings(12), tmp_path / "out.csv"
    arguments = ["collect", stock(portal, homes, 5), "--output", table, "--delay", "0"]
    page = portal.pages["/imovel/7"]
    portal.serve("/imovel/7", portal.hanging(page))
    with subprocess.Popen([script("avm"), *arguments]) as process:
        eventually(lambda: "/imovel/7" in portal.paths)
        process.kill()
    with table.open("a") as file:
        file.write("L0,half a ro")
    portal.released.set()
    assert avm(*arguments).code == 0
    assert pd.read_csv(table)["price"].tolist() == homes["price"].tolist()
    assert portal.paths.count("/imovel/3") == 1


def test_reads_a_feed_and_a_folder_of_real_pages(avm, shared, tmp_path):
    table = tmp_path / "out.csv"
    avm("collect", shared / "pages/vrsync/feed_2026_campinas.xml", "--output", table)
    assert set(pd.read_csv(table)["city"]) >= {"Campinas"}
    result = avm("collect", shared / "pages", "--output", table)
    rows = pd.read_csv(table)
    assert len(rows) > 120 and not rows.duplicated(["url", "operation"]).any() and "repasse" in result.err
    assert "Nome Oculto" not in table.read_text("utf-8")


@pytest.mark.parametrize(
    ("feed", "cause"),
    [
        ('<!DOCTYPE a [<!ENTITY e "x">]><ListingDataFeed>&e;</ListingDataFeed>', "entities"),
        ("<ListingDataFeed>" + "<a>" * 100, "nests deeper"),
        ("<ListingDataFeed><Listings>", "not well-formed"),
    ],
)
def test_refuses_a_bad_feed(avm, tmp_path, feed, cause):
    (tmp_path / "feed.xml").write_text(feed)
    assert cause in avm("collect", tmp_path / "feed.xml", "--output", tmp_path / "out.csv").refusal


def test_never_writes_into_another_table(avm, own_csv, tmp_path):
    before = own_csv.read_bytes()
    assert "not written by" in avm("collect", tmp_path, "--output", own_csv).refusal
    assert own_csv.read_bytes() == before


def test_adds_to_a_file_that_the_first_release_collected(avm, tmp_path):
    table = shutil.copy(FIXTURES / "collected-1.csv", tmp_path / "out.csv")
    page = listing_page(900_000).replace("Apartamento", "Apartamento reformado")
    (tmp_path / "page.html").write_text(page, "utf-8")
    avm("collect", tmp_path / "page.html", "--output", table)
    old, new = (pd.read_csv(p, dtype=str, na_filter=False) for p in (FIXTURES / "collected-1.csv", table))
    assert new.head(2)[old.columns].equals(old)
    assert new["condition"].tolist() == ["", "", "renovated"]
    assert avm("batch", table, "--output", tmp_path / "valued.csv").code == 0
    assert pd.read_csv(tmp_path / "valued.csv")["estimate"].notna().tolist() == [True] * 3


def feed_of(area=70, link="", **prices):
    listings = "".join(
        f"<Listing><ListingID>{code}</ListingID><TransactionType>For Sale</TransactionType>"
        f"<PropertyType>Apartment</PropertyType><ListPrice>{price}</ListPrice><LivingArea>{area}</LivingArea>"
        f"<City>Campinas</City><Neighborhood>Cambuí</Neighborhood>"
        f"<Url>{link and link + code[1:]}</Url></Listing>"
        for code, price in prices.items()
    )
    return f"<ListingDataFeed><Provider>One CRM</Provider><Listings>{listings}</Listings></ListingDataFeed>"


@pytest.fixture
def collect(avm, tmp_path):
    def run(feed, name="feed.xml", *options):
        (tmp_path / name).write_text(feed, "utf-8")
        said = avm("collect", tmp_path / name, "--output", tmp_path / "out.csv", *options).err
        rows = pd.read_csv(tmp_path / "out.csv", na_filter=False)
        return said, list(zip(rows["price"], rows["status"], strict=True))

    return run


def test_a_feed_reprices_withdraws_and_relists_only_its_own_rows(collect, tmp_path):
    collect(feed_of(A1=700_000, A2=800_000), "week1.xml")
    collect(feed_of(area=95, A1=900_000, A2=950_000), "week1.xml")  # another agency
    others = [(900_000, ""), (950_000, "")]
    said, rows = collect(feed_of(A2=750_000, A3=600_000), "week2.xml")
    assert "1 new; 1 repriced; 1 withdrawn" in said
    assert rows == [(700_000, "withdrawn"), (750_000, ""), *others, (600_000, "")]
    said, rows = collect(feed_of(A1=690_000, A2=750_000, A3=600_000))
    assert "1 relisted; 2 unchanged" in said and rows[0] == (690_000, "")
    assert "2 unchanged" in collect(feed_of(area=95, A1=900_000, A2=950_000))[0]
    assert pd.read_csv(tmp_path / "out.csv")["id"].is_unique


def test_a_feed_that_is_cut_short_empty_or_older_changes_nothing(collect):
    _, before = collect(feed_of(A1=700_000, A2=800_000))
    said, rows = collect(feed_of(A1=650_000, A2=800_000)[:-60])
    assert "cut short" in said and rows == before
    assert collect(feed_of())[1] == before
    assert collect(feed_of(A1=650_000), "old.xml", "--date", "2020-01")[1] == before


def test_a_feed_updates_the_rows_that_the_first_release_collected(collect, tmp_path):
    shutil.copy(FIXTURES / "collected-1.csv", tmp_path / "out.csv")
    assert collect(feed_of(link="https://example.com/imovel/", A1=900_000))[1] == [
        (1_150_000, ""),
        (900_000, ""),
    ]


def test_a_withdrawn_row_is_valued_but_is_no_evidence(avm, collect, tmp_path):
    collect(feed_of(A1=700_000, A2=800_000))
    collect(feed_of(A2=800_000))
    rows, tally = clean([listings_of(read_table(tmp_path / "out.csv", Hints()))], alone=False)
    assert rows["price"].tolist() == [800_000] and "withdrawn" in tally.lines()[0]
    avm("batch", tmp_path / "out.csv", "--output", tmp_path / "valued.csv")
    assert pd.read_csv(tmp_path / "valued.csv")["estimate"].notna().all()


def test_a_feed_is_a_table(avm, tmp_path):
    feed = tmp_path / "feed.xml"
    auction = feed_of(A1=700_000, A2=800_000, A3=300_000).replace(
        "A3</ListingID>", "A3</ListingID><Title>Leilão</Title>"
    )
    feed.write_text(auction, "utf-8")
    rows, tally = clean([listings_of(read_table(feed, Hints()))], alone=False)
    assert rows["price"].tolist() == [700_000, 800_000] and "auction" in tally.lines()[0]
    avm("batch", feed, "--output", tmp_path / "valued.csv")
    assert pd.read_csv(tmp_path / "valued.csv").dropna(subset="estimate")["id"].tolist() == ["A1", "A2", "A3"]


def test_the_summary_is_in_the_users_language_and_tells_what_it_left_alone(collect):
    collect(feed_of(A1=700_000, A2=800_000))
    feed = feed_of(B1=600_000, B2=300_000).replace("B2</ListingID>", "B2</ListingID><Title>Leilão</Title>")
    said, rows = collect(feed, "feed.xml", "--lang", "pt")
    assert all(part in said for part in ("1 novo", "2 de outras fontes", "1 ignorado", "leilão"))
    assert [status for _, status in rows] == [""] * 3


def test_a_code_that_two_homes_share_is_mentioned(collect):
    said, rows = collect(feed_of(A1=700_000, A2=800_000).replace("A2", "A1").replace(">70<", ">95<", 1))
    assert "1 given a new id" in said and len(rows) == 2


def test_a_rent_row_among_sales_is_told_why_it_has_no_verdict(avm, tmp_path):
    (tmp_path / "feed.xml").write_text(feed_of(A1=3_000).replace("For Sale", "For Rent"), "utf-8")
    avm("batch", tmp_path / "feed.xml", "--output", tmp_path / "valued.csv", "--judge")
    (warnings,) = pd.read_csv(tmp_path / "valued.csv")["warnings"]
    assert "--operation rent" in warnings and "sale value" in warnings

import contextlib
import json

import pytest
from hypothesis import given, strategies as st

from avm.base.errors import AvmError, ListingError
from avm.data.feeds import Feed
from avm.listings.any_page import read_page
from avm.listings.judge import Judge
from avm.listings.listing import Listing, Results
from avm.listings.page import Page
from avm.listings.stock import listing_of
from tests.portal import listing_page

NAMES = {"lat": "latitude", "lon": "longitude", "iptu": "iptu_shown"}


def read(path):
    if path.suffix == ".xml":
        with path.open("rb") as file:
            return Results(list(map(listing_of, Feed(file, path.name))))
    return read_page(Page(path.read_text("utf-8")))


def test_every_real_page_gives_its_values(shared):
    for name, expected in json.loads((shared / "pages/expected.json").read_text("utf-8")).items():
        found = read(shared / "pages" / name)
        listings = found.listings if isinstance(found, Results) else [found]
        assert len(listings) == expected.get("listing_count", 1), name
        wanted = {
            NAMES.get(key, key): value for key, value in expected.get("first_listing", expected).items()
        }
        wanted = {key: value for key, value in wanted.items() if key in Listing.model_fields and key != "url"}
        if wanted.get("iptu_shown") == 0:  # "Isento" is no figure
            wanted["iptu_shown"] = None
        assert listings[0].model_dump(include=set(wanted)) == pytest.approx(wanted, abs=1e-4), name


@pytest.mark.parametrize(
    ("pages", "cause"), [("blocked/*", "blocked"), ("removed/*", "removed"), ("*/search_20*", "search page")]
)
def test_says_which_kind_of_page_holds_no_listing(shared, avm, pages, cause):
    paths = list((shared / "pages").glob(pages))
    assert paths
    for path in paths:
        assert cause in avm("listing", path).refusal


@pytest.mark.parametrize(
    ("page", "valued", "verdict", "words"),
    [
        ("zap/detail_2026_sp_vila_ema", True, True, ""),
        ("dfimoveis/excerpt_2026_asa_norte", True, True, "IPTU was not used"),
        ("vivareal/detail_2026_fortaleza_siqueira", True, False, "repasse"),
    ],
)
def test_judges_real_pages(shared, avm, page, valued, verdict, words):
    result = avm("listing", shared / f"pages/{page}.html", "--json").json
    assert (bool(result["appraisal"]), bool(result["verdict"])) == (valued, verdict)
    assert words in " ".join(result["warnings"])
    assert result["listing"]["area_m2"] and result["listing"]["price"]


def test_a_monthly_iptu_becomes_yearly(shared):
    assert read(shared / "pages/quintoandar/excerpt_2026_bh_carlos_prates_rent.html").iptu == 12 * 263


def test_the_pasted_text_of_a_real_page_gives_the_same_price_and_area(shared, starter):
    for path in (shared / "pages").glob("*/detail_*"):
        page = Page(path.read_text("utf-8"))
        text = "\n".join(page.lines).encode()  # as a file, which is asked no question about its place
        pasted, whole = Judge(starter).saved(text, "pasted.txt").listing, read_page(page)
        assert (pasted.price, pasted.area_m2, pasted.operation) == (
            whole.price,
            whole.area_m2,
            whole.operation,
        ), path.name


@pytest.mark.parametrize(
    "facts",
    [
        "<li>Quartos</li><li>3</li><li>Vagas</li><li>2</li><li>Área total</li><li>140 m²</li><li>Área "
        "útil</li><li>90 m²</li>",
        "<li>3<b>Quartos</b><li>2<b>Vagas</b><li>140 m<sup>2</sup><b>Totais</b><li>90 "
        "m<sup>2</sup><b>Privativos</b>",
        "<p>Área total: 140 m², área privativa: 90 m². 3 dormitórios e 2 vagas de garagem.</p>",
    ],
)
def test_reads_an_agencys_text_and_never_a_neighbouring_listing(facts):
    listing = read_page(
        Page(f"""<nav>Leilão | Casas</nav><h1>Apartamento à venda</h1><p>Rua Um, 5, Moema, São Paulo - SP</p>
        <div><a href="/imovel/77">Outro</a> 1 quarto, 30 m² <b>R$ 300.000</b></div>{facts}
        <p>Condomínio: R$ 1.100</p><p>Valor do m²: R$ 13.333</p><s>R$ 1.400.000</s><p>R$ 1.200.000</p>
        <h2>Imóveis semelhantes</h2><p>Repasse R$ 90.000</p><footer>Rua Dois, Centro, Santos - SP</footer>""")
    )
    assert (listing.price, listing.area_m2, listing.bedrooms, listing.parking) == (1_200_000, 90, 3, 2)
    assert (listing.neighborhood, listing.condo_fee, listing.obstacle) == ("Moema", 1100, None)


def test_reads_microdata():
    listing = read_page(
        Page("""<div itemscope itemtype="https://schema.org/Apartment"><span itemprop="floorSize">72 m²</span>
        <p itemprop="address" itemscope><i itemprop="addressLocality">Goiânia</i>
        <i itemprop="addressRegion">GO</i></p>
        <p itemprop="offers" itemscope itemtype="https://schema.org/Offer">
        <meta itemprop="price" content="500000.00"></div>""")
    )
    assert (listing.price, listing.area_m2, listing.city, listing.state) == (500_000, 72, "Goiânia", "GO")


@pytest.mark.parametrize("source", ["<div>" * 2_500, "<br>" * 250_000])
def test_refuses_a_page_past_the_limits(source):
    with pytest.raises(ListingError, match="over the limit"):
        Page(source)


KEYS = """ad subject listId properties name value location priceValue props pageProps initialState
house houseInfo id ads search visibleHouses pages houses address listing prices mainValue amenities
usableAreas href @type Offer price floorSize image geo latitude offers settings sale_price
iptuPeriod description""".split()
JSON = st.recursive(
    st.one_of(
        st.none(), st.booleans(), st.floats(), st.integers(), st.text(max_size=8), st.sampled_from(KEYS)
    ),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3), st.dictionaries(st.sampled_from(KEYS), inner, max_size=6)
    ),
)


@given(JSON, st.sampled_from(KEYS), st.text(max_size=30), st.integers(0, 6))
def test_any_shape_of_data_gives_a_judgement_or_one_of_the_products_errors(starter, value, key, text, reader):
    data = json.dumps(value)
    zap = json.dumps(
        f'"pageData":{json.dumps({"listing": {"address": {"city": text}, key: value}, key: value})}'
    )
    sources = [
        f"<script>self.__next_f.push([1,{zap}])</script>",
        json.dumps({"subject": "a", "listId": 1, key: value}),
        '<script id="__NEXT_DATA__">'
        + json.dumps(
            {"props": {"pageProps": {"initialState": {"house": {"houseInfo": {"id": 1, key: value}}}}}}
        ),
        f"<script>avisoInfo = {{'pricesData': {data}, 'location': {data}, 'pictures': {data}}}; "
        f"mainFeatures = {data}",
        f"<script>markoVars['listing-details-a'] = {json.dumps({'settings': {'listing': [{key: value}]}})}",
        f'<script type="application/ld+json">{json.dumps({"@type": "Offer", "floorSize": 50, key: value})}',
        f"<h1>{text}</h1><a href='{text}' rel=next>R$ {text} m²",
    ]
    with contextlib.suppress(AvmError):
        assert Judge(starter).content(sources[reader]).model_dump_json()


@pytest.mark.parametrize(
    ("shown", "read_as"),
    [
        ("R$ 700.000</p><p>61 m², 3 quartos", (700_000, 61, 3, None)),
        ("R$ 900.000</p><p>Área total: 80 m²</p><p>Área útil: 61 m²", (900_000, 61, 2, None)),
        ("R$ 900.000</p><p>80,4 m², 2 quartos", (900_000, 80, 2, None)),
        ("R$ 700.000</p><p>R$ 750.000</p><p>80 m²", (900_000, 80, 2, "page_disagrees")),
    ],
)
def test_what_a_page_shows_beats_its_structured_data(shown, read_as):
    listing = read_page(Page(listing_page(900_000, words=shown)))
    assert (listing.price, listing.area_m2, listing.bedrooms, listing.obstacle) == read_as


def test_a_portals_data_that_is_of_another_listing_is_not_used():
    state = {
        "props": {
            "pageProps": {
                "initialState": {
                    "house": {"houseInfo": {"id": 1, "forSale": True, "salePrice": 900_000, "area": 80}}
                }
            }
        }
    }
    shown = "<h1>Apartamento à venda</h1><p>Moema, São Paulo - SP</p><p>R$ 700.000</p><p>61 m²</p>"
    listing = read_page(Page(f'<script id="__NEXT_DATA__">{json.dumps(state)}</script>{shown}'))
    assert (listing.price, listing.area_m2, listing.neighborhood) == (700_000, 61, "Moema")


@pytest.mark.parametrize("heading", ["27 Casa à venda em Santos", "Encontre seu lar em Santos"])
def test_a_list_of_homes_is_no_listing_whatever_its_heading(heading):
    cards = "".join(
        f"<div><p>Gonzaga, Santos - SP<p>R$ {n}00.000<p>{n}0 m²<p>2 quartos</div>" for n in (6, 7, 9)
    )
    assert isinstance(read_page(Page(f"<h1>{heading}</h1>{cards}")), Results)

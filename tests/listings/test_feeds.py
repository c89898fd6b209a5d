import io

import pandas as pd
import pytest

from avm.base.errors import InputError
from avm.data.feeds import Feed
from avm.listings import stock

AGENCY = "<ContactInfo><Location><City>Recife</City></Location></ContactInfo>"


def listing_of(details, transaction="For Sale"):
    feed = f"""<ListingDataFeed><Listings><Listing>{AGENCY}<TransactionType>{transaction}</TransactionType>
    <Details>{details}</Details><Location><City>Santos</City></Location></Listing></Listings></ListingDataFeed>"""
    (row,) = Feed(io.BytesIO(feed.encode()), "feed")
    return stock.listing_of(row)


@pytest.mark.parametrize(
    ("details", "field", "value"),
    [
        ("", "city", "Santos"),
        ("<PropertyType>Residential / Agricultural</PropertyType>", "property_type", "land"),
        ("<PropertyType>Residential / Farm Ranch</PropertyType>", "property_type", "land"),
        ("<PropertyType>Residential / Home</PropertyType>", "property_type", "house"),
        ("<PropertyType>Commercial / Loja</PropertyType>", "property_type", "commercial"),
        ("<PropertyType>Ilha</PropertyType>", "property_type", "Ilha"),
        ("<YearBuilt>2001</YearBuilt>", "year_built", 2001),
        ("<YearBuilt>0</YearBuilt>", "age", None),
        ('<YearlyTax>0</YearlyTax><Iptu period="Monthly">90</Iptu>', "iptu", 1_080),
        ("<YearlyTax>900</YearlyTax><Iptu>0</Iptu>", "iptu", 900),
        (
            "<LivingArea>0</LivingArea><area><totalArea>99</totalArea><usable_area>64</usable_area></area>",
            "area_m2",
            64,
        ),
        ("<PropertyType>Casa</PropertyType><LotArea>600</LotArea>", "lot_m2", 600),
        ('<PropertyType>Casa</PropertyType><LotArea unit="hectares">0.5</LotArea>', "lot_m2", 5_000),
        ("<PropertyType>Apartamento</PropertyType><LotArea>600</LotArea>", "lot_m2", None),
        ("<Mobiliado>0</Mobiliado>", "furnished", False),
        ("<Features><Feature>Furnished</Feature></Features>", "furnished", True),
        ("<Features><Feature>Pool</Feature><Feature>Ocean View</Feature></Features>", "sea", "view"),
        ("<FrenteMar>1</FrenteMar><VistaMar>1</VistaMar>", "sea", "front"),
        ("<PadraoImovel>Alto</PadraoImovel>", "standard", "high"),
        ("<Description>Apartamento todo reformado.</Description>", "condition", "renovated"),
        ("<LotArea>600</LotArea><TotalArea>600</TotalArea>", "area_m2", None),
        ("<PropertyType>Casa</PropertyType><ConstructedArea>180</ConstructedArea>", "area_m2", 180),
        ('<LivingArea unit="square feet">1000</LivingArea>', "area_m2", 92.9),
        ("<PostalCode>11060-001</PostalCode>", "neighborhood", "Gonzaga"),
    ],
)
def test_reads_each_field_as_agencies_write_it(details, field, value):
    assert getattr(listing_of(details), field) == value


@pytest.mark.parametrize(
    ("transaction", "prices", "deal"),
    [
        ("Sale/Rent", "<ListPrice>0</ListPrice><RentalPrice>2500</RentalPrice>", ("rent", 2_500, None)),
        ("Sale/Rent", "<ListPrice>640000</ListPrice>", ("sale", 640_000, None)),
        ("Venda", "<Title>Nua-propriedade</Title><ListPrice>90000</ListPrice>", ("sale", 90_000, "share")),
        ("Venda", "<ListPrice>640.000,00</ListPrice>", ("sale", 640_000, None)),
        ("For Rent", '<RentalPrice period="Yearly">30000</RentalPrice>', ("rent", 2_500, None)),
        ("For Rent", '<RentalPrice period="Daily">400</RentalPrice>', ("rent", 400, "daily_let")),
        (
            "For Rent",
            "<Title>Quarto mobiliado</Title><RentalPrice>900</RentalPrice>",
            ("rent", 900, "room_only"),
        ),
        (
            "For Rent",
            "<Title>Condomínio incluso</Title><RentalPrice>900</RentalPrice>",
            ("rent", 900, "rent_with_fees"),
        ),
    ],
)
def test_reads_the_operation_and_its_own_price(transaction, prices, deal):
    listing = listing_of(prices, transaction)
    assert (listing.operation, listing.price, listing.obstacle) == deal


PLACE = "<cidade>Curitiba</cidade><bairro>Portão</bairro><estado>PR</estado>"
CHAVES = "<Document><imoveis><imovel><referencia>X1</referencia>{}</imovel></imoveis></Document>"
CARGA = "<Carga><Imoveis><Imovel><CodigoImovel>X1</CodigoImovel>{}</Imovel></Imoveis></Carga>"
NAVENT = "<OpenNavent><Imoveis><Imovel><codigoAnuncio>X1</codigoAnuncio>{}</Imovel></Imoveis></OpenNavent>"
VRSYNC = (
    "<ListingDataFeed><Listings><Listing><ListingID>X1</ListingID>{}</Listing></Listings></ListingDataFeed>"
)


def tags(**texts):
    return "".join(f"<{tag}>{text}</{tag}>" for tag, text in texts.items())


def features(**values):
    return "".join(tags(caracteristica=tags(id=id, valor=value)) for id, value in values.items())


def prices(currency="BRL", **amounts):
    return "".join(tags(preco=tags(quantidade=n, moeda=currency, operacao=op)) for op, n in amounts.items())


def rows_of(text):
    return list(Feed(io.BytesIO(text.encode()), "feed"))


BOTH = {
    "vrsync": VRSYNC.format(
        tags(TransactionType="Sale/Rent", PropertyType="Residential / Condo")
        + tags(ListPrice=940000, RentalPrice=4600)
        + tags(LivingArea=171, Bedrooms=3, Garage=2, YearlyTax=900, Features=tags(Feature="Pool"))
        + tags(City="Curitiba", Neighborhood="Portão", State="PR")
    ),
    "carga": '\n<?xml version="1.0"?>' + CARGA.format(
        tags(TipoImovel="Casa", SubTipoImovel="Casa de Condomínio", CategoriaImovel="Duplex")
        + tags(Piscina=1, Sauna=0)
        + tags(PrecoVenda="940000.00", PrecoLocacao=4600, AreaUtil=171, QtdDormitorios=3, QtdVagas=2)
        + tags(ValorIPTU=900) + PLACE
    ),
    "chaves": CHAVES.format(
        tags(transacao="L", transacao2="V", tipo="Casa / Sobrado em Condomínio", finalidade="RE")
        + tags(valor=940000, valor_locacao=4600, area_util=171, quartos=3, garagem=2, valor_iptu=900)
        + tags(area_comum=tags(item="Piscina")) + PLACE
    ),
    "navent": NAVENT.format(
        tags(idTipo=1, idSubTipo=6, localidade="Portão,Curitiba,Paraná,Brasil")
        + prices(VENTA=940000, ALQUILER=4600) + features(CFT100=300, CFT101=171, CFT2=3, CFT7=2, CFT400=900)
        + tags(caracteristica=tags(id=10140, nome="AREA_COMUM|PISCINA", idValor=1))
    ),
}  # fmt: skip


@pytest.mark.parametrize("dialect", BOTH)
def test_collects_the_same_home_from_each_dialect(avm, tmp_path, dialect):
    (tmp_path / "feed.xml").write_text(BOTH[dialect], "utf-8")
    avm("collect", tmp_path / "feed.xml", "--output", tmp_path / "out.csv")
    rows = pd.read_csv(tmp_path / "out.csv")
    assert rows[["operation", "price"]].values.tolist() == [["sale", 940_000], ["rent", 4_600]]
    same = rows[["id", "property_type", "neighborhood", "state", "area_m2", "bedrooms", "parking", "iptu"]]
    assert same.values.tolist() == [["X1", "condo_house", "Portão", "PR", 171, 3, 2, 900]] * 2
    assert set(rows["amenities"]) == {"pool|gated"}


@pytest.mark.parametrize(
    ("feed", "offer"),
    [
        (CHAVES.format(tags(transacao="L", valor=2600, periodo_locacao=1)), ("rent", 2_600, None)),
        (CHAVES.format(tags(transacao="L", valor=300, periodo_locacao=2)), ("rent", 300, "daily_let")),
        (CHAVES.format(tags(transacao="L", valor=24000, periodo_locacao=3)), ("rent", 2_000, None)),
        (CARGA.format(tags(PrecoVenda=0, PrecoLocacaoTemporada=450)), ("rent", 450, "daily_let")),
        (VRSYNC.format(tags(TransactionType="For Rent", ListPrice=3400)), ("rent", 3_400, None)),
        (VRSYNC.format(tags(TransactionType="Sale/Rent", ListPrice=3400)), ("rent", 3_400, None)),
        (NAVENT.format(prices("USD", VENTA=200000)), ("sale", None, "no_price")),
    ],
)
def test_each_dialects_one_offer(feed, offer):
    assert [(row["operation"], row["price"], row["status"]) for row in rows_of(feed)] == [offer]


@pytest.mark.parametrize(
    ("feed", "kind"),
    [
        (CARGA.format(tags(TipoImovel="Apartamento", CategoriaImovel="Cobertura")), "penthouse"),
        (CARGA.format(tags(TipoImovel="Apartamento", SubTipoImovel="Kitchenette/Conjugados")), "studio"),
        (CHAVES.format(tags(tipo="Casa", finalidade="CO")), "commercial"),
        (NAVENT.format(tags(idTipo=2, idSubTipo=26)), "penthouse"),
        (NAVENT.format(tags(idTipo=1, idSubTipo=33)), "house"),
        (NAVENT.format(tags(idTipo=1004, tipo="Casa")), "land"),
    ],
)
def test_each_dialects_types(feed, kind):
    assert [row["property_type"] for row in rows_of(feed)] == [kind]


@pytest.mark.parametrize("dialect", BOTH)
def test_a_feed_cut_anywhere_is_refused(dialect):
    for end in range(0, len(BOTH[dialect]), 7):
        with pytest.raises(InputError, match="cut short"):
            rows_of(BOTH[dialect][:end])

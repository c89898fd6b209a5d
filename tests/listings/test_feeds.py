import datetime
import io

import pytest

from avm.listings.feed import is_feed, read_feed

AGENCY = "<ContactInfo><Location><City>Recife</City></Location></ContactInfo>"


def listing_of(details, transaction="For Sale"):
    feed = f"""<ListingDataFeed><Listings><Listing>{AGENCY}<TransactionType>{transaction}</TransactionType>
    <Details>{details}</Details><Location><City>Santos</City></Location></Listing></Listings></ListingDataFeed>"""
    (listing,) = read_feed(io.BytesIO(feed.encode()), "feed")
    return listing


@pytest.mark.parametrize(
    ("details", "field", "value"),
    [
        ("", "city", "Santos"),
        ("<PropertyType>Residential / Agricultural</PropertyType>", "property_type", "land"),
        ("<PropertyType>Residential / Farm Ranch</PropertyType>", "property_type", "land"),
        ("<PropertyType>Residential / Home</PropertyType>", "property_type", "house"),
        ("<PropertyType>Commercial / Loja</PropertyType>", "property_type", "commercial"),
        ("<PropertyType>Ilha</PropertyType>", "property_type", "Ilha"),
        ("<YearBuilt>2001</YearBuilt>", "age", datetime.date.today().year - 2001),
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


def test_reads_a_feed_with_portuguese_tags():
    feed = b"""<Carga><Imoveis><Imovel><TipoImovel>Apartamento</TipoImovel><Cidade>Santos</Cidade>
    <PrecoVenda>640000</PrecoVenda><AreaUtil>64</AreaUtil><QtdDormitorios>2</QtdDormitorios></Imovel></Imoveis></Carga>"""
    (listing,) = read_feed(io.BytesIO(feed), "feed")
    assert is_feed(feed) and (listing.price, listing.area_m2, listing.bedrooms) == (640_000, 64, 2)

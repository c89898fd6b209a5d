"""A made-up agency in Moema, and its CRM's feed."""

import random

STREETS = ("Rua Gaivota", "Rua Canário", "Avenida Rouxinol", "Rua Inhambu")
PRICE_M2 = 12_000


def stock(count):
    """Flats by their codes, AP0001 and on."""
    rng, homes = random.Random(0), {}
    for number in range(1, count + 1):
        area = 55 + 2 * number
        homes[f"AP{number:04}"] = {
            "ListPrice": int(round(PRICE_M2 * area * rng.lognormvariate(0, 0.05), -3)),
            "LivingArea": area,
            "Bedrooms": 2 if area < 90 else 3,
            "Address": STREETS[number % len(STREETS)],
            "StreetNumber": 100 + 17 * number,
        }
    return homes


def write_feed(path, homes):
    common = {"TransactionType": "For Sale", "PropertyType": "Residential / Apartment"}
    place = {"State": "SP", "City": "São Paulo", "Neighborhood": "Moema"}

    def listing(code, home):
        tags = {"ListingID": code, **common, **place, **home}
        return "<Listing>" + "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags.items()) + "</Listing>"

    listings = "".join(listing(code, home) for code, home in homes.items())
    path.write_text(f"<ListingDataFeed><Listings>{listings}</Listings></ListingDataFeed>", "utf-8")
    return path

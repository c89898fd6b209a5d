"""How real ads are read, against the fields of their own forms.

    uv run python -m benchmarks.reading             # the third that is set aside
    uv run python -m benchmarks.reading --working   # the other two thirds, listing each miss

Fix the reader on the working ads only. The forms are sometimes wrong, so some misses are theirs.
"""

import hashlib
import re
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import pandas as pd

from avm import Appraiser, AvmError, Property
from avm.base.folding import fold, words
from avm.base.numbers import NUMBER, to_number
from avm.home.validity import without_slips
from avm.places.names import name_key
from avm.reading.free_text import read_ad
from benchmarks.common import show
from tests.helpers import ROOT

# Forms round an area, and texts round it another way.
SAME_AREA = 0.05


class Outcome(NamedTuple):
    names_area: bool
    names_hood: bool
    names_city: bool
    is_right: bool
    is_valued: bool
    wrong_city: bool
    wrong_area: bool
    wrong_bedrooms: bool
    wrong_price: bool


def is_set_aside(text):
    return int(hashlib.sha256(text.encode()).hexdigest(), 16) % 3 == 0


def is_near(value, true):
    return bool(value) and abs(value / true - 1) <= SAME_AREA


def is_same_name(read, true):
    """One may be short for the other: "Sulacap" and "Jardim Sulacap"."""
    read, true = (set(name_key(name or "").split()) for name in (read, true))
    return bool(read) and (read <= true or true <= read)


def outcome(appraiser, ad):
    reading = read_ad(ad.text, appraiser.places)
    facts, place, appraisal = reading.facts, None, None
    with suppress(AvmError):  # an uncovered city is read, and gets no value
        place = appraiser.places.resolve(*map(facts.get, ("state", "city", "neighborhood")))
    with suppress(AvmError):
        appraisal = appraiser.appraise(Property(**without_slips(reading.checked().facts)[0]))
    read = place.facts if place else facts
    areas = re.findall(rf"({NUMBER}) ?(?:m\b|m2|mts|metros)", fold(ad.text))
    price = reading.rent if ad.operation == "rent" else reading.price
    return reading, Outcome(
        names_area=any(is_near(to_number(area), ad.area_m2) for area in areas),
        names_hood=bool(ad.neighborhood) and f" {words(ad.neighborhood)} " in f" {words(ad.text)} ",
        names_city=bool(ad.city) and f" {words(ad.city)} " in f" {words(ad.text)} ",
        is_right=is_near(facts.get("area_m2"), ad.area_m2)
        and words(read.get("city") or "") == words(ad.city)
        and any(is_same_name(one.get("neighborhood"), ad.neighborhood) for one in (read, facts))
        and not reading.doubts
        and facts.get("property_type") not in ("land", "commercial"),
        is_valued=bool(appraisal),
        wrong_city=bool(appraisal) and words(f"{ad.city} {ad.state}") not in words(appraisal.place),
        wrong_area="area_m2" in facts and not is_near(facts["area_m2"], ad.area_m2),
        wrong_bedrooms=facts.get("bedrooms", ad.bedrooms) != ad.bedrooms,
        wrong_price=bool(price) and not is_near(price, ad.price),
    )


def main(working):
    ads = pd.read_parquet(ROOT.parent / "shared/data/ads.parquet")
    ads = ads.fillna({"neighborhood": "", "city": "", "state": ""})
    ads = ads[ads["text"].map(is_set_aside) != working]
    appraiser, rows = Appraiser(), []
    for ad in ads.itertuples():
        reading, found = outcome(appraiser, ad)
        rows.append(found)
        is_missed = found.names_area and found.names_hood and found.names_city and not found.is_right
        if working and (is_missed or (found.is_valued and (found.wrong_city or found.wrong_area))):
            print(ad.text[:500], tuple(ad)[4:8], reading.facts, *reading.doubts, sep="\n  ", end="\n\n")
    found = pd.DataFrame(rows)
    named, valued = found.query("names_area and names_hood and names_city"), found.query("is_valued")
    checkable = valued.query("names_area")
    shares = {
        "Read right, of those that name their area, neighbourhood and city": named["is_right"],
        "Valued, of all": found["is_valued"],
        "Wrong city or area, of those valued": valued["wrong_city"] | valued["wrong_area"],
        "The same, where the form's area is in the text": checkable["wrong_city"] | checkable["wrong_area"],
        "Wrong city, of those valued": valued["wrong_city"],
        "Other bedrooms than the form's, of all": found["wrong_bedrooms"],
        "Another price than the form's, of all": found["wrong_price"],
    }
    show(
        "Ads|Count|Of|%", [[name, int(s.sum()), len(s), 100 * float(s.mean())] for name, s in shares.items()]
    )
    if working:
        return
    longest = " ".join(ads["text"].iloc[:60])[:4000]
    start = time.process_time()
    read_ad(longest, appraiser.places)
    print(f"4,000 characters of ads: {1000 * (time.process_time() - start):.0f} ms of CPU")


if __name__ == "__main__":
    main("--working" in sys.argv)

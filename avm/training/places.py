"""The places of a new model: those that its listings name, and those that the census adds."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from avm.base.arrays import Ints
from avm.base.folding import words
from avm.home.vocabulary import Operation
from avm.model.homes import UNSEEN
from avm.places import census, points
from avm.places.census import Quarter
from avm.places.names import name_key, written
from avm.places.records import City, Neighborhood, Place, Point, km_between
from avm.places.regions import is_divided
from avm.training import design, shore
from avm.training.ages import usual_ages
from avm.training.standing import CITY, KEY, fit_standing

CityName = tuple[str, str]  # state and city
COLUMNS = ["name", "listings", "latitude", "longitude", "income", "residents", "hood_sea_km"]
# With no sales listed, a neighbourhood is priced as a whole, which is never all on the beachfront. Its lets
# and its centre often are.
LEAST_SEA_KM = 0.3
# A census point that is this far from its city's seat was geocoded to a namesake elsewhere.
STRAY_KM = 45
# The radius of the largest neighbourhoods.
OUTLINE_KM = 6
# In a city with fewer listings, a name of the post is a neighbourhood even if no listing has it.
WELL_LISTED = 1_000
# With fewer CEPs, such a name is a small estate.
QUARTER_CEPS = 10


@dataclass(frozen=True)
class ModelPlaces:
    cities: dict[CityName, City]
    hoods: pd.DataFrame  # by state, city and key: each one's id, and the columns of `fit_standing`

    def of_rows(self, rows: pd.DataFrame) -> tuple[list[Place], Ints]:
        """The places of these rows, and each row's among them."""
        by_id = {hood.id: hood for city in self.cities.values() for hood in city.neighborhoods}
        ids, groups, places = self.hoods["id"].to_dict(), rows.groupby(KEY), []
        for state, city, key in groups.size().index:
            hood = by_id.get(ids.get((state, city, key)))
            places.append(Place(self.cities[state, city], hood, None if hood else key or None))
        return places, groups.ngroup().to_numpy()


def fit_places(
    listings: Mapping[Operation, pd.DataFrame], levels: Mapping[Operation, Mapping[str, float]], smallest: int
) -> ModelPlaces:
    """A neighbourhood is named when it has `smallest` listings, or the census speaks for it."""
    rows = pd.concat(
        [
            part.reindex(columns=[*KEY, "neighborhood", "address", "cep", "latitude", "longitude"])
            for part in listings.values()
        ]
    )
    by_city = dict(iter(rows.groupby(CITY)))
    names = sorted({*by_city, *_indexed_cities(levels)})
    listed = {name: by_city.get(name, rows[:0]) for name in names}
    hoods = fit_standing(_hood_table(listed, smallest, any(levels.values())), listings, smallest)
    is_unsold = hoods["sale_known"] == 0
    hoods.loc[is_unsold, "hood_sea_km"] = hoods.loc[is_unsold, "hood_sea_km"].clip(lower=LEAST_SEA_KM)
    hoods["id"] = np.arange(len(hoods)) + UNSEEN + 1

    hoods_by_city = dict(iter(hoods.groupby(CITY)))
    cities = {}
    for number, ((state, name), local) in enumerate(listed.items(), 1):
        cities[state, name] = City(
            id=number,
            name=name,
            state=state,
            listings=len(local),
            centre=_centre(local, smallest) or _seat(state, name),
            figures=(
                *(_level(state, name, levels.get(operation, {})) for operation in design.OPERATIONS),
                *usual_ages(state, name),
            ),
            neighborhoods=tuple(_records(hoods_by_city.get((state, name), hoods[:0]))),
        )
    return ModelPlaces(cities, hoods)


def _indexed_cities(levels: Mapping[Operation, Mapping[str, float]]) -> Iterator[CityName]:
    for by_code in levels.values():
        for city in map(census.by_code, by_code):
            yield city.state, city.name


def _hood_table(listed: Mapping[CityName, pd.DataFrame], smallest: int, is_national: bool) -> pd.DataFrame:
    """The `COLUMNS` of each city's neighbourhoods, by `KEY`."""
    hoods = {}
    for (state, city), rows in listed.items():
        quarters = _quarters(state, city)
        groups = {key: group for key, group in rows.groupby("hood_key") if key and len(group) >= smallest}
        if is_national:
            quarters |= _posted_quarters(state, city, {*groups, *quarters}, len(rows) < WELL_LISTED)
        none = rows[:0]
        for key in sorted({*groups, *quarters}):
            hoods[state, city, key] = _hood(state, city, groups.get(key, none), quarters.get(key), smallest)
    index = pd.MultiIndex.from_tuples(list(hoods), names=KEY)
    return pd.DataFrame(list(hoods.values()), index, COLUMNS).astype(dict.fromkeys(COLUMNS[1:], float))


def _posted_quarters(state: str, city: str, named: Collection[str], adds_names: bool) -> dict[str, Quarter]:
    quarters = {}
    for quarter in points.posted_quarters(city, state):
        key = name_key(quarter.name)
        if key in named or (adds_names and quarter.ceps >= QUARTER_CEPS):
            quarters[key] = quarter
    return quarters


def _hood(
    state: str, city: str, rows: pd.DataFrame, quarter: Quarter | None, smallest: int
) -> tuple[object, ...]:
    if quarter and rows.empty:
        name, centre = quarter.name, quarter.centre
    else:
        name = _spelling(rows["neighborhood"], quarter)
        centre = _likelier(_centre(rows, smallest), quarter)
    latitude, longitude = centre or (None, None)
    income, residents = (quarter.income, quarter.residents) if quarter else (None, None)
    sea_km = shore.usual_km(state, city, name, centre, rows)
    return name, len(rows), latitude, longitude, income, residents, sea_km


def _likelier(listed: Point | None, quarter: Quarter | None) -> Point | None:
    """The middle of its listings, unless that is far from its outline: then they were geocoded wrongly."""
    if not (quarter and quarter.centre):
        return listed
    is_astray = listed and quarter.is_outlined and km_between(listed, quarter.centre) > OUTLINE_KM
    return listed if listed and not is_astray else quarter.centre


def _quarters(state: str, city: str) -> dict[str, Quarter]:
    """The census names only ten places in the Distrito Federal, and not by region."""
    municipality = None if is_divided(state) else census.municipality(city, state)
    quarters = {}
    for quarter in census.quarters_in(municipality) if municipality else ():
        is_stray = quarter.centre and km_between(quarter.centre, quarter.municipality.centre) > STRAY_KM
        quarters[name_key(quarter.name)] = quarter._replace(centre=None) if is_stray else quarter
    return quarters


def _records(hoods: pd.DataFrame) -> Iterator[Neighborhood]:
    for key, hood in zip(hoods.index, hoods.to_dict("records"), strict=True):
        centre = (
            None if np.isnan(hood["latitude"]) else (round(hood["latitude"], 3), round(hood["longitude"], 3))
        )
        figures = tuple(
            None if np.isnan(hood[name]) else round(hood[name], 2) for name in design.HOOD_FIGURES
        )
        yield Neighborhood(
            hood["id"], hood["name"], int(hood["listings"]), centre, figures + usual_ages(*key)
        )


def _level(state: str, city: str, levels: Mapping[str, float]) -> float | None:
    """In log price, against the index's typical city."""
    municipality = census.municipality(city, state)
    if not municipality or municipality.code not in levels:
        return None
    return round(float(np.log(levels[municipality.code]) - np.log(list(levels.values())).mean()), 3)


def _seat(state: str, city: str) -> Point | None:
    municipality = census.municipality(city, state)
    return municipality.centre if municipality else None


def _spelling(names: Collection[str], quarter: Quarter | None) -> str:
    """The listings' commonest, with the census's accents."""
    counts = Counter(names)
    name = written(max(counts, key=lambda name: (not name.isascii(), counts[name])))
    return quarter.name if quarter and quarter.is_outlined and words(quarter.name) == words(name) else name


def _centre(rows: pd.DataFrame, smallest: int) -> Point | None:
    points = np.column_stack([rows["latitude"], rows["longitude"]])
    points = points[~np.isnan(points).any(axis=1)]
    if len(points) < smallest:
        return None
    latitude, longitude = np.median(points, axis=0).round(3).tolist()
    return latitude, longitude

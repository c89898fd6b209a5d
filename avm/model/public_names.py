"""A model of the user's own listings, with no name in it that is not known to be public.

A new model passes through here before it is saved, and an older file when it is opened. No figure moves.
A national model is left as it is: it is made from public ads, and five or more share each of its names.
"""

from collections import ChainMap
from functools import cache

from avm.data import privacy
from avm.model.about import Description, Source
from avm.model.file import load
from avm.model.model import Model, folder_of
from avm.places.coded_names import coded, is_coded
from avm.places.names import name_key
from avm.places.records import City, Neighborhood
from avm_models import STARTER


def with_public_names(model: Model) -> Model:
    if model.about.national:
        return model
    about = model.about.model_copy(update={"cities": tuple(map(_city, model.about.cities))})
    members = {"about.json": about.model_dump_json().encode()}
    for estimator in model.estimators:
        folder = folder_of(estimator.operation, estimator.basis)
        members[f"{folder}/estimator.json"] = _description(estimator.description).model_dump_json().encode()
    return Model(ChainMap(members, model.members))  # type: ignore[arg-type]


def _city(city: City) -> City:
    is_public = is_coded(city.name) or privacy.is_public_city(city.name, city.state)
    hoods = tuple(_neighborhood(hood, city) for hood in city.neighborhoods)
    return city.model_copy(
        update={"name": city.name if is_public else coded(city.name), "neighborhoods": hoods}
    )


def _neighborhood(hood: Neighborhood, city: City) -> Neighborhood:
    if not hood.listings or is_coded(hood.name):  # one with no listings came from the census
        return hood
    if privacy.is_public_neighborhood(hood.name, city):
        return hood
    if (city.state, city.municipality, name_key(hood.name)) in _starters_places():
        return hood
    return hood._replace(name=coded(hood.name))


@cache
def _starters_places() -> set[tuple[str, str, str]]:
    """Portals know many neighbourhoods that the census and the post do not."""
    cities = load(STARTER).about.cities
    return {
        (city.state, city.municipality, name_key(hood.name)) for city in cities for hood in city.neighborhoods
    }


def _description(description: Description) -> Description:
    sources = tuple(_source(source, number) for number, source in enumerate(description.sources, 1))
    index_name = description.index_name and (privacy.public_source(description.index_name) or "#1")
    cities = {
        id: city.model_copy(update={"series_of": city.series_of and _place(city.series_of)})
        for id, city in description.cities.items()
    }
    return description.model_copy(update={"sources": sources, "index_name": index_name, "cities": cities})


def _source(source: Source, number: int) -> Source:
    if source.credit:  # a recipe's author wrote it to be published
        return source
    return source.model_copy(update={"name": privacy.public_source(source.name) or f"#{number}"})


def _place(name: str) -> str:
    return name if name == "Brasil" or privacy.public_place_name(name) else coded(name)

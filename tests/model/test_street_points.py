import numpy as np
import pytest

from avm.model.effects import total_effect
from avm.model.homes import encode
from avm.model.manifest import Effect
from avm.places import coast, points, shore
from avm.places.records import City, Neighborhood, Place, km_between
from avm.training import design

NO_POINT = (np.nan, np.nan)


def place(city, state, centre, hood):
    town = City(id=1, name=city, state=state, listings=0, centre=centre, neighborhoods=())
    return Place(town, Neighborhood(2, hood, 0))


LEBLON = place("Rio de Janeiro", "RJ", (-22.91, -43.2), "Leblon")
BELA_VISTA = place("São Paulo", "SP", (-23.55, -46.63), "Bela Vista")


def test_a_cep_and_its_street_give_nearby_points():
    museum = (-23.5614, -46.6559)
    assert km_between(points.point_of(BELA_VISTA, None, "01310-200"), museum) < 0.6
    assert km_between(points.point_of(BELA_VISTA, "Av. Paulista, 1578", None), museum) < 1


@pytest.mark.parametrize(("address", "cep"), [("Rua Que Não Existe", None), (None, "99999-999"), ("", "x")])
def test_an_unknown_street_or_cep_gives_no_point(address, cep):
    assert points.point_of(LEBLON, address, cep) is None


def test_the_beachfront_is_nearer_the_sea_than_a_street_behind_it():
    front = shore.home_km(LEBLON, "Avenida Delfim Moreira", None, *NO_POINT)
    assert front < 0.15 < shore.home_km(LEBLON, "Rua Dias Ferreira", None, *NO_POINT) < 1


def test_sao_paulo_is_inland_and_rio_is_not():
    assert coast.is_inland(BELA_VISTA)
    assert not coast.is_inland(LEBLON)


def test_goianias_neighbourhoods_have_incomes():
    incomes = {quarter.name: quarter.income for quarter in points.posted_quarters("Goiânia", "GO")}
    assert incomes["Setor Marista"] > 3 * incomes["Vila Finsocial"]


def test_a_stated_beachfront_and_its_distance_count_once():
    stated = Effect(fact="sea", curve=((0, 0.2), (1, 0.1)))
    near = Effect(fact="sea_km", curve=((0, 0.3), (1, 0)), usual="hood_sea_km", overlaps="sea")
    homes = np.zeros(4, design.encoding().dtype)
    homes["hood_sea_km"], homes["sea_km"], homes["sea"] = 1, [0, 0, 1, 1], [np.nan, 0, 0, np.nan]
    assert total_effect((stated, near), homes) == pytest.approx([0.3, 0.3, 0.2, 0])


def test_a_home_further_from_the_sea_is_never_dearer():
    ages = (None,) * len(design.HOOD_AGES)
    figures = tuple(0.3 if name == "hood_sea_km" else None for name in design.HOOD_FIGURES)
    city = LEBLON.city.model_copy(update={"figures": (None,) * len(design.encoding().city_figures)})
    beach = Place(city, Neighborhood(2, "Leblon", 0, (-22.984, -43.223), figures + ages))
    inland = [-22.986, -22.98, -22.972, -22.96, -22.95]
    columns = {"latitude": inland, "longitude": [-43.223] * 5, "amenities": [()] * 5}
    columns |= {"address": [None] * 5, "property_type": ["apartment"] * 5}
    homes = encode(design.encoding(), columns, [beach], np.zeros(5, int))
    effects = total_effect(design.effects("sale"), homes)
    assert (np.diff(effects) <= 0).all()
    assert effects[-1] < 0

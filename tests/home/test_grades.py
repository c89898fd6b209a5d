import pytest

from avm import InputError, Property
from avm.home.facts import FACTS, GRADES
from avm.home.grades import grade_named

HOME = {"city": "Santos", "area_m2": 80}


def test_a_property_takes_either_languages_words():
    home = Property(**HOME, condition="Reformado", standard="alto padrão", sea="beachfront", furnished="não")
    assert [getattr(home, name) for name in GRADES] == ["renovated", "high", "front", False]


@pytest.mark.parametrize("name", GRADES)
def test_a_grade_is_read_back_from_its_name_and_its_words(name):
    for grade, words in FACTS[name].grades.items():
        assert {grade_named(name, said) for said in (grade, *words)} == {grade}


@pytest.mark.parametrize("said", ["lindo", 3, ["new"], True])
def test_another_word_is_one_error_with_the_choices(said):
    with pytest.raises(InputError) as caught:
        Property(**HOME, condition=said)
    assert caught.value.field == "condition" and "para reformar" in caught.value.text("pt")


def test_furniture_is_one_thing_as_a_fact_and_as_an_amenity():
    assert Property(**HOME, furnished=True) == Property(**HOME, amenities=["mobiliado"])
    assert Property(**HOME, furnished=False, amenities=["furnished", "pool"]).amenities == ("pool",)

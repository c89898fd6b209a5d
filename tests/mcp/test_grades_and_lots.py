import pytest

HOUSE = "casa 150m2 3 quartos Santa Felicidade Curitiba"


@pytest.mark.parametrize(("guess", "meant"), [("lot_area_m2", "lot_m2"), ("seaView", "sea")])
def test_a_wrong_name_gets_the_right_one(call, guess, meant):
    result = call("appraise", description=HOUSE, **{guess: 900})
    assert result.is_error and f'Did you mean "{meant}"?' in result.content[0].text


def test_the_users_own_word_is_a_grade(call):
    result = call("appraise", description=HOUSE, condition="reformado", furnished=False, lot_m2=900)
    home = result.structured_content["property"]
    assert (home["condition"], home["furnished"], home["lot_m2"]) == ("renovated", False, 900)


def test_a_flats_lot_is_named_as_unused(starter):
    flat = "apto 80 m² Batel Curitiba"
    with_lot = starter.appraise(flat, lot_m2=900, language="pt")
    assert with_lot.estimate == starter.appraise(flat).estimate
    assert any("só conta para casas: terreno" in warning for warning in with_lot.warnings)

HOUSE = "casa 150m2 3 quartos Santa Felicidade Curitiba"


def test_a_large_lot_is_worth_much_more_and_is_a_driver(starter):
    small, large = (starter.appraise(f"{HOUSE}, terreno {lot}m2") for lot in (200, 2000))
    assert large.estimate > 1.2 * small.estimate
    assert "terreno de 2.000 m²" in next(one.label for one in large.drivers if one.name == "lot_m2")


def test_furniture_counts_once_however_it_is_said(starter):
    ways = ({"furnished": True}, {"amenities": ["furnished"]})
    by_fact, by_amenity = (starter.appraise(HOUSE, operation="rent", **way) for way in ways)
    assert by_fact.estimate == by_amenity.estimate
    assert {"furnished", "amenities"} & {one.name for one in by_fact.drivers} == {"furnished"}

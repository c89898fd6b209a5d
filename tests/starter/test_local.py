from avm import Appraiser


def test_a_compact_region_has_the_range_of_a_neighbourhood():
    starter = Appraiser()
    region, city = (
        starter.appraise(f"apartamento 3 quartos 98m2 {place}") for place in ("Águas Claras", "São Paulo")
    )
    assert region.confidence_score > 82 > 75 > city.confidence_score


def test_the_claimed_error_is_near_the_one_on_another_portal():
    card = Appraiser().model.main.scorecard
    judged = {key: found for key, found in card.other_source.items() if found.n >= 300}
    near = [
        abs(card.claimed_other_source[key] / found.median_ape - 1) <= 0.25 for key, found in judged.items()
    ]
    assert sum(near) >= 0.9 * len(near) > 0

import math

import numpy as np
import pytest

from avm import InputError, NotCovered, PricedHome, Property
from avm.valuation import comparables_in_file
from avm.valuation.comparables.pool import MOST
from avm.valuation.rows import as_columns, row_of
from avm.views import appraisal_card
from tests import made_up

HOME = Property(
    property_type="apartment", state="SP", city="Campinas", neighborhood="Cambuí", area_m2=80, bedrooms=2
)
FAR = HOME.model_copy(update={"state": "AC", "city": "Rio Branco", "neighborhood": "Bosque"})
AREAS = (62, 68, 74, 77, 85, 91, 98, 105)


def like(appraiser, factor, areas=AREAS, **facts):
    """Homes like HOME, each priced at `factor` times the model's value for it."""
    homes = [HOME.stated() | {"area_m2": area} | facts for area in areas]
    return [home | {"price": factor * appraiser.appraise(Property(**home)).estimate} for home in homes]


def far(areas=AREAS, per_m2=5_000, **facts):
    return [FAR.stated() | {"area_m2": area, "price": per_m2 * area} | facts for area in areas]


def set_aside(appraisal):
    return {one.name: one.set_aside for one in appraisal.own_comparables if one.set_aside}


def test_more_comparables_move_the_estimate_further_towards_them(own):
    alone, dearer = own.appraise(HOME).estimate, like(own, 1.2)
    moves = [own.appraise(HOME, comparables=dearer[:count]).estimate / alone for count in (1, 3, 8)]
    assert 1.03 < moves[0] < moves[1] < moves[2] <= 1.2
    assert moves[2] > 1.15


def test_the_estimate_is_the_weighted_mean_of_what_is_shown(own):
    given = [home | {"price": home["price"] * (1 + at / 30)} for at, home in enumerate(like(own, 1.1))]
    answer = own.appraise(HOME, comparables=given)
    weights = np.array([one.weight_percent for one in answer.own_comparables]) / 100
    logs = np.log([one.adjusted_price for one in answer.own_comparables])
    mean = math.exp(weights @ logs + (1 - weights.sum()) * math.log(answer.model_estimate))
    assert answer.estimate == pytest.approx(mean)
    assert answer.model_estimate == pytest.approx(own.appraise(HOME).estimate)
    assert answer.baseline.amount + sum(one.amount for one in answer.drivers) == pytest.approx(mean)
    assert answer.own_comparables[0].adjusted_price == pytest.approx(1.1 * answer.model_estimate)


def test_near_and_like_homes_weigh_most(own):
    home = HOME.model_copy(update={"address": "Rua Projetada 10, 500"})
    given = [
        *like(own, 1, [84], address="Rua Projetada 10, 500"),
        *like(own, 1, [83], address="Rua Projetada 20, 7"),
        *like(own, 1, [170]),
        *like(own, 1, [170], neighborhood="Centro"),
    ]
    weights = [one.weight_percent for one in own.appraise(home, comparables=given).own_comparables]
    assert weights == sorted(weights, reverse=True)


def test_comparables_that_disagree_leave_a_wider_range(own):
    agreeing = like(own, 1)
    scattered = [home | {"price": home["price"] * (0.78, 1.28)[at % 2]} for at, home in enumerate(agreeing)]
    narrow, alone, wide = (own.appraise(HOME, comparables=given) for given in (agreeing, (), scattered))
    assert narrow.high / narrow.low < alone.high / alone.low < wide.high / wide.low


@pytest.mark.parametrize(
    ("change", "kind", "words"),
    [
        ({"area_m2": 62.2}, "duplicate", "duplicate of #1"),
        ({"price": 2_500_000}, "outlier", "outlier"),
        ({"price": 150_000}, "outlier", "outlier"),
        ({"area_m2": 80, "address": "R. Projetada 10, 500, apto 31"}, "subject", "own listing"),
        ({"city": "Santos"}, "other_city", "Santos"),
        ({"property_type": "house"}, "other_type", "house"),
        ({"property_type": "land"}, "unusable", "land"),
        ({"neighborhood": "Copacabana"}, "unusable", "not known in Campinas"),
        ({"operation": "rent"}, "unusable", "rent"),
        ({"price": 3_500}, "unusable", "outside"),
        ({"price": None}, "unusable", "no price"),
        ({"area_m2": None}, "unusable", "area"),
        ({"date": "1995-01"}, "unusable", "1995"),
    ],
)
def test_what_cannot_count_is_named_and_moves_nothing(own, change, kind, words):
    home, given = HOME.model_copy(update={"address": "Rua Projetada 10, 500"}), like(own, 1.1)
    answer = own.appraise(home, comparables=[*given, given[0] | change])
    assert set_aside(answer) == {"#9": kind}
    assert words in answer.own_comparables[-1].reason
    assert answer.own_comparables[-1].reason in appraisal_card(answer).text()
    assert answer.estimate == pytest.approx(own.appraise(home, comparables=given).estimate)


def test_other_units_of_the_same_plan_count(own):
    home = HOME.model_copy(update={"address": "Rua Projetada 10, 500", "floor": 3})
    units = [home.stated() | {"floor": floor, "price": 900_000 + 20_000 * floor} for floor in (1, 3, 8)]
    assert set_aside(own.appraise(home, comparables=units)) == {"#2": "subject"}


def test_an_asking_price_only_tells_which_is_the_homes_own_listing(own):
    given = [*like(own, 1), HOME.stated() | {"price": 1_200_000}]
    answer = own.appraise(HOME, comparables=given, asking_price=1_200_000)
    assert set_aside(answer) == {"#9": "subject"}
    assert answer.estimate == pytest.approx(own.appraise(HOME).estimate)


def test_comparables_that_all_fail_leave_the_models_value_and_say_so(own):
    answer, alone = own.appraise(HOME, comparables=like(own, 0.1)), own.appraise(HOME)
    assert (answer.estimate, answer.low, answer.grounding) == (alone.estimate, alone.low, "listings")
    assert "None of your comparables" in " ".join(answer.warnings)


def test_a_bare_price_and_area_are_taken_to_be_nearby(own):
    full = like(own, 1.15, bedrooms=None)
    bare = [{"price": home["price"], "area_m2": home["area_m2"]} for home in full]
    answer = own.appraise(HOME, comparables=bare)
    assert answer.estimate == pytest.approx(own.appraise(HOME, comparables=full).estimate)
    assert "taken to be in Cambuí" in " ".join(answer.warnings)


def test_an_old_deal_is_moved_by_the_index(starter):
    home = Property(property_type="apartment", city="Goiânia", neighborhood="Setor Bueno", area_m2=90)
    growth = starter.appraise(home).estimate / starter.appraise(home, as_of="2022-06").estimate
    deal = home.stated() | {"price": 500_000, "date": "2022-06"}
    (shown,) = starter.appraise(home, comparables=[deal]).own_comparables
    assert growth > 1.1
    assert shown.adjusted_price == pytest.approx(500_000 * growth)


def test_five_comparables_value_a_home_that_the_model_cannot(starter):
    with pytest.raises(NotCovered, match="`comparables`"):
        starter.appraise(FAR)
    with pytest.raises(NotCovered, match=r"Usable so far: 4.*#5 was set aside.*duplicate"):
        starter.appraise(FAR, comparables=far((62, 68, 74, 85, 85)))
    answer = starter.appraise(FAR, comparables=far((62, 68, 74, 85, 91)))
    assert (answer.grounding, answer.place) == ("comparables", "Bosque, Rio Branco - AC")
    assert answer.estimate == pytest.approx(400_000, rel=0.08)
    assert sum(one.weight_percent for one in answer.own_comparables) == pytest.approx(100)
    assert answer.baseline.amount + sum(d.amount for d in answer.drivers) == pytest.approx(answer.estimate)
    assert (answer.comparables, answer.model_estimate, answer.rent) == ((), None, None)


def test_beyond_the_model_the_level_is_wholly_the_comparables(starter):
    cheap, dear = (starter.appraise(FAR, comparables=far(per_m2=level)).estimate for level in (3_000, 9_000))
    assert dear / cheap == pytest.approx(3)


def test_old_or_unlike_comparables_say_less_beyond_the_model(starter):
    fresh, old = (starter.appraise(FAR, comparables=far(date=date)) for date in (None, "2021-01"))
    assert old.high / old.low > 1.1 * fresh.high / fresh.low
    large = starter.appraise(FAR, area_m2=250, comparables=far())
    assert large.high / large.low > fresh.high / fresh.low
    assert "far from this home's size" in " ".join(large.warnings)


def test_comparables_of_another_city_value_nothing_beyond_the_model(starter):
    with pytest.raises(NotCovered, match="another city"):
        starter.appraise(FAR, comparables=far(city="Cruzeiro do Sul"))


def test_a_what_if_keeps_the_comparables_evidence(own):
    given, larger = like(own, 1.2), HOME.model_copy(update={"area_m2": 95})
    plain = own.appraise(larger, based_on=HOME).estimate / own.appraise(HOME).estimate
    before, after = (own.appraise(home, comparables=given, based_on=HOME) for home in (HOME, larger))
    assert after.estimate / before.estimate == pytest.approx(plain)


def test_a_table_gets_what_each_home_would(own):
    given = [*like(own, 1.2), *far()]
    homes = [HOME, FAR.model_copy(update={"city": "Xapuri"}), FAR, HOME.model_copy(update={"area_m2": 55})]
    columns = as_columns([row_of(home) for home in homes])
    valued = own.value_columns(columns, None, own.own_comparables(given))
    screened, values = valued.screened, valued.values
    singles = [own.appraise(homes[row], comparables=given) for row in (0, 2, 3)]
    assert (screened.rows.tolist(), list(screened.errors)) == ([0, 2, 3], [1])
    assert values.estimate == pytest.approx([one.estimate for one in singles])
    assert values.range(0.8)[0] == pytest.approx([one.low for one in singles])
    assert [screened.submarkets[at].place.label for at in screened.submarket_of] == [
        one.place for one in singles
    ]


def test_comparables_correct_a_market_that_has_moved(own):
    hoods = {name: level * (0.8 + at / 8) for at, (name, level) in enumerate(made_up.NEIGHBORHOODS.items())}
    rows = made_up.listings(200, seed=5, neighborhoods=hoods).to_dict("records")
    columns = as_columns([row_of(Property(**{n: row[n] for n in HOME.stated()})) for row in rows[40:]])
    pool = own.own_comparables([{name: row[name] for name in (*HOME.stated(), "price")} for row in rows[:40]])
    prices = np.array([row["price"] for row in rows[40:]])
    alone, moved = (own.value_columns(columns, None, given).values.estimate for given in (None, pool))
    assert np.median(np.abs(moved / prices - 1)) < 0.75 * np.median(np.abs(alone / prices - 1))


def test_too_many_are_refused(own):
    with pytest.raises(InputError, match="limit is 5,000"):
        own.appraise(HOME, comparables=[PricedHome(price=1e6, area_m2=80)] * (MOST + 1))


def test_the_terminal_reads_a_brazilian_table(avm, tmp_path):
    table = tmp_path / "vizinhos.csv"
    lines = [f"R$ {5 * area}.000,00;{area};2;Bosque" for area in AREAS[:6]]
    table.write_text(
        "\n".join(["Preço;Área útil;Quartos;Bairro", *lines, "sob consulta;70;2;Bosque"]), "cp1252"
    )
    answer = avm("appraise", "apto 80 m² no Bosque, Rio Branco - AC", "--comparables", table, "--json").json
    assert answer["grounding"] == "comparables"
    assert answer["estimate"] == pytest.approx(400_000, rel=0.1)
    assert [one["set_aside"] for one in answer["own_comparables"]] == [None] * 6 + ["unusable"]


def test_a_row_for_both_sale_and_rent_counts_once(own):
    table = b"Valor de venda;Valor do aluguel;Area\n900000;3500;78\n;3900;85\n1000000;;90\n"
    answer = own.appraise(HOME, comparables=comparables_in_file(table, "carteira.csv"))
    shown = [(one.name, one.price, one.set_aside) for one in answer.own_comparables]
    assert shown == [("row 2", 900_000, None), ("row 3", 3_900, "unusable"), ("row 4", 1_000_000, None)]


BOTAFOGO = Property(
    property_type="apartment",
    city="Rio de Janeiro",
    neighborhood="Botafogo",
    address="Rua Voluntários da Pátria, 100",
    area_m2=70,
    bedrooms=2,
)


def test_what_only_the_home_states_is_no_difference_from_its_neighbours(starter):
    given = [BOTAFOGO.stated() | {"floor": 3 + at, "price": 990_000 + 5_000 * at} for at in range(5)]
    told = {"floor": 9, "suites": 1, "bathrooms": 2, "parking": 1, "age": 2, "amenities": ("pool", "gym")}
    answer = starter.appraise(BOTAFOGO, comparables=given, **told)
    assert answer.estimate == pytest.approx(1_000_000, rel=0.04)
    assert answer.low < 990_000 and answer.high > 1_010_000
    assert {step.name for one in answer.own_comparables for step in one.differences} <= {"building"}


def test_the_differences_lead_from_each_price_to_its_adjusted_price(starter):
    other = {"neighborhood": "Flamengo", "area_m2": 90, "bedrooms": 3, "date": "2024-03", "basis": "sold"}
    (one,) = starter.appraise(BOTAFOGO, comparables=[other | {"price": 950_000}]).own_comparables
    assert [step.name for step in one.differences] == ["basis", "date", "place", "area", "rooms"]
    assert one.differences[3].label == "from 90 m² to 70 m²" and one.differences[3].percent < -10
    assert one.price * math.prod(1 + step.percent / 100 for step in one.differences) == pytest.approx(
        one.adjusted_price
    )


@pytest.mark.parametrize("factor", [0.85, 1, 1.15])
def test_closed_deals_are_not_discounted_again(starter, factor):
    home = BOTAFOGO.model_copy(update={"address": None})
    level = factor * starter.appraise(home).closing.estimate
    deals = [{"price": level * (0.976 + 0.012 * at), "area_m2": 70, "basis": "sold"} for at in range(5)]
    closing = starter.appraise(home, comparables=deals).closing
    assert (closing.estimate, closing.source) == (pytest.approx(level, rel=0.03), "survey")
    assert starter.appraise(home, operation="rent").closing is None


def test_deals_beside_listings_show_the_users_own_gap(starter):
    listings = like(starter, 1.1, AREAS[::2])
    deals = [home | {"basis": "sold"} for home in like(starter, 1.1 * 0.8, AREAS[1::2])]
    closing = starter.appraise(HOME, comparables=[*listings, *deals]).closing
    assert closing.source == "own" and 10.5 < closing.discount_percent < 20


def test_a_flat_next_door_weighs_most_even_with_no_address(starter):
    (neighbour,) = like(starter, 1.2, [80])
    near, next_door = (
        starter.appraise(HOME, comparables=[neighbour | {"same_building": told}]).own_comparables[0]
        for told in (False, True)
    )
    assert near.weight_percent + 15 < next_door.weight_percent


def test_an_assessed_value_is_not_taken_for_a_closed_deal(starter):
    (assessed,) = like(starter, 0.7, [80])
    answer = starter.appraise(HOME, comparables=[assessed | {"basis": "assessed"}], language="en")
    assert "assessed value" in answer.own_comparables[0].reason
    assert answer.estimate == pytest.approx(starter.appraise(HOME).estimate)

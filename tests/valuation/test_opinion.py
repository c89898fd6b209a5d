import datetime
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, strategies as st

from avm import Adjustment, InputError, Property
from avm.home.percentiles import GRADES, grade_of
from avm.training.usual import usual_facts
from avm.valuation import parse_adjustment, split_adjustments
from avm.views import appraisal_card, cards
from tests import made_up

HOME = Property(property_type="apartment", city="Campinas", neighborhood="Cambuí", area_m2=80)


@pytest.fixture(scope="module")
def answer(own):
    return own.appraise(HOME)


def test_percentiles_are_uniform_on_listings_that_the_model_never_saw(own):
    percentiles = []
    for row in made_up.listings(400, seed=7).to_dict("records"):
        price, _ = row.pop("price"), row.pop("url")
        percentiles.append(own.appraise(Property(**row)).percentile_of(price))
    under = [100 * np.mean(np.array(percentiles) < cut) for cut in range(10, 100, 10)]
    assert under == pytest.approx(list(range(10, 100, 10)), abs=8)


def test_the_bands_are_percentiles_of_one_distribution(own, answer):
    ends = (answer.low, answer.likely_low, answer.estimate, answer.likely_high, answer.high)
    assert [answer.percentile_of(price) for price in ends] == [10, 25, 50, 75, 90]
    assert answer.price_at(2.5) == pytest.approx(own.appraise(HOME, level=0.95).low, rel=0.05)


@given(st.floats(0.1, 99.9))
def test_a_percentile_and_its_price_are_inverses(answer, percentile):
    assert answer.percentile_of(answer.price_at(percentile)) == pytest.approx(percentile, abs=1e-4)


@given(st.floats(0, 100))
def test_a_shown_percentile_has_the_grade_of_the_true_one(percentile):
    shown = cards.shown_percentile(percentile)
    assert grade_of(shown) == grade_of(percentile) and abs(shown - percentile) <= 1


def test_the_grades_are_cut_at_10_25_75_and_90():
    assert [grade_of(p) for p in (9.9, 10, 25, 75.1, 90.1)] == list(GRADES)
    assert [grade_of(p) for p in (24.9, 75, 90)] == ["below", "fair", "above"]


def test_asks_only_for_missing_facts_that_the_model_can_use(own):
    assert own.appraise(HOME, neighborhood=None).next_facts[0] == "neighborhood"
    asked, facts = [], {}
    answers = {"parking": 1, "address": "Rua Projetada 10, 5", "condo_fee": 700, "bedrooms": 2, "age": 9}
    while names := own.appraise(HOME, **facts).next_facts:
        asked += names
        facts |= {name: answers[name] for name in names}
    assert sorted(asked) == sorted(answers)  # its listings have no bathrooms; age has its curve


@pytest.mark.parametrize(
    ("text", "rest", "found"),
    [
        ("+8% pela reforma", "", [("reforma", 8, None)]),
        (
            "apto 80m2 Moema, -5,5% pelo barulho, 2 vagas",
            "apto 80m2 Moema, 2 vagas",
            [("barulho", -5.5, None)],
        ),
        ("mais 8% pela vista e menos 3% pelo andar", "", [("vista", 8, None), ("andar", -3, None)]),
        ("80 sqm in Moema +R$ 50,000 for the view", "80 sqm in Moema", [("view", None, 50_000)]),
        ("-30 mil por causa do barulho", "", [("barulho", None, -30_000)]),
        ("apto 80m2 +10%", "apto 80m2", [("", 10, None)]),
    ],
)
def test_finds_adjustments_in_a_message(text, rest, found):
    expected = tuple(Adjustment(reason=why, percent=percent, amount=amount) for why, percent, amount in found)
    assert split_adjustments(text) == (rest, expected)


@pytest.mark.parametrize(
    "text",
    [
        "Apto 80 m² - R$ 500 mil por motivo de viagem",
        "aluguel 3.000 + R$ 800 de condomínio, por favor",
        "R$ 3.000 + R$ 800 por mês",
        "e com +10% de área?",
        "100% reformado, 10% de entrada",
        "desconto de 5-10%",
        "mais 2 por andar",
    ],
)
def test_other_signed_figures_are_left_alone(text):
    assert split_adjustments(text) == (text, ())


@given(st.integers(-59, 99).filter(bool), st.sampled_from(["reforma", "vista para o mar", ""]))
def test_a_field_reads_back(percent, reason):
    assert parse_adjustment(f"{percent:+}% {reason}") == Adjustment(reason=reason, percent=percent)


@pytest.mark.parametrize("text", ["8% reforma", "+8 reforma", "reforma", "+0%", ""])
def test_a_field_with_no_sign_or_unit_is_refused(text):
    with pytest.raises(InputError, match="needs a sign"):
        parse_adjustment(text)


def test_adjustments_are_shown_apart_from_the_models_value(own, answer):
    noise = Adjustment(reason="noise", amount=-20_000)
    adjusted = own.appraise("apartment 80 m² in Cambuí, Campinas, +8% for the view", adjustments=[noise])
    assert (adjusted.estimate, adjusted.low) == (answer.estimate, answer.low)
    assert adjusted.adjusted.estimate == pytest.approx(1.08 * answer.estimate - 20_000)
    assert adjusted.adjusted.high / adjusted.adjusted.low == pytest.approx(answer.high / answer.low)
    assert "Your own adjustments, not the model's\n  View: +8%" in appraisal_card(adjusted).text()
    with pytest.raises(InputError, match="add up to −110%"):
        own.appraise(HOME, adjustments=[Adjustment(percent=-55)] * 2)


def test_the_card_leads_with_the_value_the_likely_band_and_then_the_range(own):
    card = appraisal_card(own.appraise(HOME, parking=0, bedrooms=3, condo_fee=900, language="pt"))
    starts = [line.split()[0] for line in (card.title, *card.lines[:3])]
    assert starts == ["Valor", "Faixa", "80%", "Em"]
    assert all("em vez d" in line for line in card.sections[0].lines[1:])
    assert "confiança" not in card.text()


def test_a_driver_is_the_change_from_what_it_names(own):
    large = HOME.model_copy(update={"area_m2": 140, "parking": 2})
    answer = own.appraise(large, parking=1, based_on=large, language="pt")
    drivers = {driver.name: driver for driver in answer.drivers}
    usual = own.appraise(large)
    change = answer.estimate / usual.estimate - 1
    assert drivers["parking"].label == "1 vaga, em vez das 2 usuais"
    assert drivers["parking"].amount == pytest.approx(change * usual.estimate, rel=0.2)
    assert drivers["area"].label.startswith("140 m², tamanho que costuma ter 2 vagas, em vez de")


def test_a_past_value_names_its_month_in_the_title(answer):
    assert cards.value_title(answer).endswith("/m²)")
    assert cards.value_title(answer.model_copy(update={"as_of": "2020-06"})).endswith(", in June 2020")


def test_an_estimate_far_from_the_group_shown_says_so(starter):
    answer = starter.appraise("apartment 80 m² in Moema, São Paulo")
    median = answer.comparables[0].median_price_per_m2
    near, far = (answer.model_copy(update={"price_per_m2": factor * median}) for factor in (1, 0.5))
    assert "this group's median" not in appraisal_card(near).text()
    assert "50% below this group's median" in appraisal_card(far).text()


def test_a_reference_value_says_so_first(answer):
    card = appraisal_card(answer.model_copy(update={"grounding": "reference"}))
    assert card.lines[0].startswith("This is a reference value")


@pytest.mark.parametrize(
    ("today", "ending"),
    [((2025, 7, 1), "June 2025."), ((2026, 1, 9), "7 months old."), ((2028, 8, 1), "3 years old.")],
)
def test_the_datas_age_is_counted_from_today(answer, today, ending):
    assert cards.footer(answer, datetime.date(*today)).endswith(ending)


def test_what_is_usual_is_learned_by_size():
    area = np.geomspace(30, 300, 400)
    unknown = dict.fromkeys(("suites", "bathrooms", "age"), math.nan)
    rows = pd.DataFrame({"area_m2": area, "parking": 1.0 + (area > 100), "bedrooms": 2.0, **unknown})
    assert usual_facts(rows) == {"bedrooms": ((30, 2),), "parking": ((30, 1), (99, 2))}

"""Ages, borrowed indexes and the trail: nothing but the day of the run follows the clock."""

import datetime
import io
import json
import math

import pandas as pd
import pypdf
import pytest
import time_machine

from avm import InputError, NotCovered, __version__, chat
from avm.base.months import BASE_YEAR, month_number
from avm.base.series import Series
from avm.data import Hints, clean, listings_of, read_table
from avm.places.resolver import Clues
from avm.views import model_page
from avm.views.cards import appraisal_card
from avm.views.report import home_report
from tests import made_up

FLAT = "apartamento de 80 m² em Moema, São Paulo"
MARINGA = "apartamento de 80 m² na Zona 7, Maringá"


def on(year):
    return time_machine.travel(datetime.datetime(year, 3, 15, 12))


def test_the_base_year_is_the_starters(starter):
    assert starter.screen.calendar.last // 12 == BASE_YEAR


@pytest.mark.parametrize(("as_of", "age"), [("2019-12", 9), ("2010-01", 0), (None, BASE_YEAR - 2010)])
def test_a_year_built_gives_the_age_at_the_valuation_month(starter, as_of, age):
    built = starter.appraise(f"{FLAT}, construído em 2010", as_of=as_of)
    aged = starter.appraise(FLAT, age=age, as_of=as_of)
    assert (built.estimate, built.low, built.drivers) == (aged.estimate, aged.low, aged.drivers)
    assert (built.next_facts, built.property.age) == (aged.next_facts, age)
    assert starter.appraise(built.property, as_of="2015-01").property.age == 5


def test_a_stated_age_is_taken_as_it_is(starter):
    both = starter.appraise(FLAT, age=30, year_built=2010, as_of="2019-12")
    assert both.estimate == starter.appraise(FLAT, age=30, as_of="2019-12").estimate


@pytest.mark.parametrize("words", ["construído em 2024", "entrega em 2027", "entrega prevista para 2021"])
def test_a_home_has_no_value_before_it_was_built(starter, words):
    with pytest.raises(NotCovered, match="no value in 2019"):
        starter.appraise(f"{FLAT}, {words}", as_of="2019-12")


def test_a_home_is_off_plan_until_its_delivery(starter):
    coming = starter.appraise(FLAT, year_built=BASE_YEAR + 1)
    assert coming.property.condition == "off_plan"
    assert coming.estimate == starter.appraise(FLAT, condition="off_plan").estimate
    assert starter.appraise(coming.property, as_of=f"{BASE_YEAR + 3}-01").property.condition is None


def test_a_conversation_counts_the_age_again_for_another_month(starter):
    said = None
    for text, as_of, age in [
        (f"{FLAT}, 30 anos", None, 30),
        ("na verdade foi construído em 2010", None, BASE_YEAR - 2010),
        ("e se fosse 5 anos mais velho?", None, BASE_YEAR - 2005),
        ("quanto valia em dezembro de 2019?", "2019-12", 14),
        ("o prédio tem 20 anos", "2019-12", 20),
        ("e se fosse de 2015?", "2019-12", 4),
    ]:
        said = chat.ask(starter, text, said and said.conversation)
        assert said.appraisal.estimate == pytest.approx(starter.appraise(FLAT, age=age, as_of=as_of).estimate)
        assert not said.appraisal.warnings


@pytest.mark.parametrize(
    ("first", "then", "facts"),
    [
        ("construído em 2010", "e se fosse novo?", (None, None, "new")),
        ("30 anos de construção", "e se fosse na planta?", (None, None, "off_plan")),
        ("entrega em 2028", "e se tivesse 20 anos?", (20, None, None)),
        ("construído em 2010", "e se fosse reformado?", (BASE_YEAR - 2010, 2010, "renovated")),
    ],
)
def test_the_latest_word_on_a_homes_age_replaces_the_others(starter, first, then, facts):
    home = chat.ask(starter, then, chat.ask(starter, f"{FLAT}, {first}").conversation).appraisal.property
    assert (home.age, home.year_built, home.condition) == facts


def test_a_form_and_words_give_one_value_for_one_change(own):
    first = chat.ask(own, "apartamento de 80 m² no Cambuí, Campinas, 1 vaga, 30 anos de construção")
    for words, change in [("e com 2 vagas?", {"parking": 2}), ("é de 2015", {"year_built": 2015})]:
        by_form = chat.facts_answer(own, first.facts | change, "pt", conversation=first.conversation)
        by_words = chat.ask(own, words, first.conversation)
        assert by_form.conversation.subject == by_words.conversation.subject
        assert by_form.appraisal.estimate == by_words.appraisal.estimate


@pytest.mark.parametrize(
    ("words", "year"),
    [
        ("metrô com entrega em 2028", None),
        ("perto do novo shopping, entrega prevista para 2027", None),
        ("reforma com entrega em 2027", None),
        ("perto do metrô com entrega em 2028", 2028),
        ("lazer completo, entrega em 2028", 2028),
    ],
)
def test_another_works_delivery_is_not_the_homes(starter, words, year):
    home = starter.appraise(f"{FLAT}, {words}").property
    assert (home.year_built, home.condition, home.date) == (year, year and "off_plan", None)


def test_a_row_given_as_the_home_is_refused_in_words(starter):
    with pytest.raises(InputError, match="row"):
        starter.appraise({"city": "São Paulo", "area_m2": 80})


def test_a_comparables_year_built_counts_as_its_age(starter):
    def valued(**facts):
        homes = [
            {"area_m2": 70 + n, "price": 1_100_000 + 9_000 * n, "date": "2024-06", **facts} for n in range(3)
        ]
        return starter.appraise(FLAT, year_built=2020, comparables=homes).estimate

    assert valued(year_built=1984) == valued(age=40) != valued(age=5)


def test_a_table_gives_the_same_values_in_any_year_and_however_its_month_is_given(avm, tmp_path):
    def estimates(year, heading, cell, *flags):
        rows = [f"Apartamento;Moema;São Paulo;80;{built}{cell}" for built in (2015, 2023)]
        path, output = tmp_path / "homes.csv", tmp_path / f"{year}.csv"
        path.write_text("\n".join([f"Tipo;Bairro;Cidade;Área;Ano de construção{heading}", *rows]), "utf-8")
        with on(year):
            avm("batch", path, "-o", output, *flags)
        return pd.read_csv(output, sep=";", decimal=",")["estimate"].fillna(0).tolist()

    old, unbuilt = estimates(2027, "", "", "--as-of", "2019-12")
    assert old and not unbuilt
    assert estimates(2035, ";Data-base", ";31/12/2019") == [old, 0]
    assert estimates(2028, "", "") == estimates(2040, "", "")


@pytest.mark.parametrize("words", ["prédio de 1998", "entrega em 2027", "quanto valia em 2026?"])
def test_a_text_gives_the_same_appraisal_in_any_year(starter, words):
    def appraised(year):
        with on(year):
            found = starter.appraise(f"{FLAT}, {words}").model_dump()
        assert found["provenance"].pop("run_date") == f"{year}-03-15"
        return found

    assert appraised(2026) == appraised(2033)


def test_training_counts_each_age_at_its_rows_month(tmp_path):
    listings = made_up.listings(60).assign(
        year_built=[2000, 2025] * 30, date=["2021-05-01", "2023-05-01"] * 30
    )
    listings.to_csv(tmp_path / "listings.csv", index=False)
    rows, _ = clean([listings_of(read_table(tmp_path / "listings.csv", Hints()))])
    assert set(zip(rows["age"], rows["condition"].fillna(""), strict=True)) == {(21, ""), (0, "off_plan")}


def test_a_borrowed_index_is_named_and_widens_the_range_as_it_is_carried(starter):
    now, near, far = (starter.appraise(MARINGA, as_of=month) for month in (None, "2025-06", "2022-06"))
    assert now.high / now.low < near.high / near.low < far.high / far.low
    assert ["Curitiba" in " ".join(one.warnings) for one in (now, near, far)] == [False, True, True]


@pytest.mark.parametrize(
    ("state", "city", "since", "lender"),
    [
        ("PR", "Londrina", "2020-01", None),
        ("PR", "Londrina", "2015-01", "Curitiba"),  # before its own series starts
        ("DF", "Taguatinga", "2020-01", None),
        ("SC", "Chapecó", "2020-01", "Florianópolis"),
        ("AC", "Rio Branco", "2020-01", "Brasil"),
    ],
)
def test_any_real_city_has_an_index_to_move_by(starter, state, city, since, lender):
    place = starter.places.identify(Clues(state, city, None))
    moved = starter.screen.calendar.movement(place.city, month_number(since))
    assert (moved.lender, bool(moved.notes)) == (lender, bool(lender))
    assert 1.2 < math.exp(moved.growth) < 2.5


def test_a_newer_series_continues_an_older_one():
    older, newer = Series(first=24_000, levels=(-0.3, -0.2, 0)), Series(first=24_001, levels=(-0.5, -0.4, 0))
    assert older.continued_by(newer) == Series(first=24_000, levels=(-0.6, -0.5, -0.4, 0))


def test_every_appraisal_and_report_carries_the_trail(own):
    with on(2031):
        appraisal = own.appraise("apartamento de 80 m² no Cambuí, Campinas")
        page = model_page(own, "pt")
    pdf = pypdf.PdfReader(io.BytesIO(home_report(own, appraisal, "pdf")))
    texts = (
        appraisal_card(appraisal).text(),
        json.dumps(appraisal.model_dump(mode="json")["provenance"]),
        home_report(own, appraisal, "html").decode(),
        " ".join(one.extract_text() for one in pdf.pages),
        page,
    )
    for text in texts:
        assert all(part in text for part in (__version__, own.model.sha256[:12], ", 2025-06", "2031-03-15"))

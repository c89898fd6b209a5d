"""`avm batch --judge`, and `avm evaluate` on rows that are sold or that the model learned from."""

import pandas as pd
import pytest

from avm import Appraiser, InputError, Property
from avm.data.cleaning import clean, listings_of
from avm.listings.judge import Judge
from avm.studies.evaluation import of_estimates, of_model
from avm.training.recipe import Recipe
from avm.training.refinement import refine
from avm.valuation.batch import UNREAD, Job, value_table

HEADINGS = "Código;Cidade;Bairro;Tipo;Área útil;Valor;Status"
HOME = Property(city="Campinas", neighborhood="Cambuí", property_type="apartment", area_m2=70)


@pytest.fixture(scope="module")
def appraiser():
    return Appraiser()


def table(*rows):
    return "\n".join([HEADINGS, *(f"{code};Campinas;Cambuí;Apartamento;{rest}" for code, rest in rows)])


def judged(appraiser, found):
    return pd.concat(value_table(appraiser, Job(found, judge=True)))


def test_a_row_is_graded_as_a_listing_is_and_a_deal_against_closing_prices(read, appraiser):
    appraisal = appraiser.appraise(HOME)
    price = round(1.4 * appraisal.estimate, -4)
    cells = [f"{price:.0f};Disponível", f"{0.9 * price:.0f};Vendido", f"{5 * price:.0f};", "sob consulta;"]
    rows = judged(appraiser, read(table(*((f"A{n}", f"70;{c}") for n, c in enumerate(cells))), UNREAD))
    listing = Judge(appraiser).price(HOME, price)
    for _, row in rows[:2].iterrows():
        assert row["grade"] == listing.grade
        assert row["percentile"] == pytest.approx(listing.percentile)
        assert row["difference_percent"] == pytest.approx(listing.difference_percent)
    assert rows["estimate"].tolist() == pytest.approx([appraisal.estimate] * 4)
    assert rows["closing"].iloc[0] == pytest.approx(appraisal.closing.estimate)
    assert Judge(appraiser).price(HOME, 5 * price).reason in rows["warnings"].iloc[2]
    assert rows["grade"].tolist()[2:] == ["", ""] and "no readable price" in rows["warnings"].iloc[3]


def test_prices_in_doubt_stop_only_the_judging(read, appraiser):
    found = read("Cidade;Bairro;Área útil;Preço;Valor\nCampinas;Cambuí;70;500000;700000", UNREAD)
    assert pd.concat(value_table(appraiser, Job(found)))["estimate"].notna().all()
    with pytest.raises(InputError, match="Preço"):
        judged(appraiser, found)


def test_evaluate_leaves_out_what_the_model_learned(read):
    stock = [(f"A{n}", f"{50 + 3 * n};{(50 + 3 * n) * (14_000 + 70 * (n % 5))};") for n in range(1, 16)]
    rows, _ = clean([listings_of(read(table(*stock)))], alone=False)
    refined = Appraiser(refine({"sale": rows}, Recipe()).model)
    result = of_model(refined, read(table(*stock, ("B1", "130;1800000;"), ("B2", "140;1900000;"))), 0.8)
    assert result.skipped == {"learned": 15} and result.metrics.n == 2
    with pytest.raises(InputError, match="learned from all 15"):
        of_model(refined, read(table(*stock)), 0.8)


def test_evaluate_sets_a_deal_against_the_closing_price(read, appraiser):
    closing = round(appraiser.appraise(HOME).closing.estimate)
    result = of_model(appraiser, read(table(("V1", f"70;{closing};Vendido"))), 0.8)
    assert result.metrics.median_ape == pytest.approx(0, abs=0.01)
    written = read("price,basis,estimate,closing\n450000,sold,500000,450000\n600000,asking,600000,540000")
    assert of_estimates(written).metrics.mape == pytest.approx(0) and of_estimates(written).against_closing

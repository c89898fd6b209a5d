"""What the doors say with a model that refines the starter."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from avm import Appraiser, NotCovered
from avm.chat import ask
from avm.valuation import segment_metrics
from avm.views import appraisal_card, home_report, model_card_text
from tests.training.test_refinement import FAR, HOME, stock

pytestmark = pytest.mark.slow


@pytest.fixture
def refined(starter, avm, tmp_path):
    def train(count, *options):
        here = stock(starter, count).assign(date="2026-08")
        far = stock(starter, 12, seed=1).assign(state="AC", city="Rio Branco", neighborhood="Bosque")
        here.to_csv(tmp_path / "here.csv", index=False)
        far.assign(price=far["price"] / 4).to_csv(tmp_path / "far.csv", index=False)
        done = avm("train", tmp_path / "here.csv", tmp_path / "far.csv", "-o", tmp_path / "own.avm", *options)
        assert done.code == 0, done.err
        return Appraiser(tmp_path / "own.avm")

    return train


def test_answers_show_the_users_homes_and_whose_test_a_figure_is(refined, avm, tmp_path):
    appraiser = refined(150)
    appraisal = appraiser.appraise(HOME, language="pt")
    text, first = appraisal_card(appraisal).text(), appraisal.comparables[0]
    assert "deste valor se apoia nos seus dados" in text and "Seus imóveis que mais pesam" in text
    assert f"{first.id} · anunciado" in text and "preços de anúncio e nos seus dados" in text
    page = home_report(appraiser, appraisal, "html").decode()
    assert first.id in page and "base própria" in page and "Fechamento esperado" in page
    itself = avm("appraise", "apto 80 m² em Moema", "--id", first.id, "--model", tmp_path / "own.avm")
    assert first.id not in itself.out and "ficou fora deste valor" in itself.out

    assert "5-fold" in segment_metrics(appraiser).held_out
    assert "borrowed from the starter" in segment_metrics(appraiser, city="Curitiba").held_out
    assert "refines the starter with" in model_card_text(appraiser, "en")
    assert "refina o modelo inicial" in ask(appraiser, "ajuda").card.text()


def test_a_shareable_model_shows_no_home_and_owns_its_other_city(refined, avm, tmp_path):
    appraiser = refined(15, "--shareable")
    near, far = (appraisal_card(appraiser.appraise(home)).text() for home in (HOME, FAR))
    assert "rests on your own data" in near and "Your homes" not in near + far
    assert "The starter has no value here" in far and "Based on your own data" in far
    assert "comparables" not in far
    for query in ((), ("Rio Branco",)):
        assert "Rio Branco - AC: only your own" in avm("places", *query, "--model", tmp_path / "own.avm").out
    with pytest.raises(NotCovered, match="rest on your 12 homes"):
        segment_metrics(appraiser, city="Rio Branco")


def test_comparables_take_their_weight_from_the_trained_homes_too(refined):
    appraiser = refined(15)
    plain = appraiser.appraise(HOME)
    given = [{"price": plain.price_per_m2 * area, "area_m2": area} for area in (75, 85)]
    moved = appraiser.appraise(HOME, comparables=given)
    left = 1 - sum(one.weight_percent for one in moved.own_comparables) / 100
    assert left < 0.8
    assert moved.own_data.weight_percent == pytest.approx(left * plain.own_data.weight_percent)
    assert [one.weight_percent for one in moved.comparables] == pytest.approx(
        [left * one.weight_percent for one in plain.comparables]
    )


def test_a_refined_model_is_safe_across_threads_from_its_first_answer(refined, tmp_path):
    appraiser, homes = refined(15), [HOME, FAR] * 4
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(Appraiser(tmp_path / "own.avm").appraise, homes))
    assert answers == list(map(appraiser.appraise, homes))

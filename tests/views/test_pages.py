import pytest
from selectolax.lexbor import LexborHTMLParser

from avm.views import model_card_text, model_page
from tests import made_up
from tests.helpers import few_trees, train_on

pytestmark = pytest.mark.slow

HOSTILE = "<script>x</script> $a^$"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    made_up.listings(500, neighborhoods={HOSTILE: 9_000, "Centro": 5_000}).assign(source=HOSTILE).replace(
        "</", "<", regex=True
    ).to_csv(folder / "homes.csv", index=False)
    with few_trees():
        return train_on(folder / "homes.csv", folder / "m")


def page_of(path):
    page = LexborHTMLParser(path.read_text("utf-8"))
    assert not page.css("script, link, a")
    assert all(image.attributes["src"].startswith("data:image/png") for image in page.css("img"))
    return page


@pytest.mark.parametrize(("language", "words"), [("en", "Figure 1"), ("pt", "Figura 1")])
def test_the_model_report_is_self_contained_and_shows_no_private_source(
    avm, model, tmp_path, language, words
):
    assert avm("report", "--model", model, "--output", tmp_path / "r.html", "--lang", language).code == 0
    page = page_of(tmp_path / "r.html")
    assert len(page.css("img")) >= 8 and words in page.text() and "<script>" not in page.text()


def test_the_card_keeps_every_credit_and_the_report_what_the_card_sums_up(starter):
    card, page = model_card_text(starter, "pt"), LexborHTMLParser(model_page(starter, "pt"))
    for estimator in starter.model.estimators:
        for source in estimator.description.sources:
            assert f"- {source.credit}: " in card and source.name in page.text()
    titles = {title.text() for title in page.css("h2")}
    assert {"Aluguel: erro em teste por cidade e tipo", "Venda: dados informados"} <= titles
    assert card.count("| Curitiba - PR") == 1 and page.text().count("Curitiba - PR") == 4

import pandas as pd
import pytest

from avm import Appraiser
from avm.base.folding import fold
from avm.listings.judge import Judge
from avm.reading.free_text import read_ad
from avm.reading.grades import _matches_in, _pattern, grades_in
from avm.reading.obstacles import obstacle_of
from avm_models import USUAL_AGES

SOON = 2028
STATED = {
    ("condition", "new"): "apto 3 vagas novo|Brooklin, novo|prédio novo|nunca habitado|brand new flat",
    ("condition", "off_plan"): f"Apto na planta|entrega dez/{SOON}|entrega em 03/{SOON}|off-plan",
    ("condition", "renovated"): "todo reformado|e se for reformado?|casa reformada, nova|renovated flat",
    ("condition", "good"): "casa em bom estado|apto bem conservado",
    ("condition", "to_renovate"): "precisando de reforma|casa para reformar|needs work",
    ("standard", "high"): "casa de alto padrão|high-end",
    ("standard", "simple"): "casa simples|padrão popular",
    ("sea", "front"): "frente mar|de frente para o mar, vista mar|pé na areia|beachfront",
    ("sea", "view"): "vista para o mar|varanda com vista lateral pro mar|sea view",
    ("furnished", True): "todo mobiliado|porteira fechada|furnished",
    ("furnished", False): "não mobiliado|sem mobília|unfurnished",
}
SILENT = """sem vista para o mar|no sea view|cozinha nova|apto em Novo Hamburgo|Novo Hamburgo
|Jardim Novo Oásis|seu novo lar|sua casa nova|armários planejados|semi-mobiliado|semi mobiliado
|cozinha mobiliada|a 200 m da praia|quadra do mar|lindo|excelente oportunidade|luxuoso|banheiro reformado
|não precisa de reforma|bairro de alto padrão|Mobiliado: não|entrega em 2019|Vila Nova
|pintura nova|seminovo|a 200 m da frente mar|casa com porcelanato de alto padrão|apto, 1 suíte nova
|apto 2 quartos, suíte reformada|apto, nada a reformar|aceito permuta por apartamento na planta
|Temos outras opções na planta e frente mar|imagens do decorado mobiliado|varanda mobiliada
|área comum mobiliada|restaurantes pé na areia|casa no bairro Vista do Mar|como mostrado na planta
|metrô ainda em obras
|mobiliado R$ 4.000, sem mobília R$ 3.200|pode ser vendido mobiliado"""


@pytest.mark.parametrize(("grade", "text"), [(k, t) for k, texts in STATED.items() for t in texts.split("|")])
def test_a_stated_grade_is_read(grade, text):
    assert grades_in(text) == dict([grade])
    reading = read_ad(text, None)
    assert reading.facts[grade[0]] == grade[1]
    assert not reading.unseen


@pytest.mark.parametrize("text", SILENT.split("|"))
def test_denials_other_subjects_and_sales_talk_give_nothing(text):
    assert grades_in(text.strip()) == {}


def test_a_decorated_home_is_no_show_flat():
    assert grades_in("todo decorado e mobiliado") == {"furnished": True}


def test_an_old_building_has_an_age_and_a_stated_one_wins():
    assert read_ad("apto 70 m² prédio antigo", None).facts["age"] == 50
    assert read_ad("apto 70 m² prédio antigo, 55 anos", None).facts["age"] == 55
    assert read_ad("predio antigo anos 60", None).facts["year_built"] == 1965
    assert read_ad("apto 10 anos 60 m²", None).facts["age"] == 10


@pytest.mark.parametrize(
    "text",
    ["escritura de posse não financia", "só contrato de gaveta", "sem escritura", "posse, não financia"],
)
def test_a_home_with_no_title_gets_no_verdict_and_a_value_that_says_so(text):
    assert obstacle_of("", text, 390_000, "sale", ()) == "no_title"
    assert "registered title" in read_ad(text, None).notes[0].text("en")


@pytest.mark.parametrize(
    "text",
    [
        "posse imediata",
        "casa na Posse",
        "Santo Antônio de Posse",
        "vaga sem escritura",
        "não é contrato de gaveta",
    ],
)
def test_other_uses_of_those_words_are_no_obstacle(text):
    assert obstacle_of("", text, 390_000, "sale", ()) is None


def test_an_off_plan_verdict_says_what_it_is_against():
    text = f"Apto na planta Brooklin São Paulo 68m2 2 suites 1 vaga entrega dez/{SOON} R$ 1.190.000"
    judgement = Judge(Appraiser()).text(text)
    assert judgement.verdict
    assert any("finished and off-plan" in warning for warning in judgement.warnings)


def test_an_old_building_is_nowhere_newer_than_the_usual_one():
    usual = pd.read_csv(USUAL_AGES)[["apartment", "house"]]
    assert read_ad("apto 70 m² prédio antigo", None).facts["age"] >= usual.max(axis=None)


@pytest.mark.parametrize("asked", ["Aluguel: R$ 3.800", "Valor: R$ 3.800", "R$ 3.800/mês"])
def test_the_rent_without_furniture_is_another_offer(asked):
    reading = read_ad(f"Alugo apto 70 m² mobiliado. {asked}. Valor sem mobília: R$ 3.200", None)
    assert (reading.rent, reading.facts["furnished"]) == (3800, True)


def test_the_cues_lose_no_phrase(shared):
    ads = pd.read_parquet(shared / "data/texts/sale_rio_zap_2023-07.parquet")["description"].dropna()
    for text in map(fold, [*STATED.values(), SILENT, *ads.head(300)]):
        assert [one.span() for one in _matches_in(text)] == [one.span() for one in _pattern().finditer(text)]

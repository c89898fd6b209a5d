import pytest
from hypothesis import given, strategies as st

from avm.chat.router import ask
from avm.measures.glossary import TERMS
from avm.valuation.explaining import Wanted
from tests.helpers import HOME
from tests.portal import listing_page


@pytest.mark.parametrize(
    ("text", "kind", "language", "words"),
    [
        ("what does median bias mean?", "glossary", "en", "half of the estimates fall more than"),
        ("o que é viés mediano?", "glossary", "pt", "metade das estimativas"),
        ("MAPE vs median MAPE", "glossary", "en", "Mean absolute percentage error"),
        ("qual a diferença entre MAE e RMSE?", "glossary", "pt", "Raiz do erro"),
        ("what's within 15%?", "glossary", "en", "within 15% of the price"),
        ("PPE10", "glossary", "en", "Within 10%"),
        ("what is the R² of the model?", "glossary", "en", "In this model"),
        ("what is median bais", "glossary", "en", "Median bias"),
        ("how accurate are you in Goiânia?", "metrics", "en", "Goiânia - GO"),
        ("qual o erro do modelo?", "metrics", "pt", "todos os locais"),
        ("qual a precisão para casas em Brasília?", "metrics", "pt", "Brasília - DF (casa)"),
        ("what is the MAPE in Copacabana?", "metrics", "en", "Copacabana"),
        ("what's the FSD in Rio?", "metrics", "en", "FSD: "),
        ("qual o viés mediano no Rio de Janeiro?", "metrics", "pt", "Erro em teste: Rio de Janeiro - RJ"),
        ("median bias in Moema", "metrics", "en", "Tested error: Moema"),
        ("is the model biased?", "metrics", "en", "Median bias"),
        ("o que significa faixa de 80%?", "glossary", "pt", "Uma faixa honesta"),
        ("what does the 80% range mean?", "glossary", "en", "An honest 80% range"),
        ("vocês cobrem Curitiba?", "refusal", "pt", "não tem anúncios em Curitiba"),
        ("show me the test metrics", "metrics", "en", "all places"),
        ("how accurate is the model really?", "metrics", "en", "all places"),
        ("how accurate are you in Curitiba?", "refusal", "en", "no listings in Curitiba"),
        ("how accurate are you in Gotham?", "refusal", "en", "Gotham"),
        ("quais cidades você cobre?", "places", "pt", "Florianópolis"),
        ("which cities do you cover?", "places", "en", "Florianópolis"),
        ("do you cover Moema?", "places", "en", "Moema"),
        ("quanto vale o m² em Ipanema?", "places", "pt", "Ipanema, Rio de Janeiro - RJ"),
        ("price per m2 in Moema", "places", "en", "Moema, São Paulo - SP"),
        ("help", "help", "en", "Describe a home"),
        ("ajuda", "help", "pt", "Descreva um imóvel"),
        ("bom dia!", "help", "pt", "Descreva um imóvel"),
        ("what can you do?", "help", "en", "Describe a home"),
        ("quanto vale um 2 quartos de 60 m² no Sudoeste?", "appraisal", "pt", "Valor estimado: R$ "),
        ("cobertura 150 m2 Ipanema", "appraisal", "pt", "Ipanema"),
        ("two-bedroom flat in Asa Sul, 75 sqm", "appraisal", "en", "Estimated value: R$ "),
        ("preciso saber o valor do meu apartamento", "refusal", "pt", "Falta a área"),
        ("quanto vale meu apartamento?", "refusal", "pt", "Falta a área"),
        (f"{HOME} por 850 mil", "listing", "pt", "R$ 850.000 está dentro da faixa"),
        (f"{HOME}, ágio de 650 mil", "listing", "pt", "Sem veredito"),
        ("what is mean squared error?", "refusal", "en", "not in the glossary"),
        ("what is kurtosis?", "refusal", "en", "nearest terms"),
        ("what does bias mean?", "refusal", "en", "Median bias"),
        ("what is adjusted R²?", "refusal", "en", "not in the glossary"),
    ],
)
def test_tells_questions_apart(starter, text, kind, language, words):
    answer = ask(starter, text)
    assert (answer.kind, answer.language) == (kind, language), answer.card.text()
    assert words in answer.card.text()


@pytest.mark.parametrize("key", TERMS)
@pytest.mark.parametrize(
    ("language", "question"), [("en", "what does {} mean?"), ("pt", "o que significa {}?")]
)
def test_explains_every_term_in_both_languages(starter, key, language, question):
    name = Wanted(key).name(language)
    answer = ask(starter, question.format(name))
    assert (answer.kind, answer.language, answer.card.title) == ("glossary", language, name)
    assert answer.card.lines[-1].startswith({"en": "In this model", "pt": "Neste modelo"}[language])


def test_every_alias_finds_its_own_term(starter):
    for key, term in TERMS.items():
        for alias in "|".join(term.aliases).split("|"):
            assert ask(starter, f"explain {alias}", language="en").card.title == Wanted(key).name("en"), alias


def test_a_url_is_judged(starter, portal):
    url = portal.serve("/imovel/1", listing_page(1_000_000))
    assert ask(starter, f"is this a fair price? {url}.").judgement.verdict == "fair"


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("e com 3 vagas?", {"parking": 3}),
        ("what about 110 m²?", {"area_m2": 110}),
        ("e se fosse casa?", {"property_type": "house"}),
        ("e no Sudoeste?", {"city": "Brasília", "neighborhood": "Sudoeste"}),
        ("and in Moema?", {"state": "SP", "city": "São Paulo", "neighborhood": "Moema"}),
    ],
)
def test_a_follow_up_changes_the_last_home_and_shows_the_difference(starter, text, change):
    last = ask(starter, HOME).facts
    answer = ask(starter, text, last)
    assert answer.facts == last | change
    assert "%)." in answer.card.lines[0]


def test_a_follow_up_can_answer_a_question(starter):
    assert ask(starter, "Florianópolis", ask(starter, "70 m2 no Centro").facts).appraisal.place.startswith(
        "Centro, Flor"
    )
    assert ask(starter, "80 m2", ask(starter, "2 quartos em Moema").facts).facts["bedrooms"] == 2


def test_a_whole_new_home_keeps_nothing_of_the_last(starter):
    assert "parking" not in ask(starter, "60 m2 Moema", ask(starter, HOME).facts).facts


@given(st.text(max_size=80).filter(lambda text: "://" not in text and "www." not in text.lower()))
def test_any_text_gets_an_answer(starter, text):
    assert ask(starter, text).card.text()

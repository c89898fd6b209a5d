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
        ("vocês cobrem Rio Branco?", "refusal", "pt", "Rio Branco"),
        ("show me the test metrics", "metrics", "en", "all places"),
        ("how accurate is the model really?", "metrics", "en", "all places"),
        ("how accurate are you in Rio Branco?", "refusal", "en", "Rio Branco"),
        ("how accurate are you in Gotham?", "refusal", "en", "Gotham"),
        ("quais cidades você cobre?", "places", "pt", "Florianópolis"),
        ("which cities do you cover?", "places", "en", "Florianópolis"),
        ("do you cover Moema?", "places", "en", "Moema"),
        ("quanto vale o m² em Ipanema?", "market", "pt", "Ipanema, Rio de Janeiro - RJ"),
        ("price per m2 in Moema", "market", "en", "Moema, São Paulo - SP"),
        ("help", "help", "en", "Describe a home"),
        ("ajuda", "help", "pt", "Descreva um imóvel"),
        ("bom dia!", "help", "pt", "Descreva um imóvel"),
        ("what can you do?", "help", "en", "Describe a home"),
        ("quanto vale um 2 quartos de 60 m² no Sudoeste?", "appraisal", "pt", "Valor estimado: R$ "),
        ("cobertura 150 m2 Ipanema", "appraisal", "pt", "Ipanema"),
        ("two-bedroom flat in Asa Sul, 75 sqm", "appraisal", "en", "Estimated value: R$ "),
        ("preciso saber o valor do meu apartamento", "refusal", "pt", "Falta a área"),
        ("quanto vale meu apartamento?", "refusal", "pt", "Falta a área"),
        ("apto 70 m² Asa Norte por 850 mil", "listing", "pt", "R$ 850.000 está"),
        (f"{HOME}, ágio de 650 mil", "listing", "pt", "Sem veredito"),
        ("is a lower RMSE what I want?", "glossary", "en", "Lower is better"),
        ("pra que serve a validação cruzada?", "glossary", "pt", "Validação cruzada"),
        ("is the weighted MAPE any good?", "refusal", "en", ""),
        ("qual a diferença entre área útil e área total?", "glossary", "pt", "partes comuns"),
        ("paguei 400 mil e recebo 2.000 de aluguel, quanto rende?", "market", "pt", "6% ao ano"),
        ("what's the rental yield in Copacabana?", "market", "en", "gross yield of about"),
        ("quais são as suas fontes?", "help", "pt", "Fontes:"),
        ("does this replace a signed appraisal?", "help", "en", "not a signed appraisal"),
        ("qual o desconto médio na compra?", "market", "pt", "Raio-X FipeZap"),
        (
            f"{HOME}, aceita financiamento, perto de escolas, quanto vale?",
            "appraisal",
            "pt",
            "Valor estimado",
        ),
        (f"Ótimo investimento, em plena valorização! {HOME}, preço negociável", "appraisal", "pt", "Valor"),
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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("qual o valor médio de um apartamento de 3 quartos na Tijuca?", {"question": "price"}),
        ("how much is a one bedroom in Ipanema?", {"question": "price"}),
        ("onde é mais barato comprar em Brasília?", {"question": "rank", "lowest_first": True}),
        ("3 quartos em Goiânia, regiões mais baratas", {"question": "rank", "lowest_first": True}),
        ("bairros mais caros de Goiânia para um apto de 70 m²", {"question": "rank"}),
        ("bairros mais baratos da zona sul do Rio", {"within": "Zona Sul, Rio de Janeiro - RJ"}),
        ("most expensive areas in Rio", {"question": "rank", "within": "Rio de Janeiro - RJ"}),
        ("qual a cidade mais cara do Brasil?", {"question": "rank", "within": None, "lowest_first": False}),
        ("qual a diferença de preço entre Asa Sul e Asa Norte?", {"question": "compare"}),
        ("apto de 80 m² em Moema ou Pinheiros?", {"question": "compare"}),
        ("tenho 1 milhão pra investir em Floripa", {"question": "budget", "amount": 1e6}),
        ("how many square meters does R$ 700k buy in Goiânia?", {"question": "budget", "amount": 7e5}),
        ("quanto subiu Goiânia em 2023?", {"first": "2022-12", "last": "2023-12"}),
        ("evolução dos preços no Rio de março de 2018 a 2022", {"first": "2018-03", "last": "2022-12"}),
        (
            "I paid R$ 500,000 in March 2021 in Goiânia. What is it worth now?",
            {"first": "2021-03", "paid": 5e5},
        ),
        ("São Paulo ou Goiânia, qual valorizou mais?", {"question": "trends"}),
    ],
)
def test_tells_what_is_asked_of_a_market(starter, text, expected):
    answer = ask(starter, text)
    assert answer.market, answer.card.text()
    assert answer.market.model_dump(include=set(expected)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("will prices fall in Rio next year?", "no forecasts"),
        ("quanto vai valer meu apto de 70m² em Moema daqui a 5 anos?", "Não faço previsões"),
        ("how long does it take to sell in Moema?", "Time on the market is not known"),
        ("entra no minha casa minha vida?", "Não calculo subsídios"),
        ("quanto custa reformar um apartamento de 70m² em Moema?", "custos de obra"),
        ("bairros mais seguros de São Paulo", "Não sei de segurança"),
        ("quanto rende um airbnb em Copacabana?", "temporada"),
        ("qual a rua mais cara de Moema?", "Não sei ordenar ruas"),
        ("Moema ou Pinheiros, qual valorizou mais?", "O índice é por cidade"),
        ("quanto tá o m² na zona sul do Rio?", "não tem um preço só"),
        ("quanto custa o m² em Lisboa?", "Lisboa"),
        ("bairros mais caros de Xyzzy", "Xyzzy"),
        ("quanto custa um táxi em Moema?", "Não sei responder"),
    ],
)
@pytest.mark.parametrize("after", [None, HOME])
def test_what_cannot_be_answered_gets_no_other_answer(starter, text, words, after):
    answer = ask(starter, text, after and ask(starter, after).conversation)
    assert (answer.kind, answer.result) == ("refusal", None)
    assert words in answer.card.text()


def test_which_neighbourhood_rose_most_is_said_to_be_unknown(starter):
    assert ask(starter, "que bairro subiu mais em Fortaleza?").card.title.startswith("Não se sabe")


def test_a_url_is_judged(starter, portal):
    url = portal.serve("/imovel/1", listing_page(1_000_000))
    assert ask(starter, f"is this a fair price? {url}.").judgement.verdict


@given(st.text(max_size=80).filter(lambda text: "://" not in text and "www." not in text.lower()))
def test_any_text_gets_an_answer(starter, text):
    assert ask(starter, text).card.text()


@pytest.mark.parametrize(
    "text",
    [
        "quanto custa impermeabilizar uma casa de 120 m² em Goiânia?",
        "qual o preço da faxina num apto de 80 m² em Moema?",
        "how much to paint a 60 sqm flat in Leblon?",
    ],
)
def test_the_cost_of_a_service_is_not_the_value_of_the_home(starter, text):
    assert ask(starter, text).error.field == "question"


def test_the_cost_of_renting_a_home_is_its_rent(starter):
    assert ask(starter, "quanto custa alugar um apto de 80 m² em Moema?").appraisal.operation == "rent"


@pytest.mark.parametrize(
    ("text", "state"),
    [("cidades mais caras do PR", "PR"), ("cidades mais baratas do rio grande do sul", "RS")],
)
def test_a_ranking_of_cities_keeps_to_the_state_named(starter, text, state):
    assert {row.state for row in ask(starter, text).market.rows} == {state}


@pytest.mark.parametrize("text", ["capitais mais caras do sudeste", "cidades que mais valorizaram no PR"])
def test_all_of_brazil_does_not_stand_in_for_a_part(starter, text):
    assert ask(starter, text).error.field == "question"


def test_rooms_that_a_budget_counts_are_not_named_as_left_out(starter):
    card = ask(starter, "o que compro com 700 mil em Curitiba com 3 dormitórios?").card
    assert not [warning for warning in card.warnings if "dormitórios" in warning]


def test_a_small_word_is_no_state(starter):
    rows = ask(starter, "cidades mais baratas de se comprar").market.rows
    assert len({row.state for row in rows}) > 1

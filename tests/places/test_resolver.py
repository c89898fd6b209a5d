"""One resolver, through every door: the right place, a question, or "not covered"."""

import csv
import json

import pytest

from avm import AmbiguousPlace, Markets, NotCovered
from avm.chat import ask
from avm.valuation.markets.regions import known_together
from avm.valuation.segments import find_places

HOME = "apto 2 quartos 70 m²"
UNKNOWN = f"{HOME}, Vila Inexistente, São Paulo"
SP = "São Paulo - SP"
# By words that tell a case from the others: the kind of its answer, and what that must name.
CASES = {
    "ceilandia": ("value", "Ceilândia - DF"),
    "alphaville": ("value", "Alphaville Residencial Dois, Barueri - SP"),
    "butantã": ("question", "butantã"),
    "nova lima": ("not covered", "Nova Lima"),
    "cajazeiras": ("question", "Cajazeiras XI, Salvador - BA"),
    "palhano": ("value", "Gleba Fazenda Palhano, Londrina - PR"),
    "gramado": ("not covered", "Gramado"),
    "Contagem": ("value", "Centro, Contagem - MG"),
    "Compensa": ("value", "Compensa, Manaus - AM"),
    "Chácara": ("value", f"Chácara Santo Antônio, {SP}"),
    "Conquista": ("question", "Jardim da Conquista"),
    "Zona Leste": ("value", "Jardim São Paulo(Zona Leste)"),
}


def outcome(appraiser, text):
    answer = ask(appraiser, text)
    if answer.appraisal:
        return "value", answer.appraisal.place
    if answer.choices:
        return "question", "; ".join(choice.text for choice in answer.choices)
    return "not covered" if isinstance(answer.error, NotCovered) else "other", answer.card.text()


def test_the_known_hard_places(shared, starter):
    lines = (shared / "cases/0.2.0/messages.jsonl").read_text("utf-8").splitlines()
    texts = [case["text"] for case in map(json.loads, lines) if case["issue"] == "one of each"]
    for words, (kind, name) in CASES.items():
        (text,) = [text for text in texts if words in text]
        found, said = outcome(starter, text)
        assert found == kind and name in said, (text, said)


@pytest.mark.parametrize(
    ("where", "kind", "name"),
    [
        ("Rua Fortaleza, 80, Bela Vista, São Paulo", "value", f"Bela Vista, {SP}"),
        ("Rua Curitiba, 900, Lourdes, Belo Horizonte", "value", "Lourdes, Belo Horizonte - MG"),
        ("Rua Oscar Freire 100, Itaquera, São Paulo", "question", f"Itaquera, {SP}; Pinheiros"),
        ("Rua Oscar Freire 100, Vila Inexistente, São Paulo", "value", SP),
        ("Vila Inexistente, São Paulo, CEP 04524-001", "value", f"Moema, {SP}"),
        ("Rua Barata Ribeiro Copacabana, Rio de Janeiro", "value", "Copacabana, Rio de Janeiro - RJ"),
        ("Rua Barata Ribeiro Copacabana, 1 vaga", "value", "Copacabana, Rio de Janeiro - RJ"),
        ("Rua Barata Ribeiro Copacabana 100, Rio de Janeiro", "value", "Copacabana, Rio de Janeiro - RJ"),
        ("Rua Augusta São Paulo", "value", f"Consolação, {SP}"),
        ("Praça Seca Rio de Janeiro", "value", "Praça Seca, Rio de Janeiro - RJ"),
        ("Rua Doutor Inventado Copacabana, Moema, São Paulo", "value", f"Moema, {SP}"),
        ("zona norte de Fortaleza", "question", "Fortaleza - CE"),
        ("Centro, Atibaia", "not covered", "Atibaia"),
        ("no Ipiranga", "value", f"Ipiranga, {SP}"),
    ],
)
def test_a_home_is_placed_or_asked_about(starter, where, kind, name):
    found, said = outcome(starter, f"{HOME}, {where}")
    assert found == kind and name in said, said


@pytest.mark.parametrize("city", ["Juiz de Fora", "Rio Branco", "Atibaia"])
def test_a_real_city_that_is_not_covered_is_never_taken_for_a_like_name(starter, city):
    with pytest.raises(NotCovered, match=city):
        find_places(starter, city, 5)
    with pytest.raises(NotCovered, match=city):
        starter.appraise(HOME, city=city)


def test_a_covered_states_name_is_not_taken_for_its_small_namesake_town(starter):
    assert "Valparaíso de Goiás - GO" in [one.place for one in find_places(starter, "Goiás", 5)]


def test_a_market_never_gives_a_citys_figure_for_an_unknown_neighbourhood(starter):
    with pytest.raises(NotCovered, match="Vila Inexistente"):
        Markets(starter).price("Vila Inexistente, São Paulo")


@pytest.mark.parametrize("reply", [SP, "a cidade toda", "the whole city", "a última"])
def test_the_whole_city_answers_the_question_in_a_conversation(starter, reply):
    asked = ask(starter, UNKNOWN)
    assert not asked.appraisal and asked.choices[-1].text == SP
    appraisal = ask(starter, reply, asked.conversation).appraisal
    assert (appraisal.place, appraisal.property.area_m2) == (SP, 70)


def test_the_command_line_asks_unless_the_citys_figure_is_wanted(avm, starter):
    with pytest.raises(AmbiguousPlace):
        starter.appraise(UNKNOWN)
    assert SP in avm("appraise", UNKNOWN).refusal
    assert avm("appraise", UNKNOWN, "--city-wide", "--json").json["place"] == SP


def test_a_listing_gets_its_citys_figure_only_if_wanted_and_then_no_verdict(avm, tmp_path):
    ad = tmp_path / "ad.txt"
    ad.write_text(f"Vendo {UNKNOWN}, R$ 700.000", "utf-8")
    assert not avm("listing", ad, "--json").json["appraisal"]
    judged = avm("listing", ad, "--city-wide", "--json").json
    assert (judged["appraisal"]["place"], judged["verdict"]) == (SP, None)


def batch(avm, table, output, *options):
    run = avm("batch", table, "-o", output, *options)
    return list(csv.DictReader(output.read_text("utf-8-sig").splitlines(), delimiter=";")), run.out + run.err


def test_a_row_with_an_unknown_neighbourhood_has_no_value_unless_asked_for(avm, tmp_path):
    table = tmp_path / "homes.csv"
    places = ["Moema;", "Vila Inexistente;", "Vila Inexistente;04524-001"]
    lines = ["cidade;tipo;area util;bairro;cep", *(f"São Paulo;Apartamento;70;{one}" for one in places)]
    table.write_text("\n".join(lines), "utf-8")
    rows, summary = batch(avm, table, tmp_path / "default.csv")
    assert [row["place"] for row in rows] == [f"Moema, {SP}", "", f"Moema, {SP}"]
    assert not rows[1]["estimate"] and "2 de 3" in summary and "--city-wide" in summary
    rows, _ = batch(avm, table, tmp_path / "wide.csv", "--city-wide")
    assert rows[1]["place"] == SP and rows[1]["estimate"] and "Vila Inexistente" in rows[1]["warnings"]


def test_the_posts_name_for_a_regions_neighbourhood_is_that_place(avm, shared, tmp_path):
    rows, _ = batch(avm, shared / "cases/0.2.0/files/df_correios.csv", tmp_path / "valued.csv")
    north, south = "Taguatinga Norte, Taguatinga - DF", "Ceilândia Sul, Ceilândia - DF"
    assert [row["place"] for row in rows] == [north, north, south, south, "Norte, Águas Claras - DF"]


@pytest.mark.parametrize(
    "where, kind, name",
    [
        ("no Leblon, CEP 04524-001", "question", "Leblon, Rio de Janeiro"),
        ("na SQN 110, Gama - DF", "question", "Asa Norte"),
        ("SQS 210, Asa Norte", "question", "Asa Sul"),
        ("SQS 210, Asa Sul", "value", "Asa Sul"),
        ("QNM 20, Ceilândia", "value", "Ceilândia - DF"),
        ("na 204 norte, TO", "value", "Palmas - TO"),
        ("em Socorro - SP", "question", "Socorro - SP"),
        ("no Paraíso, SP", "value", f"Paraíso, {SP}"),
        ("no bairro de Itapuã", "question", "Salvador - BA"),
        ("na Grande Porto Alegre", "other", "muitas cidades"),
        ("no entorno de Goiânia", "other", "muitas cidades"),
        ("na Baixada Santista", "other", "muitas cidades"),
        ("no Batel de Cima, Curitiba", "question", "Curitiba - PR"),
        ("no Meireles Novo, Fortaleza", "question", "Fortaleza - CE"),
        ("no Meireles Reformado, Fortaleza", "value", "Meireles"),
        ("no Centro, Caxias - RS", "value", "Caxias do Sul - RS"),
        ("em Caxias - RJ", "not covered", "Duque de Caxias"),
        ("na Rua Piauí 300, Higienópolis", "value", f"Higienópolis, {SP}"),
        ("em Torres", "not covered", "Torres"),
        ("em Palmas, PR", "not covered", "Palmas - PR"),
    ],
)
def test_evidence_that_agrees_settles_and_evidence_that_clashes_asks(starter, where, kind, name):
    found, said = outcome(starter, f"{HOME} {where}")
    assert found == kind and name in said, said


@pytest.mark.parametrize(
    "names, cities",
    [
        (["Graça, Salvador", "Barra"], {"Salvador"}),
        (["Ponta Negra", "Capim Macio"], {"Natal"}),
        (["Copacabana", "Savassi"], {"Rio de Janeiro", "Belo Horizonte"}),
    ],
)
def test_compared_places_tell_each_others_city(starter, names, cities):
    assert {place.city.name for place in known_together(starter.places, names)} == cities


def test_a_market_question_is_not_answered_for_another_place(starter):
    assert "Brasília - DF" in ask(starter, "bairros mais baratos do DF").card.title
    answer = ask(starter, "quanto custa o m2 na Vila Inexistente, Recife?")
    assert not answer.market and "cidade toda: Recife - PE" in answer.card.text()


def test_a_search_leads_with_the_place_that_an_appraisal_takes(starter):
    assert find_places(starter, "Jardins", 5)[0].place == starter.appraise(f"{HOME} nos Jardins").place


def test_a_table_refuses_a_cep_of_another_city_and_counts_its_city_wide_rows(avm, tmp_path):
    table = tmp_path / "homes.csv"
    places = ["Leblon;;04524-001", "Vila Inexistente;Recife;", "Moema;;04524-001"]
    lines = ["tipo;area util;bairro;cidade;cep", *(f"Apartamento;70;{one}" for one in places)]
    table.write_text("\n".join(lines), "utf-8")
    rows, summary = batch(avm, table, tmp_path / "wide.csv", "--city-wide")
    assert [row["place"] for row in rows] == ["", "Recife - PE", f"Moema, {SP}"]
    assert "04524-001" in rows[0]["error"] and "sem bairro: 1" in summary


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_street_alone_finds_its_city_with_no_warning(starter):
    assert starter.appraise("apto 80m2 Rua Pascal, 100").property.city == "São Paulo"

import io

import pytest
from hypothesis import given, settings, strategies as st
from pypdf import PdfReader

from avm.chat import Conversation, ask, comparables_answer
from avm.chat.own_comparables import pasted_items
from tests.portal import listing_page

FLAT = "apto 3 quartos, 1 vaga, 95 m² em Perdizes, São Paulo"
CAMBUI = "apto 2 quartos, 1 vaga, 70 m², Cambuí, Campinas"


def talk(appraiser, *messages):
    """The last answer. The conversation goes through JSON each time, as a door may keep it."""
    conversation = None
    for message in messages:
        answer = ask(appraiser, message, conversation)
        conversation = Conversation.model_validate_json(answer.conversation.model_dump_json())
    return answer


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("e com 3 vagas?", {"parking": 3}),
        ("one more parking space", {"parking": 2}),
        ("e com 15 m² a menos?", {"area_m2": 80}),
        ("errei, são 2 quartos", {"bedrooms": 2}),
        ("what about 110 m²?", {"area_m2": 110}),
        ("e se fosse casa?", {"property_type": "house"}),
        ("e em Pinheiros?", {"neighborhood": "Pinheiros"}),
        ("não é em Perdizes, é em Pinheiros", {"neighborhood": "Pinheiros"}),
        ("nao é perdizes, é moema", {"neighborhood": "Moema"}),
        ("and in Leblon?", {"state": "RJ", "city": "Rio de Janeiro", "neighborhood": "Leblon"}),
        ("e em março de 2021?", {"date": "2021-03"}),
    ],
)
def test_a_follow_up_changes_what_it_names_and_shows_the_difference(starter, text, change):
    answer = talk(starter, FLAT, text)
    assert answer.facts == talk(starter, FLAT).facts | change
    assert "%)." in answer.card.lines[0] or "diferen" in answer.card.lines[0]


@pytest.mark.parametrize("text", ["60 m2 Moema", "tenho outro: 60 m² em Moema"])
def test_a_new_home_keeps_nothing_of_the_last(starter, text):
    answer = talk(starter, FLAT, "pedem 1 milhão", "+5% pela vista", text)
    assert (answer.kind, answer.appraisal.adjustments) == ("appraisal", ())
    assert "parking" not in answer.facts


def test_one_more_than_an_unknown_number_is_asked_about(starter):
    question = talk(starter, "apto 70 m² Moema", "e com mais uma vaga?")
    assert (question.result, question.conversation.asked.field) == (None, "parking")
    assert ask(starter, "2", question.conversation).facts["parking"] == 2


def test_a_price_stays_while_the_facts_change(starter):
    judgement = talk(starter, FLAT, "estão pedindo 1,3 milhão", "e com 2 vagas?").judgement
    assert (judgement.listing.price, judgement.appraisal.property.parking) == (1.3e6, 2)


def test_a_part_payment_is_not_judged_later(starter):
    assert talk(starter, f"{FLAT}, ágio de 650 mil", "e com 2 vagas?").judgement is None


@pytest.mark.parametrize(
    "aside", ["o que é MAPE?", "e em Rio Branco, AC?", "bairros vizinhos", "que horas são?"]
)
def test_an_aside_or_a_refusal_leaves_the_home_as_it_was(starter, aside):
    assert talk(starter, FLAT, aside, "e com 2 vagas?").facts == talk(starter, FLAT).facts | {"parking": 2}


@settings(max_examples=25)
@given(st.integers(45, 150), st.lists(st.integers(1, 15), min_size=1, max_size=3))
def test_more_area_never_shows_a_fall(own, area, steps):
    answer = ask(own, f"apto 2 quartos, {area} m², Cambuí, Campinas")
    for step in steps:
        before, answer = answer, ask(own, f"e com {step} m² a mais?", answer.conversation)
        assert answer.appraisal.estimate >= before.appraisal.estimate * (1 - 1e-9)


def test_what_the_model_cannot_see_is_said_and_not_shown_as_no_change(starter):
    answer = talk(starter, FLAT, "and if it has been renovated?")
    assert answer.card.lines[0].startswith("The model cannot see this")
    assert "+R$ 0" not in answer.card.text()


def test_a_question_back_is_answered_by_a_name_an_ordinal_or_a_bare_number(starter):
    question = talk(starter, "apto 70 m2 no Centro")
    assert talk(starter, "apto 70 m2 no Centro", "a segunda").appraisal.place == question.choices[1].text
    assert talk(starter, "apto 70 m2 no Centro", "Florianópolis").appraisal.place.startswith("Centro, Flor")
    assert talk(starter, "meu apto tem 2 quartos, em Moema", "80").facts["area_m2"] == 80


def test_the_first_question_goes_on_once_the_missing_fact_is_given(starter):
    assert talk(starter, "por quanto fecha meu 2 quartos em Moema?", "80 m²").market.closing_price
    assert talk(starter, "bairros mais baratos", "Goiânia").market.within == "Goiânia - GO"


def test_a_market_question_can_be_varied(starter):
    ranking = talk(starter, "bairros mais caros de Goiânia", "e os mais baratos?", "e em Fortaleza?").market
    assert (ranking.within, ranking.lowest_first) == ("Fortaleza - CE", True)
    budget = talk(starter, "o que compro com 500 mil em Goiânia, 3 quartos?", "e com 800 mil?").market
    assert (budget.amount, budget.home.bedrooms) == (8e5, 3)
    assert talk(starter, "quanto tá o metro em Moema?", "e um de 80 m²?").appraisal.place.startswith("Moema")


def test_a_rent_is_kept_apart_from_a_price(starter):
    rent = talk(starter, FLAT, "quanto aluga?", "e com 2 vagas?").appraisal
    assert (rent.operation, rent.property.parking) == ("rent", 2)
    judged = talk(starter, FLAT, "quanto aluga?", "pedem 4.500").judgement
    assert (judged.listing.operation, judged.listing.price) == ("rent", 4500)
    assert talk(starter, FLAT, "quanto aluga?", "e pra vender?").appraisal.operation == "sale"
    assert talk(starter, FLAT, "quanto aluga?", "qual o erro aqui?").tested.operation == "rent"


def test_a_closing_price_is_never_above_the_asking_price(starter):
    asked = round(0.8 * talk(starter, FLAT).appraisal.estimate, -3)
    closing = talk(starter, FLAT, f"pedem R$ {asked:.0f}", "quanto devo oferecer?").market
    assert closing.closing_price == pytest.approx(0.9 * asked)


def test_a_neighbours_deal_is_a_comparable_and_not_the_home(starter):
    answer = talk(starter, FLAT, "a vizinha de baixo vendeu o dela, de 100 m², por 1,2 milhão")
    assert (answer.facts["area_m2"], answer.appraisal.own_comparables[0].price) == (95, 1.2e6)


def test_the_last_two_homes_can_be_compared(starter):
    dearer, cheaper, *_ = talk(starter, FLAT, "e no Tucuruvi?", "qual dos dois é mais caro?").card.lines
    assert ("Perdizes" in dearer, "Tucuruvi" in cheaper) == (True, True)


def test_questions_about_it_refer_to_the_last_home(starter):
    estimate = talk(starter, FLAT).appraisal.estimate
    assert talk(starter, FLAT, "qual a margem de erro?").tested.segment.startswith("Perdizes")
    assert talk(starter, FLAT, "how did you get that?").card.sections[0].title == "What drives it"
    closing = talk(starter, FLAT, "por quanto fecha?")
    assert closing.market.closing_price == pytest.approx(0.9 * estimate)
    assert "Não é resultado deste modelo" in closing.card.text()
    assert (
        "5,4% ao ano"
        in talk(starter, FLAT, "pedem 1 milhão", "quanto rende alugado por 4.500?").card.lines[0]
    )


@pytest.mark.parametrize("first", [FLAT, "two-bedroom flat in Moema, 70 sqm", "price per m2 in Moema"])
def test_every_step_that_is_offered_is_understood(starter, first):
    offer = ask(starter, first)
    assert offer.next_steps
    for step in offer.next_steps:
        answer = ask(starter, step.text, offer.conversation)
        asks_back = step.key == "comparables" or step.key.startswith("fact:")
        assert answer.conversation.asked if asks_back else answer.result, (step, answer.card.text())
        assert answer.language == offer.language
        for choice in answer.choices:
            assert ask(starter, choice.text, answer.conversation).appraisal, choice


def test_the_report_has_the_conversations_adjustment(starter):
    (pdf,) = talk(starter, FLAT, "+8% pela marcenaria", "me envia o relatório").attachments
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf.make())).pages)
    assert "Perdizes" in text and "arcenaria" in text


def test_adjustments_add_up_replace_and_clear(own):
    def percents(*messages):
        return [one.percent for one in talk(own, CAMBUI, *messages).appraisal.adjustments]

    assert percents("+8% pela reforma", "-3% pelo barulho", "+5% pela reforma") == [-3, 5]
    assert percents("desconta 10% porque precisa de obra") == [-10]
    assert percents("+8% pela reforma", "tira o ajuste") == []


def test_pasted_ads_move_the_value_and_stay_for_a_what_if(own):
    ads = "68 m², 2 quartos, R$ 1.020.000\n75 m², 2 quartos, R$ 1.100.000\n72 m² por 1,05 milhão"
    plain = talk(own, CAMBUI).appraisal
    for messages in ([f"compara com estes:\n{ads}"], ["adicionar comparáveis", ads]):
        moved = talk(own, CAMBUI, *messages).appraisal
        assert [one.price for one in moved.own_comparables] == [1_020_000, 1_100_000, 1_050_000]
        assert moved.estimate > plain.estimate
    assert (
        len(talk(own, f"{CAMBUI}. Compara com estes:\n{ads}", "e com 2 vagas?").appraisal.own_comparables)
        == 3
    )


def test_comparables_value_a_home_in_a_city_that_is_not_covered(starter):
    home = "apto 2 quartos 80 m² em Rio Branco, AC"
    ads = "\n".join(f"apto {area} m², 2 quartos, R$ {area * 5}.000" for area in range(70, 94, 4))
    (step,) = talk(starter, home).next_steps
    for messages in ([ads], [step.text, ads]):
        assert talk(starter, home, *messages).appraisal.estimate == pytest.approx(400_000, rel=0.05)
    assert talk(starter, home, step.text, FLAT).appraisal.place.startswith("Perdizes")


def test_an_ad_of_several_paragraphs_is_one_comparable(own):
    ads = "Apto\n\n68 m²\n\nR$ 800.000\n\nLigue já\n\nApto de 75 m²\nVaranda\n\nValor: R$ 870.000"
    given = talk(own, CAMBUI, f"compara com estes:\n{ads}").appraisal.own_comparables
    assert [(one.area_m2, one.price) for one in given] == [(68, 800_000), (75, 870_000)]


def test_links_after_a_list_are_comparables_of_their_own():
    lines = ["70 m² por 800 mil", "80 m² por 900 mil", "https://example.com/1", "https://example.com/2"]
    assert sorted(pasted_items("\n".join(lines))) == lines
    assert len(pasted_items("Apto 70 m²\nR$ 800.000\n\nhttps://example.com/1")) == 1


def test_links_and_a_table_are_comparables_too(starter, portal):
    home = "apto 3 quartos 100 m² Águas Claras"
    links = [portal.serve(f"/imovel/{n}", listing_page(price)) for n, price in enumerate((9e5, 1e6))]
    answer = talk(starter, home, f"compare with these {links[0]} and {links[1]}")
    assert [one.price for one in answer.appraisal.own_comparables] == [9e5, 1e6]
    table = b"preco,area,quartos\n880000,95,3\n"
    more = comparables_answer(starter, table, "comparaveis.csv", answer.conversation, "pt")
    assert more.appraisal.own_comparables[-1].price == 880_000


@pytest.mark.slow
def test_the_terminal_has_the_same_conversation(avm, tmp_path):
    result = avm("ask", "mais uma vaga", "--after", FLAT, "--after", "e com 100 m²?", "--json").json["result"]
    assert (result["property"]["parking"], result["property"]["area_m2"]) == (2, 100)
    assert avm("ask", "compare Leblon and Ipanema", "--json").json["kind"] == "market"
    assert "Falta a área" in avm("ask", "e uma kitnet em Copacabana?", "--after", FLAT).refusal
    assert avm("ask", "manda o pdf", "--after", FLAT, "-o", tmp_path / "a.pdf").code == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_new_home_after_a_rent_is_for_sale_unless_it_gives_a_rent(starter):
    assert talk(starter, FLAT, "e o aluguel?", CAMBUI).appraisal.operation == "sale"
    assert talk(starter, FLAT, "e o aluguel?", f"{CAMBUI}, R$ 3.200").appraisal.operation == "rent"

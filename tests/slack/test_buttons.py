"""Next steps, forms, tables and charts."""

import pytest

from avm import Markets
from tests.helpers import HOME
from tests.slack.block_kit import nodes, shown

MOEMA = "apto 2 quartos 80m2 Moema"
ADS = "\n".join(f"apto {70 + 4 * n} m² por R$ {1500 + 40 * n} mil" for n in range(6))


def sheet(rows):
    return "Área útil;Preço\n" + "".join(f"{70 + n};{1_500_000 + 20_000 * n}\n" for n in range(rows))


def only(kind, call):
    (node,) = (node for node in nodes(call.body) if node.get("type") == kind)
    return node


def test_every_next_step_of_a_card_is_answered(slack):
    slack.mention(MOEMA)
    card = slack.next("chat.postMessage")
    assert {"comparables", "nearby", "report"} <= set(card.buttons)
    for action in set(card.buttons) - {"adjust", "report"}:
        slack.click(card, action)
        reply = slack.next("chat.postMessage")
        assert reply.body["thread_ts"] == card.body["thread_ts"]
        assert reply.text != card.text and "Algo deu errado" not in reply.text
        assert action != "comparables" or "Mencione-me na sua resposta." in shown(reply.body)


def test_a_fact_that_narrows_the_value_is_asked_with_buttons(slack):
    slack.command("/appraise", MOEMA)
    slack.click(slack.next("respond"), "fact:parking")
    question = slack.next("respond")
    slack.click(question, "parking_2")
    assert question.buttons["parking_2"]["text"]["text"] in slack.next("respond").text


def test_a_button_goes_on_from_its_own_card_and_not_the_latest(slack):
    slack.direct(MOEMA)
    first = slack.next("chat.postMessage")
    slack.direct(HOME)
    slack.next("chat.postMessage")
    slack.click(first, "nearby")
    assert "Moema" in shown(slack.next("chat.postMessage").body)[0]


def test_a_ranking_is_a_table_that_sorts_by_number_and_its_text_stands_alone(slack, starter):
    slack.command("/avm", "bairros mais caros de Goiânia")
    reply, expected = slack.next("respond"), Markets(starter).rank("Goiânia").rows
    _, *rows = only("data_table", reply)["rows"]
    assert [row[0]["text"] for row in rows] == [place.name for place in expected]
    assert [row[1]["value"] for row in rows] == pytest.approx([p.sale.estimate for p in expected], rel=0.01)
    assert all(place.name in reply.text for place in expected)


@pytest.mark.parametrize(
    ("text", "cities"),
    [("como evoluíram os preços em Goiânia?", 1), ("valorização de Goiânia e São Paulo desde 2020", 2)],
)
def test_a_trend_is_a_chart(slack, text, cities):
    slack.command("/avm", text)
    reply = slack.next("respond")
    assert len(only("data_visualization", reply)["chart"]["series"]) == cities and "%" in reply.text


@pytest.mark.parametrize("given", ["pasted", "sheet"])
def test_a_private_card_takes_comparables_in_a_form_and_adjusting_keeps_them(slack, given):
    slack.command("/appraise", MOEMA)
    slack.click(slack.next("respond"), "comparables")
    view = slack.next("views.open").body["view"]
    assert list(slack.submit(view)["errors"]) == ["pasted"]
    slack.submit(view, **{given: ADS if given == "pasted" else [slack.file("vizinhos.csv", sheet(6))]})
    card = slack.next("respond")
    assert "Seus comparáveis" in card.text
    slack.click(card, "adjust")
    slack.submit(slack.next("views.open").body["view"], parking="2")
    assert "Seus comparáveis" in slack.next("respond").text


def test_a_city_that_is_not_covered_takes_comparables_until_there_are_enough(slack):
    slack.command("/appraise", "apto 2 quartos 80m2 em Rio Branco, AC")
    card = slack.next("respond")
    for ads in (ADS.splitlines()[:2], ADS.splitlines()[2:]):
        assert "Valor estimado" not in card.text
        (action,) = {"comparables", "paste"} & set(card.buttons)
        slack.click(card, action)
        slack.submit(slack.next("views.open").body["view"], pasted="\n".join(ads))
        card = slack.next("respond")
    assert "Valor estimado" in card.text and "Rio Branco" in card.text


def test_a_market_question_with_no_place_opens_no_homes_form(slack):
    slack.command("/appraise", "quais os bairros mais caros?")
    assert "actions" not in {node.get("type") for node in nodes(slack.next("respond").body)}


def test_a_spreadsheet_sent_with_the_words_for_it_is_comparables(slack):
    slack.direct(f"{MOEMA}, compara com estes", files=[slack.file("vizinhos.csv", sheet(6))])
    assert "Seus comparáveis" in slack.next("chat.postMessage").text


def test_after_a_restart_a_button_works_unless_its_comparables_are_lost(no_bot_yet, tmp_path):
    slack = no_bot_yet
    with slack.running_bot(tmp_path / "log"):
        slack.command("/appraise", MOEMA)
        plain = slack.next("respond")
        slack.direct(f"{MOEMA}, compara com estes", files=[slack.file("vizinhos.csv", sheet(80))])
        with_many = slack.next("chat.postMessage")
        slack.click(with_many, "report")
        _, title, *_ = shown(with_many.body)  # after what the message changed
        assert title in slack.next("files.completeUploadExternal").body["initial_comment"]
    with slack.running_bot(tmp_path / "log"):
        slack.click(plain, "share")
        assert slack.next("chat.postMessage").text == plain.text
        slack.click(with_many, "report")
        assert "expirou" in slack.next("chat.postMessage").text
    assert slack.violations == []


def test_the_whole_city_is_a_button_for_an_unknown_neighbourhood(slack):
    slack.command("/appraise", "apto 2 quartos 80m2 Vila Inexistente, São Paulo")
    question = slack.next("respond")
    city = [action for action in question.buttons if action.startswith("place_")][-1]
    assert question.buttons[city]["text"]["text"] == "São Paulo - SP"
    slack.click(question, city)
    assert "Valor estimado" in slack.next("respond").text

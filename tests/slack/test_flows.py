import io
import json

import pytest
from pypdf import PdfReader
from slack_sdk import WebClient

from avm.office import Models
from avm.views.cards import appraisal_card
from avm_slack.bot import Bot
from avm_slack.check import OFFICE_SCOPES
from avm_slack.main import build
from tests.helpers import HOME
from tests.portal import listing_page
from tests.slack.block_kit import shown
from tests.slack.loopback import BOT_TOKEN, MANIFEST


def pdf_text(content):
    return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)


def test_appraise_answers_in_private_with_the_cores_numbers_until_shared(slack, starter):
    assert slack.ack(slack.command("/appraise", HOME)) == {}
    card = slack.next("respond")
    assert card.body["response_type"] == "ephemeral"
    assert card.body["text"] == appraisal_card(starter.appraise(HOME)).text()
    slack.click(card, "share")
    shared = slack.next("chat.postMessage")
    assert (shared.channel, shared.text) == (slack.next("delete_original").channel, card.text)
    assert set(shared.buttons) == set(card.buttons) - {"share"}


def test_the_cards_buttons(slack):
    slack.command("/appraise", "two-bedroom flat in Moema, 75.5 sqm, pool")
    card = slack.next("respond")
    slack.click(card, "meaning")
    assert "not the chance of being right" in slack.next("respond").body["text"]
    slack.click(card, "report")
    assert slack.next("files.completeUploadExternal").body["channel_id"] == "DOPENED"
    assert "Imobiliária Exemplo" in pdf_text(slack.uploads[-1])
    assert "direct message" in slack.next("respond").body["text"]
    slack.click(card, "adjust")
    assert slack.submit(slack.next("views.open").body["view"]) == {}
    assert slack.next("respond").body["text"] == card.body["text"]


def test_the_form_has_type_ahead_and_shows_errors_on_the_field(slack):
    slack.command("/appraise")
    view = slack.next("views.open").body["view"]
    options = slack.ack(
        slack.interact("block_suggestion", action_id="place", block_id="place", value="asa n", view=view)
    )["options"]
    place = options[0]["value"]
    assert place == "Asa Norte, Brasília - DF"
    assert list(slack.submit(view, place=place, area_m2="big")["errors"]) == ["area_m2"]
    assert list(slack.submit(view, place=place, area_m2="80", bedrooms="1", suites="3")["errors"]) == [
        "suites"
    ]
    assert slack.submit(view, place=place, area_m2="80,5") == {}
    assert "Asa Norte" in slack.next("respond").body["text"]


def test_a_missing_fact_opens_the_form_filled_in(slack):
    slack.command("/appraise", "3 quartos na Asa Sul")
    elements = {
        block["block_id"]: block["element"] for block in slack.next("views.open").body["view"]["blocks"]
    }
    assert elements["bedrooms"]["initial_value"] == "3"
    assert elements["place"]["initial_option"]["value"] == "Asa Sul, Brasília - DF"


def test_an_ambiguous_place_offers_buttons(slack):
    slack.command("/appraise", "apto 2 quartos 70m2 Centro")
    question = slack.next("respond")
    slack.click(question, "place_1")
    assert (
        f"70 m², 2 quartos · {question.buttons['place_1']['text']['text']}"
        in slack.next("respond").body["text"]
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("metrics Goiânia", "Tested error: Goiânia"),
        ("explain median bias", "Median bias"),
        ("places", "Rio de Janeiro"),
        ("locais vila", "Locais cobertos"),
        ("help", "/appraise"),
        ("explain nonsense", "nearest terms"),
    ],
)
def test_avm_command(slack, text, words):
    slack.command("/avm", text)
    reply = slack.next("respond").body
    assert words in reply["text"]
    assert ("data_visualization" in json.dumps(reply)) == text.startswith("metrics")


def test_a_mention_is_answered_in_its_thread_which_remembers_the_home(slack):
    slack.event(
        "app_mention", channel="C1", ts="100.1", text="<@UBOT> quanto vale um 2 quartos de 60 m² no Sudoeste?"
    )
    assert slack.next("chat.postMessage").body["thread_ts"] == "100.1"
    slack.event("app_mention", channel="C1", thread_ts="100.1", text="<@UBOT> e com 2 vagas?")
    reply = slack.next("chat.postMessage").body
    assert reply["thread_ts"] == "100.1" and "Frente ao imóvel anterior" in reply["text"]
    slack.event("app_mention", channel="C1", text="<@UBOT> e com 2 vagas?")
    assert "Falta a área" in slack.next("chat.postMessage").body["text"]


def test_direct_messages(slack):
    url = slack.portal.serve("/imovel/1?a=1&b=2", listing_page(1_000_000))
    for text, words in [
        ("what does median bias mean?", "Median bias"),
        (f"is this flat a good price? {url}", "R$ 1,000,000 is"),
        ("what about 110 m²?", "Against the last home"),
    ]:
        slack.direct(text)
        assert words in slack.next("chat.postMessage").body["text"]


def test_emoji_phones_and_domains_are_read_as_they_were_typed(slack):
    titles = []
    for number, text in enumerate(
        [HOME, f"🏠 {HOME[5:]}📍", f"{HOME}, (61) 99999-0000 ana@imob.com.br imob.com.br"]
    ):
        slack.direct(text, user=f"UAD{number}")
        titles.append(shown(slack.next("chat.postMessage").body)[0])
    assert titles == titles[:1] * 3 and "Valor estimado" in titles[0]


def test_each_line_of_a_card_is_a_line_in_slack(slack, starter):
    slack.direct(HOME, user="ULINES")
    card = appraisal_card(starter.appraise(HOME))
    assert {*card.lines, *card.sections[0].lines} <= set(shown(slack.next("chat.postMessage").body))


def test_never_answers_bots_edits_itself_or_a_redelivery(slack):
    ignored = [{"bot_id": "B2"}, {"user": "UBOT"}, {"subtype": "message_changed"}, {"subtype": "bot_message"}]
    for fields in (*ignored, {"event_id": "once"}, {"event_id": "once"}):
        slack.ack(slack.direct("help", **fields))
    slack.ack(slack.event("app_mention", channel="C1", text="<@UBOT> help", edited={"user": "U1"}))
    assert "Describe a home" in slack.next("chat.postMessage").body["text"]
    slack.direct("places")
    assert "Places covered" in slack.next("chat.postMessage").body["text"]


def test_unfurls_only_a_verdict(slack):
    good, repasse = (
        slack.portal.serve(f"/imovel/{i}", listing_page(1_000_000, words=w))
        for i, w in enumerate(["", "repasse"])
    )
    slack.ack(
        slack.event(
            "link_shared", channel="COMPOSER", message_ts="x", source="composer", links=[{"url": good}]
        )
    )
    slack.event("link_shared", channel="C1", message_ts="5.5", links=[{"url": good}, {"url": repasse}])
    unfurl = slack.next("chat.unfurl").body
    assert (unfurl["ts"], list(unfurl["unfurls"])) == ("5.5", [good])


def test_app_home(slack):
    slack.event("app_home_opened", user="UNEW", tab="home")
    home = slack.next("views.publish")
    assert all(
        words in json.dumps(home.body, ensure_ascii=False)
        for words in ("Erro em teste", "Fortaleza", "Descreva")
    )
    slack.click(home, "language")
    assert "Tested error" in json.dumps(slack.next("views.publish").body)
    slack.click(home, "adjust")
    slack.submit(slack.next("views.open").body["view"], place="Moema, São Paulo - SP", area_m2="80")
    assert slack.next("chat.postMessage").body["channel"] == "DOPENED"


def test_the_manifest_and_the_listeners_agree(slack, starter, monkeypatch):
    heard = {"command": set(), "event": set()}
    for kind, names in heard.items():
        monkeypatch.setattr(
            f"slack_bolt.App.{kind}", lambda app, name, names=names: names.add(name) or (lambda f: f)
        )
    build(Bot(Models(starter, None, None), WebClient(BOT_TOKEN, f"{slack.url}/api/")))
    events = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
    assert heard["command"] == {entry["command"] for entry in MANIFEST["features"]["slash_commands"]}
    assert heard["event"] == {name.partition(".")[0] for name in events}
    assert len(MANIFEST["features"]["unfurl_domains"]) == 5

    slack.direct("", files=[slack.file("page.html", listing_page(1_000_000))])
    slack.click(slack.next("chat.postMessage"), "report")
    slack.next("files.completeUploadExternal")
    test_unfurls_only_a_verdict(slack)
    test_app_home(slack)
    for_events = {"app_mention": "app_mentions:read", "message.im": "im:history", "link_shared": "links:read"}
    needed = {"commands", "assistant:write", *OFFICE_SCOPES, *slack.scopes, *map(for_events.get, events)} - {
        None
    }
    assert needed == set(MANIFEST["oauth_config"]["scopes"]["bot"])


def test_costs_and_a_shortlist_are_answered_and_a_missing_income_opens_no_form(slack):
    slack.command("/appraise", "quanto consigo financiar?")
    question = slack.next("respond")
    assert "renda" in question.body["text"] and "adjust" not in question.buttons
    slack.command("/appraise", "qual a parcela de 500 mil com 100 mil de entrada, juros de 12% ao ano?")
    assert "R$ 4.907 no SAC" in slack.next("respond").body["text"]
    slack.command("/appraise", "1) apto 65m2 Saúde SP 690 mil 2) apto 72m2 Ipiranga SP 600 mil")
    assert "contra o nº 1" in slack.next("respond").body["text"]

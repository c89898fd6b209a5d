import io
import json

import pandas as pd
import pytest
import yaml
from slack_sdk import WebClient

from avm.views.cards import appraisal_card
from avm_slack.bot import Bot
from avm_slack.main import build
from tests.helpers import HOME, ROOT
from tests.portal import Portal, listing_page
from tests.slack.loopback import BOT_TOKEN, Slack

MANIFEST = yaml.safe_load((ROOT / "manifest.yml").read_text("utf-8"))


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    slack, log = Slack(), tmp_path_factory.mktemp("slack") / "log"
    with Portal() as portal, slack.running_bot(log, AVM_ALLOW_HOSTS=portal.host):
        slack.portal, slack.log = portal, log
        yield slack


@pytest.fixture
def slack(workspace):
    yield workspace
    assert workspace.violations == []
    assert workspace.untaken("respond", "chat.postMessage", "chat.unfurl") == []
    assert not any(secret in workspace.log.read_text() for secret in ("xoxb", "xapp", "quartos", "Águas"))


def test_appraise_answers_in_private_with_the_cores_numbers_until_shared(slack, starter):
    assert slack.ack(slack.command("/appraise", HOME)) == {}
    card = slack.next("respond")
    assert card.body["response_type"] == "ephemeral"
    assert card.body["text"] == appraisal_card(starter.appraise(HOME)).text()
    slack.click(card, "share")
    shared = slack.next("respond")
    assert (shared.body["response_type"], shared.body["text"]) == ("in_channel", card.body["text"])
    assert set(shared.buttons) == {"adjust", "meaning", "report"}


def test_the_cards_buttons(slack):
    slack.command("/appraise", "two-bedroom flat in Moema, 75.5 sqm, pool")
    card = slack.next("respond")
    slack.click(card, "meaning")
    assert "not the chance of being right" in slack.next("respond").body["text"]
    slack.click(card, "report")
    assert slack.next("files.completeUploadExternal").body["channel_id"] == "DOPENED"
    assert b"does not replace one" in slack.uploads[-1]
    assert "direct message" in slack.next("respond").body["text"]
    slack.click(card, "adjust")
    assert slack.submit(slack.next("views.open").body["view"]) == {}
    assert slack.next("respond").body["text"] == card.body["text"]


def test_the_form_has_type_ahead_and_shows_errors_on_the_field(slack):
    slack.command("/appraise")
    view = slack.next("views.open").body["view"]
    options = slack.ack(
        slack.interact("block_suggestion", action_id="place", block_id="place", value="asa n")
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
    url = slack.portal.serve("/imovel/1?a=1&b=2", listing_page(1_000_000)).replace("&", "&amp;")
    for text, words in [
        ("what does median bias mean?", "Median bias"),
        (f"<{url}|this flat>", "is within the range"),
        ("what about 110 m²?", "Against the last home"),
    ]:
        slack.direct(text)
        assert words in slack.next("chat.postMessage").body["text"]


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


def send_file(slack, name, content, host=None):
    slack.files[name] = content.encode()
    slack.direct(
        "",
        subtype="file_share",
        files=[{"name": name, "url_private_download": f"{host or slack.url}/files/{name}"}],
    )


def test_a_spreadsheet_comes_back_with_estimates(slack):
    send_file(slack, "imoveis.csv", "Bairro;Cidade;Área\nMoema;São Paulo;80,5\nCentro;Curitiba;60\n")
    assert "1" in slack.next("files.completeUploadExternal").body["initial_comment"]
    rows = pd.read_csv(io.BytesIO(slack.uploads[-1]), sep=";", decimal=",")
    assert rows["estimate"][0] > 500_000 and "Curitiba" in rows["error"][1]


def test_a_saved_page_is_scored_and_its_title_pings_nobody(slack):
    send_file(slack, "page.html", listing_page(1_000_000, title="Apartamento à venda &lt;!channel&gt;"))
    reply = json.dumps(slack.next("chat.postMessage").body)
    assert "&lt;!channel&gt;" in reply and "<!channel>" not in reply


def test_the_token_goes_only_to_slacks_file_host(slack):
    before = len(slack.portal.requests)
    send_file(slack, "imoveis.csv", "", host=f"http://{slack.portal.host}")
    assert "Slack" in slack.next("chat.postMessage").body["text"]
    assert len(slack.portal.requests) == before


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


def test_a_429_is_retried_after_retry_after(slack):
    slack.failures["chat.postMessage"] = [(429, {"ok": False, "error": "ratelimited"})]
    slack.direct("help")
    assert slack.next("chat.postMessage").at - slack.next("chat.postMessage refused").at >= 1


def test_refused_blocks_go_again_as_text(slack):
    slack.failures["chat.postMessage"] = [(200, {"ok": False, "error": "invalid_blocks"})]
    slack.direct("how accurate are you?")
    reply = slack.next("chat.postMessage").body
    assert "Tested error" in reply["text"] and "blocks" not in reply


def test_a_failed_respond_is_logged_and_the_answer_goes_by_direct_message(slack):
    slack.failures["respond"] = [(404, {})] * 2
    slack.command("/appraise", HOME)
    assert "Valor estimado" in slack.next("chat.postMessage").body["text"]
    assert "respond failed with status 404" in slack.log.read_text()


def test_any_failure_gives_a_short_message(slack):
    slack.failures["views.open"] = [(200, {"ok": False, "error": "fatal_error"})]
    slack.command("/appraise", user="UNEW2")
    assert "Tente de novo" in slack.next("respond").body["text"]


def test_the_manifest_and_the_listeners_agree(slack, starter, monkeypatch):
    heard = {"command": set(), "event": set()}
    for kind, names in heard.items():
        monkeypatch.setattr(
            f"slack_bolt.App.{kind}", lambda app, name, names=names: names.add(name) or (lambda f: f)
        )
    build(Bot(starter, WebClient(BOT_TOKEN, f"{slack.url}/api/")))
    events = MANIFEST["settings"]["event_subscriptions"]["bot_events"]
    assert heard["command"] == {entry["command"] for entry in MANIFEST["features"]["slash_commands"]}
    assert heard["event"] == {name.partition(".")[0] for name in events}
    assert len(MANIFEST["features"]["unfurl_domains"]) == 5

    test_a_spreadsheet_comes_back_with_estimates(slack)
    test_unfurls_only_a_verdict(slack)
    test_app_home(slack)
    for_events = {"app_mention": "app_mentions:read", "message.im": "im:history", "link_shared": "links:read"}
    needed = {"commands", *slack.scopes, *map(for_events.get, events)} - {None}
    assert needed == set(MANIFEST["oauth_config"]["scopes"]["bot"])

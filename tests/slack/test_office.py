"""Only the team sees the office, whichever way a reply is asked for."""

import json
import subprocess
from contextlib import closing
from datetime import date

import pytest

from avm import Appraiser, chat
from avm.office import Office, drop_old, find_appraisals, keep, kept_value
from avm.office.kept import KEPT_FOR
from tests.helpers import eventually, script
from tests.portal import Portal, listing_page
from tests.slack.agency import stock, write_feed
from tests.slack.encoding import forward
from tests.slack.loopback import Slack
from tests.slack.test_buttons import MOEMA, sheet
from tests.slack.test_check import check

OUTSIDERS = ["UGUEST", "UONECHANNEL", "UPARTNER"]
MISSING_SCOPE = (200, {"ok": False, "error": "missing_scope"})


def run_office(folder, *arguments):
    subprocess.run([script("avm"), "office", *arguments, "--office", folder], check=True, capture_output=True)


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agency")
    run_office(folder / "office", "add", write_feed(folder / "feed.xml", stock(30)))
    return Office(folder / "office")


@pytest.fixture(scope="module")
def workspace(office, tmp_path_factory):
    with closing(Slack()) as slack, Portal() as portal:
        slack.portal, slack.log = portal, tmp_path_factory.mktemp("slack") / "log"
        with slack.running_bot(slack.log, AVM_ALLOW_HOSTS=portal.host, AVM_OFFICE=str(office.folder)):
            yield slack


@pytest.fixture(scope="module")
def model_in(office, starter):
    """Which model's value of `MOEMA` a text holds."""
    models = {"office": Appraiser(office.model_path), "starter": starter}
    titles = {name: chat.ask(model, MOEMA).card.title for name, model in models.items()}

    def found(text):
        (name,) = (name for name, title in titles.items() if title in text)
        return name

    return found


@pytest.mark.parametrize(("user", "model"), [("U1", "office"), *((user, "starter") for user in OUTSIDERS)])
def test_a_private_reply_depends_on_its_asker_alone(slack, model_in, user, model):
    slack.direct(MOEMA, user=user)
    assert model_in(slack.next("chat.postMessage").text) == model
    for command in ("/appraise", "/avm"):
        slack.command(command, MOEMA, user, "CSHARED")
        reply = slack.next("respond").text
        assert model_in(reply) == model and ("Sem os dados da imobiliária" in reply) == (model == "starter")
    slack.command("/avm", "avalia o AP0003", user)
    assert ("Inhambu" in slack.next("respond").text) == (model == "office")


@pytest.mark.parametrize(
    ("channel", "model"), [("C1", "office"), ("CGUEST", "starter"), ("CSHARED", "starter")]
)
def test_a_channels_reply_and_report_depend_on_all_its_readers(slack, model_in, channel, model):
    slack.mention(MOEMA, channel)
    card = slack.next("chat.postMessage")
    slack.click(card, "report")
    report = slack.next("files.completeUploadExternal").body["initial_comment"]
    assert model_in(card.text) == model_in(report) == model


@pytest.mark.parametrize("method", ["users.info", "conversations.info", "conversations.members"])
@pytest.mark.parametrize("failure", [MISSING_SCOPE, (429, {"ok": False, "error": "ratelimited"}), (500, {})])
def test_when_slack_does_not_say_who_reads_it_the_office_is_not_used(slack, model_in, method, failure):
    slack.failures[method] = [failure]
    slack.mention(MOEMA, user=f"U{method}{failure[0]}")
    assert model_in(slack.next("chat.postMessage").text) == "starter"


def test_a_guest_who_joins_sees_no_more_of_a_thread_or_its_buttons(slack, monkeypatch):
    slack.mention("avalia o AP0003", thread_ts="1.1")
    card = slack.next("chat.postMessage")
    assert "Inhambu" in card.text
    monkeypatch.setitem(slack.channels["C1"], "members", ["UBOT", "U1", "U2", "UGUEST"])
    slack.mention("e com 2 vagas?", thread_ts="1.1")
    assert "Inhambu" not in json.dumps(slack.next("chat.postMessage").body)
    for action in set(card.buttons) - {"meaning"}:
        for user in ("U1", "UGUEST"):
            slack.click(card, action, user)
            assert "só a equipe pode ver" in slack.next("chat.postMessage").text
    assert slack.untaken("views.open") == []


def test_a_form_is_judged_again_when_it_is_submitted(slack, monkeypatch):
    slack.mention("avalia o AP0003")
    slack.click(slack.next("chat.postMessage"), "adjust")
    view = slack.next("views.open").body["view"]
    monkeypatch.setitem(slack.channels["C1"], "is_ext_shared", True)
    assert slack.submit(view, parking="2") == {}
    assert "só a equipe pode ver" in slack.next("chat.postMessage").text


def test_a_forms_acks_wait_for_no_call_to_slack(slack):
    slack.mention("avalia o AP0003")
    slack.click(slack.next("chat.postMessage"), "adjust")
    view, calls = slack.next("views.open").body["view"], len(slack.calls)
    typed = {"action_id": "place", "value": "moem", "view": view, "user": {"id": "UNEW"}}
    assert slack.ack(slack.interact("block_suggestion", **typed))["options"]
    assert list(slack.submit(view, area_m2="big")["errors"]) == ["area_m2"]
    assert slack.calls[calls:] == []
    assert slack.submit(view, parking="2") == {}
    assert "o preço dele ficou fora deste valor" in slack.next("chat.postMessage").text


def test_what_is_asked_in_a_private_channel_stays_its_askers(slack, office):
    slack.direct("apto 2 quartos 71m2 na Rua Pascal, Campo Belo, São Paulo")
    slack.next("chat.postMessage")
    for channel, area in (("CPRIVATE", 133), ("C1", 94)):
        slack.mention(f"apto 3 quartos {area}m2 na Rua Pascal, Campo Belo, São Paulo", channel)
        slack.next("chat.postMessage")

    def areas(person):
        return {one.facts["area_m2"] for one in find_appraisals(office, "Pascal", person)}

    assert (areas(None), areas("U2"), areas("U1")) == ({94}, {94}, {71, 94, 133})
    slack.mention("como ficou aquele da Rua Pascal?", "CPRIVATE")
    found = slack.next("chat.postMessage").text
    assert "94 m²" in found and "71 m²" not in found


@pytest.mark.parametrize("channel", ["C1", "CGUEST", "CSHARED", "CUNKNOWN", "DTWOPEOPLE"])
def test_a_card_of_the_office_is_shared_only_with_its_team(slack, channel):
    slack.command("/appraise", "avalia o AP0003", channel=channel)
    slack.click(slack.next("respond"), "share")
    reply = slack.next("chat.postMessage" if channel == "C1" else "respond")
    expected = (None, True) if channel == "C1" else ("ephemeral", False)
    assert (reply.body.get("response_type"), "Inhambu" in json.dumps(reply.body)) == expected


def test_files_unfurls_and_the_home_tab_follow_the_same_rule(slack):
    url = slack.portal.serve("/imovel/1", listing_page(1_000_000, 80, "Moema", "São Paulo", "SP"))
    table = "tipo,cidade,bairro,area\napartamento,São Paulo,Moema,80\n"

    def seen(user, channel):
        slack.event("link_shared", user=user, channel=channel, message_ts="5.5", links=[{"url": url}])
        slack.mention("", channel, user=user, files=[slack.file("casas.csv", table)])
        slack.next("files.completeUploadExternal")
        return slack.next("chat.unfurl").body["unfurls"], slack.uploads[-1]

    team, guests = seen("U1", "C1"), seen("UGUEST", "CGUEST")
    assert team[0] != guests[0] and team[1] != guests[1]
    assert seen("U1", "CGUEST") == seen("U1", "CSHARED") == guests

    def home_tab(user):
        slack.event("app_home_opened", user=user, tab="home")
        return slack.next("views.publish").body["view"]

    assert home_tab("U1") != home_tab("UGUEST")


def test_each_request_is_one_line_of_the_log(slack):
    slack.command("/appraise", MOEMA)
    slack.next("respond")
    eventually(lambda: " command ok " in slack.log.read_text())
    assert "starting: socket mode" in slack.log.read_text() and "Moema" not in slack.log.read_text()


def test_conversations_buttons_and_a_held_digest_survive_a_restart(no_bot_yet, office, tmp_path):
    slack, log, arguments = no_bot_yet, tmp_path / "log", ("--office", office.folder, "--digest-channel")
    with slack.running_bot(log, *arguments, "#clientes"):  # it has a guest
        eventually(lambda: "no digest" in log.read_text())
        assert slack.untaken("chat.postMessage") == []
        slack.direct(f"{MOEMA}, compara com estes", user="U2", files=[slack.file("vizinhos.csv", sheet(80))])
        with_many = slack.next("chat.postMessage")
        slack.command("/avm", "bairros mais caros de Goiânia")
        ranking = slack.next("respond")
    with slack.running_bot(log, *arguments, "C1"):
        assert slack.next("chat.postMessage").channel == "C1"
        slack.click(ranking, "share")
        assert slack.next("chat.postMessage").text == ranking.text
        slack.click(with_many, "adjust", "U2")
        assert "Moema" in json.dumps(slack.next("views.open").body)
        slack.direct("e com 2 vagas?", user="U2")
        assert "Seus comparáveis" in slack.next("chat.postMessage").text
        run_office(office.folder, "forget", "--person", "U2")
        slack.direct("e com 3 vagas?", user="U2")
        assert "Moema" not in slack.next("chat.postMessage").text
        slack.click(with_many, "adjust", "U2")
        assert "expirou" in slack.next("chat.postMessage").text


def test_the_check_covers_the_offices_scopes_and_the_digests_channel(no_bot_yet, office):
    no_bot_yet.granted.remove("mpim:read")
    run = check(no_bot_yet, "--office", office.folder, "--digest-channel", "parceria")
    scopes, channel = (line for line in run.stdout.splitlines() if line.startswith("FAIL"))
    assert "mpim:read" in scopes and "parceria may have outsiders" in channel


def test_what_is_kept_is_dropped_with_age(tmp_path, monkeypatch):
    office, today = Office.create(tmp_path), date.today()
    for key, day in (("old", today - 2 * KEPT_FOR), ("new", today)):
        monkeypatch.setattr(office, "today", lambda day=day: day)
        keep(office, key, "{}", "U1")
    drop_old(office)
    assert (kept_value(office, "old"), kept_value(office, "new")) == (None, "{}")


def test_a_forward_or_a_shortcut_shows_the_office_to_no_outsider(slack, model_in):
    for user, model in (("U1", "office"), ("UGUEST", "starter")):
        slack.shortcut(MOEMA, channel="CGUEST", user=user)
        assert model_in(slack.next("respond").text) == model
    slack.mention("", channel="CGUEST", attachments=[forward(MOEMA)])
    assert model_in(slack.next("chat.postMessage").text) == "starter"
    slack.direct("", attachments=[forward("revisão da carteira")])
    assert slack.next("chat.postMessage").text.startswith("Não achei nessa mensagem")

"""An answer arrives, whatever Slack refuses on the way."""

import pytest

from tests.helpers import HOME

RATE_LIMITED = (429, {"ok": False, "error": "ratelimited"})


def test_a_429_is_retried_after_retry_after(slack):
    slack.failures["chat.postMessage"] = [RATE_LIMITED]
    slack.direct("help")
    assert slack.next("chat.postMessage").at - slack.next("chat.postMessage refused").at >= 1


def test_a_run_of_429s_loses_no_answer(slack):
    slack.retry_after = 0
    slack.failures |= {"chat.postMessage": [RATE_LIMITED] * 9, "respond": [RATE_LIMITED] * 9}
    slack.direct(HOME)
    slack.command("/appraise", HOME)
    assert all("Valor estimado" in slack.next(method).text for method in ("chat.postMessage", "respond"))


def test_refused_blocks_go_again_as_text(slack):
    slack.failures["chat.postMessage"] = [(200, {"ok": False, "error": "invalid_blocks"})]
    slack.direct("how accurate are you?")
    reply = slack.next("chat.postMessage").body
    assert "Tested error" in reply["text"] and "blocks" not in reply


@pytest.mark.parametrize(("channel", "thread"), [("DTWOPEOPLE", None), ("COTHER", None), ("COTHER", "7.7")])
def test_a_button_is_answered_where_the_bot_is_not_a_member(slack, channel, thread):
    slack.command("/appraise", HOME, channel=channel)
    slack.click(slack.next("respond"), "share")
    shared = slack.next("respond")
    shared.body["thread_ts"] = thread
    slack.click(shared, "meaning")
    reply = slack.next("respond")
    assert (reply.channel, reply.body.get("thread_ts")) == (channel, thread) and "Como ler" in reply.text
    slack.click(shared, "report")
    assert slack.next("files.completeUploadExternal").channel == "DOPENED"
    assert "mensagem direta" in slack.next("respond").text


def test_a_form_left_open_for_half_an_hour_is_answered_by_direct_message(slack):
    slack.command("/appraise", user="ULATE")
    view = slack.next("views.open").body["view"]
    slack.now += 31 * 60
    slack.submit(view, place="Moema, São Paulo - SP", area_m2="80")
    reply = slack.next("chat.postMessage")
    assert reply.channel == "DOPENED" and "Valor estimado" in reply.text
    assert "respond failed with status 404" in slack.log.read_text()


def test_a_used_up_response_url_is_replaced_by_a_direct_message(slack):
    command = slack.command_payload("/avm", "help")
    for method in ["respond"] * 5 + ["chat.postMessage"]:
        slack.send("slash_commands", command)
        assert "/appraise" in slack.next(method).text


@pytest.mark.parametrize("text", ["", "3 quartos na Asa Sul"])
def test_when_the_trigger_has_expired_a_button_opens_the_form(slack, text):
    slack.delay = 4
    slack.command("/appraise", text)
    reply = slack.next("respond")
    slack.delay = 0
    slack.click(reply, "adjust")
    assert slack.next("views.open").body["view"]["type"] == "modal"


def test_any_failure_gives_a_short_message(slack):
    slack.failures["views.open"] = [(200, {"ok": False, "error": "fatal_error"})]
    slack.command("/appraise", user="UNEW2")
    assert "Tente de novo" in slack.next("respond").text

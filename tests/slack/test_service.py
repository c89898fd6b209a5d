import json
import os
import signal
import subprocess
import sys
import time
from urllib.parse import urlencode

import httpx
import psutil
import pytest
from slack_sdk.signature import SignatureVerifier

from tests.helpers import HOME, eventually, free_port, is_listening, script
from tests.portal import listing_page
from tests.slack.loopback import SECRET


@pytest.fixture
def slack(no_bot_yet):
    return no_bot_yet


def test_hanging_fetches_delay_no_ack_or_answer_and_a_full_queue_says_busy(slack, portal, tmp_path):
    url = portal.serve("/imovel/1", portal.hanging(listing_page(1_000_000)))
    with slack.running_bot(tmp_path / "log"):
        for envelope in [slack.command("/appraise", url) for _ in range(66)]:
            slack.ack(envelope)
        assert ["ocupado" in slack.next("respond").body["text"] for _ in range(2)] == [True, True]
        slack.command("/appraise", HOME)
        assert "Valor estimado" in slack.next("respond").body["text"]
        portal.released.set()
        assert all("R$ 1.000.000 está" in slack.next("respond").body["text"] for _ in range(64))


def test_a_dropped_socket_reconnects_and_sigterm_finishes_the_work_in_hand(slack, portal, tmp_path):
    url = portal.serve("/imovel/1", portal.hanging(listing_page(1_000_000)))
    with slack.running_bot(tmp_path / "log") as bot:
        slack.drop_socket()
        eventually(lambda: len(slack.sockets) > 1)
        slack.ack(slack.command("/appraise", url))
        bot.terminate()
        eventually(lambda: "finishing" in (tmp_path / "log").read_text())
        portal.released.set()
        assert "R$ 1.000.000 está" in slack.next("respond").body["text"]
        assert bot.wait(30) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a signal be offered to one thread")
def test_sigterm_is_heard_whichever_thread_receives_it(slack, tmp_path):
    with slack.running_bot(tmp_path / "log") as bot:
        slack.ack(slack.command("/avm", "help"))
        slack.next("respond")
        os.kill(psutil.Process(bot.pid).threads()[-1].id, signal.SIGTERM)
        assert bot.wait(30) == 0


def test_http_mode_checks_signatures(slack, tmp_path):
    port, body, now = free_port(), urlencode(slack.command_payload("/appraise", HOME)), str(int(time.time()))

    def post(secret, body=body):
        signature = SignatureVerifier(secret).generate_signature(timestamp=now, body=body)
        headers = {
            "X-Slack-Request-Timestamp": now,
            "X-Slack-Signature": signature,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return httpx.post(f"http://127.0.0.1:{port}/slack/events", content=body, headers=headers)

    with slack.running_bot(tmp_path / "log", "--http", "--port", str(port)) as bot:
        eventually(lambda: is_listening(port))
        assert httpx.get(f"http://127.0.0.1:{port}/health").json()["status"] == "ok"
        assert (post("wrong").status_code, post(SECRET).status_code) == (401, 200)
        assert "Valor estimado" in slack.next("respond").body["text"]
        post(SECRET, urlencode(slack.command_payload("/appraise", "")))
        view = slack.next("views.open").body["view"]
        typed = {"type": "block_suggestion", "action_id": "place", "value": "moem", "view": view}
        assert "Moema" in post(SECRET, urlencode({"payload": json.dumps(typed)})).text
        bot.terminate()
        assert bot.wait(30) == 0
    assert slack.untaken("respond") == [] and "quartos" not in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("tokens", "words"),
    [
        ({}, "App-Level Tokens"),
        ({"SLACK_BOT_TOKEN": "xoxb-no", "SLACK_APP_TOKEN": "xapp-no"}, "refused a token"),
    ],
)
def test_missing_or_wrong_tokens_say_where_to_find_them(slack, tokens, words):
    environment = {"PATH": os.environ["PATH"], "SLACK_API_URL": f"{slack.url}/api/", **tokens}
    run = subprocess.run([script("avm-slack")], env=environment, capture_output=True, text=True)
    assert run.returncode == 2 and words in run.stderr and "Traceback" not in run.stderr

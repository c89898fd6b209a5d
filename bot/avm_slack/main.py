"""`avm-slack`."""

import argparse
import logging
import os
import signal
import threading
from typing import Any

from slack_bolt import App
from slack_bolt.error import BoltError
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from avm import Appraiser, AvmError, InputError
from avm.base import LANGUAGES
from avm_slack.bot import Bot
from avm_slack.listeners import register
from avm_slack.outbox import retry_handlers

WHERE = {
    "SLACK_BOT_TOKEN": "OAuth & Permissions > Bot User OAuth Token (xoxb-…)",
    "SLACK_APP_TOKEN": "Basic Information > App-Level Tokens, with the scope connections:write (xapp-…)",
    "SLACK_SIGNING_SECRET": "Basic Information > App Credentials > Signing Secret",
}
log = logging.getLogger(__name__)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="avm-slack",
        description="AVM Brasil's Slack app. Socket Mode needs SLACK_BOT_TOKEN and SLACK_APP_TOKEN in the "
        "environment.",
    )
    parser.add_argument("--model", help="a model file (default: AVM_MODEL, then the starter)")
    parser.add_argument("--lang", choices=LANGUAGES, default="pt", help="for a user whose words do not tell")
    parser.add_argument(
        "--http", action="store_true", help="serve /slack/events instead; needs SLACK_SIGNING_SECRET"
    )
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=3000)
    options = parser.parse_args()
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    log.setLevel(logging.INFO)
    try:
        _run(options)
    except AvmError as error:
        parser.exit(2, f"{error}\n")
    except (BoltError, SlackApiError):
        parser.exit(
            2, "Slack refused a token. Copy them again from https://api.slack.com/apps: see docs/slack.md.\n"
        )
    except OSError as error:
        parser.exit(2, f"Slack cannot be reached ({type(error).__name__}). Check the network.\n")


def _secrets(*names: str) -> list[str]:
    values = [os.environ.get(name, "").strip() for name in names]
    if missing := [f"{name}: {WHERE[name]}" for name, value in zip(names, values, strict=True) if not value]:
        raise InputError(
            "\n  ".join(
                ["Set these in the environment, from your app at https://api.slack.com/apps:", *missing]
            )
        )
    return values


def build(bot: Bot, signing_secret: str | None = None) -> App:
    # The listeners return at once, so they run on the receiving thread rather than on Bolt's five.
    app = App(
        client=bot.client,
        signing_secret=signing_secret or "",
        request_verification_enabled=bool(signing_secret),
        process_before_response=True,
        logger=logging.getLogger("slack_bolt"),
    )
    register(app, bot)
    return app


def _run(options: Any) -> None:
    token, second = _secrets("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET" if options.http else "SLACK_APP_TOKEN")
    del os.environ["SLACK_BOT_TOKEN"]  # Bolt would warn that it has a token twice
    base_url = os.environ.get("SLACK_API_URL", WebClient.BASE_URL)
    bot = Bot(
        Appraiser(options.model), WebClient(token, base_url, retry_handlers=retry_handlers()), options.lang
    )
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    if options.http:
        import uvicorn
        from slack_bolt.adapter.asgi import SlackRequestHandler

        uvicorn.run(
            SlackRequestHandler(build(bot, second)), host=options.host, port=options.port, log_level="warning"
        )
    else:
        from slack_bolt.adapter.socket_mode import SocketModeHandler

        handler = SocketModeHandler(build(bot), second)
        handler.connect()
        log.info("connected to Slack")
        stopping.wait()
        handler.close()
    log.info("finishing the work in hand")
    bot.workers.finish()

"""`avm-slack`."""

import argparse
import logging
import os
import signal
import time

from slack_bolt import App
from slack_bolt.error import BoltError
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from avm import AvmError, InputError, __version__, chat, views
from avm.base import LANGUAGES, start_log
from avm.office import Models, Office
from avm_slack.bot import Bot
from avm_slack.chores import Chores
from avm_slack.listeners import register
from avm_slack.memory import share_one_heap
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
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("--model", help="a model file (default: the office's, AVM_MODEL, then the starter)")
    parser.add_argument("--office", metavar="FOLDER", help="the agency's office (default: AVM_OFFICE)")
    parser.add_argument(
        "--digest-channel",
        metavar="CHANNEL",
        help="a name or id: post a digest there after each office update",
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="pt", help="for a user whose words do not tell")
    parser.add_argument(
        "--http", action="store_true", help="serve /slack/events instead; needs SLACK_SIGNING_SECRET"
    )
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=3000)
    parser.add_argument(
        "--check",
        action="store_true",
        help="try the tokens, scopes and cards against Slack, and post nothing",
    )
    options = parser.parse_args()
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


def _run(options: argparse.Namespace) -> None:
    token, second = _secrets("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET" if options.http else "SLACK_APP_TOKEN")
    del os.environ["SLACK_BOT_TOKEN"]  # Bolt would warn that it has a token twice
    share_one_heap()
    base_url = os.environ.get("SLACK_API_URL", WebClient.BASE_URL)
    client = WebClient(token, base_url, retry_handlers=retry_handlers())
    views.Agency.from_environment()  # a bad logo stops the start, and not the first report
    language_model = chat.LanguageModel.from_environment()
    office = Office.named(options.office)
    if options.digest_channel and not office:
        raise InputError("--digest-channel needs an office. Give --office, or set AVM_OFFICE.")
    bot = Bot(Models(options.model, None, office), client, options.lang, language_model)
    if options.check:
        _check(bot, None if options.http else second, options.digest_channel)
        return
    mode = f"HTTP on {options.host}:{options.port}" if options.http else "socket mode"
    start_log("avm-slack", f"{mode}, office {office.folder if office else 'none'}")
    log.setLevel(logging.INFO)
    signals: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda received, frame: signals.append(received))
    app, chores = build(bot, second if options.http else None), Chores(bot, options.digest_channel)
    chores.start()
    if options.http:
        from avm_slack.http_mode import serve

        serve(app, options.host, options.port)
    else:
        _serve_socket(app, second, signals)
    log.info("finishing the work in hand")
    chores.finish()
    bot.jobs.finish()


def _check(bot: Bot, app_token: str | None, digest_channel: str | None) -> None:
    from avm_slack.check import findings

    failures = 0
    for finding in findings(bot, app_token, digest_channel):
        print(finding, flush=True)
        failures += not finding.passed
    if failures:
        raise InputError("Correct what failed, and check again.")


def _serve_socket(app: App, app_token: str, signals: list[int]) -> None:
    from avm_slack.socket_mode import OrderedHandler

    handler = OrderedHandler(app, app_token)
    handler.connect()  # type: ignore[no-untyped-call]
    log.info("connected to Slack")
    # The kernel may hand a signal to any thread, and Python runs its handler only when this one wakes.
    # An endless wait here would sleep through it.
    while not signals:
        time.sleep(0.1)
    handler.close()

import subprocess

from avm_slack.check import OFFICE_SCOPES, SCOPES
from avm_slack.status import AGENT_SCOPE
from tests.helpers import script
from tests.slack.loopback import MANIFEST


def check(slack, *arguments, **environment):
    command = [script("avm-slack"), "--check", *arguments]
    return subprocess.run(command, env=slack.environment | environment, capture_output=True, text=True)


def test_a_sound_setup_passes_and_nothing_is_posted(no_bot_yet):
    run = check(no_bot_yet)
    assert (run.returncode, run.stderr) == (0, "") and "avm in Imobiliária Exemplo" in run.stdout
    methods = {call.method for call in no_bot_yet.calls}
    assert methods == {"auth.test", "apps.connections.open", "blocks.validate"} and not no_bot_yet.sockets
    validated = str([call.body for call in no_bot_yet.calls])
    assert all(
        f"'{kind}'" in validated
        for kind in ("rich_text", "data_visualization", "data_table", "file_input", "modal", "home")
    )
    assert set(MANIFEST["oauth_config"]["scopes"]["bot"]) == SCOPES | OFFICE_SCOPES | {AGENT_SCOPE}
    assert all(words in run.stdout for words in ("Agent view: on", "Message shortcut", "shortcut's verdict"))


def test_each_fault_is_named_with_any_model(no_bot_yet, own_model):
    no_bot_yet.granted -= {"files:write", "mpim:read", AGENT_SCOPE}
    errors = [{"pointer": "/2/type", "message": "unsupported type"}]
    no_bot_yet.failures["blocks.validate"] = [
        (200, {"ok": False, "error": "invalid_blocks", "errors": errors})
    ]
    run = check(no_bot_yet, "--model", str(own_model), SLACK_APP_TOKEN="xapp-wrong")
    scopes, token, card = (line for line in run.stdout.splitlines() if line.startswith("FAIL"))
    assert "files:write" in scopes and "SLACK_APP_TOKEN" in token and "/2/type: unsupported type" in card
    assert "mpim:read" not in scopes  # only an office needs it
    assert "ok    Agent view: off" in run.stdout
    assert run.returncode == 2 and "xapp-wrong" not in run.stdout + run.stderr

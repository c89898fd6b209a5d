from contextlib import closing

import pytest

from tests.portal import Portal
from tests.slack.loopback import Slack


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    with closing(Slack()) as slack, Portal() as portal:
        slack.portal, slack.log = portal, tmp_path_factory.mktemp("slack") / "log"
        with slack.running_bot(slack.log, AVM_ALLOW_HOSTS=portal.host, AVM_AGENCY="Imobiliária Exemplo"):
            yield slack


@pytest.fixture
def slack(workspace):
    """One running bot for every test. Each must take all the replies that it causes."""
    workspace.delay, workspace.retry_after = 0, 1
    yield workspace
    violations, workspace.violations = workspace.violations, []
    replies = ("respond", "chat.postMessage", "chat.unfurl", "files.completeUploadExternal")
    unexpected = [workspace.next(call.method).body for call in workspace.untaken(*replies)]
    assert (violations, unexpected) == ([], [])
    assert not any(secret in workspace.log.read_text() for secret in ("xoxb", "xapp", "quartos", "Águas"))


@pytest.fixture
def no_bot_yet():
    with closing(Slack()) as slack:
        yield slack

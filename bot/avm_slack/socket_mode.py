"""Socket Mode, with requests reaching the listeners in the order in which they arrived."""

from concurrent.futures import ThreadPoolExecutor

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler
from slack_sdk.socket_mode.builtin import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from avm_slack.listeners import ANSWERED_IN_THE_ACK

# The SDK reopens a closed socket at its next ping, and gives up on a silent one after four. Commands sent
# meanwhile fail, and Bolt's default of 10 s would make that gap 10 to 50 s.
PING_SECONDS = 3


class OrderedHandler(SocketModeHandler):
    """On the SDK's ten threads, two quick messages could change places."""

    def __init__(self, app: App, app_token: str) -> None:
        super().__init__(app, app_token, ping_interval=PING_SECONDS, concurrency=1)
        self._forms = ThreadPoolExecutor(8)

    def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        if req.payload.get("type") in ANSWERED_IN_THE_ACK:
            self._forms.submit(super().handle, client, req)
        else:
            super().handle(client, req)

    def close(self) -> None:
        super().close()  # type: ignore[no-untyped-call]
        self._forms.shutdown()

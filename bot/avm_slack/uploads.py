"""The files that people send: what each one is, and its bytes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, Literal, Self

import httpx
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from avm import InputError
from avm.base import Message, files, limits

FILE_BYTES = 10 * limits.MB
# Enterprise Grid redirects from the first to the second, which needs the token again.
FILE_HOSTS = (httpx.URL("https://files.slack.com"), httpx.URL("https://files-origin.slack.com"))
MOST_REQUESTS = 4
Kind = Literal["table", "page", "json", "text", "photo", "other"]
# By a name's extension, or by Slack's `filetype`.
KINDS: dict[str, Kind] = {
    **dict.fromkeys(("csv", "tsv", "xlsx", "xlsm", "xls", "xlsb", "ods", "parquet", "jsonl", "xml"), "table"),
    **dict.fromkeys(("html", "htm"), "page"),
    **dict.fromkeys(("text", "txt", "markdown", "md", "post"), "text"),
    **dict.fromkeys(("jpg", "jpeg", "png", "webp", "gif", "heic"), "photo"),
    "json": "json",  # a table, or a listing's data
}


@dataclass(frozen=True)
class Upload:
    name: str
    kind: Kind
    url: str = ""
    size: int = 0
    stub_id: str | None = None  # Slack Connect tells nothing else of a file until it is asked
    content: bytes | None = field(default=None, repr=False)  # of pasted cells, which come in the message

    @classmethod
    def of(cls, file: Mapping[str, Any]) -> Self:
        """The extension comes first: systems save HTML tables as .xls. A snippet has only a `filetype`."""
        name = PurePath(file.get("name") or "file")
        kind = KINDS.get(name.suffix[1:].lower()) or KINDS.get(file.get("filetype", ""), "other")
        url = file.get("url_private_download") or file.get("url_private") or ""
        stub_id = file["id"] if file.get("file_access") == "check_file_info" else None
        return cls(name.name, kind, url, file.get("size") or 0, stub_id)

    @property
    def is_readable(self) -> bool:
        return self.kind not in ("photo", "other")

    def completed(self, client: WebClient) -> "Upload":
        if not self.stub_id:
            return self
        try:
            return Upload.of(client.files_info(file=self.stub_id)["file"])
        except SlackApiError:
            raise InputError(Message("file_withheld")) from None

    def download(self, client: WebClient) -> bytes:
        """Redirects are followed by hand, so that the token goes to no host but Slack's."""
        if self.content is not None:
            return self.content
        if self.size > FILE_BYTES:
            raise files.too_large(self.name, FILE_BYTES)
        url, headers = httpx.URL(self.url), {"Authorization": f"Bearer {client.token}"}
        if self.url and not _is_slacks(url, client):
            raise InputError(Message("file_elsewhere"))
        for _ in range(MOST_REQUESTS):
            if not _is_slacks(url, client):  # such as a page to sign in
                break
            with httpx.stream("GET", url, headers=headers, timeout=30) as response:
                if response.is_client_error:
                    break
                if not response.next_request:
                    return self._read(response.raise_for_status())
                url = response.next_request.url
        raise InputError(Message("file_withheld"))

    def _read(self, response: httpx.Response) -> bytes:
        content = bytearray()
        for chunk in response.iter_bytes():
            content += chunk
            if len(content) > FILE_BYTES:
                raise files.too_large(self.name, FILE_BYTES)
        return bytes(content)


def _is_slacks(url: httpx.URL, client: WebClient) -> bool:
    """An operator's own SLACK_API_URL is sent the token anyway."""
    api = httpx.URL(client.base_url)
    hosts = FILE_HOSTS if api.host == "slack.com" else (*FILE_HOSTS, api)
    return any((url.scheme, url.netloc) == (host.scheme, host.netloc) for host in hosts)

"""The files that people send: what each one is, and its bytes."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Literal, Self

import httpx
from slack_sdk import WebClient

from avm import InputError
from avm.base import Message, files, limits

FILE_BYTES = 10 * limits.MB
FILE_HOST = httpx.URL("https://files.slack.com")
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
    url: str
    size: int

    @classmethod
    def of(cls, file: Mapping[str, Any]) -> Self:
        """The extension comes first: systems save HTML tables as .xls. A snippet has only a `filetype`."""
        name = PurePath(file.get("name") or "file")
        kind = KINDS.get(name.suffix[1:].lower()) or KINDS.get(file.get("filetype", ""), "other")
        url = file.get("url_private_download") or file.get("url_private") or ""
        return cls(name.name, kind, url, file.get("size") or 0)

    @property
    def is_readable(self) -> bool:
        return self.kind not in ("photo", "other")

    def download(self, client: WebClient) -> bytes:
        """The token goes to Slack's own file host only, and no redirect is followed."""
        url, api = httpx.URL(self.url), httpx.URL(client.base_url)
        own = FILE_HOST if api.host == "slack.com" else api
        if (url.scheme, url.netloc) != (own.scheme, own.netloc):
            raise InputError(Message("file_elsewhere"))
        if self.size > FILE_BYTES:
            raise files.too_large(self.name, FILE_BYTES)
        content, headers = bytearray(), {"Authorization": f"Bearer {client.token}"}
        with httpx.stream("GET", url, headers=headers, timeout=30) as response:
            for chunk in response.raise_for_status().iter_bytes():
                content += chunk
                if len(content) > FILE_BYTES:
                    raise files.too_large(self.name, FILE_BYTES)
        return bytes(content)

"""An OAuth issuer, as far as this server needs one: its name and its public keys."""

import logging
import time
from typing import Any

import anyio
import httpx
import jwt
from mcp.client.auth.utils import build_oauth_authorization_server_metadata_discovery_urls as metadata_urls

from avm import InputError, __version__

LOOPBACK = ("127.0.0.1", "localhost", "::1")
FETCH_SECONDS = 5
# A withdrawn key stops working within the first. The second is the least time between two fetches.
KEYS_SECONDS = 300
PAUSE_SECONDS = 30
log = logging.getLogger(__name__)


class Issuer:
    """Reads the metadata and the keys when it is made, so that a wrong name stops the server's start."""

    def __init__(self, name: str) -> None:
        metadata = _metadata(_secure(name, "--issuer"))
        self.name = str(metadata["issuer"])
        if self.name.rstrip("/") != name.rstrip("/"):
            raise InputError(f"The issuer at {name} calls itself {self.name}. Give --issuer that name.")
        if not metadata.get("jwks_uri"):
            raise InputError(f"The issuer {name} publishes no keys (jwks_uri). Use one that signs JWTs.")
        # The client's own cache would fetch again for every token while the issuer is down.
        self._client = jwt.PyJWKClient(
            _secure(str(metadata["jwks_uri"]), "The issuer's jwks_uri"),
            cache_jwk_set=False,
            headers={"User-Agent": f"avm-mcp/{__version__}"},
            timeout=FETCH_SECONDS,
            ssl_context=httpx.create_ssl_context(),
        )
        self._keys = self._fetch_keys()
        self._asked_at = time.monotonic()
        self._fetching = anyio.Lock()

    async def key(self, name: str | None) -> jwt.PyJWK | None:
        if name not in self._keys or time.monotonic() - self._asked_at >= KEYS_SECONDS:
            await self._refresh()
        return self._keys.get(name)

    async def _refresh(self) -> None:
        async with self._fetching:
            if time.monotonic() - self._asked_at < PAUSE_SECONDS:
                return
            self._asked_at = time.monotonic()
            try:
                self._keys = await anyio.to_thread.run_sync(self._fetch_keys)
            except InputError as error:
                log.warning("%s Meanwhile the keys last read are used.", error)

    def _fetch_keys(self) -> dict[str | None, jwt.PyJWK]:
        try:
            keys = self._client.get_signing_keys()
        except (jwt.PyJWTError, OSError, ValueError) as error:
            raise InputError(
                f"Cannot read the issuer's keys at {self._client.uri} ({error}). Check that the issuer is up."
            ) from None
        # With a published symmetric key, anyone could sign.
        return {key.key_id: key for key in keys if key.key_type in ("RSA", "EC", "OKP")}


def _secure(address: str, what: str) -> str:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if not (url.host and url.scheme == "https") and not (url.host in LOOPBACK and url.scheme == "http"):
        raise InputError(f"{what} must be an https:// address, and is {address!r}.")
    return address


def _metadata(name: str) -> dict[str, Any]:
    """From the addresses that a client tries: RFC 8414's, then OpenID Connect's."""
    for url in metadata_urls(name, name):
        try:
            response = httpx.get(url, timeout=FETCH_SECONDS)
            if response.is_server_error:
                raise httpx.HTTPError(f"HTTP {response.status_code}")
            metadata = response.json()
        except httpx.HTTPError as error:
            raise InputError(
                f"Cannot reach the issuer {name} ({error}). Check --issuer, and that the issuer is up."
            ) from None
        except ValueError:
            continue
        if response.is_success and isinstance(metadata, dict) and "issuer" in metadata:
            return metadata
    raise InputError(
        f"There is no OAuth or OpenID metadata for {name}. Give --issuer the `iss` of your provider's tokens."
    )

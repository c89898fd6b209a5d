"""One request to the operator's server, bounded in time and in size."""

import asyncio
import ssl
from functools import cache
from typing import Any

import httpx

from avm.chat.language_model_checks import RefusedReply

REPLY_BYTES = 256 * 1024  # commands take a few hundred; a model's reasoning may come beside them
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def post(url: str, key: str, request: dict[str, Any], seconds: float) -> bytes:
    """Raises `RefusedReply`. An error's own text may quote the key, so only its kind is given."""
    # Async, because only a cancelled task bounds the total time: a server can drip bytes for ever.
    # `asyncio.run` would also wait for a name's look-up.
    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(asyncio.wait_for(_exchange(url, key, request), seconds))
    except TimeoutError:
        raise RefusedReply(f"no reply in {seconds:g} s") from None
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, ImportError) as error:
        raise RefusedReply(type(error).__name__) from None
    finally:
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _exchange(url: str, key: str, request: dict[str, Any]) -> bytes:
    headers = {"Accept-Encoding": "identity"}  # nothing is inflated, so the size read is the size held
    if key:
        headers["Authorization"] = f"Bearer {key}"
    # A message for a server on this machine must not leave it through the environment's proxy.
    is_elsewhere = httpx.URL(url).host not in _THIS_MACHINE
    async with (
        httpx.AsyncClient(verify=_tls(), timeout=None, trust_env=is_elsewhere) as client,
        client.stream("POST", url, json=request, headers=headers, follow_redirects=False) as response,
    ):
        if response.status_code != httpx.codes.OK:
            raise RefusedReply(f"HTTP {response.status_code}")
        body = b""
        async for chunk in response.aiter_raw():
            body += chunk
            if len(body) > REPLY_BYTES:
                raise RefusedReply("an oversized reply")
        return body

"""Fetches a stranger's URL: public addresses only, within limits of time, redirects and size."""

import asyncio
import ipaddress
import os
import re
import socket
import ssl
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import httpx

from avm.base import limits
from avm.base.errors import Blocked, FetchError, ListingError
from avm.base.message import Message
from avm.base.once import loaded_once

AGENT = "avm-brasil"
HEADERS = {
    "User-Agent": f"{AGENT}/0.1 (open-source home valuation)",
    "Accept-Encoding": "gzip",
    "Accept-Language": "pt-BR",
}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
Resolver = Callable[[str, int], list[str]]


class RefusedAddress(FetchError):
    """It is not a public web address, so nothing was asked of it."""


@dataclass(frozen=True)
class Fetched:
    url: str
    status: int
    headers: httpx.Headers
    content: bytes


def resolve(host: str, port: int) -> list[str]:
    return [str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        wrapped = (
            ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour
        )
        if wrapped or ip.is_site_local:
            return bool(wrapped) and is_public(str(wrapped))
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


@loaded_once
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


class _TlsForName(ssl.SSLContext):
    """Checks a certificate against a name, though the connection is to its address.

    httpx's own `sni_hostname` does not reach a proxy's tunnel.
    """

    name: str

    def wrap_bio(self, incoming: ssl.MemoryBIO, outgoing: ssl.MemoryBIO, *_: Any, **__: Any) -> ssl.SSLObject:
        return _tls().wrap_bio(incoming, outgoing, server_hostname=self.name)


@dataclass(frozen=True)
class Fetcher:
    limit: int = limits.PAGE_BYTES
    seconds: float = limits.FETCH_SECONDS
    resolver: Resolver = resolve
    before_redirect: Callable[[str], None] = lambda url: None

    def get(self, url: str) -> Fetched:
        # Async, because only a cancelled task bounds the total time: a server can drip bytes for ever.
        loop = asyncio.new_event_loop()
        try:
            return loop.run_until_complete(asyncio.wait_for(self._follow(url), self.seconds))
        except TimeoutError:
            raise FetchError(Message("fetch_slow", seconds=self.seconds)) from None
        except (httpx.InvalidURL, UnicodeError, OverflowError):
            raise RefusedAddress(Message("bad_url")) from None
        except (httpx.HTTPError, OSError) as error:
            raise FetchError(Message("fetch_failed", cause=type(error).__name__)) from None
        finally:
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.close()

    async def _follow(self, address: str) -> Fetched:
        url, cookies = httpx.URL(address), httpx.Cookies()  # they last for this one fetch
        for _ in range(limits.REDIRECTS + 1):
            fetched = await self._once(url, cookies)
            if fetched.status not in (301, 302, 303, 307, 308) or "location" not in fetched.headers:
                return fetched
            url = url.join(fetched.headers["location"])
            await asyncio.to_thread(self.before_redirect, str(url))
        raise FetchError(Message("too_many_redirects", most=limits.REDIRECTS))

    async def _once(self, url: httpx.URL, cookies: httpx.Cookies) -> Fetched:
        """Goes to the very address that was checked, also by a proxy: no second DNS answer can swap it."""
        host, port = _host_and_port(url)
        proxy = _proxy_for(url.scheme, host, port)
        # A host that the operator allows needs no check, and perhaps only the proxy can look it up.
        target = host if proxy and _is_allowed(host, port) else await self._checked_address(host, port)
        asked = httpx.Request("GET", url, headers=HEADERS, cookies=cookies)
        request = httpx.Request("GET", url.copy_with(host=target), headers=asked.headers)
        async with _transport(host, proxy) as transport:
            response = await transport.handle_async_request(request)
            response.request = asked
            cookies.extract_cookies(response)
            content = await self._body(response, host)
        return Fetched(str(url), response.status_code, response.headers, content)

    async def _checked_address(self, host: str, port: int) -> str:
        addresses = await asyncio.to_thread(self.resolver, host, port)
        if not addresses or not (_is_allowed(host, port) or all(map(is_public, addresses))):
            raise RefusedAddress(Message("private_address"))
        return min(addresses, key=lambda address: ":" in address)

    async def _body(self, response: httpx.Response, host: str) -> bytes:
        named = response.headers.get_list("content-encoding", split_commas=True)
        layers = [name for text in named if (name := text.lower().removeprefix("x-")) not in ("", "identity")]
        # One layer of gzip grows a chunk a thousandfold at most; layers multiply.
        if layers not in ([], ["gzip"], ["deflate"]):
            raise FetchError(Message("fetch_failed", cause="Content-Encoding"))
        response.headers["content-encoding"] = "".join(layers)
        content = bytearray()
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > self.limit:
                raise FetchError(Message("too_large", name=host, limit=self.limit // limits.MB))
        return bytes(content)


def _host_and_port(url: httpx.URL) -> tuple[str, int]:
    named = re.fullmatch(rb"[\w.:-]+", url.raw_host)
    if url.scheme not in ("http", "https") or not named or url.userinfo or (url.port or 0) > 65535:
        raise RefusedAddress(Message("bad_url"))
    return url.raw_host.decode(), url.port or (443 if url.scheme == "https" else 80)


def _is_allowed(host: str, port: int) -> bool:
    allowed = {name.strip().lower() for name in os.environ.get("AVM_ALLOW_HOSTS", "").split(",")}
    return bool(allowed & {host, f"{host}:{port}"})


def _proxy_for(scheme: str, host: str, port: int) -> str | None:
    """By the operator's HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY."""
    proxies = urllib.request.getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(f"{host}:{port}"):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _transport(host: str, proxy: str | None) -> httpx.AsyncHTTPTransport:
    tls = _TlsForName(ssl.PROTOCOL_TLS_CLIENT)
    tls.name = host
    try:
        return httpx.AsyncHTTPTransport(verify=tls, proxy=proxy)
    except (ValueError, ImportError, httpx.InvalidURL):  # not quoted, as it may hold a password
        raise FetchError(Message("bad_proxy")) from None


def check_status(fetched: Fetched) -> None:
    if fetched.status in (404, 410):
        raise ListingError(Message("removed"))
    if fetched.status in (401, 403, 429, 451) or "cf-mitigated" in fetched.headers:
        raise Blocked(Message("blocked"))
    if fetched.status != 200:
        raise FetchError(Message("fetch_failed", cause=f"HTTP {fetched.status}"))

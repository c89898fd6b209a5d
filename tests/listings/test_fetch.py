import gzip
import time

import pytest

from avm.base.errors import FetchError
from avm.listings.fetch import Fetcher, is_public
from tests.portal import Portal


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1",
        "10.0.0.1",
        "192.168.1.1",
        "169.254.1.1",
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "::1",
        "fe80::1",
        "fd00::1",
        "::ffff:10.0.0.1",
        "64:ff9b::a00:1",
        "2002:a00:1::",
        "fec0::1",
    ],
)
def test_knows_addresses_that_are_not_public(address):
    assert not is_public(address)


def test_knows_public_addresses():
    assert is_public("200.160.2.3") and is_public("2001:12ff::10") and is_public("64:ff9b::c8a0:203")


def test_a_name_that_resolves_to_loopback_is_never_connected_to(portal):
    with pytest.raises(FetchError, match="not public"):
        Fetcher(resolver=lambda host, port: ["127.0.0.1"]).get(f"http://portal.test:{portal.server_port}/")
    assert portal.requests == []


def test_connects_to_the_address_that_it_checked_and_says_who_it_is(portal, monkeypatch):
    monkeypatch.setenv("AVM_ALLOW_HOSTS", "other.test, Portal.test")
    portal.serve("/", "hello")
    answers = [["127.0.0.1"]]
    assert (
        Fetcher(resolver=lambda *_: answers.pop()).get(f"http://portal.test:{portal.server_port}/").content
        == b"hello"
    )
    headers = portal.requests[0][1]
    assert (headers["Host"], headers["User-Agent"][:10]) == (
        f"portal.test:{portal.server_port}",
        "avm-brasil",
    )


def test_each_redirect_is_checked(portal):
    with Portal() as private:
        with pytest.raises(FetchError, match="not public"):
            Fetcher().get(portal.serve("/", (302, {"Location": private.serve("/", "secret")}, "")))
        assert private.requests == []


@pytest.mark.parametrize(
    "url",
    [
        "ftp://{}/",
        "file:///page.html",
        "http://user:password@{}/",
        "http://",
        "http://[bad/",
        "http://127.0.0.1:99999/",
    ],
)
def test_takes_only_plain_http_urls(portal, url):
    with pytest.raises(FetchError, match="not a usable web address"):
        Fetcher().get(url.format(portal.host))


def drip(request):
    request.wfile.write(b"HTTP/1.1 200 OK\r\nX: ")
    while not request.server.released.is_set():
        request.wfile.write(b"x")
        time.sleep(0.05)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((302, {"Location": "/"}, ""), "redirected more than 5"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(30_000_000))), "over the limit of 10 MB"),
        ((200, {"Content-Encoding": "gzip, gzip"}, gzip.compress(gzip.compress(b"x"))), "Content-Encoding"),
        (drip, "did not answer"),
    ],
    ids=["redirects", "size", "layers", "time"],
)
def test_stops_at_its_limits(portal, page, cause):
    with pytest.raises(FetchError, match=cause):
        Fetcher(seconds=1 if page is drip else 15).get(portal.serve("/", page))

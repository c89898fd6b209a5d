import gzip
import ssl
import subprocess
import time

import pytest

from avm.base.errors import FetchError
from avm.listings import fetch
from avm.listings.crawler import Crawler, Disallowed, TooBusy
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


def test_keeps_cookies_across_one_fetchs_redirects_and_for_their_own_host(portal, monkeypatch):
    monkeypatch.setenv("AVM_ALLOW_HOSTS", "a.test,b.test")
    a, b = (f"http://{name}.test:{portal.server_port}" for name in "ab")
    portal.serve("/", (302, {"Set-Cookie": "seen=1", "Location": "/again"}, ""))
    portal.serve("/again", (302, {"Location": f"{b}/end"}, ""))
    fetcher = Fetcher(resolver=lambda *_: ["127.0.0.1"])
    fetcher.get(a), fetcher.get(f"{a}/end")
    assert [headers["Cookie"] for _, headers, _ in portal.requests] == [None, "seen=1", None, None]


@pytest.mark.parametrize(
    ("encoding", "body"),
    [
        ("", b"hi"),
        ("x-gzip", gzip.compress(b"hi", mtime=0)),
        ("identity, GZIP", gzip.compress(b"hi", mtime=0)),
    ],
)
def test_takes_the_encodings_that_servers_send(portal, encoding, body):
    assert Fetcher().get(portal.serve("/", (200, {"Content-Encoding": encoding}, body))).content == b"hi"


@pytest.fixture
def proxy(portal, monkeypatch):
    """A loopback proxy that answers by itself, and forwards nothing."""
    for name in ("no_proxy", "all_proxy"):
        monkeypatch.setenv(name, "")
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, f"http://{portal.host}")
    return portal


def test_uses_the_operators_proxy_but_never_for_a_private_address(proxy, monkeypatch):
    monkeypatch.setenv("AVM_ALLOW_HOSTS", "portal.test")
    proxy.serve("http://portal.test/a", "by proxy")
    proxy.serve("http://portal.test/b", (302, {"Location": "http://inside.test/"}, ""))
    fetcher = Fetcher(resolver=lambda *_: ["127.0.0.1"])
    assert fetcher.get("http://portal.test/a").content == b"by proxy"
    with pytest.raises(FetchError, match="not public"):
        fetcher.get("http://portal.test/b")
    assert len(proxy.requests) == 2
    monkeypatch.setenv("no_proxy", "portal.test")
    fetcher.get(f"http://portal.test:{proxy.server_port}/direct")
    assert proxy.paths[-1] == "/direct"


@pytest.mark.slow
def test_a_tunnel_goes_to_the_checked_address_and_its_certificate_must_be_the_names(
    proxy, monkeypatch, tmp_path
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=portal.test -addext subjectAltName=DNS:portal.test"
    subprocess.run(
        ["openssl", *options.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(certificate, key)

    def tunnel(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        with server.wrap_socket(request.connection, server_side=True) as secure:
            secure.recv(4096)
            secure.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi")

    proxy.serve(proxy.host, tunnel)
    monkeypatch.setattr(fetch, "is_public", lambda address: True)
    monkeypatch.setattr(fetch, "_tls", lambda: ssl.create_default_context(cafile=certificate))
    fetcher = Fetcher(resolver=lambda *_: ["127.0.0.1"])
    assert fetcher.get(f"https://portal.test:{proxy.server_port}/").content == b"hi"
    with pytest.raises(FetchError, match="ConnectError"):
        fetcher.get(f"https://other.test:{proxy.server_port}/")
    assert proxy.paths == [proxy.host] * 2


@pytest.mark.parametrize(
    "form", ["%a, %d %b %Y %H:%M:%S GMT", "%A, %d-%b-%y %H:%M:%S GMT", "%a %b %d %H:%M:%S %Y"]
)
def test_retry_after_may_be_a_date_in_any_of_its_forms(portal, form):
    until = time.strftime(form, time.gmtime(time.time() + 3_000))
    with pytest.raises(TooBusy, match=r"wait (299\d|3000) s"):
        Crawler(0, print).get(portal.serve("/", (429, {"Retry-After": until}, "")))


@pytest.mark.parametrize(
    "robots",
    [
        "User-agent: avm\nAllow: /\n\nUser-agent: *\nDisallow: /a",
        "User-agent: *\nAllow: /\n\nUSER-AGENT: AVM-Brasil/1.0\nDisallow: /a",
        "User-agent: *\rDisallow: /a",
        "User-agent: *\n" + "#" * 505_000 + "\nDisallow: /a",
        (203, {}, "User-agent: *\nDisallow: /a"),
    ],
    ids=["another's group", "our group", "line ends", "500 KiB", "any success"],
)
def test_reads_robots_txt_as_its_rfc_says(portal, robots):
    portal.serve("/robots.txt", robots)
    with pytest.raises(Disallowed):
        Crawler(0, print).get(portal.serve("/a", "page"))

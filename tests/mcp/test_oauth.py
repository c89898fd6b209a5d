"""OAuth against a loopback issuer. The servers run in this process, behind their real HTTP application."""

import asyncio
import logging
import socket
import threading
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import httpx
import httpx2
import jwt
import pytest
import uvicorn
from cryptography.hazmat.primitives.asymmetric import ed25519, rsa
from mcp import Client
from mcp.client.auth import OAuthClientProvider
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.auth import AuthorizationCodeResult, OAuthClientMetadata

from avm import InputError
from avm_mcp.auth import guard
from avm_mcp.main import _parser
from avm_mcp.server import Server
from avm_mcp.web import application
from tests.helpers import HOME, eventually, free_port
from tests.mcp.loopback_issuer import USER, LoopbackIssuer

PUBLIC = "https://avm.example.test/mcp"


def guard_of(*arguments, has_office=False):
    return guard(_parser().parse_args(["--http", *arguments]), has_office)


@contextmanager
def serving(starter, *arguments):
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    app = application(Server(starter, **guard_of("--port", str(port), *arguments)), "127.0.0.1")
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{port}/mcp"
    finally:
        server.should_exit = True
        thread.join()


def ping(url, token=None):
    headers = {"Accept": "application/json, text/event-stream"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.post(url, json={"jsonrpc": "2.0", "id": 1, "method": "ping"}, headers=headers)


@pytest.fixture
def issuer():
    with LoopbackIssuer() as issuer:
        yield issuer


def checker(issuer, *arguments):
    """Says whether a public server takes a token."""
    verifier = guard_of("--issuer", issuer.name, "--public-host", "avm.example.test", *arguments)[
        "token_verifier"
    ]
    return lambda token: asyncio.run(verifier.verify_token(token)) is not None


class Storage:
    tokens = client = None

    async def get_tokens(self):
        return self.tokens

    async def set_tokens(self, tokens):
        self.tokens = tokens

    async def get_client_info(self):
        return self.client

    async def set_client_info(self, client):
        self.client = client


def test_the_sdks_client_signs_in_knowing_only_the_address_and_gets_a_report(starter, issuer):
    returned = {}

    async def browse(address):
        returned.update(parse_qsl(urlsplit(httpx.get(address).headers["Location"]).query))

    async def come_back():
        return AuthorizationCodeResult(**returned)

    async def conversation(url):
        about = OAuthClientMetadata(
            redirect_uris=["http://127.0.0.1/back"], token_endpoint_auth_method="none"
        )
        async with (
            httpx2.AsyncClient(
                auth=OAuthClientProvider(url, about, Storage(), browse, come_back), timeout=60
            ) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            return await client.call_tool("appraise", {"description": HOME, "report": True})

    with serving(starter, "--issuer", issuer.name, "--scope", "avm", "--allow", USER) as url:
        result = asyncio.run(conversation(url)).structured_content
        assert result["estimate"] == pytest.approx(starter.appraise(HOME).estimate, rel=0.005)
        assert httpx.get(result["report"]["url"]).content.startswith(b"%PDF")


def test_what_http_answers_to_each_token(starter, issuer, monkeypatch):
    monkeypatch.setenv("AVM_MCP_TOKEN", "made-up-token-for-tests")
    with serving(starter, "--issuer", issuer.name, "--scope", "avm") as url:
        refusal = ping(url)
        metadata = httpx.get(refusal.headers["WWW-Authenticate"].split('"')[1]).json()
        assert (refusal.status_code, metadata["resource"]) == (401, url)
        assert (metadata["authorization_servers"], metadata["scopes_supported"]) == ([issuer.name], ["avm"])
        assert httpx.get(url.replace("/mcp", "/health")).status_code == 200
        statuses = {
            "made-up-token-for-tests": 200,
            issuer.token(url, scope="openid avm"): 200,
            issuer.token(["other", url], scp=["avm"]): 200,
            issuer.token(url, scope="avm2"): 403,
            issuer.token(url, scope="avm", exp=int(time.time()) - 5): 401,
            issuer.token(PUBLIC, scope="avm"): 401,
        }
        assert {token: ping(url, token).status_code for token in statuses} == statuses


def test_each_bad_token_is_refused_with_a_reason_in_the_log_and_no_fetch(issuer, caplog):
    secret = b"a published key of at least 32 bytes"
    issuer.keys.append(jwt.get_algorithm_by_name("HS256").to_jwk(secret, as_dict=True) | {"kid": "shared"})
    takes, good = checker(issuer), {"iss": issuer.name, "aud": PUBLIC, "exp": int(time.time()) + 600}
    with LoopbackIssuer() as other:
        other.key_id = issuer.key_id
        bad = [
            issuer.token("https://avm.example.test"),
            issuer.token(None),
            issuer.token(PUBLIC, iss=other.name),
            issuer.token(PUBLIC, exp=None),
            issuer.token(PUBLIC, exp=1),
            issuer.token(PUBLIC, nbf=int(time.time()) + 300),
            other.token(PUBLIC, iss=issuer.name),
            jwt.encode(good, secret, "HS256", {"kid": "shared"}),
            jwt.encode(good, secret, "HS256", {"kid": issuer.key_id}),
            jwt.encode(good, None, "none", {"kid": issuer.key_id}),
            jwt.encode(good, None, "none"),
            "opaque-é",
        ]
    with caplog.at_level(logging.INFO, "avm_mcp"):
        assert takes(issuer.token(PUBLIC)) and not any(map(takes, bad))
    assert caplog.text.count("refused") == len(bad) and f"aud is not {PUBLIC}" in caplog.text
    assert not any(token[-20:] in caplog.text for token in bad) and issuer.requests.count("/keys") == 1


def test_the_operator_names_the_audience_and_the_users(issuer):
    takes = checker(issuer, "--audience", "api://avm", "--allow", "user-2", "Staff@example.test")
    assert takes(issuer.token("api://avm", sub="user-2"))
    assert takes(issuer.token("api://avm", email="staff@example.test", email_verified=True))
    assert not takes(issuer.token("api://avm", email="staff@example.test", email_verified="false"))
    assert not takes(issuer.token("api://avm", email="guest@example.test", email_verified=True))
    assert not takes(issuer.token(PUBLIC, sub="user-2"))
    assert checker(issuer, "--allow", "everyone")(issuer.token(PUBLIC))


def test_new_keys_are_taken_up_and_withdrawn_ones_dropped(issuer, monkeypatch):
    takes, first = checker(issuer), issuer.token(PUBLIC)
    monkeypatch.setattr("avm_mcp.issuer.PAUSE_SECONDS", 0)
    issuer.rotate(rsa.generate_private_key(65537, 2048), "RS256")
    second = issuer.token(PUBLIC)
    assert takes(second) and not takes(first)
    issuer.rotate(ed25519.Ed25519PrivateKey.generate(), "EdDSA")
    monkeypatch.setattr("avm_mcp.issuer.KEYS_SECONDS", 0)
    assert not takes(second) and takes(issuer.token(PUBLIC))


def test_while_the_issuer_is_down_known_keys_work_and_it_is_asked_once(issuer, monkeypatch, caplog):
    takes, known = checker(issuer), issuer.token(PUBLIC)
    issuer.rotate()
    issuer.is_down = True
    with monkeypatch.context() as later:
        later.setattr("avm_mcp.issuer.PAUSE_SECONDS", 0)
        assert not takes(issuer.token(PUBLIC))
    assert not takes(issuer.token(PUBLIC)) and takes(known)
    assert issuer.requests.count("/keys") == 2 and "Cannot read the issuer's keys" in caplog.text


@pytest.mark.parametrize("path", ["/", "/realms/office"])
def test_openid_discovery_finds_the_issuers_own_spelling(path):
    with LoopbackIssuer(path, f"{path.rstrip('/')}/.well-known/openid-configuration") as issuer:
        settings = guard_of("--issuer", issuer.name.rstrip("/"))["auth"]
    assert str(settings.issuer_url) == issuer.name


@pytest.mark.parametrize(
    ("arguments", "metadata", "words"),
    [
        ("--issuer {name}/tenant", {}, "no OAuth or OpenID metadata"),
        ("--issuer {closed}", {}, "Cannot reach the issuer"),
        ("--issuer login.example.test", {}, "https://"),
        ("--issuer {name}", {"issuer": "https://login.example.test"}, "calls itself https://login"),
        ("--issuer {name}", {"jwks_uri": ""}, "publishes no keys"),
        ("--issuer {name}", {"jwks_uri": "{name}/nothing"}, "Cannot read the issuer's keys"),
        ("--issuer {name} --host 127.0.0.2", {}, "--public-host"),
    ],
)
def test_a_wrong_issuer_stops_the_start(issuer, arguments, metadata, words):
    names = {"name": issuer.name, "closed": f"http://127.0.0.1:{free_port()}"}
    issuer.metadata |= {key: value.format(**names) for key, value in metadata.items()}
    with pytest.raises(InputError, match=words):
        guard_of(*arguments.format(**names).split())


def test_an_office_is_not_opened_to_all_of_an_issuers_users_unasked(issuer):
    with pytest.raises(InputError, match="--allow"):
        guard_of("--issuer", issuer.name, "--scope", "avm", has_office=True)
    assert guard_of("--issuer", issuer.name, "--allow", USER, has_office=True)

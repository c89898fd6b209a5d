"""The App's page in Chromium, behind the extension's own bridge, talking to the real server."""

import base64
import datetime
import io
import os
import shutil
import subprocess
from pathlib import Path

import pytest
import time_machine
from anyio.from_thread import start_blocking_portal
from mcp import Client
from mcp.client import advertise
from mcp.server.apps import APP_MIME_TYPE, EXTENSION_ID
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

from avm.base.message import money, rounded
from avm_mcp import app
from avm_mcp.server import Server

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)  # the suite keeps every core busy
HOST = Path(__file__).parent / "host"
ABLE = ("openLinks", "downloadFile", "serverTools", "serverResources", "updateModelContext", "message")
HOME = {"description": "apartamento de 80 m², 2 quartos, Moema, São Paulo"}
AD = {"page_text": "Apartment for sale, 80 m², 2 bedrooms, Moema, São Paulo, R$ 1.700.000", "language": "en"}
MARKUP = "<img src=x onerror=document.body.remove()>"


class Card:
    def __init__(self, page, client, portal):
        self.page, self._client, self._portal = page, client, portal
        self.find = page.frame_locator("iframe").locator
        self.calls = []

    def call(self, name, arguments):
        self.calls.append(arguments)
        return self._as_json(self._client.call_tool, name, arguments)

    def read(self, uri):
        return self._as_json(self._client.read_resource, uri)

    def _as_json(self, method, *arguments):
        return self._portal.call(method, *arguments).model_dump(mode="json", by_alias=True, exclude_none=True)

    def show(self, name, arguments):
        result = self.call(name, arguments)
        self.page.evaluate("given => bridge.sendToolInput({arguments: given})", arguments)
        self.page.evaluate("result => bridge.sendToolResult(result)", result)
        return result.get("structuredContent")

    def change(self, **facts):
        if not self.find(".facts").is_visible():
            self.find(".toggle").click()
        for name, text in facts.items():
            self.find(f"[name={name}]").clear()
            self.page.keyboard.type(text)
        self.find(".primary").click()

    def heard(self, kind, count=1):
        self.page.wait_for_function(f"heard.{kind}.length >= {count}")
        return self.page.evaluate(f"heard.{kind}")


@pytest.fixture(scope="module")
def browser():
    chromium, bundler = shutil.which("chromium"), HOST / "node_modules/.bin/esbuild"
    if not (chromium and bundler.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs chromium, and `npm ci` in {HOST}")
    host = subprocess.run([bundler, "--bundle", HOST / "host.js"], capture_output=True, check=True).stdout
    options = {"executable_path": chromium, "args": ["--disable-gpu", "--disable-site-isolation-trials"]}
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser.new_context(), host.decode()


@pytest.fixture
def server(starter):
    return Server(starter)


@pytest.fixture
def mount(browser, server, tmp_path, monkeypatch):
    monkeypatch.setenv("AVM_REPORTS", str(tmp_path))
    client = Client(server, extensions=[advertise(EXTENSION_ID, {"mimeTypes": [APP_MIME_TYPE]})])
    page, errors = browser[0].new_page(), []
    page.on("pageerror", lambda error: errors.append(error))

    def mounted(able=ABLE, width=720, **context):
        page.set_viewport_size({"width": width, "height": 1600})
        page.add_script_tag(content=browser[1])
        html = card.read(app.URI)["contents"][0]["text"]
        page.evaluate("given => mount(...given)", [html, {name: {} for name in able}, context])
        return card

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client), page:
        card = Card(page, client, portal)
        page.expose_function("callTool", lambda name, arguments: card.call(name, arguments))
        page.expose_function("readResource", lambda uri: card.read(uri))
        yield mounted
    assert not errors


def shown(estimate, language):
    return money(rounded(estimate), language)


def test_an_appraisal_fits_a_phone_follows_the_theme_and_keeps_users_text_as_text(mount, monkeypatch):
    monkeypatch.setenv("AVM_LINK_HOSTS", "example.com")
    card = mount(width=320, theme="light")
    comparables = [
        {"area_m2": 78, "price": 1_200_000, "url": "https://example.com/1"},
        {"area_m2": 84, "price": 1_300_000, "url": "javascript:alert(1)"},
    ]
    given = HOME | {"comparables": comparables, "adjustments": [{"reason": MARKUP, "percent": -5}]}
    value = card.show("appraise", given)
    expect(card.find(".value strong")).to_have_text(shown(value["estimate"], "pt"))
    expect(card.find(".driver")).to_have_count(len(value["drivers"]))
    expect(card.find(".evidence")).to_contain_text(MARKUP)
    expect(card.find("img")).to_have_count(0)
    card.find(".row .link").click()  # the only one
    assert card.heard("links") == [{"url": "https://example.com/1"}]
    height = card.find("body").evaluate("body => Math.ceil(body.getBoundingClientRect().height)")
    expect(card.page.locator("iframe")).to_have_css("height", f"{height}px")
    assert card.find("html").evaluate("root => root.scrollWidth") == 320
    expect(card.find("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    card.page.evaluate("bridge.setHostContext({theme: 'dark'})")
    expect(card.find("body")).to_have_css("background-color", "rgb(29, 31, 34)")


def test_a_verdict_is_valued_again_and_its_report_is_of_the_new_facts(mount, starter):
    card = mount()
    card.show("score_listing", AD | {"adjustments": [{"percent": -5}]})
    expect(card.find(".verdict")).to_have_text("R$ 1,700,000 is above the market")
    card.change(area_m2="110,5", condo_fee="1.200", bedrooms="")
    first, facts = starter.appraise(AD["page_text"]).property, {"area_m2": 110.5, "condo_fee": 1200}
    wanted = starter.appraise("apartamento em Moema, São Paulo", **facts, based_on=first).estimate
    expect(card.find(".value strong")).to_have_text(shown(wanted, "en"))
    expect(card.find(".mark.asking")).to_have_text("Asking: R$ 1,700,000")
    expect(card.find(".verdict")).to_contain_text("in line with the market")
    expect(card.find(".answer")).to_contain_text("With your adjustments: R$")
    assert shown(wanted, "en") in card.heard("contexts")[0]["content"][0]["text"]
    card.find(".report").click()
    (file,) = card.heard("files")[0]["contents"]
    first_page = PdfReader(io.BytesIO(base64.b64decode(file["resource"]["blob"]))).pages[0].extract_text()
    assert file["resource"]["uri"].endswith(".pdf") and shown(wanted, "en") in " ".join(first_page.split())


def test_a_late_reply_a_slip_and_a_refusal_never_replace_the_newest_value(mount):
    card = mount()
    card.show("appraise", HOME)
    card.page.evaluate("holding = true")
    for count, area in enumerate(("60", "120"), 1):
        card.change(area_m2=area)
        card.page.wait_for_function(f"held.length == {count}")
    card.page.evaluate("holding = false; held[1]()")
    expect(card.find(".home")).to_contain_text("120 m²")
    card.page.evaluate("held[0]()")
    card.change(area_m2="12o")
    card.change(area_m2="3")
    expect(card.find(".refused")).to_contain_text("O valor acima é o anterior.")
    expect(card.find(".home")).to_contain_text("120 m²")
    assert [call.get("area_m2") for call in card.calls] == [None, 60, 120, 3]
    assert len(card.heard("contexts")) == 1


def test_a_cancelled_call_a_refusal_and_a_question_show_no_number(mount):
    card = mount(locale="pt-BR")
    card.page.evaluate("bridge.sendToolCancelled({})")
    expect(card.find("main")).to_have_text("A avaliação foi cancelada.")
    card.show("appraise", {"city": "Xapuri", "state": "AC", "area_m2": 80, "language": "pt"})
    expect(card.find(".refused")).to_contain_text("Xapuri")
    expect(card.find(".refused")).not_to_contain_text("find_places")
    asked = card.show("appraise", {"description": "apartamento de 70 m² no Centro"})
    expect(card.find(".choice")).to_have_text(asked["candidates"])
    card.find(".choice").first.click()
    assert card.heard("messages")[0]["content"][0]["text"] == asked["candidates"][0]
    expect(card.find(".value")).to_have_count(0)


def test_a_host_that_downloads_nothing_is_given_the_saved_reports_path(mount, tmp_path):
    card = mount(able=["serverTools"])
    card.show("appraise", HOME | {"operation": "rent", "report": True})
    expect(card.find(".label")).to_have_text("Aluguel estimado, por mês")
    card.find(".report").click()
    (saved,) = tmp_path.glob("*.pdf")
    expect(card.find(".notice")).to_contain_text(str(saved))
    assert len(card.calls) == 1


def test_over_http_the_reports_link_is_opened_and_an_expired_report_is_written_again(mount, server):
    server.link_reports("avm.test")
    card = mount(able=["serverTools", "openLinks"])
    with time_machine.travel(datetime.datetime.now(datetime.UTC) - datetime.timedelta(hours=2)):
        expired = card.show("appraise", HOME | {"report": True, "client": "Ana Exemplo"})["report"]["url"]
    for count in (1, 2):
        card.find(".report").click()
        first, *others = (link["url"] for link in card.heard("links", count))
    assert first != expired and others == [first] and len(card.calls) == 2
    blob = card.read(first.replace("https://avm.test/", "avm://"))["contents"][0]["blob"]
    assert "Ana Exemplo" in PdfReader(io.BytesIO(base64.b64decode(blob))).pages[0].extract_text()


def test_a_report_that_the_server_no_longer_holds_is_written_again_for_its_download(mount):
    card = mount()
    with time_machine.travel(datetime.datetime.now(datetime.UTC) - datetime.timedelta(hours=2)):
        card.show("appraise", HOME | {"report": True})
    card.find(".report").click()
    (file,) = card.heard("files")[0]["contents"]
    assert base64.b64decode(file["resource"]["blob"]).startswith(b"%PDF") and len(card.calls) == 2

import asyncio
import base64
import datetime
import io
import logging
import re
from pathlib import Path

import pytest
import time_machine
from mcp import MCPError
from PIL import Image
from pypdf import PdfReader
from starlette.testclient import TestClient

from avm_mcp import reports
from avm_mcp.auth import Verifier
from avm_mcp.server import Server
from avm_mcp.web import application

HOME = {"description": "apto 70m2 2 quartos Botafogo", "report": True}
TOKEN = "made-up-token-for-tests"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("AVM_REPORTS", str(tmp_path / "new" / "reports"))
    return tmp_path / "new" / "reports"


def jpeg():
    Image.new("RGB", (400, 300)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def first_page(result):
    return PdfReader(result.structured_content["report"]["path"]).pages[0]


def test_a_report_takes_the_client_the_owners_price_and_a_photo(call):
    photo = base64.b64encode(jpeg()).decode()
    result = call("appraise", **HOME, client="Família Exemplo", asking_price=1_400_000, photo_base64=photo)
    page = first_page(result)
    assert "Família Exemplo" in page.extract_text() and "1.400.000" in page.extract_text()
    assert len(page.images) == 1


def test_only_a_local_server_reads_a_photos_path(call, talk, starter, tmp_path):
    (path := tmp_path / "sala.jpg").write_bytes(jpeg())
    arguments = HOME | {"photo_path": str(path)}
    refused = call("appraise", **arguments)
    assert refused.is_error and "photo_base64" in refused.content[0].text
    local = Server(starter)
    local.reads_files = True
    assert len(first_page(talk(lambda client: client.call_tool("appraise", arguments), local)).images) == 1


def test_what_only_a_report_shows_is_not_dropped_in_silence(call):
    result = call("appraise", description=HOME["description"], client="Ana")
    assert result.is_error and "report" in result.content[0].text
    assert "not base64" in call("appraise", **HOME, photo_base64="é").content[0].text
    too_long = call("appraise", **HOME, photo_base64="A" * 15_000_000).content[0].text
    assert "photo_base64" in too_long and "at most" in too_long


def test_reports_asked_at_once_are_each_saved_and_none_over_another(talk, folder):
    names = ["Ana Exemplo", "Bia Exemplo", "Caio Exemplo"]

    async def conversation(client):
        await client.call_tool("appraise", HOME | {"report": False})
        assert not folder.exists()
        results = await asyncio.gather(*(client.call_tool("appraise", HOME | {"client": n}) for n in names))
        return results, await client.read_resource(results[0].structured_content["report"]["uri"])

    results, resource = talk(conversation)
    paths = [Path(result.structured_content["report"]["path"]) for result in results]
    assert sorted(paths) == sorted(folder.iterdir())
    for name, result, path in zip(names, results, paths, strict=True):
        assert name in first_page(result).extract_text()
        assert [block.type for block in result.content] == ["text"] and str(path) in result.content[0].text
        assert re.fullmatch(r"avaliacao-botafogo-rio-de-janeiro-rj-70m2-[\d-]+\.pdf", path.name)
    assert base64.b64decode(resource.contents[0].blob) == paths[0].read_bytes()


def test_a_users_words_do_not_steer_the_files_name(call, folder):
    near = [{"area_m2": 60 + 5 * n, "price": 300_000 + 20_000 * n} for n in range(5)]
    place = {"city": "Xapuri", "state": "AC", "neighborhood": '../Vila "Nova"/名 C:\\x'}
    result = call("appraise", **place, area_m2=70, comparables=near, report=True, client="../../Ana")
    path = Path(result.structured_content["report"]["path"])
    assert path.parent == folder and re.fullmatch(r"valuation-[a-z0-9-]+\.pdf", path.name)


def test_a_folder_that_cannot_be_made_still_gives_the_verdict(call, folder):
    folder.parent.write_text("a file")
    ad = "Apartamento à venda, 80 m², 2 quartos, Moema, São Paulo, R$ 1.100.000"
    result = call("score_listing", page_text=ad, report=True)
    assert result.structured_content["verdict"] and "path" not in result.structured_content["report"]
    assert f"não foi salvo em {folder}: o arquivo ou a pasta não existe" in result.content[0].text


def test_the_default_folder_is_its_own_in_the_users_documents(monkeypatch, tmp_path):
    monkeypatch.setenv("AVM_REPORTS", "")
    monkeypatch.setattr(reports, "user_documents_path", lambda: tmp_path)
    assert reports.reports_folder() == tmp_path / "AVM Brasil"


def test_only_a_tool_that_may_save_a_file_says_that_it_writes(talk, starter):
    def writers(server):
        hints = {tool.name: tool.annotations for tool in talk(lambda c: c.list_tools(), server).tools}
        assert all(hint.read_only_hint == hint.idempotent_hint for hint in hints.values())
        return {name for name, hint in hints.items() if not hint.read_only_hint}

    server = Server(starter)
    assert writers(server) == {"appraise", "score_listing"}
    server.link_reports(None)
    assert writers(server) == set()


def report_over(web):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    headers = {"Authorization": f"Bearer {TOKEN}", "Accept": "application/json, text/event-stream"}
    answer = web.post(
        "/mcp", json=call | {"params": {"name": "appraise", "arguments": HOME}}, headers=headers
    )
    result = answer.json()["result"]
    assert result["structuredContent"]["report"]["url"] in result["content"][0]["text"]
    return result["structuredContent"]["report"]


@pytest.mark.parametrize(
    ("public_host", "origin"), [(None, "http://127.0.0.1:8000"), ("avm.test", "https://avm.test")]
)
def test_over_http_a_link_opens_with_no_token_until_it_expires(
    starter, talk, folder, caplog, public_host, origin
):
    caplog.set_level(logging.INFO, "avm.requests")
    verifier = Verifier(TOKEN, None)
    server = Server(starter, token_verifier=verifier, auth=verifier.settings())
    with TestClient(application(server, "127.0.0.1", public_host), "http://127.0.0.1:8000") as web:
        assert web.post("/mcp").status_code == 401
        report = report_over(web)
        assert re.fullmatch(rf"{origin}/reports/[0-9a-f]{{32}}", report["url"]) and not folder.exists()
        opened = web.get(report["url"])
        assert "Botafogo" in PdfReader(io.BytesIO(opened.content)).pages[0].extract_text()
        assert (opened.headers["content-type"], opened.headers["cache-control"]) == (
            "application/pdf",
            "no-store",
        )
        assert report["name"] in opened.headers["content-disposition"]
        assert web.get(report["url"][:-1]).status_code == 404
        end, seconds = datetime.datetime.fromisoformat(report["expires_at"]), datetime.timedelta(seconds=5)
        with time_machine.travel(end - seconds, tick=False):
            assert web.get(report["url"]).status_code == 200
        with time_machine.travel(end + seconds):
            late = web.get(report["url"])
            assert late.status_code == 404 and "de novo" in late.text and "again" in late.text

            async def read(client):
                with pytest.raises(MCPError, match="expired"):
                    await client.read_resource(report["uri"])

            talk(read, server)
    ours = " ".join(record.getMessage() for record in caplog.records if record.name.startswith("avm"))
    assert ours.count("http unauthorized") == 1
    assert "report expired" in ours and report["url"][-20:] not in ours


def test_the_oldest_report_makes_room(monkeypatch):
    monkeypatch.setattr(reports, "BYTES_HELD", 25)
    held = reports.Reports()

    async def three():
        links = [await held.link(reports.Pdf("a.pdf", bytes([n]) * 10), "en", "") for n in range(3)]
        first, second, _ = (link.uri.removeprefix(reports.URI) for link in links)
        assert await held.read(second) == bytes([1]) * 10
        with pytest.raises(reports.ResourceNotFoundError):
            await held.read(first)

    asyncio.run(three())

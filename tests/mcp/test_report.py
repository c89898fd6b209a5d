import base64
import io

from PIL import Image
from pypdf import PdfReader

from avm_mcp.server import Server

HOME = {"description": "apto 70m2 2 quartos Botafogo", "report": True}


def jpeg():
    Image.new("RGB", (400, 300)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


def first_page(result):
    return PdfReader(io.BytesIO(base64.b64decode(result.content[-1].resource.blob))).pages[0]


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
    for extra in ({"client": "Ana"}, {"asking_price": 900_000}):
        result = call("appraise", description=HOME["description"], **extra)
        assert result.is_error and "report" in result.content[0].text
    assert "not base64" in call("appraise", **HOME, photo_base64="é").content[0].text
    too_long = call("appraise", **HOME, photo_base64="A" * 15_000_000).content[0].text
    assert "photo_base64" in too_long and "at most" in too_long

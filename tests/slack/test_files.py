import io
import json

import pandas as pd
from PIL import Image
from pypdf import PdfReader

from tests.helpers import HOME
from tests.portal import listing_page
from tests.slack.block_kit import nodes, shown

TABLE = "Bairro;Cidade;Área\nMoema;São Paulo;80,5\nCentro;Rio Branco;60\n"


def test_a_spreadsheet_comes_back_with_estimates(slack):
    slack.direct("", files=[slack.file("imoveis.csv", TABLE)])
    summary = slack.next("files.completeUploadExternal").body["initial_comment"]
    assert "1 de 2" in summary and all(heading in summary for heading in ("Bairro", "Cidade", "Área"))
    rows = pd.read_csv(io.BytesIO(slack.uploads[-1]), sep=";", decimal=",")
    assert rows["estimate"][0] > 500_000 and "Rio Branco" in rows["error"][1]


def test_a_feed_comes_back_as_a_table_that_values_each_home_once(slack):
    home = "<Cidade>São Paulo</Cidade><Bairro>Moema</Bairro><AreaUtil>80</AreaUtil>"
    home += "<PrecoLocacao>5000</PrecoLocacao>"
    both = f"<Imovel><CodigoImovel>AP1</CodigoImovel>{home}<PrecoVenda>900000</PrecoVenda></Imovel>"
    let = f"<Imovel><CodigoImovel>AP2</CodigoImovel>{home}</Imovel>"
    slack.direct("", files=[slack.file("feed.xml", f"<Carga><Imoveis>{both}{let}</Imoveis></Carga>")])
    slack.next("files.completeUploadExternal")
    rows = pd.read_csv(io.BytesIO(slack.uploads[-1]), sep=None, engine="python", encoding="utf-8-sig")
    valued = rows.dropna(subset="estimate")[["id", "operation"]]
    assert valued.values.tolist() == [["AP1", "sale"], ["AP2", "rent"]]
    assert rows["error"].notna().tolist() == [False, True, False]


def test_a_workbook_comes_back_as_one_and_the_words_beside_it_get_no_reply(slack):
    homes = pd.read_csv(io.StringIO(TABLE), sep=";", decimal=",")
    homes.to_excel(workbook := io.BytesIO(), index=False)
    slack.direct("segue a planilha", user="UBOOK", files=[slack.file("carteira.xlsx", workbook.getvalue())])
    slack.next("files.completeUploadExternal")
    assert pd.read_excel(io.BytesIO(slack.uploads[-1]), engine="calamine")["estimate"][0] > 500_000


def test_json_that_holds_several_homes_is_a_table(slack):
    homes = [{"neighborhood": "Moema", "area_m2": area} for area in (70, 80)]
    for content in (homes, {"data": homes}):
        slack.direct("", files=[slack.file("imoveis.json", json.dumps(content))])
        slack.next("files.completeUploadExternal")
        assert len(slack.uploads[-1].splitlines()) == 3


def test_every_file_of_a_message_is_answered_in_a_thread_too(slack):
    slack.mention(
        "", ts="8.8", files=[slack.file(f"{n}.html", listing_page(1_000_000 + n)) for n in range(10)]
    )
    replies = [slack.next("chat.postMessage") for _ in range(10)]
    assert all(f"1.000.00{n}" in r.text.replace(",", ".") for n, r in enumerate(replies))
    assert {reply.body["thread_ts"] for reply in replies} == {"8.8"}


def test_a_snippet_is_read_as_the_message_that_it_is(slack):
    slack.direct(HOME, user="UTYPES")
    typed = slack.next("chat.postMessage")
    slack.direct("", user="UPASTES", files=[slack.file("Untitled", HOME, filetype="text")])
    assert slack.next("chat.postMessage").text == typed.text


def photos_in_report(slack, user, text="manda o relatório", **message):
    slack.direct(text, user=user, **message)
    comment = slack.next("files.completeUploadExternal").body["initial_comment"]
    return len(PdfReader(io.BytesIO(slack.uploads[-1])).pages[0].images), comment


def test_a_photo_goes_on_the_report_of_its_own_home_only(slack):
    Image.new("RGB", (400, 300)).save(jpeg := io.BytesIO(), "JPEG")
    photo = slack.file("sala.jpg", jpeg.getvalue())
    slack.direct("", user="UPHOTO", files=[photo])
    assert "Descreva o imóvel" in slack.next("chat.postMessage").text
    slack.direct(HOME, user="UPHOTO")
    slack.next("chat.postMessage")
    assert photos_in_report(slack, "UPHOTO")[0] == 1
    slack.direct("apto 70 m2 2 quartos Botafogo, Rio de Janeiro", user="UPHOTO")
    slack.next("chat.postMessage")
    assert photos_in_report(slack, "UPHOTO")[0] == 0
    assert photos_in_report(slack, "UPHOTO", files=[photo])[0] == 1
    assert photos_in_report(slack, "UPHOTO", "manda o relatório sem foto")[0] == 0


def test_a_photo_is_not_read_and_a_damaged_one_is_left_out_by_name(slack):
    slack.direct(HOME, user="UDAMAGED", files=[slack.file("sala.jpg", b"\xff\xd8"), slack.file("a.pdf", b"")])
    reply = slack.next("chat.postMessage").text
    assert all(words in reply for words in ("Valor estimado", "Não leio nada em fotos", "não usa “a.pdf”"))
    count, comment = photos_in_report(slack, "UDAMAGED")
    assert count == 0 and "“sala.jpg” não é uma imagem legível" in comment


def test_a_file_past_the_limit_is_refused_unread(slack):
    slack.direct("", files=[slack.file("grande.csv", "") | {"size": 11 * 2**20}])
    assert "10 MB" in slack.next("chat.postMessage").text


def test_a_saved_page_is_scored_and_its_title_pings_nobody(slack):
    page = listing_page(1_000_000, title="Apartamento à venda &lt;!channel&gt;")
    slack.direct("", files=[slack.file("page.html", page)])
    reply = slack.next("chat.postMessage").body
    assert any("<!channel>" in line for line in shown(reply))
    parsed = [
        node["text"]
        for node in nodes(reply)
        if node.get("type") in (None, "plain_text", "mrkdwn") and "text" in node
    ]
    assert "<!channel>" not in json.dumps(parsed)


def test_the_token_goes_only_to_slacks_file_host(slack):
    before, elsewhere = len(slack.portal.requests), slack.portal.serve("/imoveis.csv", TABLE)
    slack.direct("", files=[{"name": "imoveis.csv", "url_private": elsewhere}])
    assert "Slack" in slack.next("chat.postMessage").text
    assert len(slack.portal.requests) == before

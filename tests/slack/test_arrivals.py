"""Forwards, pasted cells, others' files, the message shortcut and the agent view."""

import io
import itertools

import httpx
import pandas as pd
import pytest
from slack_sdk import WebClient

from avm import InputError
from avm.views import CardTable
from avm_slack.figures import table_block
from avm_slack.uploads import Upload
from tests.helpers import eventually
from tests.portal import listing_page
from tests.slack.block_kit import problems, sorted_by
from tests.slack.encoding import cells, forward
from tests.slack.loopback import BOT_TOKEN, MANIFEST

EARLIER = "apto 2 quartos 70m2 Moema São Paulo"
AD = "🏢 Vendo apartamento 3 quartos 98m2 em Águas Claras, Brasília. R$ 800.000"
NEIGHBOR = "Vendo apto 2 quartos 72m2 em Moema, São Paulo. R$ 900.000"
ROWS = ("Bairro", "Cidade", "Área", "Preço", "Vagas"), ("Moema", "São Paulo", 80.5, 990000, None)
CSV = "Bairro;Cidade;Área;Preço;Vagas\nMoema;São Paulo;80,5;990000;\n"
_users = itertools.count()


def reply(slack, *typed, **message):
    slack.direct(*typed, **message)
    return slack.next("chat.postMessage").text


@pytest.fixture
def user(slack):
    """One who has just valued a home."""
    name = f"UARRIVES{next(_users)}"
    assert "Moema" in reply(slack, EARLIER, user=name)
    return name


@pytest.mark.parametrize("words", ["", "quanto vale?", "tá caro?", "olha isso"])
def test_a_forwarded_ad_is_the_home_in_question(slack, user, words):
    text = reply(slack, words, user=user, attachments=[forward(AD)])
    assert text.startswith("R$ 800.000 está") and "Águas Claras" in text and "Moema" not in text


def test_the_words_beside_a_forward_may_ask_something_else_of_it(slack, user):
    rent = reply(slack, "quanto aluga?", user=user, attachments=[forward(AD)])
    assert rent.startswith("Aluguel estimado") and "Águas Claras" in rent
    both = reply(slack, "qual é melhor?", user=user)
    assert "Moema" in both and "Águas Claras" in both


def test_the_words_beside_a_forward_may_correct_it(slack, user):
    ad = {"user": user, "attachments": [forward(AD)]}
    assert "R$ 780.000 está" in reply(slack, "o dono aceita 780 mil, vale a pena?", **ad)
    assert "3 vagas" in reply(slack, "esse tem 3 vagas e foi reformado, quanto vale?", **ad)


def test_what_the_bot_cannot_read_is_said(slack):
    assert "linha dos títulos" in reply(slack, "", blocks=[cells(ROWS[1], ROWS[1])], user="UNOHEADINGS")
    slack.mention("quanto vale esse?", thread_ts="699.1")
    assert "Avaliar este anúncio" in slack.next("chat.postMessage").text


def test_a_forward_borrows_no_fact_from_the_earlier_home(slack, user):
    text = reply(slack, "tá caro?", user=user, attachments=[forward("apto 120m2, 3 quartos, R$ 900 mil")])
    assert text.startswith("Falta o local")


@pytest.mark.parametrize("words", ["usa como comparável", "compara com este", "compara com esse"])
def test_a_forward_can_be_a_comparable(slack, user, words):
    assert "Comparável incluído" in reply(slack, words, user=user, attachments=[forward(NEIGHBOR)])


def test_forwarded_comparables_are_for_the_home_that_the_words_bring(slack, user):
    for share in forward(NEIGHBOR), forward("segue", files=[slack.file("vizinhos.csv", CSV)]):
        reply(slack, EARLIER, user=user)
        text = reply(
            slack, "apto 77m2 em Moema, São Paulo, compara com estes", user=user, attachments=[share]
        )
        assert "Seus comparáveis" in text and "Apartamento, 77 m²" in text


def test_words_beside_several_forwards_are_answered_or_said_to_be_unused(slack, user):
    ads = {"user": user, "attachments": [forward(AD), forward(NEIGHBOR)]}
    assert "não usei" not in reply(slack, "tá caro?", **ads)
    assert "não usei" in reply(slack, "manda o relatório", **ads)
    assert "aluguel" in reply(slack, "qual aluga melhor?", **ads).splitlines()[0].lower()


def test_a_forward_with_no_ad_gets_no_number(slack, user):
    photo = slack.file("anuncio.jpg", b"")
    for share in forward("reunião às 10h"), forward("", files=[photo]), forward(AD, author_id="UBOT"):
        text = reply(slack, "quanto vale?", user=user, attachments=[share])
        assert text.startswith("Não achei nessa mensagem") and "R$" not in text


def test_a_forwards_files_are_read_and_a_preview_is_not(slack, user):
    preview = forward(AD, is_share=False)
    assert "Moema" in reply(slack, "quanto vale?", user=user, attachments=[preview])
    page = forward("", files=[slack.stub(slack.file("page.html", listing_page(1_234_000)))])
    assert "1.234.000" in reply(slack, "quanto vale?", user=user, attachments=[page])
    snippet = forward("", files=[slack.file("Untitled", AD, "text")])
    assert reply(slack, "tá caro?", user=user, attachments=[snippet]).startswith("R$ 800.000 está")


def test_pasted_cells_are_valued_as_their_file_is(slack, user):
    table = cells(*ROWS)
    messages = [
        {"files": [slack.file("imoveis.csv", CSV)]},
        {"blocks": [table]},
        {"attachments": [{"blocks": [table]}]},
        {"attachments": [forward("", message_blocks=[{"message": {"blocks": [table]}}])]},
    ]
    estimates = set()
    for message in messages:
        slack.direct("quanto vale?", user=user, **message)
        slack.next("files.completeUploadExternal")
        estimates |= set(pd.read_csv(io.BytesIO(slack.uploads[-1]), sep=";", decimal=",")["estimate"])
    assert len(estimates) == 1 and estimates.pop() > 500_000


def test_pasted_cells_can_be_comparables(slack, user):
    text = reply(slack, "compara com estes", user=user, attachments=[{"blocks": [cells(*ROWS)]}])
    assert "990.000" in text and "70 m²" in text


def test_a_stub_that_slack_will_not_complete_is_named_as_such(slack):
    assert "não me deixou baixar" in reply(slack, "", files=[{"id": "F0", "file_access": "check_file_info"}])


@pytest.mark.parametrize(
    ("origin", "is_slacks"),
    [
        ("https://files-origin.slack.com", True),
        ("http://files-origin.slack.com", False),
        ("https://files-origin.slack.com:8443", False),
        ("https://files-origin.slack.com.example", False),
        ("https://files.slack.com@elsewhere.example", False),
    ],
)
def test_a_redirect_is_followed_to_slack_alone(slack, monkeypatch, origin, is_slacks):
    hosts, send = [], httpx.HTTPTransport.handle_request

    def to_the_loopback(transport, request):
        hosts.append(request.url.host)
        local = httpx.Request("GET", slack.url + request.url.path, headers=request.headers)
        return send(httpx.HTTPTransport(), local)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", to_the_loopback)
    url = slack.moved(slack.file("a.csv", CSV), origin)["url_private_download"]
    upload = Upload("a.csv", "table", url.replace(slack.url, "https://files.slack.com"))
    if is_slacks:
        assert upload.download(WebClient(BOT_TOKEN)).decode() == CSV
    else:
        with pytest.raises(InputError):
            upload.download(WebClient(BOT_TOKEN))
        assert hosts == ["files.slack.com"]


@pytest.mark.parametrize(
    ("language", "ascending"),
    [
        ("pt", ["—", "−20%", "−3,5%", "0%", "+4%", "+21,5%"]),
        ("en", ["–", "−R$ 1,500", "R$ 900 + ?", "R$ 900,000", "R$ 1,200,000"]),
        ("pt", ["–", "2º", "10º"]),
        ("en", ["#2", "#10"]),
    ],
)
def test_a_column_of_figures_sorts_by_their_values(language, ascending):
    block = table_block(CardTable("t", ("x",), tuple((text,) for text in ascending[::-1])), language)
    assert sorted_by(block, "x") == ascending and not problems(block)


def test_the_shortcut_answers_privately_where_the_bot_is_no_member_and_can_be_shared(slack, user):
    slack.shortcut(AD, channel="CELSEWHERE", user=user)
    card = slack.next("respond")
    assert card.body["response_type"] == "ephemeral" and card.text.startswith("R$ 800.000 está")
    slack.click(card, "share", user=user)
    shared = slack.next("respond")
    assert (shared.body["response_type"], shared.text) == ("in_channel", card.text)


def test_the_shortcut_reads_an_apps_post_and_gives_no_number_for_chat(slack):
    post = [{"type": "section", "text": {"type": "mrkdwn", "text": AD}}]
    slack.shortcut("Novo anúncio", blocks=post, bot_id="BFEED")
    assert slack.next("respond").text.startswith("R$ 800.000 está")
    slack.shortcut("quanto vale?")
    assert slack.next("respond").text.startswith("Não achei nessa mensagem")


def test_the_manifests_prompts_are_answered_and_it_fits_slacks_limits(slack):
    view, (shortcut,) = MANIFEST["features"]["agent_view"], MANIFEST["features"]["shortcuts"]
    assert len(view["agent_description"]) <= 300 and len(view["suggested_prompts"]) <= 4
    assert len(shortcut["name"]) <= 24 and len(shortcut["description"]) <= 150
    starts = "Valor estimado", "R$ 950.000 está", "Bairros de São Paulo", "Estimated value"
    for prompt, start in zip(view["suggested_prompts"], starts, strict=True):
        assert start in reply(slack, prompt["message"], user="UPROMPTS")


def test_the_status_lasts_until_the_work_is_done_or_fails(slack):
    file, asked, release = slack.held(slack.file("imoveis.csv", CSV))
    slack.direct("", user="USTATUS", ts="700.1", files=[file])
    assert asked.wait(30) and eventually(lambda: slack.statuses["700.1"]) == ["processing"]
    slack.failures["agents.sessions.setStatus"] = [(500, {"ok": False, "error": "internal_error"})]
    release.set()
    assert slack.next("files.completeUploadExternal").body["thread_ts"] == "700.1"
    eventually(lambda: slack.statuses["700.1"] == ["processing", "active"])

    slack.failures["chat.postMessage"] = [(200, {"ok": False, "error": "fatal_error"})]
    assert "Algo deu errado" in reply(slack, EARLIER, user="USTATUS", ts="700.2")
    eventually(lambda: slack.statuses["700.2"] == ["processing", "active"])


def test_a_conversation_goes_on_inside_and_outside_the_agent_views_threads(slack):
    reply(slack, EARLIER, user="UAGENT", ts="701.1")
    reply(slack, AD, user="UAGENT", ts="701.2")
    assert "Moema" in reply(slack, "e com 2 vagas?", user="UAGENT", thread_ts="701.1")
    assert "Águas Claras" in reply(slack, "e com 2 vagas?", user="UAGENT", thread_ts="701.2")
    slack.direct("e com 3 vagas?", user="UAGENT")
    card = slack.next("chat.postMessage")
    assert "Águas Claras" in card.text
    slack.click(card, "rent", user="UAGENT")
    slack.next("chat.postMessage")
    assert "Aluguel estimado" in reply(slack, "e com 1 vaga?", user="UAGENT")


def test_an_app_without_the_agent_view_gets_no_status_and_cards_that_head_threads(no_bot_yet, tmp_path):
    no_bot_yet.granted.remove("assistant:write")
    with no_bot_yet.running_bot(tmp_path / "log"):
        no_bot_yet.direct(EARLIER)
        card = no_bot_yet.next("chat.postMessage")
        assert not card.body.get("thread_ts") and "Águas Claras" in reply(no_bot_yet, AD)
        assert "Moema" in reply(no_bot_yet, "e com 2 vagas?", thread_ts=card.ts)
    assert not no_bot_yet.violations

"""Each answer is about the right home, whatever is slow and whoever else is writing."""

import io

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.helpers import eventually
from tests.portal import listing_page
from tests.slack.block_kit import shown
from tests.slack.test_buttons import MOEMA, sheet
from tests.slack.test_files import TABLE

BOTAFOGO = "apto 70 m2 2 quartos Botafogo, Rio de Janeiro"
OWN, WAITS = "Seus comparáveis", "na fila"


def said(slack):
    return slack.next("chat.postMessage")


def valued(slack):
    return slack.next("files.completeUploadExternal")


def value_in(call):
    return next(line for line in call.text.splitlines() if "Com os seus ajustes" in line)


def others_go_on(slack):
    slack.direct("ajuda", user="UOTHER")
    assert "Valor estimado" not in said(slack).text


def test_a_follow_up_waits_for_the_link_before_it(slack):
    portal, before = slack.portal, len(slack.portal.requests)
    portal.released.clear()
    slack.direct(portal.serve("/imovel/ordem", portal.hanging(listing_page(1_234_000))), user="ULINK")
    slack.ack(slack.direct(BOTAFOGO, user="ULINK"))
    eventually(lambda: len(portal.requests) > before)
    others_go_on(slack)
    portal.released.set()
    assert "1.234.000" in said(slack).text and "Botafogo" in said(slack).text


def test_a_direct_message_waits_for_a_link_in_one_of_its_threads(slack):
    portal = slack.portal
    portal.released.clear()
    link = portal.serve("/imovel/fio", portal.hanging(listing_page(1_234_000)))
    slack.direct(link, user="UFIO", thread_ts="75.1")
    slack.ack(slack.direct(BOTAFOGO, user="UFIO"))
    others_go_on(slack)
    portal.released.set()
    assert "1.234.000" in said(slack).text and "Botafogo" in said(slack).text


def test_a_burst_is_answered_in_order(slack):
    areas = range(60, 72)
    for area in areas:
        slack.direct(f"apto 2 quartos {area}m2 Moema", user="UBURST")
    assert all(f"{area} m²" in said(slack).text for area in areas)


def test_comparables_that_wait_are_for_the_home_of_their_moment(slack):
    file, asked, released = slack.held(slack.file("vizinhos.csv", sheet(6)))
    slack.direct("apto 2 quartos 80m2 em Rio Branco, AC, compara com estes", user="UWAIT", files=[file])
    assert asked.wait(30)
    slack.direct(BOTAFOGO, user="UWAIT", ts="9002.0")
    slack.ack(slack.direct(MOEMA, user="UWAIT", ts="9001.0"))  # sent earlier, and delivered later
    others_go_on(slack)
    released.set()
    first, second, third = said(slack).text, said(slack).text, said(slack).text
    assert "Rio Branco" in first and OWN in first
    assert "Moema" in second and "Botafogo" in third and OWN not in second + third
    slack.direct("e com 2 vagas?", user="UWAIT")
    assert "Botafogo" in said(slack).text


@pytest.mark.parametrize("words", ["", "segue a planilha"])
def test_in_a_shared_thread_only_who_was_asked_gives_comparables(slack, words):
    thread = f"7{len(words)}.1"
    slack.mention(MOEMA, ts=thread)
    slack.click(said(slack), "comparables")
    said(slack)
    slack.mention(words, user="U2", thread_ts=thread, files=[slack.file("carteira.csv", TABLE)])
    valued(slack)
    slack.mention("", thread_ts=thread, files=[slack.file("vizinhos.csv", sheet(6))])
    assert OWN in said(slack).text


def test_in_a_shared_thread_each_goes_on_from_their_own_home(slack):
    def reply(words, user):
        slack.mention(words, user=user, thread_ts="76.1")
        return said(slack).text

    slack.mention(f"{MOEMA}, compara com estes", ts="76.1", files=[slack.file("vizinhos.csv", sheet(6))])
    assert OWN in said(slack).text and "Botafogo" in reply(BOTAFOGO, "U2")
    both = reply("qual é melhor?", "U1")
    assert "Moema" in both and "Botafogo" in both
    own = reply("e com 3 vagas?", "U1")
    assert "Moema" in own and "outra pessoa" not in own
    assert "outra pessoa" in reply("e com 2 vagas?", "U3")
    assert "Botafogo" in reply("e com 2 vagas?", "U2")


def test_in_a_shared_thread_a_photo_is_only_on_its_senders_report(slack):
    Image.new("RGB", (400, 300)).save(jpeg := io.BytesIO(), "JPEG")
    slack.mention(MOEMA, ts="72.2", files=[slack.file("sala.jpg", jpeg.getvalue())])
    said(slack)
    for user, photos in (("U2", 0), ("U1", 1)):
        slack.mention("manda o relatório", user=user, thread_ts="72.2")
        valued(slack)
        assert len(PdfReader(io.BytesIO(slack.uploads[-1])).pages[0].images) == photos


def replies_go_on_from_their_threads(slack):
    slack.direct(MOEMA, user="UTHREAD", ts="73.3")
    slack.direct(BOTAFOGO, user="UTHREAD")
    card, _ = said(slack), said(slack)
    under_card = card.body.get("thread_ts") or card.ts
    for thread, home in ((under_card, "Moema"), ("73.3", "Moema"), (None, "Botafogo")):
        slack.direct("e com 2 vagas?", user="UTHREAD", thread_ts=thread)
        reply = said(slack)
        assert home in reply.text and thread in (None, reply.body.get("thread_ts"))
    slack.direct("e com 2 vagas?", user="UTHREAD", thread_ts="1.01")
    assert "Valor estimado" not in said(slack).text


def test_a_reply_in_a_direct_thread_is_about_the_card_or_message_above_it(slack):
    replies_go_on_from_their_threads(slack)


def test_it_is_so_without_the_agent_view_too(no_bot_yet, tmp_path):
    no_bot_yet.granted.remove("assistant:write")
    with no_bot_yet.running_bot(tmp_path / "log"):
        replies_go_on_from_their_threads(no_bot_yet)


def test_a_shared_card_keeps_adjustments_and_comparables_in_its_buttons_and_thread(slack):
    slack.command("/appraise", f"{MOEMA}, +10% pela reforma")
    slack.click(slack.next("respond"), "comparables")
    slack.submit(slack.next("views.open").body["view"], sheet=[slack.file("vizinhos.csv", sheet(6))])
    card = slack.next("respond")
    assert "Reforma" in card.text and OWN in card.text
    slack.click(card, "share")
    shared = said(slack)
    assert shared.text == card.text and any("Reforma" in line for line in shown(shared.body))
    slack.next("delete_original")
    slack.mention("quanto vale?", user="U2", thread_ts=shared.ts)
    assert value_in(said(slack)) == value_in(card)
    slack.click(shared, "adjust", "U2")
    slack.submit(slack.next("views.open").body["view"])
    assert value_in(slack.next("respond")) == value_in(card)
    slack.click(shared, "report", "U2")
    assert value_in(card).strip() in valued(slack).body["initial_comment"]
    slack.next("respond")


def test_a_question_beside_a_file_is_not_about_the_earlier_home(slack):
    slack.direct(BOTAFOGO, user="UBESIDE")
    slack.direct("quanto vale?", user="UBESIDE", files=[slack.file("a.html", listing_page(1_234_000))])
    assert "Botafogo" in said(slack).text and "1.234.000" in said(slack).text


def test_people_take_turns_and_who_waits_is_told_once(slack):
    first, asked, released = slack.held(slack.file("0.csv", TABLE))
    slack.mention("", ts="74.1", files=[first, *(slack.file(f"{n}.csv", TABLE) for n in (1, 2))])
    assert asked.wait(30) and WAITS in said(slack).text
    slack.mention("", user="U2", ts="74.2", files=[slack.file("outro.csv", TABLE)])
    told = said(slack)
    assert WAITS in told.text and told.body["thread_ts"] == "74.2"
    released.set()
    assert [valued(slack).body["thread_ts"] for _ in range(4)] == ["74.1", "74.2", "74.1", "74.1"]


def test_a_large_table_delays_neither_a_small_file_nor_its_senders_questions(slack):
    large, asked, released = slack.held(slack.file("grande.csv", TABLE) | {"size": 9 * 2**20})
    slack.direct("", user="ULARGE", files=[large])
    assert asked.wait(30)
    slack.direct("", user="USMALL", files=[slack.file("pequeno.csv", TABLE)])
    assert "pequeno" in valued(slack).body["files"]
    slack.direct(MOEMA, user="ULARGE")
    assert "Moema" in said(slack).text
    released.set()
    assert "grande" in valued(slack).body["files"]

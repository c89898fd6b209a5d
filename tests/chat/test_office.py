import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest

from avm import Appraiser, chat, office
from avm.chat import Conversation, LanguageModel
from avm.office import Member, Office, database, find_appraisals, find_homes
from tests import made_up
from tests.helpers import few_trees

PASCAL = "apto 70 m² na Rua Pascal, Campo Belo, São Paulo"
DEAL = "vendemos um apto de 70m2 na Rua Pascal, Campo Belo, São Paulo por 800 mil"
STOCK = made_up.listings(12).drop(columns=["url", "date"]).assign(id=[f"AP{n:04}" for n in range(12)])
PRICE = STOCK.price[3]
LOADED = {}


@pytest.fixture(scope="module", autouse=True)
def quick_fits():
    with few_trees():
        yield


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("talk")
    STOCK.to_csv(folder / "crm.csv", index=False)
    made_up.listings(2, seed=1).assign(id=["AP0007", "1234"]).to_csv(folder / "branch.csv", index=False)
    made = Office.create(folder / "office")
    for name in ("crm", "branch"):
        office.add(made, folder / f"{name}.csv", name=name)
    return made.folder


@pytest.fixture
def ana(stocked, tmp_path):
    return Member(Office(shutil.copytree(stocked, tmp_path / "office")), "ana", may_record=True)


def appraiser_of(member):
    """Loaded once for all the copies of an office that have the same model."""
    path = member and member.office.model_path
    content = path and path.read_bytes()
    if content not in LOADED:
        LOADED[content] = Appraiser(path)
    return LOADED[content]


def talk(member, *messages, after=None):
    appraiser = appraiser_of(member)
    for message in messages:
        last = after and Conversation.model_validate_json(after.conversation.model_dump_json())
        after = chat.ask(appraiser, message, last, member=member)
    return after


def deals(member):
    with member.office.reading() as connection:
        return [tuple(row) for row in connection.execute("SELECT price FROM homes WHERE basis = 'sold'")]


@pytest.mark.parametrize(
    "text",
    [
        "avalia o AP0003",
        "ap-0003",
        "avalia o Ap 0003",
        "quanto vale o ap3?",
        "appraise AP0003",
        "dá uma olhada no AP0003 pra mim, tá caro?",
    ],
)
def test_a_code_however_spelled_brings_its_listing_and_price(ana, text):
    answer = talk(ana, text)
    assert (answer.conversation.subject.id, answer.judgement.listing.price) == ("AP0003", PRICE)
    assert answer.judgement.verdict


def test_a_listing_is_left_out_of_its_own_value_whatever_its_price(ana):
    first = talk(ana, "avalia o AP0003")
    cut = talk(ana, f"baixou pra {PRICE * 0.9:.0f}", after=first)
    by_id = appraiser_of(ana).appraise(first.appraisal.property, id="AP0003")
    assert cut.conversation.price != PRICE
    assert first.appraisal.estimate == cut.appraisal.estimate == by_id.estimate


def test_the_words_beside_a_code_are_a_follow_up(ana):
    assert talk(ana, "quanto aluga o AP0003?").appraisal.operation == "rent"
    assert talk(ana, "avalia o AP0003 por 900 mil").judgement.listing.price == 900_000
    assert talk(ana, "manda o relatório do AP0003").attachments
    assert talk(ana, "compara o AP0003 com o AP0004").kind == "shortlist"


def test_a_number_is_a_code_only_where_it_is_named_as_one(ana):
    assert talk(ana, "avalia o 1234").conversation.subject.id == "1234"
    for text in ("casa 1234 m² no Cambuí, Campinas", "ap 3 quartos 70 m² no Cambuí, Campinas"):
        assert talk(ana, text).conversation.subject.id is None


def test_an_unknown_code_says_so_and_a_shared_one_asks(ana, avm):
    assert "branch: " in avm("ask", "avalia o AP0007", "--office", ana.office.folder).refusal
    assert "não tem imóvel com o código “AP9999”" in talk(ana, "avalia o AP9999").card.text()
    asked = talk(ana, "fechamos o AP0007 por 500 mil")
    assert [choice.label.split(":")[0] for choice in asked.choices] == ["crm", "branch"]
    assert (
        talk(ana, asked.choices[0].label, after=asked).conversation.waiting_deal.home.area_m2
        == STOCK.area_m2[7]
    )


@pytest.mark.parametrize(
    "text",
    [
        "quais imóveis estão fora do preço?",
        "revisão da carteira",
        "which listings are mispriced?",
        "o que tá encalhado?",
    ],
)
def test_the_review_comes_with_its_table_and_workbook(ana, text):
    answer = talk(ana, text)
    assert len(answer.figures.listings) == 14
    assert answer.tables[0].rows
    assert answer.attachments[0].make().startswith(b"PK")


def test_a_deal_is_stored_once_and_only_when_its_teller_confirms(ana, avm):
    mistaken = talk(ana, f"fechamos o AP0003 por {PRICE * 0.9:.0f}")
    shown = talk(ana, f"não, foi {PRICE:.0f}", after=mistaken)
    appraiser, yes = appraiser_of(ana), shown.choices[0].commands
    rui = replace(ana, person="rui")
    assert talk(rui, "sim", after=shown).error
    assert chat.press(appraiser, yes, shown.conversation, "pt", rui).error
    talk(ana, "não", "sim", after=shown)
    assert deals(ana) == []
    assert "registrado" in talk(ana, "sim", after=shown).card.title
    assert "já estava" in chat.press(appraiser, yes, shown.conversation, "pt", ana).card.title
    old_button = chat.press(appraiser, mistaken.choices[0].commands, mistaken.conversation, "pt", ana)
    assert "nada foi registrado" in old_button.card.text()
    assert "substitui o negócio" in talk(ana, f"fechamos o AP0003 por {PRICE * 0.9:.0f}").card.text()
    assert deals(ana) == [(PRICE,)]
    assert (
        "negócio registrado" in avm("appraise", "AP0003", "--office", ana.office.folder, "--lang", "pt").out
    )
    assert find_homes(ana.office, "AP0003")[-1].recorded_by == "ana"


@pytest.mark.parametrize(
    ("when", "month"),
    [("ontem", "2026-09"), ("", "2026-10"), ("dia 15/11", "2025-11"), ("em março", "2026-03"),
     ("em 12/08/26", "2026-08"), ("em julho de 2025", "2025-07")],
)  # fmt: skip
def test_a_described_deal_is_shown_back_with_its_month(ana, monkeypatch, when, month):
    monkeypatch.setattr(Office, "today", lambda self: date(2026, 10, 1))
    deal = talk(ana, f"{DEAL} {when}").conversation.waiting_deal.home
    assert (deal.price, deal.area_m2, deal.address, deal.date) == (800_000, 70, "Rua Pascal", month)


def test_a_deal_that_lacks_a_fact_goes_on_once_it_is_given(ana):
    asked = talk(ana, "vendemos um apto no Cambuí, Campinas por 600 mil")
    assert not asked.conversation.awaits_deal
    assert talk(ana, "70 m²", after=asked).conversation.waiting_deal.home.area_m2 == 70


def test_a_fact_corrected_before_the_yes_is_shown_back_again(ana):
    deal = talk(ana, DEAL, "na verdade são 80 m²").conversation.waiting_deal.home
    assert (deal.area_m2, deal.price) == (80, 800_000)


def test_a_deal_with_a_what_ifs_facts_warns_of_them(ana):
    shown = talk(ana, "avalia o AP0003", "e com mais uma vaga?", f"fechamos por {PRICE:.0f}")
    assert "Confira se são os reais" in shown.card.text()


def test_an_implausible_price_is_questioned_and_can_be_corrected(ana):
    doubted = talk(ana, DEAL.replace("800", "80"))
    assert "Está certo?" in doubted.card.text()
    corrected = talk(ana, "não, foi 800 mil", after=doubted)
    assert corrected.conversation.waiting_deal.home.price == 800_000
    assert not corrected.card.warnings
    # With one code, the two buttons cannot store two deals.
    assert corrected.conversation.waiting_deal.home.id == doubted.conversation.waiting_deal.home.id


@pytest.mark.parametrize(
    "text",
    ["vendemos um igual no mesmo prédio por 900 mil", "o vizinho vendeu por 900 mil",
     "e se fechamos por 800 mil", "não fechamos por 800 mil", "fechamos por 800 mil?"],
)  # fmt: skip
def test_a_comparable_or_a_supposed_deal_is_not_offered_for_recording(ana, text):
    assert not talk(ana, PASCAL, text).conversation.awaits_deal


def test_history_has_no_row_for_a_follow_up_that_changes_nothing(ana):
    talk(ana, PASCAL, "por que esse valor?", "por quanto anuncio?")
    talk(ana, PASCAL)
    talk(ana, "como ficou aquele da Rua Pascal?", "por que esse valor?")
    (kept,) = find_appraisals(ana.office)
    assert (kept.asker, kept.facts["address"]) == ("ana", "Rua Pascal")
    assert kept.provenance["model_sha256"] == appraiser_of(ana).model.sha256


def test_a_recalled_home_has_its_old_value_beside_todays(ana, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Office, "today", lambda self: date(2026, 10, 1))
        talk(ana, PASCAL)
        talk(ana, PASCAL.replace("70", "90"))
    which = talk(replace(ana, person="rui"), "como ficou aquele da Rua Pascal?")
    assert talk(ana, "o que eu avaliei hoje?").choices == which.choices
    recalled = talk(ana, "a segunda", after=which)
    assert recalled.conversation.home["area_m2"] == 70
    assert recalled.card.lines[0].startswith("Em 01/10/2026") and "Hoje: R$" in recalled.card.lines[0]
    assert len(find_appraisals(ana.office)) == 2


def test_what_was_asked_in_private_is_shown_only_to_its_asker_in_private(ana, avm):
    in_private, question = replace(ana, is_private=True), "como ficou aquele da Rua Pascal?"
    talk(in_private, PASCAL)
    assert talk(in_private, question).appraisal
    for other in (ana, replace(in_private, person="rui"), replace(in_private, person=None)):
        assert talk(other, question).error
    command = ("office", "history", "pascal", "--office", ana.office.folder, "--json")
    assert avm(*command).json["appraisals"] == avm(*command, "--person", "ana").json["appraisals"] == []


@pytest.mark.parametrize(
    "text",
    [
        "avalia o AP0003",
        "revisão da carteira",
        "fechamos o AP0003 por 850 mil",
        "como ficou aquele da Rua Pascal?",
    ],
)
def test_with_no_member_an_offices_request_gets_one_sentence(text):
    assert talk(None, text).card.text().endswith("não estão disponíveis nesta conversa.")


def test_a_guest_cannot_follow_up_on_a_members_listing(ana):
    answer = talk(None, "por que esse valor?", after=talk(ana, "avalia o AP0003"))
    assert not (answer.appraisal or answer.conversation.homes)


def test_no_request_of_the_office_reaches_the_language_model(ana, server):
    appraiser, model, last = appraiser_of(ana), LanguageModel.from_environment(), None
    for text in ("quanto aluga o AP0003?", "revisão da carteira", "como ficou o do AP0003?", DEAL, "não"):
        last = chat.ask(appraiser, text, last, None, model, ana).conversation
    assert not server.requests


def test_a_locked_database_does_not_lose_the_answer(ana, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(ana.office.database_path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        answer = talk(ana, "avalia o AP0003")
    assert answer.judgement.verdict
    assert "Não foi possível guardar" in answer.card.warnings[0]

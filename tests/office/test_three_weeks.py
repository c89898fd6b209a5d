"""Three weeks of an agency, through the terminal, an MCP client and Slack."""

import asyncio
import io
import json
import re
from contextlib import closing
from datetime import date, timedelta

import openpyxl
import pytest
from mcp import Client

from avm.office import Models, Office
from avm_mcp.server import Server
from tests.slack.agency import stock, write_feed
from tests.slack.loopback import Slack

NEARBY = "apto 2 quartos 70m2 na Rua Gaivota, 250, Moema, São Paulo"


class Agency:
    """The week is that of the terminal's clock. The third begins today, which is the bot's day throughout."""

    def __init__(self, folder, avm, slack):
        self.folder, self.avm, self.slack, self.week = folder, avm, slack, 1
        self.homes, self.feed = stock(30), folder / "feed.xml"
        self.server = None

    def today(self):
        return date.today() - timedelta(weeks=3 - self.week)

    def office(self, *arguments):
        write_feed(self.feed, self.homes)
        return self.avm("office", *arguments, "--json").json

    def reviewed(self):
        return {listing["id"]: listing for listing in self.office("review")["listings"]}

    def bot(self):
        return self.slack.running_bot(self.folder / "log", "--digest-channel", "vendas")

    def says(self, text, user="U1"):
        self.slack.direct(text, user=user)
        return self.slack.next("chat.postMessage", 120)

    def digest(self):
        posted = self.slack.next("chat.postMessage")
        assert posted.channel == "C1"
        return posted.text

    def mcp(self, tool, **arguments):
        """One server for the three weeks."""
        self.server = self.server or Server(Models(office=Office.named()))

        async def call():
            async with Client(self.server) as client:
                return await client.call_tool(tool, arguments)

        result = asyncio.run(call())
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def value_nearby(self):
        """It is the same at every door."""
        by_terminal = self.avm("appraise", NEARBY, "--json").json["estimate"]
        assert self.mcp("appraise", description=NEARBY)["estimate"] == pytest.approx(by_terminal)
        title = self.avm("ask", NEARBY, "--lang", "pt").out.splitlines()[0]
        assert "R$" in title and title in self.says(NEARBY).text
        return by_terminal


@pytest.fixture
def agency(no_bot_yet, avm, tmp_path, monkeypatch):
    agency = Agency(tmp_path, avm, no_bot_yet)
    monkeypatch.setenv("AVM_OFFICE", str(tmp_path / "office"))
    monkeypatch.setattr(Office, "today", lambda office: agency.today())
    return agency


@pytest.fixture
def no_bot_yet():
    with closing(Slack()) as slack:
        yield slack


def test_three_weeks(agency):
    slack, fair_price = agency.slack, agency.homes["AP0003"]["ListPrice"]

    # Week 1: the feed, with one flat priced far too high, and the first review.
    agency.homes["AP0003"]["ListPrice"] = round(1.6 * fair_price)
    agency.office("add", agency.feed)
    listings = agency.reviewed()
    assert len(listings) == 30 and next(iter(listings)) == "AP0003"
    assert listings["AP0003"]["difference_percent"] > 30
    with agency.bot():
        assert "AP0003" in agency.digest()
        assert "AP0003" in agency.says("revisão da carteira").text
        slack.next("files.completeUploadExternal")
        assert "AP0003" in str(list(openpyxl.load_workbook(io.BytesIO(slack.uploads[-1])).active.values))
        by_mcp = agency.mcp("appraise", description="avalia o AP0003")
        assert by_mcp["estimate"] == pytest.approx(listings["AP0003"]["estimate"], rel=0.01)
        agency.says("apto 3 quartos 120m2 na Rua Pascal, Campo Belo, São Paulo", "U2")

        # Week 2: its price is cut, and a broker closes a deal well above the street's prices.
        agency.week, agency.homes["AP0003"]["ListPrice"] = 2, fair_price
        assert [home["id"] for home in agency.office("update")["repriced"]] == ["AP0003"]
        assert re.search(r"Com novo preço\W+AP0003: R\$.+antes R\$", agency.digest())
        cut = agency.reviewed()["AP0003"]
        assert (cut["days_listed"], len(cut["cuts"])) == (7, 1) and abs(cut["difference_percent"]) < 15
        before = agency.value_nearby()
        question = agency.says("fechamos o AP0008 por 1 milhão")
        assert agency.value_nearby() == before  # until it is confirmed
        slack.click(question, next(iter(question.buttons)))
        slack.next("chat.postMessage", 120)
        assert agency.value_nearby() > 1.002 * before
        last_card = agency.says("avalia o AP0003")

    # Week 3: a home is withdrawn while the bot is down.
    agency.week = 3
    del agency.homes["AP0020"]
    assert [home["id"] for home in agency.office("update")["withdrawn"]] == ["AP0020"]
    assert not {"AP0020", "AP0008"} & set(agency.reviewed())
    with agency.bot():
        assert re.search(r"Retirados\W+AP0020", agency.digest())
        assert "Inhambu" in agency.says("e com 2 vagas?").text
        slack.click(last_card, "report")
        slack.next("files.completeUploadExternal")
        assert slack.uploads[-1].startswith(b"%PDF")
        assert "120" in agency.says("como ficou aquele da Rua Pascal?", "U2").text
        assert "120" not in agency.says("como ficou aquele da Rua Pascal?", "U1").text
    assert "Pascal" not in json.dumps(agency.office("history"))
    assert (slack.violations, slack.untaken("chat.postMessage")) == ([], [])

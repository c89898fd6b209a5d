"""A broker's whole job in one thread, through the real bot."""

import io

from pypdf import PdfReader

from avm.views import cards
from tests.portal import listing_page
from tests.slack.block_kit import shown

AD = """🏠 VENDO apartamento no Centro!
📍 70 m², 2 quartos, 1 vaga
💰 R$ 750.000
Fale com a Ana: (48) 99999-0000, imobsol.com.br"""
PLACE = "Centro, Florianópolis - SC"
HOME = {
    "property_type": "apartment",
    "city": "Florianópolis",
    "neighborhood": "Centro",
    "area_m2": 70,
    "bedrooms": 2,
}
NEIGHBOURS = [{"area_m2": 60 + 5 * n, "price": 700_000 + 50_000 * n} for n in range(5)]


def test_from_a_pasted_ad_to_the_report(slack, starter):
    def reply():
        message = slack.next("chat.postMessage")
        assert message.body["thread_ts"] == "18.1"
        return message

    def say(text):
        slack.mention(text, thread_ts="18.1")
        return reply()

    def press(card, action):
        slack.click(card, action)
        return reply()

    question = say(AD)
    assert "R$" not in question.text
    labels = {button["text"]["text"]: action for action, button in question.buttons.items()}

    verdict = press(question, labels[PLACE])
    grade = cards.grade_line(starter.appraise("", **HOME, parking=1, language="pt"), 750_000)
    assert list(shown(verdict.body)[:2]) == [f"Local: {PLACE}", grade]

    changed = say("e com 2 vagas?")
    alone = cards.value_title(starter.appraise("", **HOME, parking=2, language="pt"))
    assert "2 vagas" in changed.text and "750.000" in changed.text and alone in changed.text

    press(changed, "comparables")
    page = listing_page(820_000, area=72, neighborhood="Centro", city="Florianópolis", state="SC")
    ads = [f"apto {home['area_m2']} m² por R$ {home['price']}" for home in NEIGHBOURS]
    compared = say("\n\n".join([slack.portal.serve("/imovel/vizinho", page), *ads]))
    assert "Seus comparáveis" in compared.text and "820.000" in compared.text and alone not in compared.text

    rent = starter.appraise("", **HOME, parking=2, operation="rent", language="pt")
    assert shown(press(compared, "rent").body)[0] == cards.value_title(rent)
    assert PLACE in shown(press(changed, "nearby").body)[0]

    slack.click(compared, "report")
    upload = slack.next("files.completeUploadExternal")
    report = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(slack.uploads[-1])).pages)
    assert (upload.channel, upload.body["thread_ts"]) == ("C1", "18.1")
    assert all(words in report for words in ("Imobiliária Exemplo", "750.000", "820.000", "Florianópolis"))

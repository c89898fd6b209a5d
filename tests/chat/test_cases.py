"""Messages that release 0.1.0 got wrong, by the kinds that the router answers for."""

import json

import pytest

from avm.chat import ask


@pytest.fixture(scope="module")
def answers(shared, starter):
    """By kind: each case, the answer before it, and its own."""
    cases = [json.loads(line) for line in (shared / "cases" / "texts.jsonl").read_text("utf-8").splitlines()]

    def of(kind):
        chosen = [case for case in cases if case["kind"] == kind]
        assert chosen
        for case in chosen:
            before = ask(starter, case["after"]) if "after" in case else None
            yield case, before, ask(starter, case["text"], before and before.conversation)

    return of


@pytest.mark.parametrize(
    "kind", ["followup_words_become_neighbourhood", "followup_relative", "followup_routing"]
)
def test_a_follow_up_is_answered_of_the_same_place(answers, kind):
    for case, before, answer in answers(kind):
        assert answer.result, case
        assert answer.conversation.home["neighborhood"] == before.facts["neighborhood"], case


def test_a_new_subject_takes_no_fact_from_the_last_home(answers):
    for case, _, answer in answers("followup_stale_facts"):
        if "ask for its area" in case["expected"]:
            assert answer.error.field == "area_m2", case
        else:
            assert answer.kind == "market", case


SP, RIO = "São Paulo - SP", "Rio de Janeiro - RJ"
# By words that tell a question from the others: what its answer must hold.
MARKET_ANSWERS = {
    "consigo comprar": {"question": "budget", "amount": 600_000, "place": SP},
    "onde compro": {"question": "budget", "amount": 600_000, "place": RIO, "bedrooms": 2},
    "quantos metros": {"question": "budget", "amount": 600_000, "place": "Águas Claras - DF"},
    "can I buy": {"question": "budget", "amount": 600_000, "place": RIO},
    "quanto custa": {"question": "price", "places": ["Copacabana"], "bedrooms": 2},
    "metro em Pinheiros": {"question": "price", "places": ["Pinheiros"]},
    "Setor Bueno": {"question": "price", "places": ["Setor Bueno"]},
    "rentabilidade": {"question": "price", "places": ["Copacabana"], "has_yields": True},
    "mais caros": {"question": "rank", "within": SP, "by": "price", "lowest_first": False},
    "mais baratos": {"question": "rank", "within": RIO, "by": "price", "lowest_first": True},
    "cheapest": {"question": "rank", "within": SP, "by": "price", "lowest_first": True},
    "yield": {"question": "rank", "within": SP, "by": "yield", "lowest_first": False, "has_yields": True},
    "Moema ou": {"question": "compare", "places": ["Moema", "Pinheiros"]},
    "e Flamengo": {"question": "compare", "places": ["Botafogo", "Flamengo"], "area_m2": 70, "bedrooms": 2},
    "Leblon and": {"question": "compare", "places": ["Leblon", "Ipanema"]},
    "mais valorizou": {"question": "trend", "city": "Goiânia - GO"},
    "12 meses": {"question": "trend", "city": "Florianópolis - SC", "months": 12},
    "since 2020": {"question": "trend", "city": "Florianópolis - SC", "first": "2020-01"},
    "paguei": {"question": "trend", "city": "Águas Claras - DF", "first": "2020-06", "paid": 600_000},
    "quanto aluga": {"kind": "appraisal", "operation": "rent", "place": f"Botafogo, {RIO}"},
}
# These have no figure for an answer, so it is their words that must be right.
WORDED_ANSWERS = {
    "quanto tempo": ("refusal", "Time on the market is not known"),
    "faixa": ("help", "Why the range is wide"),
    "os dados": ("help", "Where the data comes from"),
    "laudo": ("help", "not a signed appraisal"),
}


def gist(answer):
    assert answer.result, answer.card.text()
    result = answer.result.model_dump()
    rows = result.get("rows", ())
    return {
        **result.get("home", {}),
        **result,
        "kind": answer.kind,
        "places": [row["name"] for row in rows],
        "has_yields": bool(rows) and all(row.get("gross_yield_percent") for row in rows),
        "months": len(result.get("points", ())) - 1,
    }


@pytest.mark.slow
def test_a_market_question_gets_its_answer_or_is_told_what_is_not_known(answers, starter):
    for case, _, answer in answers("market_question"):
        (words,) = [words for words in MARKET_ANSWERS | WORDED_ANSWERS if words in case["text"]]
        if expected := MARKET_ANSWERS.get(words):
            found = gist(answer)
            assert {name: found.get(name) for name in expected} == expected, case
        else:
            kind, phrase = WORDED_ANSWERS[words]
            assert answer.kind == kind, case
            assert phrase in ask(starter, case["text"], language="en").card.text(), case


@pytest.mark.parametrize(
    "kind", ["slack_markup", "false_refusal_state", "false_refusal_type", "false_refusal_numbers"]
)
def test_a_home_is_valued_whatever_surrounds_it(answers, kind):
    assert [case["text"] for case, _, answer in answers(kind) if not answer.appraisal] == []


def test_a_sentence_about_a_term_gets_its_entry(answers):
    assert {answer.kind for _, _, answer in answers("glossary")} == {"glossary"}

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


def test_a_market_question_gets_its_answer_or_is_told_what_is_not_known(answers):
    for case, _, answer in answers("market_question"):
        if answer.error:
            assert answer.error.field == "question", case
        elif answer.kind == "appraisal":
            assert answer.appraisal.operation == "rent", case
        else:
            assert answer.kind in ("market", "help"), case


@pytest.mark.parametrize(
    "kind", ["slack_markup", "false_refusal_state", "false_refusal_type", "false_refusal_numbers"]
)
def test_a_home_is_valued_whatever_surrounds_it(answers, kind):
    assert [case["text"] for case, _, answer in answers(kind) if not answer.appraisal] == []


def test_a_sentence_about_a_term_gets_its_entry(answers):
    assert {answer.kind for _, _, answer in answers("glossary")} == {"glossary"}

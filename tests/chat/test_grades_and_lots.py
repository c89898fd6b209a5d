import pytest

from avm.chat import ask


@pytest.mark.parametrize(
    ("text", "change"), [("é reformado", {"condition": "renovated"}), ("terreno de 600", {"lot_m2": 600})]
)
def test_a_follow_up_changes_the_home(starter, text, change):
    last = ask(starter, "casa 150m2 3 quartos Santa Felicidade Curitiba").conversation
    assert ask(starter, text, last).conversation.home == last.home | change


def test_a_markets_price_names_the_grade_that_it_does_not_count(starter):
    answer = ask(starter, "quanto custa o m² de apto reformado em Moema?")
    assert any("reformado" in warning for warning in answer.card.warnings)

"""The rules that hold whatever the wording, tested on commands with no language at all."""

import io

import pytest
from hypothesis import given, settings, strategies as st
from pypdf import PdfReader

from avm import Adjustment, PricedHome
from avm.chat import Conversation, commands as c, press
from avm.chat.answering import answer
from avm.chat.conversation import MOST_HOMES, MOST_UNDONE
from avm.chat.interpretation import Interpretation

SP = {"state": "SP", "city": "São Paulo", "property_type": "apartment"}
FLAT = c.NewHome(facts=SP | {"neighborhood": "Perdizes", "area_m2": 95, "bedrooms": 3, "parking": 1})
OTHER = c.NewHome(facts=SP | {"neighborhood": "Moema", "area_m2": 70})
ASKING = c.SetPrice(amount=1_100_000)
quick = settings(max_examples=20, derandomize=True, deadline=None)


def talk(appraiser, *messages, after=None):
    """The last answer. The conversation goes through its shortest JSON each time, as in a button."""
    conversation = after.conversation if after else Conversation()
    for message in messages:
        found = press(appraiser, message if isinstance(message, list) else [message], conversation, "pt")
        conversation = Conversation.model_validate_json(
            found.conversation.model_dump_json(exclude_defaults=True)
        )
        assert conversation == found.conversation
    return found


def comparable(price, **told):
    return c.AddComparable(home=PricedHome(price=price, area_m2=95, **told))


def adjustment(percent, reason="vista"):
    return c.Adjust(adjustment=Adjustment(percent=percent, reason=reason))


facts = st.one_of(
    st.fixed_dictionaries({"age": st.integers(2, 70)}),
    st.fixed_dictionaries({"parking": st.integers(2, 4)}),
    st.fixed_dictionaries({"area_m2": st.integers(96, 130)}),
    st.fixed_dictionaries({"floor": st.integers(1, 20)}),
    st.fixed_dictionaries({"condo_fee": st.integers(500, 999)}),
)
changes = st.one_of(
    facts.map(lambda stated: c.ChangeFacts(facts=stated)),
    st.integers(900, 1099).map(lambda thousands: c.SetPrice(amount=thousands, may_be_thousands=True)),
    st.integers(1, 9).map(lambda percent: c.MovePrice(percent=-percent)),
    st.integers(900, 1300).map(lambda thousands: comparable(1000 * thousands)),
    st.integers(1, 15).map(adjustment),
    st.sampled_from([OTHER, c.Remove(what="home"), c.PickHome(position=1), c.Remove(what="adjustment")]),
)


@quick
@given(st.one_of(st.floats(0.02, 0.38), st.floats(3, 20)), st.booleans())
def test_a_far_price_is_asked_about_and_taken_only_on_a_yes(starter, ratio, has_a_price):
    before = talk(starter, [FLAT, ASKING] if has_a_price else FLAT)
    amount = round(ratio * before.appraisal.estimate)
    question = talk(starter, c.SetPrice(amount=amount, operation="sale"), after=before)
    assert question.error and not question.result
    assert question.conversation.homes == before.conversation.homes
    assert talk(starter, c.Choose(agrees=True), after=question).conversation.price == amount
    assert talk(starter, list(question.choices[0].commands), after=question).conversation.price == amount
    for no in (c.Choose(agrees=False), *question.choices[1].commands):
        assert talk(starter, no, after=question).conversation == before.conversation


def test_a_new_homes_far_price_is_not_kept_and_the_home_is_still_valued(starter):
    found = talk(starter, [FLAT, c.SetPrice(amount=90_000, operation="sale")])
    assert found.appraisal and found.choices
    assert (found.judgement.verdict, found.conversation.price) == (None, None)


@quick
@given(st.lists(changes, min_size=1, max_size=3))
def test_an_answer_begins_with_what_it_changed_and_undo_restores_it(starter, commands):
    before = talk(starter, [FLAT, ASKING])
    for command in commands:
        found = talk(starter, command, after=before)
        if found.conversation.snapshot() != before.conversation.snapshot():
            is_the_only_home = not before.conversation.homes or (
                len(found.conversation.homes) == 1 and command == OTHER
            )
            assert is_the_only_home or (found.card.lead and found.card.text().startswith(found.card.lead))
            undone = talk(starter, c.Undo(), after=found)
            assert undone.conversation.snapshot() == before.conversation.snapshot()
        before = found


@quick
@given(facts, st.sampled_from([c.AskOfHome(topic="why"), c.AskOfHome(), c.Decline(topic="forecast")]))
def test_a_stated_fact_is_used_whatever_is_asked_beside_it(starter, stated, question):
    found = talk(starter, FLAT, [c.ChangeFacts(facts=stated), question])
    ((name, value),) = stated.items()
    assert found.conversation.home[name] == value and str(value) in found.card.lead


@quick
@given(facts)
def test_a_market_uses_a_stated_fact_or_names_it_as_unused(starter, stated):
    found = talk(starter, c.AskOfMarket(name="price", places=({"city": "Curitiba"},), home=stated))
    ((name, value),) = stated.items()
    is_named = any("Não foi levado" in line and str(value) in line for line in found.card.warnings)
    assert is_named != (getattr(found.market.home, name, None) == value)


@quick
@given(st.lists(changes, max_size=2), st.sampled_from([(), (c.Decline(),)]))
def test_what_is_not_understood_changes_nothing_and_gets_no_answer(starter, commands, unknown):
    before = talk(starter, FLAT, *commands, c.AskOfHome(topic="give_fact", fact="age")).conversation
    found = answer(starter, Interpretation(unknown), before, "pt")
    assert found.error and not found.result
    assert found.conversation == before


def test_the_age_is_the_first_thing_said(starter):
    assert talk(starter, FLAT, c.ChangeFacts(facts={"age": 52})).card.text().startswith("Idade: 52 anos\n")


@pytest.mark.parametrize("pick", [c.PickHome(position=1), c.PickHome(facts={"neighborhood": "perdizes"})])
def test_an_earlier_home_comes_back_with_all_that_was_said_of_it(starter, pick):
    first = talk(starter, [FLAT, ASKING], comparable(1e6), adjustment(5))
    assert talk(starter, OTHER, pick, after=first).judgement == first.judgement


def test_the_third_of_the_last_list_is_removed(starter):
    listed = talk(starter, FLAT, [comparable(1e6 + 1e4 * n) for n in range(4)])
    found = talk(starter, c.Remove(position=3), after=listed)
    assert [one.price for one in found.appraisal.own_comparables] == [1e6, 1.01e6, 1.03e6]
    assert "1.020.000" in found.card.lead
    assert talk(starter, c.Remove(position=5), after=listed).conversation == listed.conversation


def test_the_whole_city_answers_a_question_about_the_place(starter):
    question = talk(
        starter,
        [c.NewHome(facts=SP | {"neighborhood": "Xyzzy", "area_m2": 70}), c.AskOfHome(topic="closing")],
    )
    assert question.error
    found = talk(starter, c.Choose(whole_city=True), after=question)
    assert found.market.closing_price and "neighborhood" not in found.facts


def test_a_deal_for_the_same_plan_is_a_comparable_and_never_the_price(starter):
    home = PricedHome(price=1050, basis="sold", same_building=True)
    deal = c.AddComparable(home=home, is_like_the_home=True, may_be_thousands=True)
    found = talk(starter, FLAT, deal)
    (used,) = found.appraisal.own_comparables
    assert (used.price, used.area_m2, used.set_aside, found.conversation.price) == (1.05e6, 95, None, None)
    question = talk(starter, FLAT, deal.model_copy(update={"is_like_the_home": False}))
    assert talk(starter, c.Choose(agrees=True), after=question).appraisal == found.appraisal


def test_advice_on_a_price_follows_the_users_adjustments(starter):
    closing, summary = c.AskOfHome(topic="closing"), c.AskOfHome(topic="summary")
    plain = talk(starter, FLAT, closing).market.closing_price
    adjusted = talk(starter, FLAT, adjustment(10))
    assert talk(starter, closing, after=adjusted).market.closing_price == pytest.approx(1.1 * plain)
    about = f"{float(f'{adjusted.appraisal.adjusted.estimate:.3g}'):,.0f}".replace(",", ".")
    assert about in talk(starter, c.AskOfHome(topic="list_price"), after=adjusted).card.lines[1]
    text = talk(starter, summary, after=adjusted).card.text()
    assert about in text and "+10% (vista)" in text and len(text) < 400


def test_a_missing_title_stays_with_the_home(starter):
    told = [FLAT, c.SetPrice(amount=700_000, obstacle="no_title")]
    found = talk(starter, told, c.ChangeFacts(facts={"parking": 2}), c.SetPrice(amount=650_000))
    assert (found.judgement.verdict, found.judgement.listing.obstacle) == (None, "no_title")
    assert talk(starter, c.ChangeFacts(lacks_title=False), after=found).judgement.verdict


def test_an_offer_is_judged_and_is_not_the_asking_price(starter):
    found = talk(starter, [FLAT, ASKING], c.SetPrice(amount=990, kind="offer", may_be_thousands=True))
    assert (found.judgement.listing.price, found.conversation.price) == (990_000, 1_100_000)
    assert "10% abaixo do preço pedido" in found.card.lead


def test_homes_are_listed_with_their_prices(starter):
    _, first, second = talk(starter, [FLAT, ASKING, OTHER]).card.sections[0].lines
    assert "Perdizes" in first and "R$ 1.100.000" in first and "Moema" in second


def test_a_report_takes_a_clients_name(starter):
    (pdf,) = talk(starter, FLAT, c.AskOfHome(topic="report", client="Família Teste")).attachments
    assert "Família Teste" in PdfReader(io.BytesIO(pdf.make())).pages[0].extract_text()


def test_a_long_conversation_stays_small(starter):
    now = talk(starter, *[OTHER] * (MOST_HOMES + 2)).conversation
    assert (len(now.homes), len(now.history)) == (MOST_HOMES, MOST_UNDONE)


def test_a_button_left_by_the_last_release_keeps_its_home():
    now = Conversation.model_validate({"home": {"city": "Recife", "area_m2": 70}, "price": 5e5})
    assert (now.home["city"], now.price) == ("Recife", 5e5)


def test_a_change_waits_until_it_is_known_which_home_is_meant(starter):
    before = talk(starter, FLAT, OTHER)
    pick = c.PickHome(facts={"property_type": "apartment"})
    question = talk(starter, [pick, c.ChangeFacts(facts={"age": 30})], after=before)
    assert question.conversation.homes == before.conversation.homes
    homes = talk(starter, c.Choose(position=1), after=question).conversation.homes
    assert [home.facts.get("age") for home in homes] == [30, None]


def test_the_users_question_goes_on_after_a_no(starter):
    asked = [c.SetPrice(amount=90_000, operation="sale"), c.AskOfHome(topic="closing")]
    found = talk(starter, [FLAT, ASKING], asked, c.Choose(agrees=False))
    assert found.market.asking_price == ASKING.amount


@pytest.mark.parametrize("kind", [c.NewHome, c.ChangeFacts])
def test_a_place_answers_the_question_about_a_market_that_lacked_one(starter, kind):
    found = talk(starter, c.AskOfMarket(name="rank"), kind(facts={"city": "Goiânia"}))
    assert (found.market.within, found.conversation.homes) == ("Goiânia - GO", ())


def test_one_message_holds_only_so_many_ads(starter):
    ads = [c.ReadListing(content=f"{90 + n} m² por R$ 1.000.000", as_comparable=True) for n in range(13)]
    assert len(talk(starter, FLAT, ads[:12]).conversation.comparables) == 12
    refused = talk(starter, FLAT, ads)
    assert "12" in refused.card.text() and not refused.conversation.comparables


def test_homes_can_be_listed_by_rent_and_by_yield(starter):
    for by, words in {"rent": "Maior aluguel", "yield": "Maior rentabilidade bruta"}.items():
        assert words in talk(starter, FLAT, OTHER, c.AskOfHome(topic="compare_homes", by=by)).card.title


def test_a_change_beside_an_undo_is_taken_back_alone(starter):
    parked = talk(starter, FLAT, c.ChangeFacts(facts={"parking": 2}))
    found = talk(starter, adjustment(5), [c.Undo(), adjustment(3)], c.Undo(), after=parked)
    assert found.conversation.homes == parked.conversation.homes
    assert talk(starter, c.Undo(), after=found).conversation.home["parking"] == 1


def test_a_position_after_the_models_comparables_removes_no_home(starter):
    found = talk(starter, FLAT, OTHER, c.AskOfHome(topic="comparables"), c.Remove(position=1))
    assert found.error
    assert len(found.conversation.homes) == 2


def test_a_price_that_came_before_its_home_is_judged(starter):
    found = talk(starter, ASKING, FLAT)
    assert found.judgement.listing.price == ASKING.amount
    assert talk(starter, OTHER, after=found).conversation.price is None

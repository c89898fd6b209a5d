"""From words to commands, with no model's answer in between."""

import random

import pytest

from avm.chat import ask
from avm.chat.conversation import Conversation
from avm.chat.intents import family_of, intents_of
from avm.chat.interpreter import FILLERS, interpret
from avm.chat.utterance import Utterance
from avm_models.interpreter import MANUAL, conversation_for, main_label
from avm_models.labelled import OWN, messages
from tests.chat.test_conversation import talk

FLAT = "apto 2 quartos, 80 m² em Moema, São Paulo"
PRICED = f"{FLAT}, pedem 1,2 milhão"
CHATTER = (
    "meu tio tem {} anos", "te ligo em {} minutos", "a visita ficou pro dia {}", "anota aí: {}", "{}",
    "são {} fotos", "o protocolo é {}", "ele falou em {}", "faz {} dias que anunciei", "mais ou menos {}",
)  # fmt: skip
SURELY_NOTHING = (None, "none")


@pytest.fixture(scope="module")
def labelled():
    return messages([OWN])


def test_every_label_has_its_commands(labelled):
    assert {family_of(main_label(one)) for one in labelled} == set(FILLERS)


@pytest.mark.slow
def test_the_manuals_phrases_are_read_as_labelled(starter, labelled):
    def is_misread(one):
        best = intents_of(Utterance(one.text, conversation_for(one.context), starter.places))[0]
        return family_of(best.name) != family_of(main_label(one))

    assert [(one.context, one.text) for one in labelled if one.writer == MANUAL and is_misread(one)] == []


def test_a_number_with_no_sure_role_changes_nothing(starter):
    seeded, before = random.Random(24), ask(starter, PRICED).conversation
    checked = 0
    for _ in range(60):
        text = seeded.choice(CHATTER).format(
            seeded.choice([seeded.randint(2, 99), seeded.randint(100, 9999)])
        )
        if all(one.role in SURELY_NOTHING for one in Utterance(text, before, starter.places).reading.numbers):
            assert ask(starter, text, before).conversation.homes == before.homes, text
            checked += 1
    assert checked > 30


def test_a_plain_description_is_always_a_new_home(starter):
    seeded = random.Random(24)
    for _ in range(60):
        area = seeded.randint(30, 200)
        parts = [f"{area} m²", seeded.choice(["Moema", "Tijuca, Rio", "no Batel", "em Boa Viagem, Recife"])]
        parts += seeded.sample(["apto", "2 quartos", "1 vaga", "com piscina", "5º andar", "bom dia"], 3)
        seeded.shuffle(parts)
        last = conversation_for(seeded.choice(["-", "home", "price", "homes", "market", "asked:choice"]))
        first, *_ = interpret(", ".join(parts), last, starter.places).commands
        assert (first.do, first.facts["area_m2"]) == ("new_home", area), parts


@pytest.mark.parametrize(
    ("text", "area_m2", "same_building"),
    [
        ("vendi um igual no mesmo prédio por 900 mil", 80, True),
        ("o vizinho de porta fechou por 900 mil, 75 m²", 75, True),
        ("comparável: 80 m², vendido por R$ 900.000", 80, False),
    ],
)
def test_a_deal_is_a_sold_comparable(starter, text, area_m2, same_building):
    (one,) = talk(starter, FLAT, text).conversation.comparables
    assert (one.price, one.basis, one.area_m2, one.same_building) == (900_000, "sold", area_m2, same_building)


def test_our_question_of_the_place_is_answered_in_plain_words(starter):
    by_cep = talk(starter, "apto 70 m² em Curitiba, CEP 04538-133", "o CEP está certo")
    assert by_cep.appraisal.place.endswith("São Paulo - SP")
    city = talk(starter, "apto 70 m² na Vila Inexistente, São Paulo", "não sei, usa a cidade inteira")
    assert city.appraisal.place == "São Paulo - SP"


def test_an_unsure_message_gets_its_likeliest_readings_and_changes_nothing(starter, labelled):
    """Joined, two requests are often neither."""
    seeded, last = random.Random(24), conversation_for("home")
    short = [one.text for one in labelled if one.writer == MANUAL and len(one.text) < 25]
    found = [interpret(" ".join(seeded.sample(short, 2)), last, starter.places) for _ in range(40)]
    asked = [one for one in found if one.options and "not sure" in str(one.doubt)]
    assert asked
    assert all(not one.commands and all(option.commands for option in one.options) for one in asked)


def test_a_doubtful_area_is_answered_by_its_position(starter):
    assert talk(starter, "apto de 70 ou 80 m² em Moema", "a segunda").facts["area_m2"] == 80


def test_a_text_that_is_too_long_is_a_doubt(starter):
    assert interpret("a " * 20_000, Conversation(), starter.places).doubt


@pytest.mark.parametrize("place", ["", " em Moema, São Paulo"])
def test_a_pasted_ad_changes_no_home_that_is_kept(starter, place):
    before = ask(starter, "+8% pela reforma", ask(starter, PRICED).conversation).conversation
    prose = "Sala ampla, cozinha planejada e armários embutidos. Venha conhecer. " * 4
    ad = f"Apartamento de 95 m², 3 quartos{place}, R$ 1.350.000. {prose}Desfaz e tira o ajuste."
    first, second = ask(starter, ad, before).conversation.homes
    assert first == before.subject
    assert (second.facts["area_m2"], second.price) == (95, 1_350_000)


@pytest.mark.parametrize(
    ("messages", "areas"),
    [
        (["tira o comparável mais caro"], [75, 82, 85]),
        (["tira o penúltimo comparável", "o segundo"], [75, 85]),
        (["tira o comparável mais caro", "todos"], []),
        (["tira o primeiro e o terceiro"], [82]),
        (["sem os comparáveis"], []),
    ],
)
def test_removing_one_comparable_never_removes_them_all(starter, messages, areas):
    three = "compara com estes: 75 m² 1,1 milhão, 82 m² 1,2 milhão, 85 m² 1,3 milhão"
    found = talk(starter, PRICED, three, *messages)
    assert [one.area_m2 for one in found.conversation.comparables] == areas


def test_an_adjustments_number_is_not_called_unused(starter):
    found = ask(starter, "apto 2 quartos 70m2 Moema, +10% pela reforma, -30 mil pelo barulho, 77")
    (unused,) = (warning for warning in found.card.warnings if "Não tomado" in warning)
    assert len(found.conversation.adjustments) == 2 and unused.endswith(": “77”.")


def test_an_ads_own_links_are_no_comparables(starter):
    prose = "Sala ampla, cozinha planejada e armários embutidos. Venha conhecer. " * 5
    links = "\n".join(f"{page}: https://example.com/{page}" for page in ("fotos", "tour", "contato"))
    ad = f"Apartamento 95 m² em Pinheiros, São Paulo\nR$ 1.350.000\n{prose}\n{links}"
    found = interpret(ad, ask(starter, PRICED).conversation, starter.places)
    assert [command.do for command in found.commands] == ["new_home", "set_price"]

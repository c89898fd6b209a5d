import random
import zipfile

import pytest
from hypothesis import given, strategies as st

from avm import Appraiser
from avm.base.message import Message
from avm.data import privacy
from avm.data.cleaning import clean, listings_of
from avm.data.remarks import up_to_building
from avm.data.table import Hints, read_table
from avm.model import file
from avm.places.coded_names import coded
from avm.training import Recipe, fit_model, refine
from avm.training.fit import plan_for
from avm.training.plan import build
from avm.valuation import read_comparables
from tests import made_up


def in_sao_paulo(address):
    return privacy.public_address(address, "São Paulo", "SP")


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("Rua Quatá, 76 apto 11 - Sr. Lima (11) 90000-0001", "Rua Quatá, 76"),
        ("R. QUATA 76 Marta Lima 11900000001", "Rua Quatá, 76"),
        ("Rua Quatá, 76/1102", "Rua Quatá, 76"),
        ("Rua Quatá 76, 1102", "Rua Quatá, 76"),
        ("Rua Quatá, nº 1.276, bloco B, ap. 3", "Rua Quatá, 1.276"),
        ("Rua Quatá apto 11, 5", "Rua Quatá"),
        ("Rua Quatá, 90000-0001", "Rua Quatá"),
        ("Rua Quatá, 9 0000-0001", "Rua Quatá"),
        ("Rua Quatá (11) 90000-0001", "Rua Quatá"),
        ("Marta Lima - Av. Brig. Faria Lima, 500", "Avenida Brigadeiro Faria Lima, 500"),
        ("Rua 25 de Março 100 sala 2", "Rua Vinte e Cinco de Março, 100"),
        ("Rua Casa do Ator", "Rua Casa do Ator"),
        ("Rua Quatá herdeira Marta", None),
        ("Rua Belmira Zuleica, 10", None),
        ("Marta Lima, 101", None),
        (None, None),
    ],
)
def test_a_street_is_kept_as_the_post_spells_it(address, kept):
    assert in_sao_paulo(address) == kept
    assert in_sao_paulo(kept) == kept


@pytest.mark.parametrize("address", ["SQN 308 Bloco A 604", "SQN 308, Bloco A, apto 604", "sqn 308 bl a"])
def test_a_block_of_brasilia_is_kept_without_its_flat(address):
    assert privacy.public_address(address, "Brasília", "DF") == "SQN 308 Bloco A"


@given(st.text(max_size=60), st.sampled_from([" ", ", ", " - ", "/", " ap ", "\n"]))
def test_nothing_after_the_buildings_number_is_kept(rest, gap):
    assert in_sao_paulo(f"Rua Quatá, 76{gap}{rest}") in ("Rua Quatá, 76", "Rua Quatá")


def test_a_street_that_is_not_shown_still_makes_one_key():
    lines = ["Rua Nova Zuleica, 10 apto 3", "Marta - Rua Nova Zuleica, nº 10", "Rua Nova Zuleica - 10, 52"]
    assert set(map(up_to_building, lines)) == {"Rua Nova Zuleica, 10"}


@pytest.mark.parametrize(
    ("link", "kept"),
    [
        ("https://sp.olx.com.br/imovel/12?utm_source=x#fotos", "https://sp.olx.com.br/imovel/12"),
        ("https://www.agencia.test/imovel/12?token=abc", "https://www.agencia.test/imovel/12"),
        ("https://agencia.test/imovel.php?dono=Marta&id=12", "https://agencia.test/imovel.php?id=12"),
        ("https://agencia.test/imovel.php?id=Marta", None),
        ("https://agencia.test/imovel/12;jsessionid=9", None),
        ("https://crm.agencia.test/ficha/12", None),
        ("https://ana:senha@olx.com.br/imovel/12", None),
        ("https://olx.com.br.example.com/imovel/12", None),
        ("https://example.com/imovel/12", None),
        ("file:///C:/fichas/12.pdf", None),
        ("http://[", None),
    ],
)
def test_only_a_link_to_a_portal_or_a_named_host_is_kept(link, kept, monkeypatch):
    monkeypatch.setenv("AVM_LINK_HOSTS", "outra.test, Agencia.test")
    assert privacy.public_link(link) == kept


def test_a_link_that_is_not_shown_still_tells_its_listing():
    link = "https://crm.test/ficha2?n=7"
    assert privacy.link_key(f"{link}&utm_source=x") == privacy.link_key(link) != privacy.link_key(f"{link}1")


def test_a_code_is_a_few_letters_and_digits():
    codes = ["AP0123", "12345", "CA-77B", "12/3", "ap-100", "APT12", "CSC 4"]
    others = ["AP0-ZulmiroSss", "Marta", "Marta1", "98765-4321", "11987654321", "123.456.789-09"]
    others += ["Ana302", "ANA302", "ana-302", "Rita12", "RITA12", "Lu12", "302-Jo"]
    assert list(filter(privacy.public_code, codes + others)) == codes


def test_a_refusal_quotes_only_places():
    message = Message("own_unknown_neighborhood", name="Belmira Zuleica", city="Campinas")
    text = privacy.public_message(message).text("en")
    assert "Campinas" in text
    assert "Belmira" not in text


def test_a_coded_name_never_changes():
    assert coded("Res. Belmira") == coded("RESIDENCIAL BELMIRA") == "Local RCNMPJP"


PLANTED = ("belmira", "zuleica", "quirinaldo", "90000")
LOTEAMENTO = "Residencial Quirinaldo"


def planted_export(folder, seed):
    """A name goes before, after or in place of a tenth of the cells of each column of text."""
    rng = random.Random(seed)
    homes = made_up.listings(300, seed, {"Cambuí": 11_000, "Centro": 5_500, LOTEAMENTO: 20_000})
    homes["address"] = [f"Rua Coronel Quirino, {number}" for number in range(1, 301)]
    homes.loc[homes["neighborhood"] == LOTEAMENTO, "address"] = None
    homes["url"] = [f"https://www.olx.com.br/imovel/{number}?dono=Belmira" for number in range(300)]
    homes["id"] = [f"AP{number}" for number in range(300)]
    homes["source"] = "Belmira Zuleica"
    for column in ("address", "neighborhood", "city", "id", "source"):
        for row in rng.sample(range(300), 30):
            name = rng.choice(["Belmira", "ZULEICA BELMIRA", "Sra. Zuleica (19) 90000-0001"])
            form = rng.choice(["{1}", "{1}", "{0} {1}", "{0} ({1})", "{1} - {0}", "{0}, {1}", "{0}-{1}"])
            homes.loc[row, column] = form.format(homes.loc[row, column] or "", name)
    homes.loc[::3, "url"] = [f"https://belmira.example.com/zuleica/{number}" for number in range(100)]
    homes.to_csv(folder / "zuleica.csv", index=False)
    return folder / "zuleica.csv"


def rows_of(path, alone):
    return clean([listings_of(read_table(path, Hints()))], alone=alone)[0]


def planted_in(text):
    return [name for name in PLANTED if name in text.lower()]


def value_in(appraiser, neighborhood):
    return appraiser.appraise(f"apartamento de 80 m², bairro {neighborhood}, Campinas")


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "alone", "shareable"), [(0, 0, 0), (1, 0, 1), (2, 1, 0), (3, 1, 1)])
def test_no_planted_name_reaches_a_file_or_an_answer(tmp_path, short_training, seed, alone, shareable):
    rows, recipe = rows_of(planted_export(tmp_path, seed), alone), Recipe(shareable=bool(shareable))
    if alone:
        model = fit_model(rows, recipe)
    else:
        refined = refine({"sale": rows}, recipe)
        model = refined.model
        assert not planted_in(str(refined.outcomes["sale"].refused))
    file.save(model, tmp_path / "own.avm")
    with zipfile.ZipFile(tmp_path / "own.avm") as archive:
        content = b"".join(map(archive.read, archive.namelist())).decode(errors="ignore")
    assert not [name for name in (*PLANTED[:3], "90000-") if name in content.lower()]

    appraiser = Appraiser(tmp_path / "own.avm")
    answer = value_in(appraiser, "Cambuí")
    assert not planted_in(" ".join(map(texts_of, answer.comparables)))
    assert shareable or "Rua Coronel Quirino" in answer.model_dump_json()
    typed = value_in(appraiser, LOTEAMENTO)
    assert typed.property.neighborhood == LOTEAMENTO
    assert typed.price_per_m2 == pytest.approx(22_000, rel=0.25)


def texts_of(result):
    return " ".join(value for value in dict(result).values() if isinstance(value, str))


@pytest.mark.slow
def test_no_planted_name_reaches_the_account_of_a_tables_comparables(tmp_path):
    comparables = read_comparables(planted_export(tmp_path, 4))
    answer = Appraiser().appraise("apartamento de 80 m² no Cambuí, Campinas", comparables=comparables)
    shown = " ".join([*map(texts_of, answer.own_comparables), *answer.warnings])
    assert "Rua Coronel Quirino" in shown
    assert not planted_in(shown)


@pytest.mark.slow
def test_an_older_file_is_shown_by_the_same_rule(tmp_path, short_training, monkeypatch):
    rows = rows_of(planted_export(tmp_path, 5), alone=True)
    monkeypatch.setattr("avm.training.estimator.public_address", lambda address, city, state: address)
    monkeypatch.setattr("avm.training.estimator.public_link", lambda url: url)
    as_it_was = build(plan_for(rows, Recipe()), lambda step: None)
    with monkeypatch.context() as older:
        older.setattr(file, "FORMAT", 2)
        file.save(as_it_was, tmp_path / "old.avm")

    appraiser = Appraiser(tmp_path / "old.avm")
    typed = value_in(appraiser, LOTEAMENTO)
    assert typed.estimate == value_in(Appraiser(as_it_was), LOTEAMENTO).estimate
    shown = [place.label for place in appraiser.places.places] + list(map(texts_of, typed.comparables))
    shown += [source.name for source in appraiser.model.main.description.sources]
    assert not planted_in(" ".join(shown))


def test_a_streets_own_number_is_not_shown_as_the_buildings():
    assert privacy.public_address("Rua Projetada 10, 50", "Campinas", "SP") == "Rua Projetada"


def test_a_street_named_by_the_letter_i_is_not_street_one():
    assert in_sao_paulo("Rua I, 10") == "Rua I, 10"
    assert in_sao_paulo("Rua Um, 10") in ("Rua Um, 10", "Rua 1, 10")

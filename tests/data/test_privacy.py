import zipfile

import pytest
from hypothesis import given, strategies as st

from avm import Appraiser
from avm.data.cleaning import clean, listings_of
from avm.data.privacy import public_address, public_link
from avm.data.table import Hints, read_table
from avm.training.fit import Recipe, fit_model
from tests import made_up
from tests.helpers import train_on


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("Rua Quatá, 76 apto 11 - Sr. Lima (11) 90000-0001", "Rua Quatá, 76"),
        ("Rua Quatá 76 Marta Lima 11900000001", "Rua Quatá 76"),
        ("Rua Quatá, 76/1102", "Rua Quatá, 76"),
        ("Rua Augusta 1200/1102", "Rua Augusta 1200"),
        ("Rua Quatá 76/1102", "Rua Quatá 76"),
        ("Rua Quatá 76, 1102", "Rua Quatá 76"),
        ("Rua Quatá, nº 1.276, bloco B, ap. 3", "Rua Quatá, 1.276"),
        ("Rua Quatá, apto 11", "Rua Quatá"),
        ("Rua Quatá apto 11, 5", "Rua Quatá"),
        ("Rua Quatá, 90000-0001", "Rua Quatá"),
        ("Rua Quatá (11) 90000-0001", "Rua Quatá"),
        ("Rua Quatá falar com Marta", "Rua Quatá"),
        ("Rua Quatá casa da Marta", "Rua Quatá"),
        ("Rua Quatá herdeira Marta", "Rua Quatá"),
        ("Rua Casa do Ator", "Rua Casa do Ator"),
        ("Rua Dias de Toledo", "Rua Dias de Toledo"),
        ("Rua Quatá marta@example.com", "Rua Quatá"),
        ("Marta Lima - Av. Nossa Sra. de Copacabana, 500", "Av. Nossa Sra. de Copacabana, 500"),
        ("Rua Dona Elvira, 158", "Rua Dona Elvira, 158"),
        ("Rua 25 de Março 100 sala 2", "Rua 25 de Março 100"),
        ("Avenida 1º de Maio, 30", "Avenida 1º de Maio, 30"),
        ("Rua T 53, 120", "Rua T 53, 120"),
        ("Rua 37 Sul Lote 17 Marta", "Rua 37 Sul Lote 17"),
        ("SQN 308 Bloco A 604", "SQN 308 Bloco A"),
        ("SQN 308, Bloco A, apto 604", "SQN 308, Bloco A"),
        ("Marta Lima, 101", None),
        (None, None),
    ],
)
def test_only_the_street_and_the_buildings_number_are_public(address, kept):
    assert public_address(address) == kept
    assert public_address(kept) == kept


@given(st.text(max_size=60), st.sampled_from([" ", ", ", " - ", "/", " ap ", "\n"]))
def test_nothing_after_the_buildings_number_is_kept(rest, gap):
    assert public_address(f"Rua Quatá, 76{gap}{rest}") == "Rua Quatá, 76"


@pytest.mark.parametrize(
    ("link", "kept"),
    [
        ("https://example.com/imovel/12?utm_source=x#fotos", "https://example.com/imovel/12"),
        ("https://example.com/imovel/12?token=abc", None),
        ("https://example.com/imovel.php?id=12", None),
        ("https://ana:senha@example.com/imovel/12", None),
        ("https://crm.example.com/ficha/12", None),
        ("https://example.com/s/Zx81kQ0pLm4Tt7Vb2NcYw9", None),
        ("https://example.com/imovel/12;jsessionid=9", None),
        ("https://wa.me/5511900000001", None),
        ("http://192.168.0.4/imovel/12", None),
        ("http://servidor/imovel/12", None),
        ("http://example.com:8080/imovel/12", None),
        ("file:///C:/fichas/12.pdf", None),
        ("http://[", None),
    ],
)
def test_only_a_public_link_is_kept(link, kept):
    assert public_link(link) == kept


@pytest.fixture
def export(tmp_path):
    homes = made_up.listings(150)
    homes["address"] += " apto 1102 - Sra. Belmira (19) 90000-0001"
    homes.loc[::2, "address"] = "Belmira Sampaio"
    homes["url"] = "https://example.com/ficha/7?token=segredo"
    homes.to_csv(tmp_path / "export.csv", index=False)
    return tmp_path / "export.csv"


@pytest.mark.slow
def test_a_model_keeps_no_owner_flat_phone_or_token(export, short_training):
    with zipfile.ZipFile(train_on(export, export.with_suffix(".avm"))) as model:
        content = b"".join(map(model.read, model.namelist()))
    assert b"Rua Projetada" in content
    assert not any(private in content for private in (b"Belmira", b"apto 1102", b"90000-", b"segredo"))


@pytest.mark.slow
def test_an_older_model_that_kept_them_does_not_show_them(export):
    rows, _ = clean([listings_of(read_table(export, Hints()))])
    rows = rows.assign(public_address="Rua Um, 10 apto 11 - Sra. Belmira", url="http://10.0.0.1/7?token=a")
    shown = Appraiser(fit_model(rows, Recipe())).appraise("70 m² Cambuí").comparables
    assert {(home.address, home.url) for home in shown} == {("Rua Um, 10", None)}

"""What is said of a row is true of it, and is in the user's language."""

import io

import pytest

from avm import Appraiser, AvmError
from avm.data.cleaning import clean, listings_of
from avm.data.table import Hints, parse_table
from avm.listings.store import open_store
from avm.model.file import load
from avm.valuation.batch import UNREAD, Job, write_batch
from avm.views import summary_card

LOTS = "Bairro;Cidade;Descrição\n"


def lots(*texts):
    return LOTS + "".join(f"Tijuca;Rio de Janeiro;{text}\n" for text in texts)


def valued(table):
    summary = write_batch(Appraiser(), Job(table, language="pt"), file := io.BytesIO())
    return summary, file.getvalue().decode().splitlines()[1:]


@pytest.mark.parametrize(
    ("text", "is_share"),
    [
        ("50% do apartamento 302 com 80 m²", True),
        ("Lote 4 - A parte ideal de 25% da casa com 80 m²", True),
        ("Fração ideal de 1/6 (um sexto) do apartamento com 80 m²", True),
        ("Direitos sobre 33,33% do imóvel: apartamento com 80 m²", True),
        ("Nua-propriedade do apartamento com 80 m²", True),
        ("Metade ideal de uma casa com 80 m²", True),
        ("100% do apartamento 302 com 80 m²", False),
        ("Apartamento com 80 m² e fração ideal de 2,5% do imóvel", False),
        ("Fração ideal de 2,5% do terreno e o apartamento com 80 m²", False),
        ("Casa com 80 m², metade da casa reformada", False),
    ],
)
def test_a_description_may_open_with_a_share(read, text, is_share):
    assert read(lots(text), UNREAD).rows["is_share"].tolist() == [is_share]


def test_a_share_is_told_in_its_row_and_beside_the_total(read):
    described = lots("50% do apartamento com 80 m²", "Apartamento com 80 m²")
    in_column = "Bairro;Cidade;Área útil;Proporção\nMoema;São Paulo;80;50%\nMoema;São Paulo;80;100%\n"
    for text in (described, in_column):
        summary, (half, whole) = valued(read(text, UNREAD))
        assert "imóvel inteiro" in half and "imóvel inteiro" not in whole
        assert "imóvel inteiro: 1" in summary_card(summary).text()


def test_a_garage_may_come_before_its_home(read):
    text = "Box nº 3 com área privativa de 21,50 m² e apartamento 201 com área privativa de 88,300 m²"
    assert read(lots(text)).rows["area_m2"].tolist() == [88.3]


def test_a_doubtful_type_is_not_counted_as_a_missing_area(read):
    summary, _ = valued(read(lots("Apartamento com 80 m²", "Sala com recepção e copa, 38 m²"), UNREAD))
    assert list(summary.refusals) == ["cause_type"]


def test_the_users_neighborhood_is_for_rows_that_name_none_in_that_city(read):
    text = "Bairro;Cidade;Área útil\n;;70\nSetor Oeste;Goiânia;70\n;Anápolis;70\n"
    rows = read(text, city="Goiânia", neighborhood="Setor Bueno").rows
    assert rows["neighborhood"].tolist() == ["Setor Bueno", "Setor Oeste", None]


def test_spaces_may_be_counted_after_with(read):
    rows = read("Área útil;Garagem\n70;COM VAGA\n90;COM 2 VAGAS\n95;c/ 3 vagas\n30;SEM VAGA\n").rows
    assert rows["parking"].tolist() == [1, 2, 3, 0]


def test_an_unreadable_price_is_told_from_a_missing_one(read):
    prices = ["900.000,00", "1386.000,00", "sob consulta", ""]
    table = read("Cidade;Área útil;Valor\n" + "".join(f"São Paulo;70;{price}\n" for price in prices))
    _, tally = clean([listings_of(table)], alone=False)
    assert tally.lines("pt")[:2] == [
        "1 linhas descartadas: preço ilegível, como em table linha 3",
        '2 linhas descartadas: sem preço (em branco, ou "sob consulta")',
    ]


def test_two_short_rows_between_stray_quotes_stay_two(read):
    text = 'Código,Área útil,Bairro,Cidade,Obs\nA1,70,"Moema\nA2,80,Moema"\nA3,90,Moema,São Paulo,sol\n'
    assert len(read(text)) == 3


def test_a_feeds_fault_is_placed_in_portuguese():
    with pytest.raises(AvmError) as error:
        parse_table(b"<Listings>\n<Listing>A & B</Listing></Listings>", "feed.xml", Hints())
    assert "linha 2, coluna" in error.value.text("pt") and "&amp;" in error.value.text("pt")


def test_a_failed_collection_leaves_no_empty_table(tmp_path):
    with pytest.raises(AvmError), open_store(tmp_path / "out.csv"):
        raise AvmError("no feed")
    assert not (tmp_path / "out.csv").exists()


def test_a_foreign_file_is_refused_in_portuguese(tmp_path):
    (path := tmp_path / "other").write_text("a,b\n")
    with pytest.raises(AvmError) as error:
        load(path)
    assert "não é um arquivo de modelo" in error.value.text("pt")
    with pytest.raises(AvmError) as error, open_store(path):
        pass
    assert "Escolha outro nome" in error.value.text("pt")

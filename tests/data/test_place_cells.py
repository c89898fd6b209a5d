import pytest

from avm.data.place_cells import neighborhood_in_link
from avm.places.location import split_location

PARTS = ["address", "neighborhood", "city", "state"]
AUCTIONED = {
    "São Paulo / SP - Moema Rua Canário,  100": ["Rua Canário, 100", "Moema", "São Paulo", "SP"],
    "Santos/SP - Gonzaga Av. Ana Costa, 5, apto 12": ["Av. Ana Costa, 5", "Gonzaga", "Santos", "SP"],
    "Ibiúna - SP - Recanto Qualquer Estrada Velha, s/nº": [
        "Estrada Velha",
        "Recanto Qualquer",
        "Ibiúna",
        "SP",
    ],
    "Rio de Janeiro / RJ - Praça Seca Rua Baronesa, 7": [
        "Rua Baronesa, 7",
        "Praça Seca",
        "Rio de Janeiro",
        "RJ",
    ],
    "Curitiba (PR) - Batel - Rua da Praça Nova, 9": ["Rua da Praça Nova, 9", "Batel", "Curitiba", "PR"],
    "Recife-PE - Rua Setúbal, 20, Boa Viagem": ["Rua Setúbal, 20", "Boa Viagem", "Recife", "PE"],
    "Embu-Guaçu / SP - Centro R. Boa Vista, 3": ["R. Boa Vista, 3", "Centro", "Embu-Guaçu", "SP"],
    "Brasília / DF - Asa Norte SQN 308": ["SQN 308", "Asa Norte", "Brasília", "DF"],
}


def places(table):
    return table.rows[PARTS].to_numpy().tolist()


@pytest.mark.parametrize("lines", [*([line] for line in AUCTIONED), list(AUCTIONED)])
def test_an_auctioneers_line_starts_with_its_city(read, lines):
    table = read("tipo;endereco;area util\n" + "".join(f"Casa;{line};70\n" for line in lines))
    assert places(table) == [AUCTIONED[line] for line in lines]


@pytest.mark.parametrize(
    "mark", [", s/n", " S/N", ", s/nº", ", S/N°", " - s/ número", ", sn", ", sem número", ", s.n."]
)
def test_no_number_is_no_place(read, mark):
    table = read(f"Endereço;Bairro;Área\nEstrada do Sol{mark};Centro;200\n", city="Atibaia")
    assert places(table)[0][:3] == ["Estrada do Sol", "Centro", "Atibaia"]
    assert split_location(f"Estrada do Sol{mark}, Centro") == ("Estrada do Sol", "Centro", None, None)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("venda/sp/sao-paulo/vila-nova-conceicao/apartamentos/1", "Vila Nova Conceição"),
        ("venda/sp/sao-paulo/casa-verde/lindo-apartamento-na-vila-nova-2", "Casa Verde"),
        ("imovel/apartamento-2-quartos-moema-zona-sul-sao-paulo-com-garagem-80m2-id-7/", "Moema"),
        ("imovel/casa-a-venda-no-butant%C3%A3-em-sao-paulo-sp-12?bairro=moema", "Butantã"),
        ("imovel/apartamento-perto-de-moema-3", None),
        ("venda/sp/sao-paulo/apartamentos/4", None),
        ("venda/pr/curitiba/batel/5", None),
    ],
)
def test_a_link_names_a_neighbourhood_only_in_whole(path, name):
    assert neighborhood_in_link(f"https://example.com/{path}", "São Paulo") == name


def test_a_link_beats_a_title_and_never_a_column(read):
    link = "https://example.com/venda/rj/rio-de-janeiro/barra-da-tijuca/1"
    row = f"Seu lar na Tijuca;{link};80;Rio de Janeiro"
    assert places(read(f"titulo;url;area util;cidade\n{row}\n"))[0][1] == "Barra da Tijuca"
    assert places(read(f"titulo;url;area util;cidade;bairro\n{row};Leblon\n"))[0][1] == "Leblon"

"""Which place is meant."""

MESSAGES = {
    "ambiguous_place": (
        "{name:quote} could be several places. Which one? {candidates}",
        "{name:quote} pode ser mais de um lugar. Qual deles? {candidates}",
    ),
    "unknown_state": (
        "{name:quote} is not a Brazilian state. Use its two letters, such as SP.",
        "{name:quote} não é um estado brasileiro. Use a sigla, como SP.",
    ),
    "did_you_mean": (" Did you mean {names}?", " Você quis dizer {names}?"),
    "unknown_place": (
        "The model knows no place called {name:quote}.{hint} Name a neighbourhood and a city that it "
        "covers: {covered}",
        "O modelo não conhece o local {name:quote}.{hint} Informe um bairro e uma cidade coberta: {covered}",
    ),
    "city_not_covered": (
        "The model has no listings in {name}, so it gives no value there. It covers: {covered}",
        "O modelo não tem anúncios em {name}, por isso não dá valor lá. Ele cobre: {covered}",
    ),
    "only_brazil": (
        "Only homes in Brazil are valued. If this {name:quote} is in Brazil, add its city and state.",
        "Só imóveis no Brasil são avaliados. Se {name:quote} fica no Brasil, informe a cidade e o estado.",
    ),
    "read_as": ("{given:quote} was read as {meant}.", "{given:quote} foi entendido como {meant}."),
    "namesakes": (
        "{name:quote} was read as {meant}. The name also exists in {others}: add the city to change it.",
        "{name:quote} foi entendido como {meant}. O nome também existe em {others}: informe a cidade para "
        "mudar.",
    ),
    "zone_is_wide": (
        "{name:quote} is a zone of many neighbourhoods, whose prices differ.{hint} Name the neighbourhood.",
        "{name:quote} é uma zona de muitos bairros, com preços diferentes.{hint} Informe o bairro.",
    ),
    "zone_as_its_middle": (
        " This is a rough figure, taken from a middling one ({middle}).",
        " Este é um valor aproximado, tirado de um bairro intermediário ({middle}).",
    ),
    "zone_is_unknown": (
        "{name:quote} is a zone of many neighbourhoods, whose prices differ.",
        "{name:quote} é uma zona de muitos bairros, com preços diferentes.",
    ),
    "which_neighborhood": (
        "{why}{hint} Give the neighbourhood or the CEP, or choose the whole city, for a rough figure: {city}",
        "{why}{hint} Informe o bairro ou o CEP, ou escolha a cidade toda, para um valor aproximado: {city}",
    ),
    "several_neighborhoods": (
        "{name:quote} could be more than one neighbourhood of {city}.",
        "{name:quote} pode ser mais de um bairro de {city}.",
    ),
    "street_in_several": (
        "{street:quote} could be in more than one neighbourhood of {city}.",
        "{street:quote} pode ficar em mais de um bairro de {city}.",
    ),
    "street_elsewhere": (
        "{street:quote} and the neighbourhood {name:quote} do not point to one place.",
        "{street:quote} e o bairro {name:quote} não indicam um mesmo lugar.",
    ),
    "unknown_neighborhood": (
        "The neighbourhood {name:quote} is unknown in {city}, so this is a city-wide figure with a wider "
        "range.{hint}",
        "O bairro {name:quote} é desconhecido em {city}, então este é um valor da cidade toda, com faixa "
        "mais larga.{hint}",
    ),
}

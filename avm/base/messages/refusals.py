"""Why there is no answer, and what to do next."""

MESSAGES = {
    "street_without_city": (
        "The address alone does not tell the place. Add the neighbourhood and the city.",
        "Só o endereço não indica o local. Informe o bairro e a cidade.",
    ),
    "unknown_fact": (
        "{name:quote} is not a fact of a home. Use: {known}.",
        "{name:quote} não é um dado do imóvel. Use: {known}.",
    ),
    "unknown_amenity": (
        "{name:quote} is not a known amenity. Use: {known}.",
        "{name:quote} não é uma comodidade conhecida. Use: {known}.",
    ),
    "unknown_grade": (
        "Could not read {name:quote} as {fact}. Use one of these, or leave it out: {known}.",
        "Não foi possível ler {name:quote} como {fact}. Use um destes, ou deixe em branco: {known}.",
    ),
    "unknown_type": (
        "{name:quote} is not a known type of home. Use: apartment, penthouse, studio, house, condo_house.",
        "{name:quote} não é um tipo de imóvel conhecido. "
        "Use: apartamento, cobertura, studio, casa, casa em condomínio.",
    ),
    "not_a_home": (
        "This is {kind}, which the model cannot value. It values apartments and houses.",
        "Trata-se de {kind}, que o modelo não avalia. Ele avalia apartamentos e casas.",
    ),
    "out_of_bounds": (
        "{value:n2} is impossible for {fact}. Give a value from {low:n} to {high:n}.",
        "{value:n2} é impossível para {fact}. Informe um valor de {low:n} a {high:n}.",
    ),
    "unreadable_fact": (
        "Could not read {value:quote} as {fact}. Correct it, or leave it out.",
        "Não foi possível ler {value:quote} como {fact}. Corrija ou deixe em branco.",
    ),
    "suites_over_bedrooms": (
        "{suites:n} suites is more than {bedrooms:n} bedrooms. Count the suites among the bedrooms.",
        "{suites:n} suítes é mais do que {bedrooms:n} quartos. Conte as suítes entre os quartos.",
    ),
    "rooms_do_not_fit": (
        "{bedrooms:n} bedrooms do not fit in an area of {area_m2:n2} m². Check both.",
        "{bedrooms:n} quartos não cabem numa área de {area_m2:n2} m². Confira os dois.",
    ),
    "floor_over_roof": (
        "Floor {floor:n} is above a building of {building_floors:n} floors. Check both.",
        "O andar {floor:n} fica acima de um prédio de {building_floors:n} andares. Confira os dois.",
    ),
    "half_coordinates": (
        "Give both latitude and longitude, or neither.",
        "Informe latitude e longitude juntas, ou nenhuma.",
    ),
    "bad_cep": (
        "{text:quote} is not a CEP. Write its eight digits, such as 04538-133.",
        "{text:quote} não é um CEP. Escreva os oito dígitos, como 04538-133.",
    ),
    "unknown_cep": (
        "No city has the CEP {cep}. Check it, or give the neighbourhood and the city.",
        "Nenhuma cidade tem o CEP {cep}. Confira, ou informe o bairro e a cidade.",
    ),
    "bad_month": (
        "{text:quote} is not a month. Write it as YYYY-MM, such as 2025-06.",
        "{text:quote} não é um mês. Escreva como AAAA-MM, por exemplo 2025-06.",
    ),
    "bad_level": (
        "The level {level} is not supported. Give a fraction from {low:n2} to {high:n2}.",
        "O nível {level} não é aceito. Informe uma fração de {low:n2} a {high:n2}.",
    ),
    "not_yet_built": (
        "The home dates from {built:.0f}, so it has no value in {year:.0f}. Check the year built, or choose "
        "a later month.",
        "O imóvel é de {built:.0f}, então não tem valor em {year:.0f}. Confira o ano de construção ou "
        "escolha um mês posterior.",
    ),
    "too_early": (
        "The model cannot value as of {asked:month}: its dates start in {first:month}. Choose a later month.",
        "O modelo não avalia em {asked:month}: suas datas começam em {first:month}. Escolha um mês "
        "posterior.",
    ),
    "point_not_covered": (
        "The model has no listings near these coordinates. Name the neighbourhood and the city.",
        "O modelo não tem anúncios perto dessas coordenadas. Informe o bairro e a cidade.",
    ),
    "type_not_covered": (
        "The model has too few listings of this type ({kind}) in {city} to value one. Use a model trained "
        "on them.",
        "O modelo tem poucos anúncios desse tipo ({kind}) em {city} para avaliar. Use um modelo treinado "
        "com eles.",
    ),
    "area_not_covered": (
        "An area of {area:n2} m² is far outside what the model saw in {city} ({low:n} to {high:n} m²). "
        "Check the area and the type.",
        "Uma área de {area:n2} m² está muito fora do que o modelo viu em {city} ({low:n} a {high:n} m²). "
        "Confira a área e o tipo.",
    ),
    "segment_too_small": (
        "Too few test homes for {segment}: {n:n}, where reliable figures need {least:n}. Ask about a wider "
        "place.",
        "Poucos imóveis de teste para {segment}: {n:n}, e números confiáveis pedem {least:n}. Pergunte por "
        "um local mais amplo.",
    ),
    "undefined_not_stored": ("the model was trained before it existed", "o modelo foi treinado antes dela"),
    "undefined_no_rows": ("there are no rows", "não há linhas"),
    "undefined_one_row": ("it needs at least two rows", "são necessárias ao menos duas linhas"),
    "undefined_zero_price": (
        "a price is zero or less, so percentages are undefined",
        "há preço zero ou negativo, e percentuais ficam indefinidos",
    ),
    "undefined_zero_estimate": ("the estimates are zero or less", "as estimativas são zero ou negativas"),
    "undefined_no_spread": ("the values are all equal", "os valores são todos iguais"),
    "undefined_no_range": ("there are no low and high columns", "não há colunas de mínimo e máximo"),
}

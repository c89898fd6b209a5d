"""Why there is no answer, and what to do next."""

MESSAGES = {
    "no_area": (
        'The area is missing. Add the usable area, such as "80 m²".',
        'Falta a área. Informe a área útil, como "80 m²".',
    ),
    "no_place": (
        'The place is missing. Add a neighbourhood and its city, such as "Asa Norte, Brasília".',
        'Falta o local. Informe o bairro e a cidade, como "Asa Norte, Brasília".',
    ),
    "street_without_city": (
        "The address alone does not tell the place. Add the neighbourhood and the city.",
        "Só o endereço não indica o local. Informe o bairro e a cidade.",
    ),
    "total_area_only": (
        "{area:n2} m² is the total area, which can be twice the usable one. Add the usable area.",
        "{area:n2} m² é a área total, que pode ser o dobro da útil. Informe a área útil.",
    ),
    "clash": (
        "There is more than one value for {fact}: {said:quote}. Give one home, with one value.",
        "Há mais de um valor para {fact}: {said:quote}. Informe um imóvel, com um só valor.",
    ),
    "text_too_long": (
        "The text is over the limit of {limit:n} characters. Send only the home's facts.",
        "O texto passa do limite de {limit:n} caracteres. Envie só os dados do imóvel.",
    ),
    "unknown_fact": (
        "{name:quote} is not a fact of a home. Use: {known}.",
        "{name:quote} não é um dado do imóvel. Use: {known}.",
    ),
    "unknown_amenity": (
        "{name:quote} is not a known amenity. Use: {known}.",
        "{name:quote} não é uma comodidade conhecida. Use: {known}.",
    ),
    "unknown_type": (
        "{name:quote} is not a known type of home. Use: {known}.",
        "{name:quote} não é um tipo de imóvel conhecido. Use: {known}.",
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
    "bad_month": (
        "{text:quote} is not a month. Write it as YYYY-MM, such as 2025-06.",
        "{text:quote} não é um mês. Escreva como AAAA-MM, por exemplo 2025-06.",
    ),
    "bad_level": (
        "The level {level} is not supported. Give a fraction from {low:n2} to {high:n2}.",
        "O nível {level} não é aceito. Informe uma fração de {low:n2} a {high:n2}.",
    ),
    "too_early": (
        "The model cannot value as of {asked:month}: its dates start in {first:month}. Choose a later month.",
        "O modelo não avalia em {asked:month}: suas datas começam em {first:month}. Escolha um mês "
        "posterior.",
    ),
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
    "unknown_term": (
        "{name:quote} is not in the glossary. The nearest terms are: {near}.",
        "{name:quote} não está no glossário. Os termos mais próximos são: {near}.",
    ),
    "too_large": (
        "{name} is over the limit of {limit:n} MB. Split it, or use a smaller file.",
        "{name} passa do limite de {limit:n} MB. Divida o arquivo ou use um menor.",
    ),
    "not_text": (
        "{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.",
        "{name} não é texto em UTF-8, UTF-16 ou Windows-1252. Salve de novo como UTF-8.",
    ),
    "damaged_table": (
        "{name} cannot be read as a table ({cause}). Save it again as CSV, Excel or Parquet.",
        "Não foi possível ler {name} como tabela ({cause}). Salve de novo como CSV, Excel ou Parquet.",
    ),
    "empty_table": (
        "{name} has no rows. It needs a header and at least one row below it.",
        "{name} não tem linhas. É preciso um cabeçalho e ao menos uma linha abaixo dele.",
    ),
    "table_too_big": (
        "{name} is over the limit of {rows:n} rows, {columns:n} columns or {cells:n} cells. Split it.",
        "{name} passa do limite de {rows:n} linhas, {columns:n} colunas ou {cells:n} células. Divida o "
        "arquivo.",
    ),
    "ambiguous_number": (
        "In the column {column:quote}, {value} is ambiguous: the mark may be for decimals or thousands. "
        'Add --decimal "," or --decimal ".".',
        "Na coluna {column:quote}, {value} é ambíguo: o sinal pode ser decimal ou de milhar. Use um só "
        "formato na coluna.",
    ),
    "ambiguous_date": (
        "In the column {column:quote}, the date {value} is ambiguous. Add --date-order day-first or "
        "month-first, or write YYYY-MM-DD.",
        "Na coluna {column:quote}, a data {value} é ambígua. Escreva as datas como AAAA-MM-DD.",
    ),
    "no_column": (
        "{name} has no column for {field}. Its columns are: {header}. Rename one, or add --column "
        "{field}=HEADER.",
        "{name} não tem coluna para {field}. As colunas são: {header}. Renomeie uma delas para {field}.",
    ),
    "no_place_column": (
        "{name} names no place. Add a city or neighborhood column, or --city NAME, or --column "
        "neighborhood=HEADER.",
        "{name} não indica o local. Inclua uma coluna cidade ou bairro.",
    ),
    "summary_row": (
        "This row is a total or an average, not a home.",
        "Esta linha é um total ou uma média, não um imóvel.",
    ),
    "ragged_row": (
        "This row has more cells than the header. Put quotes around text that holds the separator.",
        "Esta linha tem mais células que o cabeçalho. Ponha entre aspas o texto que contém o separador.",
    ),
    "area_range": (
        "The area is a range. Give one home's area.",
        "A área é um intervalo. Informe a área de um imóvel.",
    ),
    "no_row_valued": (
        "No row could be valued. The first row's reason: {reason}",
        "Nenhuma linha pôde ser avaliada. O motivo da primeira: {reason}",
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

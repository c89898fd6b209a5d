"""Appraisals and their warnings, metrics, places, the glossary and help."""

MESSAGES = {
    "located": (
        "The address or coordinates place it in {place}.",
        "O endereço ou as coordenadas o situam em {place}.",
    ),
    "located_instead": (
        "The neighbourhood {name:quote} is unknown; the address or coordinates place it in {place}.",
        "O bairro {name:quote} é desconhecido; o endereço ou as coordenadas o situam em {place}.",
    ),
    "city_wide": (
        "This is a figure for all of {city}. Add the neighbourhood to narrow the range.",
        "Este é um valor para {city} inteira. Informe o bairro para estreitar a faixa.",
    ),
    "few_listings": (
        "The model has few listings in {place}: {count:n}.",
        "O modelo tem poucos anúncios em {place}: {count:n}.",
    ),
    "unused_facts": (
        "Not used, as the model has no data on it in {city}: {facts}.",
        "Não usado, pois o modelo não tem esse dado em {city}: {facts}.",
    ),
    "only_of_houses": (
        "Not used, as it counts only for a house: {facts}.",
        "Não usado, pois só conta para casas: {facts}.",
    ),
    "no_parking_unseen": (
        "No listing in {city} states zero parking spaces, so the value may be too high for a home with none.",
        "Nenhum anúncio em {city} informa zero vagas, então o valor pode estar alto para um imóvel sem vaga.",
    ),
    "stray_point": (
        "The coordinates are far from {city}, and were not used.",
        "As coordenadas ficam longe de {city} e não foram usadas.",
    ),
    "only_type": (
        "Valued as the only type that the model has in {city}: {kind}.",
        "Avaliado como o único tipo que o modelo tem em {city}: {kind}.",
    ),
    "usual_type": (
        "Valued as the usual type of this size here: {kind}.",
        "Avaliado como o tipo usual deste tamanho no local: {kind}.",
    ),
    "either_type": (
        "Both apartments and houses have this size here. Say which, for a better value.",
        "Há apartamentos e casas deste tamanho no local. Diga qual é, para um valor melhor.",
    ),
    "unusual_area": (
        "{area:n2} m² is unusual in {city}, where nearly all listings have {low:n} to {high:n} m². Trust "
        "this less.",
        "{area:n2} m² é incomum em {city}, onde quase todos os anúncios têm de {low:n} a {high:n} m². "
        "Confie menos neste valor.",
    ),
    "undated_model": (
        "The model's listings are undated, so the value cannot be moved to a date.",
        "Os anúncios do modelo não têm data, então o valor não pode ser levado a uma data.",
    ),
    "outside_index": (
        "The model has no price index for {asked:month}, so the value stays at {month:month}, with a wider "
        "range.",
        "O modelo não tem índice de preços para {asked:month}, então o valor fica em {month:month}, com "
        "faixa mais larga.",
    ),
    "fact_ignored": (
        "Not used, as it cannot be right: {fact}.",
        "Não usado, pois não pode estar certo: {fact}.",
    ),
    "group_home": ("Homes", "Imóveis"),
    "group_apartment": ("Apartments", "Apartamentos"),
    "group_house": ("Houses", "Casas"),
    "group_size": ("similar size", "tamanho parecido"),
    "group_street": ("same street", "mesma rua"),
    "group_line": (
        "{label}: {count:n} listings, median {median_price_per_m2:about}/m², middle half "
        "{q1_price_per_m2:about} to {q3_price_per_m2:about}",
        "{label}: {count:n} anúncios, mediana {median_price_per_m2:about}/m², metade central de "
        "{q1_price_per_m2:about} a {q3_price_per_m2:about}",
    ),
    "span": ("{first:month} to {last:month}", "{first:month} a {last:month}"),
    "one_month": ("{first:month}", "{first:month}"),
    "undated": ("undated", "sem data"),
    "drivers_title": ("What drives it", "O que forma o valor"),
    "comparables_title": ("Comparables", "Comparáveis"),
    "all_places": ("all places", "todos os locais"),
    "metrics_title": ("Tested error: {segment}", "Erro em teste: {segment}"),
    "metrics_headline": (
        "Half of the estimates were within {median_ape:n1}% of the price, and {within_10:n}% were within "
        "10%. The 80% range held {coverage:n}% of prices.",
        "Metade das estimativas ficou a até {median_ape:n1}% do preço, e {within_10:n}% ficaram a até 10%. "
        "A faixa de 80% conteve {coverage:n}% dos preços.",
    ),
    "metrics_other": (
        "On another portal's listings ({n:n}, with a whole source held out): median error "
        "{median_ape:n1}%, range held {coverage:n}%.",
        "Em anúncios de outro portal ({n:n}, com uma fonte inteira fora do treino): erro mediano de "
        "{median_ape:n1}%, e a faixa conteve {coverage:n}%.",
    ),
    "metrics_other_elsewhere": (
        "Another portal could not be tested for this segment. Where it could ({n:n} listings), the median "
        "error was {median_ape:n1}% and the range held {coverage:n}%.",
        "Não foi possível testar outro portal neste recorte. Onde foi ({n:n} anúncios), o erro mediano foi "
        "de {median_ape:n1}% e a faixa conteve {coverage:n}%.",
    ),
    "metrics_method": (
        "n = {n:n} homes, from a random 15% held out after repeated listings were removed. Measured on "
        "{basis}.",
        "n = {n:n} imóveis, de 15% sorteados e deixados fora do treino após remover anúncios repetidos. "
        "Medido em {basis}.",
    ),
    "measures_title": ("Measures", "Medidas"),
    "within_title": ("Estimates within X% of the price", "Estimativas a até X% do preço"),
    "not_defined": ("undefined: {reason}", "indefinido: {reason}"),
    "band_met": (
        "within the IAAO band, {low:n2} to {high:n2}",
        "dentro da faixa da IAAO, {low:n2} a {high:n2}",
    ),
    "band_missed": (
        "outside the IAAO band, {low:n2} to {high:n2}",
        "fora da faixa da IAAO, {low:n2} a {high:n2}",
    ),
    "band_source": ("IAAO bands are from secondary sources.", "As faixas da IAAO vêm de fontes secundárias."),
    "formula_line": ("Formula: {formula}", "Fórmula: {formula}"),
    "symbols": (
        "y is the price, ŷ the estimate, e = ŷ − y, and APE = 100·|e|/y.",
        "y é o preço, ŷ a estimativa, e = ŷ − y, e APE = 100·|e|/y.",
    ),
    "example_line": ("Example: {example}", "Exemplo: {example}"),
    "worked_example": (
        "prices of {prices:n} thousand and estimates of {estimates:n} thousand{ranges} give {value}.",
        "preços de {prices:n} mil e estimativas de {estimates:n} mil{ranges} dão {value}.",
    ),
    "worked_ranges": (", each ±10%,", ", cada uma ±10%,"),
    "own_value": ("In this model, {name} is {reading}.", "Neste modelo, {name}: {reading}."),
    "own_fact": ("In this model: {reading}.", "Neste modelo: {reading}."),
    "price_means": ("Here “price” means {basis}.", "Aqui, “preço” quer dizer {basis}."),
    "above": ("above", "acima"),
    "below": ("below", "abaixo"),
    "places_title": ("Places covered", "Locais cobertos"),
    "place_line": (
        "{place}: {count:n} listings ({span}), {price_per_m2:about}/m², {error}",
        "{place}: {count:n} anúncios ({span}), {price_per_m2:about}/m², {error}",
    ),
    "place_error": ("test error {error:n1}%", "erro em teste {error:n1}%"),
    "place_untested": ("too few to test", "poucos para testar"),
    "places_footer": (
        "Median {basis} at the model's latest month. Test error is the median, on the model's own sources.",
        "Medianas de {basis} no mês mais recente do modelo. O erro em teste é a mediana, nas fontes do "
        "próprio modelo.",
    ),
    "no_places": (
        "The model covers no place like {query:quote}. Its cities include: {covered}",
        "O modelo não cobre nenhum local como {query:quote}. Entre suas cidades estão: {covered}",
    ),
}

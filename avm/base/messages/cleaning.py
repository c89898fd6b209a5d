"""The rows and values that training leaves out, and why."""

MESSAGES: dict[str, tuple[str, str]] = {
    "tally_dropped": ("dropped {count:n} rows: {why}", "{count:n} linhas descartadas: {why}"),
    "tally_blanked": ("blanked {count:n} values: {why}", "{count:n} valores apagados: {why}"),
    "tally_kept": ("kept {kept:n} of {read:n} rows", "{kept:n} de {read:n} linhas mantidas"),
    "row_of_table": ("{name} {row}", "{name} {row}"),
    "drop_unreadable_price": (
        "a price that cannot be read, as in {rows}",
        "preço ilegível, como em {rows}",
    ),
    "drop_copy": (
        "the same home listed again at the same price",
        "o mesmo imóvel anunciado de novo pelo mesmo preço",
    ),
    "drop_office": ("an office or a shop, listed as a studio", "sala ou loja anunciada como studio"),
    "drop_bait": ("a daily rate or bait, by its price", "diária ou isca, pelo preço"),
    "drop_outlier": (
        "price per m² five times off its neighbourhood's",
        "preço por m² cinco vezes maior ou menor que o do bairro",
    ),
    "drop_small_city": (
        "a city with fewer than {least} listings",
        "cidade com menos de {least} anúncios",
    ),
    "drop_ragged": (
        "a line that is cut, damaged or has extra cells",
        "linha cortada, danificada ou com células a mais",
    ),
    "drop_summary": ("a total or an average, not a home", "um total ou uma média, não um imóvel"),
    "drop_operation": ("for {other}, not for {own}", "de {other}, não de {own}"),
    "drop_type": (
        "not a home (land, a shop, or a type not known)",
        "não residencial (terreno, loja ou tipo desconhecido)",
    ),
    "drop_no_price": (
        'no price (blank, or "sob consulta")',
        'sem preço (em branco, ou "sob consulta")',
    ),
    "drop_from_price": (
        'a development\'s lowest price or a range of areas ("a partir de")',
        'menor preço de um lançamento, ou faixa de áreas ("a partir de")',
    ),
    "drop_price": (
        "a placeholder or absurd price (outside R$ {low:n} to {high:n})",
        "preço fictício ou absurdo (fora de R$ {low:n} a {high:n})",
    ),
    "drop_area": (
        "no area, or an absurd one (outside {low:n} to {high:n} m²)",
        "sem área, ou área absurda (fora de {low:n} a {high:n} m²)",
    ),
    "drop_city": ("no city (--city NAME gives them one)", "sem cidade (--city NOME dá uma a elas)"),
    "blank_placeholder": (
        "{name} is a placeholder such as 0 or 1",
        "{name} tem valor fictício, como 0 ou 1",
    ),
    "blank_derived": ("{name} is a fixed share of the price", "{name} é uma fração fixa do preço"),
    "blank_point": ("coordinates far from the city", "coordenadas longe da cidade"),
    "blank_date": ("date is unreadable", "data ilegível"),
    "blank_absurd": ("{name} is absurd or unreadable", "{name} absurdo ou ilegível"),
    "blank_suites": ("more suites than bedrooms", "mais suítes que quartos"),
    "blank_bedrooms": ("the bedrooms do not fit in the area", "os quartos não cabem na área"),
    "blank_floor": ("a floor above the roof", "andar acima do último"),
    "blank_half_point": ("half of a point", "só uma das coordenadas"),
}

"""What came of training on the user's own homes."""

MESSAGES: dict[str, tuple[str, str]] = {
    "rows_lack_city": (
        "{name} names no city for many rows. If all are in one, add --city NAME --state UF; if a column "
        "holds it, add --column city=HEADER.",
        "{name} não informa a cidade de muitas linhas. Se for uma só, use --city NOME --state UF; se estiver "
        "em uma coluna, use --column city=CABEÇALHO.",
    ),
    "wrote_with_listings": (
        "wrote {name}, which holds your listings; --shareable leaves them out",
        "{name} gravado, com os seus anúncios dentro; --shareable os deixa de fora",
    ),
    "mixed_areas": (
        "A tax register has built areas, and the other files usable ones. Train them apart.",
        "Um cadastro fiscal tem áreas construídas, e os outros arquivos, áreas úteis. Treine-os separados.",
    ),
    "mixed_bases": (
        "Some of these files seem to hold assessed values, and others prices. Train them apart; or, if they "
        "do agree, give --basis.",
        "Alguns destes arquivos parecem ter valores de avaliação, e outros, preços. Treine-os separados; ou, "
        "se forem da mesma base, use --basis.",
    ),
    "too_few_alone": (
        "Only {count} usable listings for {operation}: training and testing a model needs at least {least}. "
        "Add more.",
        "Só há {count} anúncios aproveitáveis de {operation}: treinar e testar um modelo exige ao menos "
        "{least}. Inclua mais.",
    ),
    "too_few_to_refine": (
        "Only {count} usable homes for {operation}, and training needs {least}. Add more, or give these with "
        "--comparables.",
        "Só há {count} imóveis aproveitáveis de {operation}, e o treino exige {least}. Inclua mais, ou "
        "use-os com --comparables.",
    ),
    "and_refused": ("{refusal} Refused, {count:n}: {reason}", "{refusal} Recusados, {count:n}: {reason}"),
    "training_sale": ("sale", "venda"),
    "training_rent": ("rent", "aluguel"),
    "index_needs_dates": (
        "An index needs the listings' date. Add --date YYYY-MM, or a date column.",
        "Um índice exige a data dos anúncios. Use --date AAAA-MM, ou uma coluna de data.",
    ),
    "index_lacks_series": (
        'The index has no series for {city}. Add one, or a "Brasil" series.',
        'O índice não tem série para {city}. Inclua uma, ou uma série "Brasil".',
    ),
    "index_lacks_operation": (
        "{name} has no index for {operation}. Give one that has, or none.",
        "{name} não tem índice de {operation}. Use um que tenha, ou nenhum.",
    ),
    "refined_title_sale": ("Your sales, on top of the starter", "Suas vendas, sobre o modelo inicial"),
    "refined_title_rent": ("Your rents, on top of the starter", "Seus aluguéis, sobre o modelo inicial"),
    "refined_helps": (
        "This model refines the starter with {with_say:n} of the user's own homes, which lowered its error "
        "on those that were held out.",
        "Este modelo refina o modelo inicial com {with_say:n} imóveis do usuário, que reduziram o erro nos "
        "que ficaram para teste.",
    ),
    "refined_borrowed": (
        "This model refines the starter with {with_say:n} of the user's own homes. They are too few to test, "
        "so its error figures are borrowed from the starter.",
        "Este modelo refina o modelo inicial com {with_say:n} imóveis do usuário. São poucos para um teste, "
        "então os números de erro são emprestados do modelo inicial.",
    ),
    "refined_no_help": (
        "The user's {homes:n} homes did not help: the starter alone did as well on those that were held out. "
        "They have no say wherever it has a value.",
        "Os {homes:n} imóveis do usuário não ajudaram: o modelo inicial sozinho acertou igual nos que "
        "ficaram para teste. Eles não pesam onde ele tem valor.",
    ),
    "refined_no_pattern": (
        "The user's {homes:n} homes did not help, and have no say: their prices do not follow their places "
        "or sizes. Check that the right column was read, and that it was not sorted apart from the others.",
        "Os {homes:n} imóveis do usuário não ajudaram e não pesam: os preços não acompanham local nem "
        "tamanho. Confira se a coluna certa foi lida e se não foi ordenada à parte das outras.",
    ),
    "refined_same_homes": ("On the same {n:n} held-out homes", "Nos mesmos {n:n} imóveis de teste"),
    "refined_all_homes": (
        "On all {n:n} held-out homes, with those that the starter cannot value",
        "Em todos os {n:n} imóveis de teste, com os que o modelo inicial não avalia",
    ),
    "refined_starter": ("The starter", "O modelo inicial"),
    "refined_model": ("With your homes", "Com os seus imóveis"),
    "refined_line": (
        "{name}: median error {median_ape:n1}%, mean {mape:n1}%; the 80% range held {coverage:n}%",
        "{name}: erro mediano de {median_ape:n1}%, médio de {mape:n1}%; a faixa de 80% conteve {coverage:n}%",
    ),
    "refined_own_gap": (
        "Sales close {percent:n1}% under asking prices, by your own deals weighed with the survey's.",
        "As vendas fecham {percent:n1}% abaixo do anunciado, pelos seus negócios ponderados com a pesquisa.",
    ),
    "refined_survey_gap": (
        "Sales are taken to close {percent:n}% under asking prices, by a national survey. Train on both "
        "listings and closed deals to learn your own gap.",
        "Considera-se que as vendas fecham {percent:n}% abaixo do anunciado, por pesquisa nacional. Treine "
        "com anúncios e negócios fechados para aprender a sua diferença.",
    ),
    "refined_refused": (
        "Homes left out: {count:n}, such as this. {reason}",
        "Imóveis que ficaram de fora: {count:n}, como este. {reason}",
    ),
    "train_left_out": (
        "{operation}: left out, since a model needs {least} usable rows",
        "{operation}: ficou de fora, pois um modelo exige {least} linhas aproveitáveis",
    ),
    "train_basis": ("basis: {basis}", "base: {basis}"),
    "train_rows_of": ("{count:n} rows of {basis}", "{count:n} linhas de {basis}"),
    "train_other_basis": (
        "{count:n} rows of the other basis were brought to it by the survey's gap to closing",
        "{count:n} linhas da outra base foram trazidas a esta pelo desconto de fechamento da pesquisa",
    ),
    "train_undated": (
        "{count:n} rows have no date, so {taken}; --date YYYY-MM or --column date=HEADER sets it",
        "{count:n} linhas não têm data, então {taken}; informe-a com --date AAAA-MM ou --column "
        "date=CABEÇALHO",
    ),
    "undated_as_median": (
        "they count as of the others' median month",
        "contam como do mês mediano das outras",
    ),
    "undated_throughout": ("the model is undated", "o modelo fica sem data"),
    "undated_as_current": (
        "their prices are taken as current",
        "seus preços são tomados como atuais",
    ),
    "unlike_built": ("built areas", "áreas construídas"),
    "unlike_assessed": ("assessed values", "valores de avaliação"),
    "train_unlike": (
        "The starter knows nothing of {unlike}, so this model learns from your files only, as with --alone.",
        "O modelo inicial não conhece {unlike}, então este modelo aprende só dos seus arquivos, como com "
        "--alone.",
    ),
}

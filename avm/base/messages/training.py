"""What came of training on the user's own homes."""

MESSAGES: dict[str, tuple[str, str]] = {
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
}

"""Homes side by side."""

MESSAGES: dict[str, tuple[str, str]] = {
    "shortlist_size": (
        "A shortlist takes 2 to {most} homes, and this has {count}. Give each as its own text or link.",
        "Uma comparação leva de 2 a {most} imóveis, e esta tem {count}. Dê cada um em seu texto ou link.",
    ),
    "shortlist_no_price": (
        "It has no price, so it has no rank. Give its asking price.",
        "Sem preço, fica fora da ordem. Informe o preço pedido.",
    ),
    "shortlist_anew": (
        "A new list, in place of the earlier homes",
        "Nova lista, no lugar dos imóveis anteriores",
    ),
    "shortlist_best_sale": (
        "Best price for its value: {name}, {percent:n}% {side} the estimate",
        "Melhor preço pelo que vale: {name}, {percent:n}% {side} da estimativa",
    ),
    "shortlist_best_rent": (
        "Best rent for its value: {name}, {percent:n}% {side} the estimate",
        "Melhor aluguel pelo que vale: {name}, {percent:n}% {side} da estimativa",
    ),
    "shortlist_tie": (
        "A tie: {first} and {second} are both {percent:n}% {side} the estimate",
        "Empate: {first} e {second} estão {percent:n}% {side} da estimativa",
    ),
    "shortlist_place": ("#{n}", "{n}º"),
    "shortlist_chances": (
        "By the ranges, the chance that no. {n} is the better deal is about {chances}.",
        "Pelas faixas, a chance de o nº {n} ser o melhor negócio é de cerca de {chances}.",
    ),
    "shortlist_chance": ("{percent:n}% against no. {n}", "{percent:n}% contra o nº {n}"),
    "shortlist_all_close": (
        "That is too close to settle it: what a visit shows may reverse the order.",
        "É pouco para decidir: o que a visita mostrar pode inverter a ordem.",
    ),
    "shortlist_too_close": (
        "The ranges cannot tell no. {n} from {others}.",
        "As faixas não separam o nº {n} do {others}.",
    ),
    "shortlist_number": ("no. {n}", "nº {n}"),
    "shortlist_most_rent": (
        "Highest rent: {name}, {figure:about} a month",
        "Maior aluguel: {name}, {figure:about} por mês",
    ),
    "shortlist_most_yield": (
        "Highest gross yield: {name}, {figure:n1}% a year",
        "Maior rentabilidade bruta: {name}, {figure:n1}% ao ano",
    ),
    "shortlist_rent_too_close": (
        "The range of its rent cannot tell it from {others}.",
        "A faixa do aluguel dele não o separa do {others}.",
    ),
    "shortlist_sale": ("For sale", "À venda"),
    "shortlist_rent": ("For rent, a month", "Para alugar, por mês"),
    "shortlist_columns_sale": (
        "Home|Rank|Price|Value|Gap|Grade|Price/m²|Fees/month|Rent|Yield",
        "Imóvel|Ordem|Preço|Valor|Dif.|Nota|Preço/m²|Cond.+IPTU/mês|Aluguel|Rentab.",
    ),
    "shortlist_columns_rent": (
        "Home|Rank|Rent|Value|Gap|Grade|Rent/m²|Cost/month",
        "Imóvel|Ordem|Aluguel|Valor|Dif.|Nota|Aluguel/m²|Custo/mês",
    ),
    "shortlist_well_below": ("well below", "bem abaixo"),
    "shortlist_below": ("below", "abaixo"),
    "shortlist_fair": ("in line", "no mercado"),
    "shortlist_above": ("above", "acima"),
    "shortlist_well_above": ("well above", "bem acima"),
    "shortlist_homes": ("The homes", "Os imóveis"),
    "shortlist_range": (
        "{share:n}% range: {low:about} to {high:about}.",
        "Faixa de {share:n}%: {low:about} a {high:about}.",
    ),
    "shortlist_adjusted": ("With your adjustments: {estimate:about}.", "Com seus ajustes: {estimate:about}."),
    "shortlist_unknown_costs": (
        "The monthly cost leaves out what was not given: {parts}.",
        "O custo mensal deixa de fora o que não foi informado: {parts}.",
    ),
    "shortlist_fees_count": (
        "A condo fee or IPTU that the value leaves out still counts in the table's monthly column.",
        "Condomínio ou IPTU não usado no valor conta mesmo assim na coluna mensal da tabela.",
    ),
    "shortlist_cost_rent": ("rent", "aluguel"),
    "shortlist_cost_condo_fee": ("condo fee", "condomínio"),
    "shortlist_cost_iptu": ("IPTU", "IPTU"),
    "shortlist_warning": ("({homes}) {warning}", "({homes}) {warning}"),
}

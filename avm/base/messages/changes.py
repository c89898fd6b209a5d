"""What a message changed in a conversation, the questions before a change, and advice on a price."""

MESSAGES = {
    # What changed
    "now_is": ("{name}: {value}", "{name}: {value}"),
    "now_money": ("{name}: {value:money}", "{name}: {value:money}"),
    "now_money_was": ("{name}: {value:money} (was {old:money})", "{name}: {value:money} (era {old:money})"),
    "now_number": ("{name}: {value:n2}", "{name}: {value:n2}"),
    "now_unknown": ("{name}: not given", "{name}: sem informação"),
    "now_with": ("With: {names}", "Com: {names}"),
    "now_without": ("Without: {names}", "Sem: {names}"),
    "now_home": ("Home {n}: {home}", "Imóvel {n}: {home}"),
    "now_no_title": ("Title: missing", "Escritura: não tem"),
    "now_has_title": ("Title: in order", "Escritura: regular"),
    "price_paid": ("price paid", "preço pago"),
    "sum_offer": ("offer", "proposta"),
    "sum_opinion": ("other valuation", "outra avaliação"),
    "against_asking": (
        "{sum}, {percent:n}% {side} the asking price of {price:money}",
        "{sum}, {percent:n}% {side} do preço pedido, de {price:money}",
    ),
    "home_removed": ("Home removed: {home}", "Imóvel retirado: {home}"),
    "comparable_added": ("Comparable added: {which}", "Comparável incluído: {which}"),
    "comparable_removed": ("Comparable removed: {which}", "Comparável retirado: {which}"),
    "comparables_added": ("Comparables added: {n}", "Comparáveis incluídos: {n}"),
    "comparables_removed": ("Comparables removed: {n}", "Comparáveis retirados: {n}"),
    "comparable_sold": ("sold for {price:money}", "vendido por {price:money}"),
    "comparable_asked": ("{price:money}", "{price:money}"),
    "comparable_unread": ("one with no price", "um sem preço"),
    "adjustment_added": ("Adjustment: {which}", "Ajuste: {which}"),
    "adjustment_removed": ("Adjustment removed: {which}", "Ajuste retirado: {which}"),
    "undone": ("Undone", "Desfeito"),
    "nothing_changed": ("All right: nothing has changed.", "Certo: nada mudou."),
    "value_with_title": (
        "This is the value of such a home with a clear title. One without it sells for less, by an amount "
        "that I do not know.",
        "Este é o valor de um imóvel assim com escritura. Sem ela vende-se por menos, e não sei quanto.",
    ),
    # Questions before a change
    "yes_its": ("Yes, {amount:money}", "Sim, {amount:money}"),
    "yes_same_area": ("Yes, {area:n2} m²", "Sim, {area:n2} m²"),
    "option_no": ("No", "Não"),
    "far_from_known": (
        "{amount:money} is far from the {known:money} that I have. Is that the new {name}?",
        "{amount:money} está longe dos {known:money} que eu tenho. É esse o novo {name}?",
    ),
    "far_from_value": (
        "{amount:money} is far from this home's estimate, {value:about}. Is that its {name}?",
        "{amount:money} está longe da estimativa deste imóvel, {value:about}. É esse o {name} dele?",
    ),
    "same_area": (
        "Does that comparable also have {area:n2} m²? If not, send it again with its area.",
        "Esse comparável também tem {area:n2} m²? Se não, mande-o de novo com a área.",
    ),
    "which_home": ("Which of the homes?", "Qual dos imóveis?"),
    "remove_which": ("Which one should I remove?", "Qual devo tirar?"),
    "option_all": ("All", "Todos"),
    "remove_what": (
        "What should I remove: a comparable, an adjustment or a home? Say “undo” to take back the last "
        "change.",
        "O que devo tirar: um comparável, um ajuste ou um imóvel? Diga “desfaz” para voltar atrás na última "
        "mudança.",
    ),
    "no_such_position": (
        "There is no number {position}: the list has {count}.",
        "Não há o número {position}: a lista tem {count}.",
    ),
    "no_such_home": (
        "No home of this conversation is like that. Describe it, with its area and its place.",
        "Nenhum imóvel desta conversa é assim. Descreva-o, com a área e o local.",
    ),
    "none_to_remove": ("There is none of those to remove.", "Não há nenhum desses para tirar."),
    "nothing_to_undo": ("There is nothing to undo.", "Não há nada para desfazer."),
    "say_which": ("Which one? Say it, or pick one of the options.", "Qual? Diga, ou escolha uma das opções."),
    "nothing_asked": (
        "I have no open question that this answers. What would you like?",
        "Não tenho pergunta em aberto a que isso responda. O que você gostaria?",
    ),
    "which_term": (
        "I do not know that term. I explain the model's measures, such as “median bias”, and a few words of "
        "the trade, such as “cap rate”.",
        "Não conheço esse termo. Explico as medidas do modelo, como “viés mediano”, e algumas palavras do "
        "ramo, como “valor venal”.",
    ),
    # Several homes
    "second_home_first": (
        "There is only one home to compare so far. Describe another.",
        "Por enquanto só há um imóvel para comparar. Descreva outro.",
    ),
    "homes_title": ("The homes, side by side", "Os imóveis, lado a lado"),
    "one_of_two": ("{estimate:about}: {home}", "{estimate:about}: {home}"),
    "first_is_dearer": (
        "The first below is estimated {percent:n}% higher",
        "O primeiro abaixo é estimado em {percent:n}% a mais",
    ),
    "two_are_alike": ("The two are worth about the same", "Os dois valem praticamente o mesmo"),
    # A price to ask or to offer
    "with_adjustments": ("These figures include your adjustments.", "Estes valores incluem os seus ajustes."),
    "summary_value": (
        "{home}. Estimated value: {estimate:about}. Half of the homes like it are between {low:about} and "
        "{high:about}.",
        "{home}. Valor estimado: {estimate:about}. Metade dos imóveis assim fica entre {low:about} e "
        "{high:about}.",
    ),
    "summary_rent": (
        "{home}. Estimated rent: {estimate:about} a month. Half of the homes like it are between "
        "{low:about} and {high:about}.",
        "{home}. Aluguel estimado: {estimate:about} por mês. Metade dos imóveis assim fica entre "
        "{low:about} e {high:about}.",
    ),
    "summary_price": (
        "The asking price, {price:money}, is {percent:n}% {side} that.",
        "O preço pedido, {price:money}, está {percent:n}% {side} disso.",
    ),
    "summary_adjusted": ("It includes: {which}.", "Inclui: {which}."),
    "summary_limit": (
        "This is an estimate from {basis}, and not a signed appraisal.",
        "É uma estimativa a partir de {basis}, e não um laudo.",
    ),
    "report_for": ("It is prepared for {client:quote}.", "Preparado para {client:quote}."),
    # What the product does not know
    "no_currency": (
        "I know no exchange rates. My figures are in reais.",
        "Não conheço taxas de câmbio. Meus valores são em reais.",
    ),
    "no_fee_verdict": (
        "I do not know whether a condo fee or an IPTU is high. I can judge a price or a rent.",
        "Não sei dizer se um condomínio ou um IPTU é alto. Posso julgar um preço ou um aluguel.",
    ),
}

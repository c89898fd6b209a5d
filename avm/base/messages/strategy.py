"""What to list a home at, to expect and to offer."""

_FIGURES = {
    "seller_title": ("To sell", "Para vender"),
    "buyer_title": ("To buy", "Para comprar"),
    "at_percentile": ("{price} (percentile {percentile:n})", "{price} (percentil {percentile:n})"),
    "figure_about": ("{price:about}", "{price:about}"),
    "figure_asked": ("the {price:money} asked", "{price:money}, o preço pedido"),
    "point_list_price": ("List at {point}", "Anuncie por {point}"),
    "point_closing_price": ("Expect to close at {point}", "Espere fechar por {point}"),
    "point_quick_sale_price": (
        "For a quicker sale, accept {point}",
        "Para vender mais rápido, aceite {point}",
    ),
    "point_opening_offer": ("Open at {point}", "Comece oferecendo {point}"),
    "point_most_supported": ("The evidence supports up to {point}", "Os dados sustentam até {point}"),
    "percentile_means": (
        "A percentile says how many of 100 homes like this cost less, by {basis}.",
        "O percentil diz quantos de cada 100 imóveis como este custam menos, em {basis}.",
    ),
    "grounds_title": ("What these figures rest on", "De onde vêm estes valores"),
    "list_over_deals": (
        "The value comes from {basis}, so no discount is taken off it. The list price leaves room for the "
        "{percent:n}% that buyers got in Raio-X FipeZap, a national survey.",
        "O valor vem de {basis}, então nenhum desconto é aplicado a ele. O preço de anúncio deixa margem "
        "para os {percent:n}% que os compradores obtiveram no Raio-X FipeZap, uma pesquisa nacional.",
    ),
    "strategy_line": (
        "To sell: list at {list_price}; for a quicker sale, accept {quick_sale_price}. To buy: open at "
        "{opening_offer}, and pay no more than {most_supported}.",
        "Para vender: anuncie por {list_price}; com pressa, aceite {quick_sale_price}. Para comprar: comece "
        "em {opening_offer} e não passe de {most_supported}.",
    ),
    "closes_from": (
        "Likely closing price: {closing:about}, {percent:n}% under {start}.",
        "Fechamento provável: {closing:about}, {percent:n}% abaixo {start}.",
    ),
    "start_asked": ("the asking price", "do preço pedido"),
    "start_listed": ("a list price of {price:about}", "de um anúncio de {price:about}"),
    "start_adjusted": ("your adjusted value of {price:about}", "do valor com os seus ajustes, {price:about}"),
}
_ANSWERS = {
    "list_answer": (
        "List at {list_price}, and expect to close near {closing_price}.",
        "Anuncie por {list_price} e espere fechar perto de {closing_price}.",
    ),
    "list_answer_higher": (
        "You could list at {list_price}. If the asking price stays, expect to close near {deal_price}.",
        "Dá para anunciar por {list_price}. Mantido o preço pedido, espere fechar perto de {deal_price}.",
    ),
    "quick_sale_already": (
        "The asking price is already one for a quicker sale. Expect to close near {deal_price}.",
        "O preço pedido já é de venda rápida. Espere fechar perto de {deal_price}.",
    ),
    "quick_sale_answer": (
        "For a quicker sale, list at about {lower:about}, not {list_price}, and accept {quick_sale_price}.",
        "Para uma venda rápida, anuncie por cerca de {lower:about}, em vez de {list_price}, e aceite "
        "{quick_sale_price}.",
    ),
    "offer_title": ("Open at about {opening_offer}", "Comece em cerca de {opening_offer}"),
    "offer_answer": (
        "Homes like this close near {deal_price}. Pay no more than {most_supported}.",
        "Imóveis como este fecham perto de {deal_price}. Não passe de {most_supported}.",
    ),
    "offer_is_low": (
        "An offer of {offer:money} is low, and may get no counter-offer: talks would open at about "
        "{opening_offer} and close near {deal_price}.",
        "Uma proposta de {offer:money} é baixa, e pode ficar sem contraproposta: a conversa começaria em "
        "cerca de {opening_offer} e fecharia perto de {deal_price}.",
    ),
    "offer_is_usual": (
        "An offer of {offer:money} is no insult: it is between an opening of {opening_offer} and the likely "
        "close of {deal_price}.",
        "Uma proposta de {offer:money} não é ofensa: fica entre a abertura, de {opening_offer}, e o "
        "fechamento provável, de {deal_price}.",
    ),
    "offer_is_strong": (
        "An offer of {offer:money} is a strong one: it is above the likely close of {deal_price}, and "
        "within what the evidence supports.",
        "Uma proposta de {offer:money} é forte: fica acima do fechamento provável, de {deal_price}, e "
        "dentro do que os dados sustentam.",
    ),
    "offer_is_high": (
        "An offer of {offer:money} is more than is needed: the likely close is {deal_price}, and a "
        "buyer's limit is {most_supported}.",
        "Uma proposta de {offer:money} é mais do que o necessário: o fechamento provável é {deal_price}, "
        "e o teto para o comprador é {most_supported}.",
    ),
    "asking_a_little_over": (
        "The {price:money} asked is above the list price of {listed:about}. With the usual discount it would "
        "come to {reduced:about}, which the evidence still supports.",
        "O preço pedido, {price:money}, passa do anúncio sugerido, {listed:about}. Com o desconto usual, "
        "sairia por {reduced:about}, o que os dados ainda sustentam.",
    ),
    "asking_over_value": (
        "The {price:money} asked is above the list price of {listed:about}. Even the usual discount leaves "
        "it at {reduced:about}, more than the evidence supports. The owner may not come down far enough.",
        "O preço pedido, {price:money}, passa do anúncio sugerido, {listed:about}. Mesmo com o desconto "
        "usual, sairia por {reduced:about}, acima do que os dados sustentam. O proprietário pode não baixar "
        "o bastante.",
    ),
    "asking_under_value": (
        "The {price:money} asked is already under the value, so there may be less room to negotiate. "
        "The seller's figures are for a listing at {list_price}, which would close near {closing_price}.",
        "O preço pedido, {price:money}, já está abaixo do valor, então a margem pode ser menor. "
        "Os valores de venda supõem um anúncio de {list_price}, que fecharia perto de {closing_price}.",
    ),
    "against_adjusted": (
        "Against your adjusted value of {value:about}, {price:money} is {grade} ({percent}%, percentile "
        "{percentile:n}).",
        "Diante do valor com os seus ajustes, {value:about}, {price:money} está {grade} ({percent}%, "
        "percentil {percentile:n}).",
    ),
    "asking_price_not_positive": (
        "The asking price must be a sum above zero, in reais. Give it again, or leave it out.",
        "O preço pedido deve ser um valor acima de zero, em reais. Informe de novo, ou deixe sem.",
    ),
}
MESSAGES = {**_FIGURES, **_ANSWERS}

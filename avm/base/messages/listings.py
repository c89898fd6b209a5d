"""Listings: verdicts, the reasons for none, and pages that hold no listing."""

_WAY_ROUND = (
    "Open it in your browser and send the saved page (Ctrl+S), or paste its text.",
    "Abra no navegador e envie a página salva (Ctrl+S), ou cole o texto do anúncio.",
)
MESSAGES = {
    "no_verdict": ("No verdict on this price", "Sem veredito para este preço"),
    "gap_line": (
        "That is {gap:about} ({percent:n1}%) {side} the estimate.",
        "São {gap:about} ({percent:n1}%) {side} da estimativa.",
    ),
    "check_bargain": (
        "A low price often has a cause that a listing omits: check debts, title and condition.",
        "Preço baixo costuma ter um motivo que o anúncio omite: confira dívidas, documentação e estado.",
    ),
    "price_sale": ("Asking price: {price:money}.", "Preço pedido: {price:money}."),
    "price_rent": ("Rent: {price:money} a month.", "Aluguel: {price:money} por mês."),
    "yield_line": (
        "Gross yield: {percent:n1}% a year, with the listed rent, on the estimated sale value.",
        "Rendimento bruto: {percent:n1}% ao ano, com o aluguel pedido, sobre o valor de venda estimado.",
    ),
    "read_line": ("Read from the listing: {home}", "Lido do anúncio: {home}"),
    "title_line": ("The page's own title: {title:quote}", "Título da própria página: {title:quote}"),
    "key_money": (
        "This looks like a repasse or ágio, whose price may leave out the debt. Ask for the whole price.",
        "Parece um repasse ou ágio, cujo preço pode não incluir o saldo devedor. Peça o preço total.",
    ),
    "no_title": (
        "This home seems to have no registered title (posse, contrato de gaveta), so its price cannot be set "
        "against those of titled homes. Ask for its matrícula.",
        "O imóvel parece não ter escritura registrada (posse, contrato de gaveta), então seu preço não se "
        "compara ao de imóveis regulares. Peça a matrícula.",
    ),
    "off_plan_verdict": (
        "An off-plan price is set here against the asking prices of both finished and off-plan homes. The "
        "payment plan, its INCC correction and the risk of delay are not counted.",
        "O preço na planta é comparado aqui a preços pedidos de imóveis prontos e na planta. O parcelamento, "
        "a correção pelo INCC e o risco de atraso não entram na conta.",
    ),
    "auction": (
        "This looks like an auction (leilão), so the figure is an opening bid, not a price.",
        "Parece um leilão, então o valor é um lance inicial, não um preço.",
    ),
    "share": (
        "This looks like a share of a home or a credit note, not a whole home.",
        "Parece uma cota de imóvel ou carta de crédito, não um imóvel inteiro.",
    ),
    "no_price": (
        'The listing gives no price ("sob consulta"). Ask the advertiser.',
        "O anúncio não informa o preço (sob consulta). Pergunte ao anunciante.",
    ),
    "from_price": (
        'The price is a starting price ("a partir de") for several units. Ask for '
        "one unit's price and area.",
        'O preço é "a partir de", para várias unidades. Peça o preço e a área de uma unidade.',
    ),
    "placeholder_price": (
        "The price looks like a placeholder. Ask the advertiser.",
        "O preço parece fictício. Pergunte ao anunciante.",
    ),
    "ended": (
        "The listing has ended, so its price may be out of date.",
        "O anúncio foi finalizado, então o preço pode estar desatualizado.",
    ),
    "withdrawn": (
        "The listing was withdrawn from its feed, so its price is no longer on offer.",
        "O anúncio foi retirado do feed, então o preço não está mais em oferta.",
    ),
    "second_offer": (
        "This home is for sale and for rent, and is valued once, on its other row.",
        "Este imóvel está à venda e para alugar, e é avaliado uma só vez, na sua outra linha.",
    ),
    "cause_second_offer": ("Valued on another row", "Avaliado em outra linha"),
    "rent_row_sale_value": (
        "The row is for rent, and its estimate is the home's sale value.",
        "A linha é de aluguel, e a estimativa é o valor de venda do imóvel.",
    ),
    "row_of_other_operation": (
        "Its price is of the other operation: use --operation {name}.",
        "O preço é da outra operação: use --operation {name}.",
    ),
    "feed_empty": (
        "{name} is a feed with no listings. Export it again.",
        "{name} é um feed sem nenhum anúncio. Exporte-o de novo.",
    ),
    "feed_cut_short": (
        "{name} was cut short, so it is not well-formed XML ({cause}). Download or export the feed again.",
        "{name} está incompleto: o XML termina antes do fim ({cause}). Baixe ou exporte o feed de novo.",
    ),
    "feed_damaged": (
        "{name} is not well-formed XML ({cause}). Mend it, or ask its maker to: "
        "a bare & or < in a text is the usual fault (write &amp; and &lt;).",
        "{name} não é um XML válido ({cause}). Corrija-o, ou peça a quem o gera: "
        "o erro mais comum é um & ou < solto no texto (escreva &amp; e &lt;).",
    ),
    "feed_position": ("line {line}, column {column}", "linha {line}, coluna {column}"),
    "feed_encoding": ("its encoding cannot be read", "a codificação é ilegível"),
    "feed_entities": (
        "{name} declares XML entities, which are not expanded. Export it without them.",
        "{name} declara entidades XML, que não são expandidas. Exporte-o sem elas.",
    ),
    "feed_too_deep": (
        "{name} nests deeper than {most} levels. Export the feed again.",
        "{name} tem mais de {most} níveis aninhados. Exporte o feed de novo.",
    ),
    "page_disagrees": (
        "The page gives more than one price or area for this home. Confirm them, and send them as text.",
        "A página traz mais de um preço ou área para este imóvel. Confirme e envie os dados como texto.",
    ),
    "room_only": (
        "This looks like the rent of a room, not of a whole home.",
        "Parece o aluguel de um quarto, não de um imóvel inteiro.",
    ),
    "too_far": (
        "The price is too far from the estimate to be the whole price of this home. Check the price and "
        "the area.",
        "O preço está longe demais da estimativa para ser o preço total deste imóvel. Confira o preço e a "
        "área.",
    ),
    "city_wide_verdict": (
        "Without a known neighbourhood the estimate is too rough to judge a price.",
        "Sem um bairro conhecido, a estimativa é imprecisa demais para julgar um preço.",
    ),
    "iptu_period_unknown": (
        "The IPTU was not used: the listing does not say if it is monthly or yearly.",
        "O IPTU não foi usado: o anúncio não diz se é mensal ou anual.",
    ),
    "from_url_words": (
        "Only the words in the URL were used, not the page, so a repasse or an auction would go unseen. "
        "{cause}",
        "Só as palavras da URL foram usadas, não a página, então um repasse ou leilão passaria "
        "despercebido. {cause}",
    ),
    "price_unseen": (
        "The URL does not give the price. Compare it with the range yourself.",
        "A URL não traz o preço. Compare-o você mesmo com a faixa.",
    ),
    "blocked": (
        f"The site blocked automatic access. {_WAY_ROUND[0]}",
        f"O site bloqueou o acesso automático. {_WAY_ROUND[1]}",
    ),
    "removed": (
        "The listing was removed, or the page was not found. Describe the home, or paste the listing's "
        "text if you have it.",
        "O anúncio foi removido, ou a página não foi encontrada. Descreva o imóvel, ou cole o texto do "
        "anúncio se o tiver.",
    ),
    "search_page": (
        "This is a search page with several listings. Open one of them and send that.",
        "Esta é uma página de busca com vários anúncios. Abra um deles e envie esse.",
    ),
    "no_listing": (
        "No listing was found here. Paste the listing's text with its price, area and place.",
        "Nenhum anúncio foi encontrado aqui. Cole o texto do anúncio com preço, área e local.",
    ),
    "page_too_complex": (
        "The page is over the limit of {tags:n} elements or {depth:n} levels. Paste the listing's text "
        "instead.",
        "A página passa do limite de {tags:n} elementos ou {depth:n} níveis. Cole o texto do anúncio.",
    ),
    "bad_url": (
        "That is not a usable web address. Give one that starts with http:// or https://, with no password "
        "in it.",
        "Esse endereço não é válido. Informe um que comece com http:// ou https://, sem senha.",
    ),
    "bad_proxy": (
        "The proxy cannot be used. The operator can set an http:// one in HTTPS_PROXY and HTTP_PROXY.",
        "O proxy não pode ser usado. O operador pode definir um http:// em HTTPS_PROXY e HTTP_PROXY.",
    ),
    "private_address": (
        "That address is not public, so it is not fetched. The operator can allow a host with "
        "AVM_ALLOW_HOSTS.",
        "Esse endereço não é público, por isso não é acessado. O operador pode liberar um host com "
        "AVM_ALLOW_HOSTS.",
    ),
    "fetch_slow": (
        f"The site did not answer within {{seconds:n1}} s. {_WAY_ROUND[0]}",
        f"O site não respondeu em {{seconds:n1}} s. {_WAY_ROUND[1]}",
    ),
    "fetch_failed": (
        f"The page could not be fetched ({{cause}}). {_WAY_ROUND[0]}",
        f"Não foi possível baixar a página ({{cause}}). {_WAY_ROUND[1]}",
    ),
    "too_many_redirects": (
        f"The site redirected more than {{most}} times. {_WAY_ROUND[0]}",
        f"O site redirecionou mais de {{most}} vezes. {_WAY_ROUND[1]}",
    ),
}

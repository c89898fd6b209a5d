"""Prices, rents and trends of places."""

MESSAGES = {
    # Refusals
    "or_ask_of_the_city": (
        "{why} You can ask about the whole city: {city}.",
        "{why} Você pode perguntar pela cidade toda: {city}.",
    ),
    "no_market_for": (
        "The model knows no neighbourhood {name:quote} in {city}.{hint}",
        "O modelo não conhece o bairro {name:quote} em {city}.{hint}",
    ),
    "compare_needs_places": (
        "Name 2 to {most} places to compare, such as Moema and Pinheiros.",
        "Diga de 2 a {most} locais para comparar, como Moema e Pinheiros.",
    ),
    "same_place": (
        "Those are all one place: {place}. Name another to compare it with.",
        "São todos o mesmo local: {place}. Diga outro para comparar.",
    ),
    "nothing_nearby": (
        "The model knows no neighbourhood with enough listings next to {place}. Ask for the city's ranking "
        "instead.",
        "O modelo não conhece bairros com anúncios suficientes ao lado de {place}. Peça o ranking da cidade.",
    ),
    "unknown_order": (
        "Places cannot be ranked by {name:quote}. Use one of: {known}.",
        "Não dá para ordenar os locais por {name:quote}. Use um destes: {known}.",
    ),
    "too_few_to_rank": (
        "There is too little evidence to rank the places in {place}: each needs {least} listings of this "
        "type ({kind}). Ask for one place's price instead.",
        "Há pouca evidência para ordenar os locais de {place}: cada um precisa de {least} anúncios deste "
        "tipo ({kind}). Peça o preço de um local.",
    ),
    "bad_limit": ("The number of rows must be at least 1.", "O número de linhas deve ser ao menos 1."),
    "bad_period": ("The period must be from 1 to 1,200 months.", "O período deve ter de 1 a 1.200 meses."),
    "bad_sale_amount": (
        "A purchase must be from {low:money} to {high:money}. For a monthly rent, say so.",
        "Uma compra deve ficar entre {low:money} e {high:money}. Se for aluguel mensal, diga.",
    ),
    "bad_rent_amount": (
        "A month's rent must be from {low:money} to {high:money}.",
        "Um aluguel mensal deve ficar entre {low:money} e {high:money}.",
    ),
    "paid_when": (
        "When was it paid? Give the year or the month.",
        "Quando foi pago? Informe o ano ou o mês.",
    ),
    "paid_before_index": (
        "The index starts in {first:month}, so an earlier purchase cannot be brought up to date. Describe "
        "the home to get its value today.",
        "O índice começa em {first:month}, então uma compra anterior não pode ser atualizada. Descreva o "
        "imóvel para saber o valor de hoje.",
    ),
    "outside_the_index": (
        "The index runs from {first:month} to {last:month}, and I make no forecasts. Give a period within "
        "it.",
        "O índice vai de {first:month} a {last:month}, e não faço previsões. Informe um período dentro dele.",
    ),
    "one_index": (
        "The index is by city, so which of these places rose more is not known. Ask for their city's trend.",
        "O índice é por cidade, então não se sabe qual desses locais subiu mais. Peça a tendência da cidade.",
    ),
    "too_few_indexes": (
        "Fewer than two cities have an index of their own for that period.",
        "Menos de duas cidades têm índice próprio para esse período.",
    ),
    "no_price_index": (
        "The model has no price index for {city}, so how its prices moved is not known.",
        "O modelo não tem índice de preços para {city}, então não se sabe como os preços variaram.",
    ),
    "no_rent_index": (
        "The model has no rent index for {city}, so how its rents moved is not known.",
        "O modelo não tem índice de aluguéis para {city}, então não se sabe como os aluguéis variaram.",
    ),
    # One place
    "price_title": (
        "{place}: about {per_m2:about}/m², or {estimate:about} for {area:n} m²",
        "{place}: cerca de {per_m2:about}/m², ou {estimate:about} por {area:n} m²",
    ),
    "rent_price_title": (
        "{place}: rent of about {estimate:about} a month ({per_m2:about}/m²)",
        "{place}: aluguel de cerca de {estimate:about} por mês ({per_m2:about}/m²)",
    ),
    "typical_home": ("For a home like this: {home}.", "Para um imóvel assim: {home}."),
    "typical_sale": (
        "Sale: {estimate:about} ({per_m2:about}/m²); 80% are between {low:about} and {high:about}.",
        "Venda: {estimate:about} ({per_m2:about}/m²); 80% ficam entre {low:about} e {high:about}.",
    ),
    "typical_rent": (
        "Rent: {estimate:about} a month without fees ({per_m2:about}/m²); 80% are between {low:about} and "
        "{high:about}.",
        "Aluguel: {estimate:about} por mês, sem taxas ({per_m2:about}/m²); 80% ficam entre {low:about} e "
        "{high:about}.",
    ),
    "typical_yield": (
        "Gross yield: {percent:n1}% a year, before fees, taxes and vacancy.",
        "Rentabilidade bruta: {percent:n1}% ao ano, antes de taxas, impostos e vacância.",
    ),
    "evidence_title": ("Evidence", "Evidência"),
    "evidence_sale": ("Sale: {evidence}{median}", "Venda: {evidence}{median}"),
    "evidence_rent": ("Rent: {evidence}{median}", "Aluguel: {evidence}{median}"),
    "evidence_median": (
        ", of all sizes, with a median of {price:money}/m²",
        ", de todos os tamanhos, com mediana de {price:money}/m²",
    ),
    "evidence_listings": ("{n:n} listings", "{n:n} anúncios"),
    "evidence_none": ("few or no local listings", "poucos ou nenhum anúncio local"),
    "evidence_index": ("the city's index, no listings", "índice da cidade, sem anúncios"),
    "thin_places": (
        "Few or no listings of this type in {places}. The figure leans on the wider area: trust it less.",
        "Poucos ou nenhum anúncio deste tipo em {places}. O valor se apoia na região em volta: confie menos "
        "nele.",
    ),
    # Several places
    "same_home": ("The same home in each place: {home}.", "O mesmo imóvel em cada local: {home}."),
    "side_by_side": ("Side by side", "Lado a lado"),
    "costs_more": (
        "{dearest} costs {percent:n}% more than {cheapest}",
        "{dearest} custa {percent:n}% mais que {cheapest}",
    ),
    "rents_more": (
        "{dearest} rents for {percent:n}% more than {cheapest}",
        "{dearest} tem aluguel {percent:n}% maior que {cheapest}",
    ),
    "cost_alike": ("About the same: {places}", "Praticamente iguais: {places}"),
    "nearby_title": ("{place} and its neighbours", "{place} e arredores"),
    "by_place": ("By place", "Por local"),
    "row_sale": (
        "{estimate:about} ({per_m2:about}/m², {evidence})",
        "{estimate:about} ({per_m2:about}/m², {evidence})",
    ),
    "row_rent": ("rent {estimate:about} ({evidence})", "aluguel {estimate:about} ({evidence})"),
    "row_yield": ("yield {percent:n1}%", "rende {percent:n1}% ao ano"),
    "column_place": ("Place", "Local"),
    "column_price": ("Price", "Preço"),
    "column_per_m2": ("Per m²", "Por m²"),
    "column_sale_listings": ("Sale listings", "Anúncios de venda"),
    "column_rent": ("Rent a month", "Aluguel mensal"),
    "column_rent_listings": ("Rent listings", "Anúncios de aluguel"),
    "column_yield": ("Gross yield", "Rentabilidade bruta"),
    "column_area": ("m²", "m²"),
    "column_estimate": ("Estimate", "Estimativa"),
    "column_like_listings": ("Listings of that size", "Anúncios desse tamanho"),
    "rank_within": ("neighbourhoods of {place}", "Bairros de {place}"),
    "rank_cities": ("cities", "Cidades"),
    "rank_dearest": ("The dearest {scope}", "{scope} com os maiores preços"),
    "rank_cheapest": ("The cheapest {scope}", "{scope} com os menores preços"),
    "rank_highest_rent": ("The {scope} with the highest rents", "{scope} com os maiores aluguéis"),
    "rank_lowest_rent": ("The {scope} with the lowest rents", "{scope} com os menores aluguéis"),
    "rank_highest_yield": ("The {scope} with the highest yields", "{scope} com a maior rentabilidade"),
    "rank_lowest_yield": ("The {scope} with the lowest yields", "{scope} com a menor rentabilidade"),
    "rank_count": (
        "{shown:n} of the {ranked:n} places that have at least {least} such listings.",
        "{shown:n} dos {ranked:n} locais com ao menos {least} anúncios deste tipo.",
    ),
    "rank_count_cities": (
        "{shown:n} of the {ranked:n} cities that have a price index or at least {least} such listings.",
        "{shown:n} das {ranked:n} cidades com índice de preços ou ao menos {least} anúncios deste tipo.",
    ),
    "rank_left_out": ("Left out for too few: {n:n}.", "Fora da lista por terem poucos: {n:n}."),
    "yield_is_gross": (
        "The yield is a year's rent over the price, before fees, taxes and vacancy. Both are estimates, so "
        "small gaps mean little.",
        "A rentabilidade é o aluguel de um ano sobre o preço, antes de taxas, impostos e vacância. Ambos "
        "são estimativas, então diferenças pequenas dizem pouco.",
    ),
    # A budget
    "a_month": ("{amount:money} a month", "{amount:money} por mês"),
    "budget_title": (
        "{amount} gets about {area:n} m² in {place}",
        "{amount} dá para cerca de {area:n} m² em {place}",
    ),
    "budget_in_parts": (
        "{amount} does not get such a home in {place}, but does nearby",
        "{amount} não dá para um imóvel assim em {place}, mas dá em bairros vizinhos",
    ),
    "budget_none": (
        "No such home in {place} is priced near {amount}",
        "Nenhum imóvel assim em {place} tem preço perto de {amount}",
    ),
    "budget_none_why": (
        "The amount is under or over what the model saw for such homes. Try another amount, type or place.",
        "O valor fica abaixo ou acima do que o modelo viu para imóveis assim. Tente outro valor, tipo ou "
        "local.",
    ),
    "budget_not_all": (
        "In the places that are not listed, no such home is priced near it.",
        "Nos locais que não aparecem, nenhum imóvel assim tem preço perto disso.",
    ),
    "budget_home": ("Looking for: {home}.", "Procurando: {home}."),
    "budget_range": (
        "80% of homes of that size there are between {low:about} and {high:about} ({evidence}).",
        "80% dos imóveis desse tamanho ali ficam entre {low:about} e {high:about} ({evidence}).",
    ),
    "budget_count": (
        "Neighbourhoods where it fits: {fitting:n}. Below are the {shown:n} with most listings of that size.",
        "Bairros onde cabe: {fitting:n}. Abaixo, os {shown:n} com mais anúncios desse tamanho.",
    ),
    "row_purchase": (
        "{name}: {area_m2:n} m² for {estimate:about} ({like_listings:n} listings of that size)",
        "{name}: {area_m2:n} m² por {estimate:about} ({like_listings:n} anúncios desse tamanho)",
    ),
    "budget_footer": (
        "About half of such homes cost more. Taxes and fees are not counted.",
        "Cerca de metade dos imóveis assim custa mais. Impostos e taxas não estão incluídos.",
    ),
    # Over time
    "price_trend_title": (
        "Prices in {city}: {change} from {first:month} to {last:month}",
        "Preços em {city}: {change} de {first:month} a {last:month}",
    ),
    "rent_trend_title": (
        "Rents in {city}: {change} from {first:month} to {last:month}",
        "Aluguéis em {city}: {change} de {first:month} a {last:month}",
    ),
    "price_trends_title": (
        "Prices from {first:month} to {last:month}",
        "Preços de {first:month} a {last:month}",
    ),
    "rent_trends_title": (
        "Rents from {first:month} to {last:month}",
        "Aluguéis de {first:month} a {last:month}",
    ),
    "column_change": ("Change", "Variação"),
    "index_ends": ("The index ends in {last:month}.", "O índice termina em {last:month}."),
    "trend_yearly": ("That is {change} a year.", "Isso dá {change} ao ano."),
    "trend_last_year": ("In the last 12 months: {change}.", "Nos últimos 12 meses: {change}."),
    "worth_now_title": (
        "{paid:money} in {first:month} is about {worth_now:about} in {last:month}",
        "{paid:money} em {first:month} são cerca de {worth_now:about} em {last:month}",
    ),
    "worth_now_caveat": (
        "This moves the price paid by the city's index. One home can do better or worse.",
        "Isto corrige o preço pago pelo índice da cidade. Um imóvel pode ter ido melhor ou pior.",
    ),
    "index_named": ("the {name} index", "o índice {name}"),
    "index_learned": (
        "an index learned from the model's own listings",
        "um índice aprendido dos anúncios do próprio modelo",
    ),
    "trend_footer": (
        "From {source}. Inflation is taken out only where it says so.",
        "Segundo {source}. A inflação só foi descontada onde indicado.",
    ),
    "trend_real": (
        "After inflation: {change}. IPCA was {inflation:n1}% over the same period.",
        "Descontada a inflação: {change}. O IPCA foi de {inflation:n1}% no mesmo período.",
    ),
    "row_trend": ("{city}: {change} ({real} after inflation)", "{city}: {change} ({real} sem a inflação)"),
    "column_real_change": ("After inflation", "Sem a inflação"),
    "ipca_lacks_period": (
        "The change after inflation is not known: the IPCA here runs from {first:month} to {last:month}.",
        "A variação sem a inflação não é conhecida: o IPCA aqui vai de {first:month} a {last:month}.",
    ),
    "index_by_city": (
        "The index is by city, so how {name} itself moved is not known. This is all of {city}.",
        "O índice é por cidade, então não se sabe a variação só de {name}. Esta é a de {city} inteira.",
    ),
    "index_borrowed": (
        "{city} has no index of its own. This is that of {lender}.",
        "{city} não tem índice próprio. Este é o de {lender}.",
    ),
    "index_given": ("the index file given", "o arquivo de índice informado"),
    "given_index_lacks_city": (
        "The index file was not used: it has no such series for {city}.",
        "O arquivo de índice não foi usado: ele não tem essa série para {city}.",
    ),
    "given_index_ends_earlier": (
        "The index file was not used for {city}: it ends before the model's own index.",
        "O arquivo de índice não foi usado para {city}: ele termina antes do índice do modelo.",
    ),
    "given_index_starts_later": (
        "The index file was not used for {city}: it starts after the model's own index ends.",
        "O arquivo de índice não foi usado para {city}: ele começa depois do fim do índice do modelo.",
    ),
    "index_starts": (
        "The index starts in {first:month}, so the change since {asked:month} is not known.",
        "O índice começa em {first:month}, então não se sabe a variação desde {asked:month}.",
    ),
    "price_chart_title": ("Prices in {place} ({first} = 100)", "Preços em {place} ({first} = 100)"),
    "rent_chart_title": ("Rents in {place} ({first} = 100)", "Aluguéis em {place} ({first} = 100)"),
    "trend_file": ("trend.png", "tendencia.png"),
    # Closing a sale
    "closing_title": (
        "With the usual discount, it closes at about {closing_price:about}",
        "Com o desconto usual, fecha por cerca de {closing_price:about}",
    ),
    "closing_general": (
        "Sales close about {discount_percent:n}% under the asking price",
        "As vendas fecham cerca de {discount_percent:n}% abaixo do preço pedido",
    ),
    "closing_sum": (
        "That is the estimated asking value, {estimate:about}, less {discount_percent:n1}%.",
        "É o valor de anúncio estimado, {estimate:about}, menos {discount_percent:n1}%.",
    ),
    "closing_survey": (
        "In {survey}, a national survey of buyers (12 months to {survey_month:month}), "
        "{discounted_share_percent:n}% of purchases had a discount. It averaged {discount_percent:n}% over "
        "all of them, and {discount_when_given_percent:n}% where there was one.",
        "No {survey}, uma pesquisa nacional com compradores (12 meses até {survey_month:month}), "
        "{discounted_share_percent:n}% das compras tiveram desconto. A média foi de {discount_percent:n}% "
        "em todas, e de {discount_when_given_percent:n}% nas que tiveram.",
    ),
    "closing_not_ours": (
        "The discount is the survey's, for the whole country. It is not this model's result.",
        "O desconto é o da pesquisa, para o país todo. Não é resultado deste modelo.",
    ),
    "time_on_market": (
        "Time on the market is not known: the listings do not say when a home was sold.",
        "O tempo para vender não é conhecido: os anúncios não dizem quando o imóvel foi vendido.",
    ),
    # What the model covers
    "untested_city": (
        "The model has no listings in {city}, so its error there could not be tested. Values there rest on "
        "the city's price index and the census, and carry a wider range.",
        "O modelo não tem anúncios em {city}, então o erro ali não pôde ser testado. Os valores se apoiam "
        "no índice de preços da cidade e no censo, e têm faixa mais larga.",
    ),
    "reference_method": (
        "The model has no listings in {city}, so this is its error on {n:n} homes of other cities, each "
        "held out whole and valued from its index and the census, as {city} is.",
        "O modelo não tem anúncios em {city}, então este é o erro em {n:n} imóveis de outras cidades, cada "
        "uma deixada inteira fora do treino e avaliada pelo índice e pelo censo, como {city}.",
    ),
    "rent_metrics_title": ("Tested error of rents: {segment}", "Erro em teste dos aluguéis: {segment}"),
    "rests_on_listings": (
        "Values in this city rest on its own listings.",
        "Os valores nesta cidade se apoiam em anúncios dela.",
    ),
    "rests_on_index": (
        "Values in this city rest on its price index and the census, not on its own listings.",
        "Os valores nesta cidade se apoiam no índice de preços e no censo, não em anúncios dela.",
    ),
    "places_with_listings": ("Also in cities with listings", "Também em cidades com anúncios"),
    "places_by_index": (
        "From the city's price index and the census, with no listings",
        "Pelo índice de preços da cidade e pelo censo, sem anúncios",
    ),
    "places_starred": ("* Rents too.", "* Também aluguel."),
    "places_more": (
        "{n:n} more are not shown: give more of a name.",
        "Mais {n:n} não aparecem: informe mais do nome.",
    ),
    "place_by_index": (
        "{place}: no listings; from the city's price index and the census",
        "{place}: sem anúncios; pelo índice de preços da cidade e pelo censo",
    ),
    "place_without_listings": (
        "{place}: no sale listings of its own",
        "{place}: sem anúncios de venda próprios",
    ),
    "place_rents_too": ("; rents too", "; também aluguel"),
    "place_rents_only": ("; rents only", "; só aluguel"),
    "no_zones": (
        "The model knows neighbourhoods and cities, not zones. Name a neighbourhood, or ask about all of "
        "{city}.",
        "O modelo conhece bairros e cidades, não zonas. Diga um bairro, ou pergunte de {city} inteira.",
    ),
    "area_is_built": ("by built area", "pela área construída"),
    "zone_has_parts": (
        "A zone of {city} has no one price. Ask for a ranking of its neighbourhoods, or name one.",
        "Uma zona de {city} não tem um preço só. Peça o ranking dos bairros dela, ou diga um.",
    ),
    "budget_span": (
        "{amount} gets {least:n} to {most:n} m² in {place}, by neighbourhood",
        "{amount} dá para {least:n} a {most:n} m² em {place}, conforme o bairro",
    ),
    "index_places": (
        "There are no listings of this type for {places}. The figure is from the city's index and the "
        "census: trust it less.",
        "Não há anúncios deste tipo para {places}. O valor vem do índice da cidade e do censo: confie menos "
        "nele.",
    ),
    "place_yield_title": (
        "{place}: gross yield of about {percent:n1}% a year",
        "{place}: rentabilidade bruta de cerca de {percent:n1}% ao ano",
    ),
    "unit_price_against": (
        "{given:money}/m² is {percent:n}% {side} that. 80% of such homes are between {low:about} and "
        "{high:about}/m².",
        "{given:money}/m² está {percent:n}% {side} disso. 80% dos imóveis assim ficam entre {low:about} e "
        "{high:about}/m².",
    ),
}

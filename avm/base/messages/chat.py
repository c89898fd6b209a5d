"""A conversation's steps, questions and answers."""

MESSAGES = {
    "meaning_title": ("How to read this answer", "Como ler esta resposta"),
    "meaning_lines": (
        "The value is the middle of what such homes cost: about half cost more.\nThe range is where "
        "the stated share of such homes' prices fall. The others fall outside it.\nThe drivers start "
        "from a typical home in the city, and add each fact's effect.",
        "O valor é o meio do que custam imóveis assim: cerca de metade custa mais.\nA faixa é onde "
        "cai a parcela indicada dos preços de imóveis assim. Os demais ficam fora dela.\nOs fatores "
        "partem de um imóvel típico da cidade e somam o efeito de cada dado.",
    ),
    "help_examples": (
        "Describe a home: “two-bedroom flat, 75 m², {place}”\nThen go on: “and with 2 parking spaces?”, "
        "“how much would it rent for?”, “send the report”\nPaste a listing's link or text, and I judge its "
        "price\nAsk about a market: “cheapest neighbourhoods in {city}”, “what can I buy for R$ 600,000 in "
        "{city}?”\nAsk how accurate I am: “how accurate are you in {city}?”\nAsk what a term means: “what "
        "does median bias mean?”\nAsk where I work: “places”",
        "Descreva um imóvel: “apto 2 quartos, 75 m², {place}”\nDepois continue: “e com 2 vagas?”, “quanto "
        "aluga?”, “manda o relatório”\nCole o link ou o texto de um anúncio, e eu julgo o preço\nPergunte "
        "do mercado: “bairros mais baratos de {city}”, “o que compro com 600 mil em {city}?”\nPergunte pela "
        "precisão: “qual o erro do modelo em {city}?”\nPergunte o que é um termo: “o que é viés "
        "mediano?”\nPergunte onde funciono: “locais”",
    ),
    "any_time": (
        "Glad to help. Send another home or question whenever you like.",
        "Às ordens. Mande outro imóvel ou pergunta quando quiser.",
    ),
    # Steps. Each is a button's label, which may also be typed.
    "step_fact": ("Give the {fact}", "Informar {fact}"),
    "step_rent": ("What would it rent for?", "Quanto aluga?"),
    "step_sale": ("What would it sell for?", "Quanto vale para venda?"),
    "step_report": ("Send the report", "Mandar o relatório"),
    "step_comparables": ("Add comparables", "Adicionar comparáveis"),
    "step_nearby": ("Nearby prices", "Preços nos arredores"),
    "step_trend": ("Price trend", "Tendência de preços"),
    "step_closing": ("What would it close at?", "Por quanto fecha?"),
    "step_rank": ("Rank the neighbourhoods", "Ranking de bairros"),
    # Questions back
    "so_far": ("So far: {home}", "Até aqui: {home}"),
    "home_first": (
        "Which home? Describe it first, with its usable area and its place.",
        "De qual imóvel? Descreva-o primeiro, com a área útil e o local.",
    ),
    "which_fact": ("Send it, and I value the home again: {fact}.", "Informe, e eu avalio de novo: {fact}."),
    "which_city": ("In which city or neighbourhood?", "Em qual cidade ou bairro?"),
    "which_budget": ("What is the budget, in reais?", "Qual é o orçamento, em reais?"),
    "which_price": (
        "Tell me the price, and I judge it. Under {low:about} is low for such a home, and over {high:about} "
        "is high.",
        "Diga o preço, e eu julgo. Abaixo de {low:about} é baixo para um imóvel assim, e acima de "
        "{high:about} é alto.",
    ),
    "send_comparables": (
        "Send the comparables: links, or ads with a price and an area each, one to a line. Five to eight "
        "nearby ones work best.",
        "Mande os comparáveis: links, ou anúncios com preço e área, um por linha. De cinco a oito, "
        "próximos, funcionam melhor.",
    ),
    "too_many_pasted": (
        "One message can hold {most} comparables. Send the rest in another, or as a table.",
        "Uma mensagem comporta {most} comparáveis. Mande os demais em outra, ou em uma tabela.",
    ),
    "too_many_kept": (
        "A conversation keeps up to {most} comparables. Send only the nearest and most alike.",
        "Uma conversa guarda até {most} comparáveis. Mande só os mais próximos e parecidos.",
    ),
    # Of the last home
    "cannot_see": (
        "The model cannot see this, so the value does not include it: {names}. You can add your own "
        "adjustment, such as “+8% for the renovation” or “minus 10% for its condition”.",
        "O modelo não vê isto, então o valor não o inclui: {names}. Você pode somar um ajuste seu, como "
        "“+8% pela reforma” ou “menos 10% pelo estado”.",
    ),
    "no_difference": (
        "The model cannot tell a difference from this change here. The market still may.",
        "O modelo não consegue ver diferença com essa mudança aqui. O mercado ainda pode ver.",
    ),
    "yield_of": (
        "Gross yield: {percent:n1}% a year, from a rent of {rent} and a price of {price}. That is before "
        "fees, taxes and vacancy.",
        "Rentabilidade bruta: {percent:n1}% ao ano, com aluguel de {rent} e preço de {price}. É antes de "
        "taxas, impostos e vacância.",
    ),
    "sum_given": ("{amount:money}", "{amount:money}"),
    "sum_estimated": ("{amount:money} (estimated)", "{amount:money} (estimativa)"),
    "yield_unknown": (
        "The model has no rent for this home, so its yield is not known. Tell me the rent, and I work it "
        "out.",
        "O modelo não tem aluguel para este imóvel, então a rentabilidade não é conhecida. Diga o aluguel, "
        "e eu calculo.",
    ),
    "why_lines": (
        "It starts from a typical home of the city, and adds the effect of each fact.",
        "O valor parte de um imóvel típico da cidade e soma o efeito de cada dado.",
    ),
    "no_comparables_here": (
        "The model has no listings like this one here.",
        "O modelo não tem anúncios parecidos com este aqui.",
    ),
    "only_groups": (
        "This model holds groups of like listings, and not the listings themselves.",
        "Este modelo guarda grupos de anúncios parecidos, e não os anúncios em si.",
    ),
    "offer_comparables": (
        "Your own comparables sharpen the value: say “compare with these”, and paste links or ads.",
        "Seus comparáveis afinam o valor: diga “compara com estes” e cole links ou anúncios.",
    ),
    "no_registered": (
        "I have registered sales only for Porto Alegre and Recife, for a home whose street you give. "
        "Elsewhere, ask “what would it close at?” for the usual discount.",
        "Só tenho vendas registradas de Porto Alegre e Recife, para um imóvel com a rua informada. Nos "
        "outros casos, pergunte “por quanto fecha?” para o desconto usual.",
    ),
    "pdf_file": ("valuation.pdf", "avaliacao.pdf"),
    "pdf_title": ("Valuation report", "Relatório de avaliação"),
    "pdf_holds": (
        "The report is a PDF with the value, what drives it, the evidence and the method.",
        "O relatório é um PDF com o valor, o que o forma, a evidência e o método.",
    ),
    "list_at": (
        "Homes like this are listed at about {estimate:about}, and the middle half from {low:about} to "
        "{high:about}. Go higher in that band only for what the model cannot see, such as condition or "
        "view.",
        "Imóveis assim são anunciados por cerca de {estimate:about}, e a metade central de {low:about} a "
        "{high:about}. Suba nessa faixa só pelo que o modelo não vê, como conservação ou vista.",
    ),
    "list_above": (
        "This model did not learn from asking prices. Its value is {estimate:about}, with the middle half "
        "from {low:about} to {high:about}; a listing usually asks for more.",
        "Este modelo não aprendeu com preços de anúncio. O valor dele é {estimate:about}, com a metade "
        "central de {low:about} a {high:about}; um anúncio costuma pedir mais.",
    ),
    "no_rent_discount": (
        "The usual discount on a rent is not known: the survey that I cite is of purchases.",
        "O desconto usual em aluguéis não é conhecido: a pesquisa que cito é de compras.",
    ),
    "range_title": ("Why the range is wide", "Por que a faixa é larga"),
    "range_is_wide": (
        "Homes with the same description really are priced that far apart. Most of the gap is what was not "
        "said or cannot be seen: the building's age, condition, view and finish.",
        "Imóveis com a mesma descrição têm mesmo preços tão diferentes. A maior parte vem do que não foi "
        "dito ou não se vê: idade do prédio, conservação, vista e acabamento.",
    ),
    "range_narrows": (
        "The neighbourhood, street, age, parking and a few comparables of your own all narrow it.",
        "Bairro, rua, idade, vagas e alguns comparáveis seus a estreitam.",
    ),
    # Of places
    "give_area": (
        "For one home's own value, give its area.",
        "Para o valor de um imóvel específico, informe a área.",
    ),
    "no_neighborhood_trend": (
        "Which neighbourhood rose or fell most is not known",
        "Não se sabe qual bairro mais valorizou ou caiu",
    ),
    "city_instead": (
        "The index is by city. This is the whole city's:",
        "O índice é por cidade. Este é o da cidade inteira:",
    ),
    "own_value_today": (
        "From its facts alone, the model values this home at {estimate:about} today; 80% of such homes are "
        "between {low:about} and {high:about}.",
        "Só pelos dados, o modelo avalia este imóvel em {estimate:about} hoje; 80% dos imóveis assim ficam "
        "entre {low:about} e {high:about}.",
    ),
    # Of the model
    "laudo_title": ("No: this is not a signed appraisal (laudo)", "Não: isto não é um laudo"),
    "laudo_lines": (
        "For a bank, a court or an estate, hire a licensed professional. For an owner or a buyer, describe "
        "the home and ask for the report.",
        "Para banco, justiça ou inventário, contrate um profissional habilitado. Para um proprietário ou "
        "comprador, descreva o imóvel e peça o relatório.",
    ),
    "about_title": ("How I estimate", "Como eu estimo"),
    "about_basis": (
        "The model learned from the {basis} of {rows:n} homes.",
        "O modelo aprendeu com {basis} de {rows:n} imóveis.",
    ),
    "about_asking": (
        "Sales usually close below those. Ask “what would it close at?” for the surveyed discount.",
        "As vendas costumam fechar abaixo deles. Pergunte “por quanto fecha?” para o desconto pesquisado.",
    ),
    "about_method": (
        "It weighs the place, the area and each fact that you give. The range comes from its errors on "
        "homes that it had not seen.",
        "Ele pesa o local, a área e cada dado que você informa. A faixa vem dos erros dele em imóveis que "
        "não tinha visto.",
    ),
    "data_title": ("Where the data comes from", "De onde vêm os dados"),
    "sale_sources": (
        "Sales: {basis} of {rows:n} homes ({span}). Sources: {names}",
        "Venda: {basis} de {rows:n} imóveis ({span}). Fontes: {names}",
    ),
    "rent_sources": (
        "Rents: {basis} of {rows:n} homes ({span}). Sources: {names}",
        "Aluguel: {basis} de {rows:n} imóveis ({span}). Fontes: {names}",
    ),
    "sources_index": (
        "Older prices are brought up to date by an index: {names}.",
        "Os preços antigos são atualizados por índice: {names}.",
    ),
    "sources_footer": (
        "`avm card` lists every source, with its credit.",
        "`avm card` lista todas as fontes, com os créditos.",
    ),
    # What the product does not know
    "no_forecasts": (
        "I make no forecasts: future prices are not known. I can show how a city's prices have moved.",
        "Não faço previsões: os preços futuros não são conhecidos. Posso mostrar como os preços de uma "
        "cidade variaram.",
    ),
    "no_daily_lets": (
        "I do not know daily or holiday rates. I can estimate a sale price or a monthly rent.",
        "Não conheço diárias nem aluguel de temporada. Posso estimar o preço de venda ou o aluguel mensal.",
    ),
    "no_advice": (
        "I cannot say whether or when to buy, sell or rent. I can give a home's value, its rent and yield, "
        "and its city's trend.",
        "Não sei dizer se ou quando comprar, vender ou alugar. Posso dar o valor de um imóvel, o aluguel e "
        "a rentabilidade, e a tendência da cidade.",
    ),
    "no_street_ranking": (
        "I cannot rank streets or buildings. I can rank a city's neighbourhoods, or value a home at an "
        "address.",
        "Não sei ordenar ruas nem prédios. Posso ordenar os bairros de uma cidade, ou avaliar um imóvel em "
        "um endereço.",
    ),
    "no_works": (
        "I do not know what building or repairs cost. I estimate prices, rents and the costs of buying.",
        "Não sei custos de obra nem de reforma. Eu estimo preços, aluguéis e os custos da compra.",
    ),
    "no_subsidies_or_tax": (
        "I do not work out subsidies, such as Minha Casa Minha Vida, or income tax. I can give the transfer "
        "tax, an instalment at your rate, what an income buys, and net proceeds or yield before income tax.",
        "Não calculo subsídios, como o Minha Casa Minha Vida, nem imposto de renda. Posso dar o ITBI, a "
        "parcela com a sua taxa, o que uma renda compra, e o líquido da venda ou do aluguel antes do IR.",
    ),
    "no_quality_of_life": (
        "I do not know about safety, schools or what a place is like to live in. I can compare places by "
        "price, rent or yield.",
        "Não sei de segurança, escolas nem de como é morar em um lugar. Posso comparar locais por preço, "
        "aluguel ou rentabilidade.",
    ),
    "no_statistics": (
        "I do not know that about a place. I can give its prices, rents and trend.",
        "Não sei isso sobre um local. Posso dar os preços, os aluguéis e a tendência dele.",
    ),
    "no_search": (
        "I cannot look up listings, owners or agents. Paste a listing and I judge its price, or ask what a "
        "budget buys.",
        "Não busco anúncios, proprietários nem corretores. Cole um anúncio e eu julgo o preço, ou pergunte "
        "o que um orçamento compra.",
    ),
    "change_of_no_price": (
        "I cannot work out the new price from that. Give the whole price.",
        "Não consigo calcular o novo preço com isso. Informe o preço inteiro.",
    ),
    "no_regions": (
        "I do not rank the cities of a region. Name a state, or ask about all of Brazil.",
        "Não ordeno as cidades de uma região. Informe um estado, ou pergunte pelo Brasil todo.",
    ),
    "no_trends_by_state": (
        "I do not rank the trends of one state. Name the cities, or ask about all of Brazil.",
        "Não ordeno a valorização por estado. Informe as cidades, ou pergunte pelo Brasil todo.",
    ),
    "not_followed": (
        "I cannot answer that, and the home is unchanged. You can change a fact (“and with 2 parking "
        "spaces?”), give a price, or ask for the rent, the comparables or the report.",
        "Não sei responder a isso, e o imóvel continua igual. Você pode mudar um dado (“e com 2 vagas?”), "
        "dizer um preço, ou pedir o aluguel, os comparáveis ou o relatório.",
    ),
    "not_a_question_of_mine": (
        "I cannot answer that. I estimate a home's price or rent from its area and place, and compare "
        "places. Say “help” for examples.",
        "Não sei responder a isso. Eu estimo o preço ou o aluguel de um imóvel pela área e pelo local, e "
        "comparo locais. Diga “ajuda” para ver exemplos.",
    ),
    "add_output": (
        "To save the file, add: --output {name}",
        "Para salvar o arquivo, acrescente: --output {name}",
    ),
    "rooms_in_same_area": (
        "The area is the same, and here a given area is priced higher with fewer, larger rooms.",
        "A área é a mesma, e aqui uma mesma área vale mais com menos quartos, e maiores.",
    ),
    "not_counted": ("Not taken into account: {said}.", "Não foi levado em conta: {said}."),
    "many_sources": ("{n:n} collections of listings", "{n:n} coletas de anúncios"),
    "no_contracts": (
        "I do not work out rent adjustments, or advise on contracts. I can estimate what a home would rent "
        "for today.",
        "Não calculo reajustes, pelo IGP-M ou por outro índice, nem oriento sobre contratos. Posso estimar "
        "por quanto um imóvel aluga hoje.",
    ),
    # Words of the trade
    "word_areas": (
        "The usable (útil) or private (privativa) area is the home's own, and is the one that I need. The "
        "total and the built areas may add common parts and parking.",
        "A área útil ou privativa é a do próprio imóvel, e é a que eu uso. A área total e a construída "
        "podem somar partes comuns e vagas.",
    ),
    "word_assessed": (
        "The assessed value (valor venal) is the city's figure for taxes. It is not the market value, and "
        "is often far below it.",
        "O valor venal é o que a prefeitura usa para impostos. Não é o valor de mercado, e muitas vezes "
        "fica bem abaixo dele.",
    ),
    "word_cap_rate": (
        "A cap rate is a year's rent, less costs, over the price. I give the gross yield, which is before "
        "costs and so is higher.",
        "Cap rate é o aluguel de um ano, menos os custos, sobre o preço. Eu dou a rentabilidade bruta, que "
        "é antes dos custos e por isso é maior.",
    ),
    "word_key_money": (
        "An ágio or repasse is what is paid to take over a financed home. The debt comes on top, so it is "
        "not the whole price.",
        "Ágio ou repasse é o que se paga para assumir um imóvel financiado. O saldo devedor vem por cima, "
        "então não é o preço total.",
    ),
    "word_fipezap": (
        "FipeZap is a monthly index of asking prices and rents in Brazil's larger cities.",
        "O FipeZap é um índice mensal de preços anunciados de venda e de aluguel nas maiores cidades do "
        "Brasil.",
    ),
    "word_itbi": (
        "ITBI is the city's tax on a sale of property. I do not work it out.",
        "O ITBI é o imposto municipal sobre a compra de um imóvel. Eu não o calculo.",
    ),
}

"""Reports and the model card."""

# The report that is handed to an owner, so in a lay reader's words.
_HOME_REPORT = {
    "home_report_title": ("Market value study", "Estudo de valor de mercado"),
    "rent_report_title": ("Market rent study", "Estudo de valor de aluguel"),
    "report_client": ("Prepared for {name}", "Preparado para {name}"),
    "report_signature": (
        "Date and signature",
        "Data e assinatura do responsável",
    ),
    "report_with_price": (
        "It shows the asking price, {price:money}.",
        "Ele mostra o preço pedido, {price:money}.",
    ),
    "photo_kept": (
        "I read nothing from photos. {name:quote} will be on the report of this home only: {home}. To leave "
        "it out, ask for the report “without the photo”.",
        "Não leio nada em fotos. {name:quote} vai só no relatório deste imóvel: {home}. Para tirá-la, peça "
        "o relatório “sem foto”.",
    ),
    "photo_waits": (
        "I read nothing from photos. Describe the home in words, and {name:quote} will be on its report. To "
        "leave it out, ask for the report “without the photo”.",
        "Não leio nada em fotos. Descreva o imóvel em texto, e {name:quote} vai no relatório dele. Para "
        "tirá-la, peça o relatório “sem foto”.",
    ),
    "photo_left_out": ("The report has no photo. {why}", "O relatório ficou sem foto. {why}"),
    "report_footer": (
        "An automated estimate, made with AVM Brasil. It is not a signed appraisal (laudo).",
        "Estimativa automatizada, feita com o AVM Brasil. Não é um laudo de avaliação.",
    ),
    "report_between": ("{low:about} to {high:about}", "{low:about} a {high:about}"),
    "report_rests_on": ("The value is based on {basis}.", "O valor tem como base {basis}."),
    "report_rests_on_own": (
        "The value is based on {count:n} comparables chosen for this study.",
        "O valor tem como base {count:n} comparáveis escolhidos para este estudo.",
    ),
    "tile_value": ("Estimated value", "Valor estimado"),
    "tile_rent": ("Estimated monthly rent", "Aluguel mensal estimado"),
    "tile_reference": ("Reference value", "Valor de referência"),
    "tile_reference_rent": ("Reference monthly rent", "Aluguel mensal de referência"),
    "tile_as_of": ("as of {month:month}", "em valores de {month:month}"),
    "tile_likely": ("Likely: half of the homes like this", "Faixa provável: metade dos imóveis como este"),
    "tile_range": ("{share:n1}% of the homes like this", "{share:n1}% dos imóveis como este"),
    "tile_yield": ("Gross yield", "Rendimento bruto"),
    "tile_listed_yield": ("Gross yield at the rent asked", "Rendimento do aluguel pedido"),
    "yield_yearly": ("{percent:n1}% a year", "{percent:n1}% ao ano"),
    "yield_monthly": ("{percent:n2}% a month", "{percent:n2}% ao mês"),
    "yield_note": (
        "The gross yield is a year's rent over the home's value. It leaves out taxes, fees, repairs and "
        "empty months. The rent is without the condo fee and IPTU.",
        "O rendimento bruto é um ano de aluguel dividido pelo valor do imóvel. Não desconta impostos, taxas, "
        "reparos nem meses vagos. O aluguel não inclui condomínio nem IPTU.",
    ),
    "report_rent_title": ("Rent and yield", "Aluguel e rendimento"),
    "report_sale_title": ("Sale value and yield", "Valor de venda e rendimento"),
    "standing_title": ("Where the asking price stands", "Onde fica o preço pedido"),
    "distribution_title": ("Prices of homes like this", "Preços de imóveis como este"),
    "distribution_note": (
        "Homes with the same description differ in condition, view and finish, and so in price. Each "
        "percentage is the share of them in that stretch.",
        "Imóveis com a mesma descrição variam em conservação, vista e acabamento, e por isso em preço. Cada "
        "percentual é a parte deles que fica naquele trecho.",
    ),
    "zone_well_below": ("Well below", "Bem abaixo"),
    "zone_below": ("Below", "Abaixo"),
    "zone_fair": ("In line with the market", "Dentro do mercado"),
    "zone_above": ("Above", "Acima"),
    "zone_well_above": ("Well above", "Bem acima"),
    "mark_asking": ("Asking: {price:money}", "Pedido: {price:money}"),
    "mark_estimate": ("Estimate: {price:about}", "Estimativa: {price:about}"),
    "tile_opinion": ("Our opinion of value", "Nossa opinião de valor"),
    "tile_rent_opinion": ("Our opinion of the monthly rent", "Nossa opinião de aluguel mensal"),
    "tile_model": ("The statistical model alone", "Só o modelo estatístico"),
    "by_comparables": ("By the comparables chosen", "Pelos comparáveis escolhidos"),
    "before_adjustments": ("Estimate before our adjustments", "Estimativa antes dos nossos ajustes"),
    "report_steps_title": ("How we reached our opinion", "Como chegamos à nossa opinião"),
    "adjusted_note": (
        "The adjustments are the judgement of whoever prepared this study. The opinion, its ranges and any "
        "strategy include them. The charts and the other figures do not. Sums are rounded.",
        "Os ajustes são o parecer de quem preparou este estudo. Entram na opinião, nas faixas e em qualquer "
        "estratégia de preço, mas não nos gráficos nem nos demais números. Valores arredondados.",
    ),
    "graded_unadjusted": ("{verdict}, before our adjustments", "{verdict}, antes dos nossos ajustes"),
    "graded_adjusted": (
        "With the adjustments it is {grade}: {gap} against our opinion.",
        "Com os ajustes, está {grade}: {gap} em relação à nossa opinião.",
    ),
    "report_strategy_title": ("Price strategy", "Estratégia de preço"),
    "tile_asked": ("Asking price", "Preço pedido"),
    "tile_list": ("List at", "Anunciar por"),
    "tile_close": ("Expect to close at", "Fechamento esperado"),
    "tile_quick": ("Quicker sale: accept", "Venda mais rápida: aceitar"),
    "list_under_asked": (
        "The list price follows the home's value, which is under the asking price.",
        "O anúncio segue o valor do imóvel, que fica abaixo do preço pedido.",
    ),
    "list_over_asked": (
        "There is room to list above the asking price.",
        "Há espaço para anunciar acima do preço pedido.",
    ),
    "report_strategy_note": (
        "Sales close about {percent:n}% under the listing, {source}. No figure promises a time to sell.",
        "As vendas fecham cerca de {percent:n}% abaixo do anúncio, {source}. Nenhum valor promete prazo.",
    ),
    "discount_by_survey": ("by a national survey", "segundo pesquisa nacional"),
    "discount_by_own": (
        "by this study's closed deals weighed with a national survey",
        "pelos negócios fechados deste estudo, ponderados com pesquisa nacional",
    ),
    "gap_explained": (
        "This study's {own:about}/m² is {percent:n}% {side} {other}. The gap comes from {causes}.",
        "O valor deste estudo, {own:about}/m², fica {percent:n}% {side} {other}. Pesam nisso {causes}.",
    ),
    "gap_from_listings": ("these homes' typical {price:about}", "do típico desses imóveis, {price:about}"),
    "gap_from_transfers": ("these transfers' {price:about}", "do típico dessas transações, {price:about}"),
    "gap_from_map": ("the map's {price:about} for {place}", "do que o mapa dá para {place}, {price:about}"),
    "gap_comparables": ("the comparables chosen", "os comparáveis escolhidos"),
    "gap_adjustments": ("our adjustments", "os nossos ajustes"),
    "gap_listings": (
        "this home's own size and features, and the prices of the wider area",
        "o tamanho e as características deste imóvel, e os preços do entorno",
    ),
    "gap_few_listings": (
        "this home's own features and the wider area's prices, as {count:n} homes are too few to go by",
        "as características deste imóvel e os preços do entorno, pois {count:n} imóveis são pouca amostra",
    ),
    "gap_map": (
        "what the map leaves out, such as this home's street, age, condition and fees, or an earlier date",
        "dados que o mapa não conta, como rua, idade, conservação, taxas ou uma data anterior",
    ),
    "gap_tax_values": (
        "the kind of figure, as tax values are older and tend to be under asking prices, and any way in "
        "which these buildings differ from their neighbours in age or standard",
        "o tipo de valor, pois o fiscal é mais antigo e costuma ficar abaixo do anunciado, e o quanto esses "
        "prédios destoem dos vizinhos em idade ou padrão",
    ),
    "gap_built_area": (
        "the kind of figure, as these are older tax values over the built area, not the usable one",
        "o tipo de valor e de área, pois esses são valores fiscais mais antigos, sobre a área construída",
    ),
    "floor_unstated": ("floor not stated", "andar não informado"),
    "date_unstated": ("taken as current", "tido como atual"),
    "price_let": ("let", "alugado"),
    "report_drivers_title": ("What makes up the value", "O que forma o valor"),
    "report_own_title": ("Comparables chosen for this study", "Comparáveis escolhidos para este estudo"),
    "own_columns": ("Home|Status|Price|Adjusted|Weight", "Imóvel|Situação|Preço|Ajustado|Peso"),
    "own_model_row": ("The model, without these comparables", "O modelo, sem estes comparáveis"),
    "report_comparable": ("Comparable {number}", "Comparável {number}"),
    "report_set_aside": ("Left out: {name}, as {why}.", "Ficou de fora: {name}, pois {why}."),
    "aside_unusable": ("its data could not be used", "seus dados não puderam ser usados"),
    "aside_duplicate": ("it repeats another", "repete outro"),
    "aside_other_city": ("it is in another city", "fica em outra cidade"),
    "aside_other_type": ("it is another type of home", "é outro tipo de imóvel"),
    "aside_subject": ("it seems to be this very home", "parece ser o próprio imóvel"),
    "aside_outlier": ("its price is far from the others'", "o preço destoa dos demais"),
    "aside_less_alike": ("it is too far or too unlike", "é distante ou diferente demais"),
    "own_note": (
        "The adjusted price is what each would cost with this home's features, place and date. The nearer "
        "and more alike, the more it weighs.",
        "O preço ajustado é quanto cada um custaria com as características, o local e a data deste imóvel. "
        "Quanto mais próximo e parecido, maior o peso.",
    ),
    "report_comparables_title": ("Similar homes on the market", "Imóveis parecidos no mercado"),
    "group_columns": (
        "Group|Listings|Typical, per m²|Half of them, per m²",
        "Grupo|Anúncios|Típico, por m²|Metade deles, por m²",
    ),
    "listing_columns": ("Home|Updated price|Per m²", "Imóvel|Preço atualizado|Por m²"),
    "transfer_columns": (
        "Address|Month|Private area|Tax value|Per m²",
        "Endereço|Mês|Área privativa|Valor fiscal|Por m²",
    ),
    "transfer_built_columns": (
        "Address|Month|Built area|Tax value|Per m²",
        "Endereço|Mês|Área construída|Valor fiscal|Por m²",
    ),
    "map_title": ("The same home in nearby neighbourhoods", "O mesmo imóvel nos bairros vizinhos"),
    "map_columns": ("Neighbourhood|Per m²|Gap", "Bairro|Por m²|Diferença"),
    "map_note": (
        "The model's latest figure for a home of this type and size on an average street of each "
        "neighbourhood, against {place}, in orange. Neighbourhoods with few listings are left out.",
        "O valor mais recente do modelo para um imóvel deste tipo e tamanho em uma rua média de cada bairro, "
        "comparado a {place}, em laranja. Bairros com poucos anúncios ficam de fora.",
    ),
    "map_outlines": (
        "Outlines: IBGE and © OpenStreetMap contributors (ODbL).",
        "Contornos: IBGE e © colaboradores do OpenStreetMap (ODbL).",
    ),
    "map_centres": (
        "Each dot is near a neighbourhood's centre.",
        "Cada ponto fica perto do centro do bairro.",
    ),
    "report_trend_title": ("How the city's market has moved", "Como o mercado da cidade tem variado"),
    "report_method_title": ("How the value was reached", "Como o valor foi calculado"),
    "lay_model": (
        "A statistical model learned, from other homes' {basis}, how much place, size and features weigh in "
        "a price. It then applied that to this home's description.",
        "Um modelo estatístico aprendeu, com {basis} de outros imóveis, quanto o local, o tamanho e as "
        "características pesam no preço. Depois aplicou isso à descrição deste imóvel.",
    ),
    "lay_own": (
        "The comparables chosen for this study were adjusted to this home, and count by their weights.",
        "Os comparáveis escolhidos para este estudo foram ajustados a este imóvel, e contam conforme o peso.",
    ),
    "lay_range": (
        "The ranges and the typical error come from testing the model on homes that it had never seen. Of "
        "100 homes like this, about {share:n} fall in the wider range, and {rest:n} outside it.",
        "As faixas e o erro típico vêm de testes do modelo em imóveis que ele nunca tinha visto. De cada 100 "
        "imóveis como este, cerca de {share:n} ficam na faixa mais larga, e {rest:n} fora dela.",
    ),
    "report_limits_title": ("What this study cannot tell", "O que este estudo não mostra"),
    "lay_discount": (
        "The exact close. Homes usually sell for less than is asked: {discount_percent:n}% less on "
        "average, in a national survey of buyers ({survey}, 12 months to {survey_month:month}).",
        "O fechamento exato. Imóveis costumam ser vendidos por menos que o anunciado: em média "
        "{discount_percent:n}% a menos, segundo pesquisa nacional com compradores ({survey}, 12 meses até "
        "{survey_month:month}).",
    ),
    "lay_rent": (
        "The month's whole cost. The rent is without the condo fee and IPTU.",
        "O custo total do mês. O aluguel não inclui condomínio nem IPTU.",
    ),
    "lay_unseen": (
        "What only a visit shows. The model knows condition, standard and view only as they are stated. It "
        "sees no debts or title, and does not know how long a deal will take.",
        "O que só uma visita revela. O modelo só conhece conservação, padrão e vista como são informados. "
        "Não vê dívidas nem documentação, e não sabe quanto tempo o negócio vai levar.",
    ),
    "report_bad_format": (
        "A report is a PDF or an HTML page, and {name:quote} is neither. End its name in .pdf or .html.",
        "O relatório é um PDF ou uma página HTML, e {name:quote} não é. Termine o nome em .pdf ou .html.",
    ),
    "report_saved": ("The report is saved at {path}", "O relatório foi salvo em {path}"),
    "report_not_saved": (
        "The report was not saved in {folder}: {cause} AVM_REPORTS sets another folder.",
        "O relatório não foi salvo em {folder}: {cause} AVM_REPORTS define outra pasta.",
    ),
    "report_link": (
        "Download the report within {minutes} minutes. Anyone with the link can open it: {url}",
        "Baixe o relatório em até {minutes} minutos. Quem tiver o link pode abri-lo: {url}",
    ),
    "report_expired": (
        "This report's link has expired, or is incomplete. Ask the assistant for the report again.",
        "O link deste relatório expirou ou está incompleto. Peça o relatório de novo ao assistente.",
    ),
    "report_no_value": (
        "There is no report, as the listing has no value. {reason}",
        "Não há relatório, pois o anúncio ficou sem valor. {reason}",
    ),
    "report_bad_price": (
        "The asking price must be from {low:money} to {high:money}. Correct it, or leave it out.",
        "O preço pedido deve ficar entre {low:money} e {high:money}. Corrija-o, ou não o informe.",
    ),
    "report_price_too_far": (
        "The asking price, {price:money}, is too far from the estimate to be graded.",
        "O preço pedido, {price:money}, está longe demais da estimativa para ser classificado.",
    ),
    "report_long_name": (
        "{text:quote} is too long for a report. Keep it to {most} characters.",
        "{text:quote} é longo demais para o relatório. Use até {most} caracteres.",
    ),
    "image_unreadable": (
        "{name:quote} is not an image that can be read. Save it as PNG or JPEG.",
        "{name:quote} não é uma imagem legível. Salve-a como PNG ou JPEG.",
    ),
    "image_too_large": (
        "{name:quote} is over {mb} MB or {pixels} million pixels. Save a smaller image.",
        "{name:quote} passa de {mb} MB ou de {pixels} milhões de pixels. Salve uma imagem menor.",
    ),
}
# The phrases of other messages that speak to the user, and what an owner reads in their place.
FOR_THE_OWNER = {
    "en": {
        " Add the neighbourhood to narrow the range.": "",
        " Say which, for a better value.": "",
        " Give its age if you know it.": "",
        " If it is another unit, give the floor of each.": "",
        " For those, use a model that is not shareable.": "",
        "Trust this less.": "So the value is less certain.",
        ": ask for the whole model's metrics": "",
        ", as the starter has none": "",
        "Your comparables": "The comparables chosen",
        "your comparables": "the comparables chosen",
        "the starter alone": "the model alone",
        "Your own": "The office's own",
        "your own": "the office's own",
        "your prices'": "that of the comparables",
        "your ": "the office's ",
    },
    "pt": {
        " Informe o bairro para estreitar a faixa.": "",
        " Diga qual é, para um valor melhor.": "",
        " Informe a idade, se souber.": "",
        " Se for outra unidade, informe o andar de cada um.": "",
        " Para eles, use um modelo não compartilhável.": "",
        "Os seus imóveis": "Os imóveis da imobiliária",
        "Confie menos neste valor.": "Por isso o valor é menos certo.",
        ": peça as métricas do modelo todo": "",
        ", pois o modelo inicial não tem nenhum": "",
        "Seus comparáveis": "Os comparáveis escolhidos",
        "seus comparáveis": "comparáveis escolhidos",
        "seus preços": "preços dos comparáveis",
        "Seus anúncios e negócios": "Os anúncios e negócios da imobiliária",
        "só o modelo inicial": "só o modelo",
        "seus dados": "dados da imobiliária",
        "nos seus ": "em ",
    },
}
_MODEL_AND_STUDIES = {
    "card_title": ("Model card", "Ficha do modelo"),
    "model_report_title": ("Model report", "Relatório do modelo"),
    "sources_title": ("Sources", "Fontes"),
    "tested_title": ("Tested error by city and type", "Erro em teste por cidade e tipo"),
    "method_title": ("Method", "Método"),
    "limits_title": ("Limits", "Limites"),
    "features_title": ("Error against each feature", "Erro conforme cada característica"),
    "overall_title": ("Tested error", "Erro em teste"),
    "untested_cities": (
        "With listings, but too few test homes for a figure by type: {names}.",
        "Com anúncios, mas com poucos imóveis de teste para um número por tipo: {names}.",
    ),
    "card_cities_note": (
        "Median errors on the model's own sources and, in brackets, on a portal that was held out. † marks "
        "where the 80% range held under {weak}% of prices. A blank means too few test homes. `avm metrics` "
        "gives every measure for a place, and `avm report` has the full tables, with each source's file.",
        "Erros medianos nas fontes do próprio modelo e, entre parênteses, em um portal deixado de fora. † "
        "indica que a faixa de 80% conteve menos de {weak}% dos preços. Em branco: poucos imóveis de teste. "
        "`avm metrics` dá todas as medidas de um local, e `avm report` traz as tabelas completas, com o "
        "arquivo de cada fonte.",
    ),
    "publisher_line": ("{credit}: {n:n} listings, {dates}", "{credit}: {n:n} anúncios, {dates}"),
    "effects_title": ("Stated facts", "Dados informados"),
    "effects_in_report": (
        "`avm report` says how many homes each rests on, and their source.",
        "`avm report` diz em quantos imóveis cada um se apoia, e qual é a fonte.",
    ),
    "effects_header": ("Fact|Type|Change in value|Stated by|From", "Dado|Tipo|Muda o valor em|Casos|Fonte"),
    "effects_note": (
        "What a stated fact changes, against a home of which nothing is said. A new or off-plan home also "
        "counts as young, which is not in this table.",
        "O que um dado informado muda, em relação a um imóvel do qual nada se diz. Um imóvel novo ou na "
        "planta também conta pela pouca idade, que não está nesta tabela.",
    ),
    "effect_span": ("{change} from {low:n2} to {high:n2}", "{change} de {low:n2} a {high:n2}"),
    "source_header": ("Source|Published by|Listings|Dates", "Fonte|Publicado por|Anúncios|Datas"),
    "city_header": (
        "City|Type|Test homes|Median error|Claimed|80% range held|Other portal: error|"
        "Other portal: claimed|Other portal: held",
        "Cidade|Tipo|Imóveis de teste|Erro mediano|Declarado|Faixa de 80% conteve|Outro portal: erro|"
        "Outro portal: declarado|Outro portal: conteve",
    ),
    "city_table_note": (
        "A blank means too few test homes, or only one source. Where ranges allow for another portal, they "
        "were set on the held-out sources, so they hold more than 80% on the model's own. The first "
        "claimed error is the one without that allowance.",
        "Em branco: poucos imóveis de teste, ou uma só fonte. Onde as faixas contam com outro portal, "
        "foram ajustadas nas fontes deixadas de fora, e por isso contêm mais de 80% nas do próprio modelo. "
        "O primeiro erro declarado é o que não conta com outro portal.",
    ),
    "method_fit": (
        "The model learned from {rows:n} homes' {basis}, with price levels by place and boosted decision "
        "trees.",
        "O modelo aprendeu com {basis} de {rows:n} imóveis, usando níveis de preço por local e árvores de "
        "decisão com boosting.",
    ),
    "method_shareable": (
        "It holds no listing: only parameters, and aggregates of at least five.",
        "Não guarda anúncios: só parâmetros e agregados de pelo menos cinco.",
    ),
    "method_comparables": (
        "The most similar listings then adjust the figure.",
        "Em seguida, os anúncios mais parecidos ajustam o valor.",
    ),
    "method_range": (
        "Each range comes from its errors on held-out homes that were described with the same facts.",
        "Cada faixa vem dos seus erros em imóveis não vistos, descritos com os mesmos dados.",
    ),
    "limit_asking": (
        "Asking prices are usually above what homes sell for.",
        "Preços de anúncio costumam ficar acima dos preços de venda.",
    ),
    "limit_unseen": (
        "The model knows condition, standard, a sea view and the lot only as they are stated. It does not "
        "see other views, debts or title.",
        "O modelo só conhece conservação, padrão, vista para o mar e terreno como são informados. Não vê "
        "outras vistas, dívidas nem documentação.",
    ),
    "limit_laudo": (
        "An automated value supports a signed appraisal (laudo) under NBR 14653-2, and does not replace one.",
        "Um valor automatizado apoia um laudo assinado conforme a NBR 14653-2, e não o substitui.",
    ),
    "figure_points": (
        "Actual against predicted prices of test homes, as in Figure 1 of Marzagão et al. (2021). Bars are "
        "the 80% ranges.",
        "Preço real e estimado dos imóveis de teste, como na Figura 1 de Marzagão et al. (2021). As barras "
        "são as faixas de 80%.",
    ),
    "figure_groups": (
        "Actual against predicted prices, as in Figure 1 of Marzagão et al. (2021). Bars are the 80% "
        "ranges. Each point is the mean of five test homes, so single homes scatter more.",
        "Preço real e estimado, como na Figura 1 de Marzagão et al. (2021). As barras são as faixas de "
        "80%. Cada ponto é a média de cinco imóveis de teste; imóveis isolados se espalham mais.",
    ),
    "figure_errors": (
        "The distribution of errors. The end bars hold all larger ones.",
        "A distribuição dos erros. As barras das pontas contêm todos os maiores.",
    ),
    "figure_coverage": (
        "Claimed against achieved coverage. Above the grey line, ranges are wider than this test needed.",
        "Cobertura prometida e obtida. Acima da linha cinza, as faixas são mais largas do que este teste "
        "exigiu.",
    ),
    "figure_price_level": ("Error by price level.", "Erro por nível de preço."),
    "figure_places": ("Error by place.", "Erro por local."),
    "axis_price": ("Actual price (R$ thousand)", "Preço real (R$ mil)"),
    "axis_estimate": ("Estimate (R$ thousand)", "Estimativa (R$ mil)"),
    "axis_thousands": ("R$ thousand", "R$ mil"),
    "axis_monthly": ("R$ a month", "R$ por mês"),
    "axis_error": ("Estimate less price (% of price)", "Estimativa menos preço (% do preço)"),
    "axis_claimed": ("Claimed (%)", "Prometida (%)"),
    "axis_achieved": ("Achieved (%)", "Obtida (%)"),
    "legend_error": ("Median error", "Erro mediano"),
    "legend_bias": ("Median bias", "Viés mediano"),
}
MESSAGES: dict[str, tuple[str, str]] = _HOME_REPORT | _MODEL_AND_STUDIES

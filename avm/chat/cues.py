"""The words by which a question is known, in English and in Portuguese. They match `folding.words`."""

import re
from functools import cache

from avm.base.message import LANGUAGES, Language, Pair
from avm.home.vocabulary import whole

# Up to this many words of any kind.
_FEW = r"(?: \w+){0,4}"
_MANY = r"(?: \w+){0,9}"

CUES: dict[str, Pair] = {
    # What is asked of a home
    "worth": (
        r"worth|how much|costs?|prices?|priced|values?|apprais\w+|estimate|going for|go for|sells? for",
        r"quanto|qto|qnto|vale[m]?|valeria|valendo|valia|custa\w*|custo|precos?|valor(?:es)?|avali\w+|"
        r"estim\w+|sai por|cotacao",
    ),
    "own": (
        r"my|our|mine|this|client s",
        r"meu|minha|nosso|nossa|d?ess[ea]|d?est[ea]|tenho (?:um|uma|outr[oa])|d[oa] cliente",
    ),
    "another": (
        r"another (?:one|home|flat|apartment|house|property)|new (?:home|appraisal|valuation)|start over|"
        r"reset",
        r"(?:tenho|agora|avali\w+|ve|veja|e) (?:um |uma )?outr[oa](?! (?:quarto|vaga|suite|banheiro))|"
        r"outr[oa] (?:imovel|apto|apartamento|casa)|nova avaliacao|recomec\w+|comecar de novo|do zero",
    ),
    "what_if": (r"^(?:and|what about|how about|what if|if)", r"^(?:e|mas e|e se|se)"),
    "rent": (
        r"rents?|rentals?|rented|renting|lease|let for|letting",
        r"alug\w+|locacao|locacoes|locar",
    ),
    "sale": (r"sale|sell|selling|buy|buying|purchase", r"venda|vender|vende|vendo|compra|comprar|compro"),
    "yield": (
        r"yields?|cap rate|returns?|roi|invest\w*|profitable",
        r"rentab\w+|rentave(?:l|is)|rende|rendem|renderia|rendimento|retorno|investi\w+",
    ),
    "today": (r"today|now|nowadays|currently", r"hoje|agora|atual|atualmente"),
    "verdict": (
        r"expensive|overpriced|underpriced|cheap|fair|good (?:deal|price)|bargain|too (?:much|high|low)",
        r"car[oa]|barat[oa]|justo|bom (?:negocio|preco)|(?:ta|esta|e) bom|vale a pena|compensa|salgado|"
        r"pechincha",
    ),
    "list_price": (
        r"(?:should|can|could|do) (?:i|we) (?:list|ask|advertise|charge|price)|"
        rf"(?:list|listing|asking) price{_FEW} (?:use|set|suggest)|"
        r"suggest\w* (?:a |an )?(?:list|listing|asking) price|how much to (?:ask|list|charge)",
        r"(?:devo|posso|deveria|da (?:pra|para)|quanto) (?:eu )?(?:anunciar|anuncio|pedir|peco|cobrar|"
        r"cobro|colocar|coloco)|(?:preco|valor) (?:ideal |sugerido )?(?:de|para|pra) (?:anuncio|anunciar|"
        r"captacao)",
    ),
    "closing": (
        r"clos(?:e|es|ing) (?:at|for|price)|(?:will|would) it close|discounts?|negotia\w+|haggl\w+|"
        r"(?:actually|really) (?:sell|sells|go|goes) for|final (?:sale )?price|"
        r"(?:should|can|could) (?:i|we) offer",
        rf"quanto{_FEW} fech(?:a|ar|aria|am|o)|fech\w+{_FEW} quanto|fechamento|descontos?|"
        r"negoci(?:ar|acao|avel)|pechinchar|contraproposta|"
        r"(?:devo|posso|deveria|quanto) (?:eu )?(?:oferecer|ofereco|ofertar|propor)|"
        r"(?:preco|valor) (?:real|final) de venda",
    ),
    "why": (
        r"why|how (?:did|do) you (?:get|arrive|reach|come)|drivers?|drives|break ?down|factors|"
        r"explain (?:it|that|this|the (?:value|price|number|estimate))|justif\w+",
        r"por ?que|pq|como (?:voce |vc )?(?:chegou|calculou)|"
        r"de onde (?:veio|saiu|vem|tirou) (?:ess|est|o v)\w+|fatores|"
        r"o que (?:mais )?(?:pesa|pesou|influencia|influenciou|forma)|detalh\w+|justifi\w+|"
        r"expli\w+ (?:melhor|isso|(?:esse|este|o) (?:valor|preco|numero|calculo))|memoria de calculo",
    ),
    "comparables": (
        r"comparables?|comps|(?:similar|like) (?:homes|listings|properties|flats|apartments|ones)|evidence",
        r"comparaveis|comparativos|(?:imoveis|anuncios|aptos|apartamentos|casas) (?:parecid|semelhant|"
        r"similar)\w+|amostras?|evidencias?",
    ),
    "disagrees": (
        r"(?:seems|looks|sounds|that s|that is)(?: \w+){0,2} (?:high|low|wrong|off)|i disagree",
        r"(?:achei|acho|parece)(?: \w+){0,3} (?:car[oa]|barat[oa]|alto|baixo|errado|mais|menos|pouco)|"
        r"discordo",
    ),
    "sure": (r"(?:how|are you) (?:sure|confident|certain)", r"tem certeza|qual (?:a|sua|a sua) certeza"),
    "both": (
        r"(?:of|between|compare) (?:the two|both|them)|which (?:one )?is (?:worth more|dearer|cheaper)",
        r"(?:d|entre |compar\w+ )(?:os dois|as duas|eles)|"
        r"qual (?:deles )?(?:vale mais|e (?:o )?mais (?:caro|barato))",
    ),
    "in_english": (r"in english|english please", r"em ingles"),
    "in_portuguese": (r"in portuguese", r"em portugues"),
    "others_deal": (
        r"neighbou?r|next door|(?:upstairs|downstairs)|(?:same|my|the) building",
        r"vizinh[oa]|(?:do|ao) lado|andar de (?:cima|baixo)|mesmo (?:predio|condominio|andar)|mesma rua",
    ),
    "sold": (
        r"sold|went for|closed (?:at|for)|listed|asking",
        r"vendeu|venderam|vendid[oa]|fechou|fecharam|saiu|anunci\w+|pedindo|pede|alugou",
    ),
    "with_these": (
        r"compar\w+ (?:it |this |that )?(?:with|to|against) (?:these|those|this|the following|mine)|"
        r"(?:use|add|consider|include|here are) (?:these|those|my|some|"
        r"the following)(?: own)?(?: comparables| comps| listings| ads|(?= \d)|$)|"
        r"add (?:a )?(?:comparables?|comps?)|^(?:my )?(?:comparables|comps)(?= +\w+ +\w+)",
        r"compar\w+ (?:\w+ )?com (?:est[ea]s?|ess[ea]s?|os seguintes|os meus|meus)|"
        r"(?:us[ae]r?|consider[ae]r?|inclu[ai]r?|adicion[ae]r?|seguem?) (?:est[ea]s?|ess[ea]s?|"
        r"(?:os )?meus|mais)(?: comparave(?:l|is)| anuncios?| imoveis| aqui|(?= \d)|$)|(?:adicion[ae]r?|"
        r"seguem|tenho) (?:os |uns |alguns )?comparaveis|^(?:meus )?comparaveis(?= +\w+ +\w+)",
    ),
    "without_comparables": (
        r"(?:remove|drop|forget|clear|without|ignore) (?:the |my |those )?(?:comparables|comps)",
        r"(?:tir[ae]r?|remov[ae]r?|esquec[ae]r?|limp[ae]r?|sem|ignor[ae]r?) (?:os |"
        r"esses )?(?:meus )?comparaveis",
    ),
    "without_adjustments": (
        r"(?:remove|drop|forget|clear|without|ignore|undo) (?:the |my |that )?adjustments?",
        r"(?:tir[ae]r?|remov[ae]r?|esquec[ae]r?|limp[ae]r?|sem|ignor[ae]r?|desfa\w+) (?:os? |"
        r"esses? )?(?:meus? )?ajustes?",
    ),
    "report": (
        r"report|pdf|print\w*|cma",
        r"relatorios?|pdf|imprim\w+|acm|parecer|(?:mand|envi|ger|fa[zc]|emit)\w* (?:o |um )?laudo",
    ),
    "registered": (
        r"(?:registered|recorded|past|recent|last|latest|actual|real) (?:sales|transfers|transactions|"
        rf"deals)|sold{_FEW} (?:building|street)",
        r"(?:vendas|transacoes|negocios) (?:registrad|reais|recentes|fechad|anteriores|realizad)\w*|"
        rf"transacoes|ultimas vendas|(?:vendid[oa]s?|venderam|vendas){_FEW} (?:predio|rua|edificio|"
        rf"condominio)|(?:dados|registros?|guias|precos?|vendas?){_FEW} itbi",
    ),
    "narrow": (
        r"(?:range|interval|band)(?: \w+){0,3} (?:wide|large|big|broad)|"
        r"(?:wide|broad|narrow\w*|tighten) (?:\w+ )?(?:range|interval|band)|more precise|narrow it",
        r"(?:faixa|intervalo)(?: \w+){0,3} (?:larg[oa]|grande|ampl[oa]|abert[oa])|"
        r"(?:estreit|diminu|reduz|fech|apert)\w+ (?:\w+ )?(?:faixa|intervalo)|mais precis[oa]|refinar",
    ),
    # What is asked of places
    "unit_price": (
        r"(?:per|the|a) (?:m2|sqm|sq m|square met(?:er|re))|(?:price|cost|value) (?:of )?(?:m2|sqm)|"
        r"(?:m2|sqm|square met(?:er|re)) (?:price|cost)s?|"
        r"(?:average|typical|median|home|house|housing|property) (?:price|rent|cost)s?|on average|market",
        r"(?:o|do|por|valor|preco|de) (?:m2|metro quadrado|mt2)|^(?:m2|metro quadrado)|"
        r"(?:ta|esta|custa|vale|sai|e|anda) o metro|(?:preco|valor) (?:do |por )?metro|"
        r"(?:precos?|valor(?:es)?|aluguel|custo|ticket) (?:medios?|tipicos?)|media|mercado|faixa de precos?",
    ),
    "neighborhoods": (
        r"neighbou?rhoods?|districts?|areas|places|regions?|parts? of|where",
        r"bairros?|regi(?:ao|oes)|lugar(?:es)?|locais|setores|onde|aonde",
    ),
    "cities": (r"cities|city|capitals?|towns?", r"cidades?|capita(?:l|is)|municipios?"),
    "capitals": (r"capitals?", r"capita(?:l|is)"),
    "lowest": (
        r"cheap(?:est|er)?|least expensive|less expensive|affordable|lowest|worst|bottom",
        r"barat[oa]s?|mais em conta|acessive(?:l|is)|menos car[oa]s?|menor(?:es)?|mais baix[oa]s?|"
        r"pior(?:es)?|menos (?:rende\w*|rentave\w+|valorizad\w+)|rendem? menos|economic[oa]s?",
    ),
    "by_price": (
        r"cheap(?:est|er)?|expensive|dear(?:est|er)|prici(?:est|er)|affordable|"
        r"(?:highest|lowest)(?: \w+)? prices?|upscale|costliest",
        r"barat[oa]s?|car[oa]s?|em conta|acessive(?:l|is)|valorizad[oa]s?|nobres?|economic[oa]s?|"
        r"(?:maior|menor)(?:es)? (?:precos?|valor(?:es)?|m2)|(?:precos?|m2) mais (?:alt|baix)os?",
    ),
    "highest": (r"expensive|dear\w+|highest", r"car[oa]s?|maior(?:es)?|mais alt[oa]s?"),
    "extreme": (
        r"highest|lowest|best|worst|most|least|top|higher|lower",
        r"maior(?:es)?|menor(?:es)?|melhor(?:es)?|pior(?:es)?|mais|menos|top",
    ),
    "ranking": (r"rank\w*|top \d+", r"ranking|ranque\w+|orden[ae]\w*|classifi\w+|top \d+"),
    "compare": (
        r"compar(?:e|ed|ing|ison)|vs|versus|or|difference|than|side by side",
        r"compar(?:a|e|ar|ando|acao|ado|ativo)|vs|versus|x|ou|diferenca|(?:mais|menos) \w+ (?:do )?que|"
        r"lado a lado",
    ),
    "nearby": (
        r"nearby|neighbou?ring|surrounding|adjacent|(?:neighbou?rhoods|areas|places) (?:near|around|next|"
        r"close)",
        r"(?:bairros?|regi(?:ao|oes)|precos)(?: \w+){0,2} (?:vizinh\w+|proxim\w+|perto|ao redor|em volta|"
        r"ao lado)|arredores|redondezas?|vizinhanca|entorno",
    ),
    "budget": (
        r"budget|afford|how many (?:square \w+|sqm|m2)|"
        r"(?:what|where|how (?:much|big|many)(?: \w+){0,2}) (?:can|could|do) (?:i|we|you) (?:buy|get|rent|"
        rf"live|find)|what (?:does|will|would|can){_FEW} (?:buy|get|rent)|to spend|where to (?:buy|rent)",
        r"orcamento|verba|(?:consigo|posso|da (?:pra|para)|consegue|conseguiria) (?:comprar|alugar|morar|"
        r"achar|pegar)|(?:o que|oq|onde|aonde|que|quantos metros)(?: \w+){0,2} (?:compro|alugo|comprar|"
        r"alugar|moro|morar|acho|consigo)|o que (?:se )?compra|(?:alugo|compro) (?:o que|oq|onde)|"
        r"compram? (?:o que|quantos)|quantos (?:metros|m2)|(?:pra|para) (?:gastar|investir)|cabem?",
    ),
    "trend": (
        r"trends?|chang(?:e|ed|es|ing)|ris(?:e|en|ing)|rose|f[ae]ll(?:en|ing)?|"
        r"(?:gone|went|going|go) (?:up|down)|(?:ap|de)preciat\w+|increas\w+|decreas\w+|dropp\w+|"
        r"gr[oe]w(?:n|th|ing)?|gained|moved|evol\w+|over time|history|historical|chart|graph",
        r"tendencias?|sub(?:iu|iram|indo|ida)|ca(?:iu|iram|indo)|queda|"
        r"(?:des)?valoriz(?:ou|aram|acao|ando|a|am)|varia(?:cao|ram)|variou|evolu\w+|historico|"
        r"aument(?:ou|aram|o|ando)|cresc(?:eu|eram|imento|endo)|encarec\w+|mud(?:ou|aram)|grafico|"
        r"ao longo d\w+|em alta|alta d[eo]s?",
    ),
    "bought": (
        r"bought|paid|purchased|equivalent|in today s",
        r"comprei|compramos|comprou|comprado|paguei|pagamos|pagou|adquiri\w*|equivale\w*|corrigid\w+|"
        r"atualizad[oa]",
    ),
    # What is asked of the model
    "metrics": (
        r"accura(?:te|cy)|metrics?|precis(?:e|ion)|reliab\w+|trust|perform\w*|errors?|"
        r"how (?:good|wrong|well|sure|confident)|tested|test results|biased",
        r"metricas?|precisao|quao precis[oa]s?|(?:e|sao) precis[oa]s?$|acuracia|confiave(?:l|is)|confiar|"
        r"confiabilidade|desempenho|erros?|erra|acertos?|acerta|assertiv\w+|enviesad[oa]",
    ),
    "whole_model": (r"model|overall|in general|you|your", r"modelo|geral|voces?|vcs?|seu|sua"),
    "definition": (
        r"means?|meaning|explain|defin\w+|^(?:what is|what s|whats|what are)(?! (?:the|your|this|it|my)\b)",
        r"o ?que (?:e|sao|seria)|significa\w*|quer dizer|expli\w+|defin\w+",
    ),
    "places": (
        r"^(?:list |show |which |what )?(?:the |all )?(?:places|cities|neighbou?rhoods)(?: (?:in|of)\b|$)|"
        r"cover(?:s|ed)?|how many listings|where (?:do you|does it) work|"
        r"(?:do you|does it) (?:work|have data)|(?:places|cities|neighbou?rhoods) (?:do you|are (?:there|"
        r"available|supported))",
        r"^(?:liste |lista de |mostre |quais |que )?(?:sao )?(?:os |as )?(?:locais|lugares|cidades|"
        r"bairros)(?: (?:em|de|d[oa]|n[oa])\b|$)|cobrem?|cobert[oa]s?|atendem?|atendid[oa]s|onde (?:voce |"
        r"vc )?funciona|funciona (?:em|n[oa])|quantos anuncios|tem dados|(?:locais|cidades|"
        r"bairros) (?:voces?|vcs?|tem|disponiveis|estao)",
    ),
    "sources": (
        rf"where{_FEW} (?:data|numbers|prices|listings){_FEW} from|data sources?|"
        rf"(?:your|the|which|what) sources?|(?:what|which) data|how (?:old|recent|fresh|current){_FEW} data|"
        r"up to date|last updated",
        rf"(?:de onde|daonde|donde){_FEW} (?:dados|precos|numeros|informacoes|anuncios|valores)|fontes?|"
        r"base de dados|(?:que|quais) dados|de quando (?:sao|e)|dados (?:sao )?de quando|"
        rf"dados{_FEW} (?:atualizados|recentes|antigos|de onde)",
    ),
    "method": (
        r"how (?:do you|does (?:it|this|the model)) (?:work|calculate|estimate|value)|method\w*|algorithm",
        r"como (?:\w+ ){0,2}(?:funciona|calcula|estima|calculado)|metodo\w*|algoritmo",
    ),
    "laudo": (
        r"(?:official|formal|legal|certified|signed) (?:appraisal|valuation|report|value|validity)|"
        rf"in court|legally|(?:use|trust|valid){_FEW} (?:mortgage|bank|loan)|(?:bank|lender)s? accept|"
        r"replaces? an? apprais\w+",
        rf"laudo|ptam|(?:usar|serve|vale){_FEW} (?:financiamento|banco)|"
        r"(?:valor|validade) (?:legal|juridic[oa]|oficial)|nbr|judicial|justica|inventario|"
        r"(?:banco|caixa|juiz) aceita|substitui",
    ),
    "basis": (
        r"asking or (?:sold|sale|closing)|(?:sold|sale) or asking",
        rf"(?:anuncio|pedido|oferta) ou{_FEW} (?:venda|fechad\w+|fechamento)|"
        rf"(?:venda|fechamento) ou{_FEW} anuncio",
    ),
    "help": (
        r"help|what (?:can|do) you do|who are you|how (?:do i|to) use|hi|hello|hey|"
        r"good (?:morning|afternoon|evening)",
        r"ajuda|ajudar|o que (?:voce|vc) (?:faz|sabe|pode)|quem e (?:voce|vc)|como (?:eu )?us[oa]r?|oi|ola|"
        r"bom dia|boa (?:tarde|noite)|comandos|menu",
    ),
    "thanks": (
        r"thanks|thank you|thx|great|perfect|ok|okay|got it|cool|bye",
        r"obrigad[oa]|obg|valeu|vlw|perfeito|otimo|beleza|blz|entendi|show|legal|tchau|certo",
    ),
    # What the product cannot answer
    "forecast": (
        r"forecasts?|predict|outlook|future|next (?:\w+ )?(?:year|month)s?|bubble|"
        rf"(?:will|going to){_MANY} (?:rise|fall|drop|go up|go down|appreciate|increase|grow|be worth|"
        r"crash)|(?:in|within) \w+ years(?! old)|years from now",
        r"previsao|projecao|prever|perspectivas?|futuro|daqui a?|proximos? (?:\w+ )?(?:anos?|mes(?:es)?)|"
        rf"ano que vem|bolha|(?:vai|vao|ira|irao|deve|devem|tende a){_FEW} (?:subir|cair|baixar|valer|"
        r"(?:des)?valorizar|aumentar|custar)|(?:subir|cair|valer|valorizar)ao?|potencial de valorizacao",
    ),
    "time_to_sell": (
        rf"how (?:long|fast|quickly|soon){_MANY} (?:sell|sold|rent|let|market)|"
        r"(?:time|days) (?:on (?:the )?market|to sell)|liquidity|sells? (?:fast|quickly)|vacancy",
        rf"(?:quanto tempo|quantos (?:dias|meses)|demora\w*|prazo|tempo medio){_MANY} (?:vend|alug)\w+|"
        r"liquidez|tempo (?:de|para|pra) (?:venda|vender|alugar|mercado)|"
        r"(?:vend|alug)\w+ (?:mais )?(?:rapido|facil)|vacancia",
    ),
    "finance": (
        r"mortgages?|financ(?:e|ing)|interest rates?|loans?|instal?lments?|down payment|inflation",
        r"financi\w+|juros|parcelas?|prestac(?:ao|oes)|emprestimo|consorcio|fgts|selic|cdi|inflacao|ipca|"
        r"igpm|minha casa minha vida|mcmv",
    ),
    "costs": (
        r"tax(?:es)?|commission|closing costs|notary|insurance|hoa|(?:condo|condominium) fees?|"
        r"cost of living|(?:cost|costs|much)(?: \w+){0,3} to (?:build|renovate|paint|furnish|clean|move|"
        r"insure|demolish)|"
        r"(?:construction|renovation|building) costs?",
        r"impostos?|itbi|itcmd|iptu|ganho de capital|escritura|cartorio|comissao|corretagem|"
        r"seguro (?:fianca|residencial)|custo de vida|(?:valor|taxa|preco|media) d[eo] condominio|"
        r"condominio medio|(?:e|custa|fica|sai) o condominio|"
        r"(?:custa|custo|sai|gasto)(?: \w+){0,2} (?:construir|construcao|reformar|reforma|obra)|cub|"
        r"m2 de (?:construcao|obra|reforma)|"
        # Anything done to a home, other than buying or letting it.
        r"(?:custa|custaria|cobram?|gasto|gastaria|sai|fica) (?:pra |para )?"
        r"(?!comprar|alugar|morar|locar|adquirir|andar|lugar)[a-z]{3,}(?:ar|ir)|"
        r"(?:custa|custo|cobram?|sai|fica|preco|valor|orcamento)(?: (?:d[aeo]|[ao]|uma?)){0,2} (?:pintura|"
        r"mudanca|frete|faxina|limpeza|dedetizacao|decoracao|demolicao|instalacao|marcenaria|vistoria)",
    ),
    "living": (
        r"safe(?:st|r|ty)?|crime|dangerous|schools?|traffic|noisy|floods?|quality of life|"
        r"(?:good|nice) (?:neighbou?rhood|area|place)|"
        r"best (?:neighbou?rhoods?|areas?|cit\w+)(?: (?:in|of) 0)?$|"
        r"(?:best|good|better|nice)(?: \w+){0,4} (?:to live|for families|for kids)",
        r"segur[oa]s?|seguranca|violen\w+|perigos[oa]s?|escolas?|transito|alaga\w*|enchentes?|"
        r"qualidade de vida|bom bairro|bairro bom|boa regiao|"
        r"melhor(?:es)? (?:bairros?|regi\w+|cidades?)(?: (?:d[eoa]|em|n[oa]) 0)?$|"
        r"(?:melhor(?:es)?|bom|boa|bons)(?: \w+){0,4} (?:morar|viver|familias?|criancas)",
    ),
    "advice": (
        r"should (?:i|we) (?:buy|sell|rent|wait|invest)|(?:good|right|best) time to|"
        r"(?:buy|buying) or (?:to )?rent\w*|rent\w* or (?:to )?buy\w*",
        r"(?:devo|deveria) (?:comprar|vender|alugar|esperar|investir)|"
        r"(?:hora|momento|epoca) (?:de|para|pra) (?:comprar|vender|investir)|compr\w+ ou alug\w+|"
        r"alug\w+ ou compr\w+|vend\w+ ou alug\w+",
    ),
    "search": (
        r"find me|(?:show|send|list)(?: me)?(?: \w+){0,3} (?:for sale|for rent)|"
        r"any(?: \w+){1,3} (?:for sale|for rent)|who (?:owns|is the owner)|"
        r"(?:schedule|book) a (?:visit|viewing)|(?:recommend|find) an? (?:agent|broker)",
        r"(?:ach[ae]|encontr[ae]|busc[ae]|busque|procur[ae]|indi(?:ca|que))(?: \w+){0,3} (?:imove(?:l|is)|"
        r"ap\w+|casas?|corretor\w*|imobiliaria)|^tem(?: \w+){1,3} (?:a venda|disponive\w+|"
        r"(?:para|pra) (?:alugar|vender))|quem e o (?:dono|proprietario)|agendar",
    ),
    "streets": (
        r"(?:which|what|best|expensive|cheapest|dearest) (?:streets?|buildings?)",
        r"(?:qual|quais|que|melhor(?:es)?) (?:as? |os? )?(?:ruas?|predios?|edificios?)|"
        r"(?:ruas?|predios?) mais",
    ),
    "statistics": (
        r"(?:average|typical|median) (?:size|area|age|income)|population|"
        r"how many (?:homes|houses|apartments|flats)",
        r"(?:area|metragem|idade|renda) media|tamanho medio|populacao|"
        r"quant[oa]s (?:imoveis|apartamentos|aptos|casas)",
    ),
    "contracts": (
        r"rent (?:adjustment|review|indexation)|lease (?:contract|agreement)|evict\w+|guarantor",
        r"reajust\w+|despejo|fiador|rescisao|multa|usucapiao",
    ),
    "daily": (
        r"airbnb|per night|nightly|short term|holiday (?:let|rental)|vacation rental",
        r"airbnb|temporada|diarias?|por noite",
    ),
}

# Words that a question can hold without asking for anything more.
FILLERS = set(
    """a abril actually ago agora agosto ai ainda algum alguma ali alias and anda andam ano anos any ao aos
    apartamentos apartment apartments approx april aptos aqui are asking atras august bairro be both
    buyer cada can casas caso cidade city client cliente comprador consegue consigo conta
    correcao corrigindo vdd
    costuma costumam custava da dai dar de december dela dele deles desculpa desde desse dezembro did
    disso diz dizer do does dois dona dono duas em entao entre era eram errei esta estao estava eu fala
    falar favor february fevereiro fica ficam ficaria ficou flats for general gente geral geralmente get
    give gostaria ha have he here homes houses ia idea ideia if imoveis imovel informa informar instead
    is isso it its janeiro january julho july june junho just kind la last look maio mais make manda
    march marco may me meant mensal mes meses mesmo mil milhao milhoes million month monthly months
    morar mostra mostrar mostre much nao ne need neighborhood neighbourhood nela nele nessa nesse nesta
    neste nocao normal normalmente not november novembro numero o october ofereceu oferta offered offers
    ok one only ops os ou outubro owner passa passado pede pedindo pf pfv pls pode pois por porfavor pra
    preciso properties property proposta proprietaria proprietario qual quando quer querem queria quero
    reais really regiao roughly sabe saber sao say see seller september seria setembro show sim since so
    sobre sorry ta tah tao tell tem that the then there they this thousand tipico tipo tivesse to two
    typical typically ultimo ultimos um uma uns usually valia valor vamos vc ve veja vendedor ver
    verdade vez voce want wants was what when which with would year years yes""".split()
)


@cache
def pattern(cue: str) -> re.Pattern[str]:
    return whole("|".join(CUES[cue]))


def language_of_cues(plain: str) -> Language | None:
    """For a message with no small words to tell by: "cheapest neighborhoods Rio"."""
    en, pt = (sum(bool(whole(pair[at]).search(plain)) for pair in CUES.values()) for at in (0, 1))
    return None if en == pt else LANGUAGES[pt > en]

"""Testing estimates against prices."""

MESSAGES: dict[str, tuple[str, str]] = {
    "evaluation_title": ("Measures on {n:n} homes", "Medidas em {n:n} imóveis"),
    "evaluation_title_one": ("Measures on one home", "Medidas em um imóvel"),
    "interval_note": (
        "Brackets are 95% bootstrap intervals.",
        "Os colchetes são intervalos de 95% por bootstrap.",
    ),
    "skipped": ("Rows left out: {n:n} ({why}).", "Linhas que ficaram de fora: {n:n} ({why})."),
    "skip_ragged": ("more cells than headers", "mais células que cabeçalhos"),
    "skip_summary": ("a total or an average", "um total ou uma média"),
    "skip_no_price": ("no usable price; check that column", "sem preço utilizável; confira a coluna"),
    "skip_no_estimate": ("no estimate of the AVM above 0", "sem estimativa do AVM acima de 0"),
    "skip_rent": ("for rent, which --operation rent measures", "aluguel, que --operation rent mede"),
    "skip_sale": ("for sale, which --operation sale measures", "venda, que --operation sale mede"),
    "skip_not_market": (
        "a part share, or a transfer that is no sale on the market",
        "parte de um imóvel, ou transmissão que não é venda de mercado",
    ),
    "skip_valued_later": (
        "as_of is over 3 months after the price; --model values each home at its price's month",
        "as_of fica mais de 3 meses depois do preço; --model avalia cada imóvel no mês do seu preço",
    ),
    "skip_learned": (
        "the model learned from these homes, so they are no test of it",
        "o modelo aprendeu com estes imóveis, então eles não servem de teste",
    ),
    "all_learned": (
        "The model learned from all {count:n} usable rows of {name}, so none is left to test it. Give homes "
        "that it has not seen; `avm metrics` shows its test on held-out ones.",
        "O modelo aprendeu com todas as {count:n} linhas utilizáveis de {name}, então não sobra nenhuma para "
        "testá-lo. Use imóveis que ele não viu; `avm metrics` mostra o teste com os que ficaram de fora.",
    ),
    "skip_refused": (
        "the model gave no value; `avm batch` says why",
        "o modelo não deu valor; `avm batch` diz por quê",
    ),
    "spread_note": (
        "The forecast standard deviation and the coefficient of variation say how varied the estimates are; "
        "FSD says how wrong.",
        "O desvio padrão das previsões e o coeficiente de variação dizem o quanto as estimativas variam; o "
        "FSD, o quanto erram.",
    ),
    "iaao_edition": (
        "The bands are those for homes in the IAAO's {edition}, from secondary sources.",
        "As faixas são as de imóveis residenciais do {edition}, da IAAO, por fontes secundárias.",
    ),
    "band_in_doubt": (
        "{name}: a limit of its band ({low:n2} to {high:n2}) lies inside its interval, so these homes do not "
        "settle whether the band is met.",
        "{name}: um limite da faixa ({low:n2} a {high:n2}) fica dentro do intervalo, então estes imóveis "
        "não bastam para dizer se a faixa é atendida.",
    ),
    "skipped_count": ("{n:n} ({why})", "{n:n} ({why})"),
    "nothing_to_measure": (
        "No row of {name} has both a price and an estimate to test. Rows left out: {why}.",
        "Nenhuma linha de {name} tem preço e estimativa a testar. Linhas que ficaram de fora: {why}.",
    ),
    "hit_rate_value": (
        "{rate:n1}% ({n:n} of {priced:n} priced rows)",
        "{rate:n1}% ({n:n} de {priced:n} linhas com preço)",
    ),
    "prices_closed": (
        "Closed deals: {n:n}. They are compared with the estimated closing price, not the asking one.",
        "Negócios fechados: {n:n}. São comparados com o preço de fechamento estimado, não com o de anúncio.",
    ),
    "prices_undated": (
        "Prices with no date: {n:n}. They are compared with the model's latest values, so older ones make "
        "it seem too high. Give their month with --date YYYY-MM or --column date=HEADER.",
        "Preços sem data: {n:n}. São comparados com os valores mais recentes do modelo, e os antigos o "
        "fazem parecer alto demais. Informe o mês com --date AAAA-MM ou --column date=CABEÇALHO.",
    ),
    "hits_in_doubt": (
        "Homes valued although their neighbourhood is in doubt: {n:n}. Without --city-wide, `avm batch` "
        "refuses them, and its hit rate is {rate:n1}%.",
        "Imóveis avaliados apesar da dúvida sobre o bairro: {n:n}. Sem --city-wide, `avm batch` os recusa, "
        "e sua taxa de resposta é de {rate:n1}%.",
    ),
    "prices_beyond_index": (
        "Prices of a month that the model's index does not reach: {n:n}. They are compared with its nearest "
        "values. For later months, give a newer index with --index.",
        "Preços de um mês que o índice do modelo não alcança: {n:n}. São comparados com os valores mais "
        "próximos. Para meses posteriores, informe um índice mais novo com --index.",
    ),
    "grouped_by_city": ("By city", "Por cidade"),
    "grouped_by_type": ("By type", "Por tipo"),
    "grouped_by_price": ("By price band", "Por faixa de preço"),
    "grouped_by_period": ("By period", "Por período"),
    "grouped_by_confidence": ("By stated confidence", "Por confiança declarada"),
    "no_city_to_group": (
        "{name} names no cities, so it cannot be grouped by city. Add that column, or name it with --column "
        "city=HEADER.",
        "{name} não traz cidades, então não dá para agrupar por cidade. Inclua essa coluna ou indique-a com "
        "--column city=CABEÇALHO.",
    ),
    "no_type_to_group": (
        "{name} names no types of home, so it cannot be grouped by type. Add that column, or name it with "
        "--column property_type=HEADER.",
        "{name} não traz tipos de imóvel, então não dá para agrupar por tipo. Inclua essa coluna ou "
        "indique-a com --column property_type=CABEÇALHO.",
    ),
    "no_date_to_group": (
        "{name} has no dates, so it cannot be grouped by period. Add that column, or name it with --column "
        "date=HEADER.",
        "{name} não traz datas, então não dá para agrupar por período. Inclua essa coluna ou indique-a com "
        "--column date=CABEÇALHO.",
    ),
    "no_claim_to_group": (
        "{name} states no confidence score, grade or FSD, so it cannot be grouped by confidence. Add "
        "one, or name it with --column confidence_score=HEADER or --column fsd=HEADER.",
        "{name} não traz índice ou grau de confiança nem FSD, então não dá para agrupar por confiança. "
        "Inclua um deles ou indique-o com --column confidence_score=CABEÇALHO ou --column fsd=CABEÇALHO.",
    ),
    "segment_unknown": ("not stated", "não informado"),
    "index_needs_model": (
        "--index moves a model's values, not a file's estimates. Add --model, or leave --index out.",
        "--index move os valores de um modelo, não as estimativas de um arquivo. Inclua --model ou retire "
        "--index.",
    ),
    "segment_all": ("All", "Todos"),
    "price_band": ("{low:money}–{high:n}", "{low:money}–{high:n}"),
    "quarter": ("{year}-Q{quarter}", "{year}-T{quarter}"),
    "column_priced": ("Priced", "Com preço"),
    "too_few_note": (
        "* Too few: under {n:n} estimates, so these figures are mostly chance.",
        "* Poucos casos: menos de {n:n} estimativas, então estes números são quase só acaso.",
    ),
    "price_bands_note": (
        "Bands are of the estimate, or of the price where there is none. Bands of price would show even a "
        "perfect AVM as too high on cheap homes and too low on dear ones.",
        "As faixas são da estimativa, ou do preço onde ela falta. Faixas de preço mostrariam até um AVM "
        "perfeito como alto nos imóveis baratos e baixo nos caros.",
    ),
    "claim_of_confidence_score": ("Is the confidence score true?", "O índice de confiança se confirma?"),
    "claim_of_fsd": ("Is the FSD true?", "O FSD se confirma?"),
    "claim_columns": (
        "Homes|Claimed|Measured|Within own claim|Verdict",
        "Imóveis|Declarado|Medido|Dentro do declarado|Conclusão",
    ),
    "claim_is_holds": ("holds", "confirma-se"),
    "claim_is_optimistic": ("too optimistic", "otimista demais"),
    "claim_is_cautious": ("too cautious", "cauteloso demais"),
    "claim_is_unsettled": ("not settled", "inconclusivo"),
    "claim_is_too_few": ("too few", "poucos casos"),
    "confidence_claim_note": (
        "A score is read as 100 − the median % error, so 50% of homes should be within their own claim. "
        "Another AVM may define it otherwise.",
        "O índice é lido como 100 − o erro percentual mediano, então 50% dos imóveis devem ficar dentro do "
        "declarado. Outro AVM pode defini-lo de outro modo.",
    ),
    "fsd_claim_note": (
        "With normal errors, 68% of homes are within their own FSD.",
        "Com erros normais, 68% dos imóveis ficam dentro do próprio FSD.",
    ),
    "wild_prices": (
        "Prices set aside to judge the FSD: {n:n}. They are over {times} times above or below their "
        "estimates, and at most {most:n}% of a group go. Check them: every other figure includes them.",
        "Preços postos de lado para julgar o FSD: {n:n}. Estão mais de {times} vezes acima ou abaixo da "
        "estimativa, e saem no máximo {most:n}% de um grupo. Confira-os: os demais números os incluem.",
    ),
}

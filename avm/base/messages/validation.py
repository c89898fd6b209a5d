"""The validation document."""

MESSAGES: dict[str, tuple[str, str]] = {
    "validation_is_html": (
        "The validation document is HTML, so {name} must end in .html. A browser prints it as a PDF.",
        "O documento de validação é HTML, então {name} deve terminar em .html. O navegador o imprime em PDF.",
    ),
    "validation_written": ("wrote {path}", "{path} foi gravado"),
    "validation_title": ("Validation report", "Relatório de validação"),
    "validation_of_model": (
        "A model's values against the prices in {name}",
        "Os valores de um modelo frente aos preços de {name}",
    ),
    "validation_of_file": (
        "An AVM's estimates against the prices in {name}",
        "As estimativas de um AVM frente aos preços de {name}",
    ),
    "validation_no_compliance": (
        "This document reports a test. It certifies nothing, and claims no compliance with Resolução CMN "
        "4.676, NBR 14653, or the standards of the IAAO or the European AVM Alliance.",
        "Este documento relata um teste. Não certifica nada, nem declara conformidade com a Resolução CMN "
        "4.676, a NBR 14653 ou as normas da IAAO e da European AVM Alliance.",
    ),
    "validation_findings": ("Findings", "Resultados"),
    "validation_claim": (
        "{name}: {claimed} claimed, {measured} measured ({verdict}).",
        "{name}: {claimed} declarado, {measured} medido ({verdict}).",
    ),
    "validation_bands_missed": ("Outside the IAAO's band: {names}.", "Fora da faixa da IAAO: {names}."),
    "validation_leaning": (
        "Groups whose median ratio is outside {low:n2} to {high:n2}: {names}.",
        "Grupos com razão mediana fora de {low:n2} a {high:n2}: {names}.",
    ),
    "validation_cannot_show": ("What this test cannot show", "O que este teste não mostra"),
    "validation_asking": (
        "Asking prices are not sales. Against them, the test shows agreement with what sellers ask, and not "
        "what a home would fetch. The European AVM Alliance does not accept them as a benchmark.",
        "Preços de anúncio não são vendas. Frente a eles, o teste mostra a concordância com o que se pede, "
        "e não por quanto o imóvel seria vendido. A European AVM Alliance não os aceita como referência.",
    ),
    "validation_appraisals": (
        "Appraisals and tax values are not sales. They have errors of their own, and an appraiser may have "
        "known the agreed price or an AVM's estimate.",
        "Laudos e valores fiscais não são vendas. Têm seus próprios erros, e o avaliador pode ter conhecido "
        "o preço combinado ou a estimativa de um AVM.",
    ),
    "validation_selection": (
        "The figures hold for homes like the file's. Nobody checked its prices, or that it is a fair "
        "sample. They say nothing of a forced sale, or of a market in a fall.",
        "Os números valem para imóveis como os do arquivo. Ninguém conferiu seus preços, nem se a amostra é "
        "representativa. Nada dizem sobre venda forçada ou mercado em queda.",
    ),
    "validation_seen": (
        "The starter learned from public listings and keeps none, so it may have seen these homes and "
        "cannot tell. If it did, the errors here are too low. The same holds for a model that refines it.",
        "O modelo inicial aprendeu com anúncios públicos e não guarda nenhum, então pode ter visto estes "
        "imóveis sem saber. Se viu, os erros aqui estão baixos demais. O mesmo vale para um modelo que o "
        "refina.",
    ),
    "validation_hindsight": (
        "A value at a past date is today's model moved back by a price index, so it uses later data. This "
        "is not the test of a model frozen at that date.",
        "Um valor em data passada é o modelo de hoje recuado por um índice de preços, logo usa dados "
        "posteriores. Não é o teste de um modelo congelado naquela data.",
    ),
    "validation_model_basis": ("The model learned from {basis}.", "O modelo aprendeu com {basis}."),
    "validation_unknown_avm": (
        "The estimates are taken as the file gives them. The test cannot tell whether the AVM had seen "
        "these prices, or whether each estimate is of its price's date.",
        "As estimativas são tomadas como estão no arquivo. O teste não sabe se o AVM já tinha visto estes "
        "preços, nem se cada estimativa é da data do seu preço.",
    ),
    "validation_figure_points": (
        "Estimates against prices. On the line, they agree.",
        "Estimativas e preços. Sobre a linha, coincidem.",
    ),
    "validation_figure_claims": (
        "By stated confidence: the measured against the claimed, with 95% intervals. On the line, the claim "
        "is true.",
        "Por confiança declarada: o medido frente ao declarado, com intervalos de 95%. Sobre a linha, o "
        "declarado se confirma.",
    ),
    "validation_axis_claimed": ("{name}, claimed", "{name} declarado"),
    "validation_axis_measured": ("Measured", "Medido"),
    "validation_data": ("Data", "Dados"),
    "validation_file": ("File", "Arquivo"),
    "validation_rows": ("Rows", "Linhas"),
    "validation_used": ("Measured", "Medidas"),
    "validation_left_out": ("Left out: {why}", "De fora: {why}"),
    "validation_dates": ("Dates of the prices", "Datas dos preços"),
    "validation_no_date": ("Measured with no date", "Medidas sem data"),
    "validation_basis": ("Kind of price", "Tipo de preço"),
    "validation_kind_assessed": ("appraisals or tax values", "laudos ou valores fiscais"),
    "validation_method_model": (
        "Each home is valued at the month of its own price, with a range of {level:n}%. A home whose "
        "neighbourhood is unknown gets its city's figure. A closed deal is compared with the estimated "
        "closing price. Homes that the model is known to have learned from are left out.",
        "Cada imóvel é avaliado no mês do seu próprio preço, com faixa de {level:n}%. Um imóvel de bairro "
        "desconhecido recebe o valor da cidade. Um negócio fechado é comparado com o preço de fechamento "
        "estimado. Imóveis com que o modelo sabidamente aprendeu ficam de fora.",
    ),
    "validation_method_measures": (
        "With y the price and ŷ the estimate, e = ŷ − y and APE = 100·|e| / y. No measure is trimmed. A "
        "priced row with no estimate above 0 is a miss of the hit rate, and enters no other measure.",
        "Sendo y o preço e ŷ a estimativa, e = ŷ − y e APE = 100·|e| / y. As medidas incluem os atípicos. "
        "Uma linha com preço e sem estimativa acima de 0 conta contra a taxa de resposta, e não entra nas "
        "demais medidas.",
    ),
    "validation_method_claims": (
        "A group's claimed score is 100 less the geometric mean of the errors that its homes claim, and its "
        "claimed FSD their root mean square. A claim holds if the measured error is within {tolerance:n}% of "
        "the claimed. Otherwise it is false if outside the measured 95% interval, and not settled if inside.",
        "O índice declarado de um grupo é 100 menos a média geométrica dos erros declarados, e o FSD "
        "declarado, a média quadrática. O declarado se confirma se o erro medido fica a até {tolerance:n}% "
        "dele. Senão, é falso se está fora do intervalo de 95% do medido, e inconclusivo se está dentro.",
    ),
    "validation_repeats": (
        "Each row counts as one home. If homes repeat, the intervals are too narrow.",
        "Cada linha conta como um imóvel. Se há imóveis repetidos, os intervalos saem estreitos demais.",
    ),
    "validation_coverage": (
        "Ranges: built to hold {level:n}% of prices, they held {coverage:n1}%.",
        "Faixas: feitas para conter {level:n}% dos preços, contiveram {coverage:n1}%.",
    ),
    "validation_trail": ("Trail", "Rastreabilidade"),
    "validation_release": ("Release", "Versão"),
    "validation_model_hash": ("Model's SHA-256", "SHA-256 do modelo"),
    "validation_file_hash": ("File's SHA-256", "SHA-256 do arquivo"),
    "validation_index": ("Index", "Índice"),
    "validation_run": ("Day of the run", "Dia da execução"),
    "validation_every_measure": ("Annex: every measure, by group", "Anexo: todas as medidas, por grupo"),
    "validation_annex_note": (
        "Groups with too few homes are not repeated here.",
        "Grupos com poucos casos não são repetidos aqui.",
    ),
}

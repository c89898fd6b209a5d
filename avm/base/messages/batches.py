"""A valued table: its summary, and how its loans and homes were counted."""

MESSAGES = {
    "no_row_valued": (
        "No row could be valued. The reason for {row}: {reason}",
        "Nenhuma linha pôde ser avaliada. O motivo da {row}: {reason}",
    ),
    "batch_summary": (
        "Valued {valued:n} of {rows:n} rows, on {basis}.",
        "Avaliei {valued:n} de {rows:n} linhas, com base em {basis}.",
    ),
    "batch_total": ("Total of the estimates: {total:about}", "Total das estimativas: {total:about}"),
    "batch_total_rent": (
        "Total rent: {total:about} a month, without fees",
        "Aluguel total: {total:about} por mês, sem taxas",
    ),
    "batch_month": ("As of {month:month}", "Valores de {month:month}"),
    "batch_city_wide": (
        "Valued for a whole city, with no neighbourhood: {count:n}",
        "Avaliadas pela cidade toda, sem bairro: {count:n}",
    ),
    "batch_by_reference": (
        "Valued from a price index and the census, with no local listings: {count:n}",
        "Avaliadas por índice de preços e Censo, sem anúncios locais: {count:n}",
    ),
    "batch_by_comparables": (
        "Valued from your comparables: {count:n}",
        "Avaliadas pelos seus comparáveis: {count:n}",
    ),
    "batch_refused_title": (
        "Rows with no value (the error column has each reason)",
        "Linhas sem valor (a coluna error traz cada motivo)",
    ),
    "batch_refused": (
        "{cause}: {count:n}. First, {row}: {reason}",
        "{cause}: {count:n}. Primeira, {row}: {reason}",
    ),
    "batch_columns_title": ("How the columns were read", "Como as colunas foram lidas"),
    "cause_row": ("A broken row", "Linha quebrada"),
    "cause_type": ("Not a home, or type unclear", "Não residencial ou tipo incerto"),
    "cause_area": ("Area missing or unusable", "Área ausente ou inválida"),
    "cause_date": ("Date unusable", "Data inválida"),
    "cause_place": ("Place missing or unclear", "Local ausente ou incerto"),
    "cause_neighborhood": (
        "Neighbourhood unknown (`avm batch --city-wide` gives these a rough figure)",
        "Bairro desconhecido (`avm batch --city-wide` dá a estas um valor aproximado)",
    ),
    "cause_not_covered": ("Not covered by the model", "Fora da cobertura do modelo"),
    "cause_fact": ("An impossible or unreadable fact", "Dado impossível ou ilegível"),
    "batch_total_homes": (
        "Homes with a value, each counted once: {count:n}",
        "Imóveis com valor, cada um contado uma vez: {count:n}",
    ),
    "batch_months": (
        "Each row is at its own month, from {first:month} to {last:month}.",
        "Cada linha está no seu mês, de {first:month} a {last:month}.",
    ),
    "batch_period": (
        "{month:month}: {valued:n} of {rows:n} rows valued",
        "{month:month}: {valued:n} de {rows:n} linhas avaliadas",
    ),
    "batch_earlier_title": ("Earlier months: value, LTV", "Meses anteriores: valor, LTV"),
    "batch_earlier": ("{period} · {total:about} · {ltv}", "{period} · {total:about} · {ltv}"),
    "appraisal_in_doubt": (
        "No earlier appraisal was used instead. {doubt}",
        "Nenhuma avaliação anterior foi usada no lugar. {doubt}",
    ),
    "appraisal_unusable": (
        "The row's appraisal was not used instead: it is no home's price.",
        "A avaliação da linha não foi usada no lugar: não é o preço de um imóvel.",
    ),
    "appraisal_undated": (
        "The row's appraisal was not used instead: it has no readable date.",
        "A avaliação da linha não foi usada no lugar: falta uma data legível.",
    ),
    "appraisal_too_late": (
        "The row's appraisal was not used instead: it is of {month:month}, after the month to value at.",
        "A avaliação da linha não foi usada no lugar: é de {month:month}, depois do mês a avaliar.",
    ),
    "appraisal_beyond_index": (
        "The row's appraisal was not used instead: no index runs from {month:month} to {to:month}.",
        "A avaliação da linha não foi usada no lugar: nenhum índice vai de {month:month} a {to:month}.",
    ),
    "collateral_off_plan": (
        "This collateral is off plan: its value and LTV assume that it is delivered.",
        "Esta garantia está na planta: o valor e o LTV supõem a entrega.",
    ),
    "cause_unbuilt": ("Not yet built in that month", "Ainda não construído naquele mês"),
    "loan_negative": (
        "The balance is negative, so there is no LTV. A debt is written with no minus sign.",
        "O saldo é negativo, então não há LTV. A dívida se escreve sem o sinal de menos.",
    ),
    "ledger_paid_off": (
        "Loans with a balance of zero, which the book's LTV and bands leave out: {count:n}.",
        "Contratos com saldo zero, que ficam fora do LTV da carteira e das faixas: {count:n}.",
    ),
    "row_deed_disagrees": (
        "This deed's rows give different areas. They count as one home, at the lowest value.",
        "As linhas desta matrícula trazem áreas diferentes. Contam como um imóvel, pelo menor valor.",
    ),
    "batch_no_period": ("No date", "Sem data"),
    "batch_same_balances": (
        "Every month uses the table's balances: only the values move.",
        "Todos os meses usam os saldos da tabela: só os valores mudam.",
    ),
    "batch_by_appraisal": (
        "Not valued by the model, but by the row's own appraisal moved by an index, with no range: {count:n}",
        "Avaliadas não pelo modelo, mas pela avaliação da própria linha corrigida por índice, sem faixa: "
        "{count:n}",
    ),
    "batch_loans_title": ("Loans", "Financiamentos"),
    "batch_balance": (
        "Balance: {balance:money} (loans with an LTV, each counted once: {count:n})",
        "Saldo devedor: {balance:money} (contratos com LTV, cada um contado uma vez: {count:n})",
    ),
    "batch_ltv": ("LTV: {ltv:n1}% at the estimates", "LTV: {ltv:n1}% pelas estimativas"),
    "batch_ltv_low": (
        "LTV at the low end of each {share:n}% range, where there is one: {ltv:n1}%",
        "LTV pelo piso de cada faixa de {share:n}%, onde há faixa: {ltv:n1}%",
    ),
    "batch_ltv_stressed": (
        "LTV if prices fall by {fall:n1}%: {ltv:n1}%",
        "LTV se os preços caírem {fall:n1}%: {ltv:n1}%",
    ),
    "batch_ltv_over": (
        "Loans with LTV over {cap:n}%: {over_cap:n}; over 100%: {over:n}; over 100% at the low end: "
        "{over_low:n}",
        "Contratos com LTV acima de {cap:n}%: {over_cap:n}; acima de 100%: {over:n}; acima de 100% pelo "
        "piso: {over_low:n}",
    ),
    "batch_unvalued_balance": (
        "Balance with no LTV, for want of a value or of another balance: {balance:money} (loans: {count:n})",
        "Saldo sem LTV, por falta de um valor ou de outro saldo: {balance:money} (contratos: {count:n})",
    ),
    "batch_bands_title": ("By LTV: loans, balance, share", "Por LTV: contratos, saldo, participação"),
    "batch_stressed_title": (
        "By LTV if prices fall by {fall:n1}%",
        "Por LTV se os preços caírem {fall:n1}%",
    ),
    "batch_cities_title": ("By city: loans, balance, share", "Por cidade: contratos, saldo, participação"),
    "batch_city_values_title": (
        "By city: homes, value, share",
        "Por cidade: imóveis, valor, participação",
    ),
    "batch_part": (
        "{name}: {count:n} · {amount:money} · {share:n1}%",
        "{name}: {count:n} · {amount:money} · {share:n1}%",
    ),
    "batch_other_cities": ("Other cities ({count:n})", "Outras cidades ({count:n})"),
    "batch_no_city": ("Unknown city", "Cidade desconhecida"),
    "batch_no_ltv": ("No LTV", "Sem LTV"),
    "batch_band_columns": (
        "LTV|Loans|Balance (R$)|Share (%)",
        "LTV|Contratos|Saldo (R$)|Participação (%)",
    ),
    "batch_city_columns": (
        "City|Homes|Value (R$)|Share (%)",
        "Cidade|Imóveis|Valor (R$)|Participação (%)",
    ),
    "batch_city_loan_columns": (
        "City|Loans|Balance (R$)|Share (%)|Homes|Value (R$)",
        "Cidade|Contratos|Saldo (R$)|Participação (%)|Imóveis|Valor (R$)",
    ),
    "bad_stress": (
        "{text:quote} is no fall in prices. Give a % between 0 and -100: --stress=-20 is a fall of a fifth.",
        "{text:quote} não é uma queda de preços. Informe um % entre 0 e -100: --stress=-20 é uma queda de"
        " um quinto.",
    ),
    "stress_fraction": (
        "Is {text:quote} a fall of {large:n3}% or of {small:n3}%? Write --stress=-{large:g} or "
        "--stress=-{small:g}%.",
        "{text:quote} é uma queda de {large:n3}% ou de {small:n3}%? Escreva --stress=-{large:g} ou "
        "--stress=-{small:g}%.",
    ),
    "stress_unsigned": (
        "Do you mean a fall of {size:n3}%? Write --stress=-{size:g}%. A rise is no stress.",
        "Você quer uma queda de {size:n3}%? Escreva --stress=-{size:g}%. Uma alta não é estresse.",
    ),
    "stress_needs_loans": (
        '--stress gives an LTV, so it needs sale values and a column of balances, such as "Saldo '
        'devedor". Name yours with --column loan=HEADER.',
        '--stress dá um LTV, então precisa de valores de venda e de uma coluna de saldos, como "Saldo '
        'devedor". Indique a sua com --column loan=CABEÇALHO.',
    ),
    "balances_differ": (
        "The rows of contract {contract:quote} give different balances, {one:money} and {other:money} "
        "(contracts like it: {count:n}). Is each a part of the debt, or is one of them the whole?",
        "As linhas do contrato {contract:quote} trazem saldos diferentes, {one:money} e {other:money} "
        "(contratos assim: {count:n}). Cada um é parte da dívida, ou um deles é o total?",
    ),
    "write_whole_balance": (
        "Write the contract's whole current balance on each of its rows, and send the file again.",
        "Escreva o saldo atual inteiro do contrato em cada uma das suas linhas e envie o arquivo de novo.",
    ),
    "ledger_sum": (
        "Contracts on several rows, whose balances were added up: {count:n}.",
        "Contratos em várias linhas, cujos saldos foram somados: {count:n}.",
    ),
    "ledger_largest": (
        "Contracts whose rows differ, and count at their largest balance: {count:n}.",
        "Contratos cujas linhas divergem, e contam pelo maior saldo: {count:n}.",
    ),
    "ledger_once": (
        "Contracts on several rows, whose balance counts once: {count:n}. If each row holds only a part "
        "of it, give `avm batch --balances sum`.",
        "Contratos em várias linhas, cujo saldo conta uma só vez: {count:n}. Se cada linha traz só uma "
        "parte dele, use `avm batch --balances sum`.",
    ),
    "ledger_same_deed": (
        "Homes on several rows, by their deed: {count:n}. Each counts once, at the lowest of its rows' "
        "values.",
        "Imóveis em várias linhas, pela matrícula: {count:n}. Cada um conta uma vez, pelo menor valor das"
        " suas linhas.",
    ),
    "ledger_other_registry": (
        "Rows whose deed's number is also used in another neighbourhood, and so count as another "
        "home: {count:n}.",
        "Linhas cujo número de matrícula aparece também em outro bairro, e por isso contam como"
        " outro imóvel: {count:n}.",
    ),
    "ledger_repeats": (
        "Rows that repeat a loan and its home, and add nothing: {count:n}. If they are different homes, "
        "give each its deed.",
        "Linhas que repetem um contrato e seu imóvel, e nada somam: {count:n}. Se são imóveis diferentes,"
        " informe a matrícula de cada um.",
    ),
    "row_other_registry": (
        "This deed's number is also used in another neighbourhood, so this counts as another home.",
        "Este número de matrícula aparece também em outro bairro, então este conta como outro imóvel.",
    ),
    "row_repeats": (
        "This row repeats another's loan and home, which count once.",
        "Esta linha repete o contrato e o imóvel de outra, que contam uma só vez.",
    ),
    "group_ltv": (
        "The LTV is of a group (loans: {loans:n}; homes: {homes:n}): {balance:money} over {value:money}.",
        "O LTV é de um grupo (contratos: {loans:n}; imóveis: {homes:n}): {balance:money} sobre "
        "{value:money}.",
    ),
    "group_with_annex": (
        "The LTV leaves out a parking space or storeroom on a row of its own, which is not valued: "
        "{balance:money} over {value:money} (loans: {loans:n}; homes: {homes:n}).",
        "O LTV deixa de fora vaga ou depósito em linha própria, que não se avalia: {balance:money} sobre "
        "{value:money} (contratos: {loans:n}; imóveis: {homes:n}).",
    ),
    "row_parent_deed": (
        "This deed covers several units, and each counts as a home.",
        "Esta matrícula abrange várias unidades, e cada uma conta como um imóvel.",
    ),
    "ledger_parent_deed": (
        "Rows whose deed covers several units, each counted as a home: {count:n}.",
        "Linhas cuja matrícula abrange várias unidades, cada uma contada como um imóvel: {count:n}.",
    ),
    "batch_no_balances": (
        'No column was read as the balance, so there is no LTV. Head it "Current balance".',
        'Nenhuma coluna foi lida como saldo, então não há LTV. Dê a ela o cabeçalho "Saldo devedor".',
    ),
    "group_lacks_value": (
        "No LTV: another home behind this loan has no value. On those that have one, it is at most "
        "{ltv:n1}%.",
        "Sem LTV: outro imóvel que garante este contrato está sem valor. Pelos que têm valor, ele é de no"
        " máximo {ltv:n1}%.",
    ),
    "group_lacks_balance": (
        "No LTV: a loan that shares this collateral has no balance.",
        "Sem LTV: um contrato com a mesma garantia está sem saldo.",
    ),
    "appraisal_carried": (
        "The model does not cover this home. This is the row's appraisal of {month:month}, "
        "{appraised:money}, moved {change:n1}% to {to:month} by the index of {index}. It has no range, "
        "since that appraisal's error is unknown.",
        "O modelo não cobre este imóvel. Esta é a avaliação da linha, de {month:month}, {appraised:money}, "
        "corrigida em {change:n1}% até {to:month} pelo índice de {index}. Não há faixa, pois o erro daquela "
        "avaliação é desconhecido.",
    ),
    "batch_none_valued": ("No row has a value.", "Nenhuma linha tem valor."),
}

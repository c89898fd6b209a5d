"""An office's review, its digest and its status."""

MESSAGES: dict[str, tuple[str, str]] = {
    "review_title": (
        "Active listings: {count:n}. Above the market: {above:n}; below: {below:n}",
        "Anúncios ativos: {count:n}. Acima do mercado: {above:n}; abaixo: {below:n}",
    ),
    "review_empty": (
        "The office has no active listings. Add its stock with `avm office add`.",
        "O escritório não tem anúncios ativos. Inclua a carteira com `avm office add`.",
    ),
    "review_above": ("Furthest above their value", "Mais acima do valor"),
    "review_below": ("Furthest below their value", "Mais abaixo do valor"),
    "review_fair": ("In line with the market", "Dentro do mercado"),
    "review_ungraded": ("With no grade: {count:n}", "Sem classificação: {count:n}"),
    "rows_shown": ("Rows {first:n} to {last:n} of {total:n}", "Linhas {first:n} a {last:n} de {total:n}"),
    "rows_ended": ("The list ends at row {total:n}.", "A lista termina na linha {total:n}."),
    "review_more": ("and {count:n} more", "e mais {count:n}"),
    "review_sale": ("{name}: {price:money}", "{name}: {price:money}"),
    "review_rent": ("{name}: {price:money} a month", "{name}: {price:money} por mês"),
    "review_gap": (
        "{listing}, {gap} against {estimate:about} ({low:about} to {high:about})",
        "{listing}, {gap} ante {estimate:about} ({low:about} a {high:about})",
    ),
    "review_grade": ("{listing}, {grade}", "{listing}, {grade}"),
    "review_advice": ("{listing}. Suggested: {price:money}", "{listing}. Sugerido: {price:money}"),
    "review_check_facts": (
        "With so large a gap, a fact is likely wrong or missing. Check the price and the area.",
        "Com tanta diferença, é provável que um dado esteja errado ou falte. Confira o preço e a área.",
    ),
    "review_other_price": ("In {name} it asks {price:money}.", "Em {name} o preço é {price:money}."),
    "review_days": ("Days listed: {days:n}", "Dias anunciado: {days:n}"),
    "review_cuts": ("; cuts: {count:n}, from {price:money}", "; reduções: {count:n}, desde {price:money}"),
    "review_footer": (
        "As of the update of {day}. No value has seen its own listing. A gap may be something that the "
        "record does not say, so check the home's facts before its price. Days count from the source's "
        "date, or else the first reading.",
        "Conforme a atualização de {day}. Nenhum valor considera o próprio anúncio. A diferença pode ser "
        "algo que a ficha não diz: confira os dados do imóvel antes do preço. Os dias contam desde a "
        "data da fonte ou, sem ela, a primeira leitura.",
    ),
    "review_columns": (
        "Id|Source|Operation|Price|Estimate|Difference %|Grade|Suggested price|Low|High|Days listed|Cuts|"
        "Price before cuts|Last cut|Area m²|Bedrooms|Address|Neighbourhood|City|Note",
        "Código|Fonte|Operação|Preço|Estimativa|Diferença %|Classificação|Preço sugerido|Mínimo|Máximo|"
        "Dias anunciado|Reduções|Preço antes das reduções|Última redução|Área m²|Quartos|"
        "Endereço|Bairro|Cidade|Nota",
    ),
    "review_operation_sale": ("sale", "venda"),
    "review_operation_rent": ("rent", "aluguel"),
    "review_not_xlsx": (
        "The review is written as a workbook. Give --output a name that ends in .xlsx.",
        "A revisão é gravada como planilha. Dê a --output um nome terminado em .xlsx.",
    ),
    "digest_title": (
        "Stock updated. New: {new:n}; repriced: {repriced:n}; withdrawn: {withdrawn:n}",
        "Carteira atualizada. Novos: {new:n}; com novo preço: {repriced:n}; retirados: {withdrawn:n}",
    ),
    "digest_repriced": ("Repriced", "Com novo preço"),
    "digest_withdrawn": ("Withdrawn", "Retirados"),
    "digest_was": ("{listing}, was {price:money}", "{listing}, antes {price:money}"),
    "digest_problem": (
        "{name} was not read. `avm office status` says why.",
        "{name} não foi lida. `avm office status` diz o motivo.",
    ),
    "status_title": ("The office was last updated on {day}", "O escritório foi atualizado em {day}"),
    "status_never": (
        "The office has had no update. Add its stock with `avm office add`.",
        "O escritório ainda não foi atualizado. Inclua a carteira com `avm office add`.",
    ),
    "status_sources": ("Sources", "Fontes"),
    "status_source": (
        "{name}: {listings:n} active, {withdrawn:n} withdrawn, {deals:n} closed",
        "{name}: ativos, {listings:n}; retirados, {withdrawn:n}; fechados, {deals:n}",
    ),
    "status_file": ("{source}. Its file is now {name}", "{source}. O arquivo agora é {name}"),
    "status_read": (
        "{source}. Read on {day} (days ago: {days:n})",
        "{source}. Lida em {day} (dias atrás: {days:n})",
    ),
    "status_arrivals": (
        "On new homes, each valued by the model from before it came",
        "Em imóveis novos, cada um avaliado pelo modelo anterior à sua chegada",
    ),
    "status_score": (
        "{operation}, {homes:n} since {day}: median error {median_ape:n1}%; the 80% range held {coverage:n}%",
        "{operation}, {homes:n} desde {day}: erro mediano de {median_ape:n1}%; a faixa de 80% conteve "
        "{coverage:n}%",
    ),
    "status_no_arrivals": (
        "No new home has come to test the model on.",
        "Ainda não chegou imóvel novo em que testar o modelo.",
    ),
    "status_few_arrivals": (
        "Under {least:n} homes say little of the model.",
        "Menos de {least:n} imóveis dizem pouco sobre o modelo.",
    ),
}

"""An office's listings, deals and history in a conversation."""

MESSAGES: dict[str, tuple[str, str]] = {
    "appraisal_not_kept": (
        "This appraisal could not be saved to the office's history. Tell whoever runs the office.",
        "Não foi possível guardar esta avaliação no histórico. Avise quem cuida do sistema.",
    ),
    "no_office_here": (
        "An office's listings, deals and history are not available in this conversation.",
        "A carteira, os negócios e o histórico da imobiliária não estão disponíveis nesta conversa.",
    ),
    "no_listing_of_code": (
        "The office has no home with the code {code:quote}. Check the code, or describe the home.",
        "A carteira não tem imóvel com o código {code:quote}. Confira o código, ou descreva o imóvel.",
    ),
    "which_listing": (
        "More than one home has the code {code:quote}. Which is it?",
        "Mais de um imóvel tem o código {code:quote}. Qual deles?",
    ),
    "listing_opened": ("Listing {code} ({source})", "Imóvel {code} ({source})"),
    "listing_withdrawn": (
        "{code} is no longer listed. This was its last price, seen on {day}.",
        "O {code} não está mais anunciado. Este foi o último preço, visto em {day}.",
    ),
    "listing_closed": (
        "A deal for {code} is recorded, at {price:money}.",
        "Há um negócio registrado para o {code}, por {price:money}.",
    ),
    "listing_rest_unused": (
        "Only the code was taken from that message. Ask the rest now.",
        "Só usei o código dessa mensagem. Pergunte o restante agora.",
    ),
    "review_table_columns": (
        "Listing|Price|Estimate|Gap|Suggested|Days|Cuts",
        "Imóvel|Preço|Estimativa|Diferença|Sugerido|Dias|Reduções",
    ),
    "review_file": ("review-{day}.xlsx", "revisao-{day}.xlsx"),
    "review_file_title": ("Review of every listing", "Revisão de toda a carteira"),
    "deal_which_price": (
        "Send the deal with its one closing price, as in “we closed AP0003 at 850k”.",
        "Envie o negócio com um só valor de fechamento, como em “fechamos o AP0003 por 850 mil”.",
    ),
    "deal_which_month": (
        "I could not take that date as a past one. Send the deal again with its month and year.",
        "Não entendi essa data como passada. Envie o negócio de novo, com mês e ano.",
    ),
    "deal_no_such_price": (
        "{price:money} cannot be this deal's price, so nothing was recorded. Send it again with the price.",
        "{price:money} não pode ser o valor deste negócio, e nada foi registrado. Envie de novo com o valor.",
    ),
    "deal_not_here": (
        "A deal is recorded by one of the office's members, in Slack, or with `avm office add`.",
        "Um negócio é registrado por alguém da equipe, no Slack, ou com `avm office add`.",
    ),
    "deal_question": ("Record this deal?", "Registrar este negócio?"),
    "deal_of_sale": (
        "Sold for {price:money}, in {month:month}",
        "Vendido por {price:money}, em {month:month}",
    ),
    "deal_of_rent": (
        "Let for {price:money} a month, in {month:month}",
        "Alugado por {price:money} por mês, em {month:month}",
    ),
    "deal_far": (
        "That price is far from the {known:about} that this home was priced or valued at. Is it right? "
        "If not, send the right one.",
        "Esse valor está longe dos {known:about} de preço ou de estimativa do imóvel. Está certo? "
        "Se não, envie o correto.",
    ),
    "deal_of_changed_facts": (
        "This home's facts were changed in this conversation. Check that they are the real ones.",
        "Os dados deste imóvel foram alterados nesta conversa. Confira se são os reais.",
    ),
    "deal_is_shared": (
        "Nothing is stored until you confirm. Then it counts in the whole team's appraisals.",
        "Nada é gravado até você confirmar. Depois, ele entra nas avaliações de toda a equipe.",
    ),
    "deal_yes": ("Yes, record it", "Sim, registrar"),
    "deal_yes_far": ("Yes, that was the price", "Sim, foi esse o valor"),
    "deal_of_another": (
        "Only the person who told of this deal can confirm it. Nothing was recorded.",
        "Só quem informou este negócio pode confirmá-lo. Nada foi registrado.",
    ),
    "deal_recorded": (
        "Deal {code} recorded. The next appraisals nearby use it.",
        "Negócio {code} registrado. As próximas avaliações por perto já o usam.",
    ),
    "deal_replaces": (
        "This replaces the deal that is recorded at {price:money}.",
        "Isto substitui o negócio já registrado por {price:money}.",
    ),
    "deal_outdated": (
        "Deal {code} changed after this was shown, so nothing was recorded. To correct it, send it again.",
        "O negócio {code} mudou depois desta pergunta, e nada foi registrado. Para corrigir, envie de novo.",
    ),
    "deal_known": ("Deal {code} was already recorded.", "O negócio {code} já estava registrado."),
    "history_title": ("Appraisals kept: {count}", "Avaliações guardadas: {count}"),
    "history_line": (
        "{day}: {home}. {operation}: {estimate:about}",
        "{day}: {home}. {operation}: {estimate:about}",
    ),
    "history_priced": ("{line}. Price judged: {price:money}", "{line}. Preço analisado: {price:money}"),
    "history_sale": ("Value", "Valor"),
    "history_rent": ("Rent", "Aluguel"),
    "history_more": ("Only the newest {shown} are shown.", "Só aparecem as {shown} mais recentes."),
    "history_none": (
        "I found no such appraisal. Try its street, neighbourhood or code. A private one is found only "
        "in private, by whoever asked.",
        "Não encontrei essa avaliação. Tente a rua, o bairro ou o código. O que foi pedido em privado só "
        "aparece em privado, para quem pediu.",
    ),
    "history_which": ("Which of these appraisals?", "Qual destas avaliações?"),
    "history_then": (
        "On {day} it was valued at {estimate:about}",
        "Em {day}, foi avaliado em {estimate:about}",
    ),
    "history_then_and_now": (
        "On {day} it was valued at {estimate:about}. Today: {today:about}.",
        "Em {day}, foi avaliado em {estimate:about}. Hoje: {today:about}.",
    ),
}

"""The card that an assistant draws."""

MESSAGES = {
    "panel_value": ("Estimated value", "Valor estimado"),
    "panel_rent": ("Estimated rent, a month", "Aluguel estimado, por mês"),
    "panel_price": ("asking price (R$)", "preço pedido (R$)"),
    "panel_asked_rent": ("asking rent (R$)", "aluguel pedido (R$)"),
    "panel_working": ("Valuing…", "Avaliando…"),
    "panel_cancelled": ("The appraisal was cancelled.", "A avaliação foi cancelada."),
    "panel_refused": ("No value", "Sem valor"),
    "panel_question": ("A question first", "Antes, uma pergunta"),
    "panel_unchanged": ("The value above is the earlier one.", "O valor acima é o anterior."),
    "panel_failed": (
        "The assistant did not complete that. Try again, or ask in the conversation.",
        "O assistente não concluiu o pedido. Tente de novo, ou peça na conversa.",
    ),
    "panel_change": ("Change the facts", "Alterar os dados"),
    "panel_again": ("Value again", "Avaliar de novo"),
    "panel_unknown": ("Unknown", "Não sei"),
    "panel_before": ("before: {estimate:about}", "antes: {estimate:about}"),
    "panel_more": ("Show all", "Mostrar todos"),
    "panel_advice": ("Negotiation, rent and more", "Negociação, aluguel e mais"),
    "panel_link": ("Open the ad", "Abrir o anúncio"),
    "panel_report": ("Report (PDF)", "Relatório (PDF)"),
    "panel_writing": ("Writing the report…", "Gerando o relatório…"),
    "panel_number": (
        "Give only a number, such as 1,200 or 80.5.",
        "Informe só um número, como 1.200 ou 80,5.",
    ),
    "panel_whole": ("Give a whole number.", "Informe um número inteiro."),
    "panel_changed": (
        "The user changed the home's facts on the card. This answer replaces the earlier one:",
        "O usuário alterou os dados do imóvel no cartão. Esta resposta substitui a anterior:",
    ),
}

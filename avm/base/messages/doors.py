"""Buttons, forms and notices of the Slack app."""

MESSAGES = {
    "button_adjust": ("Adjust", "Ajustar"),
    "button_meaning": ("What does this mean?", "O que isso significa?"),
    "button_report": ("Printable report", "Relatório para imprimir"),
    "button_share": ("Share to the channel", "Compartilhar no canal"),
    "button_complete": ("Fill in the form", "Preencher o formulário"),
    "button_new": ("New appraisal", "Nova avaliação"),
    "language_name": ("English", "Português"),
    "form_title": ("Appraise a home", "Avaliar um imóvel"),
    "form_submit": ("Appraise", "Avaliar"),
    "busy": (
        "I am busy right now. Try again in a minute.",
        "Estou ocupado agora. Tente de novo em um minuto.",
    ),
    "failed_try_again": (
        "Something went wrong on my side. Please try again.",
        "Algo deu errado do meu lado. Tente de novo.",
    ),
    "expired": (
        "That answer has expired. Ask again, then share it.",
        "Essa resposta expirou. Pergunte de novo e compartilhe.",
    ),
    "shared_by": ("Shared by {user}", "Compartilhado por {user}"),
    "report_file": ("valuation.html", "avaliacao.html"),
    "report_comment": (
        "Your report. Open it in a browser to print it.",
        "Seu relatório. Abra no navegador para imprimir.",
    ),
    "report_sent": ("I sent the report by direct message.", "Enviei o relatório por mensagem direta."),
    "file_elsewhere": (
        "That file is stored outside Slack. Upload the file itself.",
        "Esse arquivo está fora do Slack. Envie o próprio arquivo.",
    ),
    "slack_help": (
        "Use /appraise, or /avm metrics, explain, places or help. Mention me, or send me a direct message "
        "with a question, a spreadsheet or a saved listing page.",
        "Use /appraise, ou /avm metrics, explain, places ou help. Mencione-me, ou mande por mensagem "
        "direta uma pergunta, uma planilha ou a página salva de um anúncio.",
    ),
    "file_unreadable": (
        "I cannot read {name:quote}. Send a spreadsheet, a saved listing page or the ad's text.",
        "Não consigo ler {name:quote}. Envie uma planilha, a página salva do anúncio ou o texto dele.",
    ),
    "file_sent": ("I sent the file by direct message.", "Enviei o arquivo por mensagem direta."),
    "form_late": (
        "The form did not open in time. Press the button to open it.",
        "O formulário não abriu a tempo. Aperte o botão para abri-lo.",
    ),
}

"""Buttons, forms and notices in a chat."""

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
    "meaning_title": ("How to read this answer", "Como ler esta resposta"),
    "meaning_lines": (
        "The value is the middle of what such homes cost: about half cost more.\nThe range is where "
        "the stated share of such homes' prices fall. The others fall outside it.\nThe drivers start "
        "from a typical home in the city, and add each fact's effect.",
        "O valor é o meio do que custam imóveis assim: cerca de metade custa mais.\nA faixa é onde "
        "cai a parcela indicada dos preços de imóveis assim. Os demais ficam fora dela.\nOs fatores "
        "partem de um imóvel típico da cidade e somam o efeito de cada dado.",
    ),
}

"""Buttons, forms and notices of the Slack app."""

MESSAGES = {
    "button_adjust": ("Adjust", "Ajustar"),
    "button_meaning": ("What does this mean?", "O que isso significa?"),
    "button_share": ("Share to the channel", "Compartilhar no canal"),
    "button_complete": ("Fill in the form", "Preencher o formulário"),
    "button_new": ("New appraisal", "Nova avaliação"),
    "language_name": ("English", "Português"),
    "form_title": ("Appraise a home", "Avaliar um imóvel"),
    "form_submit": ("Appraise", "Avaliar"),
    "form_place_hint": ("Or give only the CEP, below.", "Ou informe só o CEP, mais abaixo."),
    "form_comparables": ("Your comparables", "Seus comparáveis"),
    "form_pasted": ("Links or ads", "Links ou anúncios"),
    "form_pasted_hint": (
        "Links first, one to a line; then any ads, each with its area and price.",
        "Primeiro os links, um por linha; depois os anúncios, cada um com área e preço.",
    ),
    "form_sheet": ("Or a spreadsheet of them", "Ou uma planilha com eles"),
    "index_chart_title": ("Index, {first:month} = 100", "Índice, {first:month} = 100"),
    "mention_to_reply": ("Mention me in your reply.", "Mencione-me na sua resposta."),
    "thread_unread": (
        "I cannot read the messages above. For an ad there, choose “Avaliar este anúncio” in its menu.",
        "Não leio as mensagens acima. Para um anúncio delas, escolha “Avaliar este anúncio” no menu dele.",
    ),
    "comparables_of_another": (
        "These comparables were sent by someone else in this thread.",
        "Estes comparáveis foram enviados por outra pessoa nesta conversa.",
    ),
    "pasted_cells_unread": (
        "Paste the cells with their row of headings. I read them as {name}: {why}",
        "Cole as células com a linha dos títulos. Eu as li como {name}: {why}",
    ),
    "waiting_in_line": (
        "This is in the queue. I will answer as soon as its turn comes.",
        "Seu pedido está na fila. Respondo assim que chegar a vez dele.",
    ),
    "busy": (
        "I am busy right now. Try again in a minute.",
        "Estou ocupado agora. Tente de novo em um minuto.",
    ),
    "failed_try_again": (
        "Something went wrong on my side. Please try again.",
        "Algo deu errado do meu lado. Tente de novo.",
    ),
    "expired": (
        "That answer has expired. Ask again.",
        "Essa resposta expirou. Pergunte de novo.",
    ),
    "office_not_used": (
        "Without the office's data: not everyone who reads this is known to be on its team.",
        "Sem os dados da imobiliária: não sei se todos que leem isto são da equipe.",
    ),
    "office_members_only": (
        "That card uses the office's data, which only its team may see. Ask again, and I answer without it.",
        "O cartão usa dados da imobiliária, que só a equipe pode ver. Pergunte de novo; respondo sem eles.",
    ),
    "office_not_shared": (
        "I did not share it: it uses the office's data, and someone here may be outside its team. "
        "Mention me in the channel for an answer without that data.",
        "Não compartilhei: o cartão usa dados da imobiliária, e pode haver aqui alguém de fora da equipe. "
        "Mencione-me no canal para uma resposta sem esses dados.",
    ),
    "shared_by": ("Shared by {user}", "Compartilhado por {user}"),
    "file_elsewhere": (
        "That file is stored outside Slack. Upload the file itself.",
        "Esse arquivo está fora do Slack. Envie o próprio arquivo.",
    ),
    "file_withheld": (
        "Slack did not let me download that file. Upload it again, here.",
        "O Slack não me deixou baixar esse arquivo. Envie-o de novo, aqui.",
    ),
    "forward_without_ad": (
        "I found no ad that I can read in that message, and I read no photos or PDFs. "
        "Send the ad's text or link, with its area and place.",
        "Não achei nessa mensagem um anúncio que eu consiga ler, e não leio fotos nem PDFs. "
        "Envie o texto ou o link do anúncio, com a área e o local.",
    ),
    "forward_which_home": (
        "There are several ads, so I did not use your words. Pick one (“the second”), then ask again.",
        "São vários anúncios, então não usei as suas palavras. Escolha um (“o segundo”) e peça de novo.",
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
    "files_unread": (
        "I read no photos or documents, so this answer does not use {names:quote}.",
        "Não leio fotos nem documentos; esta resposta não usa {names:quote}.",
    ),
    "file_sent": ("I sent the file by direct message.", "Enviei o arquivo por mensagem direta."),
    "form_late": (
        "The form did not open in time. Press the button to open it.",
        "O formulário não abriu a tempo. Aperte o botão para abri-lo.",
    ),
}

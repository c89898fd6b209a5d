"""An office's folder, its sources and its updates."""

MESSAGES: dict[str, tuple[str, str]] = {
    "office_unnamed": (
        "Name the office's folder, with --office FOLDER or AVM_OFFICE.",
        "Informe a pasta do escritório, com --office PASTA ou AVM_OFFICE.",
    ),
    "office_missing": (
        "There is no office in {folder}. Make one with `avm office add SOURCE`.",
        "Não há escritório em {folder}. Crie um com `avm office add FONTE`.",
    ),
    "office_newer": (
        "The office in {folder} has version {version}, newer than this release reads ({known}). Upgrade "
        "avm-brasil.",
        "O escritório em {folder} tem a versão {version}, mais nova do que esta lê ({known}). Atualize o "
        "avm-brasil.",
    ),
    "office_busy": (
        "Another program is changing the office in {folder}. Try again when it ends.",
        "Outro programa está alterando o escritório em {folder}. Tente de novo quando ele terminar.",
    ),
    "office_disk": (
        "Cannot write in {folder}: the disk is full or failing. The office is as it was. Free some space "
        "and try again.",
        "Não é possível gravar em {folder}: o disco está cheio ou com defeito. O escritório ficou como "
        "estava. Libere espaço e tente de novo.",
    ),
    "office_closed": (
        "Cannot open the office in {folder}. Check that it is there, and run as the user who owns it.",
        "Não é possível abrir o escritório em {folder}. Confira se ele existe e rode como o dono dele.",
    ),
    "office_damaged": (
        "The office's database in {folder} is damaged. Restore it from a backup.",
        "O banco de dados do escritório em {folder} está danificado. Restaure-o de um backup.",
    ),
    "office_fetch_failed": (
        "{name} answered with HTTP {status}. Check the address, or try later.",
        "{name} respondeu com HTTP {status}. Confira o endereço, ou tente mais tarde.",
    ),
    "office_no_homes": (
        "No row of {name} can be used ({reasons}). Check the export.",
        "Nenhuma linha de {name} pode ser usada ({reasons}). Confira a exportação.",
    ),
    "office_no_sources": (
        "The office has no source. Add one with `avm office add SOURCE`.",
        "O escritório não tem fontes. Inclua uma com `avm office add FONTE`.",
    ),
    "office_name_taken": (
        "The name {name} is that of the deals that members record. Choose another.",
        "O nome {name} é o dos negócios que a equipe registra. Escolha outro.",
    ),
    "office_shrank": (
        "{name} shrank from {before:n} listings to {now:n}, and may be cut short. If that is right, run "
        "again with --accept-shrink.",
        "{name} encolheu de {before:n} anúncios para {now:n}, e pode estar incompleto. Se estiver certo, "
        "rode de novo com --accept-shrink.",
    ),
    "office_older": (
        "This export seems older than the last one of {name}: it would undo later changes, so it was not "
        "taken. Is it the right one? If so, run again with --accept-older.",
        "Esta exportação parece mais antiga que a última de {name}: desfaria mudanças posteriores, e não "
        "foi usada. É a certa? Se for, rode de novo com --accept-older.",
    ),
    "office_next_export": (
        "It shares most of its listings with {name}, and takes its place. To keep both, add each with a"
        " --name of its own.",
        "Repete a maioria dos anúncios de {name}, e fica no lugar dessa fonte. Para manter as duas, "
        "inclua cada uma com o seu --name.",
    ),
    "office_unused": ("{count:n} left out: {why}", "{count:n} de fora: {why}"),
    "office_off_market": ("no longer on the market", "já fora do mercado"),
    "office_bad_fact": ("a fact that cannot be used ({field})", "um dado que não pode ser usado ({field})"),
    "office_forgotten_row": ("forgotten on request", "esquecido a pedido"),
    "office_repeated_row": ("its code comes again in a later row", "o código se repete em outra linha"),
    "office_deal_price": (
        "A deal needs its price, from {low:money} to {high:money}.",
        "Um negócio precisa do preço, de {low:money} a {high:money}.",
    ),
    "office_deal_future": (
        "A closed deal cannot be in a future month. Say when it closed.",
        "Um negócio fechado não pode ser de um mês futuro. Diga quando fechou.",
    ),
    "office_update_title": (
        "Office: {new:n} new, {repriced:n} repriced, {withdrawn:n} withdrawn, {closed:n} closed",
        "Escritório: novos {new:n}, com novo preço {repriced:n}, retirados {withdrawn:n}, "
        "fechados {closed:n}",
    ),
    "office_error_untested": (
        "Too few homes to test the model on.",
        "Imóveis de menos para testar o modelo.",
    ),
    "office_error_first": ("Tested median error: {after:n1}%", "Erro mediano no teste: {after:n1}%"),
    "office_error_change": (
        "Tested median error: {before:n1}% before, {after:n1}% now",
        "Erro mediano no teste: {before:n1}% antes, {after:n1}% agora",
    ),
    "office_source_read": ("Homes read from {name}: {homes:n}", "Imóveis lidos de {name}: {homes:n}"),
    "office_source_kept": ("{name} stays as it was. {problem}", "{name} fica como estava. {problem}"),
    "office_index_kept": ("The index stays as it was. {problem}", "O índice fica como estava. {problem}"),
    "office_kind_new": ("New", "Novos"),
    "office_kind_repriced": ("Repriced", "Com novo preço"),
    "office_kind_withdrawn": ("Withdrawn", "Retirados"),
    "office_kind_relisted": ("Listed again", "Anunciados de novo"),
    "office_kind_closed": ("Closed", "Fechados"),
    "office_home_at": ("{id}: {price:money}", "{id}: {price:money}"),
    "office_home_from_to": (
        "{id}: from {old_price:money} to {price:money}",
        "{id}: de {old_price:money} para {price:money}",
    ),
    "office_more_homes": ("and {count:n} more", "e mais {count:n}"),
    "office_forget_what": (
        "Say what to forget: --source NAME, --home CODE or --person ID.",
        "Diga o que esquecer: --source NOME, --home CÓDIGO ou --person ID.",
    ),
    "office_unknown_source": (
        "The office has no source {name:quote}. It has: {known}.",
        "O escritório não tem a fonte {name:quote}. Tem: {known}.",
    ),
    "office_unknown_home": (
        "The office has no home {code:quote}. `avm office review` shows the codes.",
        "O escritório não tem o imóvel {code:quote}. `avm office review` mostra os códigos.",
    ),
    "office_unknown_person": (
        "The office holds nothing of {name:quote}. Give the person's Slack member ID, such as U012AB3CD.",
        "O escritório não guarda nada de {name:quote}. Informe o ID de membro da pessoa no Slack, como "
        "U012AB3CD.",
    ),
    "office_which_home": (
        "{code:quote} names different homes in {sources}. Say which with --source.",
        "{code:quote} é de imóveis diferentes em {sources}. Diga qual com --source.",
    ),
    "office_forgot": ("Forgotten", "Esquecido"),
    "office_forgot_partly": (
        "It is forgotten, but a program that is reading the database in {folder} keeps its old bytes on the "
        "disk. Close that program, and run `avm office status` to erase them.",
        "Foi esquecido, mas um programa que está lendo o banco de dados em {folder} mantém os bytes antigos "
        "no disco. Feche esse programa e rode `avm office status` para apagá-los.",
    ),
    "office_forgot_homes": (
        "Listings and deals, from the model too: {count:n}",
        "Anúncios e negócios, também do modelo: {count:n}",
    ),
    "office_forgot_appraisals": ("Appraisals: {count:n}", "Avaliações: {count:n}"),
    "office_forgot_conversations": ("Conversations and buttons: {count:n}", "Conversas e botões: {count:n}"),
    "office_forgot_names_on_deals": (
        "Deals that no longer bear the name: {count:n}",
        "Negócios que deixam de levar o nome: {count:n}",
    ),
    "office_forgot_backups": (
        "Earlier backups and the sources' own files are not changed.",
        "Os backups anteriores e os arquivos das fontes não mudam.",
    ),
}

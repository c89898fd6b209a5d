"""What is said of a listing's page, and of collecting many."""

MESSAGES: dict[str, tuple[str, str]] = {
    "page_rivals": (
        "The page gives more than one price or area for this home: {said:quote}. "
        "Confirm them, and send them as text.",
        "A página traz mais de um preço ou área para este imóvel: {said:quote}. "
        "Confirme e envie os dados como texto.",
    ),
    "collect_collected": ("{count:n} collected", "{count:n} coletado(s)"),
    "collect_known": ("{count:n} already collected", "{count:n} já coletado(s)"),
    "collect_unread": ("{count:n} could not be read", "{count:n} ilegível(is)"),
    "collect_new": ("{count:n} new", "{count:n} novo(s)"),
    "collect_repriced": ("{count:n} repriced", "{count:n} com preço novo"),
    "collect_withdrawn": ("{count:n} withdrawn", "{count:n} retirado(s)"),
    "collect_relisted": ("{count:n} relisted", "{count:n} de volta ao feed"),
    "collect_unchanged": ("{count:n} unchanged", "{count:n} com o mesmo preço"),
    "collect_repeated": ("{count:n} repeated in the feed", "{count:n} repetido(s) no feed"),
    "collect_renamed": (
        "{count:n} given a new id, since another home has their code",
        "{count:n} com id novo, pois outro imóvel tem o mesmo código",
    ),
    "collect_older": ("{count:n} older than the table's", "{count:n} mais antigo(s) que na tabela"),
    "collect_land": ("{count:n} skipped (land or a farm)", "{count:n} ignorado(s) (terreno ou área rural)"),
    "collect_no_area": ("{count:n} skipped (no usable area)", "{count:n} ignorado(s) (sem área útil)"),
    "collect_no_city": ("{count:n} skipped (no city)", "{count:n} ignorado(s) (sem cidade)"),
    "collect_skipped": ("{count:n} skipped ({reason})", "{count:n} ignorado(s) ({reason})"),
    "collect_others": (
        "{count:n} from other sources, not checked for withdrawal",
        "{count:n} de outras fontes, sem conferência de retirada",
    ),
    "wrote": ("wrote {name}", "{name} gravado"),
    "collect_page": ("result page {page}: {count} listings", "página de resultados {page}: {count} anúncios"),
    "collect_stopped": (
        "stopped after {count} result pages; --pages raises that",
        "parou após {count} páginas de resultados; --pages aumenta o limite",
    ),
    "collect_passed": ("skipped {name}: {reason}", "{name} ignorado: {reason}"),
    "collect_no_source": (
        "There is no file or folder {name}. Give a search's URL, an XML feed or a folder.",
        "Não existe o arquivo ou a pasta {name}. Informe a URL de uma busca, um feed XML ou uma pasta.",
    ),
    "collect_nothing": (
        "No listing was collected from {name}. Give a search page, an XML feed or saved pages.",
        "Nenhum anúncio foi coletado de {name}. Informe uma página de busca, um feed XML ou páginas salvas.",
    ),
}

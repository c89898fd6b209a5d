"""Tables: what could not be read, and a batch's results."""

MESSAGES = {
    "too_large": (
        "{name} is over the limit of {limit:n} MB. Split it, or use a smaller file.",
        "{name} passa do limite de {limit:n} MB. Divida o arquivo ou use um menor.",
    ),
    "not_text": (
        "{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8.",
        "{name} não é texto em UTF-8, UTF-16 ou Windows-1252. Salve de novo como UTF-8.",
    ),
    "damaged_table": (
        "{name} cannot be read as a table ({cause}). Save it again as CSV, Excel or Parquet.",
        "Não foi possível ler {name} como tabela ({cause}). Salve de novo como CSV, Excel ou Parquet.",
    ),
    "empty_table": (
        "{name} has no rows. It needs a header and at least one row below it.",
        "{name} não tem linhas. É preciso um cabeçalho e ao menos uma linha abaixo dele.",
    ),
    "table_too_big": (
        "{name} is over the limit of {rows:n} rows, {columns:n} columns or {cells:n} cells. Split it.",
        "{name} passa do limite de {rows:n} linhas, {columns:n} colunas ou {cells:n} células. Divida o "
        "arquivo.",
    ),
    "ambiguous_number": (
        "In the column {column:quote}, {value} is ambiguous: the mark may be for decimals or thousands. "
        'Add --decimal "," or --decimal ".".',
        "Na coluna {column:quote}, {value} é ambíguo: o sinal pode ser decimal ou de milhar. Use um só "
        "formato na coluna.",
    ),
    "ambiguous_date": (
        "In the column {column:quote}, the date {value} is ambiguous. Add --date-order day-first or "
        "month-first, or write YYYY-MM-DD.",
        "Na coluna {column:quote}, a data {value} é ambígua. Escreva as datas como AAAA-MM-DD.",
    ),
    "no_column": (
        "{name} has no column for {field}. Its columns are: {header}. Rename one, or add --column "
        "{field}=HEADER.",
        "{name} não tem coluna para {field}. As colunas são: {header}. Renomeie uma delas para {field}.",
    ),
    "no_place_column": (
        "{name} names no place. Add a city or neighborhood column, or --city NAME, or --column "
        "neighborhood=HEADER.",
        "{name} não indica o local. Inclua uma coluna cidade ou bairro.",
    ),
    "summary_row": (
        "This row is a total or an average, not a home.",
        "Esta linha é um total ou uma média, não um imóvel.",
    ),
    "ragged_row": (
        "This row has more cells than the header. Put quotes around text that holds the separator.",
        "Esta linha tem mais células que o cabeçalho. Ponha entre aspas o texto que contém o separador.",
    ),
    "area_range": (
        "The area is a range. Give one home's area.",
        "A área é um intervalo. Informe a área de um imóvel.",
    ),
    "no_row_valued": (
        "No row could be valued. The first row's reason: {reason}",
        "Nenhuma linha pôde ser avaliada. O motivo da primeira: {reason}",
    ),
    "batch_summary": (
        "Valued {valued:n} of {rows:n} rows, on {basis}. The error column says why any row has no value.",
        "Avaliei {valued:n} de {rows:n} linhas, com base em {basis}. A coluna error diz por que uma linha "
        "ficou sem valor.",
    ),
}

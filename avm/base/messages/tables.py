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
    "cannot_read": ("Cannot read {path}: {cause}", "Não foi possível ler {path}: {cause}"),
    "cannot_write": ("Cannot write {path}: {cause}", "Não foi possível gravar {path}: {cause}"),
    "cannot_finish": ("Cannot finish: {cause}", "Não foi possível concluir: {cause}"),
    "no_permission": (
        "permission is denied. If another program has it open, close it; or choose another path.",
        "falta permissão. Se estiver aberto em outro programa, feche-o; ou escolha outro caminho.",
    ),
    "no_space": (
        "there is no space left. Free some, or choose another disk.",
        "não há mais espaço. Libere espaço ou escolha outro disco.",
    ),
    "no_such_path": (
        "no such file or folder. Check the path.",
        "o arquivo ou a pasta não existe. Confira o caminho.",
    ),
    "is_a_folder": ("it is a folder. Name a file.", "é uma pasta. Indique um arquivo."),
    "system_error": (
        "the system says {cause:quote}. Check the path and the disk.",
        "o sistema informa {cause:quote}. Confira o caminho e o disco.",
    ),
    "output_is_input": (
        "{path} is also an input, and would be overwritten. Choose another name.",
        "{path} também é uma entrada, e seria sobrescrito. Escolha outro nome.",
    ),
    "damaged_table": (
        "{name} cannot be read as a table: it is damaged, cut short or locked by a password. Save it again "
        "as CSV or Excel.",
        "Não foi possível ler {name} como tabela: está danificado, cortado ou protegido por senha. Salve de "
        "novo como CSV ou Excel.",
    ),
    "damaged_line": (
        "{name} cannot be read as a table: line {line} is damaged. Correct it, or export the file again.",
        "Não foi possível ler {name} como tabela: a linha {line} está danificada. Corrija-a ou exporte o "
        "arquivo de novo.",
    ),
    "ragged_line": (
        "{name} has more cells than headers on line {line}, or is damaged there. Correct it.",
        "{name} tem mais células que o cabeçalho na linha {line}, ou está danificado ali. Corrija-a.",
    ),
    "cut_table": (
        "{name} cannot be read as a table: it is cut short at line {line}. Export it again.",
        "Não foi possível ler {name} como tabela: está cortado na linha {line}. Exporte de novo.",
    ),
    "cut_short": (
        "{name} seems to be cut short at row {row}, so rows may be missing. Export it again.",
        "{name} parece cortado na linha {row}, e podem faltar linhas. Exporte de novo.",
    ),
    "sheets_hidden": (
        "Hidden sheets of {name} were not read: {sheets:quote}. Unhide any that should count.",
        "Abas ocultas de {name} não foram lidas: {sheets:quote}. Reexiba as que devem contar.",
    ),
    "lists_skipped": (
        "{name} has other lists of homes, which were not read: {lists:quote}. Give each a file of its own.",
        "{name} tem outras listas de imóveis, que não foram lidas: {lists:quote}. Use um arquivo por lista.",
    ),
    "rows_above_header": (
        "In {name}, the header is row {header}, and these rows above it were not read: {rows}.",
        "Em {name}, o cabeçalho é a linha {header}, e estas linhas acima dele não foram lidas: {rows}.",
    ),
    "not_an_index": (
        "{name} is not a price index. Give Fipe's workbook of FipeZap series, or a table with the columns "
        "city, date and index.",
        "{name} não é um índice de preços. Use a planilha de séries do FipeZap, ou uma tabela com as colunas "
        "city, date e index.",
    ),
    "empty_index": (
        "{name} has no row with both a date and an index above zero.",
        "{name} não tem linha com data e índice acima de zero.",
    ),
    "and_notice": ("{refusal} {notice}", "{refusal} {notice}"),
    "not_a_field": (
        '--column: "{field}" is not a field. The fields are: {fields}.',
        '--column: "{field}" não é um campo. Os campos são: {fields}.',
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
    "summary_row": (
        "This row is a total or an average, not a home.",
        "Esta linha é um total ou uma média, não um imóvel.",
    ),
    "ragged_row": (
        "This row does not line up with the header: it is cut, damaged or has extra cells. Put quotes around "
        "text that holds the separator, and remove stray ones.",
        "Esta linha não bate com o cabeçalho: está cortada, danificada ou tem células a mais. Ponha entre "
        "aspas o texto que contém o separador, e tire as aspas soltas.",
    ),
    "area_range": (
        "The area is a range. Give one home's area.",
        "A área é um intervalo. Informe a área de um imóvel.",
    ),
    "add_option": ("{cause} Add {option}.", "{cause} Acrescente {option}."),
    "either_option": ("{first} or {second}", "{first} ou {second}"),
    "ambiguous_number": (
        "In the column {column:quote}, row {row}, {value} is ambiguous: the mark may be for decimals or "
        "thousands.",
        "Na coluna {column:quote}, linha {row}, {value} é ambíguo: o sinal pode ser decimal ou de milhar.",
    ),
    "use_one_format": ("Use one format in the column.", "Use um só formato na coluna."),
    "ambiguous_date": (
        "In the column {column:quote}, row {row}, the date {value} is ambiguous.",
        "Na coluna {column:quote}, linha {row}, a data {value} é ambígua.",
    ),
    "use_iso_dates": ("Write the dates as YYYY-MM-DD.", "Escreva as datas como AAAA-MM-DD."),
    "no_column": (
        "{name} has no column for {field}. Its columns are: {header}.",
        "{name} não tem coluna para {field}. As colunas são: {header}.",
    ),
    "garbled_header": (
        "The accents in the headings of {name} are garbled. Export it again as UTF-8.",
        "Os acentos nos cabeçalhos de {name} estão corrompidos. Exporte de novo como UTF-8.",
    ),
    "no_such_column": (
        "{name} has no column {column:quote}. Its columns are: {header}.",
        "{name} não tem a coluna {column:quote}. As colunas são: {header}.",
    ),
    "twin_columns": (
        "{name} has two different {column:quote} columns. Rename one.",
        "{name} tem duas colunas {column:quote} diferentes. Renomeie uma delas.",
    ),
    "no_place_column": ("{name} names no place.", "{name} não indica o local."),
    "add_city_column": (
        "Add a column with each home's city.",
        "Inclua uma coluna com a cidade de cada imóvel.",
    ),
    "rename_column": (
        "Rename the column that holds it to {heading}, or add one.",
        "Renomeie para {heading} a coluna que traz esse dado, ou inclua uma.",
    ),
    "keep_one": ("Remove or rename one of the two columns.", "Exclua ou renomeie uma das duas colunas."),
    "date_from_title": (
        "The reference date is the one above the table: {date}.",
        "A data-base é a que está acima da tabela: {date}.",
    ),
    "may_be_borrowers": (
        "In {name}, the column {column:quote} may be about the borrower, and not the home.",
        "Em {name}, a coluna {column:quote} pode ser do mutuário, e não do imóvel.",
    ),
    "say_whose": (
        'Add "of the property" or "of the borrower" to its heading.',
        'Acrescente "do imóvel" ou "do mutuário" ao cabeçalho dela.',
    ),
    "not_the_balance": (
        "In {name}, the column {column:quote} may not be the whole balance owed today, which an LTV needs.",
        "Em {name}, a coluna {column:quote} pode não ser todo o saldo devedor atual, que o LTV exige.",
    ),
    "undated_prices": (
        "In {name}, no column says when each {column:quote} was set. A loan book's own date is not that.",
        "Em {name}, nenhuma coluna diz de quando é cada {column:quote}. A data-base da carteira não serve.",
    ),
    "may_hold": (
        "In {name}, the column {column:quote} may hold {fact}, but its heading does not say so.",
        "Em {name}, a coluna {column:quote} pode trazer {fact}, mas o cabeçalho não diz isso.",
    ),
    "rival_columns": (
        "In {name}, both {first:quote} and {second:quote} may hold {fact}, and they differ.",
        "Em {name}, tanto {first:quote} quanto {second:quote} podem trazer {fact}, e elas diferem.",
    ),
    "total_area_column": (
        "In {name}, {column:quote} is a total or a plot's area, and a home is valued by its usable "
        "(private) area. The file needs that column, unless this one really holds it.",
        "Em {name}, {column:quote} é a área total ou a do terreno, e o imóvel é avaliado pela área útil "
        "(privativa). O arquivo precisa dessa coluna, a menos que esta seja de fato a área útil.",
    ),
    "city_in_title": (
        "{name} names {city} in a title, but has no column for its homes' city.",
        "{name} cita {city} num título, mas não tem coluna com a cidade dos imóveis.",
    ),
    "absurd_prices": (
        "In {name}, the column {column:quote} has a median of {price:n2}, which in reais is absurd for "
        "these homes. It may be in thousands or in centavos.",
        "Em {name}, a coluna {column:quote} tem mediana de {price:n2}, o que em reais é absurdo para "
        "esses imóveis. Pode estar em milhares ou em centavos.",
    ),
    "write_in_reais": (
        "Write the amounts in reais, or put their unit in the heading, as in “Valor (R$ mil)”.",
        "Escreva os valores em reais, ou ponha a unidade no cabeçalho, como em “Valor (R$ mil)”.",
    ),
    "not_square_feet": (
        "In {name}, the heading {column:quote} says square feet, but the median home would then have "
        "{area:n} m². The column seems to hold m².",
        "Em {name}, o cabeçalho {column:quote} indica pés quadrados, mas o imóvel mediano teria então "
        "{area:n} m². A coluna parece estar em m².",
    ),
    "absurd_areas": (
        "In {name}, the column {column:quote} has a median of {area:n}, which in m² is absurd for these "
        "homes. It may be in square feet, or be the plot's area.",
        "Em {name}, a coluna {column:quote} tem mediana de {area:n}, o que em m² é absurdo para esses "
        "imóveis. Pode estar em pés quadrados, ou ser a área do terreno.",
    ),
    "write_in_m2": (
        "Give the usable area in m², under the heading “Usable area”.",
        "Informe a área útil em m², sob o cabeçalho “Área útil”.",
    ),
    "columns_read": ("read: {columns}", "lidas: {columns}"),
    "columns_ignored": ("ignored: {columns}", "ignoradas: {columns}"),
    "sheets_read": ("sheets read: {sheets}", "planilhas lidas: {sheets}"),
    "sheets_skipped": ("sheets with no homes: {sheets}", "planilhas sem imóveis: {sheets}"),
    "column_unknown_grades": (
        "Cells of {column:quote} that were not used: {rows:n}. It can say: {known}.",
        "Células de {column:quote} que não foram usadas: {rows:n}. Ela pode dizer: {known}.",
    ),
    "column_scaled": ("{column} was multiplied by {scale:n3}", "{column} foi multiplicada por {scale:n3}"),
    "city_from_other_rows": (
        "rows that name no city, and took it from the other rows: {rows:n}",
        "linhas sem cidade, que a receberam das outras linhas: {rows:n}",
    ),
    "row_number": ("row {row}", "linha {row}"),
    "row_of_sheet": ("row {row} of sheet {sheet} with homes", "linha {row} da {sheet}ª aba com imóveis"),
    "not_a_market_sale": ("not a purchase of a whole property", "não é compra e venda do imóvel inteiro"),
    "total_area_row": (
        "The area is a total or a plot's. Give the usable (private) area.",
        "A área é a total ou a do terreno. Informe a área útil (privativa).",
    ),
    "part_share": (
        "The price is for a part share of the home.",
        "O preço é de apenas uma parte do imóvel.",
    ),
    "not_on_the_market": (
        "It is a gift, an inheritance, an exchange or another transfer that is no sale on the market.",
        "É doação, herança, partilha, permuta ou outra transmissão que não é venda de mercado.",
    ),
    "row_has_no_price": (
        "The row has no readable price for this operation.",
        "A linha não tem preço legível para esta operação.",
    ),
    "row_not_judged": ("No grade: {reason}", "Sem classificação: {reason}"),
    "daily_let_row": ("a daily or holiday let", "aluguel por diária ou temporada"),
    "loan_unreadable": (
        "The loan's balance could not be read, so there is no LTV.",
        "Não foi possível ler o saldo devedor, então não há LTV.",
    ),
    "too_long_for_excel": (
        "A sheet of Excel holds {most:n} rows, and this table has more. Write it as CSV.",
        "Uma planilha do Excel comporta {most:n} linhas, e esta tabela tem mais. Grave como CSV.",
    ),
    "output_format": (
        "The output is CSV or .xlsx. Name it {stem}.csv or {stem}.xlsx.",
        "A saída é CSV ou .xlsx. Dê-lhe o nome {stem}.csv ou {stem}.xlsx.",
    ),
    "bad_scale": (
        "--scale takes price, loan or area_m2, and a number above zero: --scale price=1000.",
        "--scale aceita price, loan ou area_m2, e um número maior que zero: --scale price=1000.",
    ),
}

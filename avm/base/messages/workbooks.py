"""Workbooks that are too large to build."""

MESSAGES = {
    "far_cell": (
        "A sheet of {name} reaches row {row:n} and column {column:n}, far beyond its table. Delete the rows "
        "and columns after the table, or save it as .xlsx.",
        "Uma aba de {name} vai até a linha {row:n} e a coluna {column:n}, muito além da tabela. Exclua as "
        "linhas e colunas depois da tabela, ou salve como .xlsx.",
    ),
    "upload_too_big": (
        "{name} is over the limit of {rows:n} rows or {cells:n} cells for a workbook sent here. Split it.",
        "{name} passa do limite de {rows:n} linhas ou {cells:n} células para uma planilha enviada aqui. "
        "Divida o arquivo.",
    ),
}

"""Rows of a table whose type or area is in doubt."""

MESSAGES = {
    "may_be_no_home": (
        "The row gives no type, and its text or the other rows suggest an office, a shop, a parking space or "
        'land. If it is a home, write "apartment" or "house" in a column headed "Type".',
        "A linha não informa o tipo, e o texto ou as outras linhas sugerem sala, loja, vaga ou terreno. Se "
        'for residencial, escreva "apartamento" ou "casa" em uma coluna "Tipo".',
    ),
    "area_with_common_parts": (
        "A flat's built area in a tax register or a deed includes common parts and parking, and can be twice "
        'its usable area. Give the usable (private) area in a column headed "Usable area".',
        "A área construída de um apartamento no cadastro fiscal ou na matrícula inclui áreas comuns e vagas, "
        'e pode ser o dobro da útil. Informe a área útil (privativa) em uma coluna "Área útil".',
    ),
    "share_valued_whole": (
        "The row is a part share of a home, or a partial right to it. The estimate is the whole home's, "
        "and the share is worth less.",
        "A linha é de uma parte do imóvel, ou de um direito parcial sobre ele. A estimativa é do imóvel "
        "inteiro, e a parte vale menos.",
    ),
    "batch_shares": (
        "Rows that are a part share of a home, and count here at the whole home's value: {count:n}",
        "Linhas que são só parte de um imóvel, e contam aqui pelo valor do imóvel inteiro: {count:n}",
    ),
    "cause_deal": ("Not a plain sale or rent", "Não é venda nem aluguel comum"),
    "cause_description": ("The description leaves a doubt", "A descrição deixa dúvida"),
    "row_with_id": ("id {id:quote}", "código {id:quote}"),
}

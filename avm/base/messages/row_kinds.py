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
}

"""Buttons, forms and notices in a chat."""

MESSAGES = {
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

"""Transfers in a city's register of the transfer tax."""

MESSAGES = {
    "transfers_in_building": (
        "Most alike registered transfers at this address (ITBI)",
        "Transações mais parecidas registradas neste endereço (ITBI)",
    ),
    "transfers_on_street": (
        "Most alike registered transfers on this street (ITBI)",
        "Transações mais parecidas registradas nesta rua (ITBI)",
    ),
    "transfer_line": (
        "{date:month}: {price:money} · {kind}, {area} ({unit_price:about}/m²) · {where}",
        "{date:month}: {price:money} · {kind}, {area} ({unit_price:about}/m²) · {where}",
    ),
    "transfer_area": ("{n:n} m²", "{n:n} m²"),
    "transfer_built_area": ("{n:n} m² built", "{n:n} m² construídos"),
    "transfers_note": (
        "These are tax values, in reais of their dates, and do not enter the estimate. {areas} "
        "Source: {source} ({licence}).",
        "São valores fiscais, em reais de cada data, e não entram na estimativa. {areas} "
        "Fonte: {source} ({licence}).",
    ),
    "transfers_gap": (
        "These transfers were taxed at about {taxed:about}/m², far from the estimate's {estimate:about}/m². "
        "The building may be unlike others nearby: check its age and standard before using the estimate.",
        "Essas transações foram tributadas por cerca de {taxed:about}/m², longe dos {estimate:about}/m² da "
        "estimativa. O prédio pode destoar dos vizinhos: confira a idade e o padrão antes de confiar nela.",
    ),
    "transfers_private_areas": ("Areas are private areas.", "As áreas são privativas."),
    "transfers_built_areas": (
        "Areas are built areas, which include common parts and exceed the usable area.",
        "Cada área é a área construída, que inclui partes comuns e é maior que a área útil.",
    ),
}

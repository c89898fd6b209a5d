"""Where a home is, and what an estimator can say of it."""

MESSAGES = {
    "no_rent_model": (
        "This model has no rents, so it gives no rent. Train one on rents, or use the starter.",
        "Este modelo não tem aluguéis, por isso não estima aluguel. Treine um com aluguéis ou use o inicial.",
    ),
    "no_sale_model": (
        "This model has only rents, so it gives no sale price. Ask for the rent, or use the starter.",
        "Este modelo só tem aluguéis, por isso não estima venda. Peça o aluguel ou use o modelo inicial.",
    ),
    "no_rents_in": (
        "The model has no evidence on rents in {city}, so it gives no rent there. Ask for the sale value.",
        "O modelo não tem dados de aluguel em {city}, por isso não estima aluguel lá. Peça o valor de venda.",
    ),
    "no_sales_in": (
        "The model has only rents in {city}, so it gives no sale value there. Ask for the rent.",
        "O modelo só tem aluguéis em {city}, por isso não estima venda lá. Peça o aluguel.",
    ),
}

"""What to list a home at, to expect and to offer."""

MESSAGES = {
    "bad_asking_price": (
        "The asking price must be a sum above zero, in reais. Give it again, or leave it out.",
        "O preço pedido deve ser um valor acima de zero, em reais. Informe de novo, ou deixe sem.",
    ),
}

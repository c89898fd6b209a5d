"""What is said of a listing's page."""

MESSAGES: dict[str, tuple[str, str]] = {
    "page_rivals": (
        "The page gives more than one price or area for this home: {said:quote}. "
        "Confirm them, and send them as text.",
        "A página traz mais de um preço ou área para este imóvel: {said:quote}. "
        "Confirme e envie os dados como texto.",
    ),
}

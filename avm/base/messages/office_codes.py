"""An office's home, asked for by its code in a terminal or over MCP."""

MESSAGES: dict[str, tuple[str, str]] = {
    "by_code_several": (
        "More than one home has the code {code:quote}. Which is it? {candidates}",
        "Mais de um imóvel tem o código {code:quote}. Qual deles? {candidates}",
    ),
    "by_code_many_codes": (
        "There is more than one code: {codes}. Give one home at a time.",
        "Há mais de um código: {codes}. Informe um imóvel de cada vez.",
    ),
    "by_code_found": (
        "This is the office's {code}, from {source}. Its own price is left out of the value.",
        "Este é o {code} do escritório, de {source}. O preço dele fica fora do valor.",
    ),
    "by_code_sold": (
        "Its price is that of a closed deal, and deals usually close under asking prices.",
        "O preço dele é de um negócio fechado, e negócios costumam fechar abaixo do preço pedido.",
    ),
}

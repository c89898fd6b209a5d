"""Reading a text: the questions back, and the notes on what was not used."""

MESSAGES = {
    "no_area": (
        'The area is missing. Add the usable area, such as "80 m²".',
        'Falta a área. Informe a área útil, como "80 m²".',
    ),
    "no_place": (
        'The place is missing. Add a neighbourhood and its city, such as "Asa Norte, Brasília".',
        'Falta o local. Informe o bairro e a cidade, como "Asa Norte, Brasília".',
    ),
    "total_area_only": (
        "{area:n2} m² is the total area, which can be twice the usable one. Add the usable area.",
        "{area:n2} m² é a área total, que pode ser o dobro da útil. Informe a área útil.",
    ),
    "clash": (
        "There is more than one value for {fact}: {said:quote}. Give one home, with one value.",
        "Há mais de um valor para {fact}: {said:quote}. Informe um imóvel, com um só valor.",
    ),
    "text_too_long": (
        "The text is over the limit of {limit:n} characters. Send only the home's facts.",
        "O texto passa do limite de {limit:n} caracteres. Envie só os dados do imóvel.",
    ),
    "unknown_term": (
        "{name:quote} is not in the glossary. The nearest terms are: {near}.",
        "{name:quote} não está no glossário. Os termos mais próximos são: {near}.",
    ),
    "not_understood": (
        "Not understood, so not used: {words:quote}.",
        "Não entendido, por isso não usado: {words:quote}.",
    ),
    "lacks_amenities": (
        "Lacking {names} counts the same as not stating it: listings only say what a home has.",
        "Não ter {names} conta como não informado: os anúncios só dizem o que o imóvel tem.",
    ),
    "sale_not_rent": (
        "The value is a sale price. The model does not estimate rents.",
        "O valor é de venda. O modelo não estima aluguéis.",
    ),
    "price_not_used": (
        "The price in the text ({price:money}) played no part in the value.",
        "O preço no texto ({price:money}) não influiu no valor.",
    ),
    "change_line": (
        "Against the last home ({before:about}): {change} ({percent}%).",
        "Frente ao imóvel anterior ({before:about}): {change} ({percent}%).",
    ),
    "help_title": ("I estimate what Brazilian homes are worth", "Eu estimo quanto valem imóveis no Brasil"),
    "help_lines": (
        "Describe a home: “two-bedroom flat, 75 m², {place}”\nPaste a listing's link or text, and I "
        "judge its price\nAsk how accurate I am: “how accurate are you in {city}?”\nAsk what a term "
        "means: “what does median bias mean?”\nAsk where I work: “places”",
        "Descreva um imóvel: “apto 2 quartos, 75 m², {place}”\nCole o link ou o texto de um anúncio, "
        "e eu julgo o preço\nPergunte pela precisão: “qual o erro do modelo em {city}?”\nPergunte o "
        "que é um termo: “o que é viés mediano?”\nPergunte onde funciono: “locais”",
    ),
}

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
    "is_it_the_area": (
        "Is {said:quote} the home's own usable area? Confirm it, or give the right one.",
        "{said:quote} é a área útil do imóvel? Confirme, ou informe a correta.",
    ),
    "is_it_a_home": (
        "Is {said:quote} a home? If so, say whether it is an apartment or a house. Only homes are valued.",
        "{said:quote} é uma moradia? Se for, diga se é apartamento ou casa. Só moradias são avaliadas.",
    ),
    "which_type": (
        "The text names two types: {said:quote}. Which one is the home?",
        "O texto cita dois tipos: {said:quote}. Qual deles é o imóvel?",
    ),
    "price_or_rent": (
        "Is {said:quote} a price of {price:money}, or a rent of {rent:money}?",
        "{said:quote} é um preço de {price:money}, ou um aluguel de {rent:money}?",
    ),
    "near_is_not_in": (
        "The text says only that the home is near {said:quote}. Which neighbourhood is it in?",
        "O texto só diz que o imóvel fica perto de {said:quote}. Em que bairro ele fica?",
    ),
    "which_town": (
        "{said:quote} has many towns. Name the home's city.",
        "{said:quote} tem muitas cidades. Informe a cidade do imóvel.",
    ),
    "change_to_unknown": (
        "The last home gave no {fact} to add to or take from. Give the whole figure.",
        "O imóvel anterior não informa {fact}, então não há a que somar ou de que tirar. Informe o total.",
    ),
    "price_read_as": (
        "{said:quote} was read as {price:money}.",
        "{said:quote} foi entendido como {price:money}.",
    ),
    "rivals_left_out": (
        "Left out, since the text gives more than one value for {fact}: {said:quote}.",
        "Ficou de fora, pois o texto dá mais de um valor para {fact}: {said:quote}.",
    ),
    "facts_not_used": (
        "Not used: {names}. To change the home, say so in a message of its own.",
        "Não usei: {names}. Para alterar o imóvel, diga isso numa mensagem à parte.",
    ),
    "not_used": (
        "Not taken as a fact of the home or as its asking price: {said:quote}.",
        "Não tomado como dado do imóvel nem como preço pedido: {said:quote}.",
    ),
    "unseen_features": (
        "The model cannot see {names}, so the value is that of a typical home with the other facts.",
        "O modelo não enxerga {names}, então o valor é o de um imóvel típico com os demais dados.",
    ),
    "old_taken_as": (
        "An old building was taken to be {age:n} years old. Give its age if you know it.",
        "Uma construção antiga foi considerada com {age:n} anos. Informe a idade, se souber.",
    ),
    "valued_as_titled": (
        "This is the value of a home with a registered title. One without it sells for less, and banks do "
        "not finance it.",
        "Este é o valor de um imóvel com escritura registrada. Sem ela, vende-se por menos, e os bancos não "
        "financiam.",
    ),
    "unseen_condition": ("condition or renovation", "conservação ou reforma"),
    "unseen_view": ("the view", "a vista"),
    "unseen_sun": ("the sun's side", "a posição do sol"),
    "unseen_finish": ("the finish", "o acabamento"),
    "unseen_surroundings": ("what is nearby", "o que há por perto"),
    "unseen_position": ("the position in the building", "a posição no prédio"),
    "lacks_amenities": (
        "Lacking {names} counts the same as not stating it: listings only say what a home has.",
        "Não ter {names} conta como não informado: os anúncios só dizem o que o imóvel tem.",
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
}

"""Where a home is, and what an estimator can say of it."""

MESSAGES = {
    "card_sale": ("Sale", "Venda"),
    "card_rent": ("Rent", "Aluguel"),
    "a_portal": ("A portal", "Um portal"),
    "a_whole_city": ("A whole city", "Uma cidade inteira"),
    "held_out_header": (
        "Held out|Type|Cities|Homes|Valued|Median error, at the median city|80% range held|"
        "Lowest–highest city|Claimed error|Interval score",
        "Deixado de fora|Tipo|Cidades|Imóveis|Avaliados|Erro mediano, na cidade mediana|Faixa de 80% conteve|"
        "Menor–maior cidade|Erro declarado|Escore de intervalo",
    ),
    "held_out_method": (
        "The held-out tables are the best guide to a home of your own. They come from models built without "
        "a portal, or without a whole city, and without any copy of those homes. A refused home counts as a "
        "miss, and each city's ranges were calibrated on other cities and other portals.",
        "As tabelas do que foi deixado de fora são o melhor guia para um imóvel seu. "
        "Vêm de modelos feitos sem um portal, ou sem uma "
        "cidade inteira, e sem nenhuma cópia desses imóveis. Um imóvel recusado conta como erro, e as "
        "faixas de cada cidade foram calibradas em outras cidades e outros portais.",
    ),
    "reference_cities": (
        "Valued from the index's level and the census, with no listings: {names}.",
        "Avaliadas pelo nível do índice e pelo censo, sem anúncios: {names}.",
    ),
    "borrowed_index": (
        "{city} has no price index of its own for these months. The value was moved by a borrowed one "
        "({lender}), so the range is wider.",
        "{city} não tem índice de preços próprio para esses meses. O valor foi corrigido por um índice "
        "emprestado ({lender}), e a faixa é mais larga.",
    ),
    "no_index_then": (
        "The model has no price index for {city} in {month:month}. Ask about another month, "
        "or load the model with an index that has it.",
        "O modelo não tem índice de preços para {city} em {month:month}. Pergunte por outro mês, "
        "ou carregue o modelo com um índice que o tenha.",
    ),
    "older_index": (
        "The index file ends before the model's own index, which runs to {month:month}, so it was not used.",
        "O arquivo de índice termina antes do índice do modelo, que vai até {month:month}, e não foi usado.",
    ),
    "by_cep": ("CEP {cep} is {place}.", "O CEP {cep} é de {place}."),
    "cep_elsewhere": (
        "CEP {cep} is in {found}, and not in {given:quote}. Which is right? Correct the CEP or the place.",
        "O CEP {cep} fica em {found}, e não em {given:quote}. Qual é o certo? Corrija o CEP ou o local.",
    ),
    "flat_or_house": (
        "Is it an apartment or a house? {place} has both at this size, and their values differ much.",
        "É apartamento ou casa? Em {place} há os dois nesse tamanho, e os valores são bem diferentes.",
    ),
    "unknown_street": (
        "The model has too few listings on that street, so the street did not change the value.",
        "O modelo não tem anúncios suficientes nessa rua, por isso a rua não mudou o valor.",
    ),
    "no_listings_here": (
        "There are almost no listings in {place}. The value comes from its income and its surroundings.",
        "Quase não há anúncios em {place}. O valor vem da renda do bairro e dos arredores.",
    ),
    "unlike_neighbours": (
        "The model has almost no listings of this kind ({kind}) in {place}, and the places around it do not "
        "speak for it, so it gives no value.",
        "O modelo quase não tem anúncios desse tipo ({kind}) em {place}, e os bairros vizinhos não servem de "
        "base, por isso não dá valor.",
    ),
    "upscale_unsupported": (
        "The model has no listings that show what a large, gated or beachfront home ({kind}, {area:n} m²) is "
        "worth in {place}. Ordinary homes do not speak for it, so it gives no value.",
        "O modelo não tem anúncios que mostrem quanto vale um imóvel grande, em condomínio ou à beira-mar "
        "({kind}, {area:n} m²) em {place}. Imóveis comuns não servem de base, por isso não dá valor.",
    ),
    "mostly_land": (
        "With {area:n} m² built on {lot:n} m², the land sets the price, and the model does not value land. "
        "Compare it with lots for sale nearby.",
        "Com {area:n} m² construídos em {lot:n} m², quem dá o preço é o terreno, e o modelo não avalia "
        "terrenos. Compare com terrenos à venda na região.",
    ),
    "large_lot": (
        "The lot is large for the house. Where buildings may go up, the land alone can be worth more than "
        "this.",
        "O terreno é grande para a casa. Onde se pode construir prédio, só o terreno pode valer mais que "
        "isso.",
    ),
    "km_from_sea": ("km from the sea", "km até o mar"),
    "driver_coast": (
        "About {metres:n} m from the sea, against what is usual there",
        "A cerca de {metres:n} m do mar, em relação ao usual no local",
    ),
    "absurd_figure": (
        "The listings of this kind ({kind}) in {place} lead to a figure that no sound market has, so the "
        "model gives none.",
        "Os anúncios desse tipo ({kind}) em {place} levam a um número fora da realidade do mercado, por isso "
        "o modelo não dá valor.",
    ),
    "absurd_yield": (
        "The rent found for this home is out of line with its sale value, so the model gives none.",
        "O aluguel calculado para este imóvel destoa do seu valor de venda, por isso o modelo não o informa.",
    ),
    "needs_built_area": (
        "This model learned from built areas, which are larger than usable ones. Give the area on the IPTU "
        'bill, as "built area 120 m²", or with the area kind "built".',
        "Este modelo aprendeu com áreas construídas, maiores que as úteis. Informe a área do carnê do IPTU, "
        'como "área construída 120 m²", ou com o tipo de área "built".',
    ),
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

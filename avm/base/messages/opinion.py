"""A value in an owner's words: ranges, drivers, verdicts, and the user's comparables and adjustments."""

_VALUE = {
    "value_title": ("Estimated value: {estimate:about}", "Valor estimado: {estimate:about}"),
    "rent_title": ("Estimated rent: {estimate:about} a month", "Aluguel estimado: {estimate:about} por mês"),
    "back_then": ("{title}, in {month:month}", "{title}, em {month:month}"),
    "models_comparables_title": ("The model's comparables", "Comparáveis do modelo"),
    "far_from_group": (
        "The estimate is {percent:n}% {side} this group's median, as it also weighs the wider area and the "
        "home's other facts. Recent listings from there, as your own comparables, would settle it.",
        "A estimativa fica {percent:n}% {side} da mediana desse grupo, pois pesa também o entorno e os "
        "demais dados do imóvel. Anúncios recentes de lá, como seus comparáveis, tiram a dúvida.",
    ),
    "unit_price_line": ("{price:about}/m²", "{price:about}/m²"),
    "reference_line": (
        "This is a reference value: the model has no such listings in {city}, so it rests on the city's "
        "price level and the census.",
        "Este é um valor de referência: o modelo não tem anúncios assim em {city}, então ele vem do nível "
        "de preços da cidade e do censo.",
    ),
    "likely_line": (
        "Likely: {low:about} to {high:about}, where half of the homes like this are.",
        "Faixa provável: {low:about} a {high:about}, onde fica metade dos imóveis como este.",
    ),
    "range_line": (
        "{share:n1}% of homes like this are priced between {low:about} and {high:about}.",
        "{share:n1}% dos imóveis como este têm preço entre {low:about} e {high:about}.",
    ),
    "rent_range_line": (
        "{share:n1}% of homes like this rent for between {low:about} and {high:about}, before the condo fee "
        "and IPTU.",
        "{share:n1}% dos imóveis como este têm aluguel entre {low:about} e {high:about}, sem condomínio nem "
        "IPTU.",
    ),
    "error_line": (
        "On such homes the estimate is typically off by about {error:n}%, up or down.",
        "Em imóveis assim, a estimativa costuma errar cerca de {error:n}%, para mais ou para menos.",
    ),
    "rent_and_yield_line": (
        "Estimated rent: {estimate:about} a month before fees ({low:about} to {high:about}), a gross yield "
        "of {percent:n1}% a year.",
        "Aluguel estimado: {estimate:about} por mês sem taxas ({low:about} a {high:about}), um rendimento "
        "bruto de {percent:n1}% ao ano.",
    ),
    "next_line": ("To narrow the range, give {facts}.", "Para estreitar a faixa, informe {facts}."),
    "next_both": ("{first} and {second}", "{first} e {second}"),
    "trail": (
        "AVM Brasil {release} · model {model} · index: {index} · run on {run_date}",
        "AVM Brasil {release} · modelo {model} · índice: {index} · executado em {run_date}",
    ),
    "models_index": ("the model's, {month}", "o do modelo, {month}"),
    "valued_on": (
        "Based on {basis}, as of {as_of:month}.",
        "Com base em {basis}, em valores de {as_of:month}.",
    ),
    "undated_footer": ("Based on {basis}, undated.", "Com base em {basis}, sem data."),
    "data_span": ("Data from {span}{age}.", "Dados de {span}{age}."),
    "data_months_old": ("; the newest are {count:n} months old", "; os mais recentes têm {count:n} meses"),
    "data_years_old": ("; the newest are {count:n} years old", "; os mais recentes têm {count:n} anos"),
    "asking_rents": ("asking rents", "aluguéis anunciados"),
    "agreed_rents": ("agreed rents", "aluguéis contratados"),
    "basis_own": ("your comparables", "seus comparáveis"),
    "basis_and_own": ("{basis} and your comparables", "{basis} e nos seus comparáveis"),
}
_DRIVERS = {
    "baseline": (
        "Baseline: a typical {area:n} m² {kind} in {city}",
        "Base: {kind} de {area:n} m², padrão da cidade ({city})",
    ),
    "baseline_by_comparables": (
        "Baseline: a typical {area:n} m² {kind} here, by your own prices",
        "Base: {kind} de {area:n} m² no local, pelos seus preços",
    ),
    "driver_neighborhood": (
        "Being in {name}, instead of an average part of the city",
        "Bairro {name}, em vez de um bairro médio da cidade",
    ),
    "driver_unknown_neighborhood": (
        "A neighbourhood that the model lacks, instead of an average part of the city",
        "Bairro que o modelo não conhece, em vez de um bairro médio da cidade",
    ),
    "driver_area": ("{area:n2} m² instead of {usual:n} m²", "{area:n2} m² em vez de {usual:n} m²"),
    "driver_area_and_rooms": (
        "{area:n2} m², a size that usually has {now}, instead of {usual:n} m²",
        "{area:n2} m², tamanho que costuma ter {now}, em vez de {usual:n} m²",
    ),
    "driver_street": (
        "Its street or exact spot, instead of an average one nearby",
        "A rua ou o ponto exato, em vez da média do bairro",
    ),
    "driver_parking": (
        "{facts}, instead of the usual {usual:n}",
        "{facts}, em vez das {usual:n} usuais",
    ),
    "driver_instead": ("{facts}, instead of the usual {usual}", "{facts}, em vez do usual ({usual})"),
    "driver_unlike_usual": (
        "{facts}, instead of what is usual in such homes",
        "{facts}, em vez do usual em imóveis assim",
    ),
    "driver_grade": (
        "{facts}, against such homes in general",
        "{facts}, em relação a imóveis assim em geral",
    ),
    "driver_age": (
        "{facts} (homes in {place} are usually about {usual:n} years old)",
        "{facts} (em {place}, a idade usual é de cerca de {usual:n} anos)",
    ),
    "driver_as_usual": ("{facts}, as is usual for the size", "{facts}, como é usual neste tamanho"),
    "driver_amenities": (
        "{facts}, instead of no stated amenity",
        "{facts}, em vez de nenhuma comodidade informada",
    ),
    "driver_comparables": (
        "Prices of the most similar listings, instead of its facts alone",
        "Preços dos anúncios mais parecidos, em vez de só as características",
    ),
    "driver_own_data": (
        "Your own listings and deals, instead of the starter alone",
        "Seus anúncios e negócios, em vez de só o modelo inicial",
    ),
    "driver_own": ("Your comparables, instead of the model alone", "Seus comparáveis, em vez de só o modelo"),
}
_VERDICTS = {
    "graded_price": ("{price:money} is {grade}", "{price:money} está {grade}"),
    "graded_rent": ("A rent of {price:money} is {grade}", "O aluguel de {price:money} está {grade}"),
    "is_well_below": ("well below the market", "bem abaixo do mercado"),
    "is_below": ("below the market", "abaixo do mercado"),
    "is_fair": ("in line with the market", "dentro do mercado"),
    "is_above": ("above the market", "acima do mercado"),
    "is_well_above": ("well above the market", "bem acima do mercado"),
    "percentile_line": (
        "Percentile {under:n}: of 100 homes like this, about {under:n} cost less and {over:n} cost more.",
        "Percentil {under:n}: de cada 100 imóveis como este, cerca de {under:n} custam menos e {over:n} "
        "custam mais.",
    ),
    "wide_middle": (
        "Prices of such homes vary so much here that this is still in the middle half.",
        "Os preços de imóveis assim variam tanto aqui que este ainda fica na metade central.",
    ),
    "monthly_cost_line": (
        "The rent alone is judged. With the fees that were stated, a month costs {cost:money}.",
        "O veredito é só do aluguel. Com as taxas informadas, o mês sai por {cost:money}.",
    ),
    "sale_value_line": (
        "Estimated sale value: {estimate:about} ({low:about} to {high:about}).",
        "Valor de venda estimado: {estimate:about} ({low:about} a {high:about}).",
    ),
    "rent_too_far": (
        "The rent is too far from the estimate to be a month's rent for this whole home. Check the period, "
        "the rent and the area.",
        "O aluguel está longe demais da estimativa para ser o de um mês deste imóvel inteiro. Confira o "
        "período, o valor e a área.",
    ),
    "bad_asking_price": (
        '{text:quote} is not a price. Write one such as "850000" or "1.2 million".',
        '{text:quote} não é um preço. Escreva algo como "850 mil" ou "1.200.000".',
    ),
    "no_asking_price": (
        "None of the sums in the text is its asking price in reais. Give that price.",
        "Nenhum dos valores do texto é o preço pedido em reais. Informe esse preço.",
    ),
    "feed_not_listing": (
        "{name} is a feed of listings. Make a table of it with avm collect, and value that with avm batch.",
        "{name} é um feed de anúncios. Converta-o em tabela com avm collect e avalie-a com avm batch.",
    ),
    "daily_let": (
        "This is a daily or holiday let, whose price cannot be set against monthly rents.",
        "É aluguel por diária ou temporada, cujo preço não se compara a aluguéis mensais.",
    ),
    "rent_with_fees": (
        "The rent includes fees, and rents are compared without them. Give the rent alone, or the fees.",
        "O valor inclui taxas, e aluguéis são comparados sem elas. Informe só o aluguel, ou as taxas.",
    ),
    "fees_taken_out": (
        "The {total:money} includes fees, so the stated {fees:money} was taken out.",
        "O valor de {total:money} inclui taxas, então os {fees:money} informados foram descontados.",
    ),
    "low_and_unseen": (
        "The price is low, but the page could not be read to rule out a repasse or an auction.",
        "O preço está baixo, mas a página não pôde ser lida para descartar repasse ou leilão.",
    ),
}
_COMPARABLES = {
    "own_title": ("Your comparables, adjusted to this home", "Seus comparáveis, ajustados a este imóvel"),
    "own_line": (
        "{name}: {price:money} → {adjusted:about}, weight {weight:n}%",
        "{name}: {price:money} → {adjusted:about}, peso {weight:n}%",
    ),
    "own_model_line": (
        "The model alone: {estimate:about}, weight {weight:n}%",
        "Só o modelo: {estimate:about}, peso {weight:n}%",
    ),
    "own_set_aside": ("{name} was set aside. {reason}", "{name} ficou de fora. {reason}"),
    "own_more_set_aside": ("Others set aside: {count:n}.", "Outros que ficaram de fora: {count:n}."),
    "own_rests_line": (
        "This value rests on {count:n} of your comparables.",
        "Este valor se apoia em {count:n} dos seus comparáveis.",
    ),
    "own_used": ("Your comparables used: {count:n}.", "Seus comparáveis usados: {count:n}."),
    "own_none_used": (
        "None of your comparables could be used, so this is the model's value alone.",
        "Nenhum dos seus comparáveis pôde ser usado, então este é só o valor do modelo.",
    ),
    "own_stand_in": (
        "The model has no value of its own for this home in {place}. The level is your prices', with "
        "their differences and dates priced as in {stand_in}; fees and streets are not priced.",
        "O modelo não tem valor próprio para este imóvel em {place}. O nível é o dos seus preços, com "
        "diferenças e datas avaliadas como em {stand_in}; taxas e ruas não são avaliadas.",
    ),
    "own_assumed_near": (
        "Comparables that name no neighbourhood were taken to be in {neighborhood}: {names}.",
        "Comparáveis sem bairro foram considerados em {neighborhood}: {names}.",
    ),
    "own_offer": (
        "{refusal}\nWith {enough} or more listings or deals from there as your own `comparables`, "
        "it can be valued.",
        "{refusal}\nCom {enough} ou mais anúncios ou negócios de lá como seus comparáveis (`comparables`), "
        "é possível avaliá-lo.",
    ),
    "own_too_few": (
        "The model has no value of its own for this home in {place}, so it needs {enough} comparables of "
        "the same type from there. Usable so far: {count:n}. Add more.",
        "O modelo não tem valor próprio para este imóvel em {place}, então precisa de {enough} comparáveis "
        "do mesmo tipo de lá. Utilizáveis até agora: {count:n}. Acrescente outros.",
    ),
    "own_too_few_alike": (
        "The model has no value of its own for such a large or prized home in {place}, so it needs {enough} "
        "comparables from there, of the same type and of a like size. Usable so far: {count:n}. Add more.",
        "O modelo não tem valor próprio para um imóvel tão grande ou valorizado em {place}, então precisa de "
        "{enough} comparáveis de lá, do mesmo tipo e de tamanho parecido. Utilizáveis até agora: {count:n}. "
        "Acrescente outros.",
    ),
    "unknown_id": (
        "None of the model's homes has this code. If you trained on this home, check the code, or its own "
        "price may count in this value.",
        "Nenhum imóvel do modelo tem este código. Se você treinou com este imóvel, confira o código, ou o "
        "preço dele pode pesar neste valor.",
    ),
    "shareable_flatters": (
        "A shareable model cannot leave a home out of its own value. Homes that it was trained on flatter "
        "it, and their prices look fairer than they are. For those, use a model that is not shareable.",
        "Um modelo compartilhável não consegue deixar um imóvel fora do próprio valor. Nos imóveis do "
        "treino, o erro parece menor e os preços, mais justos do que são."
        " Para eles, use um modelo não compartilhável.",
    ),
    "own_row_left_out": (
        "The model was trained on this very home, so its own price was left out of this value.",
        "O modelo foi treinado com este mesmo imóvel, então o preço dele ficou fora deste valor.",
    ),
    "difference_sold": ("from a closed price to an asking one", "de preço fechado para preço de anúncio"),
    "difference_asking": ("from an asking price to a closed one", "de preço de anúncio para preço fechado"),
    "difference_date": ("prices since {month:month}", "preços desde {month:month}"),
    "difference_undated": ("the date of the value", "a data da avaliação"),
    "difference_neighborhood": ("the neighbourhood", "o bairro"),
    "difference_street": ("the street", "a rua"),
    "difference_facts": ("from {theirs} to {ours}", "de {theirs} para {ours}"),
    "difference_other": ("other differences", "outras diferenças"),
    "own_reason": ("{reason}", "{reason}"),
    "two_sentences": ("{first} {second}", "{first} {second}"),
    "own_duplicate": ("It is a duplicate of {name}.", "É duplicata de {name}."),
    "own_subject": (
        "It looks like this home's own listing. If it is another unit, give the floor of each.",
        "Parece o anúncio do próprio imóvel. Se for outra unidade, informe o andar de cada um.",
    ),
    "own_outlier": (
        "It is an outlier: once adjusted, its price is far from the rest of the evidence.",
        "É discrepante: depois de ajustado, o preço fica longe das demais evidências.",
    ),
    "own_other_city": ("It is in another city, {city}.", "Fica em outra cidade, {city}."),
    "own_other_type": (
        "A house and an apartment are not compared.",
        "Casa e apartamento não se comparam.",
    ),
    "own_less_alike": (
        "It is too far or too unlike to count.",
        "É distante ou diferente demais para contar.",
    ),
    "own_unknown_neighborhood": (
        "Its neighbourhood, {name:quote}, is not known in {city}. Correct it, or leave it out if it is this "
        "home's.",
        "O bairro {name:quote} não é conhecido em {city}. Corrija-o, ou omita-o se for o deste imóvel.",
    ),
    "own_other_sizes": (
        "Your comparables have {low:n} to {high:n} m², far from this home's size. Trust this less.",
        "Seus comparáveis têm de {low:n} a {high:n} m², longe do tamanho deste imóvel. Confie menos neste "
        "valor.",
    ),
    "own_is_rent": ("Its price is a rent.", "O preço é de aluguel."),
    "own_is_sale": ("Its price is a sale's, not a rent.", "O preço é de venda, não de aluguel."),
    "own_is_assessed": (
        "It has an assessed value, which nobody asked or paid. Give its asking or closing price.",
        "Tem um valor de avaliação, que ninguém pediu nem pagou. Informe o preço anunciado ou o de venda.",
    ),
    "own_no_price": ("It has no price.", "Não tem preço."),
    "own_absurd_price": (
        "Its price is outside {low:money} to {high:money}.",
        "O preço está fora de {low:money} a {high:money}.",
    ),
    "own_unreadable": ("This could not be read: {facts}.", "Não foi possível ler: {facts}."),
    "too_many_comparables": (
        "There are {count:n} comparables, and the limit is {most:n}. Keep the nearest, or train a model on "
        "them with avm train.",
        "São {count:n} comparáveis, e o limite é {most:n}. Fique com os mais próximos, ou treine um modelo "
        "com eles em avm train.",
    ),
    "no_comparables_in": (
        "{name} has no rows. Give a row for each comparable, with its price and area.",
        "{name} não tem linhas. Informe uma linha por comparável, com preço e área.",
    ),
    "bad_comparables": (
        "Give the comparables as a list, each with a price and a home's facts.",
        "Informe os comparáveis em uma lista, cada um com o preço e os dados do imóvel.",
    ),
}
_ADJUSTMENTS = {
    "adjustments_title": ("Your own adjustments, not the model's", "Seus ajustes, que não são do modelo"),
    "adjustment_unnamed": ("Adjustment", "Ajuste"),
    "adjusted_line": (
        "With your adjustments: {estimate:about} ({low:about} to {high:about})",
        "Com os seus ajustes: {estimate:about} ({low:about} a {high:about})",
    ),
    "bad_adjustment": (
        'The adjustment {text:quote} needs a sign and a percentage or a sum, as in "+8% renovation" or '
        '"-R$ 30,000 noise".',
        'O ajuste {text:quote} precisa de sinal e de um percentual ou valor, como em "+8% reforma" ou '
        '"-R$ 30 mil barulho".',
    ),
    "too_many_adjustments": ("Give at most {most} adjustments.", "Informe no máximo {most} ajustes."),
    "adjustment_too_large": (
        "Your adjustments add up to {total:n}%. Keep them between {least:n}% and +{most:n}%, or describe the "
        "home anew.",
        "Seus ajustes somam {total:n}%. Mantenha-os entre {least:n}% e +{most:n}%, ou descreva o imóvel de "
        "novo.",
    ),
}
MESSAGES: dict[str, tuple[str, str]] = _VALUE | _DRIVERS | _VERDICTS | _COMPARABLES | _ADJUSTMENTS

"""What an answer says of the user's own homes, and of the price that a sale closes at."""

MESSAGES: dict[str, tuple[str, str]] = {
    "own_local_name": (
        "Your own homes put {name:quote} in {place}.",
        "Os seus imóveis situam {name:quote} em {place}.",
    ),
    "closes_by_survey": (
        "Likely closing price: {estimate:about}, {discount_percent:n}% less, as in a national survey.",
        "Fechamento provável: {estimate:about}, {discount_percent:n}% a menos, conforme pesquisa nacional.",
    ),
    "closes_by_own": (
        "Likely closing price: {estimate:about}, {discount_percent:n1}% less, by your own deals weighed "
        "with a national survey.",
        "Fechamento provável: {estimate:about}, {discount_percent:n1}% a menos, pelos seus negócios "
        "ponderados com pesquisa nacional.",
    ),
    "closes_as_is": (
        "No discount is taken off for closing: the value comes from {basis}.",
        "Não há desconto de fechamento a tirar: o valor vem de {basis}.",
    ),
    "closing_own_gap": (
        "The discount is your own: your closed deals against your listings, weighed with a national survey.",
        "O desconto é o seu: seus negócios fechados contra seus anúncios, ponderados com uma pesquisa "
        "nacional.",
    ),
    "closing_deals_once": (
        "Closed deals were first raised to asking prices by the same gap, so none is discounted twice.",
        "Os negócios fechados foram antes levados a preço de anúncio pela mesma diferença, então nenhum "
        "leva o desconto duas vezes.",
    ),
    "price_asked": ("asking", "anunciado"),
    "price_closed": ("sold", "vendido"),
    "price_assessed": ("assessed", "valor fiscal"),
    "price_earlier": ("earlier: {prices}", "antes: {prices}"),
    "own_weight": ("weight {weight:n}%", "peso {weight:n}%"),
    "own_differences": ("adjustments: {steps}", "ajustes: {steps}"),
    "own_smaller_differences": ("the rest", "demais"),
    "own_homes_title": (
        "Your homes that weigh most, at updated prices",
        "Seus imóveis que mais pesam, a preços atualizados",
    ),
    "own_data_line": (
        "{weight_percent:n}% of this value rests on your own data ({homes:n} homes in this market). The "
        "starter alone gives {starter_estimate:about}.",
        "{weight_percent:n}% deste valor se apoia nos seus dados ({homes:n} imóveis neste mercado). Só o "
        "modelo inicial dá {starter_estimate:about}.",
    ),
    "own_data_alone_line": (
        "The starter has no value here, so the level is that of your own data ({homes:n} homes in this "
        "market).",
        "O modelo inicial não tem valor aqui, então o nível é o dos seus dados ({homes:n} imóveis neste "
        "mercado).",
    ),
    "basis_own_data": ("your own data", "seus dados"),
    "basis_and_own_data": ("{basis} and your own data", "{basis} e nos seus dados"),
    "basis_own_both": ("your own data and comparables", "seus dados e comparáveis"),
    "basis_and_own_both": ("{basis}, your own data and comparables", "{basis}, nos seus dados e comparáveis"),
    "report_own_data": (
        "{weight_percent:n}% of it rests on the office's own records: {homes:n} homes in this market.",
        "{weight_percent:n}% dele se apoia na base própria da imobiliária: {homes:n} imóveis neste mercado.",
    ),
    "report_own_data_alone": (
        "The value is based on the office's own records: {homes:n} homes in this market.",
        "O valor tem como base os registros da imobiliária: {homes:n} imóveis neste mercado.",
    ),
    "report_own_homes_title": (
        "The office's homes that weigh most",
        "Imóveis da base própria que mais pesam",
    ),
    "refines_sale": (
        "This model refines the starter with {count:n} of your own homes, listed or sold.",
        "Este modelo refina o modelo inicial com {count:n} imóveis seus, anunciados ou vendidos.",
    ),
    "refines_rent": (
        "This model refines the starter with {count:n} of your own rents.",
        "Este modelo refina o modelo inicial com {count:n} aluguéis seus.",
    ),
    "own_metrics_method": (
        "n = {n:n} of your own homes, each valued without itself or its copies, in a 5-fold test.",
        "n = {n:n} imóveis seus, cada um avaliado sem ele mesmo nem suas cópias, em um teste de 5 partes.",
    ),
    "borrowed_metrics_method": (
        "These figures are borrowed from the starter: your homes give no test of their own here. {method}",
        "Estes números são emprestados do modelo inicial: seus imóveis não dão teste próprio aqui. {method}",
    ),
    "own_table_note": (
        "Where enough of your homes were tested, a figure is from them; the others are the starter's.",
        "Onde há imóveis seus bastantes em teste, o número é deles; os demais são do modelo inicial.",
    ),
    "own_places_note": (
        "Counts and medians are the starter's. An error is from your homes where enough were tested.",
        "Contagens e medianas são do modelo inicial. O erro é dos seus imóveis onde há bastantes em teste.",
    ),
    "method_own_homes": (
        "It holds those homes, and shows the ones that weigh most.",
        "Ele guarda esses imóveis e mostra os que mais pesam.",
    ),
    "own_city_untested": (
        "Values in {city} rest on your {count:n} homes there, as the starter has none. It has no test of its "
        "own: ask for the whole model's metrics.",
        "Os valores em {city} se apoiam nos seus {count:n} imóveis de lá, pois o modelo inicial não tem "
        "nenhum. A cidade não tem teste próprio: peça as métricas do modelo todo.",
    ),
    "place_by_own_homes": (
        "{place}: only your own homes ({count:n})",
        "{place}: só os seus imóveis ({count:n})",
    ),
}

"""Testing estimates against prices."""

MESSAGES: dict[str, tuple[str, str]] = {
    "evaluation_title": ("Measures on {n:n} homes", "Medidas em {n:n} imóveis"),
    "evaluation_title_one": ("Measures on one home", "Medidas em um imóvel"),
    "interval_note": (
        "Brackets are 95% bootstrap intervals.",
        "Os colchetes são intervalos de 95% por bootstrap.",
    ),
    "skipped": ("Rows left out: {n:n} ({why}).", "Linhas que ficaram de fora: {n:n} ({why})."),
    "skip_ragged": ("more cells than headers", "mais células que cabeçalhos"),
    "skip_summary": ("a total or an average", "um total ou uma média"),
    "skip_no_price": ("no usable price; check that column", "sem preço utilizável; confira a coluna"),
    "skip_no_estimate": ("no estimate", "sem estimativa"),
    "skip_rent": ("for rent, which --operation rent measures", "aluguel, que --operation rent mede"),
    "skip_sale": ("for sale, which --operation sale measures", "venda, que --operation sale mede"),
    "skip_not_market": (
        "a part share, or a transfer that is no sale on the market",
        "parte de um imóvel, ou transmissão que não é venda de mercado",
    ),
    "skip_learned": (
        "the model learned from these homes, so they are no test of it",
        "o modelo aprendeu com estes imóveis, então eles não servem de teste",
    ),
    "all_learned": (
        "The model learned from all {count:n} usable rows of {name}, so none is left to test it. Give homes "
        "that it has not seen; `avm metrics` shows its test on held-out ones.",
        "O modelo aprendeu com todas as {count:n} linhas utilizáveis de {name}, então não sobra nenhuma para "
        "testá-lo. Use imóveis que ele não viu; `avm metrics` mostra o teste com os que ficaram de fora.",
    ),
    "skip_refused": (
        "the model gave no value; `avm batch` says why",
        "o modelo não deu valor; `avm batch` diz por quê",
    ),
    "spread_note": (
        "The forecast standard deviation and the coefficient of variation say how varied the estimates are; "
        "FSD says how wrong.",
        "O desvio padrão das previsões e o coeficiente de variação dizem o quanto as estimativas variam; o "
        "FSD, o quanto erram.",
    ),
    "iaao_edition": (
        "The bands are those for homes in the IAAO's {edition}, from secondary sources.",
        "As faixas são as de imóveis residenciais do {edition}, da IAAO, por fontes secundárias.",
    ),
    "band_in_doubt": (
        "{name}: a limit of its band ({low:n2} to {high:n2}) lies inside its interval, so these homes do not "
        "settle whether the band is met.",
        "{name}: um limite da faixa ({low:n2} a {high:n2}) fica dentro do intervalo, então estes imóveis "
        "não bastam para dizer se a faixa é atendida.",
    ),
}

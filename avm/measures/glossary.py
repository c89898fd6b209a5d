"""The registry of terms: names, meaning, formula, how to read it, and its function.

A term with a function is a measure: it becomes a field of `Metrics`, in this order.

Pairs are (English, Portuguese). In `reading`, {v} is the measure's value, {size} its absolute value and
{side} says whether that is above or below.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from avm.base.message import Pair
from avm.measures import functions as m


@dataclass(frozen=True)
class Definition:
    name: Pair
    aliases: Pair  # separated by |
    meaning: Pair
    formula: str
    reading: Pair
    function: Callable[[m.Outcomes], Any] | None = None
    unit: str = "percent"  # or "money", "ratio", "score"
    example: Pair | None = None  # for a term with no function; the others are worked out
    band: tuple[float, float] | None = None  # IAAO's, from secondary sources
    better: Pair | None = None  # which way is better
    value_type: Any = float  # what the function returns


HIGHER = ("Higher is better.", "Quanto maior, melhor.")
LOWER = ("Lower is better.", "Quanto menor, melhor.")
NEAR_0 = ("Nearer to 0 is better.", "Quanto mais perto de 0, melhor.")
NEAR_1 = ("Nearer to 1 is better.", "Quanto mais perto de 1, melhor.")
NEAR_HALF = ("Nearer to 50% is better.", "Quanto mais perto de 50%, melhor.")

TERMS = {
    "avm": Definition(
        ("AVM", "AVM"),
        ("automated valuation model", "modelo de avaliação automatizada|avaliação automática"),
        (
            "An automated valuation model: statistics that turn many homes' prices into an estimate for "
            "one home.",
            "Um modelo de avaliação automatizada: estatística que transforma os preços de muitos imóveis "
            "na estimativa de um.",
        ),
        "ŷ = f(x)",
        ("this one learned from {rows:n} homes", "este aprendeu com {rows:n} imóveis"),
        example=(
            "Give it a place and an area, and it answers with a value and a range.",
            "Você informa local e área, e ele responde com um valor e uma faixa.",
        ),
    ),
    "train_test": Definition(
        ("Training and testing data", "Dados de treino e de teste"),
        (
            "training and testing|train and test|training and test|training data|testing data|test "
            "data|training set|test set|train test split|holdout|held out",
            "treino de teste|treino do teste|dados de treino|dados de teste|dados de treinamento|treino e "
            "teste|conjunto de teste|"
            "conjunto de treino|dados de treinamento e teste",
        ),
        (
            "The model learns from the training rows. The test rows are hidden from it, so they show how "
            "it does on new homes.",
            "O modelo aprende com as linhas de treino. As de teste ficam escondidas dele, e mostram como "
            "ele se sai com imóveis novos.",
        ),
        "85% + 15%",
        ("{n:n} of {rows:n} homes were kept for the test", "{n:n} de {rows:n} imóveis ficaram para o teste"),
        example=("Of 1,000 homes, 850 teach and 150 judge.", "De 1.000 imóveis, 850 ensinam e 150 julgam."),
    ),
    "r2": Definition(
        ("R²", "R²"),
        (
            "r squared|r square|coefficient of determination",
            "r quadrado|r ao quadrado|coeficiente de determinação",
        ),
        (
            "How much of the variation in prices the estimates follow. A few dear homes weigh heavily on "
            "it, and on test data it can be negative.",
            "Quanto da variação dos preços as estimativas acompanham. Poucos imóveis caros pesam muito "
            "nele, e em dados de teste pode ser negativo.",
        ),
        "1 − Σe² / Σ(y − ȳ)²",
        (
            "{v:n3}, where 1 is perfect and 0 is no better than the mean price",
            "{v:n3}, sendo 1 perfeito e 0 o mesmo que chutar o preço médio",
        ),
        m.r2,
        "ratio",
        better=HIGHER,
    ),
    "mae": Definition(
        ("MAE", "MAE"),
        ("mean absolute error", "erro absoluto médio|erro médio absoluto|eam"),
        (
            "Mean absolute error: the average size of a miss in reais, whichever its direction.",
            "Erro absoluto médio: o tamanho médio do erro em reais, para cima ou para baixo.",
        ),
        "mean(|e|)",
        ("{v:money}: the average miss", "{v:money}: o erro médio"),
        m.mae,
        "money",
        better=LOWER,
    ),
    "rmse": Definition(
        ("RMSE", "RMSE"),
        ("root mean square error|root mean squared error", "raiz do erro quadrático médio|reqm"),
        (
            "Root mean squared error: an average miss in reais that punishes large misses most.",
            "Raiz do erro quadrático médio: um erro médio em reais que castiga mais os erros grandes.",
        ),
        "√mean(e²)",
        (
            "{v:money}; the further above MAE, the more a few large misses weigh",
            "{v:money}; quanto mais acima do MAE, mais pesam poucos erros grandes",
        ),
        m.rmse,
        "money",
        better=LOWER,
    ),
    "mape": Definition(
        ("MAPE", "MAPE"),
        (
            "mean absolute percentage error|mean absolute percent error|mean mape",
            "erro percentual absoluto médio|erro percentual médio|erro médio percentual absoluto|erro "
            "absoluto percentual médio",
        ),
        (
            "Mean absolute percentage error: the average miss as a share of the price. A few wild misses "
            "raise it.",
            "Erro percentual absoluto médio: o erro médio como parte do preço. Poucos erros enormes o "
            "elevam.",
        ),
        "mean(APE)",
        ("{v:n1}%: the average miss, as a share of the price", "{v:n1}%: o erro médio, como parte do preço"),
        m.mape,
        better=LOWER,
    ),
    "median_ape": Definition(
        ("Median MAPE", "MAPE mediano"),
        (
            "mdape|median ape|median error|median absolute percentage error|median percentage "
            "error|typical error",
            "erro mediano|erro percentual mediano|erro percentual absoluto mediano|mediana do mape|erro "
            "típico",
        ),
        (
            "The middle percentage miss: the typical error. Unlike MAPE, a few wild misses do not move it.",
            "O erro percentual do meio: o erro típico. Ao contrário do MAPE, poucos erros enormes não o "
            "alteram.",
        ),
        "median(APE)",
        (
            "{v:n1}%: half of the estimates are closer than that to the price",
            "{v:n1}%: metade das estimativas fica mais perto do preço do que isso",
        ),
        m.median_ape,
        better=LOWER,
    ),
    "median_ae": Definition(
        ("Median absolute error", "Erro absoluto mediano"),
        ("median ae|mdae|medae|median mae", "mediana do erro absoluto|erro mediano absoluto|mae mediano"),
        (
            "The middle miss in reais. Unlike MAE, a few wild misses do not move it.",
            "O erro do meio, em reais. Ao contrário do MAE, poucos erros enormes não o alteram.",
        ),
        "median(|e|)",
        ("{v:money}: half of the misses are smaller", "{v:money}: metade dos erros é menor"),
        m.median_ae,
        "money",
        better=LOWER,
    ),
    "within": Definition(
        ("Within {x}%", "Dentro de {x}%"),
        ("within|within x|ppe|percent predicted error", "dentro de|dentro de x|acerto dentro de"),
        (
            "The share of homes whose estimate misses the price by {x}% or less. Also called PPE{x}.",
            "A parcela dos imóveis cuja estimativa erra o preço em até {x}%. Também chamado de PPE{x}.",
        ),
        "100 · mean(APE ≤ {x})",
        (
            "{v:n1}%: that share of the estimates is within {x}% of the price",
            "{v:n1}%: essa parcela das estimativas fica a até {x}% do preço",
        ),
        m.within,
        better=HIGHER,
    ),
    "mean_bias": Definition(
        ("Mean bias", "Viés médio"),
        ("average bias|mean error", "média do viés"),
        (
            "The average error with its sign. Positive means that the estimates run too high.",
            "O erro médio com sinal. Positivo indica estimativas altas demais.",
        ),
        "mean(e)",
        (
            "{v:money}: on average the estimates are {size:money} {side} the price",
            "{v:money}: em média, as estimativas ficam {size:money} {side} do preço",
        ),
        m.mean_bias,
        "money",
        better=NEAR_0,
    ),
    "median_bias": Definition(
        ("Median bias", "Viés mediano"),
        ("bias median", "mediana do viés"),
        (
            "The middle error with its sign: whether the typical estimate leans high or low. Near zero is "
            "good.",
            "O erro do meio, com sinal: se a estimativa típica pende para cima ou para baixo. Perto de "
            "zero é bom.",
        ),
        "median(e)",
        (
            "{v:money}: half of the estimates fall more than {size:money} {side} the price",
            "{v:money}: metade das estimativas fica mais de {size:money} {side} do preço",
        ),
        m.median_bias,
        "money",
        better=NEAR_0,
    ),
    "over_rate": Definition(
        ("Over-prediction rate", "Taxa de superestimação"),
        (
            "overprediction rate|overprediction|over prediction|overestimation rate",
            "superestimação|taxa de superavaliação|taxa de sobrestimação|taxa de superestimativa|taxa de "
            "sobreestimação",
        ),
        (
            "The share of estimates above the price. Near 50% is good.",
            "A parcela das estimativas acima do preço. Perto de 50% é bom.",
        ),
        "100 · mean(ŷ > y)",
        (
            "{v:n1}%: that share of the estimates is too high",
            "{v:n1}%: essa parcela das estimativas é alta demais",
        ),
        m.over_rate,
        better=NEAR_HALF,
    ),
    "under_rate": Definition(
        ("Under-prediction rate", "Taxa de subestimação"),
        (
            "underprediction rate|underprediction|under prediction|underestimation rate",
            "subestimação|taxa de subavaliação|taxa de subestimativa",
        ),
        (
            "The share of estimates below the price. Near 50% is good.",
            "A parcela das estimativas abaixo do preço. Perto de 50% é bom.",
        ),
        "100 · mean(ŷ < y)",
        (
            "{v:n1}%: that share of the estimates is too low",
            "{v:n1}%: essa parcela das estimativas é baixa demais",
        ),
        m.under_rate,
        better=NEAR_HALF,
    ),
    "error_percentiles": Definition(
        ("Percentile error", "Percentis do erro"),
        (
            "error percentile|percentile",
            "percentil do erro|percentil de erro|erro percentil|percentil|percentis|percentis de erro",
        ),
        (
            "The misses in reais that 10%, 25%, 90% and 95% of homes stay under: the good cases and the bad.",
            "Os erros em reais abaixo dos quais ficam 10%, 25%, 90% e 95% dos imóveis: os casos bons e os "
            "ruins.",
        ),
        "P10, P25, P90, P95 (|e|)",
        (
            "{v[10]:money}, {v[25]:money}, {v[90]:money} and {v[95]:money}: one miss in 20 is larger than "
            "the last",
            "{v[10]:money}, {v[25]:money}, {v[90]:money} e {v[95]:money}: um erro em 20 é maior que o último",
        ),
        m.error_percentiles,
        "money",
        better=LOWER,
        value_type=dict[str, float],
    ),
    "pct_error_percentiles": Definition(
        ("Percentile % error", "Percentis do erro percentual"),
        (
            "percentile percentage error|percentage error percentile|% error percentile|percentile pct error",
            "percentil do erro percentual|percentil do erro %|percentis do erro %|erro percentual "
            "percentil|percentil de erro percentual",
        ),
        (
            "The percentage misses that 10%, 25%, 90% and 95% of homes stay under.",
            "Os erros percentuais abaixo dos quais ficam 10%, 25%, 90% e 95% dos imóveis.",
        ),
        "P10, P25, P90, P95 (APE)",
        (
            "{v[10]:n1}%, {v[25]:n1}%, {v[90]:n1}% and {v[95]:n1}%: one miss in 20 is larger than the last",
            "{v[10]:n1}%, {v[25]:n1}%, {v[90]:n1}% e {v[95]:n1}%: um erro em 20 é maior que o último",
        ),
        m.pct_error_percentiles,
        better=LOWER,
        value_type=dict[str, float],
    ),
    "forecast_sd": Definition(
        ("Forecast standard deviation", "Desvio padrão das previsões"),
        (
            "forecast sd|standard deviation of the estimates",
            "desvio padrão da previsão|desvio padrão das estimativas|desvio padrão de previsão",
        ),
        (
            "How much the estimates differ from each other, not how wrong they are. The industry's FSD has "
            "the same name but measures the errors.",
            "Quanto as estimativas diferem entre si, não o quanto erram. O FSD do mercado tem o mesmo "
            "nome, mas mede os erros.",
        ),
        "SD(ŷ)",
        ("{v:money}: it reflects how varied the homes are", "{v:money}: reflete a variedade dos imóveis"),
        m.forecast_sd,
        "money",
    ),
    "coefficient_of_variation": Definition(
        ("Coefficient of variation", "Coeficiente de variação"),
        ("cov", "cv"),
        (
            "The forecast standard deviation as a share of the mean estimate. It measures variety, not "
            "error.",
            "O desvio padrão das previsões como parte da estimativa média. Mede variedade, não erro.",
        ),
        "100 · SD(ŷ) / mean(ŷ)",
        (
            "{v:n1}%: the estimates' spread against their mean",
            "{v:n1}%: a dispersão das estimativas frente à média",
        ),
        m.coefficient_of_variation,
    ),
    "comparables": Definition(
        ("Comparable properties", "Imóveis comparáveis"),
        ("comparables|comps|comparable", "comparáveis|comparável|propriedades comparáveis"),
        (
            "Similar homes nearby whose recent prices are evidence of a home's value.",
            "Imóveis parecidos e próximos, cujos preços recentes servem de evidência do valor.",
        ),
        "ŷ ≈ m² · median(R$/m²)",
        ("they come from {rows:n} homes", "vêm de {rows:n} imóveis"),
        example=(
            "Three 70 m² flats on one street at R$ 9,000/m² suggest R$ 630,000 for a fourth.",
            "Três apartamentos de 70 m² numa rua a R$ 9.000/m² sugerem R$ 630.000 para um quarto.",
        ),
    ),
    "fsd": Definition(
        ("FSD", "FSD"),
        ("industry fsd|standard deviation of the errors", "fsd do mercado|desvio padrão dos erros"),
        (
            "The industry's FSD: the standard deviation of the percentage errors. Unlike the glossary's "
            "forecast standard deviation, it says how wrong the estimates are.",
            "O FSD do mercado: o desvio padrão dos erros percentuais. Ao contrário do desvio padrão das "
            "previsões, diz o quanto as estimativas erram.",
        ),
        "SD(100 · e / y)",
        ("{v:n1}%; lower is better", "{v:n1}%; quanto menor, melhor"),
        m.fsd,
        better=LOWER,
    ),
    "confidence_score": Definition(
        ("Confidence score", "Índice de confiança"),
        (
            "confidence",
            "confiança|pontuação de confiança|score de confiança|nota de confiança|grau de "
            "confiança|escore de confiança",
        ),
        (
            "100 less the typical percentage error. It is a score, not the chance of being right.",
            "100 menos o erro percentual típico. É uma nota, não a chance de acertar.",
        ),
        "100 − median(APE)",
        ("{v:n1} out of 100; higher is better", "{v:n1} de 100; quanto maior, melhor"),
        m.confidence_score,
        "score",
        better=HIGHER,
    ),
    "median_ratio": Definition(
        ("Median ratio", "Razão mediana"),
        ("sales ratio|assessment ratio", "mediana das razões|nível de avaliação"),
        (
            "The middle value of estimate ÷ price: the general level of the estimates.",
            "O valor do meio de estimativa ÷ preço: o nível geral das estimativas.",
        ),
        "m = median(ŷ / y)",
        ("{v:n3}, where 1 is neither high nor low", "{v:n3}, sendo 1 nem alto nem baixo"),
        m.median_ratio,
        "ratio",
        band=(0.9, 1.1),
        better=NEAR_1,
    ),
    "cod": Definition(
        ("COD", "COD"),
        ("coefficient of dispersion", "coeficiente de dispersão"),
        (
            "Coefficient of dispersion: how far the ratios of estimate to price stray from their median.",
            "Coeficiente de dispersão: quanto as razões entre estimativa e preço se afastam da mediana.",
        ),
        "100 · mean(|ŷ/y − m|) / m",
        ("{v:n1}; lower means more even treatment", "{v:n1}; menor indica tratamento mais uniforme"),
        m.cod,
        "score",
        band=(5, 15),
        better=LOWER,
    ),
    "prd": Definition(
        ("PRD", "PRD"),
        ("price related differential", "diferencial relacionado ao preço|diferencial de preço"),
        (
            "Price-related differential: whether cheap and dear homes are valued alike.",
            "Diferencial relacionado ao preço: se imóveis baratos e caros são avaliados do mesmo modo.",
        ),
        "mean(ŷ/y) / (Σŷ / Σy)",
        (
            "{v:n3}; above 1, cheap homes are valued high relative to dear ones",
            "{v:n3}; acima de 1, os baratos saem altos em relação aos caros",
        ),
        m.prd,
        "ratio",
        band=(0.98, 1.03),
        better=NEAR_1,
    ),
    "prb": Definition(
        ("PRB", "PRB"),
        ("price related bias", "viés relacionado ao preço"),
        (
            "Price-related bias: how the ratio of estimate to price changes each time that value doubles.",
            "Viés relacionado ao preço: como a razão entre estimativa e preço muda cada vez que o valor "
            "dobra.",
        ),
        "slope((ŷ/y − m)/m ~ log₂(y/2 + ŷ/2m))",
        (
            "{v:n3}; below 0, dearer homes are valued relatively lower",
            "{v:n3}; abaixo de 0, os mais caros saem relativamente mais baixos",
        ),
        m.prb,
        "ratio",
        band=(-0.05, 0.05),
        better=NEAR_0,
    ),
    "coverage": Definition(
        ("Range coverage", "Cobertura da faixa"),
        (
            "coverage|range|prediction interval|interval coverage",
            "cobertura|faixa|cobertura do intervalo|intervalo de predição|intervalo de previsão",
        ),
        (
            "The share of prices that fall inside their range. An honest 80% range holds about 80% of them.",
            "A parcela dos preços que cai dentro da sua faixa. Uma faixa honesta de 80% contém cerca de "
            "80% deles.",
        ),
        "100 · mean(low ≤ y ≤ high)",
        (
            "{v:n1}%: that share of the prices fell inside the range",
            "{v:n1}%: essa parcela dos preços caiu dentro da faixa",
        ),
        m.coverage,
    ),
    "interval_score": Definition(
        ("Interval score", "Escore de intervalo"),
        ("winkler score|winkler", "escore de winkler|escore do intervalo|pontuação do intervalo"),
        (
            "The width of the 80% range, plus ten times the distance by which a price falls outside it. "
            "It rewards ranges that are narrow and still hold.",
            "A largura da faixa de 80%, mais dez vezes a distância a que um preço cai fora dela. Premia "
            "faixas que são estreitas e ainda assim acertam.",
        ),
        "100 · mean(ln(high/low) + 10·max(0, ln(low/y), ln(y/high)))",
        (
            "{v:n1}: the ranges' width and their misses together",
            "{v:n1}: a largura das faixas e seus erros, somados",
        ),
        m.interval_score,
        "score",
        better=LOWER,
    ),
    "hit_rate": Definition(
        ("Hit rate", "Taxa de resposta"),
        ("hitrate", "taxa de atendimento|taxa de retorno do avm"),
        (
            "The share of priced homes that get an estimate at all. It says nothing of how close they are: "
            "an AVM can lower its error by refusing hard homes.",
            "A parcela dos imóveis com preço que recebe alguma estimativa (hit rate). Não diz se ela é boa: "
            "um AVM pode reduzir seu erro recusando os imóveis difíceis.",
        ),
        "100 · mean(ŷ > 0)",
        (
            "it depends on the homes asked about; `avm evaluate` measures it on yours",
            "ela depende dos imóveis consultados; `avm evaluate` a mede nos seus",
        ),
        example=(
            "Estimates for 900 of 1,000 homes are a hit rate of 90%.",
            "Estimativas para 900 de 1.000 imóveis dão uma taxa de resposta de 90%.",
        ),
    ),
    "likely_band": Definition(
        ("Likely band", "Faixa provável"),
        ("likely range|middle half", "metade central"),
        (
            "Where the middle half of prices fall, for homes like this one. A quarter are below it, and a "
            "quarter above.",
            "Onde fica a metade central dos preços de imóveis como este. Um quarto fica abaixo, e um quarto "
            "acima.",
        ),
        "P25 … P75",
        (
            "it comes from errors on homes that the model had not seen",
            "ela vem dos erros em imóveis que o modelo não tinha visto",
        ),
        example=(
            "Of 100 such homes, about 50 are priced inside it, and 80 inside the wider range.",
            "De 100 imóveis assim, cerca de 50 têm preço dentro dela, e 80 dentro da faixa mais larga.",
        ),
    ),
    "price_percentile": Definition(
        ("Price percentile", "Percentil do preço"),
        ("percentile of the price", "percentil de preço"),
        (
            "The percentage of homes like this one that cost less. From 25 to 75 is in line with the market.",
            "A porcentagem de imóveis como este que custam menos. De 25 a 75 é dentro do mercado.",
        ),
        "100·P(y < price)",
        (
            "under 10 is well below the market, and over 90 well above",
            "abaixo de 10 é bem abaixo do mercado, e acima de 90, bem acima",
        ),
        example=(
            "At percentile 80, four in five such homes cost less.",
            "No percentil 80, quatro em cada cinco imóveis assim custam menos.",
        ),
    ),
    "gross_yield": Definition(
        ("Gross yield", "Rentabilidade bruta"),
        ("yield|rental yield", "rentabilidade|rentabilidade do aluguel|rendimento bruto"),
        (
            "A year's rent over the price, before fees, taxes and vacancy.",
            "O aluguel de um ano sobre o preço, antes de taxas, impostos e vacância.",
        ),
        "100·12·rent / price",
        (
            "a rent or a price that you do not give is estimated",
            "um aluguel ou um preço que você não informa é estimado",
        ),
        example=(
            "R$ 3,000 a month on R$ 600,000 is 6% a year.",
            "R$ 3.000 por mês sobre R$ 600.000 dão 6% ao ano.",
        ),
    ),
    "cross_validation": Definition(
        ("Cross-validation", "Validação cruzada"),
        ("crossvalidation|k fold|10 fold|leave one out|out of fold", "validação em dobras"),
        (
            "Split the rows into parts; fit on all but one, test on that one, and take turns. Every row is "
            "judged by a model that did not see it.",
            "Divide as linhas em partes; ajusta em todas menos uma, testa nessa, e reveza. Cada linha é "
            "julgada por um modelo que não a viu.",
        ),
        "ŷᵢ = f₋ₖ(xᵢ)",
        (
            "its ranges were calibrated on errors found this way",
            "suas faixas foram calibradas com erros obtidos assim",
        ),
        example=(
            "With 1,000 homes and 10 parts: ten fits on 900, each tested on the other 100.",
            "Com 1.000 imóveis e 10 partes: dez ajustes com 900, cada um testado nos outros 100.",
        ),
    ),
    "jackknife": Definition(
        ("Infinitesimal jackknife", "Jackknife infinitesimal"),
        ("jackknife|forestci", "canivete infinitesimal"),
        (
            "How much a random forest's estimate would move with another sample of homes. It leaves out "
            "the scatter of single prices, so it is no range for one home's price.",
            "Quanto a estimativa de uma floresta aleatória mudaria com outra amostra. Ignora a dispersão "
            "dos preços individuais, por isso não serve de faixa para o preço de um imóvel.",
        ),
        "V = Σᵢ Cov(Nᵢ, t(x))²",
        (
            "its ranges come from held-out errors instead; `avm compare` shows both",
            "suas faixas vêm de erros em imóveis não vistos; `avm compare` mostra os dois",
        ),
        example=(
            "A forest may be steady to ±R$ 15,000 while like homes are listed R$ 60,000 apart.",
            "Uma floresta pode variar só ±R$ 15.000 enquanto imóveis iguais são anunciados com R$ 60.000 "
            "de diferença.",
        ),
    ),
}

"""Reports, the model card, evaluations and audits."""

MESSAGES = {
    "card_title": ("Model card", "Ficha do modelo"),
    "model_report_title": ("Model report", "Relatório do modelo"),
    "home_report_title": ("Automated valuation", "Avaliação automatizada"),
    "sources_title": ("Sources", "Fontes"),
    "tested_title": ("Tested error by city and type", "Erro em teste por cidade e tipo"),
    "method_title": ("Method", "Método"),
    "limits_title": ("Limits", "Limites"),
    "features_title": ("Error against each feature", "Erro conforme cada característica"),
    "source_header": ("Source|Published by|Listings|Dates", "Fonte|Publicado por|Anúncios|Datas"),
    "city_header": (
        "City|Type|Test homes|Median error|80% range held|Other portal: error|Other portal: held",
        "Cidade|Tipo|Imóveis de teste|Erro mediano|Faixa de 80% conteve|Outro portal: erro|"
        "Outro portal: conteve",
    ),
    "city_table_note": (
        "A blank means too few test homes, or only one source. Where ranges allow for another portal, they "
        "were set on the held-out sources, so they hold more than 80% on the model's own.",
        "Em branco: poucos imóveis de teste, ou uma só fonte. Onde as faixas contam com outro portal, "
        "foram ajustadas nas fontes deixadas de fora, e por isso contêm mais de 80% nas do próprio modelo.",
    ),
    "method_fit": (
        "The model learned from {rows:n} homes' {basis}, with price levels by place and boosted decision "
        "trees.",
        "O modelo aprendeu com {basis} de {rows:n} imóveis, usando níveis de preço por local e árvores de "
        "decisão com boosting.",
    ),
    "method_shareable": (
        "It holds no listing: only parameters, and aggregates of at least five.",
        "Não guarda anúncios: só parâmetros e agregados de pelo menos cinco.",
    ),
    "method_comparables": (
        "The most similar listings then adjust the figure.",
        "Em seguida, os anúncios mais parecidos ajustam o valor.",
    ),
    "method_range": (
        "Each range comes from its errors on held-out homes that were described with the same facts.",
        "Cada faixa vem dos seus erros em imóveis não vistos, descritos com os mesmos dados.",
    ),
    "limit_asking": (
        "Asking prices are usually above what homes sell for.",
        "Preços de anúncio costumam ficar acima dos preços de venda.",
    ),
    "limit_unseen": (
        "The model does not see condition, view, finish, debts or title.",
        "O modelo não vê estado de conservação, vista, acabamento, dívidas nem documentação.",
    ),
    "limit_laudo": (
        "An automated value supports a signed appraisal (laudo) under NBR 14653-2, and does not replace one.",
        "Um valor automatizado apoia um laudo assinado conforme a NBR 14653-2, e não o substitui.",
    ),
    "figure_points": (
        "Actual against predicted prices of test homes, as in Figure 1 of Marzagão et al. (2021). Bars are "
        "the 80% ranges.",
        "Preço real e estimado dos imóveis de teste, como na Figura 1 de Marzagão et al. (2021). As barras "
        "são as faixas de 80%.",
    ),
    "figure_groups": (
        "Actual against predicted prices, as in Figure 1 of Marzagão et al. (2021). Bars are the 80% "
        "ranges. Each point is the mean of five test homes, so single homes scatter more.",
        "Preço real e estimado, como na Figura 1 de Marzagão et al. (2021). As barras são as faixas de "
        "80%. Cada ponto é a média de cinco imóveis de teste; imóveis isolados se espalham mais.",
    ),
    "figure_errors": (
        "The distribution of errors. The end bars hold all larger ones.",
        "A distribuição dos erros. As barras das pontas contêm todos os maiores.",
    ),
    "figure_coverage": (
        "Claimed against achieved coverage. Above the grey line, ranges are wider than this test needed.",
        "Cobertura prometida e obtida. Acima da linha cinza, as faixas são mais largas do que este teste "
        "exigiu.",
    ),
    "figure_price_level": ("Error by price level.", "Erro por nível de preço."),
    "figure_places": ("Error by place.", "Erro por local."),
    "figure_drivers": (
        "From the baseline to the estimate. The black line is the range.",
        "Da base à estimativa. A linha preta é a faixa.",
    ),
    "axis_price": ("Actual price (R$ thousand)", "Preço real (R$ mil)"),
    "axis_estimate": ("Estimate (R$ thousand)", "Estimativa (R$ mil)"),
    "axis_thousands": ("R$ thousand", "R$ mil"),
    "axis_error": ("Estimate less price (% of price)", "Estimativa menos preço (% do preço)"),
    "axis_claimed": ("Claimed (%)", "Prometida (%)"),
    "axis_achieved": ("Achieved (%)", "Obtida (%)"),
    "legend_error": ("Median error", "Erro mediano"),
    "legend_bias": ("Median bias", "Viés mediano"),
    "evaluation_title": ("Measures on {n:n} homes", "Medidas em {n:n} imóveis"),
    "interval_note": (
        "Brackets are 95% bootstrap intervals.",
        "Os colchetes são intervalos de 95% por bootstrap.",
    ),
    "skipped": ("Left out {n:n} rows: {why}.", "{n:n} linhas ficaram de fora: {why}."),
    "skip_ragged": ("more cells than headers", "mais células que cabeçalhos"),
    "skip_summary": ("a total or an average", "um total ou uma média"),
    "skip_no_price": ("no usable price", "sem preço utilizável"),
    "skip_no_estimate": ("no estimate", "sem estimativa"),
    "skip_rent": ("for rent", "aluguel"),
    "skip_refused": (
        "the model gave no value; `avm batch` says why",
        "o modelo não deu valor; `avm batch` diz por quê",
    ),
    "audit_fit": (
        "{n} homes, {k} predictors. R² {r2:n3}, adjusted {adjusted:n3}, on the fitted scale.",
        "{n} imóveis, {k} regressores. R² {r2:n3}, ajustado {adjusted:n3}, na escala do ajuste.",
    ),
    "audit_in_sample": ("In sample", "Na amostra"),
    "audit_left_out": (
        "Leave-one-out: each home valued without itself",
        "Deixando um de fora: cada imóvel avaliado sem ele mesmo",
    ),
    "audit_grades": ("NBR 14653-2 grades", "Graus da NBR 14653-2"),
    "audit_checks": ("Residual checks", "Verificação dos resíduos"),
    "audit_coefficients": ("Coefficients", "Coeficientes"),
    "audit_footer": (
        "The grades' limits are from secondary sources. The interval is for the mean value of such homes, "
        "not for one home's price.",
        "Os limites dos graus vêm de fontes secundárias. O intervalo é do valor médio de imóveis assim, não "
        "do preço de um imóvel.",
    ),
    "audit_no_subject": (
        "Precision: graded only at the home appraised. Give it with --subject, or as a row with no price. "
        "At the sample's centre, where it is narrowest, the interval's width is {value:n1}%.",
        "Precisão: o grau é do imóvel avaliando. Informe-o com --subject, ou como uma linha sem preço. No "
        "centro da amostra, onde é menor, a amplitude do intervalo é de {value:n1}%.",
    ),
    "subject_title": ("Subject home", "Imóvel avaliando"),
    "subject_value": (
        "{target}: {estimate:n2}; 80% confidence interval {low:n2} to {high:n2}",
        "{target}: {estimate:n2}; intervalo de confiança de 80% de {low:n2} a {high:n2}",
    ),
    "subject_inside": ("Extrapolation, none", "Extrapolação, nenhuma"),
    "subject_outside": ("Extrapolation, {beyond}", "Extrapolação, {beyond}"),
    "subject_beyond": (
        "{predictor} = {value:n2} (the sample has {lowest:n2} to {highest:n2})",
        "{predictor} = {value:n2} (a amostra vai de {lowest:n2} a {highest:n2})",
    ),
    "subject_effect": (
        "{effect:n1}% from the value at the sample's edge",
        "a {effect:n1}% do valor na fronteira amostral",
    ),
    "subject_not_allowed": (
        "The standard does not allow this extrapolation: do not use this value. Add homes like this one.",
        "A norma não admite esta extrapolação: não use este valor. Inclua na amostra imóveis como este.",
    ),
    "subject_below_zero": (
        "The regression gives a subject home no value above zero. Try --log, or add homes like it.",
        "A regressão não dá valor acima de zero a um imóvel avaliando. Tente --log, ou amplie a amostra.",
    ),
    "sparse_category": (
        "Annex A.2 asks for {needed} homes in each category, and {predictor} = {category:quote} has {rows}. "
        "The sample earns no grade until you add homes, merge categories or drop that predictor.",
        "O Anexo A.2 (micronumerosidade) pede {needed} imóveis por categoria, e {predictor} = "
        "{category:quote} tem {rows}. A amostra fica sem grau até você incluir imóveis, juntar categorias ou "
        "retirar esse regressor.",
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
    "grade": ("grade {grade}", "grau {grade}"),
    "no_grade": ("no grade", "sem grau"),
    "grade_sample_size": ("Sample size, {value:n}", "Tamanho da amostra, {value:n}"),
    "grade_coefficient_p": (
        "Largest p of a coefficient, {value:n2}%",
        "Maior p de um coeficiente, {value:n2}%",
    ),
    "grade_f_test_p": ("p of the F test, {value:n2}%", "p do teste F, {value:n2}%"),
    "grade_interval_width": (
        "Width of the 80% confidence interval, {value:n1}%",
        "Amplitude do intervalo de confiança de 80%, {value:n1}%",
    ),
    "check_linearity": ("Linearity (RESET, p = {value:n3})", "Linearidade (RESET, p = {value:n3})"),
    "check_heteroskedasticity": (
        "Heteroskedasticity (Breusch-Pagan, p = {value:n3})",
        "Heterocedasticidade (Breusch-Pagan, p = {value:n3})",
    ),
    "check_autocorrelation": (
        "Autocorrelation in file order (Durbin-Watson {value:n2})",
        "Autocorrelação na ordem do arquivo (Durbin-Watson {value:n2})",
    ),
    "check_multicollinearity": (
        "Multicollinearity (largest VIF {value:n1})",
        "Multicolinearidade (maior VIF {value:n1})",
    ),
    "check_normality": (
        "Normality (Shapiro-Wilk, p = {value:n3})",
        "Normalidade (Shapiro-Wilk, p = {value:n3})",
    ),
    "check_outliers": (
        "Outliers ({value:n1}% beyond two SDs)",
        "Outliers ({value:n1}% além de dois desvios)",
    ),
    "passed": ("passed", "atende"),
    "failed": ("failed", "não atende"),
    "disguised": (
        "{name:quote} is the price in disguise: with one other column it gives {target:quote}. The fit "
        "means nothing until you remove it.",
        "{name:quote} é o preço disfarçado: com mais uma coluna, reproduz {target:quote}. O ajuste nada "
        "significa até você removê-lo.",
    ),
    "rows_dropped": ("Left out {n:n} rows with a blank.", "{n:n} linhas com célula vazia ficaram de fora."),
}

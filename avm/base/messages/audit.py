"""An appraiser's regression."""

MESSAGES: dict[str, tuple[str, str]] = {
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
        "The grades' limits are from secondary sources. The interval is for the central value of such "
        "homes, not for one home's price.",
        "Os limites dos graus vêm de fontes secundárias. O intervalo é do valor central de imóveis assim, "
        "não do preço de um imóvel.",
    ),
    "audit_no_subject": (
        "Precision: graded only at the home appraised. Give it with --subject, or as a row with no price. "
        "At the sample's centre, where it is narrowest, the interval's width is {value:n1}%.",
        "Precisão: o grau é do imóvel avaliando. Informe-o com --subject, ou como uma linha sem preço. No "
        "centro da amostra, onde é menor, a amplitude do intervalo é de {value:n1}%.",
    ),
    "subject_title": ("Subject home", "Imóvel avaliando"),
    "subject_value": (
        "{target}: {estimate}; 80% confidence interval {low} to {high}",
        "{target}: {estimate}; intervalo de confiança de 80% de {low} a {high}",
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
    "weakest_predictor": (
        "{name:quote} has the largest p, {p:n2}%. For a higher grade, drop it, transform it or add homes.",
        "{name:quote} tem o maior p, {p:n2}%. Para subir de grau, retire-o, transforme-o ou inclua dados.",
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
    "rows_dropped": (
        "Rows left out for a blank: {n:n}.",
        "Linhas que ficaram de fora por célula vazia: {n:n}.",
    ),
}

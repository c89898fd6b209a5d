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
        "Precision and grounding: graded only at the home appraised. Give it with --subject, or as a row "
        "with no price. "
        "At the sample's centre, where it is narrowest, the interval's width is {value:n1}%.",
        "Precisão e fundamentação: os graus são do imóvel avaliando. Informe-o com --subject, ou como uma "
        "linha sem preço. No "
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
        "The regression gives a subject home no value above zero, or no interval. Try --log, or add homes.",
        "A regressão não dá valor positivo, ou intervalo, a um avaliando. Tente --log, ou amplie a amostra.",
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
        "Largest p of a coefficient, {p}",
        "Maior p de um coeficiente, {p}",
    ),
    "grade_f_test_p": ("p of the F test, {p}", "p do teste F, {p}"),
    "grade_interval_width": (
        "Precision, width of the 80% confidence interval, {value:n1}%",
        "Precisão, amplitude do intervalo de confiança de 80%, {value:n1}%",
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
        "means nothing, and earns no grade, until you remove it.",
        "{name:quote} é o preço disfarçado: com mais uma coluna, reproduz {target:quote}. O ajuste nada "
        "significa, e fica sem grau, até você removê-lo.",
    ),
    "audit_f": (
        "r {r:n3}. F({k}, {df}) = {f}. Residual standard deviation {sd}.",
        "r {r:n3}. F({k}; {df}) = {f}. Desvio padrão dos resíduos {sd}.",
    ),
    "audit_equation": ("Equation", "Equação"),
    "audit_residuals": ("Residuals, by the file's row", "Resíduos, pela linha do arquivo"),
    "audit_largest_residuals": (
        "The largest residuals (--report has them all)",
        "Os maiores resíduos (--report traz todos)",
    ),
    "audit_shares": (
        "Within 1, 1.64 and 1.96 SDs: {shares} (a normal curve has 68%, 90%, 95%)",
        "Até 1, 1,64 e 1,96 desvios: {shares} (a curva normal tem 68%, 90%, 95%)",
    ),
    "coefficient_header": (
        "Term|Coefficient|Standard error|t|p",
        "Termo|Coeficiente|Erro padrão|t|Significância",
    ),
    "residual_header": (
        "Row|Observed|Fitted|Residual|In SDs|Cook|",
        "Linha|Observado|Estimado|Resíduo|Padronizado|Cook|",
    ),
    "intercept": ("Intercept", "Intercepto"),
    "is_outlier": ("outlier", "outlier"),
    "is_influential": ("influential", "influenciante"),
    "subject_discretion": (
        "Campo de arbítrio (±15%): {low} to {high}",
        "Campo de arbítrio (±15%): de {low} a {high}",
    ),
    "subject_total": (
        "Times the home's area: {total:money}; interval {low:money} to {high:money}; campo de arbítrio "
        "{least:money} to {most:money}",
        "Vezes a área do imóvel: {total:money}; intervalo de {low:money} a {high:money}; campo de arbítrio "
        "de {least:money} a {most:money}",
    ),
    "subject_too_far": (
        "{name:quote} is under half the sample's lowest, over twice its highest, or a code that it lacks.",
        "{name:quote} está abaixo da metade do mínimo da amostra, acima do dobro do máximo, ou é um código "
        "que ela não tem.",
    ),
    "grounding_points": ("Grounding, {points} points", "Fundamentação, {points} pontos"),
    "grounding_not_stated": (
        "Grounding: no grade until you state items 1 and 3, with --subject-grade and --data-grade. The "
        "other items allow up to grade {grade}.",
        "Fundamentação: sem grau até você declarar os itens 1 e 3, com --subject-grade e --data-grade. Os "
        "demais itens permitem até o grau {grade}.",
    ),
    "row_left_out": ("Row {row} is left out: {why}.", "A linha {row} ficou de fora: {why}."),
    "more_left_out": (
        "More rows left out for that reason: {n:n}. The annex lists them.",
        "Mais linhas de fora pelo mesmo motivo: {n:n}. O anexo as relaciona.",
    ),
    "left_out_summary": ("{text:quote} is a summary, not a home", "{text:quote} é um resumo, não um imóvel"),
    "left_out_repeat": ("it repeats row {same_as}", "repete a linha {same_as}"),
    "left_out_blank": ("{column:quote} is blank", "{column:quote} está em branco"),
    "left_out_unreadable": (
        "{column:quote} has {text:quote}, which is not one usable value",
        "{column:quote} traz {text:quote}, que não é um valor único e utilizável",
    ),
    "left_out_excluded": ("excluded by the appraiser", "excluída pelo avaliador"),
    "left_out_because": ("excluded by the appraiser ({text})", "excluída pelo avaliador ({text})"),
    "rows_alike": (
        "These rows have the same price and predictors, and all were fitted: {rows}. Each pair counts once "
        "for the sample's size. If it is one home, --exclude one row.",
        "Estas linhas têm o mesmo preço e os mesmos regressores, e todas entraram no ajuste: {rows}. Cada "
        "par conta uma vez no tamanho da amostra. Se for um só imóvel, retire uma linha com --exclude.",
    ),
    "outlier_rows": (
        "Outliers, beyond two SDs, by row: {rows}.",
        "Outliers, além de dois desvios, por linha: {rows}.",
    ),
    "influential_rows": (
        "Influential homes, with Cook's distance over 1 or alone in a category, by row: {rows}.",
        "Pontos influenciantes, com distância de Cook acima de 1 ou únicos na categoria, por linha: {rows}.",
    ),
    "sample_too_big": (
        "{name} has over {most:n} rows. Use `avm compare` for large data.",
        "{name} tem mais de {most:n} linhas. Para bases grandes, use `avm compare`.",
    ),
    "no_row_to_exclude": (
        "There is no row {row} to exclude. Rows are numbered as in a spreadsheet: here, {first} to {last}.",
        "Não há linha {row} para excluir. As linhas são numeradas como na planilha: aqui, de {first} a "
        "{last}.",
    ),
    "exclude_needs_row": (
        '--exclude {text:quote} needs a row\'s number, as in --exclude 12 or --exclude "12=reason".',
        '--exclude {text:quote} precisa do número da linha, como em --exclude 12 ou --exclude "12=motivo".',
    ),
    "audit_which_price": (
        "{name} has more than one price. Which does the regression explain?",
        "{name} tem mais de um preço. Qual deles a regressão explica?",
    ),
    "name_the_columns": (
        "Name the model's columns: --target HEADER --predictors A,log(B),1/C. {name} has: {header}",
        "Indique as colunas do modelo: --target COLUNA --predictors A,log(B),1/C. {name} tem: {header}",
    ),
    "two_transforms": (
        "The target {target:quote} is transformed already. Remove --log.",
        "A variável dependente {target:quote} já está transformada. Retire --log.",
    ),
    "transform_unfit": (
        "On this scale the regression gives no interval for {target:quote}. Try --log.",
        "Nesta escala a regressão não dá intervalo para {target:quote}. Tente --log.",
    ),
    "target_is_text": (
        "The column {column:quote} does not hold numbers. Choose another --target.",
        "A coluna {column:quote} não contém números. Escolha outro --target.",
    ),
    "target_as_predictor": (
        "{column:quote} is the target, so it cannot be a predictor. Remove it.",
        "{column:quote} é a variável dependente, e não pode ser regressor. Retire-a.",
    ),
    "predictor_is_text": (
        "{column:quote} is text: it can only be a predictor as it is, with up to {most} values. Write it as"
        " numbers, or remove it.",
        "{column:quote} é texto: só pode ser regressor sem transformação, com até {most} valores. Escreva-a"
        " em números, ou retire-a.",
    ),
    "empty_predictor": ("{column:quote} is empty. Remove it.", "{column:quote} está vazia. Retire-a."),
    "constant_predictor": (
        "{column:quote} is the same for every home. Remove it.",
        "{column:quote} é igual em todos os imóveis. Retire-a.",
    ),
    "constant_target": (
        "{column:quote} is the same for every home. Choose another --target.",
        "{column:quote} é igual em todos os imóveis. Escolha outro --target.",
    ),
    "redundant_predictor": (
        "{name:quote} follows exactly from the predictors before it. Remove it.",
        "{name:quote} decorre exatamente dos regressores anteriores. Retire-o.",
    ),
    "too_few_homes": (
        "Only {n} complete rows for {k} predictors: the regression needs at least {needed}. Rows left out "
        "as blank, unreadable, repeated, summaries or excluded: {left_out}. Add homes, or drop a predictor.",
        "Só {n} linhas completas para {k} regressores: a regressão precisa de {needed}. Linhas de fora por "
        "serem vazias, ilegíveis, repetidas, resumos ou excluídas: {left_out}. Inclua imóveis, ou retire um"
        " regressor.",
    ),
    "undefined_at_row": (
        "{name:quote} is undefined, as {column} is zero or less in row {row}. Use {column} as it is, or "
        "--exclude {row}.",
        "{name:quote} é indefinido, pois {column} é zero ou menos na linha {row}. Use {column} sem "
        "transformação, ou --exclude {row}.",
    ),
    "undefined_at_subject": (
        "{name:quote} is undefined, as the subject's {column} is zero or less. Correct it, or use {column} "
        "as it is.",
        "{name:quote} é indefinido, pois {column} do avaliando é zero ou menos. Corrija o valor, ou use "
        "{column} sem transformação.",
    ),
    "subject_lacks": (
        'The subject has no {columns}. Add --subject "{first}=VALUE".',
        'Falta ao avaliando: {columns}. Acrescente --subject "{first}=VALOR".',
    ),
    "subject_unused": (
        "{column:quote} is not a predictor. Remove it from --subject, or add it to --predictors.",
        "{column:quote} não é regressor. Retire-o de --subject, ou inclua-o em --predictors.",
    ),
    "subject_not_a_number": (
        "The subject's {column}, {text:quote}, is not a number. Correct it.",
        "{column} do avaliando, {text:quote}, não é um número. Corrija o valor.",
    ),
    "subject_new_category": (
        "The sample has no {column} {text:quote}, so it cannot value one. It has: {levels}.",
        "A amostra não tem {column} {text:quote}, e por isso não o avalia. Ela tem: {levels}.",
    ),
    "subject_needs_pairs": (
        '--subject {text:quote} needs each predictor once, as HEADER=VALUE: "area=80,vagas=2".',
        '--subject {text:quote} precisa de cada regressor uma vez, como COLUNA=VALOR: "area=80,vagas=2".',
    ),
    "annex_is_html": (
        "The annex is HTML, so {name} must end in .html. For a PDF, print it from a browser.",
        "O anexo é HTML, e {name} deve terminar em .html. Para ter um PDF, imprima-o pelo navegador.",
    ),
    "annex_written": ("wrote {path}", "gravado: {path}"),
    "annex_title": ("Annex: statistical treatment of the sample", "Anexo: tratamento estatístico da amostra"),
    "annex_source": (
        "Linear regression by least squares, on {file}. AVM Brasil {release}, run on {day}.",
        "Regressão linear por mínimos quadrados, sobre {file}. AVM Brasil {release}, executado em {day}.",
    ),
    "annex_dummies": (
        "A term in square brackets is 1 for a home of that category, and 0 for any other. With no "
        "term: {bases}.",
        "Um termo entre colchetes vale 1 para o imóvel daquela categoria, e 0 para os demais. Sem termo: "
        "{bases}.",
    ),
    "annex_sources_header": ("Row|Address and source", "Linha|Endereço e fonte"),
    "annex_median": (
        "The estimate is the equation's own value, with no correction: on a transformed scale, the median.",
        "A estimativa é o valor da própria equação, sem correção: em escala transformada, a mediana.",
    ),
    "annex_residuals": (
        "The residual is observed less fitted, over observed. In SDs, it is on the fitted scale.",
        "O resíduo é o observado menos o estimado, sobre o observado. O padronizado está na escala do "
        "ajuste.",
    ),
    "annex_remarks": ("Remarks", "Observações"),
    "annex_plots": ("Plots", "Gráficos"),
    "annex_correlations": ("Correlations, on the fitted scale", "Matriz de correlações, na escala do ajuste"),
    "annex_data": ("The data fitted", "Dados utilizados"),
    "annex_left_out": ("Rows left out", "Dados não utilizados"),
    "annex_left_out_header": ("Row|Reason", "Linha|Motivo"),
    "annex_row": ("Row", "Linha"),
    "annex_grounding_header": ("Item|Grade|Points", "Item|Grau|Pontos"),
    "annex_items": (
        "1. The subject described (the appraiser's statement)|2. Number of homes fitted|3. The data "
        "identified (the appraiser's statement)|4. Extrapolation|5. Significance of each predictor|6. "
        "Significance of the F test",
        "1. Caracterização do avaliando (declaração do avaliador)|2. Quantidade de dados utilizados|3. "
        "Identificação dos dados (declaração do avaliador)|4. Extrapolação|5. Significância de cada "
        "regressor|6. Significância do teste F",
    ),
    "annex_not_stated": ("not stated", "não declarado"),
    "plot_fit": ("Observed against fitted", "Valores observados e estimados"),
    "plot_residuals": (
        "Standardised residuals, with outliers by row",
        "Resíduos padronizados, com a linha de cada outlier",
    ),
    "plot_normality": ("Normality of the residuals", "Normalidade dos resíduos"),
    "plot_cook": ("Cook's distance", "Distância de Cook"),
    "plot_observed": ("Observed", "Observado"),
    "plot_fitted": ("Fitted", "Estimado"),
    "plot_standardised": ("Standardised residual", "Resíduo padronizado"),
    "plot_quantile": ("Normal quantile", "Quantil da normal"),
}

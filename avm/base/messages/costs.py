"""The costs of buying, financing, selling and letting."""

MESSAGES = {
    # The names of sums and assumptions
    "cost_price": ("price", "preço"),
    "cost_down_payment": ("down payment", "entrada"),
    "cost_savings": ("savings", "dinheiro guardado"),
    "cost_debt": ("debt", "dívida"),
    "cost_rent": ("monthly rent", "aluguel mensal"),
    "cost_income": ("monthly income", "renda mensal"),
    "cost_condo_fee": ("condo fee", "condomínio"),
    "cost_iptu": ("yearly IPTU", "IPTU anual"),
    "cost_rate_percent": ("effective interest", "juros efetivos"),
    "cost_months": ("term in months", "prazo em meses"),
    "cost_itbi_percent": ("ITBI", "ITBI"),
    "cost_registry_percent": ("deed and registry", "escritura e registro"),
    "cost_sac_limit_percent": ("most lent under SAC", "máximo financiado no SAC"),
    "cost_price_limit_percent": ("most lent under Price", "máximo financiado na Price"),
    "cost_income_share_percent": ("first payment's share of income", "parte da renda na primeira parcela"),
    "cost_commission_percent": ("broker's commission", "comissão do corretor"),
    "cost_management_percent": ("management, of the rent", "administração, sobre o aluguel"),
    "cost_vacancy_percent": ("vacancy", "vacância"),
    "cost_upkeep_percent": ("upkeep a year, of the price", "manutenção ao ano, sobre o preço"),
    "cost_cdi_percent": ("CDI a year", "CDI ao ano"),
    "cost_appreciation_percent": ("appreciation a year", "valorização ao ano"),
    "cost_years": ("years until reselling", "anos até a revenda"),
    "cost_assumptions": ("Assumptions, which you can change", "Premissas, que você pode mudar"),
    "cost_as_percent": ("{value:n2}%", "{value:n2}%"),
    "cost_as_count": ("{value:n}", "{value:n}"),
    "cost_as_rate": (
        "{value:n2}% a year, or {monthly:n2}% a month",
        "{value:n2}% ao ano, ou {monthly:n2}% ao mês",
    ),
    "cost_source_given": ("as you said", "como você informou"),
    "cost_source_usual": ("usual in {date}", "usual em {date}"),
    "cost_source_city": ("the city's usual rate in {date}", "alíquota usual da cidade em {date}"),
    "cost_source_ours": ("our own choice, {date}", "escolha nossa, {date}"),
    "cost_source_central_bank": ("the Central Bank's mean, {date}", "média do Banco Central, {date}"),
    "cost_source_cdi": ("12 months to {date}", "12 meses até {date}"),
    "cost_source_ipca": ("the same as IPCA, 12 months to {date}", "igual ao IPCA, 12 meses até {date}"),
    # Refusals
    "cost_not_a_number": (
        "I could not read {text:quote} as a number ({name}). Write a sum as 500000 or 500 mil, and a "
        "percentage as 10.5.",
        "Não consegui ler {text:quote} como número ({name}). Escreva um valor como 500000 ou 500 mil, e um "
        "percentual como 10,5.",
    ),
    "cost_bad_sum": (
        "Check the {name}: it must be from {low:money} to {high:money}. Write the whole sum, as in 200 mil.",
        "Confira o valor de {name}: deve ficar entre {low:money} e {high:money}. Escreva o valor inteiro, "
        "como 200 mil.",
    ),
    "cost_bad_assumption": (
        "Check “{name}”: it must be from {low:n} to {high:n}.",
        "Confira “{name}”: deve ficar entre {low:n} e {high:n}.",
    ),
    "cost_not_whole": (
        "Check “{name}”: it must be a whole number.",
        "Confira “{name}”: deve ser um número inteiro.",
    ),
    "cost_rate_is_monthly": (
        "Is {rate:n3}% a month's interest? Give the rate a year: that would be {yearly:n2}%.",
        "Os juros de {rate:n3}% são ao mês? Informe a taxa ao ano: seria {yearly:n2}%.",
    ),
    "cost_down_over_price": (
        "The down payment, {down:money}, is more than the price, {price:money}. Check the two.",
        "A entrada, {down:money}, é maior que o preço, {price:money}. Confira os dois.",
    ),
    "cost_needs_price_or_income": (
        "Give the home's price, describe the home, or give a monthly income to see what it buys.",
        "Informe o preço, descreva o imóvel ou informe a renda mensal para ver o que ela compra.",
    ),
    "cost_needs_price": (
        "What is the home's price? You can also describe the home.",
        "Qual é o preço do imóvel? Você também pode descrever o imóvel.",
    ),
    "cost_needs_rent": (
        "What is the monthly rent? You can also describe the home.",
        "Qual é o aluguel mensal? Você também pode descrever o imóvel.",
    ),
    "cost_needs_income": ("What is the household's monthly income?", "Qual é a renda mensal da família?"),
    # Buying
    "cost_purchase_title": (
        "Buying at {price:money} costs about {fees:money} more in tax and registry",
        "Comprar por {price:money} custa cerca de {fees:money} a mais em imposto e cartório",
    ),
    "cost_fees": (
        "ITBI {itbi:money} · deed and registry {registry:money}",
        "ITBI {itbi:money} · escritura e registro {registry:money}",
    ),
    "cost_cash": (
        "Cash needed: {total:money}, with the down payment of {down_payment:money}.",
        "Dinheiro necessário: {total:money}, com a entrada de {down_payment:money}.",
    ),
    "cost_cash_least": (
        "Cash needed with a loan: {total:money}, with the least down payment, {down_payment:money}.",
        "Dinheiro necessário se financiar: {total:money}, com a entrada mínima, {down_payment:money}.",
    ),
    "cost_instalment_title": (
        "First payment: {sac:money} under SAC, {table:money} under Price",
        "Primeira parcela: {sac:money} no SAC, {table:money} na Price",
    ),
    "cost_loan_fits": (
        "Yes: by banks' usual rules, the income and down payment are enough ({systems})",
        "Sim: pelas regras usuais dos bancos, a renda e a entrada bastam ({systems})",
    ),
    "cost_loan_does_not_fit": (
        "No: by banks' usual rules, the income or the down payment falls short",
        "Não: pelas regras usuais dos bancos, falta renda ou entrada",
    ),
    "cost_income_allows": (
        "That is the income that allows a first payment of {payment:money}.",
        "Essa é a renda que permite uma primeira parcela de {payment:money}.",
    ),
    "cost_loan": (
        "A loan of {amount:money}: the price of {price:money}, less {down:money} down.",
        "Financiamento de {amount:money}: o preço de {price:money}, menos {down:money} de entrada.",
    ),
    "cost_loan_least": (
        "A loan of {amount:money}: the price of {price:money}, less SAC's least down payment, {down:money}.",
        "Financiamento de {amount:money}: o preço de {price:money}, menos a entrada mínima do SAC, "
        "{down:money}.",
    ),
    "cost_sac": (
        "SAC: from {first_payment:money} down to {last_payment:money} a month · interest in all "
        "{total_interest:money} · income needed {income_needed:money}",
        "SAC: de {first_payment:money} caindo até {last_payment:money} por mês · juros no total "
        "{total_interest:money} · renda necessária {income_needed:money}",
    ),
    "cost_price_table": (
        "Price: {first_payment:money} every month · interest in all {total_interest:money} · income needed "
        "{income_needed:money}",
        "Price: {first_payment:money} todo mês · juros no total {total_interest:money} · renda necessária "
        "{income_needed:money}",
    ),
    "cost_no_loan": (
        "The down payment covers the price, so there is no loan",
        "A entrada cobre o preço, então não há financiamento",
    ),
    "cost_before_insurance": (
        "Two insurances, the bank's fee and TR come on top, so a bank will ask for somewhat more.",
        "Dois seguros, a tarifa do banco e a TR vêm por cima, então o banco pedirá um pouco mais.",
    ),
    "cost_down_too_low": (
        "Under {system}, banks usually ask for at least {least_down_payment:money} down.",
        "No sistema {system}, os bancos costumam pedir ao menos {least_down_payment:money} de entrada.",
    ),
    "cost_income_too_low": (
        "An income of {income:money} is too low for this loan under {system}.",
        "A renda de {income:money} não basta para este financiamento no sistema {system}.",
    ),
    "cost_long_term": (
        "Banks usually lend for up to {months:n} months.",
        "Os bancos costumam financiar em até {months:n} meses.",
    ),
    "cost_afford_title": (
        "An income of {income:money} a month buys a home of up to about {price:about}",
        "Uma renda de {income:money} por mês compra um imóvel de até cerca de {price:about}",
    ),
    "cost_reach": (
        "{system}: up to {price:about}, with {down:about} down and a loan of {loan:about} · first payment "
        "{first_payment:money} · ITBI and registry {fees:about} more{limit}",
        "{system}: até {price:about}, com {down:about} de entrada e {loan:about} financiados · primeira "
        "parcela {first_payment:money} · mais {fees:about} de ITBI e cartório{limit}",
    ),
    "cost_down_limits": (
        " · the down payment is the limit, not the income",
        " · o limite é a entrada, não a renda",
    ),
    "cost_afford_needs_down": (
        "Banks do not usually lend with no down payment. Leave it out to see how much is needed",
        "Os bancos não costumam financiar sem entrada. Não a informe para ver quanto é preciso",
    ),
    # Selling and letting
    "cost_proceeds_title": (
        "Selling at {price:money} leaves {net:money}",
        "Vendendo por {price:money}, sobram {net:money}",
    ),
    "cost_commission": (
        "The commission is {commission:money}. Tax on the gain and any debt on the home also come off.",
        "A comissão é de {commission:money}. Ainda saem o imposto sobre o ganho e alguma dívida do imóvel.",
    ),
    "cost_commission_and_debt": (
        "That is after {commission:money} of commission and {debt:money} of debt, but before tax on the "
        "gain.",
        "Já saíram {commission:money} de comissão e {debt:money} de dívida. Ainda sai o imposto sobre o "
        "ganho.",
    ),
    "cost_yield_title": (
        "Yield: {gross_percent:n1}% a year gross, {net_percent:n1}% net",
        "Rentabilidade: {gross_percent:n1}% ao ano bruta, {net_percent:n1}% líquida",
    ),
    "cost_gross": (
        "Gross: a rent of {rent:money} on {price:money}, or {monthly:n2}% a month.",
        "Bruta: aluguel de {rent:money} sobre {price:money}, ou {monthly:n2}% ao mês.",
    ),
    "cost_net": (
        "Net: {net_monthly:money} a month after vacancy, management and upkeep, on {outlay:money} with ITBI "
        "and registry.",
        "Líquida: {net_monthly:money} por mês após vacância, administração e manutenção, sobre "
        "{outlay:money} com ITBI e cartório.",
    ),
    "cost_charges_counted": (
        "It counts the condo fee or IPTU that you gave, for the time that the home is empty.",
        "Ela conta o condomínio ou IPTU informado, pelo tempo em que o imóvel fica vazio.",
    ),
    "cost_charges_unknown": (
        "Give the condo fee and IPTU to count them for the time that the home is empty.",
        "Informe o condomínio e o IPTU para contá-los pelo tempo em que o imóvel fica vazio.",
    ),
    "cost_payback": (
        "The net rent pays that back in {payback_years:n1} years.",
        "O aluguel líquido paga esse valor em {payback_years:n1} anos.",
    ),
    "cost_no_payback": ("The rent does not cover these costs.", "O aluguel não cobre esses custos."),
    "cost_beside_cdi": (
        "The CDI paid {cdi:n1}%. To match it, the home must also gain {gap:n1}% a year.",
        "O CDI rendeu {cdi:n1}%. Para empatar, o imóvel precisa ainda valorizar {gap:n1}% ao ano.",
    ),
    "cost_beats_cdi": (
        "The net rent alone matches or beats the CDI, {cdi:n1}%.",
        "Só o aluguel líquido já empata ou ganha do CDI, {cdi:n1}%.",
    ),
    "cost_odd_rent": (
        "That rent is unusual for that price. Check that it is one month's, and of the same home.",
        "Esse aluguel é incomum para esse preço. Confira se é de um mês, e do mesmo imóvel.",
    ),
    "cost_renting_title": (
        "On these assumptions renting costs less: {rent:money} a month, against {owning:money} to own",
        "Com estas premissas, alugar custa menos: {rent:money} por mês, contra {owning:money} para ser dono",
    ),
    "cost_buying_title": (
        "On these assumptions buying costs less: {owning:money} a month, against a rent of {rent:money}",
        "Com estas premissas, comprar custa menos: {owning:money} por mês, contra {rent:money} de aluguel",
    ),
    "cost_owning": (
        "Owning at {price:money}, a month: {forgone_interest:money} that your money would earn at the "
        "CDI{loan} + {upkeep:money} of upkeep + {fees:money} of buying and reselling, less "
        "{appreciation:money} of appreciation.",
        "Ser dono por {price:money}, ao mês: {forgone_interest:money} que seu dinheiro renderia no CDI{loan}"
        " + {upkeep:money} de manutenção + {fees:money} de compra e revenda, menos {appreciation:money} de "
        "valorização.",
    ),
    "cost_owning_loan": (
        " + {loan_interest:money} of the loan's interest",
        " + {loan_interest:money} de juros do financiamento",
    ),
    "cost_break_even": (
        "Buying wins if the home gains more than {break_even_percent:n1}% a year.",
        "Comprar ganha se o imóvel valorizar mais de {break_even_percent:n1}% ao ano.",
    ),
    "cost_no_forecast": (
        "This holds today's rates still, and is no forecast. The condo fee and IPTU are paid either way. "
        "The CDI is before income tax, which favours renting.",
        "A conta mantém as taxas de hoje e não é previsão. Condomínio e IPTU são pagos nos dois casos. "
        "O CDI é antes do imposto de renda, o que favorece o aluguel.",
    ),
    # On every card
    "cost_price_estimated": (
        "The price, {price:money}, is the estimate for the home. Give the real one if you have it.",
        "O preço, {price:money}, é a estimativa para o imóvel. Informe o real, se tiver.",
    ),
    "cost_rent_estimated": (
        "The rent, {rent:money}, is the estimate for the home. Give the real one if you have it.",
        "O aluguel, {rent:money}, é a estimativa para o imóvel. Informe o real, se tiver.",
    ),
    "cost_footer": (
        "A simulation, not a quote: confirm with the bank, the city hall and the registry. Subsidies, such "
        "as Minha Casa, Minha Vida, and income tax are left out.",
        "Simulação, não proposta: confirme com o banco, a prefeitura e o cartório. Subsídios, como o Minha "
        "Casa, Minha Vida, e imposto de renda ficam de fora.",
    ),
}

"""Questions about costs, in a conversation."""

MESSAGES = {
    "costs_price_given": (
        "The price, {price:money}, is the one that you gave for the home.",
        "O preço, {price:money}, é o que você informou para o imóvel.",
    ),
    "costs_price_offered": (
        "The price, {price:money}, is the last offer that you mentioned.",
        "O preço, {price:money}, é a última oferta que você mencionou.",
    ),
    "costs_price_paid": (
        "The price, {price:money}, is what you paid.",
        "O preço, {price:money}, é o que você pagou.",
    ),
    "costs_net_at_close": (
        "At the expected close, about {price:money}, you would keep {net:money}.",
        "No fechamento esperado, de cerca de {price:money}, sobrariam {net:money}.",
    ),
    "costs_savings_pay_fees": (
        "The ITBI and registry come out of your {savings:money}. With other money for them, you reach about "
        "{price:about}.",
        "O ITBI e o cartório saem dos seus {savings:money}. Com outro dinheiro para eles, você chega a cerca "
        "de {price:about}.",
    ),
    "costs_is_price": ("The price", "O preço"),
    "costs_is_rent": ("The rent", "O aluguel"),
    "costs_is_income": ("The income", "A renda"),
    "costs_is_down_payment": ("The down payment", "A entrada"),
    "costs_is_down_percent": ("The down payment", "A entrada"),
    "costs_is_rate_percent": ("The interest a year", "Os juros ao ano"),
    "costs_is_itbi_percent": ("The ITBI", "O ITBI"),
    "costs_is_management_percent": ("The management fee", "A taxa de administração"),
    "costs_is_vacancy_percent": ("The vacancy", "A vacância"),
    "costs_rate_a_month": ("Is {rate:n3}% the interest a month?", "Os juros de {rate:n3}% são ao mês?"),
    "costs_is_monthly": ("Yes, a month", "Sim, ao mês"),
    "costs_name_it": (
        "I am not sure what {number:quote} is. Ask again and name it, as in “200 mil down”.",
        "Não sei ao certo o que é {number:quote}. Pergunte de novo dizendo o que é, como em “200 mil de "
        "entrada”.",
    ),
    "costs_one_at_a_time": (
        "{number:quote} is a second figure for the same thing. Give one, and then ask “and with…?”.",
        "{number:quote} é um segundo valor para a mesma coisa. Informe um, e depois pergunte “e com…?”.",
    ),
    "costs_whole_figure": (
        "Give the new figure whole, as in “and with 250 mil down?” or “and over 20 years?”.",
        "Informe o novo valor inteiro, como em “e com 250 mil de entrada?” ou “e em 20 anos?”.",
    ),
    "costs_no_payment": (
        "I cannot use an instalment here. Give a price to see its instalment, or ask what an income buys.",
        "Aqui não uso a parcela. Informe um preço para ver a parcela dele, ou pergunte o que a renda compra.",
    ),
    "costs_loan_over_price": (
        "The loan, {loan:money}, is more than the price, {price:money}. Check the two.",
        "O financiamento, {loan:money}, é maior que o preço, {price:money}. Confira os dois.",
    ),
}

"""The words that the reader knows, by the part that they play. The rules see only these parts.

A heading is a tag, perhaps with a meaning: "room:bedrooms". Phrases are folded, and separated by commas.
"(s)" is optional, and "(o|a)" is a choice. The longest phrase wins, and then the first heading.
"""

import re
from functools import cache

from avm.home.facts import FACTS
from avm.places.aliases import MANY_TOWNS

_GRAMMAR = {
    "of": "de, do, da, dos, das, of, d",
    "in": "em, no, na, nos, nas, num, numa, in, at, on, no coracao d(e|o|a), em plen(o|a), in the heart of",
    "with": """com, c, with, tem, tendo, possui, possuindo, has, have, having, conta(ndo) com, sao, medindo,
        mede, oferece, dispoe de, contendo, compost(o|a) (de|por), tiver, tivesse, had, somando, e de""",
    "among": "sendo, dos quais, das quais, incluindo, including, of which",
    "and": "e, and",
    "or": "ou, or, vs, versus, x",
    "to": "a, ao, aos, para, pra, pro, p, to, ate",
    "by": "por, pelo, pela, per, for",
    "article": "o, os, as, uns, umas, the, an, est(e|a), ess(e|a), this, that, meu, minha, my, seus, suas",
    "not": """nao, originalmente, eram, sem, nem, nenhum(a), not, without, nor, isn t, doesn t, don t, does
        not, em vez de, ao inves de, instead of, no lugar de, esquec(e|a), ignor(a|e), desconsider(a|e),
        forget, tir(a|ar|ando|e) (a|o)""",
    "more": """mais, outr(o|a)(s), another, plus, more, extra, additional, add, adicion(a|ar|ando|e),
        acrescent(a|ar|ando|e), (aument|ampli)(a|ar|ando|e|asse), ganh(ar|asse), increase""",
    "less": """menos, less, fewer, minus, tir(a|ar|ando|e), remove, (diminu|reduz)(i|ir|indo|a|isse),
        perd(er|esse), reduce""",
    "more_after": "a mais, mais (velh|antig)(o|a), older, maior, bigger, larger, adiciona(l|is)",
    "less_after": "a menos, mais nov(o|a), newer, menor, smaller",
    "correction": """na verdade, digo, alias, corrigindo, correcao, quis dizer, ops, actually, i mean(t),
        sorry""",
    "hedge": """aproximadamente, aprox, aproximad(o|a)(s), cerca de, em torno de, por volta de, mais ou menos,
        quase, apenas, so, somente, exatos, mais de, about, around, approx, approximately, roughly, only,
        just, almost, over, incriveis, impressionantes, agora, now""",
    "near": """pert(o|inho), proxim(o|a)(s), prox, proximidade(s), (ao|do) lado, colad(o|a|inho|inha), junto,
        vizinh(o|a), (em|de) frente, defronte, atras d(e|o|a), acesso, caminho, sentido, divisa, esquina com,
        quadra(s) d(o|a), passos, minuto(s), min, km, quilometro(s), entre, longe, distante, paralela
        (a|ao|da), arredores, imediacoes, estilo, near, nearby, close to, next to, minutes, blocks, steps,
        walk, walking distance, between, overlooking, facing, opposite, behind""",
    "elsewhere": """moro, moramos, morava, morando, trabalho, trabalha, venho, saindo, sou, i live, i work,
        living in, (meu )nome e, me chamo, permuta, troco, troca""",
    "region": "regiao, imediato",
    "abroad": """portugal, lisboa, lisbon, cascais, algarve, miami( beach), orlando, nova (york|iorque), new
        york, eua, estados unidos, paris, londres, london, madri, madrid, buenos aires, punta del este,
        dubai""",
    "inland": f"""interior, litoral, entorno, regiao metropolitana, countryside, coast,
        {", ".join(MANY_TOWNS)}""",
    "hood_label": "bairro, neighbo(u)rhood, 📍, 📌, localizacao, local, endereco, location, address",
    "city_label": "cidade de, municipio (de), city of",
    "cep_label": "cep, zip (code), postcode, postal code",
    "code_label": """cod, codigo, ref, referencia, creci, id, matricula, tel, telefone, fone, whatsapp, whats,
        zap, cel, contato, bloco, bl, n, nº, numero, final, posto""",
    "building": """edificio, edf, ed, edif, residencial, res, predio, torre, empreendimento, building,
        condominio (residencial|edificio|clube)""",
    "way": """rua, r, avenida, av, alameda, al, travessa, trav, tv, rodovia, rod, estrada, estr, praca,
        servidao, largo, ladeira, viela""",
}  # fmt: skip

_FACTS = {f"{fact.in_text.tag}:{name}": fact.in_text.phrases for name, fact in FACTS.items() if fact.in_text}

_FIGURES = {
    "currency": "r$, rs, brl, reais",
    "percent": "por cento, porcento, percent, per cent, pct",
    "slang_money": "conto(s), pila(s), pau(s)",
    "foreign": "$, us$, u$, usd, dolar(es), dollar(s), €, eur, euro(s), £, gbp, pounds, libras",
    "unit:m2": """m2, mt(s)2, ms2, metro(s) quadrado(s), (mt|mts) quadrado(s), m quadrado(s), metros2, sqm,
        sq m, sq (meter|metre)(s), square (meter|metre)(s), m2 quadrados, metros m2, mq""",
    "unit:m": "m, mt, mts, metros, meter(s), metre(s)",
    "unit:sqft": "sqft, sq (ft|feet), square (feet|foot), ft2, pes quadrados, sf",
    "unit:land": "hectare(s), alqueire(s), acre(s)",
    "area:usable": """(area|metragem) (util|privativa|interna)( total), area (priv|real privativa), priv,
        area total (privativa|util), util, uteis, privativ(o|a)(s), intern(o|a)s, usable( area), living area,
        private area, floor area, espaco interno, au, area (real )(de uso )(exclusiv|privativ)(o|a),
        area (real )(util|privativa) (principal|real|coberta|construida|edificada|coberta edificada),
        privativa (principal|total), area real privativa total""",
    "area:built": """(area|metragem) (total )(construida|edificada|coberta|de construcao|const|constr)(
        total), (area )contruid(o|a)(s), construid(o|a)(s), edificad(o|a)(s), construcao, constr, const,
        built( up)( area), total construid(o|a)""",
    "area:total": """(area|metragem) total, total( area), totais, tot, no total, totalizando, area
        (bruta|global)""",
    "area:lot": """terreno(s), lote(s), area (total )d(o|e) (terreno|lote), area terreno, lot( size| area),
        plot, land( area)""",
    "area:plain": "area, metragem, tamanho, size, 📐, 📏, planta(s), tamanhos",
    "vehicle": "carro(s), veiculo(s), auto(s), automove(l|is), car(s), space(s), spot(s)",
    "one_bedroom": "quarto e sala, sala e quarto, quarto sala, sala quarto, quarto / sala",
    "floor": "andar, floor, piso, pavimento",
    "ground": "(andar )terreo, ground floor",
    "years": "ano(s), year(s), yr(s)",
    "months": "meses, months",
    "age": "idade( do (imovel|predio)), age, de (idade|uso|construcao|construid(o|a)), old",
    "made": """construid(o|a) (em|ha), built in, entregue, ano d(e|a) construcao, year built, habite se,
        inaugurad(o|a), entregaram, ficou pront(o|a)""",
    "ago": "atras, ago",
    "past": "ha, faz",
    "since": "desde, since, (nos )ultimos, (in |over )(the )(last|past)",
    "last_year": "ano passado, last year",
    "last_month": "mes passado, last month",
    "was_worth": "valia, custava, valeria, valeu, worth, as of, data base, data de referencia",
    "period:month": "mes, mensal, mensais, month, monthly, mo",
    "period:year": "anual, anuais, yearly, annual, annually",
    "period:day": "dia, noite, night, day",
    "each": "cada, each",
}  # fmt: skip

_MONEY = {
    "money:price": """preco( de venda| pedido| anunciado), valor( de venda| da venda| do imovel| pedido|
        anunciado), ped(e|em|indo|ido|ida|iu|iram), quer, quer(em|endo), anunciad(o|a), peco, anunciar,
        custa(ndo), sai, saindo por, a vista, investimento, price, asking( price), listed, priced, want(s),
        costs, 💰, 💲, 💵, 🤑""",
    "money:offer": """oferec(eu|eram|i|er|endo), ofert(a|ei|ou|ar), proposta, contraproposta, propus, propos,
        offer, offer(ed|ing), pagar, pago, pay(ing), fechar""",
    "money:old_price": """era, antes, estava, tava, baixou de, caiu de, (preco|valor) (anterior|antigo), was,
        down from""",
    "money:discount": """(a)baix(ou|aram), baixei, caiu, reduz(iu|iram|ido), desconto, abatimento,
        discount, off""",
    "money:paid": """paguei, pagou, pagamos, comprei, comprou, compramos, comprad(o|a), custou, adquiri,
        adquirid(o|a), bought, paid, vendid(o|a), sold""",
    "money:down_payment": "entrada, sinal, ato, down( payment), deposit, chaves",
    "money:key_money": "agio, repasse, lance (minimo|inicial), valor da(s) chave(s)",
    "money:debt": """devo, divida(s), saldo( devedor| a financiar), debito(s), falta(m) pagar, restam, owe,
        mortgage, financiad(o|a)(s), financiar, financio, financiamento""",
    "money:instalment": "parcela(s), prestac(ao|oes), mensalidade, instal(l)ment(s), balao, baloes",
    "money:budget": """tenho, temos, orcamento, budget, posso (pagar|gastar), no maximo, i have, up to,
        afford, disponho""",
    "money:assessed": """valor venal, venal, avaliad(o|a), valor de avaliacao, avaliou, avaliaram, laudo,
        avaliacao, appraised, assessed""",
    "money:per_m2": "(valor|preco) (d(o|e) |por )(m2|metro( quadrado)), price per (m2|sqm)",
    "money:package": "(valor do )pacote( de| da| locacao| de locacao| mensal)",
    "money:daily": "diaria(s), nightly, per night",
    "money:other": """gast(ei|ou|amos|o|os|ar), investi, investi(u|mos|dos), economi(ze|a), renda, salario,
        fgts, itbi, escritura, comissao, seguro( incendio| fianca), caucao, taxa(s)( extra), multa, subsidio,
        bonus, cashback, lucro, como parte, parte d(o|e) pagamento, valor total com, spent, income,
        (cond|condominio) (e|+|mais) iptu, iptu (e|+|mais) (cond|condominio), moveis, mobilia,
        com (o )(cond|condominio) (da|fica|sai|vai), menor valor""",
    "deal:sale": """venda(s), vend(e|o|er|endo), vende(m) se, a venda, compr(a|ar|o), sale, for sale,
        sell(ing), buy(ing)""",
    "deal:rent": """(valor d(o|e) )(aluguel|locacao), alug(ar|a|o|ue|aria), aluga(m) se, locar, rent,
        rent(s|al), for rent, lease, to let""",
    "deal:daily": """(aluguel (de|por|para) |locacao (de|por|para) )temporada, airbnb, (holiday|vacation)
        (let|rental), short stay""",
    "let": "alugad(o|a), locad(o|a), inquilino( paga), rende(ndo), rented, tenant( pays)",
    "no_price": "sob consulta, consulte o (valor|preco), (preco|valor) a combinar, price on request",
    "starting": "a partir de, starting (at|from)",
}  # fmt: skip

_KINDS = {
    "home:penthouse": "cobertura, penthouse, cob",
    "home:studio": """kitnet, kitinete, quitinete, kitchenette, kitnete, kitinet, kit, studio, estudio, loft,
        conjugado, jk""",
    "home:apartment": """apartamento, apto, apt, ap, ape, apart, apartment, flat, apart hotel""",
    "home:condo_house": "condo house",
    "home:house": "casa, sobrado, house, townhouse, mansao, casarao, casinha, bangalo",
    "home:": """imovel, unidade, residencia, duplex, triplex, moradia, propriedade, property, home, unit,
        garden""",
    "homes:apartment": "apartamentos, aptos, apartments, flats",
    "homes:house": "casas, sobrados, houses",
    "homes:penthouse": "coberturas, penthouses",
    "homes:studio": "kitnets, studios",
    "homes:": "unidades, torres, blocos, units",
    "rural": "fazenda, sitio, chacara, haras, rancho, farm, ranch, (area|imovel|propriedade) rural, gleba",
    "business": """(sala|salas|ponto|imovel|casa|predio|conjunto|loja|andar|laje|salao|sobrado|espaco)
        comercia(l|is), laje corporativa, galpao, barracao, armazem, warehouse, commercial
        (property|space|unit|room|building), office space, predio inteiro, box de garagem""",
    "shop": """loja(s), sobreloja, padaria(s), restaurante(s), bar(es), farmacia(s), mercado(s),
        supermercado(s), consultorio, clinica(s), hotel, pousada, hostel, oficina, lanchonete, quiosque,
        estacionamento, fabrica, posto de (gasolina|combustivel), comercio(s), comercial, shop(s), store,
        bakery, restaurant(s)""",
    "landmark": """metro, estacao, shopping, praia(s), mar, parque, hospital, escola(s), colegio, faculdade,
        universidade, aeroporto, igreja, terminal, estadio, orla, onibus, beach, sea, subway, station, mall,
        park""",
    "amenity": """elevador(es), elevator, lift, portaria, porteiro, doorman, playground, sauna, gym, barbecue,
        furnished, brinquedoteca, seguranca, 24 h, 24 horas, 24 hs""",
    # An area beside one of these is its own.
    "part:room": """sala(s), salao, living, cozinha, escritorio, office, home office, lavabo, closet,
        deposito(s), despensa, lavanderia, edicula, mezanino, sotao, porao, pe direito, raia, testada,
        fachada, anexo, box, dependencia(s)( completa(s)| de empregada), dce, hall, corredor, kitchen, living
        room, storage, (quarto|dormitorio|banheiro|wc|qto|suite)(s) (de |da
        )(servico|empregada|despejo|apoio|maquinas|bagunca), (quarto|dormitorio) (reversivel|auxiliar), maid s
        room, vaga(s) (para|de) (visitante(s)|moto(s)), casa d(e|o|a)
        (maquinas|caseiro|bonecas|hospedes|arvore|gas), copa (e |/ )cozinha, area(s) (de |de uso
        )(servico|lazer|externa|comum|comuns|verde|gourmet|livre|descoberta|social|intima), extern(o|a)(s),
        descobert(o|a)(s), outdoor (area|space), area real (de uso )comum,
        area (real )privativa (acessoria|descoberta), privativa acessoria""",
    # These are often listed beside the home's area, as in "com varanda 80 m²".
    "part:feature": """varanda(s)( gourmet), varandao, sacada(s), terraco, quintal, jardim, piscina(s), patio,
        deck, churrasqueira, academia, lazer, espaco gourmet, solario, rooftop, gramado, bosque, balcony,
        terrace, yard, backyard, pool""",
    "unseen:condition": """(recem |todo |toda |totalmente )reformad(o|a|issimo|inho), reforma, reforma(s|r),
        renovad(o|a), retrofit, (bom |mau |otimo |pessimo )estado de conservacao, (mau|bom|pessimo|otimo)
        estado, original, conservad(o|a), detonad(o|a), precisa(ndo) de obra(s), infiltrac(ao|oes),
        renovat(ed|ion|ions|e), refurbished, remodel(l)ed, needs work, fixer upper""",
    "unseen:view": """vista( mar| livre| panoramica| definitiva| permanente), frente (ao |para o |pro )mar,
        pe na areia, (sea |ocean )view(s), beachfront, oceanfront""",
    "unseen:sun": """sol da (manha|tarde), nascente, poente, (face|sol|posicao|posicao
        solar|orientacao|frente) (norte|sul|leste|oeste), ensolarad(o|a), (north|south|east|west) facing,
        morning sun""",
    "unseen:finish": """(alto|altissimo) padrao, luxo, luxuos(o|a), (fino )acabamento, (moveis |armarios
        )planejad(o|a)s, porcelanato, ar condicionado, decorad(o|a), luxury, high end, air conditioning""",
    "unseen:position": """andar (alto|baixo), ultimo andar, (de )fundos, vazad(o|a), (high|low|top) floor,
        barulhent(o|a), noisy""",
    "praise": """(lind|otim|ampl|bel|belissim|lindissim|maravilhos|espacos|arejad)(o|a)(s),
        (modern|nov|antig|pequen|bonit|charmos|generos|exclusiv|unic)(o|a)(s),
        (clar|iluminad|complet|cobert|solt|demarcad|escriturad|privilegiad|mobiliad)(o|a)(s),
        (plan|terre|vazi|usad|pront|fechad|tranquil|calm|silencios)(o|a)(s),
        (arborizad|movimentad|asfaltad|localizad|situad|distribuid|dividid|compact|magnific)(o|a)(s),
        (fantastic)(o|a)(s), bom, boa(s), bons, excelente(s), grande(s), enorme(s), confortave(l|is),
        aconchegante(s), incrivel, espetacular, impecavel, tradicional, nobre, super, muito, bem, master,
        linear, social, sociais, padrao, elegante, independente(s), livre(s), oportunidade, imperdivel,
        urgente, sem saida, new, nice, beautiful, large, small, big, modern, cozy, spacious, lovely,
        great, covered, full, double, located""",
}  # fmt: skip

_CHOICE = re.compile(r"\(([^()]*)\)")


@cache
def phrases() -> dict[str, tuple[str, str]]:
    """Each phrase → its tag and meaning."""
    found: dict[str, tuple[str, str]] = {}
    for heading, listed in (_GRAMMAR | _FACTS | _FIGURES | _MONEY | _KINDS).items():
        tag, _, meaning = heading.partition(":")
        for pattern in " ".join(listed.split()).split(","):
            for phrase in _expanded(pattern):
                found.setdefault(phrase.strip(), (tag, meaning))
    return found


@cache
def openings() -> set[str]:
    """Every start of a phrase of several words, so that a search knows when to stop."""
    return {phrase[:at] for phrase in phrases() for at, letter in enumerate(phrase) if letter == " "}


def _expanded(pattern: str) -> set[str]:
    choice = _CHOICE.search(pattern)
    if not choice:
        return {pattern}
    options = choice[1].split("|")
    # A lone option may be left out, and so may a choice of whole words that brings its own spaces.
    if len(options) == 1 or all(option != option.strip() for option in options):
        options.append("")
    head, tail = pattern[: choice.start()], pattern[choice.end() :]
    return {phrase for option in options for phrase in _expanded(head + option + tail)}

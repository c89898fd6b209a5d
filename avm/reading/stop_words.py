"""Words that carry no fact, and the language that a text is in."""

from avm.base.folding import words
from avm.base.message import Language

PORTUGUESE = set(
    """o os um uma uns e de da do das dos em na nas nos num numa com sem para pra pro por que qual quais
    quanto quanta quantos como vale valem valeria custa custaria valor preco avalie avaliar avalia avaliacao
    estime estimar estimativa meu minha seu sua esse essa este esta isso isto ele ela eh ser seria fosse se
    for tem tenho tiver tivesse sendo quero queria gostaria saber pode poderia voce voces vc vcs favor oi ola
    bom boa dia tarde noite obrigado obrigada imovel bairro cidade localizado localizada situado situada fica
    regiao hoje agora pedindo pedem pede anunciado anunciada venda vendo vende vender comprar compra caro
    barato justo ou mais menos cerca aproximadamente so apenas tambem diga diz ai la mesmo mesma tipo mas ja
    predio lazer brasil c estou ta sera tao estao to esta estamos aqui dono dona proprietario proprietaria
    cliente corretor corretora amigo entao tudo todo toda todos todas sobre quando onde porque pq hj ne blz tb
    tbm eu nos voce vi achei acha acho consegue ajuda ajudar pf pfv ok sim valeu fala opa pessoal gente oii
    dias faz fazer dar dizer era foi vai vou estiver ficar ficaria ficam aceita aceito ainda alem inclui
    incluso inclusos mesmo seguinte anuncio analise calcula calcule calcular cotacao precifica precifique
    estima simula simule""".split()
)
ENGLISH = set(
    """the an of in on at with without and or to what whats how much is are it its this that my our
    your worth value price cost would be if has have had i we you want like know can could
    please hi hello hey thanks appraise appraisal estimate tell about around approx
    approximately located near neighborhood neighbourhood district city property home asking
    listed sale sell selling buy buying fair today now instead same only also there does
    from by was were make building brazil am im looking good morning should get think right
    owner seller client here they them their then did will""".split()
)
STOP_WORDS = PORTUGUESE | ENGLISH | {"a", "as", "no", "me", "s", "area", "lat", "latitude", "r"}
# Names of places that are also everyday words, and so need more support than a proper name does.
COMMON_NAMES = {
    name.strip()
    for name in """centro, central, norte, sul, leste, oeste, americana, saude, liberdade, paraiso, luz,
    gloria, vitoria, natal, serra, lagoa, lago, floresta, bela vista, boa vista, vista alegre, campo, campo
    grande, canto, copa, barra, rio, vila, cidade, jardins, esperanca, progresso, conforto, sossego, harmonia,
    alegria, felicidade, uniao, industrial, universitario, planalto, alvorada, horizonte, panorama, reserva,
    portal, recanto, mirante, colina, alto, baixo, velho, porto, ilha, ponte, pedra, campos, flores, palmas,
    palmeiras, coqueiros, pinheiro, cristal, diamante, ouro, prata, castelo, cruzeiro, estrela, sol, nobres,
    formosa, graca, gracas, piedade, colonial, imperial, tropical, popular, familia, futuro, primavera,
    amparo, cachoeira, areia, areal, passagem, entrada, registro, extrema, franca, santos, salto, capela,
    granito, madeira, vidro, rocha, anil, limao, portao, ideal, real, feliz, lar, verde, natureza, recreio,
    cristo, socorro, consolacao, republica, funcionarios, bancarios, paulista, carioca, nacional, federal,
    caixa, banco, valor, modelo, mata, morro, vale, sede, ceramica, tanque, marmore, pia, cidade nova, area
    rural, zona rural, vista linda, compensa, pechincha, contagem, patrimonio, paciencia, encantado,
    independencia, contorno, estreito, reduto, trevo, triangulo, triunfo, tristeza, sorriso, ronda, terceiro,
    cidades, estados, industrias, oficinas, pedras, ondas, noivos, portuguesa, vermelha, campestre, fundacao,
    rodoviario, satelite, metropolitana, continental, farol, cascata, esplanada, augusta, aurora, daniela,
    juliana, leticia, jaqueline, leonor, marilia, fatima, lourdes, marco, cardoso, ferreira, fonseca, macedo,
    marques, martins, medeiros, monteiro, neves, ramos, sampaio, silveira, siqueira, souza""".split(",")
}
_TELLING: dict[Language, set[str]] = {
    "pt": (
        PORTUGUESE - {"for", "do", "de", "da", "das", "dos", "o", "c", "boa", "bom", "cidade", "ai", "brasil"}
    )
    | set(
        """quarto quartos qtos dorm dorms dormitorios vaga vagas banheiro banheiros apto apartamento ap
    casa cobertura kitnet cond condominio piscina academia andar anos mil metros erro vies
    mediano medio significa ajuda metricas modelo precisao dentro taxa desvio confianca
    cidades bairros lugares locais explique coeficiente validacao dados treino razao
    percentis percentil imoveis comparaveis faixa indice""".split()
    ),
    "en": (ENGLISH - {"district"})
    | set(
        """bedroom bedrooms bed beds br bath baths bathroom bathrooms parking apartment house
    penthouse sqm sqft square pool gym floor years mean median bias error rate accurate
    accuracy model metrics help places within explain score confidence deviation coefficient
    data validation ratio percentile comparable comparables coverage range""".split()
    ),
}


def language_of(text: str) -> Language | None:
    """None when the words do not tell."""
    tokens = words(text).split()
    pt, en = (sum(token.lstrip("0123456789") in _TELLING[name] for token in tokens) for name in ("pt", "en"))
    return None if pt == en else "pt" if pt > en else "en"

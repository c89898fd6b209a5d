"""A column's heading as ideas: "vlrVenda", "Preço de venda (R$)" and "sale_price" say the same."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from avm.base.folding import words
from avm.home.facts import FACTS

# Each idea's Portuguese words, then its English ones. Plurals, longer abbreviations and words run
# together are worked out. A word in both lists says nothing of the table's language.
WORDS = {
    "filler": (
        "de do da dos das em a o e ou na r rs brl reais qtd qtde qt qte quant quantidade nm nome ds tx txt "
        "sg sigla completa completo principal disponiveis disponivel dado informacao ficha aprox contabil "
        "remanescente",
        "of the in a e r brl count qty name info detail attribute main full formatted raw clean available "
        "display text label geo point coordinate coord spec remaining",
    ),
    "home": (
        "imovel imoveis bem garantia unidade ape apto apt apartamento casa anuncio produto",
        "property properties unit apt apartment house home listing ad real estate collateral",
    ),
    "number": ("numero num nro nr nu no n nº", "number num nr no n"),
    "id": ("id codigo cod cd ref", "id code ref"),
    "price": ("preco prc", "price pricing"),
    "value": ("valor vlr vl vr val montante", "value amount val"),
    "sale": ("venda compra", "sale sell selling"),
    "bought": ("aquisicao", "purchase"),
    "sold": (
        "vendido vendida transacao fechamento fechado negociado escritura declarado",
        "sold transaction closing closed",
    ),
    "asking": ("anunciado pedido pedida oferta ofertado atual final", "asking ask list offer current final"),
    "assessed": ("avaliacao aval avaliado laudo mercado", "appraisal appraised assessed market valuation"),
    "rent": ("aluguel alugueis locacao", "rent rental lease"),
    "estimate": ("estimativa estimado previsao previsto avm", "estimate estimated predicted prediction avm"),
    "low": ("minimo minima min inferior", "low lower minimum min"),
    "high": ("maximo maxima max superior", "high upper maximum max"),
    "limit": ("limite", "limit bound"),
    "balance": ("saldo sld sdo sd divida exposicao", "balance bal outstanding unpaid debt exposure upb ead"),
    "debtor": ("devedor dev", ""),  # see `_ideas_of`
    "overdue": ("vencido vencida atraso atrasado inadimplente", "overdue arrears delinquent pastdue"),
    "not_due": ("vencer vincendo vincenda", ""),
    "loan": ("financiado financiamento emprestimo credito", "loan mortgage financed"),
    "contract": ("contrato contr ctr ccb cci", "contract"),
    "quota": ("cota", "quota"),
    "group": ("grupo", "group"),
    "original": (
        "original orig inicial originacao contratacao contratado assinatura concessao cessao liberado",
        "original orig initial origination originated signing",
    ),
    "latest": ("ultima ultimo ult", "latest last"),
    "deed": ("matricula", "deed"),
    "registry": ("cartorio rgi cri ri oficio serventia cns", "registry"),
    "thousands": ("mil milhar milhares k 000 1000", "thousand k 000 1000"),
    "millions": ("milhao milhoes mi mm", "million mi mm"),
    "cents": ("centavo", "cent"),
    "area": ("area metragem tamanho medida superficie", "area size measure surface footage"),
    "m2": ("m2 m mts mt mq metro quadrado", "m2 m sqm square sq meter metre"),
    "sqft": ("pes", "sqft ft ft2 foot feet"),
    "usable": (
        "util uteis privativa privativo priv privada interna habitavel",
        "usable useful private living internal net",
    ),
    "built": ("construida construido construcao constr const edificada", "built construction constructed"),
    "total": ("total totais tot bruta global", "total gross"),
    "plot": ("terreno terr lote ha hectare", "lot land plot ha hectare"),
    "room": ("", "room"),
    "space": ("", "space spot place slot"),
    "level": ("", "level"),
    "building": ("predio edificio empreendimento", "building"),
    "fee": ("taxa despesa", "fee"),
    "admin": ("adm administracao", "adm admin administration"),
    "month": ("mes mensal", "month monthly"),
    "year": ("ano anual", "year yearly annual"),
    "date": ("data dt", "date dt timestamp datetime time"),
    "reference": ("referencia base", "reference asof"),
    "cutoff": ("posicao corte", "cutoff reporting"),
    "collected": ("coleta extracao pesquisa", "extract extracted scrape scraped crawled collected"),
    "posted": ("publicacao publicado atualizacao atualizado", "posted published updated at"),
    "type": ("tipo tp tipologia categoria subtipo especie classe natureza", "type category kind subtype"),
    "use": ("uso finalidade ocupacao destinacao segmento", "use usage"),
    "operation": ("operacao negocio negociacao modo modalidade", "operation negotiation business"),
    "state": ("uf estado", "uf state"),
    "city": ("cidade cid municipio mun", "city cities municipality town"),
    "ibge": ("ibge", "ibge"),
    "hood": ("bairro", "neighborhood neighbourhood"),
    "district": ("distrito setor", "district suburb"),
    "region": ("regiao", "region"),
    "location": ("localizacao local localidade loc", "location locality loc"),
    "address": ("endereco end", "address adress addr"),
    "street": ("logradouro rua", "street"),
    "cep": ("cep postal", "cep zip zipcode postal postcode"),
    "amenities": ("caracteristica comodidade lazer infraestrutura itens", "amenities amenity feature"),
    "title": ("titulo", "title headline"),
    "description": ("descricao desc descritivo", "description desc"),
    "url": ("url link", "url link href"),
    "photos": ("foto imagem imagens", "photo image img picture thumbnail"),
    "source": ("fonte portal", "source portal"),
    # Whose the column is, when it is not the home's.
    "party": (
        "proprietario dono vendedor inquilino corretor imobiliaria anunciante contato agencia credor cedente "
        "comarca",
        "owner seller tenant agent broker advertiser account contact branch lender",
    ),
    "borrower": (
        "cliente cli comprador mutuario tomador proponente titular consorciado cooperado sacado "
        "conjuge cobranca correspondencia corresp domicilio cpf renda civil nascimento nasc sexo profissao "
        "avalista fiador telefone celular email",
        "client customer buyer borrower debtor obligor applicant guarantor billing mailing income marital "
        "birth gender phone email",
    ),
    # Words that make a column something else: another price or area, a statistic, a date of entry.
    "other": (
        "anterior antigo desconto medio media mediana log ln variacao diferenca percentual perc "
        "venal entrada parcela prestacao comissao itbi seguro faixa dist distancia prox indisponiveis "
        "externa comum verde servico gourmet varanda sala fracao unitario por criacao cadastro conservacao "
        "diaria temporada usd dolar erro visitante fgts juros multa mora dias prazo provisao "
        "liquidacao forcada",
        "previous old discount avg average mean median log ln diff pct percent ratio score rank "
        "below distance unavailable external common service per created creation insurance range daily usd "
        "error guest input interest days term instalment installment forced",
    ),
    # Last, so that a fact takes its words from any other idea. Its entry has the English first.
    **{name: fact.in_tables.words[::-1] for name, fact in FACTS.items() if fact.in_tables},
}  # fmt: skip
# Shorter than this, the start of a word is no abbreviation of it.
SHORTEST_ABBREVIATION = 4
# The only short words that may be run together with another, as in "vlvenda" or "precom2".
_SHORT_JOINERS = {"vl", "nr", "qt", "dt", "tp", "nm", "de", "do", "of", "m2", "id"}
_KINDS_OF_DATE = {"sale", "sold", "collected", "reference", "filler"}
_PORTUGUESE, _ENGLISH = range(2)  # the sides of an idea in `WORDS`


@dataclass(frozen=True)
class Heading:
    ideas: frozenset[str]
    is_vague: bool  # it also has a word that is not known
    portuguese: int  # how many of its words are only Portuguese
    english: int


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Heading:
    """In "listing.address.city", an unknown word counts only in the last part."""
    *outer, last = re.split(r"(?<=\w\w\w)(?:\.|__)(?=[A-Za-z_0-9])", text[:200])
    around = _outer_tokens(outer, last)
    own = [_known_words(token) for token in _tokens(last) if not re.fullmatch(r"\d\d?", token)]
    known = [word for found in (*map(_known_words, around), *own) for word in found]
    ideas = _ideas_of(known)
    return Heading(ideas, not all(own), _count_only_in(known, _PORTUGUESE), _count_only_in(known, _ENGLISH))


def _ideas_of(known: list[str]) -> frozenset[str]:
    """ "Devedor" is a person, except in "Saldo devedor"."""
    ideas = {_ideas()[word] for word in known}
    if "debtor" in ideas:
        ideas.add("balance" if ideas & {"balance", "value"} else "borrower")
    if ideas & {"borrower", "registry"}:
        ideas.add("party")
    return frozenset(ideas - {"filler", "debtor"})


def _outer_tokens(outer: list[str], last: str) -> list[str]:
    """Less a JSON file's wrapper "data", which is a date only in the likes of "data.venda"."""
    tokens = [token for part in outer for token in _tokens(part)]
    if len(outer) == 1 and (tokens != ["data"] or _ideas_in(_tokens(last)) <= _KINDS_OF_DATE):
        return tokens
    return [token for token in tokens if token != "data"]


def _count_only_in(known: list[str], side: int) -> int:
    return sum(word in _only_in(side) for word in known)


def _tokens(text: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text.replace("º", " "))
    plain = words(spaced.replace("%", " pct ").replace("US$", " usd "))
    plain = re.sub(r"\bre(?=avalia|valuation|apprais)", "ult ", plain)
    return re.sub(r"\b(?:as of|cut off|past due)\b", lambda two: two[0].replace(" ", ""), plain).split()


def _ideas_in(tokens: list[str]) -> set[str]:
    return {_ideas()[word] for token in tokens for word in _known_words(token)}


@lru_cache(maxsize=4096)
def _known_words(token: str) -> tuple[str, ...]:
    """The words of the table above that a token is made of; none if some of it is unknown."""
    if word := _singular(token) or _singular(token.rstrip("0123456789")):
        return (word,)
    if len(token) >= SHORTEST_ABBREVIATION:
        longer = [word for word in _ideas() if word.startswith(token)]
        if len({_ideas()[word] for word in longer}) == 1:
            return (longer[0],)
    return _run_together(token[:40])


def _singular(token: str) -> str | None:
    forms = (token, token.removesuffix("s"), token.removesuffix("es")) if len(token) > 3 else (token,)
    return next((form for form in forms if form in _ideas()), None)


@lru_cache(maxsize=4096)
def _run_together(token: str) -> tuple[str, ...]:
    for cut in range(len(token), 1, -1):
        word = _singular(token[:cut])
        if word and (len(word) > 2 or word in _SHORT_JOINERS):
            rest = _run_together(token[cut:])
            if rest or cut == len(token):
                return (word, *rest)
    return ()


@cache
def _ideas() -> dict[str, str]:
    return {word: idea for idea, lists in WORDS.items() for word in " ".join(lists).split()}


@cache
def _only_in(side: int) -> set[str]:
    return {
        word for lists in WORDS.values() for word in set(lists[side].split()) - set(lists[1 - side].split())
    }

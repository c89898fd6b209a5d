"""A home's condition, standard, sea and furniture, from the few phrases that state them.

Only a plain statement about the home itself counts. Sales talk, a denial and a remark on one room or on the
district give nothing, and silence is not "good".
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from avm.base.folding import fold
from avm.base.months import BASE_YEAR

Grade = str | bool

_HOME = (
    r"(?:apartamento|apto?|ape?|casa|sobrado|cobertura|imovel|unidade|kitnet|kitinete|quitinete|studio|loft|"
    r"flat|duplex|triplex|residencia|mansao|apartment|house|home|penthouse|property|unit)"
)
_BUILDING = r"(?:predio|edificio|empreendimento|condominio|construcao|building)"
_WHOLLY = r"(?:tod[oa]|todinh[oa]|totalmente|completamente|inteiramente|recem|recentemente|100%|fully|newly)"
_TOWARDS = r"(?:(?:para|pra|p/?) (?:o |a )?|pro |ao |a |d[oa] |de )?"
_WIDE = r"(?:(?:total|livre|linda|frontal|lateral|parcial|eterna|permanente|definitiva|panoramica|incrivel|"
_WIDE += r"deslumbrante|maravilhosa|espetacular|privilegiada|direta|e) ){0,3}"

# Folded patterns. Where a text states two grades of one fact, the first here is the home's.
_PHRASES: dict[tuple[str, Grade], str] = {
    ("condition", "off_plan"): rf"""(?<!original )(?<!quartos )na planta(?! (?:original|baixa|d[eoa]|sao|era))
        |{_HOME} em (?:construcao|obras)|(?:ainda|predio|empreendimento) em (?:construcao|obras)
        |(?:pre|breve)[- ]lancamento|lancamento|off[- ]plan|under construction|pre[- ]construction""",
    ("condition", "to_renovate"): r"""(?:para|pra|p/|a) reformar|para reforma|needs (?:work|renovation)
        |(?:precis|necessit)\w{1,4} (?:de )?(?:uma )?(?:boa )?(?:reformas?|reformar|obras?|modernizacao)
        |(?:mau|pessimo) estado|estado original|tod[oa] original|mal conservad[oa]
        |detonad[oa]|fixer[- ]upper|in need of renovation
        |to renovate|(?:poor|bad) condition""",
    ("condition", "new"): r"""nov[oa]|novinh[oa]|novissim[oa]|recem[- ](?:construid[oa]|entregue)
        |nunca (?:foi )?(?:habitad|ocupad)[oa]|(?:primeira|1º|1a) (?:locacao|moradia)
        |new|newly built|never lived in""",
    ("condition", "renovated"): r"""reformad(?:[oa]|issim[oa]|inh[oa])|renovad[oa]|reforma recente
        |renovated|refurbished|remodell?ed""",
    ("condition", "good"): r"""(?:bom|otimo|excelente|perfeito) estado|(?:bem )?conservad[oa]
        |(?:good|great|excellent) condition|well[- ](?:kept|maintained)""",
    ("standard", "simple"): rf"""(?:padrao|acabamento) (?:simples|popular|baixo|economico)|baixo padrao
        |{_HOME} (?:bem )?(?:simples|popular)|(?:simple|low|basic) (?:standard|finish)""",
    ("standard", "medium"): r"padrao medio|medio padrao|(?:medium|average) standard|mid[- ]range",
    ("standard", "high"): r"(?:alto|altissimo)[- ]padrao|padrao alto|high[- ](?:end|standard)",
    ("sea", "front"): rf"""frente (?:total )?{_TOWARDS}(?:mar|praia)|frente-mar|pe na areia
        |(?:beach|ocean|sea) ?front""",
    ("sea", "view"): rf"""vista {_WIDE}{_TOWARDS}(?:mar|oceano|praia)|vista-mar|(?:sea|ocean) views?
        |views? of the (?:sea|ocean)""",
    ("furnished", False): r"""(?:sem|nao (?:tem|possui)) (?:mobilia|moveis(?! planejados))|desmobiliad[oa]
        |nao (?:e |esta |sera )?mobiliad[oa]|unfurnished|not furnished""",
    ("furnished", True): r"mobiliad[oa]|mobilhad[oa]|porteira fechada|com mobilia completa|furnished",
}
# Every phrase above has one of these within `_LEAD` characters of its start. Finding them first is far
# quicker than trying each phrase at each word.
_CUES = """na planta|em constru|em obra|lancamento|off-plan|off plan|construction|reform|needs |precis
|necessit|estado|original|detonad|fixer|in need|renov|condition|nov|recem|nunca|primeira|1º|1a |new|never
|refurb|remodel|conservad|well|padrao|acabamento|simple|popular|standard|finish|range|high|frente
|na areia|front|vista|view|mobil|moveis|furnished|porteira""".replace("\n", "").split("|")
_LEAD = 16
# These could be said of anything, so they count only beside a word for the home, or standing alone.
_NEEDS_A_SUBJECT = re.compile(
    r"lancamento|nov|new$|reformad|reno|refurb|remod|\w+ (?:estado|condition)|bem|conserv|well"
)
_ADJECTIVE = r"(?:e|esta|muito|super|bem|em|in|is|foi|for|fosse|estiver|estivesse|ser|terrea|linear|brand)"
_IS_THE_HOMES = re.compile(
    rf"(?:{_HOME}|\dm2?|\bm2|quartos?|qtos?|qts|dorms?|vagas?|suites?|\d anos|\d|\bmil|\bse|"
    r"\bif it|^e|^and|#|^|[^\w\s])"
    rf" *(?:(?:{_ADJECTIVE}|{_WHOLLY}|lind[oa]|mobiliad[oa]|ampl[oa]|were|was)[- ]+){{0,3}}$"
)
_IS_THE_BUILDINGS = re.compile(rf"{_BUILDING} (?:(?:e|super|bem|{_WHOLLY}) )?$")
_ENDS_THERE = re.compile(
    rf" *(?:$|[^\w\s]|\n|\d|r\$|(?:e|em|n[oa]|com|c|de|para|pra|a|por|pronto|pronta|nunca|mobiliad[oa]|sem|"
    rf"frente|vista|alto|proximo|perto|localizad[oa]|and|in|with|{_HOME})\b)"
)
_NAMES_THE_HOME = re.compile(rf"{_HOME} $")
_OTHER_SUBJECT = re.compile(
    r"\b(?:cozinhas?|banheiros?|wc|pisos?|pintura|eletrica|hidraulica|telhado|fachada|armarios?|moveis|"
    r"eletros|eletrodomesticos|portaria|hall|elevador(?:es)?|academia|salao(?: de festas?)?|lazer|piscina|"
    r"gourmet|bairro|regiao|rua|comercio|restaurantes|shopping|vizinhanca|escolas|"
    r"varanda|sacada|areas? comu(?:m|ns)|porcelanatos?|tacos?|metro|condominios|"
    r"lojas|kitchen|bathroom|gym)"
    rf":? (?:(?:de|e|com|complet[oa]|equipad[oa]|planejad[oa]s?|nobre|residencial|{_WHOLLY}|em) ){{0,3}}$"
)
# "2 quartos reformado" tells of the home, but "1 suíte nova" and "sala mobiliada" of one room.
_ONE_ROOM = re.compile(r"(?:^|[,.;] |\b1 )(?:sala|suite) (?:nova|reformada|mobiliada)$")
# A part payment, the agency's other homes, what is nearby, and a name.
_ELSEWHERE = re.compile(
    r"(?:\b(?:aceit[ao]|permuta|troc[ao])(?: (?:por|em|uma?|se))* " + _HOME + " "
    r"|\boutr[ao]s (?:opcoes|imoveis|unidades)[\w ]*"
    r"|\b(?:restaurantes?|quiosques?|bares|hoteis|rooftop)(?: com)? "
    r"|\b(?:rua|jardim|bairro|loteamento|ed\.) "
    r"|\b(?:mostrado|indicado|conforme|veja|do decorado) )$"
)
_DENIED = re.compile(
    r"\b(?:sem|nada|nao|nem|not|no longer|without|isn't|nunca)"
    r"(?: (?:e|eh|esta|tem|for|fosse|foi|ser|de|a|uma?|possui|fica|tiver|tivesse))* $"
)
_HEDGED = re.compile(
    r"\b(?:semi|quase|parcialmente|praticamente|como|parece|meio|partly|partially|like|almost|pode ser|"
    r"estado de|morar e|(?:pode ser|possibilidade de) (?:vend|alug|entreg|loca)\w+|"
    r"podendo ser|opcao(?: de)?|ou|seu|sua|your|"
    r"(?:perto|proxim[oa]|metros|\d* ?m|quadras?|passos) d[aeo])[- ]+"
    rf"(?:{_HOME} )?$"
)
_REFUSED = re.compile(r" *[:?] *(?:nao|no)\b| ou (?:nao|sem|vazio)\b")
_DELIVERY = re.compile(
    r"\b(?:entrega|delivery|completion)(?: (?:das chaves|prevista|para|pra|em|in|de))*:? "
    r"(?:(?:[a-z]{3,9}|\d\d?)(?:/| de | ))?(20\d\d)\b"
)
# Ads also tell when the district's works and a refit will be done.
_OTHER_WORKS = re.compile(
    r"(?:^|[,.;] |\b(?:o|the) )(?:metro|estacao|linha|shopping|hospital|reforma|subway|station|mall)"
    r"(?: \w+){0,2} (?:com|tem|tera|with)(?: previsao de)? $"
    r"|\b(?:futur[oa]|nov[oa]) (?:metro|estacao|linha|shopping|hospital)(?: \w+){0,3}(?:,| ?\()? ?$"
)
_LOOK_BACK = 45  # characters


class Statement(NamedTuple):
    fact: str
    grade: Grade
    start: int
    end: int
    is_denied: bool = False


def grades_in(text: str) -> dict[str, Grade]:
    """Those of `condition`, `standard`, `sea` and `furnished` that the text states."""
    return grades_of(statements_in(fold(text)))


def grades_of(statements: list[Statement]) -> dict[str, Grade]:
    stated = {(one.fact, one.grade) for one in statements if not one.is_denied}
    # "Reformado, tudo novo" is an old home.
    if ("condition", "renovated") in stated:
        stated -= {("condition", "new"), ("condition", "to_renovate")}
    either_way = {("furnished", True), ("furnished", False)}
    if either_way <= stated:
        stated -= either_way
    return {fact: grade for fact, grade in reversed(_PHRASES) if (fact, grade) in stated}


def statements_in(folded: str) -> list[Statement]:
    """A name that is known to be a place's may be overwritten with "#"."""
    return [*_phrases_in(folded), *_deliveries_in(folded)]


@cache
def _pattern() -> re.Pattern[str]:
    groups = (re.sub(r"\n +", "", phrases) for phrases in _PHRASES.values())
    return re.compile(rf"(?<!\w)(?=\w)(?:({')|('.join(groups)}))(?!\w)")


def _matches_in(folded: str) -> Iterator[re.Match[str]]:
    """What the pattern's `finditer` gives, but tried only near a cue."""
    match_at, done = _pattern().match, 0
    for cue in sorted(_cues_in(folded)):
        for start in range(max(cue - _LEAD, done), cue + 1):
            if start >= done and (match := match_at(folded, start)):
                done = match.end()
                yield match
        done = max(done, cue + 1)


def _cues_in(folded: str) -> Iterator[int]:
    for cue in _CUES:
        at = folded.find(cue)
        while at >= 0:
            yield at
            at = folded.find(cue, at + 1)


def _phrases_in(folded: str) -> Iterator[Statement]:
    grades = list(_PHRASES)
    for match in _matches_in(folded):
        fact, grade = grades[(match.lastindex or 1) - 1]
        before = _before(folded, match.start())
        after = folded[match.end() : match.end() + _LOOK_BACK]
        if _is_denied(match[0], before, after):
            yield Statement(fact, grade, *match.span(), is_denied=True)
        elif _is_about_the_home(match[0], grade, before, after):
            yield Statement(fact, grade, *match.span())


def _before(folded: str, start: int) -> str:
    return folded[max(start - _LOOK_BACK, 0) : start].rpartition("\n")[2]


def _is_denied(phrase: str, before: str, after: str) -> bool:
    if before.endswith("no ") and "view" in phrase:  # in Portuguese, "no" is "in the"
        return True
    return bool(_DENIED.search(before) or _REFUSED.match(after))


def _is_about_the_home(phrase: str, grade: Grade, before: str, after: str) -> bool:
    if _HEDGED.search(before) or _ELSEWHERE.search(before):
        return False
    if grade in ("front", "view"):  # the view from any room is the home's
        return not before.endswith(("edificio ", "residencial ", "condominio "))
    if _OTHER_SUBJECT.search(before) or _ONE_ROOM.search(before + phrase):
        return False
    return not _NEEDS_A_SUBJECT.match(phrase) or _has_the_home_as_subject(grade, before, after)


def _has_the_home_as_subject(grade: Grade, before: str, after: str) -> bool:
    if grade not in ("new", "off_plan"):
        return bool(_IS_THE_HOMES.search(before))
    # "Novo Hamburgo" and "nova fase" go on to another word.
    is_whole = _ENDS_THERE.match(after) or (_NAMES_THE_HOME.search(before) and after.startswith(" #"))
    return bool(is_whole and (_IS_THE_HOMES.search(before) or _IS_THE_BUILDINGS.search(before)))


def delivery_year(folded: str) -> int | None:
    """None if the text names several, as it does of a development's towers."""
    years = {match[1] for match in _own_deliveries(folded)}
    return int(years.pop()) if len(years) == 1 else None


def _own_deliveries(folded: str) -> Iterator[re.Match[str]]:
    for match in _DELIVERY.finditer(folded) if "20" in folded else ():
        if not _OTHER_WORKS.search(_before(folded, match.start())):
            yield match


def _deliveries_in(folded: str) -> Iterator[Statement]:
    for match in _own_deliveries(folded):
        if int(match[1]) >= BASE_YEAR:
            yield Statement("condition", "off_plan", *match.span())

"""The one table of a home's facts. Flags, columns, schemas, forms, features and drivers all follow it.

The order is that of an answer's words and of a new model's features.
"""

from avm.base.amenities import AMENITIES
from avm.base.message import Message
from avm.home.fact import Fact, InTables, InText

# The order of asking: within one source, the age saved about 4 points of error, parking up to 2.7, the fee
# under 1 and the floor nothing. `benchmarks/next_facts.py` measures each fact on another portal's listings.
FACTS = {
    "property_type": Fact(
        ("type", "tipo"),
        help="apartment, house, penthouse…",
        short_flag="--type",
        asked_as=("the type (apartment or house)", "o tipo (apartamento ou casa)"),
    ),
    "state": Fact(("state", "estado"), help="Two letters, such as SP"),
    "city": Fact(("city", "cidade")),
    "neighborhood": Fact(
        ("neighbourhood", "bairro"),
        help="Bairro",
        driver="neighborhood",
        asked_as=("the neighbourhood", "o bairro"),
    ),
    "address": Fact(
        ("address", "endereço"),
        help="Street and number, or block such as SQN 308",
        driver="street",
        asked_as=("the street address", "o endereço"),
        ask_order=3,
    ),
    "cep": Fact(("CEP", "CEP"), help="Postal code, such as 01310-100. It alone places a home"),
    "area_m2": Fact(
        ("usable area", "área útil"),
        unit=("m²", "m²"),
        help="Usable (private) area in m², not the total",
        short_flag="--area",
        bounds=(10, 10_000),
        trend="rising",
        driver="area",
        phrase=("{n:n2} m²", "{n:n2} m²"),
    ),
    "area_kind": Fact(
        ("kind of area", "tipo de área"),
        help="Only when a model asks for the built area, and area_m2 is that",
        choices=("usable", "built"),
    ),
    "bedrooms": Fact(
        ("bedrooms", "quartos"),
        help="Including suites",
        bounds=(0, 20),
        whole=True,
        in_tables=InTables(
            ("bedroom bed dorm", "quarto dormitorio dorm dor qto qts"),
            beside="total low room",
            others=(("room", "total low"),),
        ),
        in_text=InText(
            """quarto(s), qto(s), qt(s), qrto(s), qrt(s), quato(s), qurto(s), dormitorio(s), dorm(s), dormit,
            dts, bedroom(s), bed room(s), bed(s), bdrm(s), bd(s), br, bdr, 🛏, 🛌""",
            tag="room",
        ),
        driver="rooms",
        has_usual=True,
        step_weight=-1.0,
        phrase=("{n:n} bedrooms", "{n:n} quartos"),
        phrase_for_one=("1 bedroom", "1 quarto"),
        asked_as=("the number of bedrooms", "o número de quartos"),
        ask_order=6,
        buttons=(1, 2, 3, 4),
    ),
    "suites": Fact(
        ("suites", "suítes"),
        bounds=(0, 20),
        whole=True,
        dispensable=True,
        in_tables=InTables(("suite ensuite", "suite"), beside="total low"),
        in_text=InText(
            "suite(s), ste(s), sts, en suite(s)( bathroom(s)), ensuite(s), (quarto|dormitorio)(s) suite(s)",
            tag="room",
        ),
        trend="rising",
        driver="rooms",
        has_usual=True,
        phrase=("{n:n} suites", "{n:n} suítes"),
        phrase_for_one=("1 suite", "1 suíte"),
        buttons=(0, 1, 2, 3),
    ),
    "bathrooms": Fact(
        ("bathrooms", "banheiros"),
        bounds=(0, 25),
        whole=True,
        in_tables=InTables(
            ("bathroom bath toilet wc", "banheiro banh banho wc bwc sanitario"), beside="total low room"
        ),
        in_text=InText(
            """banheiro(s), banho(s), banh, ban, wc(s), bwc(s), bathroom(s), bath(s), bath room(s),
            sanitario(s), 🚿, 🛁, 🚽""",
            tag="room",
        ),
        driver="rooms",
        has_usual=True,
        step_weight=-0.5,
        phrase=("{n:n} bathrooms", "{n:n} banheiros"),
        phrase_for_one=("1 bathroom", "1 banheiro"),
        asked_as=("the number of bathrooms", "o número de banheiros"),
        ask_order=5,
        buttons=(1, 2, 3, 4),
    ),
    "parking": Fact(
        ("parking spaces", "vagas"),
        help="Spaces. 0 means none",
        bounds=(0, 50),
        whole=True,
        in_tables=InTables(
            ("parking garage car", "vaga vg vgs garagem garagens estacionamento carro"),
            beside="total low space",
        ),
        in_text=InText(
            """vaga(s)( de garage(m|ns)| na garagem| garagem), vg(s), garage(m|ns), gar,
            (car )(parking|garage|garages)( space(s)| spot(s)), car space(s), 🚗, 🚘, 🚙""",
            tag="room",
        ),
        trend="rising",
        has_usual=True,
        phrase=("{n:n} parking spaces", "{n:n} vagas"),
        phrase_for_one=("1 parking space", "1 vaga"),
        phrase_for_none=("no parking", "sem vaga"),
        asked_as=("the number of parking spaces", "o número de vagas"),
        ask_order=2,
        buttons=(0, 1, 2, 3),
    ),
    "floor": Fact(
        ("floor", "andar"),
        bounds=(0, 100),
        whole=True,
        dispensable=True,
        flats_only=True,
        in_tables=InTables(("floor storey story", "andar pavimento"), beside="level"),
        driver="building",
        step_weight=-0.2,
        phrase=("floor {n:n}", "andar {n:n}"),
    ),
    "building_floors": Fact(
        ("floors in the building", "andares do prédio"),
        bounds=(1, 100),
        whole=True,
        dispensable=True,
        flats_only=True,
        in_tables=InTables(
            ("floors storeys stories", "andares pavimentos"),
            beside="total building",
            others=(("floor total", "building"),),
        ),
        in_text=InText("andares, pavimentos, floors, store(y|ys), stor(y|ies)"),
        driver="building",
        step_weight=-0.5,
        phrase=("{n:n}-storey building", "prédio de {n:n} andares"),
    ),
    "age": Fact(
        ("age", "idade"),
        unit=("years", "anos"),
        help="Of the building, in years",
        bounds=(0, 300),
        dispensable=True,
        in_tables=InTables(("age", "idade"), beside="year building built"),
        driver="building",
        trend="falling",
        has_usual=True,
        phrase=("{n:n} years old", "{n:n} anos"),
        phrase_for_one=("1 year old", "1 ano"),
        asked_as=("the building's age", "a idade da construção"),
        ask_order=1,
        buttons=(1, 5, 10, 20, 40),
    ),
    "year_built": Fact(
        ("year built", "ano de construção"),
        help="Or of a delivery to come. It gives the age at the valuation month",
        bounds=(1500, 2100),
        whole=True,
        dispensable=True,
        trend="unseen",
        phrase=("year built {n:.0f}", "ano de construção {n:.0f}"),
    ),
    "lot_m2": Fact(
        ("lot", "terreno"),
        unit=("m²", "m²"),
        help="A house's land, in m²",
        short_flag="--lot",
        bounds=(20, 1_000_000),
        dispensable=True,
        houses_only=True,
        trend="unseen",
        phrase=("a lot of {n:n} m²", "terreno de {n:n} m²"),
    ),
    "condition": Fact(
        ("condition", "estado de conservação"),
        help="Only if it is stated: silence is not good",
        grades={
            "off_plan": ("off plan", "na planta"),
            "new": ("new", "novo"),
            "renovated": ("renovated", "reformado"),
            "good": ("in good condition", "em bom estado"),
            "to_renovate": ("in need of renovation", "para reformar"),
        },
        headings="(estado (de )?)?conservacao|estado|condicao|(state of )?(repair|conservation)|"
        "(fase|estagio|status|situacao) (da )?obra|(property|home|construction) (condition|stage)",
        synonyms={
            "off_plan": "planta|(pre )?lancamento|em (construcao|obras?)|under construction",
            "new": "nova|(imovel|brand) (novo|new)|recem (construid[oa]|entregue)|nunca habitad[oa]",
            "renovated": "((recem|tod[oa]|totalmente) )?(reformad|renovad)[oa]|refurbished|remodell?ed",
            "good": "(em )?(muito )?(bo[ma]|otim[oa]|excelente)( estado)?|(bem )?conservad[oa]|"
            "(very good|good|great|excellent)( condition)?",
            "to_renovate": "(a |p |para )?reformar|(precisa(ndo)?|necessita|para)( de)? reformas?|ruim|"
            "(mau|pessim[oa])( estado)?|reparos importantes|needs (work|renovation)|poor|bad|fixer upper",
        },
    ),
    "standard": Fact(
        ("standard", "padrão"),
        help="Of the building and its finish",
        grades={
            "simple": ("simple standard", "padrão simples"),
            "medium": ("medium standard", "padrão médio"),
            "high": ("high standard", "alto padrão"),
        },
        headings="(padrao (de |da )?)?(acabamento|construtivo)|padrao (de |da )?construcao|"
        "(building|finish|construction) (standard|quality)|finish",
        synonyms={
            "simple": "(padrao )?(simples|baix[oa]|popular|economico|basico)( padrao)?|low|basic|economy",
            "medium": "(padrao )?(medi[oa]|normal)( padrao)?|average|mid",
            "high": "(padrao )?(alt[oa]|altissimo|superior|fino|luxo)( padrao)?|luxury|high end",
        },
    ),
    "sea": Fact(
        ("sea front or view", "frente ou vista para o mar"),
        help="front: on the beachfront. view: the sea is seen from the home",
        grades={
            "front": ("on the beachfront", "frente para o mar"),
            "view": ("sea view", "vista para o mar"),
        },
        headings="mar|vista|view|posicao (d?o |ao )?mar",
        synonyms={
            "front": "(de )?frente (ao |pro |para (o )?|p )?mar|beira mar|pe na areia|"
            "(beach|ocean|sea) ?front",
            "view": "vista (d?o |ao |pro |para (o )?|p )?mar|mar|sea|ocean|(sea|ocean) ?views?",
        },
    ),
    "furnished": Fact(
        ("furniture", "mobília"),
        help="Whether it comes with its furniture",
        grades={False: ("unfurnished", "sem mobília"), True: ("furnished", "mobiliado")},
        headings="mobiliad[oa]|moveis|furnishing",
        synonyms={
            False: "nao mobiliad[oa]|sem moveis|vazi[oa]|not furnished",
            True: "((tod[oa]|totalmente) )?mobiliad[oa]|com (mobilia|moveis)|fully furnished",
        },
    ),
    "condo_fee": Fact(
        ("condo fee", "condomínio"),
        unit=("R$ a month", "R$ por mês"),
        help="R$ a month",
        bounds=(0, 50_000),
        dispensable=True,
        in_tables=InTables(
            ("condo condominium hoa", "condominio cond condominial"),
            beside="value price fee month",
            others=(("admin fee", "value month"),),
        ),
        in_text=InText(
            """(taxa de |valor d(o|e) |taxa )(condominio|cond|condo), (taxa|cota) condominial, condo fee(s),
            hoa( fee(s)), condomino, condominium fee""",
            tag="money",
        ),
        driver="fees",
        phrase=("condo fee {n:money}", "condomínio {n:money}"),
        asked_as=("the condo fee", "o valor do condomínio"),
        ask_order=4,
    ),
    "iptu": Fact(
        ("IPTU", "IPTU"),
        unit=("R$ a year", "R$ por ano"),
        help="Property tax, R$ a year",
        bounds=(0, 500_000),
        dispensable=True,
        in_tables=InTables(
            ("iptu tax", "iptu"), beside="value price fee year", others=(("iptu month", "value price fee"),)
        ),
        in_text=InText("(valor d(o|e) )iptu, property tax(es)", tag="money"),
        driver="fees",
        phrase=("IPTU {n:money} a year", "IPTU {n:money} por ano"),
    ),
    "amenities": Fact(("amenities", "comodidades"), help=", ".join(AMENITIES), driver="amenities"),
    "latitude": Fact(
        ("latitude and longitude", "latitude e longitude"),
        bounds=(-34, 6),
        dispensable=True,
        in_tables=InTables(("latitude lat", "latitude lat"), beside="address location url"),
        driver="street",
    ),
    "longitude": Fact(
        ("longitude", "longitude"),
        bounds=(-74, -28),
        dispensable=True,
        in_tables=InTables(
            ("longitude lon lng long", "longitude lon lng long"), beside="address location url"
        ),
        driver="street",
    ),
    "date": Fact(("date", "data")),
}
# The facts that are numbers.
BOUNDS = {name: fact.bounds for name, fact in FACTS.items() if fact.bounds}
# The facts that grade a home, and each value's code.
GRADES = {name: {value: code for code, value in enumerate(f.grades)} for name, f in FACTS.items() if f.grades}
# A model takes all of these as numbers. A year built reaches it as an age: see `avm.home.ages`.
NUMERIC = tuple(name for name in (*BOUNDS, *GRADES) if name != "year_built")
POINT = ("latitude", "longitude")
PLACE_FACTS = ("state", "city", "neighborhood", "address", "cep", *POINT)
FLAT_FACTS = tuple(name for name, fact in FACTS.items() if fact.flats_only)
HOUSE_FACTS = tuple(name for name, fact in FACTS.items() if fact.houses_only)
# Homes of one building have these in common.
BUILDING_FACTS = ("age", "building_floors", "standard", "amenities")
ROOMS = ("bedrooms", "suites", "bathrooms", "parking")
FEES = ("condo_fee", "iptu")
# Portals write R$ 0, R$ 0,01 or R$ 1 for a fee that was not given.
PLACEHOLDER_FEE = 10
# Under this a sale price is a rent or a placeholder; no home in Brazil has been listed above it.
PRICE_BOUNDS = (10_000, 300_000_000)
# A month's rent. Under this it is a day's or a placeholder, and over it a sale price.
RENT_BOUNDS = (250, 150_000)


def label(name: str) -> Message:
    """The words for a fact, an amenity, a type of home or a kind of price."""
    return FACTS[name].label if name in FACTS else Message(name)

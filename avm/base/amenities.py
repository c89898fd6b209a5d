"""The one table of amenities. It is here because the messages take their names from it."""

from typing import NamedTuple


class Amenity(NamedTuple):
    english: str
    portuguese: str
    pattern: str  # how people and portals write it. It matches `folding.words`


AMENITIES = {
    "barbecue": Amenity(
        "barbecue", "churrasqueira", r"churrasqueiras?|churras|barbecue(?: grill)?|bbq|grill"
    ),
    "pool": Amenity("pool", "piscina", r"piscinas?|(?:swimming )?pool"),
    "playground": Amenity("playground", "playground", r"playground|parquinho|parque infantil"),
    "sauna": Amenity("sauna", "sauna", r"saunas?"),
    "gym": Amenity("gym", "academia", r"academia|gym|fitness|(?:sala de )?ginastica"),
    "doorman": Amenity(
        "24-hour doorman",
        "portaria 24h",
        r"(?:portaria|porteiro|concierge)(?: 24(?: ?h(?:oras|rs?|s)?| 7)?)?|(?:24 ?h(?:ours?)? )?doorman",
    ),
    "security": Amenity(
        "security system",
        "sistema de segurança",
        r"(?:sistema de )?seguranca(?: 24 ?h(?:oras)?)?|security(?: system)?|"
        r"circuito de tv|cftv|cctv|^tv$",
    ),
    "party_room": Amenity("party room", "salão de festas", r"(?:salao de )?festas?|party (?:room|hall)"),
    "game_room": Amenity("game room", "salão de jogos", r"(?:sala[o]? de )?jogos|games? room"),
    "elevator": Amenity("elevator", "elevador", r"elevador(?:es)?|elevators?|lift"),
    "furnished": Amenity("furnished", "mobiliado", r"mobiliad[oa]|furnished"),
    "gated": Amenity("gated", "condomínio fechado", r"condominio fechado|gated(?: community)?"),
    "balcony": Amenity("balcony", "varanda", r"varandas?(?: gourmet)?|sacadas?|balcony"),
    "pets": Amenity(
        "pets allowed",
        "aceita animais",
        r"animais permitidos|permitido animais|aceita (?:pets?|animais)|pets(?: allowed)?",
    ),
    "electric_gate": Amenity("electric gate", "portão eletrônico", r"portao eletronico|electr(?:on)?ic gate"),
    "sports_court": Amenity(
        "sports court",
        "quadra poliesportiva",
        r"quadra (?:poliesportiva|de esportes?|esportiva)|sports court",
    ),
    "playroom": Amenity("playroom", "brinquedoteca", r"brinquedoteca|playroom"),
}

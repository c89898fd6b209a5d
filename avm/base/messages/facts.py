"""The names of types, amenities and kinds of price. `avm.home.facts` has those of the facts."""

from avm.base.amenities import AMENITIES

MESSAGES = {
    "with_unit": ("{words} ({unit})", "{words} ({unit})"),
    "fact_and_number": ("{fact}: {n:n2}", "{fact}: {n:n2}"),
    "price": ("price", "preço"),
    "rent": ("rent", "aluguel"),
    "estimate": ("estimate", "estimativa"),
    "place": ("place", "local"),
    "any_type": ("any", "todos"),
    "home": ("home", "imóvel"),
    "apartment": ("apartment", "apartamento"),
    "penthouse": ("penthouse", "cobertura"),
    "studio": ("studio", "kitnet"),
    "house": ("house", "casa"),
    "condo_house": ("house in a gated community", "casa em condomínio"),
    "land": ("land", "terreno"),
    "commercial": ("commercial or other non-residential property", "imóvel comercial ou não residencial"),
    **{name: (amenity.english, amenity.portuguese) for name, amenity in AMENITIES.items()},
    "nothing_read": ("No facts were found", "Nenhum dado foi encontrado"),
    "asking": ("asking prices", "preços de anúncio"),
    "sold": ("sale prices", "preços de venda"),
    "assessed": ("assessed values", "valores de avaliação fiscal"),
}

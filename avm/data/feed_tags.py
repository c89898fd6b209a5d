"""The one table of where each dialect of feed keeps each field.

Agencies mix the dialects, so any of a field's tags is read in any feed: in any case, at any depth, and
with or without "_" and "-".
"""

from typing import NamedTuple


class Tags(NamedTuple):
    """Each is a list of tags, best first."""

    vrsync: str
    carga: str  # ZAP and Kenlo
    chaves_na_mao: str
    open_navent: str  # Imovelweb. A `caracteristica` goes by its id, and a `preco` by its operation
    others: str = ""


_FIELDS = {
    "id": Tags("ListingID", "CodigoImovel", "referencia", "codigoAnuncio", "codigo"),
    "title": Tags("Title", "TituloImovel", "titulo", "titulo"),
    "description": Tags("Description", "Observacao", "descritivo", "descricao"),
    "url": Tags("DetailViewUrl", "", "link_cliente", "", "url link"),
    "usage": Tags("UsageType", "", "finalidade", ""),
    "type": Tags("PropertyType", "TipoImovel", "tipo", "tipo"),
    "subtype": Tags("", "SubTipoImovel CategoriaImovel", "", "subTipo"),
    "type_code": Tags("", "", "", "idTipo"),
    "subtype_code": Tags("", "", "", "idSubTipo"),
    "operation": Tags("TransactionType", "", "transacao transacao2", "", "finalidade"),
    "sale_price": Tags("", "PrecoVenda", "", "VENTA", "SalePrice ValorVenda"),
    "rent": Tags("RentalPrice", "PrecoLocacao", "valor_locacao", "ALQUILER", "RentPrice ValorAluguel"),
    "daily_rent": Tags("", "PrecoLocacaoTemporada", "", ""),
    "either_price": Tags("ListPrice", "", "valor", "", "Price Preco"),
    "rent_period": Tags("", "", "periodo_locacao", ""),
    # A total or a plot's area is never the usable one.
    "usable_area": Tags(
        "LivingArea UsableArea", "AreaUtil", "area_util", "CFT101", "PrivateArea AreaPrivativa"
    ),
    "built_area": Tags("ConstructedArea", "", "", "", "BuiltArea AreaConstruida"),
    "lot_m2": Tags("LotArea", "", "", "", "LotSize LandArea AreaTerreno AreaDoTerreno AreaLote"),
    "bedrooms": Tags("Bedrooms", "QtdDormitorios", "quartos", "CFT2", "Dormitorios"),
    "suites": Tags("Suites", "QtdSuites", "suites", "CFT4"),
    "bathrooms": Tags("Bathrooms", "QtdBanheiros", "banheiro", "CFT3", "Banheiros"),
    "parking": Tags("Garage", "QtdVagas", "garagem", "CFT7", "Garages ParkingSpaces Vagas"),
    "floor": Tags("UnitFloor", "", "", "", "Andar"),
    "building_floors": Tags("Floors", "QtdAndar", "", ""),
    "year_built": Tags("YearBuilt", "AnoConstrucao", "", ""),
    "age": Tags("", "", "", "CFT5"),
    "condo_fee": Tags(
        "PropertyAdministrationFee", "PrecoCondominio", "valor_condominio", "CFT6",
        "CondominiumFee CondoFee Condominio",
    ),
    "iptu": Tags("YearlyTax Iptu", "ValorIPTU", "valor_iptu", "CFT400"),
    "condition": Tags(
        "", "", "", "",
        "Condition Conservacao EstadoConservacao EstadoDeConservacao ConstructionStatus FaseObra"
    ),
    "standard": Tags("", "PadraoImovel", "", "", "Standard Padrao PadraoAcabamento"),
    "sea": Tags("", "", "", "", "Sea"),
    "furnished": Tags("", "Mobiliado", "", "", "Furnished"),
    "features": Tags("Feature", "", "item", ""),
    "state": Tags("State", "UF", "estado", ""),
    "city": Tags("City", "Cidade", "cidade", ""),
    "neighborhood": Tags("Neighborhood", "Bairro", "bairro", "", "Neighbourhood"),
    "locality": Tags("", "", "", "localidade"),  # "neighbourhood,city,state,Brasil"
    "street": Tags("Address", "Endereco", "endereco", "endereco", "Street Logradouro"),
    "number": Tags("StreetNumber", "Numero", "numero", ""),
    "cep": Tags("PostalCode", "CEP", "cep", "codigoPostal", "ZipCode"),
    "latitude": Tags("Latitude", "Latitude", "latitude", "latitude", "Lat"),
    "longitude": Tags("Longitude", "Longitude", "longitude", "longitude", "Lng Lon"),
    "photos": Tags("Media", "Fotos", "fotos", "multimidia"),
}  # fmt: skip


def plain_tag(tag: str) -> str:
    return tag.rpartition("}")[2].lower().replace("_", "").replace("-", "")


TAGS = {name: tuple(dict.fromkeys(map(plain_tag, " ".join(tags).split()))) for name, tags in _FIELDS.items()}

# The dialects' own words and codes.
TYPE_NAMES = {
    "home": "house",
    "condo": "condo_house",
    "agricultural": "land",
    "edificio residencial": "commercial",
}
TYPE_CODES = {
    "2": "apartment",
    "2/26": "penthouse",
    "1": "house",
    "1/6": "condo_house",
    "1003": "land",
    "1004": "land",
    "1005": "commercial",
}
COMMERCIAL_USES = ("commercial", "comercial", "co")
OPERATION_CODES = {"v": "sale", "l": "rent"}
# How many months a figure covers. A day or a week is not here.
MONTHS = {
    "": 1,
    "monthly": 1,
    "mensal": 1,
    "1": 1,
    "quarterly": 3,
    "yearly": 12,
    "annual": 12,
    "anual": 12,
    "3": 12,
}
# Tags that hold 1 or 0, besides those that are named as an amenity.
FLAGS = {"frentemar": "frente para o mar", "vistamar": "vista para o mar", "reformado": "reformado"}

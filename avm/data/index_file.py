"""A price index from a table with a city, a month and the index: FipeZap's columns, or the English ones."""

from pathlib import Path

import numpy as np

from avm.base.errors import InputError
from avm.base.folding import words
from avm.base.series import Series
from avm.data import cells
from avm.data.headers import heading_key
from avm.data.sheets import read_sheet
from avm.places.indexes import NATIONAL

COLUMNS = {
    "city": ("cidade", "city"),
    "date": ("data", "date", "mes", "month"),
    "index": ("idx total", "index", "indice"),
}
COUNTRY = ("indice fipezap", "brasil", "brazil", "")


def read_index(path: Path) -> dict[str, Series]:
    sheet = read_sheet(path, lambda text: any(heading_key(text) in names for names in COLUMNS.values()))
    found = {
        f: i for f, names in COLUMNS.items() for i, h in enumerate(sheet.header) if heading_key(h) in names
    }
    if len(found) < len(COLUMNS):
        raise InputError(f"{path.name} is not a price index: it needs the columns city, date and index.")
    cities = cells.each(sheet.cells[found["city"]], lambda cell: words(str(cell)))
    months = cells.read_months(sheet.cells[found["date"]], "date", "day-first")
    values = cells.read_numbers(sheet.cells[found["index"]], "index", (1, 999))
    index = {}
    for city in dict.fromkeys(cities):
        rows = np.flatnonzero((cities == city) & np.isfinite(months) & np.isfinite(values) & (values > 0))
        if len(rows):
            rows = rows[np.argsort(months[rows])]
            span = np.arange(months[rows[0]], months[rows[-1]] + 1)
            levels = np.interp(span, months[rows], np.log(values[rows]))
            index[NATIONAL if city in COUNTRY else city] = Series.of(int(span[0]), levels)
    if not index:
        raise InputError(f"{path.name} has no row with both a date and an index above zero.")
    return index

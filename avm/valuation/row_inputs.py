"""A table's own columns, as they are written back beside the results."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from avm.data import writing
from avm.data.cells import each
from avm.data.table import Table
from avm.home.facts import BOUNDS


class Inputs:
    """Several sheets make one table, with a first column that names each row's."""

    def __init__(self, table: Table, with_numbers: bool) -> None:
        self.table, self.with_numbers = table, with_numbers
        self.positions = [_numbered(part.sheet.header) for part in table.parts]
        self.keys = list(dict.fromkeys(key for position in self.positions for key in position))
        self.header = [heading for heading, _ in self.keys]
        if len(table.parts) > 1:
            self.header.insert(0, "sheet")

    def columns(self, labels: pd.Index) -> Iterator[Sequence[Any]]:
        number, rows = self.table.locate(labels)
        part = self.table.parts[number]
        cells = part.sheet.cells.loc[rows]
        if len(self.table.parts) > 1:
            yield [part.sheet.tab] * len(cells)
        for key in self.keys:
            column = self.positions[number].get(key)
            if column is None:
                yield [""] * len(cells)
            elif self.with_numbers and part.sources.get(column) in (*BOUNDS, "loan", "appraised"):
                yield each(cells[column], writing.as_number).tolist()
            else:
                yield cells[column].tolist()


def _numbered(header: Sequence[str]) -> dict[tuple[str, int], int]:
    """Each column by its heading, and by which use of that heading it is."""
    seen: Counter[str] = Counter()
    positions = {}
    for column, heading in enumerate(header):
        seen[heading] += 1
        positions[heading, seen[heading]] = column
    return positions

"""Builds `rates.csv`, the official rates that the costs and the trends use.

python -m avm_models.rates ../shared/data
"""

import csv
import sys
from pathlib import Path

from avm_models import RATES


def build(data: Path) -> str:
    """IPCA and the CDI are chained into indexes, so that the change over any period is one division."""
    lines, levels = ["month,ipca,cdi,loan_percent"], {"ipca_percent": 100.0, "cdi_percent": 100.0}
    with (data / "index" / "rates.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            cells = []
            for name in levels:
                levels[name] *= 1 + float(row[name] or 0) / 100
                cells.append(f"{levels[name]:.4f}" if row[name] else "")
            lines.append(",".join([row["date"], *cells, row["mortgage_percent_a_year"]]))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    RATES.write_text(build(Path(sys.argv[1])), encoding="utf-8")

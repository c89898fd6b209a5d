"""The starter model, and tables of Brazil's places. `CREDITS.md` has the tables' sources and licences."""

from pathlib import Path

_HERE = Path(__file__).parent
STARTER = _HERE / "starter.avm"
CENSUS = _HERE / "census.zip"
CEPS = _HERE / "ceps.zip"
OUTLINES = _HERE / "outlines.zip"
EFFECTS = _HERE / "effects"
POINTS = _HERE / "points.zip"
COAST = _HERE / "coast.zip"
USUAL_AGES = _HERE / "usual_ages.csv"
RATES = _HERE / "rates.csv"
COMMANDS = _HERE / "commands.npz"
COMMAND_TAGS = _HERE / "command_tags.npz"

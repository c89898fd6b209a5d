"""The starter model and the names of Brazil's municipalities. `python -m avm_models.recipe` builds both."""

from pathlib import Path

STARTER = Path(__file__).with_name("starter.avm")
MUNICIPALITIES = Path(__file__).with_name("municipalities.json")

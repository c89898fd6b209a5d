"""Checks a built model for absurd figures: `python -m avm_models.sweep [MODEL]`. Fails if it has any."""

import sys
from pathlib import Path

from avm.model.file import load
from avm.training.sweep import describe, sweep
from avm_models import STARTER

if __name__ == "__main__":
    figures = sweep(load(Path(sys.argv[1] if sys.argv[1:] else STARTER)))
    absurd = figures[figures["is_absurd"]]
    print(f"{len(absurd):,} of {len(figures):,} figures are absurd")
    sys.exit(describe(absurd) if len(absurd) else 0)

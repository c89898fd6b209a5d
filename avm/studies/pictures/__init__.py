"""The paper's three experiments with photos. They need the `pictures` extra."""

from importlib.util import find_spec

from avm.base.errors import InputError


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "PIL"))):
        raise InputError(
            "--pictures needs the extra avm-brasil[pictures]. In the project's folder, run: pip install "
            '".[pictures]"'
        )

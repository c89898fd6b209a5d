"""`avm shortlist`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument

from avm import Appraiser, AvmError, InputError
from avm.cli import options as o
from avm.cli.console import show
from avm.valuation import DEFAULT_LEVEL


def shortlist(
    homes: Annotated[
        list[str], Argument(metavar="HOME HOME…", help="Each a text in quotes, a link or a saved page.")
    ],
    operation: o.TableOperation = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    level: o.Level = DEFAULT_LEVEL,
    as_of: o.AsOf = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Set 2 to 10 homes side by side, and rank them by price against value."""
    from avm.chat import language_for
    from avm.listings import check_count, is_link, rank_homes
    from avm.views import shortlist_card

    model = o.model_of(model, office)
    sources = [Path(home) if _is_a_file(home) and not is_link(home) else home for home in homes]
    typed = " ".join(one for one in sources if isinstance(one, str) and not is_link(one))
    language = lang or ("en" if as_json else language_for(typed, "en"))
    try:
        check_count(len(homes))
        found = rank_homes(
            Appraiser(model, index), sources, operation=operation, level=level, as_of=as_of, language=language
        )
    except AvmError as error:
        raise InputError(error.text(language)) from error
    show(found, shortlist_card(found), as_json)


def _is_a_file(home: str) -> bool:
    """Or is meant as one. Unlike `Path.is_file`, `isfile` takes a text that is too long for a name."""
    return os.path.isfile(home) or home.lower().endswith((".html", ".htm", ".txt"))  # noqa: PTH113

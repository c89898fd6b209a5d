"""`avm`. Results go to stdout and notes to stderr. Exit 2 is bad input or a refusal."""

import atexit
import gc
import io
import os
import re
import sys

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"commands": ["app"]})


def main() -> None:
    _shorten_start_and_exit()
    from avm import AvmError
    from avm.base import Language, files, say
    from avm.cli.commands import app_for
    from avm.cli.console import note

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    language: Language = "pt" if re.search(r"--lang(?:uage)?[ =]pt\b", " ".join(sys.argv)) else "en"
    try:
        app_for(sys.argv[1:])()
    except AvmError as error:
        note(error.text(language))
        sys.exit(2)
    except OSError as error:  # of a cache, a temporary file or stdout
        note(say("cannot_finish", language, cause=files.cause_of(error)))
        sys.exit(2)


def _shorten_start_and_exit() -> None:
    """To be called before anything large is imported."""
    # Imports and a model make some 200,000 objects that all stay, so searching them for garbage finds none.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    # Else pydantic reads every installed package's metadata, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")

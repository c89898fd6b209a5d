"""Where folds run: on this machine's cores, or on a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from avm.base.errors import InputError

CONNECT_SECONDS = 10


@contextmanager
def workers(scheduler: str | None) -> Iterator[None]:
    if not scheduler:
        yield
        return
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In the project\'s folder, run: pip install ".[dask]"'
        ) from None
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}. Check the address.") from error
    with client, parallel_config(backend="dask"):
        yield

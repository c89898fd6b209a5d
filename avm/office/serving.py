"""The model that a door values with. A new file is taken up with no restart."""

import logging
import os
import threading
from pathlib import Path

from avm.base.errors import AvmError
from avm.office.office import Office
from avm.valuation.appraiser import Appraiser, PathLike
from avm_models import STARTER

log = logging.getLogger(__name__)
Stamp = tuple[int, ...] | None


def model_file(model: PathLike | None, office: Office | None) -> Path:
    """The one that is named, else the office's, else `AVM_MODEL`'s, else the starter."""
    if model:
        return Path(model)
    if office and office.model_path.exists():
        return office.model_path
    return Path(os.environ.get("AVM_MODEL") or STARTER)


class Models:
    """What a server holds in place of one `Appraiser`. Safe to share between threads.

    A bad file at the start is an error. Given an `Appraiser`, it serves that one for good.
    """

    def __init__(
        self,
        model: PathLike | Appraiser | None = None,
        index: PathLike | None = None,
        office: Office | None = None,
    ) -> None:
        self.office = office
        self._index = index or os.environ.get("AVM_INDEX")
        self._lock = threading.Lock()
        self._starter: Appraiser | None = None
        self._is_fixed = isinstance(model, Appraiser)
        self._named = None if isinstance(model, Appraiser) else model
        self._seen = self._stamps()  # before the load, so that a change during it is not missed
        self._appraiser = model if isinstance(model, Appraiser) else self._load()

    def current(self) -> Appraiser:
        """The newest sound model. Hold it for a whole request, so that one answer has one model."""
        if self._is_fixed:
            return self._appraiser
        with self._lock:
            stamps = self._stamps()
            if stamps != self._seen:
                self._seen = stamps  # a damaged file is tried, and logged, once
                self._take_up()
            return self._appraiser

    def public(self) -> Appraiser:
        """For guests. Beside an office, any model but the starter may hold its homes."""
        if not self.office:
            return self.current()
        if not self._starter:
            self._starter = Appraiser(STARTER)
        return self._starter

    def _load(self) -> Appraiser:
        return Appraiser(model_file(self._named, self.office), self._index)

    def _take_up(self) -> None:
        try:
            appraiser = self._load()
            appraiser.model.check_whole()
            for operation in appraiser.operations:
                appraiser.screen_for(operation)
        except (AvmError, OSError) as error:
            log.error("keeping the old model: %s", error)
            return
        self._appraiser = appraiser
        log.info("took up the model %.12s", appraiser.model.sha256)

    def _stamps(self) -> tuple[Stamp, ...]:
        paths = (
            self._named or os.environ.get("AVM_MODEL"),
            self.office.model_path if self.office and not self._named else None,
            self._index,
        )
        return tuple(_stamp(Path(path)) for path in paths if path)


def _stamp(path: Path) -> Stamp:
    """It changes when the file is written, replaced, removed or made readable."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

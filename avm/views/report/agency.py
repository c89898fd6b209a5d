"""Whose letterhead a report carries."""

import os
from pathlib import Path
from typing import Self

from avm.base import limits
from avm.base.errors import InputError
from avm.base.message import Message
from avm.views.report.images import read_logo


class Agency:
    """`logo` is an image's path or its bytes. One that cannot be used raises `InputError` at once."""

    def __init__(
        self, name: str | None = None, creci: str | None = None, logo: Path | str | bytes | None = None
    ) -> None:
        self.name = checked_name(name, "agency")
        self.creci = checked_name(creci, "creci")
        if self.creci and "creci" not in self.creci.lower():
            self.creci = f"CRECI {self.creci}"
        self.logo = None if logo is None else read_logo(logo)

    @classmethod
    def from_environment(
        cls, name: str | None = None, creci: str | None = None, logo: Path | str | bytes | None = None
    ) -> Self:
        """What is not given comes from `AVM_AGENCY`, `AVM_CRECI` and `AVM_LOGO`."""
        return cls(
            os.environ.get("AVM_AGENCY") if name is None else name,
            os.environ.get("AVM_CRECI") if creci is None else creci,
            (os.environ.get("AVM_LOGO") or None) if logo is None else logo,
        )


def checked_name(text: str | None, field: str) -> str:
    name = " ".join((text or "").split())
    if len(name) > limits.NAME_CHARS:
        raise InputError(Message("report_long_name", text=name, most=limits.NAME_CHARS), field)
    return name

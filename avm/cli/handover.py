"""The report that `avm appraise` and `avm listing` write for an owner."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from avm import Appraisal, Appraiser, InputError
from avm.base import files
from avm.cli.console import note

if TYPE_CHECKING:
    from avm.listings import Judgement

_PANEL = "Report"
File = Annotated[
    Path | None, Option(metavar="FILE", help="Also write a report: .pdf or .html.", rich_help_panel=_PANEL)
]
AgencyName = Annotated[
    str | None, Option(help="Its letterhead. Default: AVM_AGENCY.", rich_help_panel=_PANEL)
]
Creci = Annotated[str | None, Option(help="Default: AVM_CRECI.", rich_help_panel=_PANEL)]
Logo = Annotated[Path | None, Option(help="A PNG or JPEG. Default: AVM_LOGO.", rich_help_panel=_PANEL)]
Client = Annotated[str | None, Option(help="Whom it is for.", rich_help_panel=_PANEL)]
Photo = Annotated[Path | None, Option(help="Of the home: a JPEG or PNG.", rich_help_panel=_PANEL)]
AskingPrice = Annotated[
    str | None, Option(help="The owner's price. It never moves the value.", rich_help_panel=_PANEL)
]


class Handover:
    """Made before any work, so that a bad file name, logo or photo is refused at once."""

    def __init__(
        self,
        path: Path,
        inputs: Iterable[Path | None],
        agency: str | None,
        creci: str | None,
        logo: Path | None,
        client: str | None,
        photo: Path | None,
    ) -> None:
        from avm.views import Agency, read_photo, report_format

        files.check_output(path, [*inputs, logo, photo])
        self.path, self.format, self.client = path, report_format(path), client
        self.agency = Agency.from_environment(agency, creci, logo)
        self.photo = read_photo(photo) if photo else None

    def write(
        self, appraiser: Appraiser, subject: "Appraisal | Judgement", asking_price: float | None = None
    ) -> None:
        from avm.views import home_report

        content = home_report(
            appraiser,
            subject,
            self.format,
            asking_price=asking_price,
            agency=self.agency,
            client=self.client,
            photo=self.photo,
        )
        with files.write_atomically(self.path) as file:
            file.write(content)
        note(f"wrote {self.path}")


def requested(
    path: Path | None,
    inputs: Iterable[Path | None],
    agency: str | None,
    creci: str | None,
    logo: Path | None,
    client: str | None,
    photo: Path | None,
    asking_price: str | None = None,
) -> Handover | None:
    """None without --report. Then a flag that only a report shows is a mistake."""
    if path:
        return Handover(path, inputs, agency, creci, logo, client, photo)
    flags = {
        "agency": agency,
        "creci": creci,
        "logo": logo,
        "client": client,
        "photo": photo,
        "asking-price": asking_price,
    }
    for flag, value in flags.items():
        if value is not None:
            raise InputError(f"--{flag} is shown in a report. Add --report FILE.pdf, or leave it out.")
    return None

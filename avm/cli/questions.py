"""Questions about a model: `avm ask`, `places`, `metrics`, `explain` and `card`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from avm import Appraiser, AvmError, InputError
from avm.base import files, say
from avm.cli import options as o
from avm.cli.console import note, out, show

if TYPE_CHECKING:
    from avm.chat import Answer


def ask(
    text: list[str],
    after: Annotated[
        list[str] | None, Option(metavar="TEXT", help="An earlier message. Repeat it, oldest first.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Where to write the answer's file: .pdf, .png or .xlsx."),
    ] = None,
    photo: Annotated[Path | None, Option(help="Of the home, for its report.")] = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    index: o.Index = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Ask as in a chat: about a home, a listing's URL, a market, the model's error, or a term."""
    from avm import chat

    model = o.model_of(model, office)
    if output:
        files.check_output(output, [model, index, photo])
    language_model = chat.LanguageModel.from_environment()
    appraiser, conversation = Appraiser(model, index), None
    member = o.member_of(office)
    for earlier in after or ():
        conversation = chat.ask(appraiser, earlier, conversation, lang, language_model, member).conversation
    answer = chat.ask(appraiser, " ".join(text), conversation, lang, language_model, member)
    if answer.error:
        raise InputError(_with_choices(answer))
    if photo:
        answer = _with_photo(answer, photo)
    _write_attachment(answer, output)
    data = {
        "kind": answer.kind,
        "text": answer.card.text(),
        "result": answer.result and answer.result.model_dump(mode="json"),
    }
    show(data, answer.card, as_json)


def _with_choices(answer: "Answer") -> str:
    """A terminal has no buttons, so it lists what they would say."""
    text = answer.card.text()
    return "\n".join([text, *(f"  {one.label}" for one in answer.choices if one.label not in text)])


def _with_photo(answer: "Answer", path: Path) -> "Answer":
    from avm import chat, views

    photo = views.read_photo(path)
    attachments = tuple(chat.with_photo(one, photo) for one in answer.attachments)
    if attachments == answer.attachments:
        raise InputError("--photo is shown in a report. Ask for the report, or leave it out.")
    return replace(answer, attachments=attachments)


def _write_attachment(answer: "Answer", output: Path | None) -> None:
    if not answer.attachments:
        if output:
            raise InputError("This answer has no report or chart to write. Leave out --output.")
        return
    attachment = answer.attachments[0]
    if not output:
        note(say("add_output", answer.language, name=attachment.name))
        return
    if output.suffix.lower() != Path(attachment.name).suffix:
        raise InputError(f"Give --output a name that ends in {Path(attachment.name).suffix}.")
    content = attachment.make()
    with files.write_atomically(output) as file:
        file.write(content)
    note(f"wrote {output}")


def places(
    query: Annotated[list[str] | None, Argument(help="Part of a name. Default: every city.")] = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """List the places that a model covers, with counts, dates and test error."""
    from avm.valuation import find_places
    from avm.views import places_card

    model = o.model_of(model, office)
    appraiser = Appraiser(model)
    try:
        found = find_places(appraiser, " ".join(query or ()), len(appraiser.places.places))
    except AvmError as error:
        raise InputError(error.text(lang or "en")) from error
    card = places_card(found, appraiser.model, lang or "en")
    show({"places": [place.model_dump() for place in found]}, card, as_json)


def metrics(
    city: str | None = None,
    neighborhood: str | None = None,
    state: str | None = None,
    property_type: Annotated[str | None, Option("--type", "--property-type")] = None,
    operation: Annotated[
        Literal["sale", "rent"] | None, Option(help="Default: the model's main one.")
    ] = None,
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Show the model's error on held-out homes."""
    from avm.valuation import segment_metrics
    from avm.views import metrics_card

    model = o.model_of(model, office)
    language = lang or "en"
    tested = segment_metrics(
        Appraiser(model),
        state=state,
        city=city,
        neighborhood=neighborhood,
        property_type=property_type,
        operation=operation,
        language=language,
    )
    data = tested.metrics.model_dump() | tested.model_dump(exclude={"metrics"})
    show(data, metrics_card(tested, language, keys=()), as_json)


def explain(
    term: list[str],
    model: o.ModelFile = None,
    office: o.OfficeFolder = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Explain a term of the glossary, with this model's own value."""
    from avm import valuation
    from avm.chat import language_for
    from avm.views import glossary_card

    model = o.model_of(model, office)
    text = " ".join(term)
    language = lang or valuation.language_of_term(text) or language_for(text, "en")
    try:
        wanted = valuation.terms_in(text, language)
    except AvmError as error:
        raise InputError(error.text(language)) from error
    trained = Appraiser(model).model
    found = [valuation.explain(one, trained, language) for one in wanted]
    show(
        {"terms": [explanation.model_dump() for explanation in found]},
        glossary_card(found, language),
        as_json,
    )


def card(model: o.ModelFile = None, office: o.OfficeFolder = None, lang: o.Lang = None) -> None:
    """Print the model card in Markdown: sources, dates, tested error and limits."""
    from avm.views import model_card_text

    model = o.model_of(model, office)
    out(model_card_text(Appraiser(model), lang or "en"))

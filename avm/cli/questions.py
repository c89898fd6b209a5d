"""Questions about a model: `avm ask`, `places`, `metrics`, `explain` and `card`."""

from typing import Annotated, Literal

from typer import Argument, Option

from avm import Appraiser, AvmError, InputError
from avm.cli import options as o
from avm.cli.console import out, show


def ask(text: list[str], model: o.ModelFile = None, lang: o.Lang = None, as_json: o.Json = False) -> None:
    """Ask as in a chat: a home, a listing's URL, the model's error, or a term."""
    from avm import chat

    answer = chat.ask(Appraiser(model), " ".join(text), language=lang)
    if answer.error:
        raise InputError(answer.error.text(answer.language))
    result = answer.judgement or answer.appraisal or answer.tested
    data = {
        "kind": answer.kind,
        "text": answer.card.text(),
        "result": result and result.model_dump(mode="json"),
    }
    show(data, answer.card, as_json)


def places(
    query: Annotated[list[str] | None, Argument(help="Part of a name. Default: every city.")] = None,
    model: o.ModelFile = None,
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """List the places that a model covers, with counts, dates and test error."""
    from avm.valuation import find_places
    from avm.views import places_card

    appraiser = Appraiser(model)
    found = find_places(appraiser, " ".join(query or ()), len(appraiser.places.places))
    card = places_card(found, appraiser.model.main.basis, lang or "en")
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
    lang: o.Lang = None,
    as_json: o.Json = False,
) -> None:
    """Show the model's error on held-out homes."""
    from avm.valuation import segment_metrics
    from avm.views import metrics_card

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


def explain(term: list[str], model: o.ModelFile = None, lang: o.Lang = None, as_json: o.Json = False) -> None:
    """Explain a term of the glossary, with this model's own value."""
    from avm import valuation
    from avm.chat import language_for
    from avm.views import glossary_card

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


def card(model: o.ModelFile = None, lang: o.Lang = None) -> None:
    """Print the model card in Markdown: sources, dates, tested error and limits."""
    from avm.views import model_card_text

    out(model_card_text(Appraiser(model), lang or "en"))

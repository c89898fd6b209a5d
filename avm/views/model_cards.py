"""Cards about the model itself: its metrics, its places, its terms, and help."""

from collections.abc import Mapping, Sequence

from avm.base.message import Language, Message, say
from avm.base.months import month_text
from avm.home.vocabulary import Operation
from avm.measures.glossary import TERMS
from avm.measures.metrics import FUNCTIONS, WITHIN, Metrics, bands_met
from avm.model.model import Estimator, Model
from avm.valuation.appraiser import Appraiser
from avm.valuation.explaining import Explanation, Wanted, explain, show_value
from avm.valuation.segments import PlaceSummary, SegmentMetrics
from avm.views.cards import Card, Section, span

HEADLINE = "median_ape mape within_10 within_20 median_ae median_bias coverage cod prd".split()
# A chat message stays on one screen: this many places get a line, and up to this many are named.
DETAILED_PLACES, NAMED_PLACES = 10, 120
NAMED_SOURCES = 3


def wanted_for(key: str) -> Wanted:
    return Wanted("within", float(key[7:])) if key.startswith("within_") else Wanted(key)


def measure_lines(
    metrics: Metrics,
    language: Language,
    keys: Sequence[str] = (),
    intervals: Mapping[str, tuple[float, float]] | None = None,
) -> tuple[str, ...]:
    lines = []
    for key in keys or FUNCTIONS:
        value = measure_text(metrics, key, language, intervals.get(key) if intervals else None)
        lines.append(f"{wanted_for(key).name(language)}: {value}")
    return tuple(lines)


def measure_text(
    metrics: Metrics, key: str, language: Language, interval: Sequence[float] | None = None
) -> str:
    term, value = TERMS[wanted_for(key).key], getattr(metrics, key)
    if value is None:
        return say("not_defined", language, reason=metrics.why_undefined(key))
    text = show_value(term, value, language)
    if interval:
        low, high = (show_value(term, end, language) for end in interval)
        text += f" [{low} … {high}]"
    if term.band:
        verdict = "band_met" if bands_met(metrics)[key] else "band_missed"
        text += f" ({say(verdict, language, low=term.band[0], high=term.band[1])})"
    return text


def within_shares(metrics: Metrics) -> list[tuple[str, float]]:
    return [(f"±{percent}%", round(getattr(metrics, f"within_{percent}") or 0, 1)) for percent in WITHIN]


def refinement_lines(model: Model, language: Language) -> list[str]:
    """Empty unless the model refines the starter."""
    return [
        _refines_line(one.operation, int(one.own_homes.counts.sum()), language)
        for one in model.estimators
        if one.own_homes
    ]


def _refines_line(operation: Operation, count: int, language: Language) -> str:
    return say("refines_rent" if operation == "rent" else "refines_sale", language, count=count)


def metrics_card(tested: SegmentMetrics, language: Language, keys: Sequence[str] = HEADLINE) -> Card:
    lines = [say("metrics_headline", language, **tested.metrics.model_dump())]
    if tested.other_source:
        key = "metrics_other" if tested.other_source_is_local else "metrics_other_elsewhere"
        lines.append(say(key, language, **tested.other_source.model_dump()))
    if tested.grounding:
        key = "rests_on_index" if tested.grounding == "reference" else "rests_on_listings"
        lines.append(say(key, language))
    if tested.own_homes:
        lines.append(_refines_line(tested.operation, tested.own_homes, language))
    key = "rent_metrics_title" if tested.operation == "rent" else "metrics_title"
    return Card(
        title=say(key, language, segment=tested.segment),
        lines=tuple(lines),
        sections=(Section(say("measures_title", language), measure_lines(tested.metrics, language, keys)),),
        footer=f"{tested.held_out} {say('band_source', language)}",
    )


def places_card(places: Sequence[PlaceSummary], model: Model, language: Language) -> Card:
    """The first places in full, and the others by name."""
    lines = tuple(_place_line(place, language) for place in places[:DETAILED_PLACES])
    others: dict[str, list[str]] = {}
    for place in places[DETAILED_PLACES:NAMED_PLACES]:
        key = "places_by_index" if place.grounding == "reference" else "places_with_listings"
        star = "*" if len(place.operations) > 1 else ""
        others.setdefault(key, []).append(place.place + star)
    sections = tuple(Section(say(key, language), name_lines(names)) for key, names in others.items())
    footer = [say("places_footer", language, basis=Message(model.main.basis))]
    if model.about.refined:
        footer += [*refinement_lines(model, language), say("own_places_note", language)]
    if any(len(place.operations) > 1 for place in places[DETAILED_PLACES:NAMED_PLACES]):
        footer.insert(0, say("places_starred", language))
    if len(places) > NAMED_PLACES:
        footer.insert(0, say("places_more", language, n=len(places) - NAMED_PLACES))
    return Card(say("places_title", language), lines, sections, footer=" ".join(footer))


def name_lines(labels: Sequence[str]) -> tuple[str, ...]:
    """Neighbourhoods after their city, and cities after their state."""
    within: dict[str, list[str]] = {}
    for label in labels:
        plain = label.rstrip("*")
        name, _, wider = plain.rpartition(", " if ", " in plain else " - ")
        within.setdefault(wider if name else "", []).append((name or wider) + label[len(plain) :])
    return tuple(": ".join(filter(None, (wider, ", ".join(names)))) for wider, names in within.items())


def _place_line(place: PlaceSummary, language: Language) -> str:
    if place.grounding == "reference":
        line = say("place_by_index", language, place=place.place)
    elif place.grounding == "comparables":
        line = say("place_by_own_homes", language, place=place.place, count=place.count)
    elif not (place.count and place.price_per_m2):
        line = say("place_without_listings", language, place=place.place)
    else:
        key = "place_untested" if place.median_ape is None else "place_error"
        error = Message(key, error=place.median_ape)
        dates = span(place.data_from, place.data_to)
        line = say("place_line", language, **place.model_dump(), span=dates, error=error)
    if "rent" not in place.operations:
        return line
    return line + say("place_rents_too" if "sale" in place.operations else "place_rents_only", language)


def glossary_card(explanations: Sequence[Explanation], language: Language) -> Card:
    first, *others = (_term_section(term, language) for term in explanations)
    return Card(first.title, first.lines, tuple(others), footer=say("symbols", language))


def _term_section(term: Explanation, language: Language) -> Section:
    formula = say("formula_line", language, formula=term.formula)
    example = say("example_line", language, example=term.example)
    return Section(term.name, (term.meaning, formula, example, term.model_value))


def help_card(appraiser: Appraiser, language: Language) -> Card:
    book, footer = appraiser.places, " ".join(refinement_lines(appraiser.model, language))
    example = next((place for place in book.places if place.neighborhood), book.places[0])
    lines = say("help_examples", language, place=example.label, city=example.city.name).splitlines()
    return Card(say("help_title", language), tuple(f"• {line}" for line in lines), footer=footer)


def about_card(topic: str, model: Model, language: Language) -> Card:
    """`topic` is "laudo", "basis", "sources" or "method"."""
    basis = Message(model.main.basis)
    if topic == "laudo":
        laudo = (say("limit_laudo", language), say("laudo_lines", language))
        return Card(say("laudo_title", language), laudo)
    if topic == "sources":
        return _sources_card(model, language)
    lines = [say("about_basis", language, basis=basis, rows=model.main.description.rows)]
    lines += refinement_lines(model, language)
    if model.main.basis == "asking":
        lines.append(say("about_asking", language))
    if topic == "method":
        lines += [say("about_method", language), say("limit_unseen", language)]
    return Card(say("about_title", language), tuple(lines))


def _sources_card(model: Model, language: Language) -> Card:
    lines = [_sources_line(estimator, language) for estimator in model.estimators]
    lines += refinement_lines(model, language)
    indexes = {estimator.description.index_name for estimator in model.estimators}
    if names := sorted(filter(None, indexes)):
        lines.append(say("sources_index", language, names=names))
    return Card(say("data_title", language), tuple(lines), footer=say("sources_footer", language))


def _sources_line(estimator: Estimator, language: Language) -> str:
    sources, rows = estimator.description.sources, estimator.description.rows
    months = [month for source in sources for month in source.months or ()]
    dates = span(month_text(min(months)), month_text(max(months))) if months else span()
    names = [source.name for source in sources]
    named = names if len(names) <= NAMED_SOURCES else Message("many_sources", n=len(names))
    key = "rent_sources" if estimator.operation == "rent" else "sale_sources"
    return say(key, language, rows=rows, basis=Message(estimator.basis), span=dates, names=named)


def meaning_card(model: Model, language: Language) -> Card:
    """How to read an appraisal."""
    score = explain(Wanted("confidence_score"), model, language)
    lines = (*say("meaning_lines", language).splitlines(), f"{score.name}: {score.meaning}")
    return Card(say("meaning_title", language), lines, footer=say("limit_laudo", language))

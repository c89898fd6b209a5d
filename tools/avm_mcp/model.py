"""The tools about the model itself: its tested error, its terms and its places."""

from avm import Appraiser
from avm.valuation import explain, find_places, segment_metrics, terms_in
from avm.views import glossary_card, metrics_card, places_card
from avm_mcp import arguments, results
from avm_mcp.results import Reply


def get_metrics(appraiser: Appraiser, segment: arguments.GetMetrics) -> Reply:
    language = segment.spoken
    tested = segment_metrics(
        appraiser, **segment.facts(appraiser), operation=segment.operation, language=language
    )
    card, image = metrics_card(tested, language), None
    if segment.chart:
        from avm.views import metrics_chart

        image = metrics_chart(tested.metrics, language)
    other = {"other_portal": card.lines[1] if tested.other_source else None}
    result = results.Tested.model_validate(tested.metrics.model_dump() | tested.model_dump() | other)
    return Reply(result, card, image)


def explain_term(appraiser: Appraiser, term: arguments.ExplainTerm) -> Reply:
    language = term.spoken
    terms = [explain(wanted, appraiser.model, language) for wanted in terms_in(term.term, language)]
    return Reply(results.Explanations(terms=terms), glossary_card(terms, language))


def places(appraiser: Appraiser, query: arguments.FindPlaces) -> Reply:
    found, basis = find_places(appraiser, query.query, query.limit), appraiser.model.main.basis
    return Reply(results.Places(basis=basis, places=found), places_card(found, appraiser.model, query.spoken))

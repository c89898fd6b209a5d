"""What a model is made from, how it tested, and its limits."""

from collections.abc import Sequence

from avm.base.message import Language, Message, number, pick, say
from avm.base.months import month_text
from avm.home.property import FAMILIES, Grounding
from avm.measures.metrics import Metrics
from avm.measures.scorecard import HeldOut, segment_key
from avm.model.model import Estimator, Model
from avm.places.records import City
from avm.views.cards import span
from avm.views.formats import percentage
from avm.views.model_cards import refinement_lines
from avm.views.study_cards import Rows


def method_lines(model: Model, language: Language) -> list[str]:
    kept = "method_own_homes" if model.about.refined else "method_comparables"
    return [
        say("method_fit", language, rows=model.main.description.rows, basis=Message(model.main.basis)),
        *refinement_lines(model, language),
        say("method_shareable" if model.about.shareable else kept, language),
        say("method_range", language),
    ]


def limit_lines(model: Model, language: Language) -> list[str]:
    lines = [say("limit_unseen", language), say("limit_laudo", language)]
    if model.main.basis == "asking":
        lines.insert(0, say("limit_asking", language))
    return lines + [pick(note, language) for note in model.about.notes]


def source_table(model: Model, language: Language) -> Rows:
    rows: Rows = [say("source_header", language).split("|")]
    for estimator in model.estimators:
        for source in estimator.description.sources:
            name = source.name
            if len(model.estimators) > 1:
                name = f"{name} ({operation_name(estimator).text(language).lower()})"
            months = span(*map(month_text, source.months or ())).text(language)
            rows.append((name, source.credit, number(source.rows, language), months))
    return rows


def city_table(model: Model, estimator: Estimator, language: Language) -> Rows:
    """Of the cities that have listings."""
    scorecard = estimator.scorecard
    rows: Rows = [say("city_header", language).split("|")]
    for city in cities_with(model, estimator, "listings"):
        tested = [family for family in FAMILIES if segment_key(city.id, 0, family) in scorecard.segments]
        for family in tested or ("",):
            key = segment_key(city.id, 0, family)
            own = _figures(scorecard.segments.get(key), scorecard.claimed.get(key), language)
            other = _figures(
                scorecard.other_source.get(key), scorecard.claimed_other_source.get(key), language
            )
            count = number(scorecard.counts.get(key, 0), language)
            rows.append((city.label, say(family or "any_type", language), count, *own, *other))
    return rows


def held_out_table(results: Sequence[HeldOut], language: Language) -> Rows:
    rows: Rows = [say("held_out_header", language).split("|")]
    for result in results:
        what = say("a_portal" if result.what == "portal" else "a_whole_city", language)
        counts = (number(count, language) for count in (result.cities, result.homes))
        shares = (percentage(x, language) for x in (result.valued, result.median_error, result.coverage))
        coverages = "–".join(percentage(share, language) for share in result.coverage_span)
        claimed = "" if result.claimed_error is None else percentage(result.claimed_error, language)
        score = "" if result.interval_score is None else number(result.interval_score, language, 1)
        rows.append((what, say(result.family, language), *counts, *shares, coverages, claimed, score))
    return rows


def cities_with(model: Model, estimator: Estimator, grounding: Grounding) -> list[City]:
    """The largest first."""
    known = {id: city for id, city in estimator.description.cities.items() if city.grounding == grounding}
    cities = [city for city in model.about.cities if city.id in known]
    return sorted(cities, key=lambda city: -known[city.id].count)


def operation_name(estimator: Estimator) -> Message:
    return Message("card_sale") if estimator.operation == "sale" else Message("card_rent")


def title_for(key: str, model: Model, estimator: Estimator, language: Language) -> str:
    """It names the operation where the model has two."""
    title = say(key, language)
    if len(model.estimators) == 1:
        return title
    return f"{operation_name(estimator).text(language)}: {title.lower()}"


def _figures(metrics: Metrics | None, claimed: float | None, language: Language) -> list[str]:
    figures = (metrics.median_ape, claimed, metrics.coverage) if metrics else (None, None, None)
    return ["" if figure is None else percentage(figure, language) for figure in figures]

"""A model's test results as one self-contained HTML page."""

from collections.abc import Iterator
from itertools import islice

from avm.base.message import Language, say
from avm.home.facts import label
from avm.measures.metrics import Metrics
from avm.measures.scorecard import segment_key
from avm.model.model import Model
from avm.valuation.appraiser import Appraiser
from avm.valuation.segments import segment_metrics
from avm.views import charts, model_document
from avm.views.cards import trail_line
from avm.views.effects_table import effects_table
from avm.views.model_cards import HEADLINE, measure_text, metrics_card, wanted_for
from avm.views.study_cards import Rows
from avm.views.templating import template

PLACES_DRAWN = 20


def model_page(appraiser: Appraiser, language: Language) -> str:
    model, tested = appraiser.model, segment_metrics(appraiser, language=language)
    by_feature = {
        name: charts.error_against(name, bands, language)
        for name, bands in model.main.scorecard.bands.items()
    }
    figures = _figures(appraiser, by_feature.pop("estimate", None), language)
    return template("model.html").render(
        language=language,
        say=lambda key: label(key).text(language),
        tested=metrics_card(tested, language),
        measures=list(_measures(tested.metrics, language)),
        figures=figures,
        by_feature=by_feature,
        tables=list(_tables(model, language)),
        trail=trail_line(appraiser.provenance(), language),
        method=model_document.method_lines(model, language),
        limits=model_document.limit_lines(model, language),
    )


def _tables(model: Model, language: Language) -> Iterator[tuple[str, Rows, str]]:
    """Each one's title, rows and note."""
    for estimator in model.estimators:
        title = model_document.title_for("tested_title", model, estimator, language)
        yield title, model_document.city_table(model, estimator, language), say("city_table_note", language)
        if (manifest := estimator.description.manifest).effects:
            title = model_document.title_for("effects_title", model, estimator, language)
            yield title, effects_table(manifest, language), say("effects_note", language)
    yield say("sources_title", language), model_document.source_table(model, language), ""


def _measures(metrics: Metrics, language: Language) -> Iterator[tuple[str, str, str]]:
    """Each one's name, value and meaning."""
    for key in HEADLINE:
        wanted = wanted_for(key)
        yield wanted.name(language), measure_text(metrics, key, language), wanted.meaning(language)


def _figures(appraiser: Appraiser, by_price: bytes | None, language: Language) -> dict[str, bytes]:
    """By the key of each one's caption."""
    scorecard = appraiser.model.main.scorecard
    points = "figure_groups" if appraiser.model.about.shareable else "figure_points"
    figures = {
        points: charts.actual_against_predicted(scorecard, language),
        "figure_errors": charts.error_distribution(scorecard, language),
        "figure_coverage": charts.claimed_against_achieved(scorecard, language),
    }
    if by_price:
        figures["figure_price_level"] = by_price
    if places := list(islice(_errors_by_place(appraiser), PLACES_DRAWN)):
        figures["figure_places"] = charts.bars(places, say("legend_error", language), language)
    return figures


def _errors_by_place(appraiser: Appraiser) -> Iterator[tuple[str, float]]:
    """A model of a few cities shows their neighbourhoods too."""
    only_cities = len(appraiser.model.about.cities) > 3
    for place in appraiser.places.places:
        if only_cities and place.neighborhood:
            continue
        key = segment_key(place.city.id, place.neighborhood.id if place.neighborhood else 0)
        metrics = appraiser.model.main.scorecard.segments.get(key)
        if metrics and metrics.median_ape is not None:
            yield place.name, metrics.median_ape

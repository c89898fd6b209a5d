"""Self-contained HTML: one page for a model, and a printable one for a home."""

import base64
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from avm.base.errors import NotCovered
from avm.base.message import Language, fill, number, pick, say
from avm.home.appraisal import Appraisal
from avm.home.facts import label
from avm.measures.glossary import TERMS
from avm.measures.scorecard import segment_key
from avm.valuation.appraiser import Appraiser
from avm.valuation.segments import segment_metrics
from avm.views import charts, model_card
from avm.views.cards import appraisal_card
from avm.views.model_cards import HEADLINE, measure_lines, metrics_card, wanted_for

PLACES_DRAWN = 20


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("avm.views"), autoescape=True, undefined=StrictUndefined, trim_blocks=True
    )
    templates.filters["png"] = lambda data: f"data:image/png;base64,{base64.b64encode(data).decode()}"
    templates.filters["amounts"] = _unbroken_amounts
    return templates


def _unbroken_amounts(text: str) -> Markup:
    return Markup(re.sub(r"[+−]?R\$ [\d.,]+", r'<span class="amount">\g<0></span>', str(escape(text))))


def _render(name: str, appraiser: Appraiser, language: Language, **values: Any) -> str:
    return (
        _templates()
        .get_template(name)
        .render(
            language=language,
            say=lambda key: label(key).text(language),
            method=model_card.method_lines(appraiser.model, language),
            limits=model_card.limit_lines(appraiser.model, language),
            **values,
        )
    )


def home_page(appraiser: Appraiser, appraisal: Appraisal) -> str:
    language, home = appraisal.language, appraisal.property
    try:
        tested = segment_metrics(appraiser, state=home.state, city=home.city, language=language)
    except NotCovered:
        tested = segment_metrics(appraiser, language=language)
    values = {
        "card": appraisal_card(appraisal),
        "chart": charts.drivers_chart(appraisal),
        "tested": metrics_card(tested, language),
    }
    return _render("home.html", appraiser, language, **values)


def model_page(appraiser: Appraiser, language: Language) -> str:
    model, tested = appraiser.model, segment_metrics(appraiser, language=language)
    scorecard = model.main.scorecard
    measures = [
        (
            *line.split(": ", 1),
            fill(pick(TERMS[wanted.key].meaning, language), language, x=number(wanted.percent, language)),
        )
        for wanted, line in zip(
            map(wanted_for, HEADLINE), measure_lines(tested.metrics, language, HEADLINE), strict=True
        )
    ]
    several = len(model.about.cities) > 3
    places = [
        ((place.neighborhood or place.city).name, metrics.median_ape)
        for place in appraiser.places.places
        if not (several and place.neighborhood)
        and (
            metrics := scorecard.segments.get(
                segment_key(place.city.id, place.neighborhood.id if place.neighborhood else 0)
            )
        )
        and metrics.median_ape is not None
    ][:PLACES_DRAWN]
    by_feature = {
        name: charts.error_against(name, bands, language) for name, bands in scorecard.bands.items()
    }
    figures = {
        "figure_groups" if model.about.shareable else "figure_points": charts.actual_against_predicted(
            scorecard, language
        ),
        "figure_errors": charts.error_distribution(scorecard, language),
        "figure_coverage": charts.claimed_against_achieved(scorecard, language),
        "figure_price_level": by_feature.pop("estimate", None),
        "figure_places": charts.bars(places, say("legend_error", language), language) if places else None,
    }
    return _render(
        "model.html",
        appraiser,
        language,
        tested=metrics_card(tested, language),
        measures=measures,
        figures={key: image for key, image in figures.items() if image},
        by_feature=by_feature,
        tables={
            "tested_title": model_card.city_table(model, language),
            "sources_title": model_card.source_table(model, language),
        },
        notes=[pick(note, language) for note in model.about.notes],
    )

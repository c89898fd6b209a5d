"""A model's tested error for a place or a type of home, and the places that it covers."""

from contextlib import suppress

from avm.base.errors import AvmError, NotCovered
from avm.base.message import Language, Message, say
from avm.base.months import month_text
from avm.base.result import Result
from avm.home.property import HOME_TYPES, Basis, Grounding, family_of, not_a_home
from avm.home.vocabulary import Operation, type_of
from avm.measures.metrics import Metrics
from avm.measures.scorecard import SEGMENT_ROWS, Scorecard, segment_key
from avm.model.model import Estimator
from avm.places.records import Place
from avm.places.resolver import PlaceResolver
from avm.valuation.appraiser import Appraiser
from avm.valuation.own_places import OwnCity, own_cities
from avm.valuation.submarket import coverage_in


class SegmentMetrics(Result):
    segment: str
    operation: Operation
    basis: Basis
    grounding: Grounding | None  # of the segment's city
    held_out: str
    metrics: Metrics
    other_source: Metrics | None  # on a source that was held out whole
    other_source_is_local: bool  # False when that figure comes from other places
    own_homes: int = 0  # the user's, with which the model refines the starter
    is_of_own_homes: bool = False  # whether they were the test


class PlaceSummary(Result):
    place: str
    count: int
    price_per_m2: float | None
    as_of: str
    data_from: str | None
    data_to: str | None
    test_n: int
    median_ape: float | None
    grounding: Grounding
    operations: tuple[Operation, ...]  # what the model can estimate in its city; the rest is of the first


def segment_metrics(
    appraiser: Appraiser,
    *,
    state: str | None = None,
    city: str | None = None,
    neighborhood: str | None = None,
    property_type: str | None = None,
    operation: Operation | None = None,
    language: Language = "en",
) -> SegmentMetrics:
    """With no operation, of the model's main one."""
    estimator = appraiser.screen_for(operation).estimator
    kind = _home_type(property_type)
    names = state, city, neighborhood
    place = _covered(appraiser, *names) if any(names) else None
    own, key = estimator.own_scorecard, _key(place, kind)
    count = int(estimator.own_homes.counts.sum()) if estimator.own_homes else 0
    if own and key in own.segments and not (place and place.unknown_name):
        return SegmentMetrics(
            segment=_label(place, kind, language),
            operation=estimator.operation,
            basis=estimator.basis,
            grounding="listings" if place else None,
            held_out=say("own_metrics_method", language, n=own.segments[key].n),
            metrics=own.segments[key],
            other_source=None,
            other_source_is_local=False,
            own_homes=count,
            is_of_own_homes=True,
        )
    tested = _of_the_models_listings(estimator, place, kind, language)
    if not appraiser.model.about.refined:
        return tested
    borrowed = say("borrowed_metrics_method", language, method=tested.held_out)
    return tested.model_copy(update={"held_out": borrowed, "own_homes": count})


def _covered(appraiser: Appraiser, state: str | None, city: str | None, neighborhood: str | None) -> Place:
    try:
        return appraiser.places.resolve(state, city, neighborhood)
    except NotCovered as error:
        for own in own_cities(appraiser.model):
            if own.is_named_in(city or neighborhood or ""):
                untested = Message("own_city_untested", city=own.label, count=own.homes)
                raise NotCovered(untested, "city") from error
        raise


def _of_the_models_listings(
    estimator: Estimator, place: Place | None, kind: str, language: Language
) -> SegmentMetrics:
    label, scorecard = _label(place, kind, language), estimator.scorecard
    grounding = _grounding(estimator, place, kind) if place else None
    if place and grounding == "reference":
        return _of_a_reference_city(estimator, place, kind, language)
    metrics, basis = _tested(scorecard, place, kind, label), estimator.basis
    local = scorecard.other_source.get(segment_key(place.city.id if place else 0, 0, kind))
    return SegmentMetrics(
        segment=label,
        operation=estimator.operation,
        basis=basis,
        grounding=grounding,
        held_out=say("metrics_method", language, n=metrics.n, basis=Message(basis)),
        metrics=metrics,
        other_source=local or scorecard.other_source.get(segment_key()),
        other_source_is_local=bool(local) and not (place and place.neighborhood),
    )


def find_places(appraiser: Appraiser, query: str | None, limit: int) -> list[PlaceSummary]:
    """With no query, the cities. Those that only the user's homes cover come first."""
    own = [_own_summary(city) for city in own_cities(appraiser.model) if not query or city.is_named_in(query)]
    try:
        return [*own, *_models_places(appraiser, query, limit)][:limit]
    except NotCovered:
        if not own:
            raise
        return own[:limit]


def _own_summary(city: OwnCity) -> PlaceSummary:
    return PlaceSummary(
        place=city.label,
        count=city.homes,
        price_per_m2=None,
        as_of="undated",
        data_from=None,
        data_to=None,
        test_n=0,
        median_ape=None,
        grounding="comparables",
        operations=(city.operation,),
    )


def _models_places(appraiser: Appraiser, query: str | None, limit: int) -> list[PlaceSummary]:
    book = appraiser.places
    if query:
        book.refuse_uncovered(query)
    found = book.search(query, limit) if query else [Place(city) for city in book.cities[:limit]]
    if not found:
        raise NotCovered(Message("no_places", query=query, covered=book.largest))
    if query and (meant := _neighborhood_meant(book, query)):
        found = [meant, *(place for place in found if place.label != meant.label)][:limit]
    return [_summary(appraiser, place) for place in found]


def _neighborhood_meant(book: PlaceResolver, name: str) -> Place | None:
    """The one that an appraisal would take for this name or everyday name."""
    with suppress(AvmError):  # an appraisal would ask
        label = book.resolve(None, None, name).label
        return next((place for place in book.called(name) if place.label == label), None)
    return None


def _tested(scorecard: Scorecard, place: Place | None, kind: str, label: str) -> Metrics:
    key = "" if place and place.unknown_name else _key(place, kind)
    if key not in scorecard.segments:
        count = scorecard.counts.get(key, 0)
        raise NotCovered(Message("segment_too_small", segment=label, n=count, least=SEGMENT_ROWS))
    return scorecard.segments[key]


def _grounding(estimator: Estimator, place: Place, kind: str) -> Grounding:
    coverage = coverage_in(estimator, place.city)
    if kind and coverage.reference and family_of(kind) not in coverage.families:
        return coverage.reference.grounding
    return coverage.grounding


def _of_a_reference_city(estimator: Estimator, place: Place, kind: str, language: Language) -> SegmentMetrics:
    """It has no listings to test on, so the cities that were held out whole speak for it."""
    tested, family = estimator.scorecard.reference, family_of(kind) if kind else ""
    metrics = tested.get(segment_key(0, 0, family)) or tested.get(segment_key(0, 0, kind or "apartment"))
    if not metrics:
        raise NotCovered(Message("untested_city", city=place.city.name))
    return SegmentMetrics(
        segment=_label(Place(place.city), kind, language),
        operation=estimator.operation,
        basis=estimator.basis,
        grounding="reference",
        held_out=say("reference_method", language, city=place.city.name, n=metrics.n),
        metrics=metrics,
        other_source=None,
        other_source_is_local=False,
    )


def _home_type(given: str | None) -> str:
    if not given:
        return ""
    kind = type_of(given) or given
    if kind not in HOME_TYPES:
        raise not_a_home(kind)
    return kind


def _label(place: Place | None, kind: str, language: Language) -> str:
    label = place.label if place else say("all_places", language)
    if place and place.unknown_name:
        label = f"{place.unknown_name[:80]}, {label}"
    return f"{label} ({say(kind, language)})" if kind else label


def _key(place: Place | None, kind: str = "") -> str:
    hood = place.neighborhood.id if place and place.neighborhood else 0
    return segment_key(place.city.id if place else 0, hood, kind)


def _summary(appraiser: Appraiser, place: Place) -> PlaceSummary:
    knowing = [one for one in appraiser.model.estimators if place.city.id in one.description.cities]
    scorecard, coverage = knowing[0].scorecard, knowing[0].description.cities[place.city.id]
    metrics = scorecard.segments.get(_key(place))
    count, price_per_m2 = coverage.listings_in(place)
    return PlaceSummary(
        place=place.label,
        count=count,
        price_per_m2=price_per_m2 if knowing[0] is appraiser.model.main else None,
        as_of=month_text(coverage.series.last) if coverage.series else "undated",
        data_from=month_text(coverage.months[0]) if coverage.months else None,
        data_to=month_text(coverage.months[2]) if coverage.months else None,
        test_n=scorecard.counts.get(_key(place), 0),
        median_ape=metrics.median_ape if metrics else None,
        grounding=coverage.grounding,
        operations=tuple(one.operation for one in knowing),
    )

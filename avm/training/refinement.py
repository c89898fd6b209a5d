"""From the user's clean listings and deals to a model that refines the starter.

The starter's members are copied whole, so that a later starter does not change the file.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from avm.base.arrays import Flags
from avm.base.errors import InputError
from avm.base.message import LANGUAGES, Message
from avm.data.cleaning import copies_of
from avm.data.privacy import public_message
from avm.home.closing import Gap
from avm.home.property import FAMILIES, Family
from avm.home.vocabulary import Operation
from avm.measures.functions import Outcomes
from avm.measures.metrics import Metrics, measure
from avm.measures.scorecard import Scorecard
from avm.model import file
from avm.model.about import Index
from avm.model.model import Model, folder_of
from avm.model.own_homes import OwnFit, OwnHomes
from avm.model.parts import members_of
from avm.model.ranges import DEFAULT_LEVEL
from avm.training.histories import labels_of, one_row_each
from avm.training.own_homes import Residuals, fit_own_homes
from avm.training.own_trial import HeldOutHomes, Verdict, held_out, verdict_on
from avm.training.recipe import Progress, Recipe
from avm.training.scorecard import LEVELS, score
from avm.training.trials import Trials
from avm.valuation.appraiser import Appraiser
from avm.valuation.family import USUAL_SHARE
from avm.valuation.portfolio import cause_of
from avm.valuation.pricing import Values, price
from avm.valuation.screening import Screen, Screened
from avm.valuation.traits import traits_of
from avm.valuation.valued import gap_of
from avm_models import STARTER


@dataclass(frozen=True)
class OwnOutcome:
    """What came of the user's rows for one operation."""

    verdict: Verdict
    homes: int  # that the starter could place
    homes_with_say: int
    refused: Counter[str]  # by a refusal of each kind, in words
    gap: Gap
    starter: Metrics | None = None  # on the held-out homes that it has a value for
    refined: Metrics | None = None  # on the same
    overall: Metrics | None = None  # on all held-out homes

    @property
    def note(self) -> Message:
        return Message(f"refined_{self.verdict}", homes=self.homes, with_say=self.homes_with_say)


@dataclass(frozen=True)
class Refined:
    model: Model
    outcomes: dict[Operation, OwnOutcome]


def needs_own_model(sources: Sequence[pd.DataFrame]) -> Message | None:
    """What these rows have that the starter cannot be refined with, if anything."""
    if any((rows["area_kind"] == "built").any() for rows in sources):
        return Message("unlike_built")
    is_assessed = any((rows["basis"] == "assessed").any() for rows in sources)
    return Message("unlike_assessed") if is_assessed else None


def refine(
    listings: Mapping[Operation, pd.DataFrame],
    recipe: Recipe,
    progress: Progress = lambda step: None,
    starter: Model | None = None,
) -> Refined:
    """`listings` are clean rows. With no `starter`, the one that ships.

    A row that is marked `is_vouched` has its say even where the rows as a whole do not help.
    """
    starter = starter or file.load(STARTER)
    members = dict(starter.members)
    if recipe.index or recipe.rent_index:
        index = Index(series={"sale": dict(recipe.index), "rent": dict(recipe.rent_index)})
        members["index.json"] = index.model_dump_json().encode()
    appraiser, outcomes = Appraiser(Model(members)), {}
    for operation, rows in listings.items():
        progress(f"refining the starter with {len(rows):,} rows for {operation}")
        with threadpool_limits(1):  # a panel is too small to gain from threads, and they stall a busy machine
            fitted, outcomes[operation] = _refined(appraiser.screen_for(operation), rows, recipe)
        members |= fitted
    # A model of the user's rents answers with a rent, unless a sale is asked for.
    first = [recipe.main_operation] if recipe.main_operation else list(listings)
    notes = [
        tuple(one.note.text(language) for language in LANGUAGES) for one in outcomes.values() if one.homes
    ]
    about = {
        "estimators": tuple(sorted(starter.about.estimators, key=lambda one: one[0] not in first)),
        "refined": tuple(operation for operation, one in outcomes.items() if one.homes_with_say),
        "shareable": recipe.shareable,
        "seed": recipe.seed,
        "notes": (*notes, *starter.about.notes),
    }
    members["about.json"] = starter.about.model_copy(update=about).model_dump_json().encode()
    return Refined(Model(members), outcomes)


def _refined(screen: Screen, rows: pd.DataFrame, recipe: Recipe) -> tuple[dict[str, bytes], OwnOutcome]:
    estimator = screen.estimator
    homes = one_row_each(rows, recipe.basis)
    # A shareable model keeps no points, so its rows are near a home by their street.
    kernel = estimator.kernel.with_km_from("latitude") if recipe.shareable else estimator.kernel
    fit = OwnFit(kernel=kernel, range_factor=1, gap=gap_of(estimator), families=_families(homes))
    screened, values, residuals = residuals_of(screen, homes, fit.families)
    refused, homes = _refusals(screened), homes.iloc[screened.rows].reset_index(drop=True)
    if len(homes) < recipe.fewest_homes:
        raise _too_few(len(homes), estimator.operation, recipe.fewest_homes, refused)
    if homes.empty:
        return {}, OwnOutcome("borrowed", 0, 0, refused, fit.gap)
    tested = held_out(residuals, copies_of(homes), fit, recipe.smallest, recipe.seed)
    verdict = verdict_on(tested, residuals)
    factor = estimator.kernel.priors[pd.Series(residuals.strength).mode()[0]].range_factor
    if verdict != "borrowed":
        factor = tested.fitted_factor(factor)

    has_say = _has_say(verdict, residuals, homes)
    fit = fit.model_copy(update={"range_factor": factor})
    own = fit_own_homes(residuals[has_say], fit, recipe.smallest) if has_say.any() else None
    with_say, gap = (int(own.counts.sum()), own.manifest.gap) if own else (0, fit.gap)
    outcome = OwnOutcome(verdict, len(homes), with_say, refused, gap)
    folder = folder_of(estimator.operation, estimator.basis)
    members = _members(own, folder)
    if verdict != "borrowed":
        outcome = _with_metrics(outcome, tested, residuals, values, factor)
    if verdict == "helps":
        scorecard = _scorecard(screened, homes, tested, values, factor, recipe.smallest)
        members[f"{folder}/own-scorecard.json"] = scorecard.model_dump_json().encode()
    return members, outcome


def _members(own: OwnHomes | None, folder: str) -> dict[str, bytes]:
    if not own:
        return {}
    return members_of(own, f"{folder}/own") | {f"{folder}/own.json": own.manifest.model_dump_json().encode()}


def _too_few(homes: int, operation: Operation, least: int, refused: Counter[str]) -> InputError:
    refusal = Message(
        "too_few_to_refine", count=homes, operation=Message(f"training_{operation}"), least=least
    )
    for reason, count in refused.most_common(2):
        refusal = Message("and_refused", refusal=refusal, count=count, reason=reason)
    return InputError(refusal)


def _has_say(verdict: Verdict, residuals: Residuals, homes: pd.DataFrame) -> Flags:
    is_vouched = homes["is_vouched"].to_numpy(bool) if "is_vouched" in homes else np.zeros(len(homes), bool)
    if verdict == "no_pattern":
        return is_vouched
    if verdict == "no_help":  # where the starter has no value, the user's homes have nothing to beat
        return is_vouched | (residuals.strength == "comparables")
    return np.ones(len(homes), bool)


def residuals_of(
    screen: Screen, homes: pd.DataFrame, families: tuple[Family, ...]
) -> tuple[Screened, Values, Residuals]:
    """`homes` are from `one_row_each`. Each is valued for its own month."""
    facts = homes.astype(object).where(homes.notna(), None)
    columns = {name: facts[name].to_numpy() for name in facts}
    screened = screen(columns, stand_ins=families)
    values, placed = price(screened), homes.iloc[screened.rows]
    submarkets = [screened.submarket(home) for home in range(len(placed))]
    is_sale = screen.estimator.operation == "sale"
    residuals = Residuals(
        homes=traits_of(screened, columns, values.log_value),
        values=np.log(placed["price"].to_numpy()) - values.log_value,
        is_deal=(placed["basis"] == "sold").to_numpy() & is_sale,
        asked_over_closed=np.where(is_sale, placed["asked_over_closed"], np.nan),
        sd=values.sd,
        strength=np.array([one.strength for one in submarkets]),
        labels=labels_of(placed, [one.place for one in submarkets]),
    )
    return screened, values, residuals


def _families(homes: pd.DataFrame) -> tuple[Family, ...]:
    """What a home of no stated type is taken for, where the starter cannot tell."""
    shares = homes["family"][homes["family"] != ""].value_counts(normalize=True)
    if shares.empty:
        return FAMILIES[:1]
    return (shares.index[0],) if shares.iloc[0] >= USUAL_SHARE else FAMILIES


def _refusals(screened: Screened) -> Counter[str]:
    first: dict[str, str] = {}
    for error in screened.errors.values():
        if cause_of(error) not in first:
            message = error.message
            first[cause_of(error)] = (
                message if isinstance(message, str) else public_message(message).text("en")
            )
    return Counter(first[cause_of(error)] for error in screened.errors.values())


def _outcomes(prices: np.ndarray, errors: np.ndarray, widths: np.ndarray) -> Outcomes:
    estimate = prices * np.exp(-errors)
    return Outcomes(prices, estimate, estimate * np.exp(-widths), estimate * np.exp(widths))


def _with_metrics(
    outcome: OwnOutcome, tested: HeldOutHomes, residuals: Residuals, values: Values, factor: float
) -> OwnOutcome:
    prices, widths = residuals.homes["price"][tested.rows].astype(float), values.spread.width(DEFAULT_LEVEL)
    before = _outcomes(prices, tested.before, widths[tested.rows])
    after = _outcomes(prices, tested.after, widths[tested.rows] * tested.range_factors(factor))
    outcome, has_rival = replace(outcome, overall=measure(after)), ~np.isnan(tested.before)
    if not has_rival.any():
        return outcome
    return replace(outcome, starter=measure(before[has_rival]), refined=measure(after[has_rival]))


def _scorecard(
    screened: Screened,
    homes: pd.DataFrame,
    tested: HeldOutHomes,
    values: Values,
    factor: float,
    smallest: int,
) -> Scorecard:
    places = [screened.submarket(home).place for home in tested.rows]
    rows = homes.iloc[tested.rows].assign(
        city_id=[place.city.id or -1 for place in places],
        hood_id=[place.neighborhood.id if place.neighborhood else 0 for place in places],
    )
    prices, factors = rows["price"].to_numpy(), tested.range_factors(factor)
    by_level = {
        level: _outcomes(prices, tested.after, values.spread.width(level)[tested.rows] * factors)
        for level in LEVELS
    }
    return score(rows, by_level, Trials(), {}, smallest)

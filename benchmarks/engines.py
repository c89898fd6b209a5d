"""The vote beside kriging, on one --alone pricer: python -m benchmarks.engines [SET[:ROWS]…]

Kriging takes the pricer's out-of-fold residuals. Test homes have no price. Times are of CPU.
"""

import sys
import time
import tracemalloc
from dataclasses import replace

import numpy as np

from avm import Appraiser
from avm.model.own_homes import OwnFit
from avm.training.coverage import LISTINGS_MARKET
from avm.training.fit import Recipe, fit_model
from avm.training.own_homes import Residuals, fit_own_homes
from avm.valuation.recognising import own_listings
from avm.valuation.refining import refinement_of
from avm.valuation.traits import traits_of
from avm.valuation.valued import gap_of
from benchmarks.common import BENCH, cleaned, show

SINGLES = 20


def cost(job, *arguments):
    start = time.process_time()
    return job(*arguments), time.process_time() - start


def priced(screen, rows):
    """The screened homes, their columns, the pricer's log figures, and the log prices at the same month."""
    facts = rows.astype(object).where(rows.notna(), None)
    columns = {name: facts[name].to_numpy() for name in facts}
    screened, pricer = screen(columns, True), screen.estimator.market(LISTINGS_MARKET).pricer
    growth = np.array([one.growth for one in screened.submarkets])[screened.submarket_of]
    log_price = np.log(rows["price"].to_numpy())[screened.rows] - growth
    return screened, columns, pricer.log_price(pricer.table(screened.homes)), log_price


def kriging(screen, rows):
    estimator = screen.estimator
    screened, columns, prior, log_price = priced(screen, rows)
    prior += estimator.market(LISTINGS_MARKET).voters.listings.corrections(own_listings(screened, columns))
    errors, count = log_price - prior, len(prior)
    residuals = Residuals(
        homes=traits_of(screened, columns, prior),
        values=errors,
        is_deal=np.zeros(count, bool),
        asked_over_closed=np.full(count, np.nan),
        sd=np.full(count, errors.std()),
        strength=np.full(count, "listings"),
        labels=np.full(count, b"{}", object),
    )
    residuals.homes["id"] = 2
    fit = OwnFit(kernel=estimator.kernel, range_factor=1, gap=gap_of(estimator), families=("apartment",))
    return cost(lambda: fit_own_homes(residuals, fit, 1))


def compare(name, count):
    rows = cleaned(BENCH / name / "train.csv")
    rows = rows.sample(int(count or len(rows)), random_state=0).reset_index(drop=True)
    screen = Appraiser(fit_model(rows, Recipe())).screen_for(None)
    voters, (own, fitting) = screen.estimator.market(LISTINGS_MARKET).voters, kriging(screen, rows)
    screened, columns, prior, log_price = priced(screen, cleaned(BENCH / name / "test.csv"))
    traits = traits_of(screened, {k: v for k, v in columns.items() if k not in ("price", "id", "url")}, prior)
    traits["id"] = 1  # other than any listing's, so that no test home is taken for its neighbour

    def voted():
        fresh = replace(voters, listings=replace(voters.listings))
        return lambda at: fresh.tally(screened.homes[at], prior[at]).log_price

    def kriged():
        fresh = replace(own)
        return lambda at: prior[at] + refinement_of(fresh, traits[at], np.zeros(len(prior[at]), bool)).shift

    for engine, new_job in {"Neither": lambda: prior.__getitem__, "Vote": voted, "Kriging": kriged}.items():
        job = new_job()
        _, cold = cost(job, slice(1))
        _, warm = cost(lambda job=job: [job(slice(1)) for _ in range(SINGLES)])
        tracemalloc.start()
        found, batch = cost(new_job(), slice(None))
        memory = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        errors = 100 * np.abs(np.expm1(found - log_price))
        times = (1e3 * cold, 1e3 * warm / SINGLES, 1e3 * batch)
        figures = (f"{np.median(errors):.2f}", f"{errors.mean():.2f}", *times, memory)
        yield name, len(rows), engine, *figures, fitting if engine == "Kriging" else ""


if __name__ == "__main__":
    for case in sys.argv[1:] or ("goiania:1000", "goiania", "sao_paulo:1000", "sao_paulo"):
        show(
            "Set|Rows|Engine|Median error|Mean|First home, ms|Next, ms|All, cold, ms|MB|Fitting panels, s",
            compare(*case.partition(":")[::2]),
        )

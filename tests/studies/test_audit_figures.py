"""Every figure of an audit, against the textbook's formulas in plain numpy and scipy."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from avm.studies import Specification, Statement, nbr, read_sample, run_audit

# As typed: the transform, and its inverse.
SCALES = {
    "{}": (lambda x: x, lambda y: y),
    "1/{}": (lambda x: 1 / x, lambda y: 1 / y),
    "ln({})": (np.log, np.exp),
    "({})^2": (np.square, np.sqrt),
    "1/({})²": (lambda x: 1 / x**2, lambda y: 1 / np.sqrt(y)),
    "raiz({})": (np.sqrt, np.square),
    "1/sqrt({})": (lambda x: 1 / np.sqrt(x), lambda y: 1 / y**2),
}


def least_squares(design, target):
    size = np.linalg.norm(design, axis=0)
    inverse = np.linalg.inv((design / size).T @ (design / size)) / np.outer(size, size)
    return inverse @ design.T @ target, inverse


def explained(design, target):
    residuals = target - design @ least_squares(design, target)[0]
    return 1 - residuals.var() / target.var()


def by_hand(equation, **facts):
    text = equation.partition(" = ")[2].replace("[vista=rua]", "rua").replace("²", "**2")
    text = text.replace("−", "-").replace("×", "*").replace("√", "sqrt")
    return eval(text, {"ln": np.log, "exp": np.exp, "sqrt": np.sqrt}, facts)


@pytest.mark.parametrize("seed", range(14))
def test_every_figure_is_the_textbooks(seed, tmp_path):
    rng = np.random.default_rng(seed)
    n, is_unit = int(rng.integers(20, 70)), seed >= 7
    area, dist, rua = rng.uniform(70, 130, n).round(2), rng.uniform(100, 900, n).round(2), np.arange(n) % 2
    price = (9_000 * area * dist**-0.1 * 0.9**rua * rng.lognormal(0, 0.08, n)).round(2)
    homes = pd.DataFrame({"preco": price, "area": area, "dist": dist, "vista": np.where(rua, "rua", "mar")})
    homes.to_csv(tmp_path / "sample.csv", index=False)
    of_y, of_area, of_dist = (
        list(SCALES)[seed % 7],
        list(SCALES)[(seed + 3) % 7],
        str(rng.choice(list(SCALES))),
    )
    asked = Specification(
        of_y.format("preco/area" if is_unit else "preco"),
        [of_area.format("area"), of_dist.format("dist"), "vista"],
        subject={"area": "95", "dist": "400", "vista": "rua"},
        excluded={2: ""},
    )
    audit = run_audit(read_sample(tmp_path / "sample.csv", asked), Statement(), "en")

    def columns(area, dist, rua):
        return np.c_[np.ones_like(area), SCALES[of_area][0](area), SCALES[of_dist][0](dist), rua]

    def close(values):
        return pytest.approx(values, rel=1e-6, abs=0)

    forward, back = SCALES[of_y]
    observed = (price / area if is_unit else price)[1:]
    x, y, n = columns(area, dist, rua)[1:], forward(observed), n - 1
    (slopes, inverse), df = least_squares(x, y), n - 4
    residuals = y - x @ slopes
    sd, r2 = np.sqrt(residuals @ residuals / df), explained(x, y)
    errors, f = sd * np.sqrt(np.diag(inverse)), r2 / 3 / ((1 - r2) / df)
    assert [term.value for term in audit.terms] == close(slopes)
    assert [term.standard_error for term in audit.terms] == close(errors)
    assert [term.t for term in audit.terms] == close(slopes / errors)
    assert [term.p for term in audit.terms] == close(2 * stats.t.sf(abs(slopes / errors), df))
    assert [audit.r2, audit.adjusted_r2] == close([r2, 1 - (1 - r2) * (n - 1) / df])
    assert [audit.f, audit.residual_sd] == close([f, sd])
    assert audit.grades["f_test_p"].value == close(100 * stats.f.sf(f, 3, df))
    assert next(iter(audit.correlations.values())) == close(
        [stats.pearsonr(y, one)[0] for one in (y, *x.T[1:])]
    )

    without = np.array([least_squares(np.delete(x, i, 0), np.delete(y, i))[0] for i in range(n)])
    cook = (((without - slopes) @ x.T) ** 2).sum(axis=1) / (4 * sd**2)
    assert [home.row for home in audit.homes] == list(range(3, n + 3))
    assert [home.fitted for home in audit.homes] == close(back(x @ slopes))
    assert [home.residual for home in audit.homes] == close(residuals)
    assert [home.standardised for home in audit.homes] == close(residuals / sd)
    assert [home.outlier for home in audit.homes] == list(abs(residuals) > 2 * sd)
    assert [home.cook for home in audit.homes] == close(cook)
    assert audit.in_sample.mape == close(100 * abs(back(x @ slopes) / observed - 1).mean())
    assert audit.leave_one_out.mape == close(100 * abs(back((x * without).sum(axis=1)) / observed - 1).mean())

    curved = explained(np.c_[x, stats.zscore(x @ slopes) ** 2], y)
    assert {name: check.value for name, check in audit.checks.items()} == close(
        {
            "linearity": stats.f.sf((curved - r2) / (1 - curved) * (df - 1), 1, df - 1),
            "heteroskedasticity": stats.chi2.sf(n * explained(x, residuals**2), 3),
            "autocorrelation": (np.diff(residuals) ** 2).sum() / (residuals @ residuals),
            "multicollinearity": np.diag(np.linalg.inv(np.corrcoef(x.T[1:]))).max(),
            "normality": stats.shapiro(residuals / sd).pvalue,
            "outliers": 100 * (abs(residuals) > 2 * sd).mean(),
        }
    )

    (subject,), (home,) = audit.subjects, columns(95.0, 400.0, 1)
    margin, value = stats.t.ppf(0.9, df) * sd * np.sqrt(home @ inverse @ home), back(home @ slopes)
    ends = sorted(back(home @ slopes + np.array([-margin, margin])))
    assert [subject.estimate, subject.low, subject.high] == close([value, *ends])
    assert subject.discretion == close((0.85 * value, 1.15 * value))
    assert subject.total == (close(95 * value) if is_unit else None)
    assert by_hand(audit.equation, area=95, dist=400, rua=1) == close(home @ slopes)
    assert by_hand(audit.solved_equation, area=95, dist=400, rua=1) == pytest.approx(value, rel=1e-7)


@pytest.mark.parametrize(
    ("items", "points", "grade", "at_best"),
    [
        ("II III II III III III", 16, "III", "III"),
        ("I III III III III III", 16, "II", "II"),
        ("III III III II III III", 17, "II", "II"),
        ("I II I II II II", 10, "II", "II"),
        ("III III III III I III", 16, "I", "I"),
        ("I I I I I I", 6, "I", "I"),
        ("III III III III III -", 15, None, None),
        ("- III III III III III", 15, None, "III"),
        ("I III - III III III", 13, None, "II"),
    ],
)
def test_grounding_needs_the_points_and_every_item(items, points, grade, at_best):
    one, two, three, four, five, six = (None if item == "-" else item for item in items.split())
    graded = {"sample_size": two, "coefficient_p": five, "f_test_p": six}
    grades = {name: nbr.Grade(value=0, grade=reached) for name, reached in graded.items()}
    found = nbr.grounding(grades, four, Statement(one, three))
    assert (found.points, found.grade, found.at_best) == (points, grade, at_best)

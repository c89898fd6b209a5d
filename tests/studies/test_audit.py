import numpy as np
import pandas as pd
import pytest
from scipy import stats

from avm.studies.nbr import rows_per_category


@pytest.fixture
def audit(avm, tmp_path):
    """Forty flats of 50 to 150 m², whose price follows the area and the distance."""
    rng = np.random.default_rng(1)
    homes = pd.DataFrame(
        {"area": np.linspace(50, 150, 40), "dist": rng.permutation(np.linspace(100, 900, 40))}
    )
    homes = homes.round().astype(int).assign(vista=["mar", "rua"] * 20, nota=[1, 2] * 19 + [3, 3])
    homes["preco"] = (8_000 * homes["area"] * homes["dist"] ** -0.1 * rng.lognormal(0, 0.08, 40)).round()

    def run(*options, predictors="log(area),log(dist)", change=lambda homes: homes):
        change(homes).to_csv(tmp_path / "sample.csv", index=False)
        return avm("audit", tmp_path / "sample.csv", "-x", predictors, *options)

    run.homes = homes
    return run


def test_the_subjects_interval_is_the_textbooks(audit):
    homes = audit.homes
    design, subject = np.c_[np.ones(40), np.log(homes[["area", "dist"]])], np.log([np.e, 85.5, 300])
    slopes, (squares,), *_ = np.linalg.lstsq(design, np.log(homes["preco"]), rcond=None)
    error = np.sqrt(squares / 37 * subject @ np.linalg.inv(design.T @ design) @ subject)
    wanted = np.exp(subject @ slopes + np.array([0, -1, 1]) * stats.t.ppf(0.9, 37) * error)

    result = audit("--log", "--subject", "area=85,5,dist=300", "--json").json
    (found,) = result["subjects"]
    assert [found["estimate"], found["low"], found["high"]] == pytest.approx(wanted)
    assert found["precision"] == {"value": pytest.approx(100 * np.ptp(wanted) / wanted[0]), "grade": "III"}
    assert result["grades"]["interval_width"] == found["precision"]


def test_the_samples_centre_earns_no_precision_grade(audit):
    assert audit("--log", "--json").json["grades"]["interval_width"]["grade"] is None
    assert "--subject" in audit("--log").out


@pytest.mark.parametrize(
    ("subject", "grade"),
    [
        ("area=150;dist=100", "III"),
        ("area=165;dist=300", "II"),
        ("area=177;dist=300", "I"),
        ("area=155;dist=950", "I"),  # two predictors
        ("area=200;dist=300", None),
        ("area=100;dist=1900", None),  # little effect, but over twice the highest
        ("area=175;dist=55", None),  # each alone is within 20%, but not both
    ],
)
def test_extrapolation_is_graded(audit, subject, grade):
    assert (
        audit("--log", "--subject", subject, "--json").json["subjects"][0]["extrapolation"]["grade"] == grade
    )
    assert ("não admite" in audit("--log", "--subject", subject, "--lang", "pt").out) == (grade is None)


def test_a_code_cannot_be_extrapolated(audit):
    result = audit(
        "--log", "--coded", "nota", "--subject", "area=90,nota=4", "--json", predictors="area,nota"
    )
    assert result.json["subjects"][0]["extrapolation"]["grade"] is None


@pytest.mark.parametrize(("n", "rows"), [(10, 3), (30, 3), (31, 4), (50, 5), (100, 10), (900, 10)])
def test_annex_a2s_rows(n, rows):
    assert rows_per_category(n) == rows


@pytest.mark.parametrize(
    ("column", "values", "options", "sparse"),
    [
        ("vista", ["mar"] + ["rua"] * 39, [], ["mar"]),
        ("vista", ["mar"] * 4 + ["rua"] * 36, [], []),
        ("piscina", [1] * 3 + [0] * 37, [], ["1"]),
        ("padrão", [1, 2] * 19 + [3, 3], [], ["3"]),
        ("nota", [1, 2] * 19 + [3, 3], ["--coded", "nota"], ["3"]),
        ("quartos", [1, 2] * 19 + [3, 3], [], []),  # a count is no code
    ],
)
def test_a_category_with_too_few_homes_costs_the_grade(audit, column, values, options, sparse):
    result = audit(
        "--json", *options, predictors=f"area,{column}", change=lambda homes: homes.assign(**{column: values})
    ).json
    assert [one["category"] for one in result["sparse_categories"]] == sparse
    assert result["grades"]["sample_size"]["grade"] == (None if sparse else "III")
    assert ("Annex A.2" in " ".join(result["warnings"])) == bool(sparse)


def test_rows_with_no_price_are_the_subjects(avm, shared):
    sample = shared / "data/samples/centro_2015.csv"
    options = ["audit", sample, "--log", "-x", "log(Area_Total),Padrao", "--json"]
    result = avm(*options).json
    assert [subject["name"] for subject in result["subjects"]] == ["aval_1", "aval_2", "aval_3"]
    typed = avm(*options, "--subject", "area total=205 m²", "--subject", "padrao=Medio").json
    assert typed["subjects"][0]["estimate"] == result["subjects"][1]["estimate"]
    assert "left out" not in " ".join(result["warnings"])


def test_a_value_below_zero_is_not_given(audit):
    result = audit("--subject", "area=1,dist=90000", "--json", predictors="area,dist").json
    assert not result["subjects"] and "no value above zero" in result["warnings"][0]


@pytest.mark.parametrize(
    ("subject", "cause"),
    [
        ("area=80", "has no vista"),
        ("area=80,vista=lago", "It has: mar, rua"),
        ("area=grande,vista=mar", "not a number"),
        ("area=0,vista=mar", "undefined"),
        ("area=80,vista=mar,dist=3", "not a predictor"),
        ("area=80,area=90,vista=mar", "once"),
        ("80", "HEADER=VALUE"),
    ],
)
def test_a_bad_subject_is_refused(audit, subject, cause):
    assert cause in audit("--subject", subject, predictors="log(area),vista").refusal


def test_a_column_is_found_by_the_products_name_for_it(audit):
    def renamed(homes):
        return homes.rename(columns={"area": "Área privativa (m²)"})

    result = audit("--subject", "area_m2=80", "--json", predictors="log(area_m2)", change=renamed).json
    assert result["subjects"][0]["facts"] == {"Área privativa (m²)": 80}


def test_the_predictor_that_costs_the_grade_is_named(audit):
    text = audit(
        "--log", predictors="log(area),log(dist),ruido", change=lambda h: h.assign(ruido=h.index % 7)
    ).out
    assert "“ruido” has the largest p" in text and "< 0.01%" in text


def left_out(result):
    return [(one["row"], one["reason"]) for one in result["left_out"]]


def test_the_shared_cases(avm, shared):
    def run(name, *options):
        return avm("audit", shared / f"cases/0.2.0/files/audit_{name}.csv", "--log", "--json", *options)

    model = ("--target", "Valor", "-x", "log(Área),Padrão")
    assert run("footer", *model).json["equation"] == run("footer_clean", *model).json["equation"]
    assert run("twice", *model).json["n"] == 12
    assert "“85 a 90”" in run("range_cell", *model).json["warnings"][0]
    assert run("sim_nao", "-x", "log(Area),Piscina").json["n"] == 30
    assert '--target "Valor Vendido"' in run("two_prices", "-x", "Area").refusal


@pytest.mark.parametrize("labels", [["Média", "Desvio-padrão", "CV (%)", "Limite inferior"], ["", "Mín."]])
def test_summary_rows_are_named_and_not_fitted(audit, labels):
    def with_footer(homes):
        footer = [homes.mean(numeric_only=True).to_dict() | {"dado": label} for label in labels]
        return pd.concat([homes.assign(dado=homes.index + 1), pd.DataFrame(footer)])[["dado", *homes]]

    result = audit("--json", change=with_footer).json
    assert left_out(result) == [(42 + at, "summary") for at in range(len(labels))]
    assert result["equation"] == audit("--json").json["equation"]


def test_a_standard_named_like_a_summary_is_a_home(audit):
    def with_standards(homes):
        return homes.assign(padrao=["Alto", "Médio"] * 19 + ["Alto", "Mínimo"])[["padrao", *homes]]

    result = audit("--json", predictors="area,padrao", change=with_standards).json
    assert result["n"] == 40
    assert [home["row"] for home in result["homes"] if home["influential"]] == [41]


def test_a_renumbered_repeat_is_left_out_and_a_twin_is_named(audit):
    def with_copies(homes):
        homes = pd.concat([homes, homes[:1], homes[1:2].assign(nota=9)], ignore_index=True)
        return homes.assign(dado=homes.index + 1)[["dado", *homes]]

    result = audit("--json", change=with_copies).json
    assert left_out(result) == [(42, "repeat")] and "fitted: 3 = 43." in " ".join(result["warnings"])


@pytest.mark.parametrize(("column", "fitted"), [("Telefone", 12), ("Link do anúncio", 12), ("Obs", 24)])
def test_homes_listed_twice_earn_no_better_grade(audit, column, fitted):
    def twice(homes):
        return pd.concat([homes[:12]] * 2).assign(**{column: [f"x{row}" for row in range(24)]})

    result = audit("--json", change=twice).json
    assert (result["n"], result["grades"]["sample_size"]) == (fitted, {"value": 12, "grade": "II"})


@pytest.mark.parametrize("cell", ["85 a 90", "85-90", "85/90 m²", "12x30", "consultar"])
def test_a_cell_that_is_not_one_number_is_named(audit, cell):
    result = audit("--json", change=lambda h: h.assign(area=[cell, "52 m2", *h["area"][2:]])).json
    assert left_out(result) == [(2, "unreadable")] and cell in result["warnings"][0]


@pytest.mark.parametrize("cells", [["Sim", "Não", "NAO", "nao"], ["S", "N", "n", "0"], ["x", "", "", ""]])
def test_yes_and_no_fit_as_one_and_zero(audit, cells):
    def estimate(cells, typed):
        marks = [cells[0]] * 4 + cells[1:] * 12
        options = ("--json", "--subject", f"area=90,piscina={typed}")
        result = audit(*options, predictors="area,piscina", change=lambda h: h.assign(piscina=marks)).json
        return result["subjects"][0]["estimate"]

    assert estimate(cells, "sim") == pytest.approx(estimate([1, 0, 0, 0], 1))


def test_north_and_north_west_are_not_both_no(audit):
    facing = ["N", "NO", "S", "L"] * 10
    assert audit("--json", predictors="area,face", change=lambda h: h.assign(face=facing)).json["k"] == 4


def test_an_outlier_is_named_and_its_exclusion_is_in_the_annex(audit, tmp_path):
    def with_a_slip(homes):
        return homes.assign(preco=homes["preco"] * ([10] + [1] * 39))

    text = audit("--log", "--subject", "area=90,dist=300", change=with_a_slip).out
    assert "Outliers, beyond two SDs, by row: 2." in text and "no grade until you state items 1 and 3" in text
    assert "alone in a category, by row: 2." in text
    options = ["--log", "--subject", "area=90,dist=300", "--subject-grade", "II", "--data-grade", "II"]
    options += ["--exclude", "2=zero <a mais>", "--exclude", "9", "--report", tmp_path / "anexo.html"]
    result = audit(*options, "--lang", "pt", "--json", change=with_a_slip).json
    page = (tmp_path / "anexo.html").read_text("utf-8")
    assert left_out(result) == [(2, "excluded"), (9, "excluded")] and page.count("<img") == 4
    assert "avaliador (zero &lt;a mais&gt;)" in page and "Fundamentação, 16 pontos: grau III" in page
    assert result["solved_equation"] in page


@pytest.mark.parametrize(
    ("options", "english", "portuguese"),
    [
        (["--exclude", "99"], "2 to 41", "de 2 a 41"),
        (["--exclude", "AP_1"], "row's number", "número da linha"),
        (["--log", "--target", "1/preco"], "Remove --log", "Retire --log"),
        (["--target", "vista"], "not hold numbers", "não contém números"),
        (["-x", "ln(area)"], "follows exactly", "decorre exatamente"),
        (["--report", "annex.pdf"], "end in .html", "terminar em .html"),
    ],
)
def test_refusals_are_in_both_languages(audit, options, english, portuguese):
    assert english in audit(*options).refusal
    assert portuguese in audit(*options, "--lang", "pt").refusal


def test_the_price_in_disguise_earns_no_grade(audit):
    def with_unit_price(homes):
        return homes.assign(unitario=(homes["preco"] / homes["area"]).round(2))

    options = ("--target", "preco", "--subject", "area=90,unitario=4400", "--json")
    (subject,) = audit(*options, predictors="area,unitario", change=with_unit_price).json["subjects"]
    assert (subject["precision"]["grade"], subject["grounding"]["at_best"]) == (None, None)


def test_the_annex_has_the_totals_the_base_and_the_sources(audit, tmp_path):
    options = ("--target", "preco/area", "--subject", "area=100,dist=40,vista=mar", "--json")
    result = audit(
        *(*options, "--report", tmp_path / "annex.html"),
        predictors="dist,vista",
        change=lambda homes: homes.assign(Endereço="Rua A, 1", Informante="<b>Ana"),
    ).json
    page, (subject,) = (tmp_path / "annex.html").read_text("utf-8"), result["subjects"]
    assert f"{85 * subject['estimate']:,.0f}" in page and result["file_sha256"] in page
    assert "term: vista=mar" in page and "Rua A, 1; &lt;b&gt;Ana" in page and "“dist” is under half" in page

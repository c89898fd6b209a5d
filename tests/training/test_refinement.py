"""`avm train` on top of the starter."""

import zipfile

import numpy as np
import pandas as pd
import pytest

from avm import Appraiser, NotCovered, Property
from avm.model import own_homes
from avm.training import own_homes as fitting
from avm.valuation.rows import as_columns, row_of

HOME = Property(property_type="apartment", city="São Paulo", neighborhood="Moema", area_m2=80, bedrooms=2)
FAR = HOME.model_copy(update={"state": "AC", "city": "Rio Branco", "neighborhood": "Bosque"})
HOODS = ("Moema", "Campo Belo", "Vila Mariana")


def stock(starter, count, factor=1.3, seed=0, noise=0.06):
    """Flats priced at `factor` times the starter's value."""
    rng = np.random.default_rng(seed)
    area = np.exp(rng.normal(4.4, 0.35, count)).round(1)
    rows = pd.DataFrame(
        {
            "id": [f"AP{seed}{at:03}" for at in range(count)],
            "property_type": "apartment",
            "state": "SP",
            "city": "São Paulo",
            "neighborhood": rng.choice(HOODS, count),
            "area_m2": area,
            "bedrooms": (area / 35).clip(1, 4).astype(int),
        }
    )
    homes = [row_of(Property(**row)) for row in rows.drop(columns="id").to_dict("records")]
    values = starter.value_columns(as_columns(homes)).values.estimate
    return rows.assign(price=(values * factor * np.exp(rng.normal(0, noise, count))).round(-2))


def answer_of(appraiser, home):
    return appraiser.appraise(home).model_dump(exclude={"provenance"})


@pytest.fixture
def train(avm, tmp_path):
    def run(*tables, options=()):
        paths = [tmp_path / f"table{at}.csv" for at in range(len(tables))]
        for table, path in zip(tables, paths, strict=True):
            table.to_csv(path, index=False)
        done = avm("train", *paths, "-o", tmp_path / "own.avm", *options)
        assert done.code == 0, done.err
        return Appraiser(tmp_path / "own.avm"), done.out

    return run


def test_the_users_homes_move_values_near_them_and_nowhere_else(starter, train):
    refined, shown = train(stock(starter, 80))
    before, after = starter.appraise(HOME), refined.appraise(HOME)
    assert after.estimate / before.estimate == pytest.approx(1.3, abs=0.05)
    assert after.high / after.low < 0.8 * before.high / before.low
    assert after.own_data.starter_estimate == pytest.approx(before.estimate)
    assert after.own_data.homes == 80 and after.own_data.weight_percent > 80
    assert len(after.comparables) == 5
    assert all(one.id.startswith("AP") and one.weight_percent > 0 for one in after.comparables)
    assert after.baseline.amount + sum(one.amount for one in after.drivers) == pytest.approx(after.estimate)
    assert "On the same" in shown and "The starter: median error 2" in shown

    for text in ("apto 80 m² em Copacabana", "aluguel de apto 80 m² em Moema"):
        assert answer_of(refined, text) == answer_of(starter, text)
    house = HOME.model_copy(update={"property_type": "house", "area_m2": 200})
    assert refined.appraise(house).estimate == pytest.approx(starter.appraise(house).estimate, rel=0.06)
    with pytest.raises(NotCovered, match="`comparables`"):
        refined.appraise(FAR)


def test_ten_rows_have_a_say_with_a_borrowed_figure(starter, train, avm, tmp_path):
    refined, shown = train(stock(starter, 10))
    assert "borrowed" in shown and "held-out" not in shown
    with np.errstate(all="raise", under="ignore"):
        assert refined.appraise(HOME, asking_price=1e60).estimate == refined.appraise(HOME).estimate
    assert 1.15 < refined.appraise(HOME).estimate / starter.appraise(HOME).estimate < 1.35
    stock(starter, 9).to_csv(tmp_path / "few.csv", index=False)
    assert "needs 10" in avm("train", tmp_path / "few.csv", "-o", tmp_path / "m").refusal


def test_rows_that_do_not_help_get_no_say(starter, train):
    shuffled = stock(starter, 150)
    shuffled["price"] = shuffled["price"].sample(frac=1, random_state=0).to_numpy()
    for rows in (stock(starter, 150, factor=1, noise=0.25), shuffled):
        refined, shown = train(rows)
        assert "did not help" in shown
        assert answer_of(refined, HOME) == answer_of(starter, HOME)


def test_a_home_is_never_its_own_evidence(starter, train):
    rows = stock(starter, 60)
    rows["address"] = [f"Rua Gaivota, {10 + at}" for at in range(len(rows))]
    dear = rows.assign(price=rows["price"].mask(rows.index == 0, 1.5 * rows["price"]))
    (honest, _), (inflated, _) = train(rows), train(dear)
    first = dear.iloc[0].to_dict()
    code, price, home = first.pop("id"), first.pop("price"), Property(**first)
    unnumbered = home.model_copy(update={"address": None})
    for asked, told in ((home, {}), (unnumbered, {"id": code}), (unnumbered, {"asking_price": price})):
        answer = inflated.appraise(asked, **told)
        assert answer.estimate == pytest.approx(honest.appraise(asked, id=code).estimate, rel=0.02)
        assert code not in [one.id for one in answer.comparables] and price > answer.high
        assert "left out" in " ".join(answer.warnings)


def test_monthly_exports_are_one_stock_with_histories(starter, train):
    rows = stock(starter, 60, noise=0.15)
    months = [rows.assign(date=f"2026-0{6 + k}", price=rows["price"] * (1 - 0.03 * k)) for k in range(3)]
    (_, once), (refined, thrice) = train(months[-1]), train(*months)
    assert thrice == once
    shown = refined.appraise(HOME).comparables
    assert len({one.id for one in shown}) == 5
    assert [earlier.date for earlier in shown[0].earlier_prices] == ["2026-06", "2026-07"]


def test_deals_are_not_discounted_twice_and_teach_the_gap(starter, train):
    deals = stock(starter, 60, factor=1.3 * 0.96, seed=1).rename(columns={"price": "valor de fechamento"})
    asking = 1.3 * starter.appraise(HOME).estimate
    closing = train(deals)[0].appraise(HOME).closing
    assert (closing.source, closing.estimate) == ("survey", pytest.approx(0.96 * asking, rel=0.04))
    both = train(stock(starter, 60), deals)[0].appraise(HOME)
    assert (both.closing.source, both.closing.discount_percent) == ("own", pytest.approx(4.5, abs=2))
    assert both.estimate == pytest.approx(asking, rel=0.04)


def test_a_neighbours_price_already_holds_its_buildings_age_and_pool(starter, train):
    address = "Rua Gaivota, 500"
    tower = stock(starter, 5, seed=2).assign(
        neighborhood="Moema", address=address, area_m2=80, bedrooms=2, floor=range(1, 6), price=1_300_000
    )
    refined, _ = train(pd.concat([stock(starter, 40, noise=0.15), tower]))
    answer = refined.appraise(HOME, address=address, floor=9, age=1, amenities=("pool", "gym"))
    plain = refined.appraise(HOME, address=address)
    premium = answer.own_data.starter_estimate / plain.own_data.starter_estimate
    assert premium > 1.15 and answer.estimate / plain.estimate < premium**0.4
    assert answer.low < 1_300_000 < answer.high


def test_in_a_city_that_the_starter_lacks_the_rows_set_the_level(starter, train):
    rows = stock(starter, 40).assign(state="AC", city="Rio Branco", neighborhood="Bosque")
    refined, _ = train(rows.assign(price=4_000 * rows["area_m2"]))
    answer = refined.appraise(FAR)
    assert answer.estimate == pytest.approx(320_000, rel=0.06)
    assert (answer.own_data.weight_percent, answer.own_data.starter_estimate) == (pytest.approx(100), None)
    assert answer.baseline.amount + sum(one.amount for one in answer.drivers) == pytest.approx(
        answer.estimate
    )
    with pytest.raises(NotCovered):
        refined.appraise(FAR, property_type="house")


def test_a_shareable_model_keeps_only_means_of_five(starter, train, tmp_path):
    rows = stock(starter, 80)
    refined, _ = train(rows, options=["--shareable"])
    own = refined.screen.estimator.own_homes
    assert own.counts.min() >= 5 and own.counts.sum() <= len(rows)
    assert np.isnan(own.homes["price"]).all() and not own.homes["id"].any()
    with zipfile.ZipFile(tmp_path / "own.avm") as archive:
        assert not any(b"AP0001" in archive.read(name) for name in archive.namelist())
    assert refined.appraise(HOME).estimate / starter.appraise(HOME).estimate == pytest.approx(1.3, abs=0.06)


def test_a_large_market_is_cut_into_panels_and_a_table_gets_what_each_home_would(starter, train, monkeypatch):
    for module in (own_homes, fitting):
        monkeypatch.setattr(module, "PANEL_ROWS", 50)
    rows = stock(starter, 180)
    rows["price"] *= rows["neighborhood"].map(dict(zip(HOODS, (1, 0.7, 0.85), strict=True)))
    refined, _ = train(rows)
    homes = [HOME.model_copy(update={"neighborhood": hood}) for hood in HOODS]
    table = refined.value_columns(as_columns([row_of(home) for home in homes])).values.estimate
    assert len(refined.screen.estimator.own_homes.starts) == 4
    assert table == pytest.approx([refined.appraise(home).estimate for home in homes])
    assert table / [starter.appraise(home).estimate for home in homes] == pytest.approx(
        [1.3, 0.91, 1.1], rel=0.06
    )


@pytest.mark.parametrize("options", [(), ("--alone",)])
def test_a_home_finds_its_own_row_whatever_follows_its_number(starter, train, options):
    rows = stock(starter, 120).assign(floor=3)
    endings = ("-B", " - fundos", ", bloco 2", "")
    rows["address"] = [f"Rua Gaivota, {10 + at}{endings[at % 4]}" for at in range(len(rows))]
    model, _ = train(rows, options=options)
    homes = [Property(**row) for row in rows.drop(columns=["id", "price"])[:4].to_dict("records")]
    assert model.value_columns(as_columns([row_of(home) for home in homes])).is_learned.all()


def test_a_loteamento_that_no_table_has_is_found_by_its_name_or_with_its_street(starter, train):
    name = "Reserva Quiriri Mirim"
    rows = stock(starter, 20, seed=3).assign(neighborhood=name)
    streets = ("Rua Gaivota", "Rua Canário", "Rua Tuim", "Rua Inhambu", "Avenida Rouxinol")
    rows["address"] = [f"{streets[at % 5]}, {10 + at}" for at in range(len(rows))]
    rows["price"] = (40_000 * rows["area_m2"] * np.linspace(0.95, 1.05, len(rows))).round(-2)
    refined, _ = train(pd.concat([stock(starter, 60), rows]))
    for street, off in ((None, 0.3), ("Rua Gaivota", 0.15)):  # its streets take part of the credit
        answer = refined.appraise(HOME, neighborhood=name, address=street)
        assert answer.estimate / HOME.area_m2 == pytest.approx(40_000, rel=off)
        assert refined.appraise(answer.property).estimate == pytest.approx(answer.estimate)
    assert refined.appraise(HOME).estimate / starter.appraise(HOME).estimate == pytest.approx(1.3, abs=0.15)


@pytest.mark.parametrize("ordinary", [0, 100])
def test_mansions_that_the_starter_cannot_value_move_no_ordinary_home(starter, train, ordinary):
    mansions = stock(starter, 12, seed=4).assign(neighborhood="Itaquera", area_m2=range(310, 430, 10))
    rows = mansions.assign(price=25_000 * mansions["area_m2"])
    if ordinary:
        rows = pd.concat([rows, stock(starter, ordinary, factor=1, noise=0.25)])
    refined, _ = train(rows)
    assert refined.appraise(HOME).estimate == pytest.approx(starter.appraise(HOME).estimate, rel=0.1)
    mansion = refined.appraise(HOME, neighborhood="Itaquera", area_m2=355)
    assert mansion.price_per_m2 == pytest.approx(25_000, rel=0.1)

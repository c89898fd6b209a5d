"""Each place's usual age: the one whose effect is the mean effect there, so that stating it adds nothing.

Four cities have stated ages. Elsewhere, flats' plans and the words of their ads tell how old they are.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor

from avm.base.arrays import Floats
from avm.home.property import Family, family_of
from avm.places.names import name_key
from avm.training.regions import in_regions
from avm.training.standing import CITY, KEY

# With fewer listings, ads or stated ages than this, a place's mean is mostly chance.
PLACE_ROWS = 20
# Past this many stated ages, a neighbourhood is known no better.
WELL_KNOWN = 200
# A portal leans to new homes or to resales. So its city's level is halfway to what the signs say.
PORTAL_SAY = 0.5
PLAN = ["area_m2", "bedrooms", "parking"]
# What ads say of older flats and of newer ones.
WORDS = {
    "old_words": r"taco|parqu[eê]t|sinteco|depend[eê]ncia|empregada|dce|reformad",
    "new_words": r"gourmet|academia|fitness|primeira (?:loca|morad)|nunca habit|rec[eé]m.(?:entreg|constr)",
}


class Scale(NamedTuple):
    """Between ages and what they add to a log price."""

    ages: Floats
    effects: Floats

    def effect(self, age: Any) -> Floats:
        return np.interp(age, self.ages, self.effects)

    def age(self, effect: pd.Series) -> pd.Series:
        return pd.Series(np.interp(-effect, -self.effects, self.ages), effect.index)


def signs(listings: pd.DataFrame, data: Path, scale: Scale) -> pd.DataFrame:
    """By neighbourhood: its count of `flats`, the age effect by their `plan`, and the `WORDS`' shares."""
    flats = listings[listings["family"] == "apartment"].dropna(subset=PLAN)
    by_place = flats.assign(plan=_effect_by_plan(flats, scale)).groupby(KEY)["plan"]
    found = pd.DataFrame({"flats": by_place.size(), "plan": by_place.mean()})
    return found[found["flats"] >= PLACE_ROWS].join(_word_shares(listings, data))


def _effect_by_plan(flats: pd.DataFrame, scale: Scale) -> pd.Series:
    """Newer flats have more bedrooms and spaces for their size. No city is told by its own stated ages."""
    aged = flats.dropna(subset="age")
    effect = pd.Series(scale.effect(aged["age"]), aged.index)
    effect -= effect.groupby(aged["city"]).transform("mean")
    teacher = flats["city"].where(flats["city"].isin(aged["city"]), "")
    found = pd.Series(np.nan, flats.index)
    for city, own in flats.groupby(teacher):
        others = aged["city"] != city
        trees = HistGradientBoostingRegressor(
            max_iter=40, max_leaf_nodes=12, min_samples_leaf=60, early_stopping=False, random_state=0
        )
        found[own.index] = trees.fit(aged.loc[others, PLAN], effect[others]).predict(own[PLAN])
    return found


def _word_shares(listings: pd.DataFrame, data: Path) -> pd.DataFrame:
    ads = pd.read_parquet(data / "texts/rent_brasil_zap_2023-11.parquet")
    ads = ads.dropna(subset=["neighborhood", "description"])
    ads = ads[ads["property_type"].map(family_of) == "apartment"]
    keys = {name: name_key(name) for name in ads["neighborhood"].unique()}
    shares = {name: ads["description"].str.contains(words, case=False) for name, words in WORDS.items()}
    ads = ads.assign(source="ads", hood_key=ads["neighborhood"].map(keys), **shares)
    # The listings say which region each of the Distrito Federal's names is in.
    columns = [*KEY, "neighborhood", "source"]
    both = in_regions(pd.concat([listings[columns], ads[[*columns, *WORDS]]], ignore_index=True))
    by_place = both[both["source"] == "ads"].astype(dict.fromkeys(WORDS, float)).groupby(KEY)[list(WORDS)]
    return by_place.mean()[by_place.size() >= PLACE_ROWS]


def measured(aged: pd.DataFrame, family: str, scale: Scale) -> pd.DataFrame:
    """By neighbourhood: the mean `effect` of its stated ages, their `count`, and whether it `is_register`."""
    rows = aged[(aged["family"] == family) & (aged["hood_key"] != "")]
    by_place = rows.assign(effect=scale.effect(rows["age"])).groupby(KEY)
    found = by_place.agg(effect=("effect", "mean"), count=("age", "size"), is_register=("is_register", "all"))
    return found[found["count"] >= PLACE_ROWS]


def estimated(signs: pd.DataFrame, known: pd.DataFrame) -> pd.Series:
    """Each place's mean effect, from its plans and words; or from its plans, where it has few ads."""
    return _line(signs[["plan", *WORDS]], known).fillna(_line(signs[["plan"]], known))


def _line(signs: pd.DataFrame, known: pd.DataFrame) -> pd.Series:
    """Slopes are fitted within cities, since a city's level is partly its source's. Cities count alike."""
    table = signs.join(known["effect"], how="inner").dropna()
    weights = _weights(known.loc[table.index])
    levels = table.mul(weights, axis=0).groupby(CITY).sum()
    within = table - levels.reindex(table.index.droplevel("hood_key")).to_numpy()
    within = within.mul(np.sqrt(weights), axis=0)
    slopes = np.linalg.lstsq(within[signs.columns], within["effect"])[0]
    return (signs - levels[signs.columns].mean()) @ slopes + levels["effect"].mean()


def _weights(known: pd.DataFrame) -> pd.Series:
    """They add up to 1 in each city."""
    weights = known["count"].clip(upper=WELL_KNOWN)
    return weights / weights.groupby(CITY).transform("sum")


def held_out_errors(
    signs: pd.DataFrame, aged: pd.DataFrame, unseen: pd.DataFrame, scale: Scale
) -> pd.DataFrame:
    """By city held out: the mean error of its neighbourhoods' usual ages, in log price."""
    known = measured(aged, "apartment", scale)
    truth = pd.concat([known, measured(unseen, "apartment", scale)])
    errors = {}
    for (_, city), own in truth[truth.index.isin(signs.index)].groupby(CITY):
        others, weights = known.drop(city, level="city", errors="ignore"), _weights(own)
        guesses = {
            "constant": (others["effect"] * _weights(others)).groupby(CITY).sum().mean(),
            "plans": _line(signs[["plan"]], others)[own.index],
            "plans and words": estimated(signs, others)[own.index],
        }
        misses = {name: own["effect"] - guess for name, guess in guesses.items()}
        errors[city] = {name: miss.abs() @ weights for name, miss in misses.items()}
        errors[city] |= {
            f"{name}, within": (miss - miss @ weights).abs() @ weights for name, miss in misses.items()
        }
    return pd.DataFrame(errors)


def table(signs: pd.DataFrame, aged: pd.DataFrame, scales: Mapping[Family, Scale]) -> pd.DataFrame:
    """Each family's usual age, by `KEY`. A whole city's has no `hood_key`."""
    flats = measured(aged, "apartment", scales["apartment"])
    # Nothing tells a house's age, or checks a portal's lean, so only a register speaks for houses.
    houses = measured(aged[aged["is_register"]], "house", scales["house"])
    counts = signs["flats"].combine_first(flats["count"])
    effects: dict[Family, pd.Series] = {
        "apartment": _with_cities(_blended(estimated(signs, flats), flats), counts),
        "house": _with_cities(houses["effect"], houses["count"]),
    }
    return pd.DataFrame({name: scales[name].age(effect) for name, effect in effects.items()}).sort_index()


def _blended(estimate: pd.Series, known: pd.DataFrame) -> pd.Series:
    """Stated ages, where there are some. They also set the level of their city's other places."""
    gap = (known["effect"] - estimate.reindex(known.index)).dropna()
    city_gap = (gap * _weights(known.loc[gap.index])).groupby(CITY).sum()
    say = known["is_register"].groupby(CITY).all().map({True: 1, False: PORTAL_SAY})
    moved = estimate + _by_place(city_gap * say, estimate.index)
    stated = known["effect"] - _by_place(city_gap * (1 - say), known.index)
    return stated.combine_first(moved)


def _by_place(by_city: pd.Series, places: pd.Index) -> Floats:
    return by_city.reindex(places.droplevel("hood_key")).fillna(0).to_numpy(float)


def _with_cities(effects: pd.Series, counts: pd.Series) -> pd.Series:
    cities = (effects * counts).groupby(CITY).sum() / counts.groupby(CITY).sum()
    cities.index = pd.MultiIndex.from_tuples([(*city, "") for city in cities.index], names=KEY)
    return cities.combine_first(effects)

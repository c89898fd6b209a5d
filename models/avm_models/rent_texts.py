"""What the ads' own words add to the starter's rents: which are furnished, and which are for the holidays."""

from pathlib import Path

import pandas as pd

from avm.reading.grades import grades_in

# The texts have no id, and these tell a home's ad from nearly all others.
HOME = ["price", "area_m2", "bedrooms", "city", "neighborhood"]
# Reading a text is slow, so only the sentences that may speak of furniture are read.
FURNITURE = r"(?i)\b(?:semi)?(?:mob[ií]l|m[óo]veis|porteira fechada)"
HOLIDAYS = r"(?i)r[eé]veillon|(?:para|no|de) (?:o )?carnaval|\bdi[aá]rias\b|airbnb|short stay"


def with_texts(rents: pd.DataFrame, path: Path) -> pd.DataFrame:
    """One source's rows, marked `furnished` where their text says, and less its holiday lets."""
    if not path.exists():
        return rents
    ads = pd.read_parquet(path, columns=[*HOME, "description"]).drop_duplicates(HOME).set_index(HOME)
    texts = rents[HOME].join(ads, on=HOME)["description"].fillna("")
    sentences = texts[texts.str.contains(FURNITURE)].str.split(r"[.;!\n]", regex=True).explode()
    telling = sentences[sentences.str.contains(FURNITURE)].groupby(level=0).agg(". ".join)
    furnished = telling.map(lambda text: grades_in(text).get("furnished"))
    marked = rents.assign(furnished=furnished.astype(object).reindex(rents.index))
    return marked[~texts.str.contains(HOLIDAYS)]

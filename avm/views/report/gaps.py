"""Why another of the report's prices per m² for the same place is far from the one that it leads with."""

from avm.base.message import Message, say
from avm.home.appraisal import Appraisal
from avm.views.formats import signed_percent
from avm.views.report.document import Text

# An owner who divides one figure by the other asks why from about here.
STRIKING_PERCENT = 12
# Such a gap is also a reason to doubt the value, so it is highlighted.
ALARMING_PERCENT = 50


def value_per_m2(appraisal: Appraisal) -> float:
    """With the user's comparables and adjustments."""
    return appraisal.price_per_m2 * appraisal.adjustment_factor()


def explained(appraisal: Appraisal, other_per_m2: float, other: Message, cause: Message) -> list[Text]:
    """Nothing for a small gap. `cause` is of the part that the comparables and adjustments leave over."""
    language, own = appraisal.language, value_per_m2(appraisal)
    gap = 100 * (own / other_per_m2 - 1)
    if abs(gap) < STRIKING_PERCENT:
        return []
    by_comparables = appraisal.estimate / (appraisal.model_estimate or appraisal.estimate)
    factors = (
        (Message("gap_comparables"), by_comparables),
        (Message("gap_adjustments"), appraisal.adjustment_factor()),
        (cause, appraisal.price_per_m2 / by_comparables / other_per_m2),
    )
    felt = [
        (words.text(language), 100 * (factor - 1)) for words, factor in factors if abs(factor - 1) >= 0.01
    ]
    causes = [f"{words} ({signed_percent(percent, language)})" for words, percent in felt]
    if len(felt) == 1:  # its share is the whole gap, which is already said
        causes = [felt[0][0]]
    figures = {"own": own, "percent": abs(gap), "side": Message("above" if gap > 0 else "below")}
    return [
        Text(
            say("gap_explained", language, **figures, other=other, causes="; ".join(causes)),
            "notice" if abs(gap) >= ALARMING_PERCENT else "aside",
        )
    ]

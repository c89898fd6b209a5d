"""The seven scales on which appraisers fit a variable."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from avm.base.arrays import Floats


@dataclass(frozen=True)
class Transform:
    power: float  # 0 stands for the logarithm
    typed: str  # a pattern, whose group is the variable
    written: str
    solved: str  # the variable, given what its transform equals

    def of(self, values: Any) -> Floats:
        values = np.asarray(values, float)
        return values**self.power if self.power else np.log(values)

    def undo(self, values: Any) -> Floats:
        """NaN where no price has that transform, as no price has a negative inverse."""
        values = np.asarray(values, float)
        if self.power == 0:
            return np.exp(np.clip(values, -40, 40))
        if self.power == 1:
            return values
        return np.where(values > 0, values, np.nan) ** (1 / self.power)

    def is_undefined_at(self, values: Any) -> Any:
        if self.power <= 0:
            return values <= 0
        return (values < 0) & (self.power < 1)

    def write(self, variable: str) -> str:
        needs_brackets = self.power in (-2, -1, 2) and not re.fullmatch(r"\w+(?<!²)", variable)
        return self.written.format(f"({variable})" if needs_brackets else variable)


_ROOT = r"(?:√|(?:sqrt|raiz)(?=\())(.+)"
_SQUARE = r"(.+)(?:\^2|\*\*2|(?<![^a-z]m)²)"  # "Área m²" is a heading, and no square
PLAIN = Transform(1, "(.+)", "{}", "{}")
LOG = Transform(0, r"(?:log|ln)(?=[( ])(.+)", "ln({})", "exp({})")
# The first that matches is the one meant.
TRANSFORMS = (
    LOG,
    Transform(-0.5, f"1 ?/ ?{_ROOT}", "1/√({})", "1/({})²"),
    Transform(-2, f"1 ?/ ?{_SQUARE}", "1/{}²", "1/√({})"),
    Transform(-1, "1 ?/ ?(.+)", "1/{}", "1/({})"),
    Transform(0.5, _ROOT, "√({})", "({})²"),
    Transform(2, _SQUARE, "{}²", "√({})"),
)


def split_transform(text: str) -> tuple[Transform, str]:
    """ "1/area^2" is the inverse square, of "area"."""
    for transform in TRANSFORMS:
        if match := re.fullmatch(transform.typed, text, re.IGNORECASE):
            variable = match[1].strip()
            is_bracketed = variable.startswith("(") and variable.endswith(")")
            return transform, variable[1:-1] if is_bracketed else variable
    return PLAIN, text

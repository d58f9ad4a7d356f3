"""The numbers that a setting admits."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Annotated, Any, Literal

from pydantic_core import core_schema

from model.errors import StudyError, quoted
from model.settings.traits import Refers
from model.space import formulas


@dataclass(frozen=True)
class Range:
    """The numbers that a field admits, and how a slider should offer them."""

    low: float
    high: float
    whole: bool = False
    scale: Literal["linear", "log", "percent"] = "linear"
    usual: tuple[float, float] | None = None  # a slider's ends, where narrower than the range
    word: str | None = None  # admitted in place of a number
    word_label: str = ""
    admits_formulas: bool = False  # of the study's rates

    @property
    def usual_ends(self) -> tuple[float, float]:
        return self.usual or (self.low, self.high)

    def check(self, value: object) -> Any:
        if self.word and isinstance(value, str) and value == self.word:
            return value
        if self.admits_formulas and isinstance(value, str):
            formulas.check_syntax(value)
            if not formulas.is_number(value):
                return value.strip()
            value = float(value)
        numeric = isinstance(value, Real) and not isinstance(value, bool)
        number: Any = value
        if not (numeric and self.low <= number <= self.high and (not self.whole or number == int(number))):
            raise StudyError(f"must be {self.describe()}, not {quoted(value)}")
        return int(number) if self.whole else float(number)

    def describe(self) -> str:
        if self.whole:
            wanted = f"a whole number from {self.low:,.0f} to {self.high:,.0f}"
        else:
            wanted = f"a number from {self.low:g} to {self.high:g}"
        if self.admits_formulas:
            wanted += ", or a formula in quotes"
        return wanted + (f' or "{self.word}"' if self.word else "")

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.check)


SHARE = Range(0, 1, scale="percent")
AMOUNT = Range(0, 1e300, usual=(0, 5))
Amount = Annotated[float, AMOUNT]
WEIGHT = replace(AMOUNT, admits_formulas=True)
Weight = Annotated[float | str, WEIGHT, Refers("formula")]

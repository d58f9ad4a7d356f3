"""What a study says about the columns of its observations."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictStr

from model.settings import Section

Text = Annotated[
    StrictStr, BeforeValidator(lambda value: str(value) if type(value) in (int, float) else value)
]
# One value may stand for a list of one.
Texts = Annotated[
    tuple[Text, ...], BeforeValidator(lambda value: (value,) if type(value) in (str, int, float) else value)
]


class Columns(Section):
    """Which heading holds what. A count or year may be a sum or difference, as in "SV + VS".

    What is left out is worked out or asked about. A blank heading says that there is no such column.
    """

    year: StrictStr | None = Field(None, title="Year, period or start")
    end: StrictStr | None = Field(None, title="End of the period")
    count: StrictStr | None = Field(None, title="Count")
    total: StrictStr | None = Field(None, title="Total")
    other: StrictStr | None = Field(None, title="Count of the other variants")
    percent: StrictStr | None = Field(None, title="Percentage")
    proportion: StrictStr | None = Field(None, title="Proportion (0 to 1)")
    token: StrictStr | None = Field(None, title="Variant")
    counted: Texts = Field((), title="Variants that count")
    weight: StrictStr | None = Field(None, title="Its count")
    unit: StrictStr | None = Field(None, title="Text that tokens come from")
    context: StrictStr | None = Field(None, title="Context")
    amounts: Literal["counts", "rates"] | None = Field(None, title="Amounts are")
    dates: Literal["years", "centuries"] | None = Field(None, title="Dates are")
    undated: Texts = Field((), title="Marks for no date")
    periods: Mapping[str, Text] = Field(default_factory=dict, title="Years of named periods")
    fill_down: StrictBool | None = Field(None, title="Blank labels")

    @property
    def says_what_is_counted(self) -> bool:
        return bool(self.count or self.percent or self.proportion or self.token)

"""What a study says about the columns of its observations."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StrictStr

from model.settings import Section

Text = Annotated[
    StrictStr, BeforeValidator(lambda value: str(value) if type(value) in (int, float) else value)
]


class Columns(Section):
    """Which heading holds what. A count may be a sum or difference, as in "SV + VS"."""

    year: StrictStr | None = Field(None, title="Year, period or start")
    end: StrictStr | None = Field(None, title="End of the period")
    count: StrictStr | None = Field(None, title="Count")
    total: StrictStr | None = Field(None, title="Total")
    other: StrictStr | None = Field(None, title="Count of the other variants")
    percent: StrictStr | None = Field(None, title="Percentage")
    proportion: StrictStr | None = Field(None, title="Proportion (0 to 1)")
    token: StrictStr | None = Field(None, title="Variant, one row a token")
    counted: tuple[Text, ...] = ()  # the token column's values that count
    unit: StrictStr | None = Field(None, title="Text that tokens come from")
    context: StrictStr | None = Field(None, title="Context")

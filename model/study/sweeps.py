"""A sweep as a study saves it."""

import re
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from model.errors import StudyError, quoted, spell
from model.settings import Range, Section
from model.settings.traits import Called, Flag, SettingPath, SpeakersName
from model.study.society import GENERATIONS

SHOWS = {
    "curves": "A family of curves",
    "response": "Response curve",
    "table": "Table",
    "map": "Heat map",
    "bifurcation": "Bifurcation diagram",
}
_ANY = Range(-1e300, 1e300)


class Varied(Section):
    """A setting, with either a list of values or a range."""

    path: SettingPath
    values: tuple[Annotated[Any, Flag.VALUE_OF_PATH], ...] | None = None
    low: Annotated[float, _ANY] | None = None
    high: Annotated[float, _ANY] | None = None
    steps: Annotated[int, Range(2, 10_000, whole=True)] = 20
    scale: Literal["linear", "log"] = "linear"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.values and (self.low is None or self.high is None):
            raise StudyError("needs values, or low and high")
        if not self.values and self.scale == "log" and min(self.low or 0, self.high or 0) <= 0:
            raise StudyError("a logarithmic range must lie above zero")
        return self

    def points(self, limits: Range | None) -> list[Any]:
        if self.values:
            return list(self.values)
        spaced = (np.geomspace if self.scale == "log" else np.linspace)(
            self.low or 0, self.high or 0, self.steps
        )
        whole = limits is not None and limits.whole
        return list(
            dict.fromkeys(round(point) if whole else float(f"{point:.12g}") for point in spaced.tolist())
        )

    def still_means(self, before: Self) -> bool:
        return bool(self.values) or not before.values


class Sweep(Section):
    vary: Annotated[tuple[Varied, ...], Called("Varied in the sweep “{0}”")] = ()
    show: Literal["curves", "response", "table", "map", "bifurcation"] = "curves"
    # By default, the grammar that changes most, in the last generation.
    observe: Annotated[SpeakersName | None, Called("Whom the sweep “{0}” follows")] = None
    generation: Annotated[int, GENERATIONS] | None = Field(None, title="at generation")

    def still_means(self, before: Self) -> bool:
        return bool(self.vary) or not before.vary


def split_values(text: str) -> list[str]:
    """At the commas that are not inside quotes, brackets or braces."""
    parts, depth = [""], 0
    for token in re.findall(r'"(?:\\.|[^"\\])*"|.', text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def range_in(keys: tuple[str, ...], text: str) -> Varied | None:
    """`LOW:HIGH:STEPS`, perhaps with `:log`, as typed on a command line."""
    if not (found := re.fullmatch(r"([-+.\deE]+):([-+.\deE]+):(\d+)(:log)?", text)):
        return None
    try:
        low, high = float(found[1]), float(found[2])
    except ValueError:
        raise StudyError(f"{quoted(text)} is not a range such as 0:0.5:20") from None
    scale = "log" if found[4] else "linear"
    return Varied.checked(
        {"path": spell(keys), "low": low, "high": high, "steps": int(found[3]), "scale": scale}
    )

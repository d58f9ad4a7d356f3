"""A parameter, and how its values are written."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from model import limits
from model.errors import StudyError, at, quoted

_WORD = re.compile(r'[^-+−–\s()\[\]=≠!|"#,;][^\s()\[\]=≠!|"#,;]*')
_KEYWORD = re.compile(r"(and|or|not|AND|OR|NOT)(\+.*)?")


@dataclass(frozen=True)
class Parameter:
    """One that names no values is a switch: its values 0 and 1 are -NAME and +NAME."""

    name: str
    values: tuple[str, ...] = ()
    gloss: str = ""
    glosses: tuple[str, ...] = ()  # none, or one for each value
    only_if: str = ""  # a condition on earlier parameters; where it fails, this one has its first value

    @property
    def is_switch(self) -> bool:
        return not self.values

    @property
    def count(self) -> int:
        return len(self.values) or 2

    @cached_property
    def value_at(self) -> dict[str, int]:
        return {name: value for value, name in enumerate(self.values)}

    def term(self, value: int) -> str:
        """The condition that it has this value: `+V2` or `order=SVO`."""
        if self.is_switch:
            return "-+"[value] + written(self.name)
        return f"{written(self.name)}={written(self.values[value])}"

    def short(self, value: int) -> str:
        """A value as it is shown: `+V2` or `SVO`, with a true minus sign."""
        return "−+"[value] + self.name if self.is_switch else self.values[value]

    def gloss_of(self, value: int) -> str:
        return self.glosses[value] if self.glosses else ""


def switches(names: Iterable[str]) -> tuple[Parameter, ...]:
    """Plain two-valued parameters with these names."""
    return tuple(map(Parameter, names))


def written(name: str) -> str:
    """A name as a condition holds it: in quotes, if it would otherwise be read as something else."""
    words = name.split(" ")
    if all(_WORD.fullmatch(word) and not _KEYWORD.fullmatch(word) for word in words):
        return name
    return json.dumps(name, ensure_ascii=False)


def check_parameters(parameters: Sequence[Parameter]) -> None:
    """Raise StudyError unless names and values are distinct, and within the limits."""
    if not parameters:
        raise StudyError("a space needs at least one parameter")
    limits.require(len(parameters), limits.PARAMETERS, "parameters")
    check_unique([parameter.name for parameter in parameters], "parameter")
    for parameter in parameters:
        with at(parameter.name, "values"):
            if len(parameter.values) == 1:
                raise StudyError("a parameter needs at least two values")
            limits.require(parameter.count, limits.VALUES, "values")
            check_unique(parameter.values, "value")
        if parameter.glosses and len(parameter.glosses) != parameter.count:
            cause = f"needs one gloss for each value: {parameter.count}, not {len(parameter.glosses)}"
            raise StudyError(cause, (parameter.name, "glosses"))
    halvings = sum((parameter.count - 1).bit_length() for parameter in parameters)
    if halvings > limits.PARAMETERS:
        raise StudyError(
            f"these values amount to {halvings} two-valued parameters, past the limit of {limits.PARAMETERS}"
        )


def check_unique(texts: Sequence[str], what: str) -> None:
    """Raise StudyError if any of these names is blank or repeated."""
    if not all(map(str.strip, texts)):
        raise StudyError(f"a {what} cannot be blank")
    if len(set(texts)) < len(texts):
        raise StudyError(f"the {what} {quoted(Counter(texts).most_common(1)[0][0])} occurs more than once")

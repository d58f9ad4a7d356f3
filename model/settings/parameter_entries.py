"""A parameter as a study file gives it: by its name alone, or as a table."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BeforeValidator, StrictStr, model_serializer

from model.errors import StudyError, quoted
from model.settings.section import Section
from model.space import Parameter


class ParameterEntry(Section):
    name: StrictStr
    values: tuple[StrictStr, ...] = ()
    gloss: StrictStr = ""
    glosses: tuple[StrictStr, ...] = ()
    only_if: StrictStr = ""

    @property
    def parameter(self) -> Parameter:
        return Parameter(self.name, self.values, self.gloss, self.glosses, self.only_if.strip())

    @model_serializer
    def _written(self) -> Any:
        return entry_of(self.parameter)


def _as_table(given: object) -> object:
    if not isinstance(given, str | dict | ParameterEntry):
        raise StudyError(f"must be a name in quotes, or a table with a name, not {quoted(given)}")
    return {"name": given} if isinstance(given, str) else given


ParameterEntries = tuple[Annotated[ParameterEntry, BeforeValidator(_as_table)], ...]


def parameters_of(entries: Iterable[ParameterEntry]) -> tuple[Parameter, ...]:
    return tuple(entry.parameter for entry in entries)


def entry_of(parameter: Parameter) -> str | dict[str, Any]:
    """Its name alone, if it is a plain switch."""
    given = {key: value for key in ParameterEntry.model_fields if (value := getattr(parameter, key))}
    return given if given.keys() - {"name"} else parameter.name

"""One table of a study file, as a checked and deeply frozen value."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from frozendict import frozendict
from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from model.errors import Place, StudyError, quoted, unknown

_EXPECTED = {
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "dict_type": "a table",
    "model_type": "a table",
    "tuple_type": "a list",
}


class Caution(NamedTuple):
    """Something legal that makes a result mean less than it seems to."""

    message: str
    remedy: tuple[str, Place, object] | None = None  # a label, a setting and a value that cure it


def frozen(value: Any) -> Any:
    """The same value with every table and list in it made immutable, and so hashable."""
    if type(value) is dict:
        return frozendict({key: frozen(inner) for key, inner in value.items()})
    if type(value) in (list, tuple):
        return tuple(map(frozen, value))
    return value


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise StudyError(unknown("key", key, cls.model_fields), (key,))
        return given

    def model_post_init(self, context: Any) -> None:
        self.__dict__.update(frozen(self.__dict__))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        return super().model_copy(update=frozen(dict(update or {})), deep=deep)

    @classmethod
    def checked(cls, given: object) -> Self:
        """Validate, reporting the first fault in the user's terms."""
        try:
            return cls.model_validate(given)
        except ValidationError as failure:
            fault = failure.errors()[0]
        context = fault.get("ctx", {})
        if isinstance(error := context.get("error"), StudyError):
            raise StudyError(error.cause, (*fault["loc"], *error.place))
        if fault["type"] == "missing":
            raise StudyError("is required", fault["loc"])
        if expected := _EXPECTED.get(fault["type"]) or context.get("expected"):
            raise StudyError(f"must be {expected}, not {quoted(fault['input'])}", fault["loc"])
        raise StudyError(fault["msg"], fault["loc"])

    def still_means(self, before: Self) -> bool:
        """Whether it is worth keeping, now that an edit has taken away some of what it referred to."""
        return True

"""What a study's sections are made of: checked fields that carry their own label, help and range."""

import math
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar, get_args

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, StrictStr, ValidationError, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from model.arrays import Floats
from model.errors import Place, StudyError, at, quoted, unknown
from model.space import Space

T = TypeVar("T")

_EXPECTED = {
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "dict_type": "a table",
    "model_type": "a table",
    "tuple_type": "a list",
}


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

    @property
    def usual_ends(self) -> tuple[float, float]:
        return self.usual or (self.low, self.high)

    def check(self, value: object) -> Any:
        if self.word and isinstance(value, str) and value == self.word:
            return value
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
        return wanted + (f' or "{self.word}"' if self.word else "")

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.check)


def range_of(field: FieldInfo) -> Range | None:
    marks = [*field.metadata, *(mark for option in get_args(field.annotation) for mark in get_args(option))]
    return next((mark for mark in marks if isinstance(mark, Range)), None)


ADVANCED: dict[str, Any] = {"advanced": True}  # as a field's json_schema_extra: folded away in the window


def is_advanced(field: FieldInfo) -> bool:
    return isinstance(field.json_schema_extra, dict) and "advanced" in field.json_schema_extra


SHARE = Range(0, 1, scale="percent")
AMOUNT = Range(0, 1e300, usual=(0, 5))
Amount = Annotated[float, AMOUNT]


class Caution(NamedTuple):
    """Something legal that makes a result mean less than it seems to."""

    message: str
    remedy: tuple[str, Place, object] | None = None  # a label, a setting and a value that cure it


class Gone(Exception):
    """What a setting referred to has been removed from the space."""


@dataclass(frozen=True)
class Renaming:
    """What each kind of reference becomes. A function raises Gone for a thing that no longer exists."""

    grammar: Callable[[str], str] = str
    mask: Callable[[str], str] = str
    sentence: Callable[[str], str] = str
    tag: Callable[[str], str] = str
    community: Callable[[str], str] = str
    merging: bool = False  # whether two grammars may become one

    def keys(self, table: Mapping[str, T], rename: Callable[[str], str]) -> dict[str, list[T]]:
        """A table's values under their new keys."""
        renamed: dict[str, list[T]] = {}
        for key, value in table.items():
            try:
                new = rename(key)
            except Gone:
                continue
            if new in renamed and not self.merging:
                raise StudyError(f"{quoted(key)} is given twice, by its name and by its bits")
            renamed.setdefault(new, []).append(value)
        return renamed


@dataclass(frozen=True)
class Refers:
    """Marks a field that refers to parts of the space, and says how it follows a renaming."""

    rewrite: Callable[[Any, Renaming], Any]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise StudyError(unknown("key", key, cls.model_fields), (key,))
        return given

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

    def renamed(self, renaming: Renaming, only: Collection[str] | None = None) -> Self:
        """With every reference rewritten. A setting whose subject is gone returns to its default."""
        changes = {}
        for name, field, rewrite in _referring(type(self)):
            value = getattr(self, name)
            if (only is None or name in only) and value and (rewrite or isinstance(value, Section)):
                try:
                    with at(name):
                        changes[name] = rewrite(value, renaming) if rewrite else value.renamed(renaming)
                except Gone:
                    if field.is_required():
                        raise
                    changes[name] = field.get_default(call_default_factory=True)
        return self.model_copy(update=changes) if changes else self


@cache
def _referring(kind: type[Section]) -> list[tuple[str, FieldInfo, Callable[[Any, Renaming], Any] | None]]:
    return [
        (name, field, next((mark.rewrite for mark in field.metadata if isinstance(mark, Refers)), None))
        for name, field in kind.model_fields.items()
    ]


def _rename_each(sections: dict[str, Section] | tuple[Section, ...], renaming: Renaming) -> object:
    kept = {}
    for key, section in sections.items() if isinstance(sections, dict) else enumerate(sections):
        with suppress(Gone), at(key):
            kept[key] = section.renamed(renaming)
    return kept if isinstance(sections, dict) else tuple(kept.values())


EACH = Refers(_rename_each)  # for a table or list of sections; one whose subject is gone is dropped


def _check_mix(given: object) -> object:
    if isinstance(given, str):
        return {given: 1}
    if isinstance(given, dict) and all(amount == 0 for amount in given.values()):
        raise StudyError("needs at least one grammar with an amount above zero")
    return given


def _rename_mix(mix: dict[str, float], renaming: Renaming) -> dict[str, float]:
    renamed = {key: math.fsum(amounts) for key, amounts in renaming.keys(mix, renaming.grammar).items()}
    if not any(renamed.values()):
        raise Gone
    return renamed


# Relative amounts of grammars; None is all of them equally.
MIX = Refers(_rename_mix)
Mix = Annotated[dict[str, Amount] | None, BeforeValidator(_check_mix), MIX]


Grammar = Annotated[StrictStr | None, Refers(lambda reference, renaming: renaming.grammar(reference))]


def shares_of(mix: Mapping[str, float] | None, space: Space) -> Floats:
    if mix is None:
        return np.full(space.size, 1 / space.size)
    amounts = np.zeros(space.size)
    for reference, amount in mix.items():
        amounts[space.grammar(reference)] = amount
    return np.asarray(amounts / amounts.sum())


def mix_of(shares: Floats, space: Space) -> dict[str, float]:
    return {space.bits(g): float(shares[g]) for g in np.flatnonzero(shares).tolist()}

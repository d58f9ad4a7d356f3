"""Rules as plain values, once they are read and checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from model.space.conditions import Condition
from model.space.formulas import Weight
from model.space.grammars import Grammars
from model.space.parameters import Parameter
from model.space.syntax import TextError

DAUGHTER = "*"
Path = tuple[str, ...]  # `A.B`: labels or marks, each at or inside the one before; the last may be DAUGHTER
Pattern = tuple[Path, ...]  # alternatives
Action = Literal["move", "delete", "mark", "reject"]


class Symbol(NamedTuple):
    """A name, and where it was typed."""

    name: str
    line: int
    column: int

    def error(self, fault: str) -> TextError:
        return TextError(fault, self.line, self.column)


class Choice(NamedTuple):
    """Alternative runs of daughters. An optional part is a choice with an empty run."""

    options: tuple[tuple["Symbol | Choice", ...], ...]


class PhraseRule(NamedTuple):
    label: Symbol
    daughters: Choice
    when: Condition
    flip: Condition


class Step(NamedTuple):
    keyword: Symbol
    action: Action
    optional: bool
    pattern: Pattern  # what it acts on; empty for reject
    site: Pattern  # for move
    mark: str
    when: Condition


class Annotation(NamedTuple):
    """A tag or a weight, for each sentence that has a finished tree which meets the condition."""

    tag: str
    weight: Weight
    when: Condition


@dataclass(frozen=True, eq=False)
class Rules:
    """In these conditions parameters are bound, and a `Name` that remains is a force or a pattern."""

    text: str
    parameters: tuple[Parameter, ...]
    exclude: str
    grammars: Grammars
    forces: tuple[str, ...]  # one blank force, if none is declared
    phrases: Mapping[str, tuple[PhraseRule, ...]]  # by label; the first is the start
    steps: tuple[Step, ...]
    annotations: tuple[Annotation, ...]
    patterns: Mapping[str, Pattern]  # all that are used, by their names in conditions
    marks: frozenset[str]
    doubts: tuple[TextError, ...]  # about what is allowed, but probably not meant

    @property
    def start(self) -> Symbol:
        return next(iter(self.phrases.values()))[0].label

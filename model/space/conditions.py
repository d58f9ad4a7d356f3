"""Conditions on a grammar, such as `+V2 and order!=SOV`.

`parse` gives a tree whose leaves are names as they were typed. `bound` looks those up among some
parameters, and only a bound tree can be evaluated or spelled.
"""

import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from model.arrays import Bools, Ints
from model.errors import StudyError, quoted, unknown
from model.space import digits, syntax
from model.space.parameters import Parameter, written

if TYPE_CHECKING:
    from lark import Token, Tree


@dataclass(frozen=True)
class Name:
    """`+name`, `-name`, `name=value`, or a bare name."""

    sign: str
    name: str
    value: str | None
    line: int
    column: int

    def error(self, fault: str) -> syntax.TextError:
        return syntax.TextError(fault, self.line, self.column)


@dataclass(frozen=True)
class Is:
    """A parameter has a value. Both are positions."""

    parameter: int
    value: int


@dataclass(frozen=True)
class Not:
    part: "Condition"


@dataclass(frozen=True)
class And:
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Or:
    parts: tuple["Condition", ...]


Condition = Name | Is | Not | And | Or
ALWAYS, NEVER = And(()), Or(())
_CONSTANTS: dict[str, Condition] = {"always": ALWAYS, "never": NEVER}


@lru_cache(maxsize=4096)
def parse(text: str) -> Condition:
    """A condition whose names are not yet looked up. Raises TextError."""
    return from_tree(syntax.parse(text, "condition"))


def from_tree(tree: "Tree[Token]") -> Condition:
    """The condition in a part of the parser's tree."""
    parts: list[Any] = tree.children
    match tree.data:
        case "condition":
            return from_tree(parts[0])
        case "disjunction":
            return Or(tuple(map(from_tree, parts)))
        case "conjunction":
            return And(tuple(map(from_tree, parts)))
        case "negated":
            return Not(from_tree(parts[0]))
    line, column = parts[0].line, parts[0].column
    if tree.data == "signed":
        return Name("+" if parts[0] == "+" else "-", text_of(parts[1]), None, line, column)
    if tree.data == "plain":
        return Name("", text_of(parts[0]), None, line, column)
    name = Name("", text_of(parts[0]), text_of(parts[2]), line, column)
    return name if parts[1] in ("=", "==") else Not(name)


def text_of(token: "Token") -> str:
    """A name without its quotes, or with single spaces between its words."""
    if token.type != "QUOTED":
        return " ".join(token.split())
    try:
        return str(json.loads(token, strict=False))
    except ValueError:
        raise syntax.error_at(token, "inside quotes, write a backslash as two") from None


def all_of(parts: Iterable[Condition]) -> Condition:
    """Their conjunction, less any part that always holds."""
    kept = tuple(part for part in parts if part != ALWAYS)
    if NEVER in kept:
        return NEVER
    return kept[0] if len(kept) == 1 else And(kept)


def any_of(parts: Iterable[Condition]) -> Condition:
    """Their disjunction, less any part that never holds."""
    kept = tuple(part for part in parts if part != NEVER)
    if ALWAYS in kept:
        return ALWAYS
    return kept[0] if len(kept) == 1 else Or(kept)


def negation(part: Condition) -> Condition:
    if part in (ALWAYS, NEVER):
        return NEVER if part == ALWAYS else ALWAYS
    return Not(part)


def mapped(condition: Condition, replace: Callable[[Any], Condition]) -> Condition:
    """With each leaf replaced, and then simplified wherever a part always or never holds."""
    match condition:
        case Not(part):
            return negation(mapped(part, replace))
        case And(parts):
            return all_of([mapped(part, replace) for part in parts])
        case Or(parts):
            return any_of([mapped(part, replace) for part in parts])
    return replace(condition)


def leaves(condition: Condition) -> Iterator[Any]:
    match condition:
        case Not(part):
            yield from leaves(part)
        case And(parts) | Or(parts):
            for part in parts:
                yield from leaves(part)
        case _:
            yield condition


def negated(condition: Condition) -> set[int]:
    """The parameters of which a bound condition says what they are not."""
    match condition:
        case Not(part):
            return {leaf.parameter for leaf in leaves(part)}
        case And(parts) | Or(parts):
            return set().union(*map(negated, parts))
    return set()


def alternatives(condition: Condition) -> tuple[Condition, ...]:
    """The parts that its outermost `or` joins, or else itself."""
    return condition.parts if isinstance(condition, Or) else (condition,)


def bound(condition: Condition, parameters: Sequence[Parameter]) -> Condition:
    """With each name looked up. Raises TextError at a name that is unknown or could mean two things."""
    return mapped(condition, lambda name: meaning(name, parameters))


def read(text: str, parameters: Sequence[Parameter]) -> Condition:
    """Text as a bound condition."""
    return bound(parse(text), parameters)


def meaning(name: Name, parameters: Sequence[Parameter]) -> Condition:
    """What one name says about the parameters. Letter case counts only where it tells two names apart."""
    for same in (str, _folded):
        found = _meanings(name, parameters, same)
        if len(found) == 1:
            return found[0]
        if found:
            options = " or ".join(spelled(each, parameters) for each in found)
            raise name.error(f"{quoted(name.name)} could mean {options}; write one of those")
    if not name.sign and name.value is None:
        if name.name.lower() in _CONSTANTS:
            return _CONSTANTS[name.name.lower()]
        if digits.looks_like_mask(name.name):
            return _of_mask(name, parameters)
    raise name.error(_why_unknown(name, parameters))


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _meanings(name: Name, parameters: Sequence[Parameter], same: Callable[[str], str]) -> list[Is]:
    found = []
    for p, parameter in enumerate(parameters):
        is_named = same(parameter.name) == same(name.name)
        wanted = name.sign + name.name if name.value is None else name.value
        if parameter.is_switch:
            is_mask = not name.sign and name.value is None and digits.looks_like_mask(name.name)
            if is_named and not is_mask and name.value in (None, "0", "1"):
                found.append(Is(p, int(name.sign != "-" and name.value != "0")))
        elif not is_named and name.value is not None:
            continue
        elif same is str:  # there may be thousands
            found += [Is(p, parameter.value_at[wanted])] if wanted in parameter.value_at else []
        else:
            found += [Is(p, v) for v, value in enumerate(parameter.values) if same(value) == same(wanted)]
    return found


def _of_mask(name: Name, parameters: Sequence[Parameter]) -> Condition:
    try:
        return of_row(digits.read(name.name, [parameter.count for parameter in parameters]))
    except StudyError as error:
        raise name.error(error.cause) from None


def of_row(row: Sequence[int]) -> Condition:
    """The condition that each parameter has its value in this row, unless that is `digits.ANY`."""
    return all_of([Is(p, value) for p, value in enumerate(row) if value != digits.ANY])


def _why_unknown(name: Name, parameters: Sequence[Parameter]) -> str:
    for parameter in parameters:
        if _folded(parameter.name) == _folded(name.name):
            if parameter.is_switch:
                return f"{parameter.name} is either {parameter.term(1)} or {parameter.term(0)}"
            if name.value is None:
                return f"{parameter.name} needs one of its values, as in {parameter.term(0)}"
            return unknown(f"value of {parameter.name} called", name.value, parameter.values)
    names = [parameter.name for parameter in parameters]
    values = [value for parameter in parameters for value in parameter.values]
    if name.sign and _folded(name.name) in map(_folded, values):
        plain = written(name.name)
        return f"{name.name} is a value, which takes no sign; write {plain}, or not {plain}"
    if name.sign or name.value is not None or not values:
        return unknown("parameter", name.name, names)
    return unknown("parameter or value", name.name, names + values)


def holds(condition: Condition, values: Ints) -> Bools:
    """For each row of values (rows, parameters), whether it meets a bound condition."""
    match condition:
        case Is(parameter, value):
            return np.asarray(values[:, parameter] == value)
        case Not(part):
            return ~holds(part, values)
        case And(parts):
            met = np.ones(len(values), dtype=bool)
            for part in parts:
                met &= holds(part, values)
            return met
        case Or(parts):
            met = np.zeros(len(values), dtype=bool)
            for part in parts:
                met |= holds(part, values)
            return met
    raise TypeError(f"{condition} is not bound")


def spelled(condition: Condition, parameters: Sequence[Parameter]) -> str:
    """A bound condition as text that reads back as the same."""

    def inside(part: Condition, bracketed: tuple[type, ...]) -> str:
        text = spelled(part, parameters)
        return f"({text})" if isinstance(part, bracketed) else text

    match condition:
        case And(()) | Or(()):
            return _constant(condition == ALWAYS, parameters)
        case Is(p, value):
            return parameters[p].term(value)
        case Not(Is(p, value)) if parameters[p].is_switch:
            return parameters[p].term(1 - value)
        case Not(Is(p, value)):
            return f"{written(parameters[p].name)}!={written(parameters[p].values[value])}"
        case Not(part):
            return "not " + inside(part, (And, Or))
        case And(parts):
            return " and ".join(inside(part, (Or,)) for part in parts)
        case Or(parts):
            return " or ".join(inside(part, (Or,)) for part in parts)
    raise TypeError(f"{condition} is not bound")


def _constant(truth: bool, parameters: Sequence[Parameter]) -> str:
    word = "always" if truth else "never"
    if not _meanings(Name("", word, None, 1, 1), parameters, _folded):
        return word
    some = parameters[0].term(0)  # the word names something in this space
    return f"({some} {'or' if truth else 'and'} not {some})"

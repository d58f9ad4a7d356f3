"""Weights that are formulas of named rates, such as `47 * (1 - drop)`.

A rate's name may hold hyphens, so `pro-drop` is one name, unless it is unknown and its parts are rates.
The arithmetic is in fractions, so that `1 - a - b` is exactly 0 where a and b are 0.7 and 0.3.
"""

import re
import sys
from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from model.errors import StudyError, as_spelled, quoted, unknown
from model.space import syntax

if TYPE_CHECKING:
    from lark import Token, Tree

Weight = float | str  # a number, or a formula
LONGEST = 1000  # characters
_NAME = re.compile(r"[^\W\d][\w\u0300-\u036f]*(?:[- ][^\W\d][\w\u0300-\u036f]*)*")


class Unusable(StudyError):
    """At some rates, a formula's value is no weight."""

    def __init__(self, cause: str, deficit: float) -> None:
        super().__init__(cause)
        self.deficit = deficit  # how far below zero it is

    def __reduce__(self) -> tuple[Any, ...]:
        return Unusable, (self.cause, self.deficit), self.__dict__


def check_name(name: str) -> None:
    """Raise StudyError unless a formula could use a rate of this name."""
    if not _NAME.fullmatch(name):
        raise StudyError(
            f"{quoted(name)} cannot name a rate; use words that each begin with a letter, as in pro-drop"
        )


def check_syntax(formula: str) -> None:
    _parsed(formula)


def is_number(formula: str) -> bool:
    """Whether a well-formed formula is only a number."""
    return re.fullmatch(r"\s*[-+]?[0-9.]+([eE][-+]?[0-9]+)?\s*", formula) is not None


def names(formula: str, known: Collection[str] = ()) -> list[str]:
    """The rates that a formula uses, in order, whether or not they are among the `known` ones."""
    return list(dict.fromkeys(as_spelled(str(token), known) for token in _rates(_tree(formula, known))))


def check(formula: str, known: Collection[str]) -> None:
    """Raise TextError at the first name that is not a known rate."""
    for token in _rates(_tree(formula, known)):
        if as_spelled(str(token), known) not in known:
            cause = unknown("rate", str(token), known)
            raise syntax.error_at(token, cause if known else f"{cause}; give it a value under [rates]")


def value(weight: Weight, rates: Mapping[str, float]) -> float:
    """A weight as a number. Raises Unusable if a formula is negative or has no value at these rates."""
    if not isinstance(weight, str):
        return weight
    check(weight, rates)
    try:
        result = _evaluated(_tree(weight, rates), rates)
    except ZeroDivisionError:
        fault, deficit = "divides by zero", 0.0
    else:
        if 0 <= result <= sys.float_info.max:
            return float(result)
        fault = "is below zero" if result < 0 else "is too large"
        deficit = float(min(-result, Fraction(10**12))) if result < 0 else 0.0
    where = " and ".join(f"{name} = {rates[name]:g}" for name in names(weight, rates))
    raise Unusable(f"the weight {quoted(weight)} {fault}" + (where and f" when {where}"), deficit)


def substituted(formula: str, known: Collection[str], new: Mapping[str, str]) -> str:
    """The formula with other text in place of some of its rates, and otherwise as it was typed."""
    if _separated(formula, known) != formula:  # other names might join up at these signs
        formula = " ".join(_separated(formula, known).replace("−", " - ").split())
    for token in reversed(_rates(_tree(formula, known))):
        first = token.start_pos or 0
        before, after = formula[:first], formula[first + len(token) :]
        formula = before + new.get(as_spelled(str(token), known), str(token)) + after
    return formula


def _tree(formula: str, known: Collection[str]) -> "Tree[Token]":
    return _parsed(_separated(formula, known))


@lru_cache(maxsize=4096)
def _parsed(formula: str) -> "Tree[Token]":
    if len(formula) > LONGEST:
        raise syntax.TextError(f"{len(formula):,} characters are past the limit of {LONGEST:,}", 1, 1)
    return syntax.parse(formula, "formula")


def _separated(formula: str, known: Collection[str]) -> str:
    """With a minus sign in place of each hyphen that stands between two rates."""

    def separate(run: re.Match[str]) -> str:
        parts, found = run[0].split("-"), []
        while parts:
            sizes = range(len(parts), 0, -1)
            size = next((n for n in sizes if as_spelled("-".join(parts[:n]), known) in known), 0)
            if not size:
                return run[0]
            found.append("-".join(parts[:size]))
            parts = parts[size:]
        return "−".join(found)

    return _NAME.sub(separate, formula) if "-" in formula else formula


def _rates(tree: "Tree[Token]") -> list["Token"]:
    found: list[Any] = [each.children[0] for each in tree.find_data("rate")]
    return sorted(found, key=lambda token: token.start_pos)


def _evaluated(tree: "Tree[Token]", rates: Mapping[str, float]) -> Fraction:
    parts: list[Any] = tree.children
    match tree.data:
        case "number":
            return Fraction(str(parts[0]))
        case "rate":
            return Fraction(repr(float(rates[as_spelled(str(parts[0]), rates)])))
        case "signed_factor":
            return _evaluated(parts[1], rates) * (1 if parts[0] == "+" else -1)
    result = _evaluated(parts[0], rates)
    for sign, part in zip(parts[1::2], parts[2::2], strict=True):
        operand = _evaluated(part, rates)
        if tree.data == "sum":
            result += operand if sign == "+" else -operand
        else:
            result *= 1 / operand if sign == "/" else operand
    return result

"""A cell under a parameter's name: `+`, `-`, a blank, `SVO`, `SOV/SVO` or `not SOV`."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from model.errors import StudyError, quoted, unknown
from model.space import Parameter
from model.tables import inference
from model.tables.inference import folded

PLUS, MINUS = {"+"}, {"-", "–", "−", "—"}
EITHER = {"", "*", "±", "+/-", "-/+", "+/−", "any", "either"}
NEITHER = "never"  # the cell of a sentence that no grammar has
_ANSWERS = {"1": "+", "yes": "+", "true": "+", "0": "-", "no": "-", "false": "-"}
_NEGATION = re.compile(r"(?i)(?:not\s+|!=?|≠|¬|[-−–](?=\w))\s*")
_PARTS = re.compile(r'(?s)\s*("(?:[^"\\]|\\.)*"|.+?)\s*(?:[/,;|]|\s(?i:or)\s|$)')


class _Mention(NamedTuple):
    names: list[str]
    is_negated: bool = False


def parameter_name(heading: str) -> str:
    """`V2` for a column headed `±V2` or `[±V2]`."""
    found = re.fullmatch(r"\[?(?:±|\+/[-−])\s*([^\]]+)\]?", heading)
    return found[1] if found else heading


def sign_of(cell: str, name: str) -> str:
    """What a cell says of a switch with this name: "+", "-", "*" for either, or nothing if it is no sign."""
    if cell.casefold() in EITHER:
        return "*"
    sign = cell[0] if folded(cell[1:]) == folded(name) else cell
    if sign in PLUS | MINUS:
        return "+" if sign in PLUS else "-"
    return _ANSWERS.get(cell.casefold(), "")


def _mention(cell: str) -> _Mention:
    if cell.casefold() in EITHER or cell == NEITHER:
        return _Mention([], is_negated=cell != NEITHER)
    if cell in PLUS | MINUS:
        raise StudyError(f"{quoted(cell)} stands among named values; name one, or leave a blank for any")
    negation = _NEGATION.match(cell)
    rest = cell[negation.end() :] if negation else cell.removeprefix("+")
    if negation and rest.startswith("(") and rest.endswith(")"):
        rest = rest[1:-1]
    names = _PARTS.findall(rest)
    if not names or any(_NEGATION.match(name) for name in names) or "?" in names:
        raise StudyError(f"{quoted(cell)} is not clear; write values as in SOV/SVO, or not SOV/SVO")
    return _Mention(list(map(_unquoted, names)), negation is not None)


def _unquoted(name: str) -> str:
    try:
        return str(json.loads(name)) if name.startswith('"') else name
    except ValueError:
        return name


def values_in(cells: Sequence[str], name: str) -> tuple[str, ...]:
    """The values that a column's distinct cells name, in order; none if they are a switch's."""
    others = [cell for cell in cells if not sign_of(cell, name) and cell != NEITHER]
    signs = [cell for cell in cells if cell in PLUS | MINUS]
    if not others or len(signs) > len(others):
        return ()
    names = []
    for cell in cells:
        try:
            names += _mention(cell).names
        except StudyError:
            continue  # `allowed` says why, and where
    return inference.at_least_two(inference.distinct(names))


def allowed(cell: str, parameter: Parameter) -> frozenset[int]:
    """The values of a parameter that a cell allows."""
    if parameter.is_switch:
        if cell == NEITHER:
            return frozenset()
        if not (sign := sign_of(cell, parameter.name)):
            raise StudyError(f"{quoted(cell)} is not a parameter's value; use + or -, or a blank for either")
        return frozenset({"-": [0], "+": [1], "*": [0, 1]}[sign])
    if cell in parameter.values and cell.casefold() not in {*EITHER, NEITHER} and '"' not in cell:
        return frozenset([parameter.values.index(cell)])
    names, is_negated = _mention(cell)
    named = frozenset(_position(name, parameter) for name in names)
    return frozenset(range(parameter.count)) - named if is_negated else named


def is_negation(cell: str, parameter: Parameter) -> bool:
    """Whether a cell names the values that it does not allow."""
    return not parameter.is_switch and cell not in parameter.values and bool(_NEGATION.match(cell))


def _position(name: str, parameter: Parameter) -> int:
    if name in parameter.values:
        return parameter.values.index(name)
    alike = [v for v, value in enumerate(parameter.values) if folded(value) == folded(name)]
    if len(alike) != 1:
        raise StudyError(unknown(f"value of {parameter.name} called", name, parameter.values))
    return alike[0]


def spelled(values: frozenset[int], parameter: Parameter, is_negated: bool) -> str:
    """The cell that allows just these values: by naming them or, if `is_negated`, the others."""
    if len(values) in (0, parameter.count):
        return "" if values else NEITHER
    if parameter.is_switch:
        return "-+"[min(values)]
    lacking = frozenset(range(parameter.count)) - values
    names = [_written(parameter.values[v]) for v in sorted(lacking if is_negated else values)]
    text = "not " * is_negated + "/".join(names)
    # Joined, they might spell another value.
    return text + "/" if text in parameter.values and (is_negated or len(names) > 1) else text


def _written(value: str) -> str:
    is_plain = re.fullmatch(r"\w[\w .'-]*", value) and not re.search(r"(?i)\b(not|or)\b", value)
    if is_plain and value.casefold() not in {*EITHER, NEITHER}:
        return value
    return json.dumps(value, ensure_ascii=False)

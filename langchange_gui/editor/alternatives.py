"""A condition as the sentence sheet shows it: alternatives, each a choice among parameters' values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from model.errors import StudyError, quoted, unknown
from model.space import conditions
from model.space.conditions import And, Condition, Is, Not, Or
from model.space.parameters import Parameter
from model.tables.cells import composed

MOST_ALTERNATIVES = 500
_ANY = ("", "any", "*")
_SIGNS = (("-", "−", "–", "0", "no"), ("+", "1", "yes", "x"))  # of a switch, by value
_NEGATION = re.compile(r"(?:not\s|!=|≠)\s*(.*)", re.IGNORECASE | re.DOTALL)


class Choice(NamedTuple):
    """Some values of one parameter. "Not SOV" stays apart from "SVO, VSO", since a fourth value may come."""

    values: tuple[int, ...]
    negated: bool = False

    def allowed(self, parameter: Parameter) -> list[int]:
        return [value for value in range(parameter.count) if (value in self.values) != self.negated]


Alternative = Mapping[int, Choice]  # by parameter; one that is left out may have any value


class TooMany(Exception):
    """A condition multiplies out to more than MOST_ALTERNATIVES."""


def alternatives_of(condition: Condition, parameters: Sequence[Parameter]) -> list[Alternative]:
    """A bound condition multiplied out, in the order in which it was written. Raises TooMany."""
    match condition:
        case Is(p, value):
            return [{p: Choice((value,))}]
        case Not(Is(p, value)) if parameters[p].is_switch:
            return [{p: Choice((1 - value,))}]
        case Not(Is(p, value)):
            return [{p: Choice((value,), negated=True)}]
        case Not(Not(part)):
            return alternatives_of(part, parameters)
        case Not(And(parts)):
            return alternatives_of(Or(tuple(map(Not, parts))), parameters)
        case Not(Or(parts)):
            return alternatives_of(And(tuple(map(Not, parts))), parameters)
        case Or(parts):
            return _either((alternatives_of(part, parameters) for part in parts), parameters)
        case And(parts):
            return _each((alternatives_of(part, parameters) for part in parts), parameters)
    raise TypeError(f"{condition} is not bound")


def _either(parts: Iterable[list[Alternative]], parameters: Sequence[Parameter]) -> list[Alternative]:
    found: list[Alternative] = []
    for part in parts:
        for alternative in part:
            p = _only_listed(alternative)
            if p is not None and not parameters[p].is_switch and found and _only_listed(found[-1]) == p:
                values = {*found[-1][p].values, *alternative[p].values}
                found[-1] = {p: Choice(tuple(sorted(values)))}
            else:
                found.append(alternative)
        if len(found) > MOST_ALTERNATIVES:
            raise TooMany
    return found


def _only_listed(alternative: Alternative) -> int | None:
    """The parameter, if the alternative does no more than list some of its values."""
    if len(alternative) != 1:
        return None
    ((p, choice),) = alternative.items()
    return None if choice.negated else p


def _each(parts: Iterable[list[Alternative]], parameters: Sequence[Parameter]) -> list[Alternative]:
    found: list[Alternative] = [{}]
    for part in parts:
        if len(found) * len(part) > MOST_ALTERNATIVES:
            raise TooMany
        pairs = [_both(first, second, parameters) for first in found for second in part]
        found = [pair for pair in pairs if pair is not None]
    return found


def _both(first: Alternative, second: Alternative, parameters: Sequence[Parameter]) -> Alternative | None:
    """None if they contradict each other."""
    both = {**first, **second}
    for p in first.keys() & second.keys():
        left = set(first[p].allowed(parameters[p])) & set(second[p].allowed(parameters[p]))
        if not left:
            return None
        if first[p].negated and second[p].negated:
            both[p] = Choice(tuple(sorted({*first[p].values, *second[p].values})), negated=True)
        else:
            both[p] = Choice(tuple(sorted(left)))
    return both


def condition_of(alternatives: Iterable[Alternative]) -> Condition:
    return conditions.any_of(
        conditions.all_of(_term(p, alternative[p]) for p in sorted(alternative))
        for alternative in alternatives
    )


def _term(p: int, choice: Choice) -> Condition:
    if choice.negated:
        return conditions.all_of(Not(Is(p, value)) for value in choice.values)
    return conditions.any_of(Is(p, value) for value in choice.values)


def check_count(choices: Sequence[Choice | None], alternatives: Sequence[Alternative]) -> None:
    """Raise StudyError if it is unclear which alternatives the choices are for."""
    if 1 < len(choices) < len(alternatives):
        raise StudyError(
            f"this sentence has {len(alternatives)} alternatives; give one value for them all, "
            f"or {len(alternatives)} with | between them"
        )


def with_choices(
    alternatives: Sequence[Alternative], given: Mapping[int, Sequence[Choice | None]]
) -> list[Alternative]:
    """With new choices for some parameters: one for all the alternatives, or one for each.

    Further choices add alternatives. One that is left with no choice goes, unless it is the last.
    """
    count = max(len(alternatives), *map(len, given.values()))
    changed = [dict(alternative) for alternative in alternatives]
    changed += [{} for _ in range(count - len(changed))]
    for p, choices in given.items():
        for k, alternative in enumerate(changed):
            choice = choices[0] if len(choices) == 1 else choices[k] if k < len(choices) else None
            if choice is None:
                alternative.pop(p, None)
            else:
                alternative[p] = choice
    was_free = [k < len(alternatives) and not alternatives[k] for k in range(count)]
    kept: list[Alternative] = [each for each, free in zip(changed, was_free, strict=True) if each or free]
    return kept or ([{}] if alternatives else [])


def spelled_choice(choice: Choice | None, parameter: Parameter) -> str:
    """Such as "+", "SVO, VSO" or "not SOV". Blank for any value."""
    if choice is None:
        return ""
    names = parameter.values or "−+"
    return ("not " if choice.negated else "") + listed(names[value] for value in choice.values)


def spelled_choices(choices: Sequence[Choice | None], parameter: Parameter) -> str:
    """One parameter's choice in each alternative, as a cell holds them: "SVO | any"."""
    if not any(choices):
        return ""
    return " | ".join(spelled_choice(choice, parameter) or "any" for choice in choices)


def read_choices(text: str, parameter: Parameter) -> list[Choice | None]:
    """The reverse of `spelled_choices`. The first letters of a value are enough."""
    if text.strip() in parameter.values:
        return [Choice((parameter.values.index(text.strip()),))]
    return [_read_choice(part, parameter) for part in _split(text, r"\|")]


def _read_choice(text: str, parameter: Parameter) -> Choice | None:
    if text.casefold() in _ANY:
        return None
    negation = _NEGATION.fullmatch(text)
    names = read_list(negation[1] if negation else text, r",|\sor\s")
    choice = Choice(tuple(sorted({_value(name, parameter) for name in names})), negated=bool(negation))
    allowed = choice.allowed(parameter)
    if not allowed:
        raise StudyError(f"{quoted(text)} leaves {parameter.name} no value")
    if parameter.is_switch:
        return Choice(tuple(allowed)) if len(allowed) == 1 else None
    return choice


def _value(name: str, parameter: Parameter) -> int:
    typed = _folded(name)
    if parameter.is_switch:
        sign = typed.removesuffix(_folded(parameter.name)).strip() or "+"
        for value, signs in enumerate(_SIGNS):
            if typed and (typed in signs or sign in signs):
                return value
        raise StudyError(f"{parameter.name} is + or −, or blank for either, and not {quoted(name)}")
    if name in parameter.values:
        return parameter.values.index(name)
    typed = typed.removeprefix(f"{_folded(parameter.name)}=")
    values = list(map(_folded, parameter.values))
    found = [v for v, value in enumerate(values) if value == typed]
    found = found or [v for v, value in enumerate(values) if value.startswith(typed)]
    if len(found) > 1:
        raise StudyError(f"{quoted(name)} could be {' or '.join(parameter.values[v] for v in found[:4])}")
    if not found:
        raise StudyError(unknown(f"value of {parameter.name} called", name, parameter.values))
    return found[0]


def _folded(text: str) -> str:
    return composed(text).casefold()


def listed(names: Iterable[str], separator: str = ",") -> str:
    """Names in a row, with quotes around any that `read_list` or `read_choices` would misread."""

    def written(name: str) -> str:
        is_word = name.casefold() in _ANY[1:] or _NEGATION.match(name) or " or " in name
        if set(name) & {separator, '"'} or (separator == "," and (is_word or "|" in name)):
            return '"' + name.replace('"', '""') + '"'
        return name

    return f"{separator} ".join(map(written, names))


def read_list(text: str, separator: str = ",") -> list[str]:
    """The reverse of `listed`. `separator` is a regular expression."""
    return [
        part[1:-1].replace('""', '"') if re.fullmatch(r'(?s)".*"', part) else part
        for part in _split(text, separator)
    ]


def _split(text: str, separator: str) -> list[str]:
    """At each separator that is not inside quotes."""
    parts, first = [], 0
    for found in re.finditer(f'"[^"]*"|({separator})', text):
        if found[1]:
            parts.append(text[first : found.start()].strip())
            first = found.end()
    return [*parts, text[first:].strip()]

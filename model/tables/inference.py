"""Parameters that nobody has declared, as far as a table's own words make them sure."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from model.space import Parameter, conditions

_OTHER = "other"


def folded(name: str) -> str:
    """The form in which names are compared: their case, spacing and a final stop make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """In order of first appearance, each as it is first spelled."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(folded(name), name)
    return tuple(first.values())


def at_least_two(values: Sequence[str]) -> tuple[str, ...]:
    """A value that is mentioned alone stands against some other."""
    if len(values) != 1:
        return tuple(values)
    return values[0], "another" if folded(values[0]) == _OTHER else _OTHER


def _mentioned(leaves: Iterable[conditions.Name]) -> dict[str, tuple[str, ...]]:
    """The values of each parameter, by its folded name. Just 0 and 1 are a switch's."""
    found: dict[str, list[str]] = {}
    for leaf in leaves:
        if leaf.value is not None:
            found.setdefault(folded(leaf.name), []).append(leaf.value)
    return {name: at_least_two(distinct(own)) for name, own in found.items() if set(own) - {"0", "1"}}


def inferred(leaves: Sequence[conditions.Name], declared: Mapping[str, tuple[str, ...]]) -> list[Parameter]:
    """The parameters of `+V2` and of `order=SVO`, in order of first appearance.

    A bare name makes none, since it could be a switch or a value. `declared` gives values, by parameter.
    """
    values = _mentioned(leaves) | {folded(name): own for name, own in declared.items()}
    names = [leaf.name for leaf in leaves if leaf.sign or leaf.value is not None]
    sure = set(map(folded, [*names, *declared]))
    in_order = distinct([*(leaf.name for leaf in leaves if folded(leaf.name) in sure), *declared])
    spelling = {folded(name): name for name in declared}
    return [Parameter(spelling.get(folded(name), name), values.get(folded(name), ())) for name in in_order]


def completed(parameters: Sequence[Parameter], leaves: Sequence[conditions.Name]) -> list[Parameter]:
    """A parameter that is declared by its name alone takes the values that the conditions give it."""
    values = _mentioned(leaves)
    for leaf in leaves:
        if leaf.sign:
            values.pop(folded(leaf.name), None)
    return [replace(each, values=each.values or values.get(folded(each.name), ())) for each in parameters]


def summary(parameters: Sequence[Parameter]) -> str:
    """Such as "order (SOV, SVO), V2"."""

    def one(parameter: Parameter) -> str:
        shown = [*parameter.values[:8], *["…"] * (len(parameter.values) > 8)]
        return f"{parameter.name} ({', '.join(shown)})" if shown else parameter.name

    return ", ".join(map(one, parameters))

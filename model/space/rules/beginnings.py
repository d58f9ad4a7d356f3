"""Rules to begin with."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from model.space.parameters import Parameter, written
from model.space.space import Space


def gibson_wexler() -> str:
    """The rules that generate Gibson & Wexler's table."""
    return (files("resources") / "spaces" / "gibson-wexler.rules").read_text("utf-8")


def outline(space: Space) -> str:
    """Rules that declare a space's parameters, with two phrase rules to build on."""
    lines = list(_declarations(space.parameters))
    if space.exclude:
        lines.append("exclude " + " ".join(space.exclude.splitlines()))
    lines += filter(None, map(_gloss, space.parameters))
    clause, phrase, subject, verb, thing = (
        _unused(label, space.parameters) for label in ("Clause", "VP", "S", "V", "O")
    )
    lines += [
        "",
        "# An example, to be replaced. The first rule is the start.",
        f"{clause} -> {subject} {phrase}",
        f"{phrase} -> {verb} ({thing})   | flip if {space.parameters[0].term(1)}",
    ]
    return "\n".join(lines) + "\n"


def _declarations(parameters: Sequence[Parameter]) -> Iterator[str]:
    if all(each.is_switch and not each.only_if for each in parameters):
        yield "parameters " + _listing(each.name for each in parameters)
        return
    for each in parameters:
        values = f" = {_listing(each.values)}" if each.values else ""
        only_if = f" | only if {' '.join(each.only_if.splitlines())}" if each.only_if else ""
        yield f"parameter {written(each.name)}{values}{only_if}"


def _listing(names: Iterable[str]) -> str:
    return " ".join(name if re.fullmatch(r"[\w+-]+", name) else _in_quotes(name) for name in names)


def _gloss(parameter: Parameter) -> str:
    glosses = [(written(parameter.name), parameter.gloss)]
    glosses += [(parameter.term(value), gloss) for value, gloss in enumerate(parameter.glosses)]
    parts = [f"{term} {_in_quotes(gloss)}" for term, gloss in glosses if gloss]
    return "gloss " + ", ".join(parts) if parts else ""


def _in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _unused(label: str, parameters: Sequence[Parameter]) -> str:
    while any(label == each.name or label in each.values for each in parameters):
        label += "'"
    return label

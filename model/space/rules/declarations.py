"""The lines that say which grammars there are: parameters, their glosses, and exclusions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from model.errors import StudyError, quoted, unknown
from model.space import conditions
from model.space.conditions import Is, Name
from model.space.parameters import Parameter, check_parameters
from model.space.rules.statements import Symbol
from model.space.rules.tokens import Parsed, listed, symbol
from model.space.syntax import TextError


@contextmanager
def blaming(where: Symbol) -> Iterator[None]:
    """Give a line and column to the errors raised inside that have none."""
    try:
        yield
    except TextError:
        raise
    except StudyError as error:
        raise where.error(error.cause) from None


def read_parameters(lines: Sequence[Parsed]) -> dict[Symbol, Parameter]:
    """The parameters in order, each by the place that declares it."""
    declared: dict[Symbol, Parameter] = {}
    for line in lines:
        if line.data == "parameters":
            for name in listed(line.children[1]):
                _declare(declared, name, Parameter(name.name))
        elif line.data == "parameter":
            name = symbol(line.children[1])
            _declare(declared, name, _parameter(line, list(declared.values())))
    if not declared:
        raise TextError("the rules need a line that names their parameters, as in: parameters V2", 1, 1)

    parameters = list(declared.values())
    for line in lines:
        if line.data == "gloss":
            for term, gloss in zip(line.children[1::2], line.children[2::2], strict=True):
                _gloss(parameters, term, conditions.text_of(gloss))
    return dict(zip(declared, parameters, strict=True))


def _declare(declared: dict[Symbol, Parameter], name: Symbol, parameter: Parameter) -> None:
    if name.name.startswith(("+", "-", "−")):
        raise name.error(f"name the parameter without a sign: {name.name[1:]}")
    declared[name] = parameter
    with blaming(name):
        check_parameters(list(declared.values()))


def _parameter(line: Parsed, earlier: Sequence[Parameter]) -> Parameter:
    _, name, listing, condition = line.children
    values = () if listing is None else tuple(value.name for value in listed(listing))
    if condition is None:
        return Parameter(conditions.text_of(name), values)
    try:
        only_if = conditions.bound(conditions.from_tree(condition), earlier)
    except TextError as error:
        fault = f"“only if” tests the parameters above this one, where {error.fault}"
        raise TextError(fault, error.line, error.column) from None
    return Parameter(conditions.text_of(name), values, only_if=conditions.spelled(only_if, earlier))


def _gloss(parameters: list[Parameter], term: Parsed, gloss: str) -> None:
    """Give a gloss to the parameter that a bare name stands for, or else to a value."""
    name = conditions.from_tree(term)
    if not isinstance(name, Name):
        raise symbol(term.children[0]).error("a gloss is for one value; write = here")
    is_bare = not name.sign and name.value is None
    names = [parameter.name for parameter in parameters]
    if is_bare and name.name in names:
        p = names.index(name.name)
        parameters[p] = replace(parameters[p], gloss=gloss)
        return
    value = conditions.meaning(name, parameters)
    if not isinstance(value, Is):
        raise name.error(f"{quoted(name.name)} is not a parameter or a value")
    parameter = parameters[value.parameter]
    if is_bare and parameter.is_switch:
        raise name.error(unknown("parameter", name.name, names))
    glosses = [parameter.gloss_of(v) for v in range(parameter.count)]
    glosses[value.value] = gloss
    parameters[value.parameter] = replace(parameter, glosses=tuple(glosses))


def read_exclusions(lines: Sequence[Parsed], parameters: Sequence[Parameter]) -> str:
    """One condition for the grammars that any of the lines excludes, or else blank."""
    parts: list[conditions.Condition] = []
    for line in lines:
        condition = conditions.bound(conditions.from_tree(line.children[1]), parameters)
        parts += conditions.alternatives(condition)
    return conditions.spelled(conditions.any_of(parts), parameters) if parts else ""


def read_forces(lines: Sequence[Parsed]) -> list[Symbol]:
    forces: dict[str, Symbol] = {}
    for line in lines:
        for force in listed(line.children[1]):
            if force.name in forces:
                raise force.error(f"the force {quoted(force.name)} occurs more than once")
            if force.name.split() != [force.name]:
                raise force.error("a force is one word, since it is the first word of its sentences")
            forces[force.name] = force
    return list(forces.values())

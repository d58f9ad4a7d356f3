"""Edits to a space's parameters, their values, and the combinations that are allowed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from model.errors import StudyError, at
from model.space import Parameter, Space
from model.space.parameters import check_parameters
from model.space.reshaping import Fate, Reshaping, reshaped, values_by_name, with_conditions_followed
from model.study.carrying import carried
from model.study.edits.spaces import (
    as_table,
    first_names,
    in_order_of,
    reordered,
    require_table,
    unused,
    with_same_outcome,
)
from model.study.moving import with_reshaped
from model.study.schema import Study


def _reshape(study: Study, reshaping: Reshaping, exclude: str | None = None) -> Study:
    require_table(study.space)
    with at("space"):
        space = reshaped(study.space, reshaping, exclude)
    return with_reshaped(study, space, reshaping)


def _followed(old: Sequence[Parameter], new: Sequence[Parameter], fates: Sequence[Fate]) -> Reshaping:
    with at("space", "parameters"):
        check_parameters(new)
    return with_conditions_followed(Reshaping(tuple(old), tuple(new), tuple(fates)))


def _in_place(old: Sequence[Parameter]) -> list[Fate]:
    return [Fate.kept(p, parameter.count) for p, parameter in enumerate(old)]


def _with_one(space: Space, position: int, parameter: Parameter) -> list[Parameter]:
    return [parameter if p == position else each for p, each in enumerate(space.parameters)]


def _renamed_too(scenario: Study, study: Study, names: Mapping[int, str]) -> Study:
    new = {study.space.parameter_names[p]: name for p, name in names.items()}
    own = {p: new[name] for p, name in enumerate(scenario.space.parameter_names) if name in new}
    return rename_parameters(as_table(scenario), own) if own else scenario


@carried(_renamed_too)
def rename_parameters(study: Study, names: Mapping[int, str]) -> Study:
    """With new names for the parameters at these positions, and every reference to them rewritten."""
    old = study.space.parameters
    new = [replace(each, name=names.get(p, each.name).strip()) for p, each in enumerate(old)]
    study = _reshape(study, _followed(old, new, _in_place(old)))
    renames = {before.name: after.name for before, after in zip(old, new, strict=True)}
    space = replace(study.space, first_names=first_names(study.space.first_names, renames))
    return study.model_copy(update={"space": space})


def add_parameter(study: Study) -> Study:
    """A last switch that no sentence minds. Grammars keep their names and speakers with it off."""
    space = study.space
    new = Parameter(unused("parameter", space.width, space.parameter_names))
    reshaping = _followed(space.parameters, [*space.parameters, new], _in_place(space.parameters))
    return with_same_outcome(study, lambda study: _reshape(study, reshaping))


def _reordered_too(scenario: Study, study: Study, order: Sequence[int]) -> Study:
    own = in_order_of(scenario.space.parameter_names, [study.space.parameter_names[p] for p in order])
    return scenario if own == sorted(own) else reorder_parameters(as_table(scenario), own)


@carried(_reordered_too)
def reorder_parameters(study: Study, order: Sequence[int]) -> Study:
    """With the parameters in a new order, given as their present positions."""
    old = study.space.parameters
    fates = [Fate.kept(list(order).index(p), each.count) for p, each in enumerate(old)]
    reshaping = _followed(old, [old[p] for p in order], fates)
    return reordered(study, lambda study: _reshape(study, reshaping))


def remove_parameter(study: Study, parameter: int, value: int) -> Study:
    """Keep the grammars in which the parameter has this value. The others' speakers join their twins."""
    old = study.space.parameters
    if len(old) == 1:
        raise StudyError("a space needs at least one parameter")
    fates = [Fate.kept(p - (p > parameter), each.count) for p, each in enumerate(old)]
    fates[parameter] = Fate.removed(old[parameter].count, value)
    if old[parameter].only_if and value:  # where it does not apply, it has only its first value
        lacking = f"not ({old[parameter].only_if})"
        study = set_exclude(study, " or ".join(filter(None, [study.space.exclude, lacking])))
    return _reshape(study, _followed(old, [*old[:parameter], *old[parameter + 1 :]], fates))


def _twin(scenario: Study, parameter: Parameter) -> int | None:
    """The position of the scenario's parameter that has the same name and values."""
    own = [(each.name, each.values) for each in scenario.space.parameters]
    return (
        own.index((parameter.name, parameter.values)) if (parameter.name, parameter.values) in own else None
    )


def _values_too(scenario: Study, study: Study, parameter: int, names: Sequence[str]) -> Study:
    old = study.space.parameters[parameter]
    new = replace(old, values=tuple(name.strip() for name in names), glosses=())
    twin = _twin(scenario, old)
    if twin is None or new.count != old.count or None in values_by_name(old, new):
        return scenario
    if old.only_if and values_by_name(old, new)[0]:  # those to whom it does not apply would change
        return scenario
    return set_values(as_table(scenario), twin, names)


@carried(_values_too)
def set_values(study: Study, parameter: int, names: Sequence[str]) -> Study:
    """Rename, reorder, add or remove a parameter's values. With none, it is a switch.

    Values go by their names, and one that is retyped in its place is renamed.
    """
    space, old = study.space, study.space.parameters[parameter]
    new = replace(old, values=tuple(name.strip() for name in names), glosses=())
    with at("space", "parameters"):
        check_parameters([new])
    values = values_by_name(old, new)
    glosses = {value: old.gloss_of(v) for v, value in enumerate(values)}
    if any(kept := tuple(glosses.get(value, "") for value in range(new.count))):
        new = replace(new, glosses=kept)
    fates = _in_place(space.parameters)
    fates[parameter] = Fate(parameter, values)
    reshaping = _followed(space.parameters, _with_one(space, parameter, new), fates)
    if None in values or new.count > old.count:
        return _reshape(study, reshaping)
    return reordered(study, lambda study: _reshape(study, reshaping))


def set_only_if(study: Study, parameter: int, condition: str) -> Study:
    """Make a parameter depend on earlier ones. Speakers of grammars that this rules out join their twins."""
    space = study.space
    new = _with_one(space, parameter, replace(space.parameters[parameter], only_if=condition.strip()))
    return _reshape(study, Reshaping.in_place(space.parameters, new))


def set_exclude(study: Study, condition: str) -> Study:
    """Remove the grammars that meet a condition, in place of those that were excluded before."""
    same = Reshaping.in_place(study.space.parameters, study.space.parameters)
    return _reshape(study, same, condition.strip())


def _glossed_too(scenario: Study, study: Study, parameter: int, gloss: str, glosses: Sequence[str]) -> Study:
    twin = _twin(scenario, study.space.parameters[parameter])
    return scenario if twin is None else gloss_parameter(scenario, twin, gloss, glosses)


@carried(_glossed_too)
def gloss_parameter(study: Study, parameter: int, gloss: str, glosses: Sequence[str]) -> Study:
    """Say what a parameter means, and what each of its values does. Values left out have no gloss."""
    space, old = study.space, study.space.parameters[parameter]
    require_table(space)
    given = tuple(text.strip() for text in glosses)
    padded = given + ("",) * (old.count - len(given)) if any(given) else ()
    new = _with_one(space, parameter, replace(old, gloss=gloss.strip(), glosses=padded))
    with at("space"):
        return study.model_copy(update={"space": replace(space, parameters=tuple(new))})

"""What a typed reference to a grammar, or to some speakers, means in a space."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from model.arrays import Ints
from model.errors import StudyError, as_spelled, first_few, quoted, unknown
from model.space import colag, conditions, digits, masks, sentences, wording
from model.space.grammars import Grammars
from model.space.syntax import TextError

if TYPE_CHECKING:
    from model.space.space import Space


def check_name(name: str, grammars: Grammars | None = None, setting: int | None = None) -> None:
    """Raise StudyError if a name would pass for a mask, or for the key of a grammar but this setting's."""
    if digits.looks_like_bits(name.strip()):
        raise StudyError(f"the name {quoted(name)} looks like a setting of the parameters")
    if grammars is not None and not grammars.are_switches:
        other = wording.positions_by_key(grammars).get(name)
        if other is not None and grammars.settings[other] != setting:
            raise StudyError(f"the name {quoted(name)} describes another grammar")


def _outright(space: "Space", reference: str) -> int | None:
    """The grammar that has this name, key or published number."""
    found = space.named.get(reference if reference in space.named else as_spelled(reference, space.named))
    if found is None:
        found = wording.positions_by_key(space.grammars).get(reference)
    if found is None and (setting := colag.numbered(reference, space.parameters, space.names)) is not None:
        found = space.grammars.position(setting)
        if found is None:
            raise StudyError(f"{reference} is not one of this space's grammars")
    return found


def _is_bits(space: "Space", reference: str) -> bool:
    return space.grammars.are_switches and digits.looks_like_bits(digits.bare(reference))


def grammar(space: "Space", reference: str) -> int:
    """The position of the one grammar that a reference picks."""
    if (found := _outright(space, reference)) is not None:
        return found
    if _is_bits(space, reference):
        bits = digits.bare(reference)
        if len(bits) != space.width:
            raise StudyError(f"{bits} needs one digit for each parameter: {space.width}, not {len(bits)}")
        chosen = np.flatnonzero(space.matching(bits))
    elif reference in space.labels:
        return space.labels.index(reference)
    else:
        chosen = np.flatnonzero(conditions.holds(_condition(space, reference), space.values))
    if len(chosen) == 1:
        return int(chosen[0])
    if not len(chosen):
        raise StudyError(f"{reference} is not one of this space's grammars")
    undecided = np.flatnonzero(np.ptp(space.values[chosen], axis=0)).tolist()
    names = first_few([space.parameters[p].name for p in undecided[:6]], len(undecided))
    raise StudyError(f"{quoted(reference)} fits {len(chosen):,} grammars, and must pick one; add {names}")


def speakers(space: "Space", reference: str) -> str:
    """A grammar's key, a mask over switches, or else a condition."""
    if (found := _outright(space, reference)) is not None:
        return space.key(found)
    if _is_bits(space, reference):
        counts = space.grammars.counts
        if "*" in reference or space.width == 1:  # with one parameter, a value that no grammar has
            return masks.decode(masks.encode(reference, counts), counts)[0]
        return space.key(grammar(space, reference))
    try:
        condition = _condition(space, reference)
    except StudyError:
        if reference in space.labels:
            return space.key(space.labels.index(reference))
        raise
    row = _whole_row(space, condition)
    gives_every_value = len({leaf.parameter for leaf in conditions.leaves(condition)}) == space.width
    if row is not None and gives_every_value and (position := int(space.grammars.positions(row)[0])) >= 0:
        return space.key(position)
    if sentences.is_masks(space.grammars, reference):
        return apart_from_names(space, conditions.spelled(condition, space.parameters))
    return apart_from_names(space, reference.strip())


def apart_from_names(space: "Space", condition: str) -> str:
    """A condition, in brackets if it would be taken for a grammar's name."""
    while as_spelled(condition, space.named) in space.named:
        condition = f"({condition})"
    return condition


def could_be_a_name(text: str) -> bool:
    """Whether it has none of the signs of a mask or a condition."""
    has_sign = "=" in text or text.lstrip("[( ").startswith(("+", "-", "−")) or "*" in text
    return not (has_sign or digits.looks_like_bits(text) or {"and", "or", "not"} & set(text.split()))


def _condition(space: "Space", reference: str) -> conditions.Condition:
    try:
        return conditions.read(reference, space.parameters)
    except TextError as error:
        if not could_be_a_name(reference) or "could mean" in error.fault:
            raise StudyError(f"in {quoted(reference)}, column {error.column}: {error.fault}") from None
        known = [*space.named, *(value for each in space.parameters for value in each.values)]
        raise StudyError(unknown("grammar", reference, known)) from None


def setting(space: "Space", reference: str, names: Mapping[int, str], exclude: str) -> int:
    """The setting that a reference picks, whether or not the space lists it."""
    named = [own for own, name in names.items() if name == reference]
    if named:
        return named[0]
    if (numbered := colag.numbered(reference, space.parameters, space.names)) is not None:
        return numbered
    counts = space.grammars.counts
    if _is_bits(space, reference) and "*" not in reference:
        return masks.encode(reference, counts)
    # There may be too many grammars to look through.
    if (row := _whole_row(space, _condition(space, reference))) is not None:
        return int(masks.codes_of(row, counts)[0])
    every = replace(space, listed=None, exclude=exclude, sentences=(), names={}, glosses={})
    return int(every.settings[grammar(every, reference)])


def _whole_row(space: "Space", condition: conditions.Condition) -> Ints | None:
    """The values (1, parameters), if a condition just gives one to every parameter that applies."""
    parts = condition.parts if isinstance(condition, conditions.And) else (condition,)
    values = {part.parameter: part.value for part in parts if isinstance(part, conditions.Is)}
    row = np.array([[values.get(p, 0) for p in range(space.width)]])
    unsaid = [p for p in range(space.width) if p not in values]
    is_whole = len(values) == len(parts) and not space.grammars.applying(row)[0, unsaid].any()
    return row if is_whole else None

"""A grammar space from a table of any shape."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from model.errors import StudyError, first_few
from model.space import Grammars, Space, colag, conditions, digits, formulas, masks
from model.space.formulas import Weight
from model.tables.across import read_across
from model.tables.columns import read_columns
from model.tables.finding import find_layout
from model.tables.found import Found
from model.tables.grammars import Spelling
from model.tables.grids import read_grid
from model.tables.layout import Choices, Layout
from model.tables.pairs import read_pairs
from model.tables.questions import answered_in
from model.tables.reader import Source
from model.tables.rows import read_masks
from model.work import Progress, Work, staged

Weights = dict[str, dict[str, Weight]]  # by grammar's key, and then by sentence


@dataclass(frozen=True)
class Imported:
    space: Space
    weights: Weights  # each grammar's own, from pairs or from a grid of counts
    rates: Mapping[str, float]  # the values that the table declares
    layout: Layout
    notes: Sequence[str]  # what was assumed, for the preview
    is_worded: bool  # whether the table spells its parameters, and so cannot follow their renaming


def read_space(source: Source, choices: Choices, spoken: Collection[str] = ()) -> Work[Imported]:
    """The space that a table describes. Raises a `Question` where the table has more than one reading.

    `spoken` are names that are known from elsewhere to be grammars'.
    """
    with answered_in("space"):
        layout = find_layout(source, choices, spoken)
        spelling = Spelling(layout, choices)
        found = yield from _read(source, layout, spelling, choices)
    if layout.shape == "parameters" and found.listed is not None:
        layout = replace(layout, shape="pairs")
    if (
        not found.sentences
        and not (layout.shape == "pairs" and found.listed)
        and not layout.declared.is_exact
    ):
        raise StudyError("has no sentences")

    bare = Space(spelling.parameters, (), _listed(found, layout, spelling), exclude=spelling.exclude)
    names, glosses = spelling.names(bare.grammars), spelling.glosses(bare.grammars)
    space = replace(bare, sentences=tuple(found.sentences), names=names, glosses=glosses)
    positions = {setting: space.grammars.position(setting) for setting in found.weights}
    weights = {space.key(g): found.weights[setting] for setting, g in positions.items() if g is not None}
    rates = layout.declared.rates() if space.formulas or _formulas(weights) else {}
    notes = [*spelling.notes, *_notes(space, weights, rates, layout, spelling.is_colag)]
    return Imported(space, weights, rates, layout, notes, spelling.is_worded)


def _read(source: Source, layout: Layout, spelling: Spelling, choices: Choices) -> Work[Found]:
    if layout.shape == "masks":
        return (yield from read_masks(source, layout, spelling, choices))
    if layout.shape == "grid":
        return (yield from read_grid(source, layout, spelling, choices))
    table = yield from staged(read_columns(source, layout, choices), 0, 0.9)
    yield Progress(0.9)
    if not layout.parameters:
        return read_pairs(table, spelling)
    return read_across(table, spelling, is_sure=bool(choices.shape or layout.declared.cells("shape")))


def _listed(found: Found, layout: Layout, spelling: Spelling) -> tuple[int, ...] | None:
    """The grammars that exist, in order; None if they are all that the parameters allow."""
    listed = found.listed
    spelled = digits.split(" ".join(layout.declared.cells("grammars")), brackets=True)
    if layout.shape != "grid" and (stated := [text for text in spelled if _is_setting(text, spelling)]):
        order = [masks.encode(text, spelling.counts) for text in stated]
        present = set(order if listed is None else listed)
        listed = tuple(g for g in dict.fromkeys([*order, *(listed or ())]) if g in present) or listed
    if listed is not None and spelling.exclude:
        listed = _without_excluded(listed, spelling)
    if found.listed is not None and listed is not None and list(listed) == sorted(listed):
        with suppress(StudyError):  # there may be too many to go through
            if listed == tuple(Grammars(spelling.parameters, spelling.exclude).settings.tolist()):
                return None
    return listed


def _is_setting(text: str, spelling: Spelling) -> bool:
    return digits.looks_like_bits(text) if set(spelling.counts) == {2} else digits.looks_like_mask(text)


def _without_excluded(listed: tuple[int, ...], spelling: Spelling) -> tuple[int, ...]:
    Grammars(spelling.parameters, "", (0,))  # so that a fault in them is not blamed on the exclusion
    try:
        excluded = conditions.read(spelling.exclude, spelling.parameters)
    except StudyError as error:
        raise StudyError(error.cause, ("exclude",)) from None
    gone = conditions.holds(excluded, masks.rows_of(listed, spelling.counts))
    if gone.any():
        spelling.notes.append(f"Grammars of the table that are excluded: {int(gone.sum()):,}.")
    return tuple(np.array(listed)[~gone].tolist())


def _formulas(weights: Weights) -> list[str]:
    return list(dict.fromkeys(w for own in weights.values() for w in own.values() if isinstance(w, str)))


def _notes(
    space: Space, weights: Weights, rates: Mapping[str, float], layout: Layout, is_colag: bool
) -> list[str]:
    notes = [layout.caution] if layout.caution else []
    if is_colag and space.size < colag.SIZE:
        notes.append(
            f"This is not the whole CoLAG domain: it has {space.size:,} of the {colag.SIZE:,} grammars."
        )
    used = (formulas.names(formula, rates) for formula in [*space.formulas, *_formulas(weights)])
    if names := list(dict.fromkeys(name for own in used for name in own)):
        notes.append(f"The weights are formulas of these rates: {first_few(names[:8], len(names))}.")
    if layout.unused:
        notes.append(f"These columns are not used: {', '.join(layout.unused)}.")
    return notes

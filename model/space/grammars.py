"""Which grammars exist: a table of their values, and their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError, at, quoted
from model.space import conditions, masks
from model.space.conditions import Condition
from model.space.parameters import Parameter, check_parameters
from model.work import cached

_COMBINATIONS = 2**20  # of values, looked through for those that are not excluded
_TOO_MANY = "use at most 16 two-valued parameters, or list the grammars that exist"


@dataclass(frozen=True)
class Grammars:
    """Every combination of values that `only_if` and `exclude` allow, or those of them that are listed.

    Unless they are listed, grammars are in the order of their values, with the first parameter slowest.
    """

    parameters: tuple[Parameter, ...]
    exclude: str = ""
    listed: tuple[int, ...] | None = None  # settings

    def __post_init__(self) -> None:
        with at("parameters"):
            check_parameters(self.parameters)
            self._requirements  # noqa: B018
        with at("exclude"):
            self._excluded  # noqa: B018
        if self.listed is not None:
            with at("grammars"):
                self._check_listed(self.listed)
        elif not self.size:
            raise StudyError("leaves no grammar", ("exclude",))

    def __hash__(self) -> int:
        return hash((self.counts, self.size))  # quick, however many are listed

    def _check_listed(self, listed: tuple[int, ...]) -> None:
        if not listed:
            raise StudyError("a space needs at least one grammar")
        limits.require(len(listed), limits.GRAMMARS, "grammars")
        repeated = masks.positions(self.settings, self.settings) != np.arange(len(listed))
        if repeated.any():
            raise StudyError(f"the grammar {quoted(self.bits(int(repeated.argmax())))} occurs more than once")
        if not (allowed := self.allows(self.values)).all():
            grammar = conditions.of_row(self.values[allowed.argmin()].tolist())
            raise StudyError(f"the grammar {conditions.spelled(grammar, self.parameters)} is excluded")

    @cached_property
    def _requirements(self) -> dict[int, Condition]:
        """What must hold for each dependent parameter to apply."""
        found = {}
        for p, parameter in enumerate(self.parameters):
            if parameter.only_if:
                with at(parameter.name, "only_if"):
                    found[p] = conditions.read(parameter.only_if, self.parameters)
                    last = max((leaf.parameter for leaf in conditions.leaves(found[p])), default=-1)
                    if last >= p:
                        name = self.parameters[last].name
                        raise StudyError(f"can depend only on parameters above it, and {name} is not one")
        return found

    @cached_property
    def _excluded(self) -> Condition:
        return conditions.read(self.exclude, self.parameters) if self.exclude else conditions.NEVER

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """Each parameter's number of values."""
        return tuple(parameter.count for parameter in self.parameters)

    @cached_property
    def are_switches(self) -> bool:
        """Whether no parameter names its values, so that a grammar is a string of bits."""
        return all(parameter.is_switch for parameter in self.parameters)

    @property
    def is_constrained(self) -> bool:
        """Whether `exclude` or `only_if` rules out any combinations."""
        return bool(self.exclude or self._requirements)

    @property
    def size(self) -> int:
        return len(self.settings)

    @cached_property
    def settings(self) -> Ints:
        """A number for each grammar, which stays the same as other grammars come, go and move."""
        if self.listed is not None:
            return np.array(self.listed, dtype=np.int64)
        return masks.codes_of(self.values, self.counts)

    @cached_property
    def values(self) -> Ints:
        """(grammars, parameters): the position of each value among its parameter's."""
        table = self._every_row() if self.listed is None else masks.rows_of(self.listed, self.counts)
        table = table.astype(np.int64)
        table.setflags(write=False)
        return table

    def _every_row(self) -> Ints:
        rows = np.zeros((1, 0), dtype=np.int16)
        exclusions = conditions.alternatives(self._excluded)
        for p, count in enumerate(self.counts):
            options = np.where(conditions.holds(self._requirements.get(p, conditions.ALWAYS), rows), count, 1)
            total = int(options.sum())
            with at("parameters"):
                most = _COMBINATIONS if self.exclude else limits.GRAMMARS
                limits.require(total, most, "or more grammars", _TOO_MANY)
            own = np.arange(total) - np.repeat(np.cumsum(options) - options, options)
            rows = np.column_stack([rows.repeat(options, axis=0), own.astype(np.int16)])
            for exclusion in exclusions:  # each as soon as it can be told
                if max((leaf.parameter for leaf in conditions.leaves(exclusion)), default=0) == p:
                    rows = rows[~conditions.holds(exclusion, rows)]
        with at("parameters"):
            limits.require(len(rows), limits.GRAMMARS, "grammars", _TOO_MANY)
        return rows

    def bits(self, grammar: int) -> str:
        """Its values as digits."""
        return masks.decode(self.settings[grammar], self.counts)[0]

    @cached_property
    def applies(self) -> Bools:
        """(grammars, parameters): False where a parameter's `only_if` fails."""
        return self.applying(self.values)

    def applying(self, rows: Ints) -> Bools:
        """The same for any rows of values."""
        found = np.ones(rows.shape, dtype=bool)
        for p, requirement in self._requirements.items():
            found[:, p] = conditions.holds(requirement, rows)
        return found

    def settled(self, rows: Ints) -> Ints:
        """Rows of values, with each parameter that does not apply put back to its first value."""
        rows = np.array(rows)
        for p, requirement in self._requirements.items():
            rows[~conditions.holds(requirement, rows), p] = 0
        return rows

    def allows(self, rows: Ints) -> Bools:
        """Which rows of values `only_if` and `exclude` allow, whether or not they are listed."""
        return np.asarray((self.settled(rows) == rows).all(axis=1) & ~conditions.holds(self._excluded, rows))

    def positions(self, rows: Ints) -> Ints:
        """The grammar that has each row of values, or -1."""
        return masks.positions(self.settings, masks.codes_of(rows, self.counts))

    def position(self, setting: int) -> int | None:
        return self._position_of.get(setting)

    @cached_property
    def _position_of(self) -> dict[int, int]:
        return dict(zip(self.settings.tolist(), range(self.size), strict=True))

    def meeting(self, condition: str) -> Bools:
        """Which grammars meet a condition, or match a mask."""
        return conditions.holds(conditions.read(condition, self.parameters), self.values)

    @cached_property
    def slot_parameters(self) -> Ints:
        """The parameter that each column of `neighbours` changes."""
        return np.repeat(np.arange(len(self.counts)), np.array(self.counts) - 1)

    @cached_property
    def neighbours(self) -> Ints:
        """(grammars, slots): where each change of one value leads, or the grammar itself if nowhere.

        A parameter has a slot for each of its other values, in cyclic order from the grammar's own.
        Parameters that cease to apply return to their first value, so a move may have no way back.
        """
        advice = "use parameters with fewer values"
        limits.require(self.size * len(self.slot_parameters), limits.NEIGHBOURS, "single changes", advice)
        own = np.arange(self.size)
        found = []
        for p, count in enumerate(self.counts):
            for step in range(1, count):
                rows = np.array(self.values)
                rows[:, p] = (rows[:, p] + step) % count
                ends = self.positions(self.settled(rows))
                found.append(np.where(ends < 0, own, ends).astype(np.int32))
        return np.column_stack(found)


@cached(8)
def grammars_of(parameters: tuple[Parameter, ...], exclude: str, listed: Sequence[int] | None) -> Grammars:
    """The same object for the same arguments, so that spaces share whatever has been worked out."""
    return Grammars(parameters, exclude, None if listed is None else tuple(listed))

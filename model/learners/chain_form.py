"""The exact form of any learner whose shares follow a Markov chain that is linear in the input."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from model import limits
from model.arrays import Floats, Ints
from model.errors import at
from model.input import Sources
from model.learners.contract import Exact, Gradient, unheard
from model.markov import Chains, after_steps, derivatives, long_run
from model.markov.gradients import StepGradients
from model.space import Space
from model.work import in_slices

_KEPT = 2**23  # numbers in all traces, roughly


class _Trace(NamedTuple):
    """What learning from one mix leaves behind, which its gradient would otherwise compute again."""

    rates: Floats
    checkpoints: list[Floats]

    @property
    def size(self) -> int:
        return self.rates.size + len(self.checkpoints) * len(self.rates)


class ChainForm(Exact):
    def __init__(
        self,
        sources: Sources,
        origins: Ints,
        rates: Callable[[Floats], Floats],  # (k, classes of sentences) -> (k, states, slots)
        causes: Callable[[Floats], Floats],  # its transpose, for one gradient: (states, slots) -> (classes)
        start: Floats,
        examples: int | Literal["limit"],
    ) -> None:
        self._sources, self._origins, self._rates = sources, origins, rates
        self._causes, self._start, self._examples = causes, start, examples
        # A small space needs only one chain for each source, which are then mixed.
        small = is_small(origins, len(sources.classes)) and origins.size * sources.count <= 2**23
        self._parts = rates(sources.each_by_class()) if small else None
        self._traces: dict[bytes, _Trace] | None = None  # by the mix that was heard

    def expect_gradients(self) -> None:
        self._traces = {}

    def _keep(self, mix: Floats, trace: _Trace) -> None:
        """If it is wanted, and there is room."""
        if self._traces is not None and (len(self._traces) + 1) * trace.size <= _KEPT:
            self._traces[mix.tobytes()] = trace

    def _mature(self, chains: Chains, checkpoints: list[Floats] | None = None) -> Floats:
        with at("learner", "examples"):
            if self._examples == "limit":
                return long_run(chains, self._start)
            return after_steps(chains, self._start, self._examples, checkpoints)

    def __call__(self, mix: Floats) -> Floats:
        if self._parts is not None:
            return self._mature(Chains(self._origins, self._parts, mix))
        learned = np.empty((len(mix), len(self._origins)))

        def learn_one(one: slice) -> None:
            rates = self._rates(self._sources.heard_by_class(mix[one]))
            checkpoints: list[Floats] | None = None if self._traces is None else []
            learned[one] = self._mature(Chains.of(self._origins, rates[0]), checkpoints)
            self._keep(mix[one], _Trace(rates[0], checkpoints or []))

        # Dense work already has the cores, through BLAS.
        states, slots = self._origins.shape
        is_sparse = slots < max(32, states // 8) and self._examples != "limit"
        in_slices(learn_one, len(mix), 1, threads=is_sparse)
        return learned

    def derivative(self, mix: Floats, directions: Floats) -> Floats:
        if self._parts is None:
            self._parts = self._rates(self._sources.each_by_class())
        chain = Chains(self._origins, self._parts, mix[None])
        changes = np.tensordot(directions, self._parts, 1)
        if self._examples == "limit":
            return derivatives.of_limit(chain, changes, self._start)
        return derivatives.of_steps(chain, changes, self._start, self._examples)

    def gradient(self, mix: Floats, worth: Floats) -> Gradient:
        trace = (self._traces or {}).get(mix.tobytes())
        rates, checkpoints = trace or (self._rates(self._sources.heard_by_class(mix[None]))[0], [])
        if self._examples == "limit":
            from model.markov.limit_gradient import limit_gradient

            by_move = limit_gradient(self._origins, rates, self._start, worth)
            return Gradient(self._causes(by_move), unheard(self._sources.heard_by_class(mix[None])[0]))
        with at("learner", "examples"):
            by_move = self._step_gradients(rates, self._start, self._examples, worth, checkpoints)
        return Gradient(self._causes(by_move))

    @cached_property
    def _step_gradients(self) -> StepGradients:
        under_noise = self._rates(self._sources.classes.shares[None])[0]
        return StepGradients(self._origins, under_noise > 0)


def is_small(origins: Ints, classes: int) -> bool:
    """Whether a table of every move by every class of sentences, or by every grammar, is worth holding."""
    return origins.size * (len(origins) + classes) <= 2**22


def chain_cost(space: Space, slots: int, examples: int | Literal["limit"]) -> limits.Cost:
    """Of maturing on one chain with so many moves into each state."""
    size = space.size
    if size > limits.DENSE_GRAMMARS:  # anything but a walk on single changes is refused where it is tried
        moves = size * (slots if slots < size else 1)
        walk = min(moves * (1 if examples == "limit" else examples), limits.WALK)
        return limits.Cost(2**23 + 6 * moves, 10 * walk)
    if examples == "limit":
        operations = size**3 / 3
    else:
        operations = min(10 * size * slots * examples, size**3 * examples.bit_length())
    building = space.languages.by_class.nnz * (1 + slots // 32)
    return limits.Cost(2**24 + 3 * size**2 + 2 * size * slots, building + operations)

"""Simulated children of a triggering learner, as a compiled loop over a cohort."""

from typing import NamedTuple

import numpy as np

from model.arrays import Bools, Ints, compiled, inlined
from model.learners.cohort import Cohort, below, draw, parses, sentence, uniform


class Habits(NamedTuple):
    """How a child chooses a candidate, and when it adopts one."""

    neighbours: Ints  # (grammars, slots): where each single change leads; empty if the child may leap
    bounds: Ints  # where each parameter's slots begin
    greedy: bool
    eagerness: float  # 0 if it has no preference
    subsets: Bools  # as in `preferences`; empty unless it prefers subsets
    ranks: Ints  # the same for elegance, by the cohort's sentences


@compiled
def trigger(cohort: Cohort, steps: int, habits: Habits) -> None:
    """Let each child hear so many sentences, noting before each and after the last if it has converged."""
    cuts, aliases, parsers, goal, threshold, stop, age, states, streams, converged, latest = cohort
    neighbours, bounds, greedy, eagerness, subsets, ranks = habits
    size = len(goal)
    for child in range(len(states)):
        g, stream = int(states[child, 0]), streams[child]
        s, h = np.uint64(0), -1
        watching = threshold >= 0 and converged[child] < 0
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            if watching and goal[g]:
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0:
                break
            stream, bits = draw(stream)
            s, h = sentence(bits, cuts, aliases), -1
            parsed = parses(parsers, s, g)
            if parsed and eagerness == 0:
                continue
            stream, bits = draw(stream)
            if parsed and uniform(bits << np.uint64(32)) >= eagerness:
                continue
            if len(neighbours):
                stream, slot = _single_change(stream, bits, bounds)
                h = int(neighbours[g, slot])
            else:
                h = (g + 1 + int(np.int64(below(bits, size - 1)))) % size
            if not parsed:
                g = h if not greedy or parses(parsers, s, h) else g
            elif parses(parsers, s, h) and (subsets[g, h] if len(subsets) else ranks[h, s] < ranks[g, s]):
                g = h
        states[child, 0], streams[child] = g, stream
        latest[child, 0], latest[child, 1] = s, h


@inlined
def _single_change(stream: np.uint64, bits: np.uint64, bounds: Ints) -> tuple[np.uint64, np.uint64]:
    """The bits pick a parameter. The stream moves on only if that has several other values to pick from."""
    parameter = below(bits, len(bounds) - 1)
    slot = np.uint64(bounds[parameter])
    others = bounds[parameter + np.uint64(1)] - bounds[parameter]
    if others > 1:
        stream, bits = draw(stream)
        slot += below(bits, others)
    return stream, slot

"""Simulated children of a triggering learner, as a compiled loop over a cohort."""

import numpy as np

from model.arrays import Bools, Ints, compiled
from model.learners.cohort import Cohort, below, draw, parses, sentence, uniform


@compiled
def trigger(
    cohort: Cohort, steps: int, flips: Ints, greedy: bool, eagerness: float, subsets: Bools, ranks: Ints
) -> None:
    cuts, aliases, parsers, goal, threshold, stop, age, states, streams, converged = cohort
    size = len(goal)
    for child in range(len(states)):
        g, stream, s, h = int(states[child, 0]), streams[child], np.uint64(0), -1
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
            if len(flips):
                h = int(flips[g, 1 + np.int64(below(bits, flips.shape[1] - 1))])
            else:
                h = (g + 1 + int(np.int64(below(bits, size - 1)))) % size
            if not parsed:
                g = h if not greedy or parses(parsers, s, h) else g
            elif parses(parsers, s, h) and (subsets[g, h] if len(subsets) else ranks[h, s] < ranks[g, s]):
                g = h
        states[child, 0], states[child, 1], states[child, 2], streams[child] = g, s, h, stream

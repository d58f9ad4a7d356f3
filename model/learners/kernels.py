"""One child's response to one sentence, for each learner, as compiled loops over a cohort.

Each loop looks at a child before every sentence and once after the last, to note when it first converged.
"""

import numpy as np

from model.arrays import Bools, Floats, Ints, compiled, inlined
from model.learners.cohort import Cohort, draw, parses, sentence, uniform


@inlined
def _mass(weights: Floats, child: int, first: int, grammars: Ints) -> float:
    total = 0.0
    for g in grammars:
        total += weights[child, first + g]
    return total


@compiled
def select(cohort: Cohort, steps: int, reward: float, penalty: float) -> None:
    """A child's state is a binary tree of sums over its weights, which are not kept normalised."""
    cuts, aliases, parsers, goal, threshold, stop, age, trees, streams, converged, latest = cohort
    leaves, targets = trees.shape[1] // 2, np.flatnonzero(goal)
    for child in range(len(trees)):
        stream, watching = streams[child], threshold >= 0 and converged[child] < 0
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            total = trees[child, 1]
            if watching and _mass(trees, child, leaves, targets) >= (1 - threshold) * total:
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0:
                break
            stream, bits = draw(stream)
            s = sentence(bits, cuts, aliases)
            stream, bits = draw(stream)
            left, node = uniform(bits) * total, np.uint64(1)
            while node < leaves:
                node += node
                further = (left >= trees[child, node]) & (trees[child, node + np.uint64(1)] > 0)
                left -= trees[child, node] * further
                node += np.uint64(further)
            if t == 1:
                latest[child, 0], latest[child, 1] = s, node - np.uint64(leaves)
            weight = trees[child, node]
            if parses(parsers, s, node - np.uint64(leaves)):
                weight += reward * total
            elif weight < total:
                weight = max(weight - penalty * total, 0.0)
            while node:
                trees[child, node] = weight
                weight += trees[child, node ^ np.uint64(1)]
                node >>= np.uint64(1)
            if not 1e-100 < trees[child, 1] < 1e100:
                trees[child] /= trees[child, 1]
        streams[child] = stream


@compiled
def reward_and_penalise(cohort: Cohort, steps: int, rate: float) -> None:
    cuts, aliases, parsers, goal, threshold, stop, age, weights, streams, converged, latest = cohort
    size, targets = len(goal), np.flatnonzero(goal)
    for child in range(len(weights)):
        stream, watching = streams[child], threshold >= 0 and converged[child] < 0
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            if watching and _mass(weights, child, 0, targets) >= 1 - threshold:
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0 or size == 1:
                break
            stream, bits = draw(stream)
            s = sentence(bits, cuts, aliases)
            stream, bits = draw(stream)
            left, g = uniform(bits), 0
            for h in range(size - 1):
                left -= weights[child, h]
                g += left >= 0
            parsed = parses(parsers, s, g)
            if t == 1:
                latest[child, 0], latest[child, 1] = s, g
            # The least share keeps a dying weight out of the subnormal numbers, on which some processors
            # crawl.
            drawn, others = (
                weights[child, g] * (1 - rate) + rate * parsed,
                1e-300 if parsed else rate / (size - 1),
            )
            for h in range(size):
                weights[child, h] = weights[child, h] * (1 - rate) + others
            weights[child, g] = drawn
        streams[child] = stream


@compiled
def tally(cohort: Cohort, steps: int, bounds: Ints, gainers: Ints, gains: Floats) -> None:
    """A child scores each grammar and holds the best.

    Sentence s adds gains[k] to gainers[k], for k within its bounds.
    """
    cuts, aliases, _, goal, threshold, stop, age, scores, streams, converged, latest = cohort
    for child in range(len(scores)):
        stream, watching, own = streams[child], threshold >= 0 and converged[child] < 0, scores[child]
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            if watching and _best_are(own, goal):
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0:
                break
            stream, bits = draw(stream)
            s = sentence(bits, cuts, aliases)
            if t == 1:
                latest[child, 0] = s
            for k in range(bounds[s], bounds[s + np.uint64(1)]):
                own[gainers[k]] += gains[k]
        streams[child] = stream


@inlined
def _best_are(scores: Floats, goal: Bools) -> bool:
    inside = outside = -np.inf
    for g in range(len(scores)):
        if goal[g]:
            inside = max(inside, scores[g])
        else:
            outside = max(outside, scores[g])
    return inside > outside

"""One child's response to one sentence, for each learner, as compiled loops over a cohort.

Each loop looks at a child before every sentence and once after the last, to note when it first converged.
"""

import numpy as np

from model.arrays import Bools, Floats, Ints, compiled, inlined
from model.learners.cohort import Cohort, draw, parses, sentence, uniform
from model.simd import add_product, add_where, load, repeat, store, tossed

EDGE = 1e-15  # how near a parameter's weight may come to 0 or 1, so that some grammar can always be drawn


@inlined
def _mass(weights: Floats, child: int, first: int, grammars: Ints) -> float:
    total = 0.0
    for g in grammars:
        total += weights[child, first + g]
    return total


@compiled
def select(cohort: Cohort, steps: int, reward: float, penalty: float) -> None:
    """A child's state is a binary tree of sums over its weights, which are not kept normalised."""
    cuts, aliases, parsers, goal, threshold, stop, age, trees, streams, converged = cohort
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
    cuts, aliases, parsers, goal, threshold, stop, age, weights, streams, converged = cohort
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
def grammar_chances(weights: Floats, width: int, settings: Ints) -> Floats:
    """Each grammar's chance of being drawn bit by bit, given that the draw is in the space.

    Weight k is bit k's.
    """
    chances = np.ones((len(weights), len(settings)))
    for child in range(len(weights)):
        for k in range(width):
            on = weights[child, k]
            for g in range(len(settings)):
                chances[child, g] *= on if settings[g] >> k & 1 else 1 - on
        chances[child] /= chances[child].sum()
    return chances


@compiled
def set_parameters(
    cohort: Cohort, steps: int, rate: float, penalises: bool, width: int, settings: Ints, positions: Ints
) -> None:
    """A child's weights are one row of `simd`.

    `positions` gives each setting's grammar or -1. It is empty where so few settings exist that redrawing
    is hopeless.
    """
    cuts, aliases, parsers, goal, threshold, stop, age, weights, streams, converged = cohort
    targets, every, agreed = settings[goal], np.uint32(2**width - 1), 2**width - 1
    for target in targets:  # the parameters on which all the goal's grammars agree
        agreed &= ~(target ^ targets[0])
    tosses = 1 if len(settings) == len(positions) else 2  # a spare toss costs less than a mispredicted branch
    twin = np.uint32(16 if width <= 16 else 0)  # where a copy of the weights lies, to be tossed with them
    kept, least, gain = repeat(1 - rate), repeat(rate * EDGE), repeat(rate * (1 - 2 * EDGE))
    for child in range(len(weights)):
        stream, watching, own = streams[child], threshold >= 0 and converged[child] < 0, load(weights, child)
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            store(weights, child, own)
            if watching and _are_set(weights, child, width, targets, agreed, threshold):
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0:
                break
            g = -1
            for _ in range(len(settings) if len(positions) else 0):
                for turn in range(tosses):
                    stream, bits = draw(stream)
                    toss = tossed(own, bits)
                    # Any that exists is a fair draw, so the latest is taken: its turn outranks its position.
                    first, second = int(positions[toss & every]), int(positions[toss >> twin & every])
                    g = max(g, first | turn << 21, second | turn << 21 | 1 << 20)
                if g >= 0:
                    g &= 2**20 - 1
                    break
            if g < 0:  # drawing from the conditional chances after any number of failures is still exact
                stream, bits = draw(stream)
                g = _drawn(weights, child, width, settings, uniform(bits))
            stream, bits = draw(stream)
            parsed = parses(parsers, sentence(bits, cuts, aliases), g)
            if parsed or penalises:
                toward = np.uint32(settings[np.uint64(g)] ^ (parsed - 1)) & every
                own = add_where(add_product(least, kept, own), gain, np.uint32(toward | toward << twin))
        streams[child] = stream


@compiled
def _drawn(weights: Floats, child: int, width: int, settings: Ints, chance: float) -> int:
    chances = grammar_chances(weights[child : child + 1], width, settings)[0]
    return min(int(np.searchsorted(np.cumsum(chances), chance, side="right")), len(settings) - 1)


@inlined
def _are_set(weights: Floats, child: int, width: int, targets: Ints, agreed: int, threshold: float) -> bool:
    leaning = 0
    for k in range(width):
        if agreed >> k & 1 and abs(weights[child, k] - (targets[0] >> k & 1)) > threshold:
            return False
        leaning |= (weights[child, k] > 0.5) << k
    return bool((targets == leaning).any())


@compiled
def tally(cohort: Cohort, steps: int, bounds: Ints, gainers: Ints, gains: Floats) -> None:
    """A child scores each grammar and holds the best.

    Sentence s adds gains[k] to gainers[k], for k within its bounds.
    """
    cuts, aliases, _, goal, threshold, stop, age, scores, streams, converged = cohort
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

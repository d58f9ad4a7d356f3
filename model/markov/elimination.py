"""The inner loops of `limit`, on tables of shape (chains, states + 1, states).

Row g holds the chances of moving from g, and the last row the start. Once state k is eliminated,
its diagonal entry is its chance of leaving for a later state, and the rest of its row says where to.
"""

import numpy as np

from model.arrays import Floats, Ints, compiled

# A share that is positive stays so. Were it to underflow, the next generation's chain would lose
# its moves, gain closed classes, and jump to a different limit.
FLOOR = 1e-280


@compiled
def tabulate(origins: Ints, rates: Floats, start: Floats, position: Ints, table: Floats) -> None:
    states, slots = origins.shape
    for b in range(len(rates)):
        for h in range(states):
            table[b, states, position[h]] = start[h]
            for j in range(1, slots):
                table[b, position[origins[h, j]], position[h]] = rates[b, h, j]


@compiled
def eliminate(tables: Floats, first: int, last: int) -> None:
    """Eliminate a panel of states. The block below and right of it is left to a matrix product."""
    states = tables.shape[2]
    for table in tables:
        for g in range(first, states + 1):
            end = states if g < last else last
            for k in range(first, min(g, last)):
                through = table[g, k]
                if through > 0:
                    for h in range(np.uintp(k + 1), np.uintp(end)):  # unsigned, so that it vectorises
                        table[g, h] += through * table[k, h]
            if g < last:
                leaving = 0.0
                for later in range(g + 1, states):
                    leaving += table[g, later]
                for later in range(g + 1, states):
                    table[g, later] /= leaving
                table[g, g] = leaving


@compiled
def substitute(tables: Floats, eliminated: int, classes: Ints) -> Floats:
    states = tables.shape[2]
    result = np.zeros((len(tables), states))
    for b in range(len(tables)):
        table, share = tables[b], result[b]
        entered, total = np.zeros(states), np.zeros(states)
        for g in range(states - 1, -1, -1):
            if classes[g] < 0:
                continue
            if g >= eliminated:
                share[g] = 1.0
                entered[classes[g]] = table[states, g]
            elif share[g] > table[g, g]:  # rescale the class, whose shares can span any range
                scale = table[g, g] / share[g]
                for h in range(states):
                    if classes[h] == classes[g]:
                        share[h] *= scale
                share[g] = 1.0
            else:
                share[g] /= table[g, g]
            for k in range(min(g, eliminated)):
                share[k] += share[g] * table[g, k]
        for g in range(states):
            if classes[g] >= 0:
                total[classes[g]] += share[g]
        for g in range(states):
            if classes[g] >= 0:
                chance = entered[classes[g]]
                share[g] = max(share[g] * chance / total[classes[g]], FLOOR) if chance > 0 else 0.0
    return result

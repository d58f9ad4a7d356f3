"""Claims about where a run ends."""

import numpy as np
import pytest

from tests.story_claims.checker import claim, run_of, shows

_LONGEST = 12_000  # generations that are run to check an end


def later(c):
    """Far enough on that an end will have been reached, unless it is very slow."""
    return c.continued(c.last + 300).shares


@claim("end", r"This state will last(?: if nothing disturbs it)?: it is a (stable|neutral) equilibrium\.")
def lasts(c, stability):
    assert np.abs(later(c)[c.last :] - c.shares[-1]).max() < 0.0201
    if stability == "stable":
        assert (
            np.abs(disturbed(c, np.full(c.space.size, 1 / c.space.size), 1e-7) - c.shares[-1]).max() < 0.0201
        )


def disturbed(c, newcomers, share, generations=200):
    adults = (1 - share) * c.run.detail[-1, 0] + share * newcomers
    return run_of(c.step(c.last, adults).study, ("population.generations", generations)).shares[-1]


@claim(
    "end",
    r"This state is an unstable equilibrium: "
    r"(?:a few speakers of G would|the least disturbance could) upset it\.",
)
def unstable(c, invader):
    assert np.abs(later(c)[c.last :] - c.shares[-1]).max() < 0.0201
    if invader is not None:
        assert disturbed(c, np.eye(c.space.size)[invader], 1e-7)[invader] > c.shares[-1, invader] + 1e-7


@claim(
    "end",
    r"The population (only looks settled|is still moving|is nearly at rest): "
    r"it [a-z ]* (?:stable|neutral|unstable) "
    r"equilibrium with P G(?: and P G)? by about generation N( [a-z]+illion)?(?:, but keeps (.*))?\.",
)
def goes_on(c, state, share, grammar, other_share, other, arrival, millions, kept):
    if state == "only looks settled":
        assert np.abs(c.shares[-1] - c.shares[-2]).max() < 0.005
    if millions or arrival > _LONGEST:
        return
    assert arrival >= c.last * 0.95
    there = c.continued(int(arrival * 1.05) + 1).shares[-1]
    if kept:
        assert max(np.bincount(values, there).max() for values in c.space.values.T) > 0.949
    for printed, g in ((share, grammar), (other_share, other)):
        assert printed is None or float(printed.strip("<>%")) / 100 == pytest.approx(there[g], abs=0.0111)


@claim("end", r"The population never comes to rest, but ends in a cycle of N generations\.")
def cycle(c, period):
    tail = c.continued(c.last + 2000).detail
    assert tail[-1] == pytest.approx(tail[-1 - period], abs=1e-4) and np.abs(tail[-1] - tail[-2]).max() > 1e-6


@claim("end", r"A longer run (?:is still moving, with|has) P G(?: and P G)? in generation N\.")
def longer(c, share, grammar, other_share, other, when):
    there = c.continued(when).shares[-1]
    assert shows(share, there[grammar]) and (other is None or shows(other_share, there[other]))


@claim("end", r"The population is still not at rest by about generation N(?: [a-z]+illion)?\.")
def restless(c, when):
    assert when > c.last
    tail = c.continued(min(when, _LONGEST)).detail[-41:]
    assert np.abs(np.diff(tail, axis=0)).max() > 1e-7


@claim("end", r"The population comes to move so slowly that its end cannot be told\.")
def too_slow(c):
    assert c.is_exact

"""Claims about what happened."""

from itertools import pairwise

import numpy as np
import pytest

from langchange_gui.reports.words import value_label
from model.study.phases import in_force
from tests.story_claims.checker import claim, shows


@claim("change", r"Nothing can change, since G is the only grammar\.")
def one_grammar(c, grammar):
    assert c.space.size == 1


@claim("change", r"Nothing has happened yet: with 0 generations, the run is only its start\.")
def no_generations(c):
    assert c.last == 0


@claim("change", r"(almost )?nothing changes: G (?:still has P after|goes from P to P in) N generations?\.")
def still(c, almost, grammar, kept, before, after, generations):
    assert np.abs(c.shares - c.shares[0]).max() < (0.05 if almost else 1e-11)
    assert generations == c.last
    c.has(grammar, kept or after, -1)
    if before:
        c.has(grammar, before, 0)


@claim("change", r"G (?:(replaces|gains on|gains at the expense of) G|gains ground)")
def gains(c, new, verb, old):
    c.old, c.new = old, new
    assert c.gains[new] > 0 and c.gains[new] >= c.gains.max() - 1e-11
    if verb:
        assert c.gains[old] <= c.gains[c.gains < 0].sum() / 2
    if verb == "replaces":
        assert c.shares[0, old] > 0.5 and c.shares[-1, new] > 0.5 and c.shares[-1, old] < 0.25


@claim("change", r": it passes one half in generation N and has P in generation N\.")
def passes(c, when, share, last):
    assert c.shares[when - 1, c.new] <= 0.5 < c.shares[when:, c.new].min()
    assert last == c.last
    c.has(c.new, share, last)


@claim("change", r", rising (?:from P )?to P in generation N(?:; half of that rise comes by generation N)?\.")
def rises(c, before, after, last, halfway):
    c.has(c.new, before or "0%", 0)
    c.has(c.new, after, last)
    if halfway:
        early, late = c.shares[halfway - 1 : halfway + 1, c.new] - c.shares[0, c.new]
        assert early - 1e-12 < c.gains[c.new] / 2 <= late + 1e-12


@claim("change", r"G gives way to a mixture, and falls below one half in generation N\. ")
def scatters(c, old, when):
    c.old = old
    assert c.shares[when:, old].max() < 0.5 <= c.shares[when - 1, old]
    assert (c.gains > 0).sum() > 1


@claim("change", r"(?:G gains most|None gains more than G), with P in generation N\.")
def gains_most(c, sole, tied, share, last):
    c.new = tied if sole is None else sole
    lead = c.gains[c.new] - np.delete(c.gains, c.new).max()
    assert lead > (-1e-11 if sole is None else 1e-11)
    c.has(c.new, share, last)


@claim("change", r"No grammar has more than P in generation N\.")
def thin(c, share, last):
    assert shows(share, c.shares[last].max())


@claim("difference", r"No value moves more than (.*), from P to P\.")
def value_shift(c, name, before, after):
    moves = {}
    for p, parameter in enumerate(c.space.parameters):
        for value in range(parameter.count):
            holders = c.space.values[:, p] == value
            moves[value_label(c.space, p, value)] = c.shares[[0, -1]] @ holders
    assert shows(before, moves[name][0]) and shows(after, moves[name][1])
    assert np.ptp(moves[name]) >= max(map(np.ptp, moves.values())) - 1e-11


@claim("detour", r"On the way, G peaks at P in generation N\.")
def peaks(c, grammar, share, when):
    c.has(grammar, share, when)
    assert c.shares[when, grammar] == pytest.approx(c.shares[:, grammar].max()) and 0 < when < c.last


@claim(
    "change",
    r"a change begins but does not last: G peaks at P in generation N, and is back to P in generation N\.",
)
def excursion(c, grammar, share, when, final, last):
    c.new = grammar
    peaks(c, grammar, share, when)
    c.has(grammar, final, last)
    assert c.gains[grammar] < (c.shares[when, grammar] - c.shares[0, grammar]) / 2


@claim("change", r"G swings up and down, between P and P\.")
def swings(c, grammar, low, high):
    own = c.shares[1:, grammar]
    assert shows(low, own.min()) and shows(high, own.max())
    assert np.count_nonzero(np.diff(own > (own.min() + own.max()) / 2)) >= 4


def in_communities(c, grammar):
    return dict(zip(c.study.communities, c.run.detail.mean(axis=1)[:, :, grammar].T, strict=True))


@claim(
    "places", r"G (?:begins in Q|wins in Q by generation N), and passes one half in Q last, in generation N\."
)
def spread(c, grammar, home, first, early, last, late):
    own = in_communities(c, grammar)
    assert (own[home or first][early or 0 :] > 0.5).all() and own[last][late - 1] <= 0.5
    assert all((each[late:] > 0.5).all() for each in own.values())


@claim("places", r"The communities end far apart: G has P in Q and P in Q\.")
def divide(c, grammar, most, richest, least, poorest):
    own = in_communities(c, grammar)
    assert shows(most, own[richest][-1]) and shows(least, own[poorest][-1])
    assert own[richest][-1] - own[poorest][-1] > 0.19


@claim(
    "drift",
    r"But single histories drift apart by chance: G is the first to become fixed in P of them, and G in P\.",
)
def fixes(c, first, often, second, seldom):
    winners = []
    for history in c.run.detail.mean(axis=2).swapaxes(0, 1):
        fixed = [
            int(each.argmax()) if each.max() >= c.study.population.fixed_at - 1e-12 else None
            for each in history
        ]
        changes = [now for before, now in pairwise(fixed) if now not in (None, before)]
        winners.append(changes[0] if changes else None)
    assert shows(often, winners.count(first) / len(winners)) and shows(
        seldom, winners.count(second) / len(winners)
    )


@claim("drift", r"But single histories drift apart by chance: in nine out of ten, G ends between P and P\.")
def band(c, grammar, low, high):
    ends = np.percentile(c.run.detail[-1].mean(axis=1)[:, grammar], [5, 95])
    assert shows(low, ends[0]) and shows(high, ends[1])


@claim(
    "estimate",
    r"(?:Each generation is|Some generations are) estimated from "
    r"(?:N )?simulated children(?:, and their luck[a-z ]*)?\.",
)
def estimate(c, count):
    phases = [in_force(c.study, t) for t in range(c.last)]
    counts = [
        own.population.size == "infinite" and not own.learner.is_exact(c.space) and own.population.children
        for own in phases
    ]
    assert set(counts) == {count} if count else any(counts)


@claim("drift", r"This is only N histor(?:y|ies) of a finite population, and may owe much to chance\.")
def luck(c, histories):
    assert c.run.detail.shape[1] == histories
    assert any(in_force(c.study, t).population.size != "infinite" for t in range(c.last))

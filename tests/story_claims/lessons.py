"""Claims about children who hear only one grammar."""

import re

import numpy as np
import pytest

from model.observables import run_sentences
from model.study.phases import in_force
from tests.story_claims.checker import claim, shows


def taught(c, hear, grammar):
    """Keeps what children acquire who hear only this grammar, for the rest of the clause."""
    c.home, c.lesson = grammar, c.alone(grammar)
    if hear == "hear":  # they are the run's own
        assert c.shares[0, grammar] == 1
        assert c.lesson.shares[1] == pytest.approx(c.shares[1], abs=1e-9 + slack(c))


def slack(c):
    """Simulated children are another sample here."""
    return 0 if c.lesson.errors is None else 3 / np.sqrt(in_force(c.study, 0).population.children)


def endless(c):
    return c.alone(c.home, ("learner.examples", "limit")).shares[1]


@claim(
    "lesson", r"(?:simulated )?children who (hear|heard) only G (?:would )?learn it (almost )?without fail\."
)
def flawless(c, hear, grammar, almost):
    taught(c, hear, grammar)
    assert c.lesson.shares[1, grammar] >= 1 - (1e-4 if almost else 1e-9) - slack(c)


@claim(
    "lesson",
    r"(?:simulated )?children who (hear|heard) only G would all learn it in the end, "
    r"but N sentences? (?:is|are) too few",
)
def too_few(c, hear, grammar, sentences):
    taught(c, hear, grammar)
    assert endless(c)[grammar] == pytest.approx(1, abs=1e-8)
    assert sentences == in_force(c.study, 0).learner.examples


@claim(
    "lesson",
    r" to take them far from their first guess| Their shares stay close to those of their first guesses\.",
)
def barely(c):
    guess = in_force(c.study, 0).learner.first_guess(c.space)
    assert np.abs(c.lesson.shares[1] - guess).sum() < np.abs(endless(c) - guess).sum() / 4 + 4 * slack(c)


@claim("lesson", r"among (?:the first )?(?:simulated )?children,? who (hear|heard) only G")
def of_children(c, hear, grammar):
    taught(c, hear, grammar)


@claim(
    "lesson",
    r"[:,] P (?:of the first children )?(?:would )?"
    r"(?:mislearn it|of the weight (?:goes|would go) astray), ([^.]*)\.",
)
def astray(c, share, whither):
    others = np.where(np.arange(c.space.size) == c.home, 0, c.lesson.shares[1])
    if slack(c):
        assert float(share.strip("<>%")) / 100 == pytest.approx(others.sum(), abs=slack(c))
        return
    assert shows(share, others.sum()), others.sum()
    if "many" in whither:
        assert np.sort(others)[-3:].sum() < 0.52 * others.sum()
        return
    mostly, names = re.fullmatch(r"(mostly )?(?:as|to) (.*)", whither).groups()
    named = [c.space.labels.index(name) for name in re.split(", | or ", names)]
    assert others[named].sum() > (0.5 if mostly else 0.999999) * others.sum()
    assert others[named].min() >= np.delete(others, named).max() - 1e-9


@claim("lesson", r" G has the same sentences, so no child can tell the two apart\.")
def equivalent(c, stray):
    assert c.language(stray) == c.language(c.home)


@claim("lesson", r" G parses all that they hear, so nothing corrects it\.")
def superset(c, stray):
    assert set(np.flatnonzero(run_sentences(c.lesson)[0]).tolist()) <= c.language(stray)


@claim("lesson", r" G is a trap: no sentence that they hear leads out of it\.")
def trap(c, stray):
    begun = c.alone(c.home, ("learner.start", {c.space.key(stray): 1}), ("learner.examples", 1))
    assert begun.shares[1, stray] == pytest.approx(1, abs=1e-14)


@claim("lesson", r" Counting equivalents and supersets, the rate of success is P\.")
def lenient(c, share):
    home = c.language(c.home)
    assert shows(share, sum(own for g, own in enumerate(c.lesson.shares[1]) if home <= c.language(g)))


@claim("lesson", r" That is with no limit on sentences, so more would not help\.")
def unlimited(c):
    assert in_force(c.study, 0).learner.examples == "limit"


@claim("lesson", r" More sentences would not mend most of that\.")
def incurable(c):
    assert 1 - endless(c)[c.home] > (1 - c.lesson.shares[1, c.home]) / 2 - slack(c)

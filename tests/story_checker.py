"""Reads a story's printed words, and holds each claim against numbers found without the story's code.

Those come from whole runs of altered studies, and from plain sets of sentences. A clause whose wording no
pattern here knows is a failure, so no claim goes unchecked.
"""

import re
from functools import cached_property
from itertools import pairwise

import numpy as np
import pytest

from langchange_gui.charts.marks import percent
from langchange_gui.reports.words import value_label
from model import with_settings
from model.history.goals import observed
from model.learners import Memoryless
from model.observables import measured, run_sentences
from model.population import evolve
from model.study.phases import in_force
from model.work import finish

_CLAIMS = []
_LONGEST = 12_000  # generations that are run to check an end


def claim(about, pattern):
    """In a pattern, G is a grammar, P a percentage, N a number, and Q a quotation."""

    def register(check):
        _CLAIMS.append((about, pattern, check))
        return check

    return register


def run_of(study, *changes):
    return finish(evolve(with_settings(study, changes) if changes else study))


def shows(printed, share):
    """Whether a share is printed so, give or take rounding at the edge of a digit."""
    return printed in {percent(max(share + slip, 0)) for slip in (0, 1e-11, -1e-11)} or (
        share < 1e-9 and printed.startswith(("<", "0%"))
    )


class Checker:
    def __init__(self, study):
        self.study, self.space = study, study.space
        self.run = run_of(study.part())
        self.shares = self.run.shares
        self.last = len(self.shares) - 1
        self.gains = self.shares[-1] - self.shares[0]
        self.old = self.new = None  # as the first clause names them
        self.checked = []

    def check(self, clauses):
        words = " ".join(clause.text for clause in clauses)
        named = [label for label in self.space.labels if label in words]
        labels = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
        parts = {
            "G": rf"({labels})(?: \([^)]*\))?",
            "P": r"([<>]?[\d.e-]+%)",
            "N": r"([\d,]*\d)",
            "Q": "“([^”]*)”",
        }
        for clause in clauses:
            rest = re.sub(r"^(On average|Overall|At first), ", "", clause.text)
            while rest:
                for about, pattern, check in _CLAIMS:
                    kinds = re.findall(r"\b[GPNQ]\b|(?<!\\)\((?!\?)", pattern)
                    spelled = re.sub(r"\b[GPNQ]\b", lambda found: parts[found[0]], pattern)
                    if about == clause.about and (found := re.match(spelled, rest, re.IGNORECASE)):
                        values = [self._read(*pair) for pair in zip(kinds, found.groups(), strict=True)]
                        try:
                            check(self, *values)
                        except AssertionError as error:
                            raise AssertionError(f"{clause.text}\n{error}") from error
                        self.checked.append(check.__name__)
                        rest = rest[found.end() :]
                        break
                else:
                    pytest.fail(f"no pattern for {rest!r} in {clause.text!r}")
        return self.checked

    def _read(self, kind, text):
        if text is None or kind not in "GN":
            return text
        return self.space.labels.index(text) if kind == "G" else int(text.replace(",", ""))

    def language(self, grammar):
        return set(self.space.languages.of(grammar).tolist())

    def mix(self, shares):
        return {self.space.key(g): float(share) for g, share in enumerate(shares) if share > 0}

    @cached_property
    def heard(self):
        return run_sentences(self.run, heard=True)

    def failing(self, grammar, generation):
        return 1 - self.heard[generation, sorted(self.language(grammar))].sum()

    def alone(self, grammar, *changes):
        """One generation of an infinite population that speaks one grammar, and hears nothing else."""
        bare = [
            ("communities", None),
            ("input.contact.share", 0),
            ("input.noise", 0),
            ("population.size", "infinite"),
        ]
        start = [("population.start", {self.space.key(grammar): 1}), ("population.generations", 1)]
        return run_of(in_force(self.study.part(), 0), *bare, *start, *changes)

    def step(self, generation, adults):
        """The children of these adults (communities, grammars), under that generation's settings."""
        places = zip(self.study.communities, adults, strict=False)
        starts = [(("communities", name, "start"), self.mix(own)) for name, own in places]
        settings = in_force(self.study.part(), generation)
        return run_of(
            settings, ("population.start", self.mix(adults[0])), *starts, ("population.generations", 1)
        )

    def continued(self, generations):
        """The run made longer, under its last settings."""
        late = [
            (("events", name, "generation"), 10**6)
            for name, event in self.study.events.items()
            if event.generation > self.last
        ]
        return run_of(self.study.part(), *late, ("population.generations", generations))

    def has(self, grammar, printed, generation):
        assert shows(printed, self.shares[generation, grammar]), self.shares[generation, grammar]

    @property
    def is_exact(self):
        return self.run.errors is None and self.study.learner.is_exact(self.space)


# What happened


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


@claim("difference", r"No setting moves more than (.*), from P to P\.")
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


# Why


@claim("difference", r"The two have the very same sentences\.")
def alike(c):
    assert c.language(c.old) == c.language(c.new)


@claim("difference", r"It differs in having (.*)\.$")
def differs(c, words):
    old, new = c.space.values[[c.old, c.new]]
    own = [(each, new[p]) for p, each in enumerate(c.space.parameters) if old[p] != new[p]]
    assert words == " and ".join(
        f"{each.short(value)} ({each.gloss_of(value) or each.gloss})" for each, value in own
    )


@claim("difference", r"Unlike G, it (?:has Q)?(?: and )?(?:lacks Q)?\.")
def unlike(c, old, gained, lost):
    assert old == c.old
    for text, one, other in ((gained, c.new, old), (lost, old, c.new)):
        own = c.language(one) - c.language(other)
        assert c.space.sentence(text) in own if text else not own


@claim(
    "advantage",
    r"G has the advantage: G cannot parse P of its speech, against (?:P|none) the other way\.",
)
def advantage(c, new, old, more, less):
    def missed(speaker, hearer):
        said = run_sentences(c.alone(speaker, ("population.generations", 0)))[0]
        return said[sorted(c.language(speaker) - c.language(hearer))].sum()

    assert shows(more, missed(new, old)) and shows(less or "0%", missed(old, new))
    assert missed(new, old) > missed(old, new)


@claim("frozen", r"Children end with their first guess, since (.*)\.")
def frozen(c, reason):
    learner = in_force(c.study, 0).learner
    guess = learner.first_guess(c.space)
    is_certain = c.is_exact and c.run.detail.shape[1] == 1 and c.study.population.size == "infinite"
    assert np.abs(c.shares[1:] - guess).max() < (1e-8 if is_certain else 0.11)
    heard = set(np.flatnonzero(c.heard[:-1].sum(axis=0)).tolist())
    if "no sentences" in reason:
        assert learner.examples == 0
    elif "every grammar" in reason:
        assert all(heard <= c.language(g) for g in range(c.space.size))
    elif "parses all" in reason:
        assert all(heard <= c.language(g) for g in np.flatnonzero(guess))
    elif "one parameter at a time" in reason:
        apart = (c.space.values[:, None] != c.space.values).sum(axis=2)
        assert learner.single_value and not (apart == 1).any()
    else:
        stays = learner.chain(c.space, c.heard[:-1].mean(axis=0)).matrices()[0].diagonal()
        assert stays[guess > 0] == pytest.approx(1)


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


@claim("first", r"The first children take G from P to P(?:; it fails on P of what they hear, and G on P)?\.")
def first_children(c, grammar, before, after, fails, rival, rival_fails):
    c.has(grammar, before, 0)
    c.has(grammar, after, 1)
    if fails:
        assert shows(fails, c.failing(grammar, 0)) and shows(rival_fails, c.failing(rival, 0))


@claim("first", r"Children take up the grammars in the adults’ own proportions\.")
def balance(c):
    assert c.shares[1] == pytest.approx(c.shares[0], abs=1e-11)


@claim(
    "feedback",
    r"The change (feeds itself|is handed on): hearing (?:G makes more children acquire it|"
    r"other grammars makes fewer children acquire G) \(P in generation N, then P\)\.",
)
def feedback(c, how, new, old, before, when, after):
    grammar, sign = (old, -1) if new is None else (new, 1)
    c.has(grammar, before, when)
    c.has(grammar, after, when + 1)
    steps = sign * np.diff(c.shares[:, grammar])
    assert steps[when] > (max(steps[0], 0) if how == "feeds itself" else 0)
    first, adults = c.run.detail[0, 0], c.run.detail[when, 0].copy()
    if new is None:
        adults = first
    else:  # the others keep their gains
        for own, start in zip(adults, first, strict=True):
            if own[new] > start[new]:
                lost = (start - own).clip(0)
                own += lost / lost.sum() * (own[new] - start[new])
                own[new] = start[new]
    assert sign * c.step(when, adults).shares[1, grammar] < sign * c.shares[when + 1, grammar]


@claim(
    "sentences",
    r"When G rises fastest, children are drawn to it most by Q(?: and Q| and, just as much, N others)?\.",
)
def carriers(c, grammar, text, second, others):
    when = int(np.diff(c.shares[:, grammar]).round(12).argmax())
    settings, heard, sentence = in_force(c.study, when), c.heard[when], c.space.sentence(text)
    learner, population = settings.learner, settings.population
    assert heard[sentence] > 0
    is_one_input = c.run.detail.shape[1:3] == (1, 1) and population.learns_from == "community"
    if not (isinstance(learner, Memoryless) and learner.examples != "limit" and is_one_input):
        return
    chain, size = learner.chain(c.space, heard).matrices()[0], c.space.size
    time = sum(
        learner.first_guess(c.space) @ np.linalg.matrix_power(chain, k) for k in range(learner.examples)
    )
    near = np.flatnonzero(((chain[:, grammar] > 0) | (chain[grammar] > 0)) & (np.arange(size) != grammar))
    here = np.full(len(near), grammar)
    net = time[near] @ learner.moves(c.space, near, here) - time[grammar] * learner.moves(
        c.space, here, near
    ).sum(axis=0)
    tied = np.flatnonzero(np.isclose(net * heard, (net * heard).max(), rtol=1e-8, atol=0))
    assert sentence in tied and len(tied) == 1 + (others or bool(second))


@claim("mixture", r"The mixture ends nearly even, and every grammar fails on at least P of what is heard\.")
def babel(c, share):
    assert c.shares[-1].max() < 2 * c.shares[-1].min()
    assert shows(share, min(c.failing(g, -1) for g in range(c.space.size)))


@claim(
    "cause",
    r"G (owes its rise to|is helped by|is held back by) (.*): without (?:that|them), "
    r"it would have P in generation N(?:, not P)?\.",
)
def cause(c, grammar, verb, factors, share, when, actual):
    removals = {
        "contact with outsiders": [("input.contact.share", 0)],
        "noise": [("input.noise", 0)],
        "between communities": [(("communities", name, "hears"), {}) for name in c.study.communities],
        "one teacher": [("population.learns_from", "community")],
        "finite size": [("population.size", "infinite")],
    } | {f"the event “{name}”": [(("events", name), None)] for name in c.study.events}
    changes = [change for words, own in removals.items() if words in factors for change in own]
    otherwise, own = run_of(c.study.part(), *changes).shares[:, grammar], c.shares[:, grammar]
    assert changes and shows(share, otherwise[when])
    if actual:
        c.has(grammar, actual, when)
        assert (own[when] > otherwise[when]) == (verb == "is helped by")
    else:
        assert otherwise[when] - own[0] < (own[when] - own[0]) / 2 and own[when] > own[0]


@claim("effect", r"(.*) ends at P; no sentence sways that more than Q, which (raises|lowers) it\.")
def effect(c, subject, share, text, verb):
    outcome = observed(c.study)
    assert shows(share, measured(c.run, outcome)[-1])
    assert not outcome.speakers or subject == c.space.describe(outcome.speakers)
    if c.last > 1000:
        return

    def slope(sentence):
        path = ("space", "sentences", sentence.text, "weight")
        less, more = (
            run_of(c.study.part(), (path, f"({sentence.weight}) * {factor}"))
            for factor in np.exp([-1e-5, 1e-5])
        )
        return (measured(more, outcome)[-1] - measured(less, outcome)[-1]) / 2e-5

    own = slope(c.space.sentences[c.space.sentence(text)])
    assert (own > 0) == (verb == "raises")
    kinds = dict(zip(c.space.languages.classes, c.space.sentences, strict=True))  # one of each, to be quick
    assert all(abs(own) > abs(slope(each)) * 0.999 - 1e-9 for each in kinds.values())


# Where it ends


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
    r"equilibrium with P G(?: and P G)? by about generation N( [a-z]+illion)?\.",
)
def goes_on(c, state, share, grammar, other_share, other, arrival, millions):
    if state == "only looks settled":
        assert np.abs(c.shares[-1] - c.shares[-2]).max() < 0.005
    if millions or arrival > _LONGEST:
        return
    assert arrival >= c.last * 0.95
    there = c.continued(int(arrival * 1.05) + 1).shares[-1]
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


@claim("end", r"The population comes to move so slowly that its end cannot be told\.")
def too_slow(c):
    assert c.is_exact

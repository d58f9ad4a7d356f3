"""Claims about why a change came."""

import numpy as np
import pytest

from model.history.goals import observed
from model.observables import measured, run_sentences
from model.study.phases import in_force
from tests.story_claims.checker import claim, run_of, shows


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
    r"other grammars makes fewer children acquire G), with P in generation N and then P\.",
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
    "rivals",
    r"G outgrows (.*): each of its speakers wins more children, "
    r"and it fails on P of what is heard, G on P\.",
)
def rivals(c, riser, named, own, other, theirs):
    assert c.space.label(other) in named and c.shares[-1, other] < c.shares[-1, riser]
    assert shows(own, c.failing(riser, 0)) and shows(theirs, c.failing(other, 0))
    if c.is_exact and c.study.population.size == "infinite":
        adults = c.run.detail[0, 0]
        won = [
            c.step(0, 0.999 * adults + 0.001 * np.eye(c.space.size)[g]).shares[1, g] - c.shares[1, g]
            for g in (riser, other)
        ]
        assert won[0] > won[1]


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


_TIED = r"(?: \(tied with (?:“[^”]*”|[\d,]+ others)\))?"
_WHEN = r"(?:Of all sentences|Mid-change, in generation N), "


_MOST = rf"{_WHEN}Q{_TIED} matters most: it "


@claim("effect", rf"{_MOST}holds (.*?) back(?:, while Q{_TIED} does most to help it)?\.")
def hindrance(c, when, hindering, subject, helping):
    effect(c, when, helping, subject, hindering, leading=-1)


@claim("effect", rf"{_MOST}helps (.*?)(?:, while Q{_TIED} does most to hold it back)?\.$")
def effect(c, when, helping, subject, hindering, leading=1):
    outcome = observed(c.study)
    course = measured(c.run, outcome)
    assert not outcome.speakers or subject == c.space.describe(outcome.speakers)
    assert when is None or (when < c.last and abs(course[-1] - 0.5) >= 0.48)
    if c.last > 1000 or len(c.space.texts) > 1000:
        return

    def slope(sentence):
        path = ("space", "sentences", sentence.text, "weight")
        less, more = (
            measured(run_of(c.study.part(), (path, f"({sentence.weight}) * {factor}")), outcome)[when or -1]
            for factor in np.exp([-1e-5, 1e-5])
        )
        return (more - less) / 2e-5

    kinds = dict(zip(c.space.languages.classes, c.space.sentences, strict=True))  # one of each, to be quick
    slopes = np.array([slope(each) for each in kinds.values()])
    for text, sign in ((helping, 1), (hindering, -1)):
        own = 1e-4 if text is None else sign * slope(c.space.sentences[c.space.sentence(text)])
        assert own > 0 and own > (sign * slopes).max() * 0.999 - 1e-9
        assert sign != leading or own > np.abs(slopes).max() * 0.999 - 1e-9

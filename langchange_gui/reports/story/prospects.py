"""The clauses on what would have made a difference, and on where the run ends."""

from langchange_gui.charts.marks import percent
from langchange_gui.reports.ends_words import lasting_values, roughly
from langchange_gui.reports.story import links
from langchange_gui.reports.story.clause import Clause, Phrase, quoted, when
from langchange_gui.reports.words import leaders, listed, subject_in_words
from model import Run
from model.analyses.story import findings
from model.analyses.story.scales import NOTABLE, distance
from model.arrays import Floats
from model.space import Space

# Each factor's name, and that of the scenario without it.
_FACTORS = {
    "contact": ("contact with outsiders", "Without contact"),
    "noise": ("noise", "Without noise"),
    "communities": ("contact between communities", "Communities cut off"),
    "teacher": ("learning from one teacher", "Learning from everyone"),
    "size": ("the population’s finite size", "Infinite population"),
}


def cause(run: Run, found: findings.Cause) -> Clause:
    names, scenarios = zip(*map(_names, found.factors), strict=True)
    removal = [change for factor in found.factors for change in factor.removal]
    scenario = scenarios[0] if len(names) == 1 else "Without outside influences"
    link = links.counterfactual(scenario, removal, run.study.space.key(found.grammar), found.generation)
    label, factors = run.study.space.label(found.grammar), listed(names)
    otherwise = Phrase(f"{percent(found.share)} in {when(run, found.generation)}", link)
    without = f"without {'that' if len(names) == 1 else 'them'}, it would have "
    if found.role == "causes":
        return Clause.of("cause", f"{label} owes its rise to {factors}: {without}", otherwise, ".")
    verb = "helped" if found.role == "helps" else "held back"
    actual = percent(run.shares[found.generation, found.grammar])
    return Clause.of("cause", f"{label} is {verb} by {factors}: {without}", otherwise, f", not {actual}.")


def _names(factor: findings.Factor) -> tuple[str, str]:
    if factor.kind == "event":
        kind = "" if factor.name.lower().startswith("event") else "the event "
        return f"{kind}{quoted(factor.name)}", f"Without {kind}{factor.name}"
    return _FACTORS[factor.kind]


def leverage(run: Run, found: findings.Leverage) -> Clause:
    space, outcome, generation = run.study.space, found.pulls.outcome, found.pulls.generation
    subject = subject_in_words(space, outcome)
    is_last = generation == len(run.shares) - 1
    opening = "Of all sentences, " if is_last else f"Mid-change, in {when(run, generation)}, "
    link = links.effects(None if is_last else generation)
    raising, lowering = (_tied(space, each) for each in (found.pulls.raising, found.pulls.lowering))
    if found.pulls.raises_most:
        leader, does = raising, f"helps {subject}"
        rest = lowering and f", while {lowering} does most to hold it back"
    else:
        leader, does = lowering, f"holds {subject} back"
        rest = raising and f", while {raising} does most to help it"
    return Clause.of("effect", opening, Phrase(f"{leader} matters most", link), f": it {does}{rest}.")


def _tied(space: Space, sentences: tuple[int, ...]) -> str:
    if not sentences:
        return ""
    first, *others = (quoted(space.texts[s]) for s in sentences)
    equals = others[0] if len(others) == 1 else f"{len(others):,} others"
    return f"{first} (tied with {equals})" if others else first


def future(run: Run, found: findings.Future) -> Clause | None:
    ending = found.ending
    match ending.kind:
        case "rest":
            return _at_rest(run, found) if ending.is_there else _on_the_way(run, found)
        case "cycle":
            assert ending.equilibrium is not None
            cycle = Phrase(f"a cycle of {ending.equilibrium.period:,} generations", links.ENDS)
            return Clause.of("end", "The population never comes to rest, but ends in ", cycle, ".")
        case "restless":
            return Clause.of(
                "end",
                "The population is ",
                Phrase("still not at rest", links.ENDS),
                f" by about {_roughly_when(run, ending.horizon)}.",
            )
        case "too slow":
            return Clause.of(
                "end",
                "The population comes to move so slowly that ",
                Phrase("its end cannot be told", links.ENDS),
                ".",
            )
    later = Phrase(f"{_leader(run, ending.shares)} in {when(run, ending.horizon)}", links.ENDS)
    if ending.kind == "moving":
        return Clause.of("end", "A longer run is still moving, with ", later, ".")
    return Clause.of("end", "A longer run has ", later, ".")


def _at_rest(run: Run, found: findings.Future) -> Clause:
    ending = found.ending
    assert ending.equilibrium is not None
    stability = ending.equilibrium.stability
    if stability == "stable":
        return Clause.of(
            "end", "This state will last: it is ", Phrase("a stable equilibrium", links.ENDS), "."
        )
    if stability == "neutral":
        neutral = Phrase("a neutral equilibrium", links.ENDS)
        return Clause.of("end", "This state will last if nothing disturbs it: it is ", neutral, ".")
    upset = "the least disturbance could"
    if ending.invader is not None:
        upset = f"a few speakers of {run.study.space.label(ending.invader)} would"
    return Clause.of(
        "end", "This state is ", Phrase("an unstable equilibrium", links.ENDS), f": {upset} upset it."
    )


def _on_the_way(run: Run, found: findings.Future) -> Clause:
    ending = found.ending
    assert ending.equilibrium is not None and ending.arrival is not None
    stability = ending.equilibrium.stability
    kind = {"stable": "a stable", "neutral": "a neutral", "unstable": "an unstable"}[stability]
    end = Phrase(f"{kind} equilibrium with {_leader(run, ending.shares)}", links.ENDS)
    if distance(ending.shares, ending.last) < NOTABLE:
        opening = "The population is nearly at rest: it nears "
    elif found.looks_settled:
        opening = "The population only looks settled: it creeps on to "
    else:
        opening = "The population is still moving: it goes on to "
    kept = listed(list(lasting)) if (lasting := lasting_values(run.study.space, ending)) else ""
    though = kept and f", but keeps {kept}"
    return Clause.of("end", opening, end, f" by about {_roughly_when(run, ending.arrival)}{though}.")


def _roughly_when(run: Run, generation: int) -> str:
    """A year is given only for a generation that is not rounded."""
    return when(run, generation) if generation <= 100 else f"generation {roughly(generation)}"


def _leader(run: Run, shares: Floats) -> str:
    """The share of the grammar that leads at the run's own end, and of any other that has overtaken it."""
    label, own = run.study.space.label, leaders(run.shares[-1])[0]
    other = leaders(shares)[0]
    if percent(shares[other]) == percent(shares[own]):
        other = own
    grammars = [other, own] if other != own and shares[own] >= NOTABLE else [other]
    return listed([f"{percent(shares[g])} {label(g)}" for g in grammars])

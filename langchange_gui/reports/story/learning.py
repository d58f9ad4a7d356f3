"""The clauses on what children learn."""

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.story import links
from langchange_gui.reports.story.clause import Clause, Phrase, quoted, when
from langchange_gui.reports.words import capitalised, counted, listed, value_gloss, value_label
from model import Run
from model.analyses.story import findings
from model.analyses.story.scales import LARGE, VISIBLE
from model.study.phases import in_force, phases

_TINY = 1e-4
_NAMED = 2  # parameters
_FROZEN = {
    "no sentences": "since they hear no sentences at all",
    "all parse": "since every grammar parses all that they hear",
    "guess parses": "since it parses all that they hear",
    "no neighbours": "since the learner changes one parameter at a time, and no two grammars are so close",
    "no move": "since nothing that they hear leads away from it",
}


def difference(run: Run, found: findings.Difference) -> Clause | None:
    space, link = run.study.space, links.contrast(run.study, found.old, found.new)
    old = space.label(found.old)
    if found.gained is None and found.lost is None:
        return Clause.of("difference", "The two have ", Phrase("the very same sentences", link), ".")
    values = [(p, int(space.values[found.new, p])) for p in found.parameters]
    glosses = [value_gloss(space, *value).rstrip(".") for value in values]
    if 0 < len(values) <= _NAMED and all(glosses):
        news = [
            f"{value_label(space, *value)} ({gloss})" for value, gloss in zip(values, glosses, strict=True)
        ]
        return Clause.of("difference", "It ", Phrase("differs", link), f" in having {listed(news)}.")
    gained, lost = (s if s is None else quoted(space.texts[s]) for s in (found.gained, found.lost))
    if gained and lost:
        words = f"it has {gained} and lacks {lost}"
    else:
        words = f"it has {gained}" if gained else f"it lacks {lost}"
    return Clause.of("difference", Phrase(f"Unlike {old}", link), f", {words}.")


def advantage(run: Run, found: findings.Difference) -> Clause | None:
    if found.failures is None:
        return None
    old_fails, new_fails = found.failures
    if old_fails - new_fails < VISIBLE / 2:
        return None
    old, new = map(run.study.space.label, (found.old, found.new))
    edge = Phrase("has the advantage", links.contrast(run.study, found.old, found.new))
    reverse = f"against {percent(new_fails) if new_fails else 'none'} the other way"
    return Clause.of(
        "advantage", f"{new} ", edge, f": {old} cannot parse {percent(old_fails)} of its speech, {reverse}."
    )


def frozen(run: Run, found: findings.Frozen) -> Clause:
    guess = Phrase("first guess", links.one_generation(0))
    learner = in_force(run.study, 0).learner
    # Weights that are all rewarded alike still wander, in each child its own way.
    wanders = not learner.holds_one_grammar and learner.examples not in (0, "limit")
    opening = "On average, children" if wanders else "Children"
    return Clause.of("frozen", f"{opening} end with their ", guess, f", {_FROZEN[found.reason]}.")


def lesson(run: Run, found: findings.Lesson) -> Clause:
    study, label = run.study, run.study.space.label(found.grammar)
    learner = in_force(study, 0).learner
    stray = found.strays[0] if found.strays else None
    link = links.one_generation(0) if found.is_lived else links.mislearning(study, 0, stray, found.grammar)
    kind = "simulated children" if found.is_simulated else "children"
    children = f"{kind} who {'hear' if found.is_lived else 'heard'} only {label}"
    changes_later = any(0 < first < study.population.generations for first in phases(study))

    def opening(words: str) -> str:
        return f"At first, {words}" if changes_later else capitalised(words)

    # Errors that are tiny and come to nothing need no reason.
    if not found.astray or (found.astray < _TINY and np.ptp(run.shares[:, found.grammar]) < VISIBLE):
        surely = Phrase(f"learn it {'almost ' * bool(found.astray)}without fail", link)
        return Clause.of("lesson", opening(children), " " if found.is_lived else " would ", surely, ".")

    share = Phrase(percent(found.astray), link)
    if found.endless == 0 and learner.examples != "limit":
        few = f"{counted(learner.examples, 'sentence')} {'is' if learner.examples == 1 else 'are'} too few"
        few += " to take them far from their first guess" * found.barely_moves
        surely = Phrase("would all learn it in the end", links.endless_lesson(study, found.grammar))
        whose = " of the first children" * (found.is_lived and learner.holds_one_grammar)
        errors = whose + _errors(run, found)
        return Clause.of("lesson", f"{opening(children)} ", surely, f", but {few}: ", share, errors, ".")

    lead = (
        f"Among the first {kind}, who hear only {label}" if found.is_lived else opening(f"among {children}")
    )
    return Clause.of("lesson", f"{lead}, ", share, _errors(run, found), ".", *_reason(run, found))


def _errors(run: Run, found: findings.Lesson) -> str:
    """What follows the share that goes astray."""
    space, would = run.study.space, "" if found.is_lived else "would "
    names = listed([space.label(g) for g in found.strays], "or") if found.strays else ""
    mostly = "" if space.size == 2 else "mostly "
    if in_force(run.study, 0).learner.holds_one_grammar:
        return f" {would}mislearn it" + (f", {mostly}as {names}" if names else ", in many different ways")
    whither = f"{mostly}to {names}" if names else "to many other grammars"
    return f" of the weight {'goes' if found.is_lived else 'would go'} astray, {whither}"


def _reason(run: Run, found: findings.Lesson) -> list[Phrase | str]:
    """Why children mislearn, where it is not only for lack of sentences."""
    if found.barely_moves:
        return [" Their shares stay close to those of their first guesses."]
    if found.trap:
        return [" ", *_trap(run, found)]
    if found.adequate - (1 - found.astray) >= LARGE and not found.is_simulated:
        lenient = Phrase(percent(found.adequate), links.lenient_lesson(run.study, found.grammar))
        return [" Counting equivalents and supersets, the rate of success is ", lenient, "."]
    if in_force(run.study, 0).learner.examples == "limit":
        return [" That is with no limit on sentences, so more would not help."]
    if found.endless is not None and found.endless > found.astray / 2:
        link = links.endless_lesson(run.study, found.grammar)
        return [" More sentences ", Phrase("would not mend most of that", link), "."]
    return []


def _trap(run: Run, found: findings.Lesson) -> list[Phrase | str]:
    study, stray = run.study, found.strays[0]
    label, pair = study.space.label(stray), links.contrast(study, found.grammar, stray)
    if found.trap == "equivalent":
        return [f"{label} has ", Phrase("the same sentences", pair), ", so no child can tell the two apart."]
    if found.trap == "parses all":
        return [f"{label} ", Phrase("parses all that they hear", pair), ", so nothing corrects it."]
    trap = Phrase("is a trap", links.endless_lesson(study, found.grammar))
    return [f"{label} ", trap, ": no sentence that they hear leads out of it."]


def first_children(run: Run, found: findings.FirstChildren) -> Clause:
    label = run.study.space.label
    before, after = map(percent, run.shares[:2, found.grammar])
    gain = Phrase(f"from {before} to {after}", links.one_generation(0))
    reason: list[Phrase | str] = []
    if found.misfit:
        faller, old_fails, new_fails = found.misfit
        misses = Phrase(
            f"{percent(new_fails)} of what they hear", links.advantages(run.study, 0, found.grammar, faller)
        )
        reason = ["; it fails on ", misses, f", and {label(faller)} on {percent(old_fails)}"]
    return Clause.of("first", f"The first children take {label(found.grammar)} ", gain, *reason, ".")


def balance(run: Run, found: findings.Balance) -> Clause:
    same = Phrase("in the adults’ own proportions", links.one_generation(0))
    return Clause.of("first", "Children take up the grammars ", same, ".")


def feedback(run: Run, found: findings.Feedback) -> Clause:
    label, generation = run.study.space.label(found.grammar), found.generation
    before, after = map(percent, run.shares[generation : generation + 2, found.grammar])
    opening = "The change feeds itself" if found.gathers_speed else "The change is handed on"
    if found.is_rising:
        how = f"hearing {label} makes more children acquire it"
    else:
        how = f"hearing other grammars makes fewer children acquire {label}"
    step = f"{before} in {when(run, generation)} and then {after}"
    return Clause.of(
        "feedback", f"{opening}: {how}, with ", Phrase(step, links.one_generation(generation)), "."
    )


def rivals(run: Run, found: findings.Rivals) -> Clause:
    label = run.study.space.label
    riser, others = label(found.riser), [label(g) for g in found.others]
    own, theirs = map(percent, found.failing)
    link = links.advantages(run.study, 0, found.riser, found.others[0])
    opening = f"{riser} outgrows {listed(others)}: each of its speakers wins more children, and it fails on "
    return Clause.of(
        "rivals", opening, Phrase(f"{own} of what is heard", link), f", {others[0]} on {theirs}."
    )


def babel(run: Run, found: findings.Babel) -> Clause:
    least = Phrase(
        f"at least {percent(found.failing)}", links.advantages(run.study, len(run.shares) - 1, found.grammar)
    )
    return Clause.of(
        "mixture", "The mixture ends nearly even, and every grammar fails on ", least, " of what is heard."
    )

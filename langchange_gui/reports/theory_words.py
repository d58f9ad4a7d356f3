"""A neighbouring theory, as a sentence of linguistics."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.reports.words import counted
from model import Study
from model.analyses.other_theories import Theory, starting_grammars
from model.arrays import Bools
from model.errors import first_few
from model.space import Space, conditions, wording
from model.space.amendments import Amendment, difference
from model.space.conditions import Condition, Is, Or
from model.space.sentences import alternatives, parsers

_NAMED = 3  # grammars in a list


def _terms(space: Space, terms: Sequence[Condition]) -> str:
    def one(term: Condition) -> str:
        if isinstance(term, Is):
            return wording.value_words(space.grammars)[term.parameter][term.value]
        text = conditions.spelled(term, space.parameters)
        return f"({text})" if isinstance(term, Or) else text

    return " and ".join(map(one, terms))


def _had_and_has(space: Space, amendment: Amendment) -> tuple[Bools, Bools]:
    return parsers(space.grammars, amendment.before), parsers(space.grammars, amendment.after)


def _labels(space: Space, chosen: Bools, most: int = _NAMED) -> str:
    """Those with names come first."""
    grammars = sorted(np.flatnonzero(chosen).tolist(), key=lambda g: not space.name(g))
    return first_few([space.label(g) for g in grammars[:most]], len(grammars))


def proposal(space: Space, amendment: Amendment, tense: str = "would") -> str:
    """Such as “X V s” would need -V2, not +V2. The tense is "would", or "if" for a clause after "if"."""
    text = f"“{amendment.before.text}”"
    need, belong = ("would need", "would belong") if tense == "would" else ("needed", "belonged")
    if space.has_only_names:
        had, has = _had_and_has(space, amendment)
        owners = "every grammar" if has.all() else _labels(space, has)
        return f"{text} {belong} to {owners}" + ("" if (had <= has).all() else " alone")
    kept, dropped, added = difference(amendment)
    old, new = _terms(space, dropped), _terms(space, added)
    if old and new:
        return f"{text} {need} {new}, not {old}"
    if new:
        return f"{text} {need} {new}" + (" too" if kept else "")
    if not old:
        return f"{text} {need} the same"
    return f"{text} would not need {old}" if tense == "would" else f"{text} did not need {old}"


def requirement(space: Space, amendment: Amendment) -> str:
    """What the sentence needs before the change, in the one of its alternatives that changes."""
    if space.has_only_names:
        had = parsers(space.grammars, amendment.before)
        return f"In the present theory it belongs to {'every grammar' if had.all() else _labels(space, had)}."
    kept, dropped, _ = difference(amendment)
    terms = sorted([*kept, *dropped], key=lambda term: min(t.parameter for t in conditions.leaves(term)))
    needs = _terms(space, terms) or "nothing"
    if len(alternatives(space.grammars, amendment.before)) > 1:
        return f"In the present theory, having {needs} is one way to get it."
    return f"In the present theory it needs {needs}."


def gains_and_losses(space: Space, theory: Theory) -> str:
    """Which grammars gain the sentence and which lose it: by label if they are few, and else by number."""
    had, has = _had_and_has(space, theory.amendment)
    clauses: list[str] = []
    for chosen, verb in ((has & ~had, "gain"), (had & ~has, "lose")):
        count = int(chosen.sum())
        if count:
            are_named = count <= _NAMED and all(space.name(g) for g in np.flatnonzero(chosen).tolist())
            if are_named or space.has_only_names:
                who = _labels(space, chosen)
            else:
                who = f"{count:,}" if clauses else counted(count, "grammar")
            clauses.append(f"{who} would {verb} it")
    return f"With the change, {', and '.join(clauses) or 'no grammar would gain or lose it'}."


def starters(study: Study, chosen: Bools | None = None) -> str:
    """Those who speak at the start, or some of them: one or two by their labels."""
    starting = starting_grammars(study) if chosen is None else chosen
    if starting.sum() <= 2:
        space, grammars = study.space, np.flatnonzero(starting).tolist()
        labels = " and ".join(map(space.label, grammars))
        if space.has_only_names or all(map(space.name, grammars)):
            return labels
        return f"the language{'s' * (len(grammars) > 1)} {labels}"  # or it would pass for a parameter
    return "the starting languages" if chosen is None else counted(int(starting.sum()), "starting language")


def altered_start(study: Study, theory: Theory) -> str:
    """Which starting language gains or loses the sentence. Blank if none does."""
    if not theory.alteration.alters_start:
        return ""
    had, has = _had_and_has(study.space, theory.amendment)
    return starters(study, (had != has) & starting_grammars(study))


def details(study: Study, theory: Theory) -> str:
    """All that there is to say of a theory, but for its result."""
    space, amendment = study.space, theory.amendment
    parts = [requirement(space, amendment), gains_and_losses(space, theory)]
    if altered := altered_start(study, theory):
        parts.append(f"That would alter {altered}, and so what is spoken before any change.")
    if theory.alteration.alters_outsiders:
        parts.append("It would alter what the outsiders say.")
    if example := amendment.before.example:
        parts.insert(0, f"As in “{example}”.")
    return " ".join(parts)

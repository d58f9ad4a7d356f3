"""Why children come to a grammar, and why they stay, in words."""

from langchange_gui.charts.marks import percent
from langchange_gui.reports.generation.wording import with_error
from langchange_gui.reports.mislearning.rows import Row
from langchange_gui.reports.words import capitalised, counted, number_in_words, significant
from model import Study
from model.analyses.mislearning import Causes
from model.analyses.success import goal_of

_TIE = 1e-9
# What each measure's amounts are, the fullest wording first. The second is a table's heading.
UNITS = {
    "moves": ("net moves in one childhood", "net moves"),
    "traffic": ("net moves for each sentence heard", "net moves a sentence"),
    "effect": ("points gained if 1% more frequent", "effect"),
    "evidence": ("evidence: frequency × edge in parsing", "evidence"),
}


def explanation(settings: Study, row: Row, causes: Causes, place: str, heard: int | None) -> str:
    """`heard` is the grammar that these children mostly hear, if there is one."""
    space, h = settings.space, causes.grammar
    share = with_error(row.shares[h], None if row.errors is None else row.errors[h])
    if row.hears is None:
        who = f"the children of {place}"
    else:
        who = f"children who hear only {space.label(row.hears)}"
    if settings.learner.holds_one_grammar:
        outcome = f"Of {who}, {share} end with {space.label(h)}."
    else:
        outcome = f"{capitalised(who)} put {share} of their weight on {space.label(h)}."
    way_in = _way_in(settings, causes) if row.shares[h] else ""
    parts = outcome, way_in, _way_out(settings, causes, heard)
    return " ".join(part for part in parts if part)


def _way_in(settings: Study, causes: Causes) -> str:
    leading = causes.leading(1)
    if len(leading):
        tied = int((causes.amounts >= (1 - _TIE) * causes.amounts[leading[0]]).sum())
        texts = f"“{settings.space.texts[leading[0]]}”" + (f" and {counted(tied - 1, 'other')}" * (tied > 1))
        if causes.measure == "evidence":
            return f"Its best evidence is {texts}."
        return f"{texts} {'lead' if tied > 1 else 'leads'} to it most."
    first = settings.learner.first_guess(settings.space)[causes.grammar]
    if causes.measure == "moves":
        return f"It is the first guess of {percent(first)}, and no sentence brings in more than it takes out."
    return "No sentence stands out in its favour."


def _way_out(settings: Study, causes: Causes, heard: int | None) -> str:
    space, texts = settings.space, settings.space.texts
    fails = f"That grammar fails on {percent(causes.failing)} of what they hear"
    if heard is not None and heard != causes.grammar and goal_of(space, causes.grammar, "equivalents")[heard]:
        return f"That grammar has the very same sentences as {space.label(heard)}."
    if causes.stranded == "parses all":
        return "That grammar parses all that they hear, so nothing tells against it."
    if causes.stranded == "no trigger":
        return f"{fails}, but no sentence triggers a way out: they are stranded."
    if causes.exits is None or not causes.leaving:
        return f"{fails}, such as “{texts[causes.unparsed.argmax()]}”."
    trigger, wait = texts[causes.exits.argmax()], number_in_words(significant(1 / causes.leaving, 3))
    leaving = f"a child waits {wait} sentences on average for a trigger out, such as “{trigger}”"
    return f"{fails}, and {leaving}."

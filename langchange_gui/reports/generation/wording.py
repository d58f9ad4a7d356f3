"""What a generation's children acquire, in words that are true of it."""

from langchange_gui.charts.marks import percent
from model.analyses.mislearning import Generation

_UNSEEN = 1e-5  # an error too small for a percentage to show


def with_error(share: float, error: float | None) -> str:
    if error is None or error < _UNSEEN:
        return percent(share)
    return f"{percent(share)} ± {percent(error)}"


def strays_in_words(generation: Generation, place: str) -> str:
    """How many mislearn, and what the largest group of those acquires."""
    space, main = generation.settings.space, generation.main
    is_tied = main is None and generation.is_independent
    if not generation.mix[:-1].any():
        return f"In {place}, children hear nothing but noise, and {_leading_outcome(generation)}."
    if is_tied:
        return f"In {place}, no one grammar is heard most, and {_leading_outcome(generation)}."
    if not generation.strays:
        named = "" if main is None else f"{space.label(main)}, "
        return f"In {place}, every child ends with {named}the grammar that it hears most."

    strays, into = with_error(generation.strays, generation.strays_error), int(generation.astray.argmax())
    label, largest = space.label(into), percent(generation.astray[into])
    is_alone = (generation.astray > 0).sum() == 1
    if generation.settings.learner.holds_one_grammar:
        if main is None:
            elsewhere = "a grammar other than the one that they hear most"
            return f"In {place}, {strays} of the children end with {elsewhere}: {largest} with {label}."
        outcome = f"{strays} end with " + (label if is_alone else f"another grammar: {largest} with {label}")
    else:
        if main is None:
            elsewhere = "grammars other than the one that they hear most"
            return f"In {place}, children put {strays} of their weight on {elsewhere}: {largest} on {label}."
        outcome = f"put {strays} of their weight on " + (
            label if is_alone else f"others: {largest} on {label}"
        )
    return f"In {place}, children hear {space.label(main)} most, but {outcome}."


def _leading_outcome(generation: Generation) -> str:
    leader = int(generation.children.argmax())
    share, label = percent(generation.children[leader]), generation.settings.space.label(leader)
    if generation.settings.learner.holds_one_grammar:
        return f"{share} of the children end with {label}"
    return f"{share} of the children's weight goes to {label}"


def dependence_in_words(generation: Generation) -> str:
    """How far what a child acquires depends on whose child it is."""
    if generation.by_teacher:
        return "Ribbons lead from teachers to their pupils."
    if generation.is_independent:
        return "A child hears everybody, so its own parent makes no difference."
    return "Within a community, a child's own parent makes no difference."

"""What a generation's children acquire, in words that are true of it."""

from collections.abc import Collection

import numpy as np

from langchange_gui.charts.marks import percent
from model.analyses.mislearning import Generation

_STEADY = 1e-3  # a change in a share that is not worth naming
_UNSEEN = 1e-5  # an error too small for a percentage to show


def with_error(share: float, error: float | None) -> str:
    if error is None or error < _UNSEEN:
        return percent(share)
    return f"{percent(share)} ± {percent(error)}"


def strays_in_words(generation: Generation, place: str, shown: Collection[int]) -> str:
    """How many mislearn, and as what; or in a mixture, who gains. It names only those `shown`."""
    space, main = generation.settings.space, generation.main
    if not generation.mix[:-1].any():
        return f"In {place}, children hear nothing but noise, and {_leading_outcome(generation)}."
    if generation.is_mixed:
        return f"In {place}, children hear a mixture. {_gains_and_losses(generation, shown)}"
    if not generation.strays:
        named = "" if main is None else f"{space.label(main)}, "
        return f"In {place}, every child ends with {named}the grammar that it hears most."

    strays, into = with_error(generation.strays, generation.strays_error), int(generation.astray.argmax())
    label, largest = space.label(into), percent(generation.astray[into])
    is_alone = (generation.astray > 0).sum() == 1
    if into not in shown and not is_alone:
        label, largest = "any one of them", f"at most {largest}"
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


def _gains_and_losses(generation: Generation, shown: Collection[int]) -> str:
    adults, children = generation.adults, generation.children
    gains = children - adults
    gainer, loser = int(gains.argmax()), int(gains.argmin())
    if np.abs(gains).max() < _STEADY:
        return "They take up its grammars in almost the adults' own proportions."
    parts = []
    for g, verb in ((gainer, "gains"), (loser, "loses")):
        if g in shown:
            course = f"from {percent(adults[g])} to {percent(children[g])}"
            parts.append(f"{generation.settings.space.label(g)} {verb} most ({course})")
        else:
            parts.append(f"no grammar {verb} more than {100 * abs(gains[g]):.2g} points")
    return f"Against the adults, {parts[0]}, and {parts[1]}."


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

"""Where a run ends, in words."""

import math
from itertools import islice

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.words import generations_in_words, leaders, mix_in_words, significant, value_label
from model import Study, limits
from model.analyses.ends import Ending
from model.analyses.equilibria import Equilibrium
from model.arrays import Floats
from model.space import Space

_NEARLY = 0.05  # of every share, from the end
_APART = 0.1  # the standard deviation of a share among histories, or how far one moves by chance
_LASTING = 3  # values that are named
_SCATTERED = 0.1  # the largest share of a population that no few grammars describe
_WHY_ONLY_LONGER = {
    "simulated": "This learner's children are simulated, so no exact end can be worked out.",
    "finite": "A finite population drifts by chance, so it has no exact end.",
    "large": f"An exact end can be worked out for at most {limits.EQUILIBRIUM_SHARES} grammars, "
    "counting each community's apart.",
}


def roughly(generation: float) -> str:
    """A generation to two significant digits."""
    rounded = significant(generation, 2)
    for size, word in ((1e12, "trillion"), (1e9, "billion"), (1e6, "million")):
        if rounded >= size:
            return f"{rounded / size:g} {word}"
    return f"{rounded:,.0f}"


def population(space: Space, shares: Floats) -> str:
    """A population, by its leading grammars if it has any."""
    if shares.max() < _SCATTERED and np.ptp(shares) > 1e-12:
        return f"a scatter of many grammars (none above {percent(shares.max())})"
    return mix_in_words(space, shares)


def headline(end: Ending) -> str:
    """The answer to "Will it last?"."""
    if end.kind == "rest" and end.equilibrium is not None and end.arrival is not None:
        if end.is_there:
            return "It will last." if end.equilibrium.stability == "stable" else "It lasts if left alone."
        if np.abs(end.shares - end.last).max() < _NEARLY and not _is_slow(end):
            return "It is nearly there."
        return "This state will not last." if _is_slow(end) else "The change is not over."
    if _is_left_to_chance(end):
        return "Chance decides."
    if end.kind == "steady" and end.movement > _APART:
        return "It wanders by chance."
    if end.kind == "steady":
        has_held = np.abs(end.shares - end.last).max() <= max(_NEARLY, end.chance)
        return "It holds, as far as it was followed." if has_held else "It changes further, and then holds."
    return {
        "cycle": "It never comes to rest.",
        "restless": "No end is in sight.",
        "too slow": "Where it ends cannot be told.",
        "moving": "It is still changing.",
    }[end.kind]


def _is_left_to_chance(end: Ending) -> bool:
    """Whether single histories end so far apart that their mean describes none of them."""
    return end.histories is not None and bool(end.histories.std(axis=0).max() > _APART)


def _is_slow(end: Ending) -> bool:
    """Whether the study's own generations are a small part of the way."""
    return end.arrival is not None and end.arrival >= 10 * max(end.length, 10)


def verdict(study: Study, end: Ending) -> str:
    """One sentence on where the run goes from its last generation."""
    space, found = study.space, end.equilibrium
    now = f"In generation {end.length:,} the run"
    leader = int(end.last.argmax())
    last, later = f"{percent(end.last[leader])} {space.label(leader)}", population(space, end.shares)
    if found is not None and end.arrival is not None:
        when = f"by {'about ' * (end.arrival > 100)}generation {roughly(end.arrival)}"
        if found.period > 1:
            cycle = f"a cycle of {found.period} generations, in which it averages {later}"
            if end.is_there:
                return f"{now} is in {cycle}."
            return f"{now} has not settled: {when} it is in {cycle}."
        if end.is_there:
            return f"By generation {end.length:,} the run has settled on {later}."
        way = "drifts slowly on" if _is_slow(end) else "goes on"
        return f"{now} is at {last} and has not settled: it {way} to {later}, {when}."
    if end.kind == "too slow":
        return f"{now} is at {last}, and what change is left becomes too slow for the arithmetic to follow."
    if end.kind == "restless":
        return f"By generation {roughly(end.horizon)} the run has met neither a rest nor a cycle."
    if end.histories is not None and _is_left_to_chance(end):
        leads = _leads(space, end.histories)
        return f"Continued to generation {end.horizon:,}, the histories part ways: {leads}."
    subject = "the run" if end.histories is None else "the mean of its histories"
    return f"Continued to generation {end.horizon:,}, {subject} reaches {later}."


def _leads(space: Space, histories: Floats) -> str:
    """In how many of the histories each grammar leads."""
    counts = np.bincount(histories.argmax(axis=1), minlength=space.size)
    verb = "is spoken by everyone" if (histories.max(axis=1) == 1).all() else "leads"
    first, *others = leaders(counts.astype(float))
    words = f"{space.label(first)} {verb} in {counts[first]:,} of {len(histories):,}"
    return ", ".join([words, *(f"{space.label(g)} in {counts[g]:,}" for g in others)])


def answer(study: Study, end: Ending) -> str:
    """The verdict, and how far it can be relied on."""
    if end.equilibrium is not None:
        more = _if_disturbed(study.space, end.equilibrium, end.invader)
    elif end.kind == "too slow":
        more = "Children err so rarely that it may be a rest, or only a very long pause."
    elif end.kind == "restless":
        more = "It may wander for ever, or need longer."
    else:
        more = _movement(end)
    if lasting := lasting_values(study.space, end):
        kept = " and ".join(f"{value} ({percent(share)} at the end)" for value, share in lasting.items())
        more = f"But {kept} {'does' if len(lasting) == 1 else 'do'} last. {more}"
    return f"{verdict(study, end)} {more}"


def lasting_values(space: Space, end: Ending) -> dict[str, float]:
    """The few values that nearly all keep while the grammars' shares move on, with their shares at the end.

    Only those that the run itself has brought in are news.
    """
    if end.kind != "rest" or np.abs(end.shares - end.last).max() < _NEARLY:
        return {}
    later, found = np.vstack([end.path[end.length :], end.shares]), {}
    for parameter, values in enumerate(space.values.T):
        value = int(np.bincount(values, end.last).argmax())
        has = (values == value) & space.grammars.applies[:, parameter]
        if (later @ has).min() >= 1 - _NEARLY > end.path[0] @ has:
            found[value_label(space, parameter, value)] = float(end.shares @ has)
    return dict(islice(found.items(), _LASTING))


def _if_disturbed(space: Space, found: Equilibrium, invader: int | None) -> str:
    if found.stability == "stable":
        return "That end is stable: a small disturbance dies away."
    if found.stability == "neutral":
        return "That end is neutral: a small disturbance may never be undone."
    if invader is None:
        return "That end is unstable: the least disturbance would upset it."
    return f"That end is unstable: a few speakers of {space.label(invader)} would upset it."


def _movement(end: Ending) -> str:
    since, points = f"Since generation {end.watched:,}", percent(end.movement).replace("%", " points")
    share = "share" if end.histories is None else "mean share"
    if end.kind == "moving":
        return f"{since} a {share} has still moved by {points}."
    if end.movement > 0.01:
        return f"{since} no {share} has moved by more than {points}, which chance alone could do."
    return f"{since} no {share} has moved by more than a point."


def method(study: Study, end: Ending) -> str:
    """How the ending was established."""
    settings = " under its final settings" * bool(study.events)
    if end.reason is not None:
        drift = " Fixation shows when a grammar takes over." * (end.reason == "finite")
        return (
            f"{_WHY_ONLY_LONGER[end.reason]} The run was only made longer{settings}, "
            f"which proves nothing about later generations.{drift}"
        )
    how = "one generation at a time" if end.stepped == end.horizon else "in steps and checked leaps"
    found = end.equilibrium
    if found is None:
        advice = " Try fewer sentences before maturity." * (end.kind == "too slow")
        return f"Continued{settings} {how} to generation {roughly(end.horizon)}.{advice}"
    met = "equilibrium" if found.period == 1 else "cycle"
    return (
        f"Continued{settings} {how} to an exact {met}, where a disturbance {pace(found)}. "
        "To arrive is to stay within a point of it."
    )


def pace(found: Equilibrium) -> str:
    """What a small disturbance does."""
    if found.half_life is None:
        return "stays"
    if math.isinf(found.spectral_radius):
        return "jumps at once"
    return (
        f"{'halves' if found.stability == 'stable' else 'doubles'} in {generations_in_words(found.half_life)}"
    )


def in_words(space: Space, found: Equilibrium) -> str:
    kind = "equilibrium" if found.period == 1 else f"cycle of {found.period} generations"
    return f"{found.stability} {kind}: {mix_in_words(space, found.shares)}"

"""What the tests of drift show, in words that claim no more than they do."""

import math

from langchange_gui.reports.words import counted, number_in_words, quoted_title
from model.errors import first_few
from model.history.drift import FEWEST_DATES, HiddenTest, Tested
from model.history.drift.series import Obstacle

_LEVEL = 0.05
_OBSTACLES: dict[Obstacle, str] = {
    "no counts": "no counts",
    "few dates": f"under {FEWEST_DATES} dates",
    "always none": "always 0%",
    "always all": "always 100%",
}
_NO_COUNTS = (
    "These data have shares but no counts, so drift cannot be told from the luck of sampling. "
    "The tests need each row's total."
)


def p_in_words(p: float) -> str:
    """To two digits, or more if it would then seem to lie on the 5% level."""
    if p < 1e-4:
        return "<0.0001"
    return f"{p:.4g}" if f"{p:.2g}" == f"{_LEVEL}" else f"{p:.2g}"


def stated_p(p: float) -> str:
    return f"p = {p_in_words(p)}".replace("= <", "< ")


def size_in_words(size: float) -> str:
    return f"{size:,.0f}" if 100 <= size < 1e12 else number_in_words(size)


def short_verdict(tested: Tested) -> str:
    """On drift alone, for a table."""
    if tested.obstacle:
        return f"untested: {_OBSTACLES[tested.obstacle]}"
    assert tested.hidden is not None
    if _is_borderline(tested.hidden):
        return "borderline"
    return "rejected" if tested.hidden.p <= _LEVEL else "not ruled out"


def tests_in_words(found: list[Tested], drawn: Tested) -> str:
    """The verdict on one context, and what to bear in mind about them all."""
    if drawn.obstacle == "no counts":
        return _NO_COUNTS
    sentences = [f"{quoted_title(drawn.context)}:"] if len(found) > 1 else []
    sentences.append(_verdict(drawn.hidden) if drawn.hidden else _obstacle(drawn))
    if drawn.hidden:
        sentences += _remarks(drawn, drawn.hidden)

    tests = [each.hidden for each in found if each.hidden]
    if len(tests) > 1:
        low = sum(test.p <= _LEVEL for test in tests)
        sentences.append(
            f"Of {len(tests):,} contexts, {low:,} {'has' if low == 1 else 'have'} p ≤ 0.05; "
            "drift gives that to about 1 in 20."
        )
    if any(test.p <= _LEVEL for test in tests):
        sentences.append("Choosing a series because it changed raises false alarms to about 1 in 4.")
    untested = [
        f"{quoted_title(each.context)} ({_OBSTACLES[each.obstacle]})"
        for each in found
        if each.obstacle and each is not drawn
    ]
    if untested:
        sentences.append(f"Not tested: {first_few(untested[:3], len(untested))}.")
    return " ".join(sentences)


def _is_borderline(test: HiddenTest) -> bool:
    """Whether other simulations might well put p on the other side of the level."""
    return abs(test.p - _LEVEL) < 2 * math.sqrt(_LEVEL * (1 - _LEVEL) / test.simulations)


def _verdict(test: HiddenTest) -> str:
    histories = counted(test.simulations, "drifting history", "drifting histories")
    evidence = f"{test.as_large:,} of {histories} looked as much like selection ({stated_p(test.p)})"
    if _is_borderline(test):
        return f"The case against drift is borderline: {evidence}. More simulations would sharpen p."
    if test.p <= _LEVEL:
        change = "rise" if test.selected.selection > 0 else "fall"
        return (
            f"Drift alone is unlikely to give this {change}: {evidence}. The test does not say what drove it."
        )
    return (
        f"Drift alone is not ruled out: {evidence}. That does not show that it was drift. "
        "A significant slope would be no evidence against drift, which often gives one."
    )


def _obstacle(tested: Tested) -> str:
    if tested.obstacle == "few dates":
        return f"The tests need counts from at least {FEWEST_DATES} different dates."
    share = "0%" if tested.obstacle == "always none" else "100%"
    return f"The share is {share} at every date, so there is no change to test."


def _remarks(tested: Tested, test: HiddenTest) -> list[str]:
    if math.isinf(test.drift.size):
        remarks = ["The counts fit best with no drift at all, so the histories are level."]
    else:
        size = size_in_words(test.drift.size)
        remarks = [f"The histories have N = {size}, in years, not speakers; a smaller N drifts faster."]
    if test.with_scatter:
        remarks.append(f"Scatter between texts is allowed for (ρ = {number_in_words(test.drift.scatter)}).")
    if tested.increment is None:
        remarks.append(
            f"The increment test needs {FEWEST_DATES} dates of two tokens or more, and steps that vary."
        )
    return remarks

"""Which findings are told, and in what order."""

from collections.abc import Callable
from typing import Any

from langchange_gui.reports.story import events, learning, prospects
from langchange_gui.reports.story.clause import Clause
from model import Run
from model.analyses.story import Story, findings

_Wording = Callable[[Run, Any], Clause | None]
_ASIDE = 7  # the `spare` of a lesson that the run's own children do not have
# Each kind of finding, its wording, and its clause's `spare`.
_ORDER: tuple[tuple[type, _Wording, int], ...] = (
    (findings.Idle, events.idle, 0),
    (findings.Still, events.still, 0),
    (findings.Shift, events.shift, 0),
    (findings.Excursion, events.excursion, 0),
    (findings.Swings, events.swings, 0),
    (findings.Difference, learning.difference, 2),
    (findings.ValueShift, events.value_shift, 2),
    (findings.Detour, events.detour, 6),
    (findings.Drift, events.drift, 0),
    (findings.Luck, events.luck, 0),
    (findings.Spread, events.spread, 3),
    (findings.Divide, events.divide, 0),
    (findings.Frozen, learning.frozen, 0),
    (findings.Lesson, learning.lesson, 1),
    (findings.Rivals, learning.rivals, 3),
    (findings.FirstChildren, learning.first_children, 3),
    (findings.Balance, learning.balance, 0),
    (findings.Cause, prospects.cause, 0),
    (findings.Difference, learning.advantage, 5),
    (findings.Feedback, learning.feedback, 4),
    (findings.Babel, learning.babel, 2),
    (findings.Leverage, prospects.leverage, 2),
    (findings.Future, prospects.future, 0),
    (findings.Estimate, events.estimate, 0),
)


def clauses_of(story: Story) -> tuple[Clause, ...]:
    """What happened, then why, then where it ends."""
    clauses = []
    for kind, wording, spare in _ORDER:
        for found in (story.plot, *story.findings):
            if isinstance(found, kind) and (clause := wording(story.run, found)):
                is_aside = isinstance(found, findings.Lesson) and not found.is_lived
                clauses.append(clause._replace(spare=_ASIDE if is_aside else spare))
    return tuple(clauses)

"""A study's events, on a chart of its run."""

from typing import NamedTuple

from langchange_gui.charts import Axis, Flag, Mark, Timeline
from langchange_gui.charts.marks import rule
from model import Study, limits
from model.settings import Caution


class EventKey(NamedTuple):
    """What a drag of an event's flag moves."""

    name: str


def event_marks(study: Study, time: Timeline, y: Axis) -> list[Mark]:
    """A line up the chart for each event of the run, with its name above."""
    marks: list[Mark] = []
    last = study.population.generations
    for name, event in study.events.items():
        if event.generation <= last:
            x = time.place(event.generation)
            marks += [rule(x, y), Flag(x, name, last, key=EventKey(name))]
    return marks


def late_events(study: Study) -> list[Caution]:
    """A caution if any event comes too late to change the run. Its generation's children feel it first."""
    last = study.population.generations
    late = {name: event.generation for name, event in study.events.items() if event.generation >= last}
    if not late:
        return []
    name = min(late, key=late.__getitem__)
    message = (
        f"The event “{name}” comes in generation {late[name]:,}, too late to change a run that ends with "
        f"generation {last:,}."
    )
    if len(late) > 1:
        message += f" So {'does 1 other' if len(late) == 2 else f'do {len(late) - 1} others'}."
    latest = max(late.values())
    longer = min(latest + max(10, latest // 2), limits.GENERATIONS)
    remedy = (f"Run {longer:,} generations", ("population", "generations"), longer)
    return [Caution(message, remedy if longer > latest else None)]

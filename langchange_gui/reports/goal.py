"""Working backward from a goal."""

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Line, Mark
from langchange_gui.charts.marks import padded_axis, percent, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.report import Report, Table
from model import Study, observables
from model.history import goals
from model.study.paths import title_of
from model.work import Work, staged


def goal(study: Study) -> Work[Report]:
    def report(found: goals.Reach, verdict: str = "Searching…") -> Report:
        unknown, wanted = found.unknown, study.history.goal
        log = unknown.scale == "log"
        place = np.log10 if log else np.asarray
        x = padded_axis(
            title_of(study, unknown.path),
            float(place(unknown.low)),
            float(place(unknown.high)),
            "log" if log else "plain",
        )
        x = Axis(x.label, x.low, x.high, "percent") if unknown.scale == "ends" else x
        marks: list[Mark] = [
            Band(
                place(np.array(ends, dtype=float)),
                np.zeros(2),
                np.ones(2),
                colour=other_colour(2),
                opacity=0.2,
                label="reaches the goal",
                listed=k == 0,
            )
            for k, ends in enumerate(found.stretches)
        ]
        marks.append(Line(np.array([x.low, x.high]), np.full(2, wanted.share), 1.0, "dashed", colour="muted"))
        marks.append(Line(place(found.values * 1.0), found.shares, colour="accent", label="outcome"))
        y = shares_axis(
            f"Share of {observables.described(study.space, goals.observed(study))} at generation "
            f"{wanted.generation:,}"
        )
        reached = [any(low <= value <= high for low, high in found.stretches) for value in found.values]
        table = Table(
            [unknown.path, "share", "reaches_goal"],
            found.values,
            found.shares,
            np.where(reached, "yes", "no").astype(object),
        )
        return Report(table, Chart(x, y, marks, study.title), verdict, study.cautions(), announced=True)

    found = yield from staged(goals.work_backward(study), 0, 1, report)

    def spell(value: float) -> str:
        return f"{100 * value:.4g}%" if found.unknown.scale == "ends" else f"{value:,.6g}"

    name = f"“{title_of(study, found.unknown.path)}”"
    if found.stretches:
        return report(
            found,
            f"The goal is reached with {name} "
            + ", or ".join(f"from {spell(low)} to {spell(high)}" for low, high in found.stretches)
            + ".",
        )
    nearest = (np.nanmin if study.history.goal.side == "under" else np.nanmax)(
        np.append(found.shares, study.history.goal.side == "under")
    )
    span = f"from {spell(found.unknown.low)} to {spell(found.unknown.high)}"
    return report(
        found,
        f"None of {len(found.values)} values of {name} {span} reaches the goal; the nearest gives "
        f"{percent(nearest)}.",
    )

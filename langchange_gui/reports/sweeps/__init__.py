"""A sweep as curves, a response, a table, a heat map or a bifurcation diagram."""

from langchange_gui.reports.report import Report
from langchange_gui.reports.sweeps.bifurcation import bifurcation_report
from langchange_gui.reports.sweeps.runs import runs_report
from model import Study, StudyError
from model.analyses import sweeps as analysis
from model.work import Memo, Work, staged

_runs: Memo[analysis.Swept] = Memo(1)
_branches: Memo[analysis.Branches] = Memo(1)


def swept(study: Study, show: str | None = None) -> Work[Report]:
    """The sweep on show, in its own form or in another."""
    if not study.sweeps:
        raise StudyError("there is no sweep yet; say what to vary")
    sweep = study.shown_sweep.model_copy(update={"show": show or study.shown_sweep.show})
    grid = analysis.Grid.of(study, sweep.vary)
    # Where each value replaces the study's own outright, opening one of the runs changes nothing.
    is_outright = all(each.range and not each.is_share for each in grid.settings)
    key = ((grid.corners[0] if is_outright else study).part(), sweep.vary)
    if sweep.show == "bifurcation":
        work = _branches.recall(key, analysis.bifurcation(study, sweep.vary[0]))
        branches = yield from staged(work, 0, 1, lambda part: bifurcation_report(study, sweep, part))
        return bifurcation_report(study, sweep, branches)
    if len(sweep.vary) != 2 and sweep.show == "map":
        raise StudyError("a heat map needs two settings to vary")
    runs = _runs.recall(key, analysis.sweep(study, sweep.vary))
    found = yield from staged(runs, 0, 1, lambda part: runs_report(study, sweep, part))
    return runs_report(study, sweep, found)

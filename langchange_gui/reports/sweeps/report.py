"""A sweep's report, which knows the run behind each place on its chart and each row of its table."""

from collections.abc import Sequence
from dataclasses import dataclass

from langchange_gui.reports.report import Report
from model.analyses.sweeps import Grid
from model.arrays import Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class SweepReport(Report):
    grid: Grid
    speakers: str  # whose share it follows
    places: Floats  # (k, 2)
    runs: Sequence[int]  # for each place, the number of its point in the grid
    rows: Sequence[int]  # the same for each row
    starts: Floats | None = None  # the equilibrium at each place, in a bifurcation diagram

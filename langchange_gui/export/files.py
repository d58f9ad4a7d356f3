"""A report as whichever kind of file its name asks for."""

from pathlib import Path

from langchange_gui.export.style import FIGURES, FigureStyle
from langchange_gui.export.tables import save_table
from langchange_gui.reports import Report
from model.errors import StudyError


def check_kind(path: Path) -> None:
    if path.suffix.lower() not in (".csv", *FIGURES):
        raise StudyError(f"the name must end in .csv, {', '.join(FIGURES)}", file=path)


def save_report(report: Report, path: Path, style: FigureStyle | None = None) -> None:
    check_kind(path)
    if path.suffix.lower() == ".csv":
        save_table(report.table, path)
    else:
        from langchange_gui.export.figures import save_figure  # matplotlib is slow to load

        save_figure(report, path, style or FigureStyle())

"""A report as whichever kind of file its name asks for."""

from pathlib import Path

from langchange_gui.export.style import FIGURES, FigureStyle
from langchange_gui.export.tables import table_bytes
from langchange_gui.reports import Report
from model import disk
from model.errors import StudyError
from model.study import inputs


def check_kind(path: Path) -> None:
    if path.suffix.lower() not in (".csv", *FIGURES):
        raise StudyError(f"the name must end in .csv, {', '.join(FIGURES)}", file=path)


def save_report(report: Report, path: Path, style: FigureStyle | None = None) -> None:
    """Write a report's table or figure, unless that would replace a study or one of `report.inputs`."""
    check_kind(path)
    kind = path.suffix.lower().lstrip(".")
    content: disk.Content
    if kind == "csv":
        content = table_bytes(report.table)
    else:
        from langchange_gui.export.figures import figure_bytes  # matplotlib is slow to load

        content = figure_bytes(report, kind, style or FigureStyle())
    inputs.export(path, content, report.inputs)

"""The window's tables and figures, for scripts. This needs no Qt and no display."""

import os
from pathlib import Path

from langchange_gui.export.files import save_report
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports import Report
from langchange_gui.reports.catalogue import view_report
from model import Study
from model.work import finish

__all__ = ["FigureStyle", "report", "save"]


def report(study: Study, view: str | None = None) -> Report:
    """What a tab shows, by its name in `view.tab`."""
    return finish(view_report(study, view))


def save(result: Report, path: str | os.PathLike[str], style: FigureStyle | None = None) -> None:
    """As .csv, .png, .svg or .pdf."""
    save_report(result, Path(path), style)

"""The window's tables and figures, for scripts. This needs no Qt and no display."""

import os
from dataclasses import replace
from pathlib import Path

from langchange_gui.catalogue import view_report
from langchange_gui.export.files import save_report
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports import Report
from model import Study
from model.study.inputs import files_read
from model.work import finish

__all__ = ["FigureStyle", "report", "save"]


def report(study: Study, view: str | None = None) -> Report:
    """What a view shows, by its name in `view.tab`; by default, the one that the study was saved on."""
    return replace(finish(view_report(study, view)), inputs=files_read(study))


def save(result: Report, path: str | os.PathLike[str], style: FigureStyle | None = None) -> None:
    """Write a report as .csv, .png, .svg or .pdf. A file that its study reads is refused."""
    save_report(result, Path(path), style)

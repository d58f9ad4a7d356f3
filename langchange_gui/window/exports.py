"""The File menu's ways of getting results out."""

from concurrent.futures import CancelledError
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow, QWidget

from langchange_gui.export.everything import export_everything
from langchange_gui.export.scripts import script
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports import Report
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import complain
from langchange_gui.widgets.questions import choose_folder, file_stem
from langchange_gui.window import export_dialog
from langchange_gui.window.door import Door
from langchange_gui.window.waiting import wait_for
from langchange_gui.window.workspaces import Workspaces
from model import StudyError


class Exports(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, shown: Workspaces, door: Door) -> None:
        super().__init__(window)
        self._window, self._document, self._shown, self._door = window, workspace.document, shown, door
        self._runner = workspace.runner

    def _stem(self) -> str:
        document = self._document
        return document.path.stem if document.path else file_stem(document.study.title)

    def _name(self) -> str:
        return f"{self._stem()}-{self._shown.name}"

    def _say(self, text: str) -> None:
        self._window.statusBar().showMessage(text, 6000)

    def figure(self) -> None:
        if (report := self._door.report("Export")) is None:
            return
        if report.chart is None:
            self._write_table(report, self._name(), self._window)
            return
        others = {
            title: self._door.guarded(replace(other, cautions=report.cautions))
            for title, other in self._shown.view.other_figures().items()
        }
        dialog = export_dialog.ExportDialog(self._window, self._runner, report, self._name(), others)
        dialog.exec()
        dialog.deleteLater()
        if dialog.written:
            self._say(f"Wrote {dialog.written}")

    def numbers(self) -> None:
        if report := self._door.report("Export"):
            self._write_table(report, self._name(), self._window)

    def other_table(self, report: Report, name: str, parent: QWidget) -> None:
        """A table that does not come from the open study, but must still spare its files."""
        self._write_table(self._door.guarded(report), name, parent)

    def _write_table(self, report: Report, name: str, parent: QWidget) -> None:
        if path := export_dialog.export(parent, self._runner, report, name, ".csv", FigureStyle()):
            self._say(f"Wrote {path}")

    def everything(self) -> None:
        if (study := self._door.study("Export")) is None:
            return
        if parent := choose_folder(self._window, "Where to put the new folder"):
            name, style = self._stem(), export_dialog.remembered_style()
            try:
                folder = wait_for(
                    self._window,
                    self._runner,
                    "Exporting every view",
                    lambda: export_everything(study, parent, name, style),
                )
                self._say(f"Wrote {folder}")
            except StudyError as error:
                complain(self._window, "Nothing was exported.", error)
            except CancelledError:
                pass

    def copy_script(self) -> None:
        if (study := self._door.study("Copy")) is None:
            return
        document = self._document
        try:
            saved, view = None if document.modified else document.path, self._shown.view
            style = export_dialog.remembered_style()
            text = script(view.as_shown(study), view.name, style, saved)
        except StudyError as error:
            complain(self._window, "Nothing was copied.", error)
        else:
            QGuiApplication.clipboard().setText(text)
            self._say("Copied a Python script that repeats this view.")

    def copy_figure(self) -> None:
        self._copy(figure=True)

    def copy_numbers(self) -> None:
        self._copy(figure=False)

    def _copy(self, figure: bool) -> None:
        if (report := self._door.report("Copy")) is None:
            return
        try:
            if figure and report.chart:
                export_dialog.copy_figure(
                    self._window, self._runner, report, export_dialog.remembered_style()
                )
            else:
                export_dialog.copy_numbers(self._window, self._runner, report)
        except StudyError as error:
            complain(self._window, "Nothing was copied.", error)
        except CancelledError:
            return
        else:
            self._say("Copied the figure." if figure and report.chart else "Copied the numbers.")

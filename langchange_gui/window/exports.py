"""The File menu's ways of getting results out."""

from concurrent.futures import CancelledError

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from langchange_gui.export.everything import export_everything
from langchange_gui.export.scripts import script
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports import Report
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.tabs import Tabs
from langchange_gui.widgets.basics import complain
from langchange_gui.widgets.questions import choose_folder, file_stem
from langchange_gui.window import export_dialog
from langchange_gui.window.files import finish_typing
from langchange_gui.window.waiting import wait_for
from model import StudyError, with_setting


class Exports(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, tabs: Tabs) -> None:
        super().__init__(window)
        self._window, self._workspace, self._tabs = window, workspace, tabs
        self._runner = workspace.runner

    def _report(self) -> Report | None:
        if any(job.state == "running" for job in self._tabs.view.jobs()):
            complain(
                self._window,
                "This view is still being computed.",
                "Wait, or press Cancel to export what is done.",
            )
            return None
        report = self._tabs.view.report()
        if report is None:
            complain(
                self._window,
                "There is nothing to export yet.",
                "This view has no result for the current settings.",
            )
        return report

    def _name(self) -> str:
        document = self._workspace.document
        return f"{document.path.stem if document.path else file_stem(document.study.title)}-{self._tabs.name}"

    def _say(self, text: str) -> None:
        self._window.statusBar().showMessage(text, 6000)

    def figure(self) -> None:
        if (report := self._report()) is None:
            return
        if report.chart is None:
            self.numbers()
            return
        dialog = export_dialog.ExportDialog(self._window, self._runner, report, self._name())
        dialog.exec()
        dialog.deleteLater()
        if dialog.written:
            self._say(f"Wrote {dialog.written}")

    def numbers(self) -> None:
        report = self._report()
        if report and (
            path := export_dialog.export(
                self._window, self._runner, report, self._name(), ".csv", FigureStyle()
            )
        ):
            self._say(f"Wrote {path}")

    def everything(self) -> None:
        finish_typing()
        study = with_setting(self._workspace.study, "view.tab", self._tabs.name)
        if parent := choose_folder(self._window, "Where to put the new folder"):
            name, style = self._name().rpartition("-")[0], export_dialog.remembered_style()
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
        finish_typing()
        document = self._workspace.document
        try:
            saved = None if document.modified else document.path
            text = script(document.study, self._tabs.name, export_dialog.remembered_style(), saved)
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
        if (report := self._report()) is None:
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

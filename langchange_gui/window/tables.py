"""Tables of sentences, into the window and out of it."""

from concurrent.futures import CancelledError
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from langchange_gui.state.workspace import Workspace
from langchange_gui.views.tabs import Tabs
from langchange_gui.widgets.basics import complain
from langchange_gui.widgets.questions import choose_to_open, choose_to_save, file_stem
from langchange_gui.widgets.table_dialog import TABLES
from langchange_gui.window.door import Door
from langchange_gui.window.files import Files
from langchange_gui.window.import_dialog import ImportDialog
from langchange_gui.window.waiting import wait_for
from model import Study, StudyError, disk, export_space
from model.study import edits
from model.tables.layout import Shape, heading_key
from model.tables.reader import Source
from model.tables.records import TIMES


class Tables(QObject):
    def __init__(
        self, window: QMainWindow, workspace: Workspace, files: Files, tabs: Tabs, door: Door
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._files, self._tabs = window, workspace, files, tabs
        self._door = door

    def import_file(self) -> None:
        if path := choose_to_open(self._window, "Import a table of sentences", TABLES):
            self.import_table(path)

    def import_observations(self, path: Path | str | None = None) -> None:
        from langchange_gui.views.history.tab import HistoryTab

        self._workspace.document.finish_typing()
        self._tabs.show_tab("history")
        assert isinstance(self._tabs.view, HistoryTab)
        self._tabs.view.import_table(path)

    def import_dropped(self, path: Path) -> None:
        """A table with a column of years is historical data."""
        try:
            head = wait_for(
                self._window, self._workspace.runner, f"Reading {path.name}", lambda: Source(path).head
            )
        except (StudyError, CancelledError):
            head = []
        if self._tabs.name == "history" or any(
            heading_key(cell) in TIMES for row in head[:30] for cell in row
        ):
            self.import_observations(path)
        else:
            self.import_table(path)

    def paste(self) -> None:
        """Pasting where no field or table takes it."""
        if "\n" in (text := QGuiApplication.clipboard().text()).strip():
            (self.import_observations if self._tabs.name == "history" else self.import_table)(text)

    def import_clipboard(self) -> None:
        self.import_table(QGuiApplication.clipboard().text())

    def import_table(self, origin: Path | str) -> None:
        if (study := self._door.study("Import")) is None:
            return
        dialog = ImportDialog(self._window, self._workspace.runner, origin)
        # Until the table is in, the user comes back to it with every choice as it was.
        while dialog.exec() and not self._take(dialog, study):
            dialog.replacing = False
        dialog.deleteLater()

    def _take(self, dialog: ImportDialog, study: Study) -> bool:
        imported, link = dialog.job.result
        try:
            if dialog.replacing:
                document = self._workspace.document
                return document.edit("Import a table", lambda old: edits.from_table(imported, link, old))
            new = edits.from_table(imported, link)
        except StudyError as error:
            complain(self._window, "The table was not imported.", error)
            return False
        if not self._files.offer_to_save(study):
            return False
        self._files.adopt(new, unsaved=True)
        return True

    def export(self, shape: Shape) -> None:
        if (study := self._door.study("Export")) is None:
            return
        name = Path(f"{file_stem(study.title)}-{shape}.csv")
        if path := choose_to_save(self._window, "Export the table of sentences", "CSV table (*.csv)", name):
            try:
                disk.spare(path, self._door.inputs())
                wait_for(
                    self._window,
                    self._workspace.runner,
                    f"Writing {path.name}",
                    lambda: export_space(study, path, shape),
                )
                self._window.statusBar().showMessage(f"Wrote {path}", 6000)
            except StudyError as error:
                complain(self._window, "Nothing was exported.", error)
            except CancelledError:
                pass

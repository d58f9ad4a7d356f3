"""The shell: the workspaces under the menus, and the ways in and out."""

import traceback
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMessageBox

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Banner, column, holding, message_box
from langchange_gui.widgets.menu_keys import MenuKeys
from langchange_gui.widgets.questions import choose_to_open
from langchange_gui.widgets.theme import apply_theme
from langchange_gui.window import starts
from langchange_gui.window.door import Door
from langchange_gui.window.exports import Exports
from langchange_gui.window.files import Files
from langchange_gui.window.layout import stored
from langchange_gui.window.menus import Menus
from langchange_gui.window.presentation import Presentation
from langchange_gui.window.status import Status
from langchange_gui.window.tables import Tables
from langchange_gui.window.workspaces import Workspaces
from model import Study

if TYPE_CHECKING:
    from langchange_gui.editor.editor import Editor

_UNFINISHED = "The study keeps your unfinished rules, under Languages, but its results do not use them yet."


class MainWindow(QMainWindow):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self.set_theme(str(QSettings().value("theme", "system")))
        self.workspace = workspace = Workspace(study, self)
        self.workspaces = workspaces = Workspaces(workspace)
        self.settings, self.notes = workspaces.settings, workspaces.notes
        self.learner, self.population = self.settings.learner, self.settings.population
        self.distribution = self.settings.distribution
        self.banner = Banner()
        centre = column(self.banner, self.workspaces, spacing=0)
        centre.setStretch(1, 1)
        self.setCentralWidget(holding(centre))

        self.status = Status(workspace.runner)
        self.statusBar().addPermanentWidget(self.status)
        self.door = Door(self, workspace, self.workspaces)
        self.files = Files(self, workspace, self.door)
        self.files.recovery.failing.connect(self._warn_of_recovery)
        self.exports = Exports(self, workspace, self.workspaces, self.door)
        self.tables = Tables(self, workspace, self.files, self.workspaces, self.door)
        workspaces.table_pasted.connect(self.tables.import_clipboard)
        self.setAcceptDrops(True)
        self.presentation = Presentation(self)
        self.menus = Menus(self)
        MenuKeys(self)

        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        if self.screen().availableSize().height() < 950:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.restoreGeometry(stored("geometry"))
        workspaces.restore_layout()

        self._fault: QMessageBox | None = None
        workspace.runner.crashed.connect(self.report_fault)
        document = workspace.document
        for signal in (document.changed, document.saved, document.history.cleanChanged):
            signal.connect(self._entitle)
        for signal in (document.opened, document.saved):
            signal.connect(self._mention_unfinished_rules)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._entitle()

    @property
    def editor(self) -> "Editor":
        return self.workspaces.languages.editor

    def show_editor(self) -> None:
        self.workspaces.show_view(self.editor.current)

    def find_row(self) -> None:
        self.show_editor()
        self.editor.find_row()

    def choose_start(self) -> None:
        self.workspace.document.finish_typing()
        dialog = starts.Starts(self)
        if dialog.exec():
            self.new_study(dialog.chosen)
        dialog.deleteLater()

    def new_study(self, start: str = starts.EMPTY) -> None:
        before = self.workspace.study
        if start == starts.FILE:
            self.tables.import_file()
        elif start == starts.CLIPBOARD:
            self.tables.import_clipboard()
        else:
            self.files.new(start)
        if self.workspace.study is not before:
            self.show_editor()
            self.editor.begin()

    def choose_file(self) -> None:
        path = choose_to_open(self, "Open a study", "Studies and rules (*.toml *.rules);;All files (*)")
        if path and path.suffix.lower() == ".rules":
            self.tables.import_table(path)
        elif path:
            self.files.open(path)

    def open_file(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.files.open(path)
        else:
            self.tables.import_dropped(path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.tables.paste()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        QTimer.singleShot(
            0, self, lambda: self.open_file(path)
        )  # a dialog now would hold up the file manager

    def set_theme(self, name: str) -> None:
        self.theme = name
        apply_theme(name)
        QSettings().setValue("theme", name)

    def _follow_system(self) -> None:
        apply_theme(self.theme)

    def _entitle(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Langchange")
        self.setWindowModified(document.modified)

    def _mention_unfinished_rules(self) -> None:
        if self.workspace.study.view.unfinished_rules is not None:
            self.statusBar().showMessage(_UNFINISHED, 15_000)
        elif self.statusBar().currentMessage() == _UNFINISHED:
            self.statusBar().clearMessage()

    def _warn_of_recovery(self, cause: str) -> None:
        text = f"Unsaved work is not being copied, and would be lost in a crash, so save often. {cause}."
        self.banner.say(text if cause else "", "danger", ("Hide", self.banner.hide))

    def report_fault(self, error: BaseException) -> None:
        """An exception that should not have happened. The study is a frozen value, so it is still whole."""
        traceback.print_exception(error)
        if self._fault is None or not self._fault.isVisible():  # a fault in painting would repeat without end
            more = f"Your study is unharmed and can be saved.\n\n{type(error).__name__}: {error}"
            self._fault = message_box(
                self, QMessageBox.Icon.Critical, "Something went wrong inside Langchange.", more
            )
            self._fault.setDetailedText("".join(traceback.format_exception(error)))
            self._fault.setModal(False)
            self._fault.show()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard("Close"):
            event.ignore()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        self.workspaces.store_layout()
        self.hide()
        self.files.recovery.close()
        self.workspace.close()

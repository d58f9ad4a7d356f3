"""The shell: a workspace under the menus, and the notes at its right."""

import traceback
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMessageBox

from langchange_gui.panels.notes import NotesPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Banner, column, holding, message_box
from langchange_gui.widgets.questions import choose_to_open
from langchange_gui.widgets.theme import apply_theme
from langchange_gui.window import starts
from langchange_gui.window.door import Door
from langchange_gui.window.exports import Exports
from langchange_gui.window.files import Files
from langchange_gui.window.menus import Menus
from langchange_gui.window.population import PopulationWorkspace
from langchange_gui.window.status import Status
from langchange_gui.window.tables import Tables
from langchange_gui.window.workspaces import WORKSPACES, Workspaces
from model import Study

if TYPE_CHECKING:
    from langchange_gui.editor.editor import Editor
    from langchange_gui.window.languages import Languages

_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea
_NOTES_WIDTH = 270
_UNFINISHED = "The study keeps your unfinished rules, under Languages, but its results do not use them yet."
_LAYOUT = 1  # the version of a stored layout; in 0, the editor was a dock that shared the notes' width


class MainWindow(QMainWindow):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self.set_theme(str(QSettings().value("theme", "system")))
        self.workspace = workspace = Workspace(study, self)
        self._population = parts = PopulationWorkspace(workspace)
        self.learner, self.population, self.distribution = parts.learner, parts.population, parts.distribution
        self.settings, self.tabs = parts.settings, parts.tabs
        self._languages: Languages | None = None
        self.workspaces = Workspaces(
            workspace, self.tabs, {"languages": self._make_languages, "population": lambda: parts}
        )
        self.banner = Banner()
        centre = column(self.banner, self.workspaces, spacing=0)
        centre.setStretch(1, 1)
        self.setCentralWidget(holding(centre))

        self.notes = NotesPanel(workspace.document)
        self.notes_dock = QDockWidget("Notes", self)
        self.notes_dock.setObjectName("Notes")
        self.notes_dock.setWidget(self.notes)
        self._notes_put_away = False  # for as long as a workspace has no room for them
        self.workspaces.entered.connect(self._make_room)
        self.status = Status(workspace.runner)
        self.statusBar().addPermanentWidget(self.status)
        self.door = Door(self, workspace, self.tabs, self.workspaces)
        self.files = Files(self, workspace, self.door)
        self.files.recovery.failing.connect(self._warn_of_recovery)
        self.exports = Exports(self, workspace, self.workspaces, self.door)
        self.tables = Tables(self, workspace, self.files, self.workspaces, self.door)
        self.setAcceptDrops(True)
        self.menus = Menus(self)

        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        if self.screen().availableSize().height() < 950:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout()
        self._restore_layout()

        self._fault: QMessageBox | None = None
        workspace.runner.crashed.connect(self.report_fault)
        document = workspace.document
        for signal in (document.changed, document.saved, document.history.cleanChanged):
            signal.connect(self._entitle)
        for signal in (document.opened, document.saved):
            signal.connect(self._mention_unfinished_rules)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._entitle()

    def _make_languages(self) -> "Languages":
        from langchange_gui.window.languages import Languages  # on first use, to keep the launch quick

        self._languages = Languages(self.workspace)
        self._languages.editor.table_pasted.connect(self.tables.import_clipboard)
        self._languages.restoreState(_stored("languages"))
        return self._languages

    @property
    def languages(self) -> "Languages":
        self.workspaces.contents("languages")
        assert self._languages is not None
        return self._languages

    @property
    def editor(self) -> "Editor":
        return self.languages.editor

    def show_editor(self) -> None:
        self.workspaces.go_to("languages")

    def find_row(self) -> None:
        self.show_editor()
        self.editor.find_row()

    def show_notes(self) -> None:
        self.notes_dock.show()
        self.notes_dock.raise_()

    def _make_room(self) -> None:
        dock = self.notes_dock
        if WORKSPACES[self.workspaces.current].has_notes:
            self._bring_back_notes()
        elif not dock.isHidden() and not dock.isFloating():
            self._notes_put_away = True
            dock.hide()

    def _bring_back_notes(self) -> None:
        if self._notes_put_away:
            self._notes_put_away = False
            self.notes_dock.show()

    def reset_layout(self) -> None:
        self.notes_dock.setFloating(False)
        self.addDockWidget(_RIGHT, self.notes_dock)
        self.show_notes()
        self.resizeDocks([self.notes_dock], [_NOTES_WIDTH], Qt.Orientation.Horizontal)
        self._make_room()
        self._population.reset_layout()
        if self._languages is not None:
            self._languages.reset_layout()

    def _restore_layout(self) -> None:
        self.restoreGeometry(_stored("geometry"))
        self._population.restoreState(_stored("split"))
        docks = _stored("docks")
        if not self.restoreState(docks, _LAYOUT) and self.restoreState(docks, 0):
            self.resizeDocks([self.notes_dock], [_NOTES_WIDTH], Qt.Orientation.Horizontal)
            self.menus.tools.show()  # it now holds the switch
            # Qt applies the last restored state again as the window takes its size.
            self.restoreState(self.saveState(_LAYOUT), _LAYOUT)

    def _store_layout(self) -> None:
        self._bring_back_notes()
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        settings.setValue("docks", self.saveState(_LAYOUT))
        settings.setValue("split", self._population.saveState())
        if self._languages is not None:
            settings.setValue("languages", self._languages.saveState())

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

    def go_to_tab(self, name: str) -> None:
        self.workspaces.show_tab(name)
        self.tabs.setFocus()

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
        self._store_layout()
        self.hide()
        self.files.recovery.close()
        self.workspace.close()


def _stored(key: str) -> QByteArray:
    """Part of the layout as it was last left. Qt declines to restore an empty one."""
    stored = QSettings().value(key)
    return stored if isinstance(stored, QByteArray) else QByteArray()

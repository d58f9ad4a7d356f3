"""The shell: settings at the left, views in the centre, notes and the editor at the right."""

import traceback
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QObject, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QMainWindow,
    QMessageBox,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QWidget,
)

from langchange_gui.editor.editor import Editor
from langchange_gui.panels.distribution import DistributionPanel
from langchange_gui.panels.learner import LearnerPanel
from langchange_gui.panels.notes import NotesPanel
from langchange_gui.panels.population import PopulationPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.tabs import Tabs
from langchange_gui.widgets.basics import Banner, column, holding, message_box
from langchange_gui.widgets.theme import apply_theme
from langchange_gui.window.door import Door
from langchange_gui.window.exports import Exports
from langchange_gui.window.files import Files
from langchange_gui.window.menus import Menus
from langchange_gui.window.status import Status
from langchange_gui.window.tables import Tables
from model import Study

_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea


class MainWindow(QMainWindow):
    def __init__(self, study: Study) -> None:
        super().__init__()
        self.set_theme(str(QSettings().value("theme", "system")))
        self.workspace = workspace = Workspace(study, self)
        self.learner, self.population = LearnerPanel(workspace), PopulationPanel(workspace)
        self.distribution = DistributionPanel(workspace)
        self.settings = QScrollArea(widgetResizable=True)
        self.settings.setFrameShape(QFrame.Shape.NoFrame)
        panels = holding(column(self.learner, self.population, self.distribution, None, margin=8, spacing=10))
        panels.installEventFilter(self)
        self.settings.setWidget(panels)
        self.settings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.settings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.settings.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 41)
        self.tabs = Tabs(workspace)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._splitter.addWidget(self.settings)
        self._splitter.addWidget(self.tabs)
        self._splitter.setStretchFactor(1, 1)
        self.banner = Banner()
        centre = column(self.banner, self._splitter, spacing=0)
        centre.setStretch(1, 1)
        self.setCentralWidget(holding(centre))

        self.notes = NotesPanel(workspace.document)
        self._editor: Editor | None = None
        self.notes_dock, self.editor_dock = self._dock("Notes"), self._dock("Grammar space")
        self.notes_dock.setWidget(self.notes)
        self.editor_dock.visibilityChanged.connect(self._build_editor)
        self.setTabPosition(_RIGHT, QTabWidget.TabPosition.North)
        self.status = Status(workspace.runner)
        self.statusBar().addPermanentWidget(self.status)
        self.door = Door(self, workspace, self.tabs)
        self.files = Files(self, workspace, self.door)
        self.files.recovery.failing.connect(self._warn_of_recovery)
        self.exports = Exports(self, workspace, self.tabs, self.door)
        self.tables = Tables(self, workspace, self.files, self.tabs, self.door)
        self.setAcceptDrops(True)
        self.menus = Menus(self)

        self.resize(self.screen().availableSize().boundedTo(QSize(1440, 900)))
        if self.screen().availableSize().height() < 950:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout()
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("docks", self.restoreState),
            ("split", self._splitter.restoreState),
        ):
            if isinstance(stored := QSettings().value(key), QByteArray):
                restore(stored)

        self._fault: QMessageBox | None = None
        workspace.runner.crashed.connect(self.report_fault)
        document = workspace.document
        for signal in (document.changed, document.saved, document.history.cleanChanged):
            signal.connect(self._entitle)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self._entitle()

    def _dock(self, title: str) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        self.addDockWidget(_RIGHT, dock)
        return dock

    @property
    def editor(self) -> Editor:
        """Built on first use, to keep the launch quick."""
        if self._editor is None:
            self._editor = Editor(self.workspace)
            self._editor.sentences.table_pasted.connect(self.tables.import_clipboard)
            self._editor.grid.table_pasted.connect(self.tables.import_clipboard)
            self.editor_dock.setWidget(self._editor)
        return self._editor

    def _build_editor(self, visible: bool) -> None:
        if visible:
            self.editor.show()
            if self.editor_dock.width() < 440:
                self.resizeDocks([self.editor_dock], [480], Qt.Orientation.Horizontal)

    def show_editor(self) -> None:
        self.editor_dock.show()
        self.editor_dock.raise_()
        self.editor.tabs.setFocus()

    def show_notes(self) -> None:
        self.notes_dock.show()
        self.notes_dock.raise_()

    def reset_layout(self) -> None:
        for dock in (self.notes_dock, self.editor_dock):
            dock.setFloating(False)
            self.addDockWidget(_RIGHT, dock)
        self.tabifyDockWidget(self.notes_dock, self.editor_dock)
        self.editor_dock.hide()
        self.show_notes()
        self.resizeDocks([self.notes_dock], [270], Qt.Orientation.Horizontal)
        self._splitter.setSizes([self.settings.minimumWidth(), 10_000])

    def new_study(self) -> None:
        if self.files.new():
            self.show_editor()
            page = self.editor.parameters
            self.editor.tabs.setCurrentWidget(page)
            page.sheet.setCurrentIndex(page.cells.index(0, 0))
            page.sheet.setFocus()

    def go_to_tab(self, name: str) -> None:
        self.tabs.show_tab(name)
        self.tabs.setFocus()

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

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The settings scroll only up and down, so they must always have room across."""
        if event.type() == QEvent.Type.LayoutRequest and isinstance(watched, QWidget):
            needed = watched.minimumSizeHint().width() + self.settings.verticalScrollBar().sizeHint().width()
            self.settings.setMinimumWidth(max(needed, self.fontMetrics().horizontalAdvance("0") * 41))
        return False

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
        for key, state in (
            ("geometry", self.saveGeometry()),
            ("docks", self.saveState()),
            ("split", self._splitter.saveState()),
        ):
            QSettings().setValue(key, state)
        self.hide()
        self.files.recovery.close()
        self.workspace.close()

"""The menus and the tool bar."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox

from langchange_gui.catalogue import WORKSPACES, views_of
from langchange_gui.widgets.basics import holding, message_box, row
from langchange_gui.widgets.theme import THEMES
from langchange_gui.window.files import recent_files
from langchange_gui.window.gallery import Gallery
from langchange_gui.window.import_dialog import SHAPES
from langchange_gui.window.manual import Manual
from langchange_gui.window.replication import Replication
from langchange_gui.window.switch import workspace_keys

if TYPE_CHECKING:
    from langchange_gui.window.main_window import MainWindow

Keys = QKeySequence.StandardKey
# No shortcut uses Ctrl+Alt: Windows reports AltGr so, and the letter being typed would be lost.
_ABOUT = """A workbench for the dynamics of language change.

Niyogi & Berwick (1997). A dynamical systems model for language change. Complex Systems 11."""


def _add(menu: QMenu, text: str, slot: Callable[[], object], keys: Keys | str | None = None) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: slot())
    if isinstance(keys, str):
        action.setShortcuts([QKeySequence(each) for each in keys.split()])
    elif keys is not None:
        action.setShortcuts(keys)
    return action


class Menus(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._shapes: dict[str, QAction] = {}
        files, exports, document, bar = (
            window.files,
            window.exports,
            window.workspace.document,
            window.menuBar(),
        )

        menu = bar.addMenu("&File")
        new = _add(menu, "&New…", window.choose_start, Keys.New)
        opening = _add(menu, "&Open…", window.choose_file, Keys.Open)
        self._recent = menu.addMenu("Open &Recent")
        self._recent.aboutToShow.connect(self._list_recent)
        examples = _add(menu, "E&xamples…", self.show_gallery, "Ctrl+Shift+O")
        menu.addSeparator()
        saving = _add(menu, "&Save", files.save, Keys.Save)
        _add(menu, "Save &As…", files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        importing = _add(menu, "&Import Table…", window.tables.import_file, "Ctrl+I")
        _add(menu, "Import Table from &Clipboard…", window.tables.import_clipboard, "Ctrl+Shift+V")
        _add(menu, "Import &Historical Data…", window.tables.import_observations, "Ctrl+Shift+I")
        shapes = menu.addMenu("Export &Table")
        for shape, title in SHAPES.items():
            self._shapes[shape] = _add(shapes, f"{title}…", partial(window.tables.export, shape))
        shapes.aboutToShow.connect(self._offer_shapes)
        menu.addSeparator()
        exporting = _add(menu, "&Export Figure…", exports.figure, "Ctrl+E")
        _add(menu, "Export Nu&mbers…", exports.numbers, "Ctrl+Shift+E")
        _add(menu, "Export E&verything…", exports.everything)
        menu.addSeparator()
        _add(menu, "&Quit", window.close, "Ctrl+Q")

        menu = bar.addMenu("&Edit")
        self.undo = _add(menu, "&Undo", document.undo, Keys.Undo)
        self.redo = _add(menu, "&Redo", document.redo, "Ctrl+Shift+Z Ctrl+Y")
        document.history.indexChanged.connect(self._name_steps)
        self._name_steps()
        menu.addSeparator()
        _add(menu, "Copy &Figure", exports.copy_figure, "Ctrl+Shift+C")
        _add(menu, "Copy &Numbers", exports.copy_numbers, "Ctrl+Shift+M")
        _add(menu, "Copy as &Python", exports.copy_script)
        menu.addSeparator()
        _add(menu, "F&ind in Languages", window.find_row, Keys.Find)
        self.cancelling = _add(menu, "&Cancel Computing", window.workspace.runner.cancel, "Esc")

        menu = bar.addMenu("&View")
        workspaces = window.workspaces
        for position, (name, workspace) in enumerate(WORKSPACES.items()):
            own = menu.addMenu(workspace.title)
            keys = workspace_keys(position) + " Ctrl+G" * (name == "languages")
            _add(own, workspace.question, partial(workspaces.go_to, name), keys)
            own.addSeparator()
            for record in views_of(name):
                _add(own, record.title, partial(workspaces.show_view, record.name))
        menu.addSeparator()
        _add(menu, "Ne&xt View", partial(workspaces.row.step, 1), "Ctrl+PgDown")
        _add(menu, "Pre&vious View", partial(workspaces.row.step, -1), "Ctrl+PgUp")
        _add(menu, "&Side by Side", workspaces.toggle_beside, "Ctrl+B")
        _add(menu, "Sett&ings", workspaces.settings_button.click, "Ctrl+Shift+B")
        _add(menu, "&Notes", workspaces.notes_button.click, "Ctrl+Shift+N")
        _add(menu, "Presentati&on", window.presentation.toggle, "F5")
        menu.addSeparator()
        cursor = window.workspace.cursor
        _add(menu, "P&lay or Pause", cursor.toggle, "Ctrl+P")
        _add(menu, "Next &Generation", partial(cursor.step, 1), "Ctrl+.")
        _add(menu, "Previous G&eneration", partial(cursor.step, -1), "Ctrl+,")
        menu.addSeparator()
        _add(menu, "&Reset Layout", workspaces.reset_layout)
        themes, group = menu.addMenu("&Theme"), QActionGroup(self)
        for theme, title in THEMES.items():
            action = _add(themes, title, partial(window.set_theme, theme))
            action.setCheckable(True)
            action.setChecked(theme == window.theme)
            group.addAction(action)

        menu = bar.addMenu("&Help")
        _add(menu, "This &View", self.show_help, "F1")
        workspaces.help_wanted.connect(self.show_help)
        _add(menu, "&Glossary", partial(self.show_manual, "glossary.md"), "Shift+F1")
        _add(menu, "&Manual", partial(self.show_manual, "tutorial.md"))
        _add(menu, "&Replication Report", self.show_replication)
        _add(menu, "&About Langchange", self._about)

        self.tools = tools = window.addToolBar("Tools")
        tools.setObjectName("Tools")
        tools.setMovable(False)
        tools.toggleViewAction().setVisible(False)
        tools.addWidget(workspaces.switch)
        tools.addWidget(holding(row(workspaces.question, None, margin=4)))
        importing.setIconText("Import")
        exporting.setIconText("Export")
        self.undo.setIconText("Undo")
        self.redo.setIconText("Redo")
        for actions in (
            [new, examples, opening, saving],
            [self.undo, self.redo],
            [importing, exporting],
        ):
            tools.addSeparator()
            tools.addActions(actions)

    def _offer_shapes(self) -> None:
        for shape, action in self._shapes.items():
            action.setEnabled(shape != "rules" or bool(self._window.workspace.study.space.rules))

    def _name_steps(self) -> None:
        history = self._window.workspace.document.history
        for action, verb, step in (
            (self.undo, "&Undo", history.undoText()),
            (self.redo, "&Redo", history.redoText()),
        ):
            action.setText(f"{verb} {step.replace('&', '&&')}".strip())
            action.setToolTip(action.text().replace("&", "", 1))
            action.setEnabled(bool(step))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            _add(self._recent, str(path).replace("&", "&&"), partial(self._window.files.open, path))
        if self._recent.isEmpty():
            self._recent.addAction("None yet").setEnabled(False)

    def show_gallery(self) -> None:
        gallery = Gallery(self._window)
        if gallery.exec() and self._window.files.open_example(gallery.chosen):
            workspaces = self._window.workspaces
            workspaces.show_view(workspaces.panes.main.name)
            workspaces.show_notes()
        gallery.deleteLater()

    def show_help(self) -> None:
        workspaces = self._window.workspaces
        if workspaces.is_editing:
            self.show_manual("rules.md" if workspaces.marked == "rules" else "languages.md")
        else:
            self.show_manual(workspaces.view.record.manual)

    def show_manual(self, place: str) -> None:
        (self._window.findChild(Manual) or Manual(self._window)).open_at(place)

    def show_replication(self) -> None:
        (
            self._window.findChild(Replication) or Replication(self._window, self._window.workspace.runner)
        ).show()

    def _about(self) -> None:
        message_box(
            self._window, QMessageBox.Icon.NoIcon, f"Langchange {version('langchange-gui')}", _ABOUT
        ).exec()

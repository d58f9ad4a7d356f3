"""The five workspaces: which is on show, its row of views, and what stands around them."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from langchange_gui.catalogue import VIEWS, WORKSPACES, ViewRecord, views_of
from langchange_gui.catalogue.record import WorkspaceName
from langchange_gui.editor import PAGES
from langchange_gui.panels.notes import NotesPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.story import StoryStrip
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import (
    Toggle,
    column,
    complain,
    holding,
    label,
    row,
    sentence,
    small_button,
)
from langchange_gui.widgets.time_bar import TimeBar
from langchange_gui.widgets.typed import TurnsPages
from langchange_gui.window.layout import ColumnWidths, splitter, stored
from langchange_gui.window.panes import Panes
from langchange_gui.window.settings_column import SettingsColumn
from langchange_gui.window.switch import Switch
from langchange_gui.window.view_row import Entry, ViewRow
from model import StudyError

if TYPE_CHECKING:
    from langchange_gui.window.languages import Languages


class Workspaces(QWidget, TurnsPages):
    """The workspace on show is that of the main view, or Languages while the editor is open."""

    changed = Signal()
    help_wanted = Signal()
    table_pasted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._last: dict[str, str] = {}  # by workspace, the view or page on which it was left
        self._wants_notes = QSettings().value("notes", True, bool)
        self.switch, self.question = Switch(), label(muted=True)  # for the tool bar
        self.row, self.panes = ViewRow(), Panes(workspace)
        self.settings, self.notes = SettingsColumn(workspace), NotesPanel(workspace.document)
        self.time_bar, self.story = TimeBar(workspace), StoryStrip(workspace)

        stage = column(self.panes, self.time_bar, self.story, spacing=0)
        stage.setStretch(0, 1)
        self.stage = holding(stage)
        self._is_bare = self._had_notes = False
        self._columns = splitter(self.settings, self.stage, stretched=1)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._columns)
        self._with_notes = splitter(self._pages, self.notes, stretched=0)
        self._widths = ColumnWidths(self._columns, self._with_notes)
        self.heading = self._make_heading()
        layout = column(self.heading, self._with_notes, spacing=4)
        layout.setStretch(1, 1)
        self.setLayout(layout)

        self.switch.currentChanged.connect(self._follow_switch)
        self.row.chosen.connect(self.show_view)
        self.row.chosen_beside.connect(self.show_beside)
        self.panes.changed.connect(self._arrive)
        self.panes.swap_wanted.connect(self.swap)
        workspace.view_wanted.connect(self._follow_link)
        workspace.link_refused.connect(self._refuse_link)
        workspace.document.opened.connect(self._show_saved)
        workspace.document.changed.connect(self._name_views)
        self._show_saved()

    def _make_heading(self) -> QWidget:
        self.pair = Toggle("Side by side", "Show a second view, from any workspace, next to this one.")
        self.pair.clicked.connect(self.toggle_beside)
        self.settings_button = Toggle("Settings", "The panels of settings, at the left.")
        self.settings_button.setChecked(True)
        self.settings_button.toggled.connect(self._show_settings)
        self.notes_button = Toggle("Notes", "The study's title and notes.")
        self.notes_button.clicked.connect(self.show_notes)
        self.help = small_button("Help", self.help_wanted.emit, "What this view shows, and how (F1).")
        layout = row(self.row, self.settings_button, self.pair, self.notes_button, self.help, spacing=2)
        layout.setContentsMargins(6, 2, 6, 0)
        layout.setStretch(0, 1)
        rule = QFrame(frameShape=QFrame.Shape.HLine)
        rule.setFixedHeight(1)
        rule.setForegroundRole(QPalette.ColorRole.Mid)
        return holding(column(layout, rule, spacing=0))

    @cached_property
    def languages(self) -> "Languages":
        from langchange_gui.window.languages import Languages  # on first use, to keep the launch quick

        languages = Languages(self._workspace)
        languages.editor.table_pasted.connect(self.table_pasted)
        languages.editor.turned.connect(self._arrive)
        languages.restoreState(stored("languages"))
        self._pages.addWidget(languages)
        return languages

    @property
    def is_editing(self) -> bool:
        return self._pages.currentWidget() is not self._columns

    @property
    def current(self) -> WorkspaceName:
        return "languages" if self.is_editing else self.panes.main.record.workspace

    @property
    def marked(self) -> str:
        """The view or editor's page that the row marks as open."""
        return self.languages.editor.current if self.is_editing else self.panes.main.name

    @property
    def view(self) -> View:
        """The one that exports and copies take."""
        return self.languages.view if self.is_editing else self.panes.active

    @property
    def name(self) -> str:
        return self.view.name

    def go_to(self, name: WorkspaceName) -> None:
        """Show a workspace as it was left, and give it the keyboard unless the switch is worked by keys."""
        if name == self.current:
            return
        by_keys = self.switch.hasFocus()
        first = next(iter(PAGES)) if name == "languages" else views_of(name)[0].name
        self.show_view(self._last.get(name, first))
        if by_keys:
            self.switch.setFocus()

    def show_view(self, name: str) -> None:
        """A view by its name in a study, or a page of the editor."""
        self._workspace.document.finish_typing()
        by_keys = self.row.hasFocus()
        if name in PAGES:
            self.languages.editor.show_page(name)
            self._pages.setCurrentWidget(self.languages)
            self._arrive()
        else:
            self.panes.show_main(self._workspace.study.view.named(name))
            self._leave_editor()
        if self.is_editing and not by_keys:
            self.languages.take_keyboard()
        else:
            self.row.setFocus()

    def show_beside(self, name: str | None) -> None:
        self._workspace.document.finish_typing()
        self.panes.show_beside(name)
        self._leave_editor()

    def toggle_beside(self) -> None:
        usual = "portrait" if self.panes.main.name == "trajectory" else "trajectory"
        self.show_beside(None if self.panes.beside else usual)

    def swap(self) -> None:
        if self.panes.beside:
            self.show_view(self.panes.beside.name)

    def turn_to(self, widget: QWidget) -> None:
        if self.settings.isAncestorOf(widget):
            self.settings_button.setChecked(True)
        if self._columns.isAncestorOf(widget):
            self._leave_editor()
        elif self.notes.isAncestorOf(widget):
            self.show_notes()
        else:
            self.show_view(self.languages.editor.current)

    def show_notes(self, shown: bool = True) -> None:
        if self._has_room_for_notes():
            self._wants_notes = shown
        self.notes.setVisible(shown)
        self.notes_button.setChecked(shown)

    def set_bare(self, is_bare: bool) -> None:
        """Show nothing but the stage, or else bring back what stands around it."""
        if is_bare:
            self._had_notes = not self.notes.isHidden()
        self._is_bare = is_bare
        self.heading.setHidden(is_bare)
        self.settings.setHidden(is_bare or not self.settings_button.isChecked())
        self._offer_story()
        shown = not is_bare and self._had_notes and not self.is_editing
        self.notes.setVisible(shown)
        self.notes_button.setChecked(shown)

    def reset_layout(self) -> None:
        self._widths.reset()
        self._wants_notes = True
        self.settings_button.setChecked(True)
        self.show_notes(self._has_room_for_notes())
        if self._pages.count() > 1:
            self.languages.reset_layout()

    def restore_layout(self) -> None:
        self._widths.restore()

    def store_layout(self) -> None:
        settings = QSettings()
        settings.setValue("notes", self._wants_notes)
        self._widths.store()
        if self._pages.count() > 1:
            settings.setValue("languages", self.languages.saveState())

    def _show_settings(self, shown: bool) -> None:
        self._workspace.document.finish_typing()
        self.settings.setVisible(shown and not self._is_bare)

    def _has_room_for_notes(self) -> bool:
        return not self.is_editing and not self._is_bare and self.panes.beside is None

    def _leave_editor(self) -> None:
        if self.is_editing:
            self._pages.setCurrentWidget(self._columns)
            self._arrive()

    def _follow_switch(self, position: int) -> None:
        self.go_to(list(WORKSPACES)[position])

    def _follow_link(self, name: str) -> None:
        if self.is_editing or name not in self.panes.names:
            self.show_view(name)

    def _refuse_link(self, error: StudyError) -> None:
        complain(self, "That cannot be shown.", sentence(error.cause))

    def _show_saved(self) -> None:
        view = self._workspace.study.view
        self._last.clear()
        self.panes.show_pair(view.named(), view.beside)

    def _arrive(self) -> None:
        self._last[self.current] = self.marked
        self.switch.setCurrentIndex(list(WORKSPACES).index(self.current))
        self.question.setText(WORKSPACES[self.current].question)
        self.pair.setChecked(self.panes.beside is not None)
        self.settings_button.setVisible(not self.is_editing)
        self.pair.setVisible(not self.is_editing)  # which always has a view beside it
        self.show_notes(bool(self._wants_notes) and self._has_room_for_notes())
        self._offer_story()
        self._name_views()
        self.changed.emit()

    def _offer_story(self) -> None:
        is_told = self.current == "population" and "trajectory" in self.panes.names
        self.story.setVisible(is_told and not self._is_bare)

    def _name_views(self) -> None:
        study, current = self._workspace.study, self.current
        entries = []
        if current == "languages":
            for name, hint in PAGES.items():
                is_unfinished = name == "rules" and study.view.unfinished_rules is not None
                title = "Rules (unfinished)" if is_unfinished else name.capitalize()
                entries.append(Entry(name, title, hint, is_view=False))
        main = VIEWS.get(self.marked)
        family = main and (main.part_of or main.name)
        entries += [self._entry(record) for record in views_of(current) if record.part_of in (None, family)]
        self.row.show_entries(entries, self.marked)

    def _entry(self, record: ViewRecord) -> Entry:
        need = record.needs(self._workspace.study)
        hint = f"{record.about} {need.message}" if need else record.about
        return Entry(record.name, record.title, hint, need is None, record.part_of is not None)

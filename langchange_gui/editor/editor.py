"""The editor's tabs, under a line that sums up the space."""

import numpy as np
from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from langchange_gui.editor.grammars import GrammarsPage
from langchange_gui.editor.grid import GridPage
from langchange_gui.editor.parameters import ParametersPage
from langchange_gui.editor.rules import RulesPage
from langchange_gui.editor.sentences import SentencesPage
from langchange_gui.reports.words import counted
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import column, label
from langchange_gui.widgets.card import show_card
from model.space.relations import Relations, relations


class Editor(QWidget):
    table_pasted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, document = workspace, workspace.document
        self._relations = Job(workspace.runner, self)
        self.sentences = SentencesPage(document)
        self.grid = GridPage(document)
        self.grammars = GrammarsPage(document, self._relations)
        self.parameters = ParametersPage(document)
        self.rules = RulesPage(workspace)
        self.tabs = QTabWidget(documentMode=True)
        for title in ("Sentences", "Grid", "Grammars", "Parameters", "Rules"):
            self.tabs.addTab(getattr(self, title.lower()), title)
        self.lock = label("Made by the rules. Names, weights, examples and tags can be edited.", muted=True)
        self.lock.setContentsMargins(0, 0, 8, 4)
        self.tabs.setCornerWidget(self.lock)
        self.summary = label(wrap=True)
        self.summary.setContentsMargins(6, 0, 6, 4)
        layout = column(self.tabs, self.summary)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        for page in (self.sentences, self.grid, self.grammars):
            page.table_pasted.connect(self.table_pasted)
            page.card_wanted.connect(self._show_card)
        self.tabs.currentChanged.connect(self._turn)
        document.changed.connect(self._refresh)
        self._relations.changed.connect(self._sum_up)

    def take_keyboard(self) -> None:
        self.tabs.currentWidget().setFocus()

    def begin(self) -> None:
        """Stand ready for typing in a new study."""
        if self._workspace.study.space.rules:
            self.tabs.setCurrentWidget(self.rules)
        else:
            self.tabs.setCurrentWidget(self.sentences)
            self.sentences.sheet.select_rows([self.sentences.cells.count()])
        self.take_keyboard()

    def find_row(self) -> None:
        if self.tabs.currentWidget() is self.rules and self.rules.draft.is_open:
            self.rules.find_sentence()
            return
        current = self.tabs.currentWidget()
        page = current if isinstance(current, GridPage | GrammarsPage) else self.sentences
        self.tabs.setCurrentWidget(page)
        page.search.setFocus()
        page.search.selectAll()

    def _show_card(self, grammar: int, at: QPoint) -> None:
        show_card(self._workspace, grammar, at)

    def _turn(self) -> None:
        self._refresh()
        if not self.tabs.tabBar().hasFocus():
            self.take_keyboard()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            space = self._workspace.study.space
            self.lock.setVisible(bool(space.rules) and self.tabs.currentWidget() is not self.rules)
            self._relations.request(space, lambda: relations(space.languages))

    def _sum_up(self) -> None:
        if self._relations.state == "running":
            return
        space = self._workspace.study.space
        sizes = (space.width, "parameter"), (space.size, "grammar"), (len(space.sentences), "sentence")
        text = ", ".join(counted(*size) for size in sizes) + "."
        if self._relations.current:
            found: Relations = self._relations.result
            speaking = found.language[found.sizes > 0]
            flags = {
                "silent": int((found.sizes == 0).sum()),
                "equivalent to another": int((np.bincount(speaking)[speaking] > 1).sum()),
                "a subset of another": sum(len(found.within[language]) > 0 for language in speaking.tolist()),
            }
            if any(flags.values()):
                text += (
                    " Grammars that are "
                    + "; ".join(f"{flag}: {n:,}" for flag, n in flags.items() if n)
                    + "."
                )
        self.summary.setText(text)

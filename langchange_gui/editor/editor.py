"""The editor's pages, over a line that sums up the space."""

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from langchange_gui.editor import PAGES
from langchange_gui.editor.grammars import GrammarsPage
from langchange_gui.editor.grid import GridPage
from langchange_gui.editor.page import Page
from langchange_gui.editor.parameters import ParametersPage
from langchange_gui.editor.sentences import SentencesPage
from langchange_gui.reports.words import counted
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import column, holding, label
from langchange_gui.widgets.card import show_card
from langchange_gui.widgets.typed import TurnsPages
from model.space.relations import Relations, relations

if TYPE_CHECKING:
    from langchange_gui.editor.rules import RulesPage

_Widget = TypeVar("_Widget", bound=QWidget)


class Editor(QWidget, TurnsPages):
    table_pasted = Signal()
    turned = Signal()  # to another page

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document = workspace.document
        self._relations = Job(workspace.runner, self)
        self._pages = QStackedWidget()
        for _ in PAGES:
            self._pages.addWidget(holding(column()))
        self.lock = label("Made by the rules. Names, weights, examples and tags can be edited.", muted=True)
        self.lock.setContentsMargins(6, 0, 6, 0)
        self.summary = label(wrap=True)
        self.summary.setContentsMargins(6, 0, 6, 4)
        layout = column(self._pages, self.lock, self.summary)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._pages.currentChanged.connect(self._turn)
        self._document.changed.connect(self._refresh)
        self._relations.changed.connect(self._sum_up)

    # Each page is built when it is first wanted, so that the editor opens without a stall.

    @cached_property
    def sentences(self) -> SentencesPage:
        return self._placed("sentences", SentencesPage(self._document))

    @cached_property
    def grid(self) -> GridPage:
        return self._placed("grid", GridPage(self._document))

    @cached_property
    def grammars(self) -> GrammarsPage:
        return self._placed("grammars", GrammarsPage(self._document, self._relations))

    @cached_property
    def parameters(self) -> ParametersPage:
        return self._placed("parameters", ParametersPage(self._document))

    @cached_property
    def rules(self) -> "RulesPage":
        from langchange_gui.editor.rules import RulesPage

        return self._placed("rules", RulesPage(self._workspace))

    def _placed(self, name: str, page: _Widget) -> _Widget:
        if isinstance(page, Page):
            page.table_pasted.connect(self.table_pasted)
            page.card_wanted.connect(self._show_card)
        holder = self._pages.widget(list(PAGES).index(name))
        layout = holder.layout() if holder else None
        assert layout is not None
        layout.addWidget(page)
        page.show()
        return page

    @property
    def current(self) -> str:
        return list(PAGES)[self._pages.currentIndex()]

    def show_page(self, name: str) -> None:
        self._pages.setCurrentIndex(list(PAGES).index(name))

    def turn_to(self, widget: QWidget) -> None:
        for position in range(self._pages.count()):
            if (page := self._pages.widget(position)) and page.isAncestorOf(widget):
                self._pages.setCurrentIndex(position)

    def _page(self) -> QWidget:
        """The one on show, which this builds if need be."""
        page: QWidget = getattr(self, self.current)
        return page

    def take_keyboard(self) -> None:
        self._page().setFocus()

    def begin(self) -> None:
        """Stand ready for typing in a new study."""
        if self._workspace.study.space.rules:
            self.show_page("rules")
        else:
            self.show_page("sentences")
            self.sentences.sheet.select_rows([self.sentences.cells.count()])
        self.take_keyboard()

    def find_row(self) -> None:
        if self.current == "rules" and self.rules.draft.is_open:
            self.rules.find_sentence()
            return
        page = self._page()
        if not isinstance(page, GridPage | GrammarsPage):
            self.show_page("sentences")
            page = self.sentences
        page.search.setFocus()
        page.search.selectAll()

    def _show_card(self, grammar: int, at: QPoint) -> None:
        show_card(self._workspace, grammar, at)

    def _turn(self) -> None:
        self._refresh()
        self.turned.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self._page()
            space = self._workspace.study.space
            self.lock.setVisible(bool(space.rules) and self.current != "rules")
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

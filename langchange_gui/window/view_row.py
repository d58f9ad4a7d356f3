"""The row that names every view of a workspace."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import Flow, tip


class Entry(NamedTuple):
    name: str
    title: str
    hint: str
    applies: bool = True
    is_part: bool = False  # of the last entry that is not
    is_view: bool = True  # and not a page of the editor


class _Tab(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.entry = Entry("", "", "")
        self.is_open = False
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def show_entry(self, entry: Entry, is_open: bool) -> None:
        self.entry, self.is_open = entry, is_open
        self.setText(entry.title)
        self.setToolTip(tip(entry.hint))
        self.setAccessibleDescription(entry.hint)
        self.update()

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.text()) + 16, metrics.height() + 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, row = self.rect(), self.parentWidget()
        with QPainter(self) as painter:
            if self.entry.is_part:
                painter.fillRect(area.adjusted(0, 3, 0, 0), theme.colour("muted", 0.14))
            if self.is_open:
                has_keyboard = row is not None and row.hasFocus()
                painter.fillRect(area, theme.colour("accent", 0.2) if has_keyboard else theme.colour("paper"))
                painter.fillRect(area.adjusted(0, area.height() - 3, 0, 0), theme.colour("accent"))
            elif self.underMouse():
                painter.fillRect(area, theme.colour("accent", 0.1))
            painter.setPen(theme.colour("ink", 1.0 if self.entry.applies else 0.45))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.text())


class ViewRow(QWidget):
    """It wraps rather than hide a name. The arrow keys move along it."""

    chosen = Signal(str)
    chosen_beside = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Views")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.entries: Sequence[Entry] = ()
        self._current = ""
        self._tabs: list[_Tab] = []
        self._flow = Flow(spacing=0)
        self.setLayout(self._flow)

    def tab(self, name: str) -> QAbstractButton:
        return self._tabs[self._names().index(name)]

    def show_entries(self, entries: Sequence[Entry], current: str) -> None:
        if (entries, current) == (self.entries, self._current):
            return
        self.entries, self._current = entries, current
        while len(self._tabs) < len(entries):
            self._add_tab()
        for position, tab in enumerate(self._tabs):
            tab.setVisible(position < len(entries))
        for tab, entry in zip(self._tabs, entries, strict=False):
            tab.show_entry(entry, entry.name == current)
        self._flow.invalidate()

    def step(self, by: int) -> None:
        names = self._names()
        self.chosen.emit(names[(names.index(self._current) + by) % len(names)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.step(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def _names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    def _add_tab(self) -> None:
        tab = _Tab()
        tab.clicked.connect(lambda: self.chosen.emit(tab.entry.name))
        tab.customContextMenuRequested.connect(partial(self._offer_beside, tab))
        self._tabs.append(tab)
        self._flow.addWidget(tab)

    def _offer_beside(self, tab: _Tab, at: QPoint) -> None:
        if not tab.entry.is_view:
            return
        name, menu = tab.entry.name, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        action = menu.addAction("Show side by side")
        action.setEnabled(not tab.is_open)
        action.triggered.connect(lambda: self.chosen_beside.emit(name))
        menu.popup(tab.mapToGlobal(at))

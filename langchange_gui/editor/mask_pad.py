"""The current sentence's masks, to click: one column a parameter, one row a mask."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from langchange_gui.state.document import Document
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, label, row, small_button, tip
from langchange_gui.widgets.sheet import ROOT, Index, SheetModel
from model.study import edits

_NEXT = {"*": "1", "1": "0", "0": "*"}


class _Model(SheetModel):
    masks: tuple[str, ...] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.masks)

    def text(self, row: int, column: int) -> str:
        return self.masks[row][column].replace("*", "any")

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Vertical:
            return "or" if section else "if"
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = 0) -> Any:
        free = self.masks[index.row()][index.column()] == "*"
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Qt.ItemDataRole.ForegroundRole:
            return theme.colour("muted" if free else "ink")
        if role == Qt.ItemDataRole.BackgroundRole and not free:
            return theme.colour("accent", 0.2)
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("Click for any, 1 or 0 in turn, or type 0, 1 or *.")
        return super().data(index, role)


class MaskPad(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._sentence: int | None = None
        self._model, self.table, self._caption = _Model(self), QTableView(), label(muted=True, wrap=True)
        self.table.setModel(self._model)
        self.table.setAccessibleName("Masks of the sentence")
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setFixedHeight(5 * self.table.verticalHeader().defaultSectionSize())
        self.table.clicked.connect(self._cycle)
        self.table.doubleClicked.connect(self._cycle)
        self.table.installEventFilter(self)
        self.more = small_button("Add mask", self._add, "Another way for a grammar to have this sentence")
        self.fewer = small_button("Remove mask", self._remove)
        heading = row(self._caption, self.more, self.fewer, spacing=3)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, self.table))

    def show_sentence(self, sentence: int | None) -> None:
        space, model, current = self._document.study.space, self._model, self.table.currentIndex()
        place = (current.row(), current.column()) if sentence == self._sentence else (0, 0)
        self._sentence = sentence
        model.beginResetModel()
        model.headings, model.masks = (
            space.parameter_names,
            () if sentence is None else space.masks_of(sentence),
        )
        model.endResetModel()
        self.table.setCurrentIndex(model.index(min(max(place[0], 0), len(model.masks) - 1), max(place[1], 0)))
        if sentence is None:
            self._caption.setText("Select a sentence to click its masks")
        else:
            who = "A grammar has" if model.masks else "No grammar has"
            self._caption.setText(f"{who} “{space.texts[sentence][:60]}”")
        self.more.setEnabled(sentence is not None)
        self.fewer.setEnabled(bool(model.masks))

    def _change(self, texts: list[str]) -> None:
        space, s = self._document.study.space, self._sentence
        if s is not None:
            sentence = space.with_condition(space.sentences[s], " ".join(texts))
            self._document.edit("Change a mask", lambda study: edits.change_sentences(study, {s: sentence}))

    def _set(self, index: Index, sign: str) -> None:
        texts, k = list(self._model.masks), index.column()
        texts[index.row()] = texts[index.row()][:k] + sign + texts[index.row()][k + 1 :]
        self._change(texts)

    def _cycle(self, index: Index) -> None:
        self._set(index, _NEXT[self._model.masks[index.row()][index.column()]])

    def _add(self) -> None:
        self._change([*self._model.masks, "*" * len(self._model.headings)])

    def _remove(self) -> None:
        gone = max(self.table.currentIndex().row(), 0)
        self._change([mask for k, mask in enumerate(self._model.masks) if k != gone])

    def eventFilter(self, watched: Any, event: Any) -> bool:
        if event.type() != QKeyEvent.Type.KeyPress or not (index := self.table.currentIndex()).isValid():
            return False
        if event.text() == " ":
            self._cycle(index)
        elif event.text() in _NEXT:
            self._set(index, event.text())
        return event.text() in (" ", *_NEXT)

"""Choosing what is measured: the frequency of some sentences, or a share of the speakers."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QRadioButton, QStyledItemDelegate, QTableView, QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, holding, label, row, small_button, tip
from langchange_gui.widgets.search import Search
from langchange_gui.widgets.sheet import ROOT, Index
from langchange_gui.widgets.speakers import SpeakersPicker
from model import observables
from model.space import Space
from model.study.view import Observable, last_value

_HEADINGS = ("count", "against", "sentence")
_COUNTED, _AGAINST, _TEXT = range(3)
_FEW = 12  # sentences, among which nobody needs to search


class _Ticks(QAbstractTableModel):
    """A row for each sentence found. A sentence is counted, or counted against, or neither."""

    ticked = Signal(list, int, bool)  # sentences, a column, and whether they now have its tick

    def __init__(self, space: Space) -> None:
        super().__init__()
        self.space = space
        self.rows: Sequence[int] = ()
        self.columns: dict[str, int] = {}  # of its tick, by a sentence's text

    def show_ticks(self, space: Space, rows: Sequence[int], columns: dict[str, int]) -> None:
        is_reshaped = len(rows) != len(self.rows)
        if is_reshaped:
            self.beginResetModel()
        self.space, self.rows, self.columns = space, rows, columns
        if is_reshaped:
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, _TEXT))

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _HEADINGS[section] if is_heading else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled
        return flags if index.column() == _TEXT else flags | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = 0) -> Any:
        sentence = self.space.sentences[self.rows[index.row()]]
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{sentence.text}\n{sentence.example}".strip())
        if role == Qt.ItemDataRole.DisplayRole and index.column() == _TEXT:
            return f"{sentence.text}  ·  {sentence.example}" if sentence.example else sentence.text
        if role == Qt.ItemDataRole.CheckStateRole and index.column() != _TEXT:
            is_ticked = self.columns.get(sentence.text) == index.column()
            return Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        is_ticked = Qt.CheckState(value) == Qt.CheckState.Checked
        self.ticked.emit([self.rows[index.row()]], index.column(), is_ticked)
        return True


class _Outlined(QStyledItemDelegate):
    """Its boxes can be seen in either theme."""

    def initStyleOption(self, option: Any, index: Index) -> None:
        super().initStyleOption(option, index)
        option.palette = theme.for_ticks(option.palette)


class ObservableChooser(QWidget):
    chosen = Signal(object)  # an Observable, which is empty while nothing is counted

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: Observable | None = None
        self.by_speakers, self.speakers = QRadioButton("speakers with"), SpeakersPicker("")
        self.speakers.picker.setAccessibleName("The speakers who are counted")
        self.speakers.chosen.connect(self._choose_speakers)
        self.by_speakers.clicked.connect(self._choose_former_speakers)
        self._speakers: str | None = None
        self.by_sentences = QRadioButton("sentences:")
        self.by_sentences.clicked.connect(self._list)

        self.search = Search()
        self.search.textChanged.connect(self._list)
        count_all = small_button("Count all", lambda: self._tick_all(_COUNTED), "Count every sentence found.")
        against = small_button(
            "Against all", lambda: self._tick_all(_AGAINST), "Count against the others found."
        )
        clear = small_button("Clear", lambda: self._emit({}), "Remove every tick.")
        self._finding = holding(column(self.search, row(count_all, against, clear, None)))
        self.cells = _Ticks(workspace.study.space)
        self.cells.setParent(self)
        self.cells.ticked.connect(self._tick)
        self.table = QTableView(wordWrap=False)
        self.table.setItemDelegate(_Outlined(self.table))
        self.table.setAlternatingRowColors(True)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Sentences counted")
        self.table.setModel(self.cells)
        self.table.setMinimumHeight(80)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.table.horizontalHeader().setDefaultSectionSize(
            self.fontMetrics().horizontalAdvance("against") + 16
        )
        self.table.horizontalHeader().setSectionResizeMode(_TEXT, QHeaderView.ResizeMode.Stretch)
        self.meaning = label(wrap=True, muted=True)
        speakers = row(self.by_speakers, self.speakers, None)
        self.setLayout(column(speakers, self.by_sentences, self._finding, self.table, self.meaning))

    def show_choice(self, observable: Observable) -> None:
        study = self._workspace.study
        if observable != self._shown:
            self._shown = observable
            (self.by_speakers if observable.speakers else self.by_sentences).setChecked(True)
        self._speakers = observable.speakers or last_value(study)
        self.speakers.show_choice(study.space, self._speakers)
        self._list()

    def _list(self) -> None:
        space, shown = self._workspace.study.space, self._shown or Observable()
        columns = dict.fromkeys(shown.among, _AGAINST) | dict.fromkeys(shown.sentences, _COUNTED)
        self._finding.setVisible(len(space.sentences) > _FEW or bool(self.search.text()))
        self.cells.show_ticks(space, self.search.rows(space), columns)
        if shown.sentences:
            self.meaning.setText(f"The share of {observables.described(space, shown)}.")
        else:
            self.meaning.setText(
                "Tick those to count, and any that compete with them." * self.by_sentences.isChecked()
            )

    def _choose_speakers(self, speakers: str | None) -> None:
        self.chosen.emit(Observable(speakers=speakers))

    def _choose_former_speakers(self) -> None:
        self._choose_speakers(self._speakers)

    def _tick_all(self, column: int) -> None:
        texts, columns = self.cells.space.texts, self.cells.columns
        self._tick(
            [s for s in self.cells.rows if column == _COUNTED or texts[s] not in columns], column, True
        )

    def _tick(self, sentences: list[int], column: int, is_ticked: bool) -> None:
        columns = dict(self.cells.columns)
        for s in sentences:
            if is_ticked:
                columns[self.cells.space.texts[s]] = column
            else:
                columns.pop(self.cells.space.texts[s], None)
        self._emit(columns)

    def _emit(self, columns: dict[str, int]) -> None:
        every = tuple(sorted(columns, key=self.cells.space.sentence))
        counted = tuple(text for text in every if columns[text] == _COUNTED)
        self.chosen.emit(Observable(sentences=counted, among=every if len(every) > len(counted) else ()))

"""A drop-down list."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QCompleter,
    QListView,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from langchange_gui.widgets.fitting import fitted


class _Options(QStringListModel):
    dimmed: Collection[int] = ()

    def flags(self, index: QModelIndex | QPersistentModelIndex) -> Qt.ItemFlag:
        return Qt.ItemFlag.NoItemFlags if index.row() in self.dimmed else super().flags(index)


class Picker(QComboBox):
    """A choice that stays quick with thousands of options, among which one can then type to search."""

    picked = Signal(int)
    typed = Signal(str)  # Enter was pressed on text that is none of the options

    def __init__(self, name: str, options: Sequence[str] = (), characters: int = 10) -> None:
        super().__init__()
        self._options: Sequence[str] = ()
        self._list = _Options(self)
        self.setModel(self._list)
        view = QListView()
        view.setUniformItemSizes(True)
        self.setView(view)

        self.setAccessibleName(name)
        self.setMaxVisibleItems(20)
        self.setMinimumContentsLength(characters)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.activated.connect(self.picked)
        self.offer(options, 0)

    def offer(self, options: Sequence[str], current: int) -> None:
        if options is not self._options and options != self._options:
            self._options = options
            self._list.setStringList(list(options))
            was_editable = self.isEditable()
            self.setEditable(len(options) > 50)  # which also gives a list that scrolls, and measures no rows
            if not was_editable and (editor := self.lineEdit()):
                editor.returnPressed.connect(self._enter)
                # Queued, so that a match is picked first.
                editor.editingFinished.connect(self._show_choice, Qt.ConnectionType.QueuedConnection)
            if completer := self.completer():
                completer.setFilterMode(Qt.MatchFlag.MatchContains)
                completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            widest = max(options, key=len, default="")
            self.view().setMinimumWidth(min(520, self.fontMetrics().horizontalAdvance(widest) + 36))
        if current != self.currentIndex():
            self.setCurrentIndex(current)
            self._show_choice()

    def dim(self, positions: Collection[int]) -> None:
        """These options stay in the list, but cannot be chosen."""
        self._list.dimmed = positions

    def _enter(self) -> None:
        """A label alone picks the option whose title it begins."""
        text, flags = self.currentText().strip(), Qt.MatchFlag
        if not text or self.findText(self.currentText(), flags.MatchFixedString) >= 0:
            return
        if (position := self.findText(f"{text} · ", flags.MatchStartsWith)) >= 0:
            self.setCurrentIndex(position)
            self.picked.emit(position)
        else:
            self.typed.emit(text)

    def _show_choice(self) -> None:
        """Text that found nothing must not stay, where it would pass for the choice."""
        if editor := self.lineEdit():
            editor.setText(self.itemText(self.currentIndex()))
            editor.setCursorPosition(0)

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long choice is shortened, where Qt would cut it off in the middle of a letter."""
        if self.isEditable():
            super().paintEvent(event)
            return
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self)
        # A placeholder such as "a mix" is a state like any other, and must not look switched off.
        text = option.currentText if self.currentIndex() >= 0 else self.placeholderText()
        option.currentText = fitted(text, self.fontMetrics(), room.width() - 2)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change a setting

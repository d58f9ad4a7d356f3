"""The sentence sheet on screen: values as chips, a line for each alternative, and menus under its cells."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QStyle, QStyleOptionViewItem

from langchange_gui.editor import alternatives as alt
from langchange_gui.editor.choice_menu import CellMenu, ChoiceMenu, Choices, plain
from langchange_gui.editor.fitted import FittedSheet, Width
from langchange_gui.editor.page import longest_pattern, named_first
from langchange_gui.editor.pinned_column import PinnedColumn
from langchange_gui.editor.sentence_entry import Field
from langchange_gui.editor.sentence_model import VARIES, SentenceModel
from langchange_gui.widgets import theme
from langchange_gui.widgets.sheet import Index, SheetDelegate

_LISTED = 24  # grammars in a cell's menu
_MOST_WRAPPED = 3  # lines of a pattern
_MANY = 8  # parameters
_WIDTHS = {
    Field.PATTERN: Width(least=10, most=44),
    Field.CONDITION: Width(least=11, most=44, gives=True),
    Field.MASKS: Width(least=6, most=20),
    Field.GRAMMARS: Width(least=8, most=24, gives=True),
    Field.EXAMPLE: Width(least=6, most=36, gives=True),
    Field.TAGS: Width(least=4, most=16),
    Field.WEIGHT: Width(least=6, most=24),
    Field.COSTS: Width(least=4, most=12),
}


class _Delegate(SheetDelegate):
    """Paints the cells that have a line for each alternative."""

    def __init__(self, sheet: "SentenceSheet") -> None:
        super().__init__(sheet)
        self._cells = sheet.cells

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Tab opens the next cell for typing. Until something is typed there, Space lists its values."""
        is_untouched = isinstance(editor, QLineEdit) and not editor.isModified()
        if is_untouched and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_value = isinstance(self._cells.key(self._sheet.currentIndex().column()), int)
            if is_value and event.text() == " ":
                self._sheet.take_in()
                self._sheet.keyPressEvent(event)
                return True
        return super().eventFilter(editor, event)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """A count is of more use than a list of grammars that is cut short."""
        super().initStyleOption(option, index)
        if index.column() == 0:
            option.features |= QStyleOptionViewItem.ViewItemFeature.WrapText
        holders = self._cells.holders_in(index.row())
        is_list = holders and self._cells.key(index.column()) is Field.GRAMMARS
        if (
            holders
            and is_list
            and option.fontMetrics.horizontalAdvance(option.text) > option.rect.width() - 8
        ):
            option.text = f"{len(holders.positions):,} of {self._cells.space.size:,}"

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = index.row(), index.column()
        key = self._cells.key(column)
        is_value = isinstance(key, int)
        if self._cells.is_red(row, column) or not (is_value or key in (Field.CONDITION, Field.MASKS)):
            super().paint(painter, option, index)
            return
        is_selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        if is_selected:
            painter.fillRect(option.rect, option.palette.highlight())
        painter.setPen((option.palette.highlightedText() if is_selected else option.palette.text()).color())
        lines = self._cells.lines(row, column)
        for line, area in zip(lines, line_areas(option.rect, len(lines)), strict=True):
            if line and is_value:
                self._paint_value(painter, area, line, is_selected)
            elif line:
                area.adjust(3, 0, -3, 0)
                text = option.fontMetrics.elidedText(line[:300], Qt.TextElideMode.ElideRight, area.width())
                painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()

    def _paint_value(self, painter: QPainter, area: QRect, text: str, is_selected: bool) -> None:
        if text != VARIES:
            is_negative = text == "−" or text.startswith("not ")
            colour = "paper" if is_selected else "muted" if is_negative else "accent"
            painter.fillRect(area.adjusted(3, 2, -3, -2), theme.colour(colour, 0.22))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.width() - 6)
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)


def line_areas(cell: QRect, count: int) -> list[QRect]:
    height = cell.height() // max(count, 1)
    return [QRect(cell.left(), cell.top() + k * height, cell.width(), height) for k in range(count)]


class SentenceSheet(FittedSheet):
    cells: SentenceModel
    card_wanted = Signal(int, QPoint)  # a grammar, and where on the screen

    def __init__(self, cells: SentenceModel) -> None:
        super().__init__("Sentences", cells)
        self._pinned = PinnedColumn(self)
        self.setItemDelegate(_Delegate(self))
        self.verticalScrollBar().valueChanged.connect(self._fit_heights)
        self._pressed = QPoint()
        self.clicked.connect(self._click)

    @property
    def is_wide(self) -> bool:
        """Whether the parameters leave little room for the other columns."""
        return self.cells.space.width > _MANY

    def width_of(self, column: int) -> Width:
        key = self.cells.key(column)
        if key is Field.PATTERN and self.is_wide:
            return Width(least=16, most=24, gives=True)
        if key is Field.GRAMMARS and self.is_wide:
            return Width(least=13, most=24, gives=True)
        return Width(least=3, most=26) if isinstance(key, int) else _WIDTHS[key]

    def sample(self, column: int, rows: range) -> set[str]:
        lines = super().sample(column, rows)
        if column == 0:
            lines.add(longest_pattern(self.cells.space))
        return lines

    def fit(self) -> None:
        super().fit()
        self._fit_heights()

    def _fit_heights(self) -> None:
        """Only the rows in sight: each needs its condition worked out."""
        self._fit_screenful(range(max(self.rowAt(0), 0), self.cells.rowCount()))
        self._pinned.follow()

    def _fit_screenful(self, rows: range) -> None:
        usual, room = self.verticalHeader().defaultSectionSize(), self.viewport().height()
        for row in rows:
            holders = self.cells.holders_in(row)
            height = usual + (usual - 1) * (holders.lines - 1 if holders else 0)
            height = max(height, usual + (self._pattern_lines(row) - 1) * self.fontMetrics().lineSpacing())
            if self.rowHeight(row) != height:
                self.setRowHeight(row, height)
            room -= height
            if room <= 0:
                break

    def _pattern_lines(self, row: int) -> int:
        """A pattern that is too long for its column is wrapped."""
        metrics, room = self.fontMetrics(), QRect(0, 0, self.columnWidth(0) - 8, 0)
        needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self.cells.shown(row, 0))
        return min(max(round(needed.height() / metrics.lineSpacing()), 1), _MOST_WRAPPED)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_heights()

    def scrollTo(
        self, index: Index, hint: FittedSheet.ScrollHint = FittedSheet.ScrollHint.EnsureVisible
    ) -> None:
        if index.isValid():  # or the rows above it would grow as they came into sight, and push it out
            self._fit_screenful(range(index.row(), -1, -1))
            self.updateGeometries()
        super().scrollTo(index, hint)
        if index.isValid():
            self._pinned.uncover(index)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed = event.position().toPoint() if is_plain else QPoint()
        super().mousePressEvent(event)

    def _click(self, index: Index) -> None:
        if not self._pressed.isNull():  # with Shift or Ctrl, a click selects
            holders = self.cells.holders_in(index.row())
            count, cell = holders.lines if holders else 1, self.visualRect(index)
            line = (self._pressed.y() - cell.top()) * count // cell.height()
            self._open(index, min(max(line, 0), count - 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() != " " or not self._open(self.currentIndex(), None):
            super().keyPressEvent(event)

    def _open(self, index: Index, line: int | None) -> bool:
        """Show what belongs under a cell. False if nothing does."""
        if not index.isValid():
            return False
        key = self.cells.key(index.column())
        below = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
        if isinstance(key, int) and self.cells.editable(index.column()):
            self._value_menu(index, key, line).popup(below)
            return True
        if key is Field.GRAMMARS:
            self._list_grammars(index.row(), below)
            return True
        return False

    def _value_menu(self, index: Index, p: int, line: int | None) -> QMenu:
        parameter, holders = self.cells.space.parameters[p], self.cells.holders_in(index.row())
        choices = holders.choices(p) if holders else []

        def choose(chosen: Choices) -> None:
            self.fill(alt.spelled_choices(chosen, parameter), cell)

        cell = self.cells.index(index.row(), index.column())
        is_alone = len(self.selected_rows()) == 1 and len(choices) <= (holders.lines if holders else 1)
        if not is_alone:  # one value then goes to every alternative
            return ChoiceMenu(self, parameter, choices[:1] if len(set(choices)) == 1 else [], None, choose)
        menu = ChoiceMenu(self, parameter, choices, line, choose)
        if holders and any(holders.alternatives):
            menu.offer_alternatives(choices)
        if holders and len(choices) > 1:
            for k in range(len(choices)) if line is None else [line]:
                text = f"Remove alternative {k + 1}" if line is None else "Remove this alternative"
                menu.addAction(text, partial(self.cells.remove_alternative, index.row(), k))
        return menu

    def _list_grammars(self, row: int, at: QPoint) -> None:
        holders, space = self.cells.holders_in(row), self.cells.space
        found = holders.positions.tolist() if holders else []
        if len(found) == 1:
            self.card_wanted.emit(found[0], at)
        elif found:
            menu = CellMenu(self)
            for g in named_first(space, found)[:_LISTED]:
                menu.addAction(plain(space.title(g)[:90]), partial(self.card_wanted.emit, g, at))
            if len(found) > _LISTED:
                menu.addAction(f"and {len(found) - _LISTED:,} more, in the grid").setEnabled(False)
            menu.popup(at)

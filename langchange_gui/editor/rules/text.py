"""The box in which rules are typed, with line numbers, faults in place, and the lines that fired."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFontDatabase,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip, QWidget

from langchange_gui.editor.rules.highlighting import Highlighter, utf16_length
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import sentence, tip
from model.space.syntax import TextError

DOUBT = "#e69f00"
_TOKEN = re.compile(r'"[^"]*"?|[^\s()|/.,]+|.')


class _Margin(QWidget):
    def __init__(self, text: "RulesText") -> None:
        super().__init__(text)
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().alternateBase())
            for line, top in self._text.visible_lines():
                place = QRectF(0, top, self.width() - 6, self.fontMetrics().height())
                if colour := self._text.colour_of_line(line):
                    painter.fillRect(place.adjusted(0, 0, 6, 0), theme.colour(colour, 0.3))
                painter.setPen(theme.colour("ink" if colour else "muted"))
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(line))


class RulesText(QPlainTextEdit):
    typed = Signal(str, int)  # the whole text, and the cursor's line

    def __init__(self) -> None:
        super().__init__()
        self.fault: TextError | None = None
        self.doubts: Sequence[TextError] = ()
        self.fired: Sequence[int] = ()
        self._last = ""
        self._margin = _Margin(self)
        self.highlighter = Highlighter(self.document())
        self.setAccessibleName("Rules")
        self.setTabChangesFocus(True)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(self.font().pointSizeF())
        self.setFont(font)
        self.textChanged.connect(self._tell)
        self.blockCountChanged.connect(self._fit_margin)
        self.updateRequest.connect(self._repaint_margin)

    def show_text(self, text: str) -> None:
        """Replace the text, and stay at the same place in it."""
        position, scrolled = self.textCursor().position(), self.verticalScrollBar().value()
        self.textChanged.disconnect(self._tell)
        self.setPlainText(text)
        self.textChanged.connect(self._tell)
        self._last = self.toPlainText()
        cursor = self.textCursor()
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def mark(self, fault: TextError | None, doubts: Sequence[TextError], fired: Sequence[int]) -> None:
        """Underline a fault and any doubts, and shade the lines that fired."""
        if (fault, doubts, fired) != (self.fault, self.doubts, self.fired):
            self.fault, self.doubts, self.fired = fault, doubts, fired
            self._decorate()
            if fired and not self.hasFocus() and not any(line in fired for line, _ in self.visible_lines()):
                self.scroll_to(fired[-1])

    def go_to(self, line: int, column: int = 1) -> None:
        self.setTextCursor(self._cursor_at(line, column))

    def scroll_to(self, line: int) -> None:
        """Bring a line into view, and leave the cursor where it is."""
        whole = [line for line, _ in self.visible_lines()][:-1]
        if line not in whole:
            self.verticalScrollBar().setValue(self._block(line).firstLineNumber() - len(whole) // 2)

    def visible_lines(self) -> Iterator[tuple[int, float]]:
        """The number and the top of each."""
        block = self.firstVisibleBlock()
        while block.isValid():
            top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
            if top > self.viewport().height():
                return
            yield block.blockNumber() + 1, top
            block = block.next()

    def colour_of_line(self, line: int) -> str:
        if self.fault and self.fault.line == line:
            return "danger"
        if line in self.fired:
            return "accent"
        return DOUBT if any(doubt.line == line for doubt in self.doubts) else ""

    def _tell(self) -> None:
        if (text := self.toPlainText()) != self._last:  # colouring counts as a change too
            self._last = text
            self.typed.emit(text, self.textCursor().blockNumber() + 1)

    def _block(self, line: int) -> QTextBlock:
        return self.document().findBlockByNumber(min(line, self.blockCount()) - 1)

    def _cursor_at(self, line: int, column: int) -> QTextCursor:
        block = self._block(line)
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + utf16_length(block.text()[: column - 1]))
        return cursor

    def _decorate(self) -> None:
        marks = [self._shading(line, "accent") for line in self.fired]
        marks += [self._underline(doubt, DOUBT) for doubt in self.doubts]
        if self.fault:
            marks += [self._shading(self.fault.line, "danger"), self._underline(self.fault, "danger")]
        self.setExtraSelections(marks)
        self._margin.update()

    def _shading(self, line: int, colour: str) -> QTextEdit.ExtraSelection:
        style = QTextCharFormat()
        style.setBackground(theme.colour(colour, 0.12))
        style.setProperty(QTextFormat.Property.FullWidthSelection, True)
        return _selection(self._cursor_at(line, 1), style)

    def _underline(self, fault: TextError, colour: str) -> QTextEdit.ExtraSelection:
        """Of the token at the fault, or of the last character if the line ends there."""
        text = self._block(fault.line).text()
        token = _TOKEN.match(text, max(0, min(fault.column, len(text.rstrip())) - 1))
        first, last = token.span() if token else (0, 0)
        cursor = self._cursor_at(fault.line, first + 1)
        cursor.setPosition(self._cursor_at(fault.line, last + 1).position(), QTextCursor.MoveMode.KeepAnchor)
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        style.setUnderlineColor(theme.colour(colour))
        style.setBackground(theme.colour(colour, 0.18))
        return _selection(cursor, style)

    def _fit_margin(self) -> None:
        width = self.fontMetrics().horizontalAdvance("0") * max(2, len(str(self.blockCount()))) + 12
        self.setViewportMargins(width, 0, 0, 0)
        inside = self.contentsRect()
        self._margin.setGeometry(inside.left(), inside.top(), width, inside.height())

    def _repaint_margin(self) -> None:
        self._margin.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_in_view = 0 <= self.cursorRect().top() < event.oldSize().height()
        super().resizeEvent(event)
        self._fit_margin()
        if was_in_view and self.hasFocus():  # a fault's cause must not cover the line being typed
            self.ensureCursorVisible()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self.highlighter.follow_theme()
            self._decorate()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # With no typing left to undo or redo, those keys are the study's.
            keys, document = QKeySequence.StandardKey, self.document()
            if event.matches(keys.Undo) and not document.isUndoAvailable():
                return False
            if event.matches(keys.Redo) and not document.isRedoAvailable():
                return False
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            line = self.cursorForPosition(event.pos()).blockNumber() + 1
            causes = [each.fault for each in (self.fault, *self.doubts) if each and each.line == line]
            QToolTip.showText(event.globalPos(), tip("\n".join(map(sentence, causes))), self)
            return True
        return super().viewportEvent(event)


def _selection(cursor: QTextCursor, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, style
    return selection

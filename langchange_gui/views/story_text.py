"""A story's clauses as a paragraph of a steady height, with links. Nothing in it is read as markup."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QUrl, Signal
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QApplication, QFrame, QTextBrowser

from langchange_gui.catalogue import VIEWS
from langchange_gui.reports import Link
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from model.study.view import CURSOR

if TYPE_CHECKING:
    from langchange_gui.reports.story.clause import Clause

LINES = 7
_MORE_LINES = 11  # once the reader has asked for every clause
_LARGE_LINES = 4  # in the large type of a presentation
_TITLE = "What happened, and why"
_LEADING = 108  # the height of a line, as a percentage of the font's
_MARGIN = 3
_MORE = "more"
_FADED = 0.35


class StoryText(QTextBrowser):
    """Where the clauses do not all fit, the lesser ones wait behind a link."""

    followed = Signal(object)  # a Link

    def __init__(self) -> None:
        super().__init__()
        self._clauses: Sequence[Clause] = ()
        self._links: list[Link] = []
        self._note = ""
        self._folded = False
        self._whole = False  # whether the reader has asked for every clause
        self.is_stale = False
        self.setAccessibleName(_TITLE)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.viewport().setAutoFillBackground(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setOpenLinks(False)
        self.setUndoRedoEnabled(False)
        self.document().setDocumentMargin(_MARGIN)
        self.anchorClicked.connect(self._follow)
        self._set_height()

    def show_clauses(self, clauses: Sequence["Clause"]) -> None:
        if self.is_stale or self._note or clauses != self._clauses:
            self._clauses, self._note, self.is_stale = clauses, "", False
            self._write()

    def say(self, note: str) -> None:
        """Show a remark in place of a story."""
        self._clauses, self._note, self.is_stale = (), note, False
        self._write()

    def fade(self) -> None:
        """Show that the text is out of date, and let its links lead nowhere."""
        if not self.is_stale:
            self.is_stale = True
            self._write()

    def set_folded(self, folded: bool) -> None:
        self._folded, self._whole = folded, False
        self._set_height()
        self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange):
            self._set_height()
            self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width() and not self._whole:
            self._write()

    def _line_count(self) -> int:
        if self._folded:
            return 1
        if self.fontMetrics().height() > 1.3 * QFontMetrics(QApplication.font()).height():
            return _LARGE_LINES
        return _MORE_LINES if self._whole else LINES

    def _set_height(self) -> None:
        sample = QTextDocument("\n".join("x" * self._line_count()))
        sample.setDefaultFont(self.font())
        sample.setDocumentMargin(_MARGIN)
        cursor = QTextCursor(sample)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.setBlockFormat(_spacing())
        self.setFixedHeight(math.ceil(sample.size().height()))
        bars = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(bars.ScrollBarAlwaysOff if self._folded else bars.ScrollBarAsNeeded)

    def _write(self) -> None:
        scrolled = self.verticalScrollBar().value()
        if self._folded:
            self._write_one_line()
        else:
            shown = self._clauses if self._whole else self._fitting()
            self._links = self._fill(self.document(), shown)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)

    def _write_one_line(self) -> None:
        words = " ".join((self._clauses[0].text if self._clauses else self._note or _TITLE).split())
        room = self.width() - 2 * _MARGIN - 2
        self.document().clear()
        line = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, room)
        QTextCursor(self.document()).insertText(line, self._format())

    def _fitting(self) -> list["Clause"]:
        """The clauses that fit, leaving out first those that can best be spared."""
        trial = QTextDocument()
        trial.setDefaultFont(self.font())
        trial.setDocumentMargin(_MARGIN)
        trial.setTextWidth(self.width())
        shown = list(self._clauses)
        for clause in sorted(self._clauses, key=lambda each: -each.spare):
            self._fill(trial, shown)
            if not clause.spare or trial.size().height() <= self.height():
                break
            shown.remove(clause)
        return shown

    def _fill(self, document: QTextDocument, clauses: Sequence["Clause"]) -> list[Link]:
        """Write the clauses, and give their links in the order of their numbers."""
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        cursor.setBlockFormat(_spacing())
        cursor.insertText(self._note, self._format())
        links: list[Link] = []
        for clause in clauses:
            for text, link, is_headline in clause.phrases:
                style = self._format(str(len(links)), _hint(link)) if link else self._format()
                if is_headline:
                    style.setFontWeight(QFont.Weight.Bold)
                cursor.insertText(_unbroken(text), style)
                links += [link] if link else []
            cursor.insertText(" ", self._format())
        if len(clauses) < len(self._clauses):
            cursor.insertText("More…", self._format(_MORE, "Show the clauses for which there is no room."))
        elif self._whole and clauses:
            cursor.insertText("Less", self._format(_MORE, "Give the room back to the plot."))
        cursor.endEditBlock()
        return links

    def _format(self, anchor: str = "", hint: str = "") -> QTextCharFormat:
        style = QTextCharFormat()
        style.setForeground(theme.colour("accent" if anchor else "ink", _FADED if self.is_stale else 1))
        if anchor:
            style.setFontUnderline(True)
            style.setUnderlineColor(theme.colour("accent", _FADED))
        if anchor and not self.is_stale:
            style.setAnchor(True)
            style.setAnchorHref(anchor)
            style.setToolTip(tip(hint))
        return style

    def _follow(self, address: QUrl) -> None:
        if address.toString() == _MORE:
            self._whole = not self._whole
            self._set_height()
            self._write()
        else:
            self.followed.emit(self._links[int(address.toString())])


def _unbroken(text: str) -> str:
    """In one paragraph, and with each generation's number on the line of its word."""
    return re.sub(r"generation (?=\d)", "generation\N{NO-BREAK SPACE}", text.replace("\n", " "))


def _spacing() -> QTextBlockFormat:
    spacing = QTextBlockFormat()
    spacing.setLineHeight(_LEADING, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    return spacing


def _hint(link: Link) -> str:
    """What following a link does."""
    changes = dict(link.changes)
    words = f"Open {VIEWS[link.view].title}"
    if CURSOR in changes:
        words += f" at generation {changes[CURSOR]:,}"
    for path in changes:
        if isinstance(path, tuple) and path[0] == "scenarios":
            words += f", and add the scenario “{path[1]}” to the study"
    return f"{words}."

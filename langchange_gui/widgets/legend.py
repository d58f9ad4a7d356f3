"""The legend: a wrapping row of keys, which toggle their curves by mouse or keyboard."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QPoint, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QContextMenuEvent,
    QKeyEvent,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QToolButton, QWidget

from langchange_gui.charts import Image, Line, Mark, Points
from langchange_gui.charts.ends import End, is_told
from langchange_gui.charts.palette import SCALE
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import Flow, asks_for_card, tip
from langchange_gui.widgets.fitting import fitted
from langchange_gui.widgets.painter import SYMBOLS, pen

_LINES = 2.6  # of full titles, past which the keys show short labels
_SHARE = 0.25  # of a plot's height, past which the legend lists only the highest curves
_FEWEST = 3  # curves that it lists even so
_KEY = 36  # pixels that a key takes beside its text


def _words(mark: Mark) -> str:
    if isinstance(mark, Image):
        return (
            f"{mark.scale.label}: {mark.scale.spell(mark.scale.low)} to {mark.scale.spell(mark.scale.high)}"
        )
    return mark.label


def _where_they_differ(texts: Sequence[str]) -> list[str]:
    """Without the first words that they all share, so that shortening leaves what tells them apart."""
    words = [text.split(" ") for text in texts]
    shared = len(list(takewhile(lambda same: len(set(same)) == 1, zip(*words, strict=False))))
    if len(texts) < 2 or not shared:
        return list(texts)
    shared = min(shared, min(map(len, words)) - 1)
    return [" ".join(["…"] * bool(shared) + own[shared:]) for own in words]


def _look(mark: Mark) -> object:
    return (
        type(mark),
        _words(mark),
        mark.colour,
        mark.hidden,
        mark.end_label,
        mark.grammar is None,
        mark.key is None,
        getattr(mark, "dash", 0),
        getattr(mark, "symbol", 0),
        getattr(mark, "hollow", 0),
    )


class Key(QAbstractButton):
    card_wanted = Signal(int, QPoint)
    mark: Mark
    words = ""

    def stand_for(self, mark: Mark, words: str) -> None:
        same = words == self.words and _look(mark) == _look(self.mark)
        self.mark, self.words = mark, words
        if same:
            return
        hints = [_words(mark)]
        if mark.key is not None:
            hints.append("Click to hide or show.")
        if mark.grammar is not None:
            hints.append("Right-click, or press ?, for its card.")
        self.setAccessibleName(_words(mark))
        self.setEnabled(len(hints) > 1)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tip("\n".join(hints)))
        self.updateGeometry()
        self.update()

    def ask_for_card(self) -> None:
        if self.mark.grammar is not None:
            self.card_wanted.emit(self.mark.grammar, self.mapToGlobal(self.rect().bottomLeft()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.ask_for_card()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if asks_for_card(event):
            self.ask_for_card()
        else:
            super().keyPressEvent(event)

    def _swatch(self) -> int:
        return 90 if isinstance(self.mark, Image) else 22

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(self._swatch() + 8 + metrics.horizontalAdvance(self.words), metrics.height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        mark, middle, width = self.mark, self.height() / 2, self._swatch()
        colour = theme.colour(mark.colour, mark.opacity)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.fillRect(self.rect(), theme.colour("accent", 0.2))
            painter.setOpacity(0.3 if mark.hidden else 1)
            painter.setPen(theme.colour("ink"))
            room = self.rect().adjusted(width + 5, 0, 0, 0)
            text = fitted(self.words, self.fontMetrics(), room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)
            if isinstance(mark, Line):
                painter.setPen(pen(mark))
                painter.drawLine(QPointF(1, middle), QPointF(width, middle))
            elif isinstance(mark, Image):
                shades = QLinearGradient(0, 0, width, 0)
                shades.setStops([(k / (len(SCALE) - 1), theme.colour(stop)) for k, stop in enumerate(SCALE)])
                painter.fillRect(QRect(1, int(middle) - 5, width, 10), shades)
            elif not isinstance(mark, Points):
                painter.fillRect(QRect(3, int(middle) - 5, width - 4, 10), colour)
            if isinstance(mark, Line | Points) and mark.symbol:
                painter.translate(width / 2, middle)
                outline = QPen(colour, 1.3)
                outline.setCosmetic(True)
                face = theme.colour("paper") if getattr(mark, "hollow", False) else colour
                drawSymbol(
                    painter, SYMBOLS[mark.symbol], min(getattr(mark, "size", 6), 12), outline, QBrush(face)
                )


class Legend(QWidget):
    """It repeats as little as it can of the labels at the curves' ends, to leave the plot its height."""

    toggled = Signal(object)
    card_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.whole = QToolButton()
        self.whole.setText("Full legend")
        self.whole.setToolTip(tip("List every curve, with its full name."))
        self.whole.setCheckable(True)
        self.whole.toggled.connect(self._arrange)
        self._flow = Flow(self.whole, spacing=6)
        self.setLayout(self._flow)
        self.whole.hide()
        self.setContentsMargins(8, 0, 8, 2)
        self.keys: list[Key] = []
        self._marks: Sequence[Mark] = ()
        self._ends: Sequence[End] = ()
        self._most_rows = 2

    def show_marks(self, marks: Sequence[Mark], ends: Sequence[End] = (), height: int = 0) -> None:
        """`ends` are the labels beside the plot, and `height` is that of the plot and this together."""
        self._marks, self._ends = marks, ends
        self._most_rows = max(2, int(_SHARE * height / (self.fontMetrics().height() + 5)))
        self._arrange()

    def _surplus(self, texts: Sequence[str]) -> set[Mark]:
        """The lowest curves, as many as must go for the legend to keep within its rows."""
        kept = dict(zip(self._marks, texts, strict=True))
        if self._wrapped_rows(kept.values()) <= self._most_rows:
            return set()
        curves = [mark for mark in self._marks if isinstance(mark, Line) and len(mark.y)]
        curves.sort(key=lambda curve: -np.inf if curve.hidden else np.nanmax(curve.y, initial=0))
        for curve in curves[:-_FEWEST]:
            del kept[curve]
            if self._wrapped_rows([self.whole.text(), *kept.values()]) <= self._most_rows:
                break
        return set(self._marks) - kept.keys()

    def _wrapped_rows(self, texts: Iterable[str]) -> int:
        rows, filled = 1, 0.0
        for text in texts:
            length = self._rows([text])
            if filled and filled + length > 1:
                rows, filled = rows + 1, 0
            filled += length
        return rows

    def _rows(self, texts: Sequence[str]) -> float:
        length = sum(_KEY + self.fontMetrics().horizontalAdvance(text) for text in texts)
        return length / max(self.width() - 16, 1)

    def _choose(self) -> tuple[list[str], set[Mark], bool]:
        """The keys' texts, the marks to leave out, and whether there is more to show on request."""
        full = [_words(mark) for mark in self._marks]
        short = [mark.end_label or _words(mark) for mark in self._marks]
        at_ends = {end.mark for end in self._ends}
        told = {end.mark for end in self._ends if is_told(end)}
        enough = [mark.end_label if mark in told else _words(mark) for mark in self._marks]
        if self._rows(enough) <= 1:
            return enough, set(), False
        if len(at_ends) <= 2:
            texts = enough if self._rows(enough) <= _LINES else short
            surplus = self._surplus(texts)
            return texts, set() if self.whole.isChecked() else surplus, bool(surplus)
        if self._rows(short) <= 1 and told == at_ends:
            return short, set(), False
        if self.whole.isChecked():
            return full if self._rows(full) <= 2 * _LINES else short, set(), True
        return short, set() if self._rows([self.whole.text(), *short]) <= 1 else at_ends, True

    def _arrange(self) -> None:
        marks, (texts, left_out, has_more) = self._marks, self._choose()
        if any(50 + self.fontMetrics().horizontalAdvance(text) > self.width() for text in texts):
            texts = _where_they_differ(texts)
        self.whole.setVisible(has_more)
        for k, mark in enumerate(marks):
            if k == len(self.keys):
                self.keys.append(Key())
                self.keys[k].clicked.connect(self._toggle)
                self.keys[k].card_wanted.connect(self.card_wanted)
                self.keys[k].stand_for(mark, texts[k])
                self._flow.addWidget(self.keys[k])
            self.keys[k].stand_for(mark, texts[k])
        for k, key in enumerate(self.keys):
            key.setVisible(k < len(marks) and marks[k] not in left_out)

    def _toggle(self) -> None:
        key = self.sender()
        assert isinstance(key, Key)
        if key.mark.key is None:
            key.ask_for_card()
        else:
            self.toggled.emit(key.mark.key)
